"""`apply`, and what each action does."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from unoengine.engine import listing
from unoengine.engine.checking import judge
from unoengine.engine.dealing import deal, hit_opening_seats
from unoengine.engine.flow import announce_turn, lose_turn, settle
from unoengine.engine.listing import can_play_drawn
from unoengine.engine.piles import close_catch_window, draw, refill, report_draw, return_hand, take
from unoengine.engine.run import Run, any_rule, begin_turn, credit
from unoengine.engine.scoring import end_match, end_round, leaders
from unoengine.engine.seats import clear_challenge, clear_penalty, in_match, round_is_live, unseat
from unoengine.engine.stock import STOCKS
from unoengine.engine.table import Table
from unoengine.model import actions, events
from unoengine.model.actions import Action
from unoengine.model.cards import WILD_DRAW_FOUR, Card, Color
from unoengine.model.errors import IllegalAction, Refusal
from unoengine.model.parts import DRAWN, LEFT, PLAY, PLAYING, WAITING
from unoengine.model.rule import call
from unoengine.model.ruleset import MAX_PLAYERS
from unoengine.model.state import Draft, State, freeze, holds_color, seat_after, snapshot, thaw

_FAILED_CHALLENGE_SURCHARGE = 2

_played = functools.lru_cache(maxsize=8192)(events.Played)
_reversed = functools.lru_cache(maxsize=2)(events.Reversed)


def apply(state: State, action: Action) -> State:
    """The state after an action. The old one is untouched.

    Raises:
        IllegalAction: If the action isn't legal now; `why_not` gives the same refusal without raising.
        RuleError: If a house rule's hook fails.
    """
    offered_by = None
    listed_for, all_listed = listing.last_listed
    for listed in all_listed if listed_for is state else ():
        if listed is action:
            break
    else:
        verdict = judge(state, action)
        if isinstance(verdict, Refusal):
            raise IllegalAction(verdict, action)
        offered_by = verdict
    kind = type(action)

    t = thaw(state)
    t.step += 1
    t.events = t.rules_used = ()
    if t._resume is not None:
        (t.turn, t.phase), t._resume = t._resume, None
    if t.rules.house:
        t._run = Run(state)
        if offered_by is not None:
            credit(t, offered_by)
    if kind is actions.Play:  # Python is quicker to call a function from a place that always calls that one.
        _play(t, action)  # type: ignore[arg-type]
    elif offered_by is None:
        _MOVES[kind](t, action)
    else:
        call(offered_by, "perform", Table(t, offered_by), action)
    if t._run is not None:
        for rule in t.rules._hooks.after_action:
            call(rule, "after_action", Table(t, rule), action)
    settle(t)

    if kind not in _ASIDES or _changes_the_choice(state, action, t):
        t.decision += 1
        announce_turn(t)
    return freeze(t)


def _changes_the_choice(before: State, action: Action, t: Draft) -> bool:
    if isinstance(action, actions.Do) and action.seat == before.turn:
        return True
    old, new = ((s.turn, s.phase, s.pending_draw, s.turn_kept, s.prompt and s.prompt.question) for s in (before, t))
    return old != new


def _play(t: Draft, play: actions.Play) -> None:
    seat, card = play.seat, play.card
    if t.exposed is not None:
        close_catch_window(t)
    out_of_turn = seat != t.turn
    if out_of_turn or not (t.phase is DRAWN or t.turn_kept):
        t.turn_count += 1
    if t.pending_draw:
        t.penalty_from = seat
        clear_challenge(t)

    hands = [*t.hands]
    hand = [*hands[seat]]
    hand.remove(card)
    hands[seat] = tuple(hand)
    t.hands = tuple(hands)
    t.discard_pile = (card,) + t.discard_pile  # noqa: RUF005  Unpacking would build a list first.
    color_before, t.color = t.color, play.color or card.color
    t.turn, t.phase, t.drawn_card = seat, PLAY, None
    t.turn_kept, t._ending, t._dry = False, True, ()
    if card.is_wild or play.uno or out_of_turn or seat >= MAX_PLAYERS:
        t.events += (_played(seat, card, play.color, play.uno, out_of_turn),)
    else:
        t.events += STOCKS[seat].played.get(card) or STOCKS[seat].add_played(card)
    if len(hand) == 1 and not play.uno and t.rules.uno_penalty:
        t.exposed = seat
        t.events += (events.Exposed(seat),)

    if t._run is not None and (t.rules._hooks.effect or t.rules._hooks.after_play):
        _play_under_rules(t, play, color_before)
    elif card.number is None:
        _take_effect(t, card, color_before)


def _play_under_rules(t: Draft, play: actions.Play, color_before: Color | None) -> None:
    hooks = t.rules._hooks
    for rule in hooks.effect:
        if call(rule, "effect", Table(t, rule), play):
            credit(t, rule)
            break
    else:
        if play.card.number is None and round_is_live(t):
            _take_effect(t, play.card, color_before)
    for rule in hooks.after_play:
        call(rule, "after_play", Table(t, rule), play)


def _take_effect(t: Draft, card: Card, color_before: Color | None) -> None:
    kind = card.kind
    t._skips += kind.skips
    if kind.reverses:
        t.direction = -t.direction
        t.events += (_reversed(t.direction),)
        if t.status.count(PLAYING) == 2 and not kind.skips and not kind.draws:
            t._skips += 1
    if kind.draws:
        t.pending_draw += kind.draws
        t.penalty_from = t.turn
        t.penalty_card = card
        if kind is WILD_DRAW_FOUR and t.rules.draw_four == "challenge" and t.status[t.turn] is PLAYING:
            t.challenge_color = color_before
            t._hand_at_play = t.hands[t.turn]


def _draw(t: Draft, action: actions.Draw) -> None:
    seat = action.seat
    if t.exposed is not None:
        close_catch_window(t)
    t.turn_count += 1
    if not t.draw_pile and not refill(t):
        _find_no_card(t, seat)
        return

    t.phase = DRAWN
    drawn = take(t, seat, 1)
    card = t.drawn_card = drawn[0]
    if t._run is None:
        playable = can_play_drawn(t, card)
    else:
        drawn, playable = _keep_drawing(t, drawn)
    report_draw(t, seat, drawn, "draw")
    t._ending = not playable and t.rules.auto_pass


def _keep_drawing(t: Draft, drawn: tuple[Card, ...]) -> tuple[tuple[Card, ...], bool]:
    """Draw on while a rule says so. Return the cards not yet reported, and whether the last can be played."""
    reported = 0
    while True:
        now = snapshot(t)
        playable = can_play_drawn(now, drawn[-1])
        if playable or not any_rule(t, t.rules._hooks.keep_drawing, "keep_drawing", now, drawn):
            break
        if not t.draw_pile:
            if len(t.discard_pile) < 2:
                break
            report_draw(t, t.turn, drawn[reported:], "draw")
            reported = len(drawn)
            refill(t)
        drawn += take(t, t.turn, 1)
        t.drawn_card = drawn[-1]
    return drawn[reported:], playable


def _find_no_card(t: Draft, seat: int) -> None:
    report_draw(t, seat, (), "draw")
    t._dry = tuple(sorted({*t._dry, seat}))
    t._ending = True
    if set(t.in_play) <= set(t._dry):
        end_round(t, None)


def _pass(t: Draft, action: actions.Pass) -> None:
    t.events += (events.Passed(action.seat),)
    t.turn_kept = False
    t._ending = True


def _accept(t: Draft, action: actions.Accept) -> None:
    close_catch_window(t)
    draw(t, action.seat, t.pending_draw, "penalty")
    lose_turn(t)


def _challenge(t: Draft, action: actions.Challenge) -> None:
    close_catch_window(t)
    seat, accused = action.seat, t.penalty_from
    assert accused is not None
    guilty = holds_color(t._hand_at_play, t.challenge_color)
    t.events += (events.HandShown(accused, seat, t._hand_at_play), events.Challenged(seat, accused, guilty))
    if guilty:
        draw(t, accused, t.pending_draw, "challenge")
        clear_penalty(t)
        t.phase = PLAY
        begin_turn(t)
    else:
        draw(t, seat, t.pending_draw + _FAILED_CHALLENGE_SURCHARGE, "challenge")
        lose_turn(t)


def _choose(t: Draft, action: actions.Choose) -> None:
    prompt, t._prompts = t._prompts[0], t._prompts[1:]
    t.events += (events.Chose(action.seat, action.option, prompt.kind),)
    if prompt.rule is not None:
        rule = t.rules.find_house(prompt.rule)
        assert rule is not None
        credit(t, rule)
        call(rule, "answer", Table(t, rule), prompt, action.option)
        return
    t.color = Color(str(action.option))
    t.events += (events.ColorChanged(t.color),)
    if t.top.kind.draws:
        t.turn = seat_after(t, t.turn)
        hit_opening_seats(t, t.top)
    begin_turn(t)


def _call_uno(t: Draft, action: actions.CallUno) -> None:
    t.exposed = None
    t.events += (events.CalledUno(action.seat),)


def _catch(t: Draft, action: actions.Catch) -> None:
    t.exposed = None
    t.events += (events.Caught(action.seat, action.target),)
    draw(t, action.target, t.rules.uno_penalty, "caught")


def _next_round(t: Draft, action: actions.NextRound) -> None:
    t.round_number += 1
    t.dealer = action.seat
    deal(t)


def _leave(t: Draft, action: actions.Leave) -> None:
    seat = action.seat
    if t.exposed == seat:
        t.exposed = None
    t.events += (events.Left(seat, return_hand(t, seat)),)
    unseat(t, seat, LEFT)
    if not round_is_live(t):
        return
    t.places = tuple([other for other in t.places if other != seat])
    t._retired = tuple([entry for entry in t._retired if entry[0] != seat])
    if not t.places:
        t._tally = None
    if len(t.in_play) == 1:
        end_round(t, t.in_play[0], scored=bool(t.places))


def _join(t: Draft, action: actions.Join) -> None:
    score = max(t.scores[seat] for seat in in_match(t)) if t.rules.scoring_in_force == "lowest_wins" else 0
    t.events += (events.Joined(len(t.players), action.name, score),)
    t.players += (str(action.name),)
    t.status += (WAITING,)
    t.scores += (score,)
    t.hands += ((),)
    if t._tally:
        t._tally += (0,)


def _end_match(t: Draft, action: actions.EndMatch) -> None:
    end_match(t, leaders(t))


_MOVES: dict[type[Action], Callable[[Draft, Any], None]] = {
    actions.Draw: _draw,
    actions.Pass: _pass,
    actions.Accept: _accept,
    actions.Challenge: _challenge,
    actions.Choose: _choose,
    actions.CallUno: _call_uno,
    actions.Catch: _catch,
    actions.NextRound: _next_round,
    actions.Leave: _leave,
    actions.Join: _join,
    actions.EndMatch: _end_match,
}
# Actions that usually leave the seat on turn facing the same choice.
_ASIDES = frozenset({actions.CallUno, actions.Catch, actions.Do, actions.Leave, actions.Join})
