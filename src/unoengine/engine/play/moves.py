"""What each action does to a draft, before the turn passes."""

from collections.abc import Callable
from typing import Any

from unoengine.engine.cards import piles
from unoengine.engine.cards.piles import close_catch_window, faces_and_backs, refill, report_draw, room_in_hand, take
from unoengine.engine.legal.legality import drawn_card_fits, is_restricted
from unoengine.engine.legal.plugins import any_rule, credit
from unoengine.engine.play import penalty, scoring, seats
from unoengine.engine.play.deal import deal, open_on_wild
from unoengine.engine.play.table import Table
from unoengine.engine.prebuilt import prebuilt
from unoengine.model import actions, events
from unoengine.model.actions import Action, Play
from unoengine.model.cards import Card, Color
from unoengine.model.hooks import call
from unoengine.model.phases import DRAWN, PENALTY, PLAY, PLAYING
from unoengine.model.state import Draft, matches, snapshot, taken_along


def play_card(t: Draft, play: Play) -> None:
    seat, card = play.seat, play.card
    if t.exposed is not None:
        close_catch_window(t)
    out_of_turn = seat != t.turn
    if t.phase is PLAY and not out_of_turn and not t.turn_kept:
        t.turn_count += 1
    else:
        _take_the_turn(t, seat)

    place = t.hands[seat].index(card)
    for layout in faces_and_backs(t) if t._backs else (t,):
        hands = [*layout.hands]
        hand = [*hands[seat]]
        layout.discard_pile = (hand.pop(place),) + layout.discard_pile
        hands[seat] = tuple(hand)
        layout.hands = tuple(hands)
    color_before = t.color
    t.color = play.color or card.color or color_before
    t._ending = True
    t._found_no_card = ()
    if play.color or play.uno or out_of_turn:
        t.events += (events.event(events.Played, seat, card, play.color, play.uno, out_of_turn),)
    else:
        t.events += prebuilt[seat].played[card]
    if t._progress is not None:
        rule, others = taken_along(t._progress.before, seat, card)
        if rule:
            piles.discard(t, seat, others)
            credit(t, rule)
    if len(t.hands[seat]) == 1 and not play.uno:
        piles.expose(t, seat)

    if t._progress is not None:
        _play_under_rules(t, play, color_before)
    elif card.number is None:
        _take_effect(t, card, color_before)


def _take_the_turn(t: Draft, seat: int) -> None:
    """Set the table for a play that isn't the plain start of a turn: a drawn or added card, an answer, a jump-in."""
    if seat != t.turn or t.phase is PENALTY:
        t.turn_count += 1
    if t.pending_draw:  # This seat is now the one that sends it on.
        t.penalty_from = seat
        penalty.clear_challenge(t)
    t.turn, t.phase, t.drawn_card, t.turn_kept = seat, PLAY, None, False


def _play_under_rules(t: Draft, play: Play, color_before: Color | None) -> None:
    hooks = t.rules._hooks
    for rule in hooks.effect:
        if call(rule, "effect", Table(t, rule), play):
            credit(t, rule)
            break
    else:
        if play.card.number is None and t.is_round_live:
            _take_effect(t, play.card, color_before)
    for rule in hooks.after_play:
        call(rule, "after_play", Table(t, rule), play)


def _take_effect(t: Draft, card: Card, color_before: Color | None) -> None:
    kind = card.kind
    t._skips += seats.skips_of(t, kind)
    if kind.reverses:
        seats.reverse(t)
    if kind.again and t.status[t.turn] is PLAYING:
        t._next = t.turn
    if kind.flips:
        piles.flip(t)
    if kind.draws:
        penalty.add(t, card, color_before)


def _draw(t: Draft, action: actions.Draw) -> None:
    seat = action.seat
    if t.exposed is not None:
        close_catch_window(t)
    t.turn_count += 1
    if (not t.draw_pile and not refill(t)) or (t.rules._hooks.draws_stop_at and room_in_hand(t, seat) <= 0):
        report_draw(t, seat, ())
        t._found_no_card = tuple(sorted({*t._found_no_card, seat}))
        t._ending = True
        if set(t.in_play) <= set(t._found_no_card):  # Nobody can draw, so the round is blocked.
            scoring.end_round(t, None)
        return

    t.phase = DRAWN
    drawn = take(t, seat, 1)
    card = t.drawn_card = drawn[0]
    if not t.rules.house:
        playable = matches(t, card) and not is_restricted(t, seat, card)
    else:
        drawn, playable = _keep_drawing(t, drawn)
    report_draw(t, seat, drawn)
    t._ending = not playable and t.rules.auto_pass


def _keep_drawing(t: Draft, drawn: tuple[Card, ...]) -> tuple[tuple[Card, ...], bool]:
    """Draw on while a rule says so. Return the cards not yet reported, and whether the last can be played."""
    reported = 0
    while True:
        now = snapshot(t)
        playable = drawn_card_fits(now, drawn[-1])
        if playable or room_in_hand(t, t.turn) <= 0:
            break
        if not any_rule(t, t.rules._hooks.keep_drawing, "keep_drawing", now, drawn):
            break
        if not t.draw_pile:
            if len(t.discard_pile) < 2:
                break
            report_draw(t, t.turn, drawn[reported:])
            reported = len(drawn)
            refill(t)
        drawn += take(t, t.turn, 1)
        t.drawn_card = drawn[-1]
    return drawn[reported:], playable


def _pass(t: Draft, action: actions.Pass) -> None:
    t.events += (events.event(events.Passed, action.seat),)
    t.turn_kept = False
    t._ending = True


def _choose(t: Draft, action: actions.Choose) -> None:
    prompt, t._prompts = t._prompts[0], t._prompts[1:]
    option = prompt.options[prompt.options.index(action.option)]  # The prompt's own: "red" equals Color.RED.
    t.events += (events.Chose(action.seat, option, prompt.kind)._on(t.rules.deck),)
    if prompt.rule is not None:
        rule = t.rules.find_house(prompt.rule)
        assert rule is not None
        credit(t, rule)
        call(rule, "answer", Table(t, rule), prompt, option)
        return
    t.color = Color(str(action.option))
    t.events += (events.ColorChanged(t.color)._on(t.rules.deck),)
    if not t._ending:
        open_on_wild(t)


def _call_uno(t: Draft, action: actions.CallUno) -> None:
    t.exposed = None
    t.events += (events.CalledUno(action.seat),)


def _catch(t: Draft, action: actions.Catch) -> None:
    t.exposed = None
    t.events += (events.Caught(action.seat, action.target),)
    piles.draw(t, action.target, t.rules.uno_penalty, "caught")


def _next_round(t: Draft, action: actions.NextRound) -> None:
    t.round_number += 1
    t.dealer = action.seat
    deal(t)


MOVES: dict[type[Action], Callable[[Draft, Any], None]] = {
    Play: play_card,
    actions.Draw: _draw,
    actions.Pass: _pass,
    actions.Accept: penalty.accept,
    actions.Challenge: penalty.challenge,
    actions.Choose: _choose,
    actions.CallUno: _call_uno,
    actions.Catch: _catch,
    actions.NextRound: _next_round,
    actions.Leave: seats.leave,
    actions.Join: seats.join,
    actions.EndMatch: lambda t, _: scoring.end_on_scores(t),
    actions.Rejoin: seats.rejoin,
    actions.Rename: seats.rename,
}
