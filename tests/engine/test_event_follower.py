"""A front end can draw the whole table from one seat's events alone."""

import copy
import random

from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Phase, Status
from unoengine.testing import rulesets, states
from unoengine.testing.players import Players

from helpers.chaos import Chaos

FOLLOWED = (
    *("hand", "hand_sizes", "draw_size", "discard_pile", "color", "turn", "phase", "direction", "pending_draw"),
    *("exposed", "status", "scores", "players", "round_number", "dealer", "round_winner", "winners", "side"),
)


class Follower:
    """It is told the players' names and its seat, and knows no rule of the game."""

    def __init__(self, players, seat):
        self.seat, self.players = seat, list(players)
        self.scores = [0] * len(players)
        self.status = [Status.WAITING] * len(players)
        self.winners = ()

    def see(self, event):
        match event:
            case uno.RoundStarted():
                self.round_number, self.dealer, self.draw_size = event.round_number, event.dealer, event.deck_size
                self.hand, self.hand_sizes, self.discard_pile = [], [0] * len(self.players), []
                self.direction, self.exposed, self.round_winner, self.side = 1, None, None, "light"
                for seat in event.seats:
                    self.status[seat] = Status.PLAYING
            case uno.Dealt() | uno.Drew():
                self.status[event.seat] = Status.PLAYING
                self.draw_size -= event.count
                self.gain(event.seat, event.count, event.cards)
            case uno.Flipped(returned=False):
                self.draw_size -= 1
                self.discard_pile, self.color = [event.card], event.card.color
            case uno.TurnChanged():
                self.turn, self.phase, self.pending_draw = event.seat, event.phase, event.pending_draw
            case uno.Played():
                self.lose(event.seat, 1, [event.card])
                self.discard_pile.insert(0, event.card)
                self.color = event.color or event.card.color or self.color
            case uno.Discarded():
                self.lose(event.seat, len(event.cards), event.cards)
                self.discard_pile[1:1] = event.cards
            case uno.Gave():
                self.lose(event.seat, event.count, event.cards)
                self.gain(event.to, event.count, event.cards)
            case uno.HandReplaced():
                self.lose(event.seat, self.hand_sizes[event.seat], list(self.hand))
                self.gain(event.seat, event.count, event.cards)
            case uno.Reshuffled():
                self.draw_size += event.count
                del self.discard_pile[-event.count :]
            case uno.TurnedOver():
                self.side, self.discard_pile, self.color = event.side, list(event.discard_pile), None
                self.hand = [] if self.seat is None else list(event.hands[self.seat])
            case uno.Rejoined():
                self.status[event.seat], self.scores[event.seat] = Status.WAITING, event.score
            case uno.Reversed():
                self.direction = event.direction
            case uno.ColorChanged():
                self.color = event.color
            case uno.Exposed():
                self.exposed = event.seat
            case uno.Escaped() | uno.CalledUno() | uno.Caught():
                self.exposed = None
            case uno.WentOut():
                self.status[event.seat] = Status.WAITING
            case uno.Retired():
                self.unseat(event, Status.OUT if event.until == "match" else Status.WAITING)
                self.discard_pile += event.discards
                self.draw_size -= len(event.discards)
            case uno.Left():
                self.unseat(event, Status.LEFT)
            case uno.Joined():
                self.players.append(event.name)
                self.scores.append(event.score)
                self.status.append(Status.WAITING)
                self.hand_sizes.append(0)
            case uno.RoundEnded():
                self.scores = [score + gain for score, gain in zip(self.scores, event.points, strict=True)]
                self.round_winner, self.exposed = event.winner, None
            case uno.MatchEnded():
                self.winners, self.phase, self.pending_draw, self.exposed = event.winners, Phase.MATCH_OVER, 0, None

    def gain(self, seat, count, cards):
        self.hand_sizes[seat] += count
        if seat == self.seat:
            self.hand += cards

    def lose(self, seat, count, cards):
        self.hand_sizes[seat] -= count
        for card in cards if seat == self.seat else ():
            self.hand.remove(card)

    def unseat(self, event, status):
        self.status[event.seat] = status
        self.draw_size += event.count
        self.lose(event.seat, event.count, list(self.hand) if event.count else [])
        if self.exposed == event.seat:
            self.exposed = None

    def follow(self, view):
        for event in view.events:
            self.see(event)
            assert event.describe(self.players)
        if view.is_over:
            self.turn = view.turn  # Nobody is on turn any more.
        for name in FOLLOWED:
            value = getattr(self, name)
            assert (tuple(value) if isinstance(value, list) else value) == getattr(view, name), (name, view.events)


def follow_a_match(state, seed):
    rng = random.Random(seed)
    players = Players.with_random_habits(state, rng)
    spectator = Follower(state.players, None)
    followers = [spectator, Follower(state.players, rng.randrange(len(state.players)))]
    for _ in range(400):
        for follower in followers:
            follower.follow(uno.view(state, follower.seat))
        if any(isinstance(event, uno.Joined) for event in state.events):
            followers.append(copy.deepcopy(spectator))
            followers[-1].seat, followers[-1].hand = len(state.players) - 1, list(state.hands[-1])
        if state.is_over:
            break
        state = uno.apply(state, players.choose(state))


@given(states(max_steps=0), st.integers(0, 10_000))
@settings(max_examples=settings().max_examples * 2)
def test_events_rebuild_the_view(state, seed):
    follow_a_match(state, seed)


@given(states(rulesets().map(lambda rules: rules.with_house(Chaos)), max_steps=0), st.integers(0, 10_000))
def test_events_rebuild_the_view_whatever_verbs_a_rule_uses(state, seed):
    follow_a_match(state, seed)
