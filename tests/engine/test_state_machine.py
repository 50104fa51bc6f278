"""Generated rulesets, tables and seeds, played with illegal actions mixed in."""

import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

import unoengine as uno
from unoengine import FLIP, NO_MERCY, Phase, Status
from unoengine.testing import actions, check_invariants, rulesets
from unoengine.testing.players import Players
from unoengine.testing.scripts import table_sizes

from helpers.moves import all_cards

HOSTS = (uno.Leave, uno.Join, uno.Rejoin, uno.EndMatch)
ADDED = {"swap_hands": 1, "shuffle_hands": 1, "discard_all": 4, "color_roulette": 2}
PACKS = {
    uno.Deck(): 108,
    uno.Deck("regular"): 54,
    uno.Deck("regular", jokers=False): 52,
    NO_MERCY.deck: 168,
    FLIP.deck: 112,
}

REPLAY = """
import pickle, sys
import unoengine as uno
states = []
for rules, players, seed, texts in pickle.load(sys.stdin.buffer):
    state = uno.new_game(players, uno.Ruleset.from_dict(rules), seed=seed)
    for text in texts:
        state = uno.apply(state, uno.parse_action(state, text))
    states.append(state)
pickle.dump(states, sys.stdout.buffer)
"""


def listed(state):
    return [action for seat in range(len(state.players)) for action in uno.legal_actions(state, seat)]


def expected_points(state):
    """The rulebook's sums, from the hands on the table."""
    winner, count = state.round_winner, len(state.players)
    held = [sum(card.points for card in hand) * (seat != winner) for seat, hand in enumerate(state.hands)]
    if state.rules.scoring_in_force == "lowest_wins":
        return held
    team = {winner, (winner + count // 2) % count} if state.rules.find_house("partners") else {winner}
    prize = sum(points for seat, points in enumerate(held) if seat not in team)
    prize = 1 if state.rules.scoring == "rounds_won" else prize
    return [prize * (seat in team and state.status[seat] is not Status.LEFT) for seat in range(count)]


def with_other_backs(state, seat):
    """The state with each of the seat's cards exchanged for its twin, if that is in the same hand or deep in a pile."""
    piles = [state.hands[seat], state.draw_pile[1:], state.discard_pile]
    backs = [list(state._backs.hands[seat]), list(state._backs.draw_pile[1:]), list(state._backs.discard_pile)]
    for slot, card in enumerate(piles[0]):
        pile, twin = max((n, i) for n, cards in enumerate(piles) for i, other in enumerate(cards) if other is card)
        backs[0][slot], backs[pile][twin] = backs[pile][twin], backs[0][slot]
    hands = (*state._backs.hands[:seat], tuple(backs[0]), *state._backs.hands[seat + 1 :])
    changed = type(state._backs)(hands, (*state._backs.draw_pile[:1], *backs[1]), tuple(backs[2]))
    return attrs.evolve(state, backs=changed)


class Match(RuleBasedStateMachine):
    def __init__(self, finished, rulesets):
        super().__init__()
        self.finished, self.rulesets, self.state = finished, rulesets, None

    @initialize(seed=st.integers(0, 2**128), data=st.data())
    def deal(self, seed, data):
        rules = data.draw(self.rulesets)
        players = data.draw(st.sampled_from(table_sizes(rules)))
        self.state = uno.new_game(players, rules, seed=seed)
        self.game = (rules.to_dict(), players, seed, [])
        self.decks = {side: Counter(rules.cards(players, side)) for side in rules.deck.sides}
        added = sum(
            ADDED.get(rule.name, 0)
            for rule in rules.house
            if not (rule in NO_MERCY.house and rules.deck == NO_MERCY.deck)
        )
        if pack := PACKS.get(rules.deck):
            assert (self.decks["light"].total() - added) % pack == 0
        self.checked = None
        self.hands_put_away = any(isinstance(event, uno.Retired) for event in self.state.events)

    @rule(data=st.data())
    def try_any_action(self, data):
        state = self.state
        action = data.draw(actions(state))
        refusal = uno.why_not(state, action)
        if not isinstance(action, HOSTS):
            assert (refusal is None) == (action in listed(state))
        if refusal is None:
            return self.take(action)
        saved = pickle.dumps(state)
        with pytest.raises(uno.IllegalAction) as error:
            uno.apply(state, action)
        assert (error.value.refusal, error.value.action) == (refusal, action)
        assert refusal.message.endswith(".")
        assert state == pickle.loads(saved)

    @precondition(lambda self: not self.state.is_over)
    @rule(seed=st.integers(0, 1_000), steps=st.sampled_from([20, 3, 60]))
    def play_on(self, seed, steps):
        players = Players.with_random_habits(self.state, random.Random(seed))
        for _ in range(steps):
            if not self.state.is_over:
                self.take(players.choose(self.state))

    @precondition(lambda self: not self.state.is_over)
    @rule()
    def idle(self):
        self.take(uno.default_action(self.state))

    def take(self, action):
        before = self.state
        fields = attrs.astuple(before, recurse=False)
        state = self.state = uno.apply(before, action)
        self.game[-1].append(str(action))

        assert attrs.astuple(before, recurse=False) == fields
        assert {state} == {uno.apply(before, attrs.evolve(action))}
        assert Counter(all_cards(state)) == self.decks[state.side]
        assert bool(uno.legal_actions(state)) != state.is_over
        assert state.step == before.step + 1
        assert set(uno.out_of_turn_seats(state)) == {each.seat for each in listed(state)} - {state.turn}
        self.check_scores(before, action)
        self.check_table()

    def check_scores(self, before, action):
        state = self.state
        kinds = set(map(type, state.events))
        self.hands_put_away &= uno.RoundStarted not in kinds
        ending = next((n for n, event in enumerate(state.events) if isinstance(event, uno.RoundEnded)), None)
        self.hands_put_away |= any(isinstance(event, uno.Retired | uno.WentOut) for event in state.events[:ending])
        gains = [new - old for new, old in zip(state.scores, before.scores, strict=False)]
        if isinstance(action, uno.Rejoin):
            assert gains.pop(action.seat) >= 0
        if ending is None or state.round_winner is None:
            assert not any(gains)
        elif not self.hands_put_away and not isinstance(action, uno.Leave):
            assert gains == expected_points(state)

    def check_table(self):
        state = self.state
        if state.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            assert (state.pending_draw, state.exposed, state.prompt) == (0, None, None)
            assert bool(state.winners) == state.is_over
            return
        assert [seat for seat, hand in enumerate(state.hands) if hand] == list(state.in_play)
        assert len(state.in_play) > 1
        assert state.turn in state.in_play
        assert state.exposed is None or len(state.hands[state.exposed]) == 1
        assert (state.prompt is not None) == (state.phase is Phase.CHOOSE)
        assert state.phase is Phase.CHOOSE or bool(state.pending_draw) == (state.phase is Phase.PENALTY)
        assert state.phase is not Phase.DRAWN or state.drawn_card in state.hands[state.turn]

    @invariant()
    def every_choice_holds_and_nothing_leaks(self):
        state = self.state
        if state is not self.checked:
            self.checked = state
            check_invariants(state)
            for card in {state.top, *state.hands[state.turn]}:
                assert uno.parse_card(str(card), state.rules) is card

    @invariant()
    def a_seat_cannot_tell_its_own_backs(self):
        state = self.state
        for seat in state.in_play if state.rules.deck == FLIP.deck else ():
            twin = with_other_backs(state, seat)
            assert uno.view(twin, seat) == uno.view(state, seat)
            assert uno.view(twin, None) == uno.view(state, None)

    def teardown(self):
        if self.state:
            assert uno.from_json(uno.to_json(self.state)) == self.state
            self.finished.append((self.game, self.state))


@pytest.mark.parametrize(
    ("source", "share"), [(rulesets(), 1), (st.just(NO_MERCY), 5), (st.just(FLIP), 5)], ids=["any", "no_mercy", "flip"]
)
def test_invariants_hold_at_every_step_and_in_any_process(source, share):
    finished, usual = [], settings()
    # A step here is often dozens of actions.
    lighter = settings(stateful_step_count=usual.stateful_step_count // 3, max_examples=usual.max_examples // share)
    run_machine(lambda: Match(finished, source), settings=lighter)
    games, states = zip(*finished, strict=True)
    assert sum(state.step for state in states) > 1_000 // share
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    replayed = subprocess.run(
        [sys.executable, "-c", REPLAY],
        input=pickle.dumps(games),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert pickle.loads(replayed.stdout) == list(states)
