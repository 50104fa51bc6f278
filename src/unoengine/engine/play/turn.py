"""What follows every action: reactions, going out, prompts, and passing the turn."""

import attrs

from unoengine.engine.legal.legality import playable
from unoengine.engine.legal.plugins import any_rule, begin_turn
from unoengine.engine.play import penalty
from unoengine.engine.play.scoring import between_rounds, end_round, hand_counts
from unoengine.engine.play.seats import unseat
from unoengine.engine.play.table import Table
from unoengine.engine.prebuilt import prebuilt
from unoengine.model.events import DrawStopped, HandsCounted, TurnChanged, WentOut, event
from unoengine.model.hooks import call
from unoengine.model.phases import CHOOSE, DRAWN, MATCH_OVER, PENALTY, PLAY, PLAYING, ROUND_OVER, WAITING
from unoengine.model.state import Draft, seat_after, snapshot

# These only explain other events. Rules don't hear them, so a match that was saved without them replays alike.
_EXPLANATIONS = (DrawStopped, HandsCounted)


def settle(t: Draft) -> None:
    """Run the game forward until a seat has something to decide, or the match is over."""
    progress = t._progress
    # The common case: with no house rule to call, no prompt and no empty hand, just pass the turn.
    while progress is None and t._ending and t.hands[t.turn] and not t._prompts:
        pass_turn(t)
        if not t._ending:
            return
    while True:
        if progress is not None:
            _react(t)
        if t.phase is ROUND_OVER:
            between_rounds(t)
        if t.phase is ROUND_OVER or t.phase is MATCH_OVER:
            return
        # Unless rules move cards, only the seat that has just moved can have gone out.
        if (not t.hands[t.turn] or (progress is not None and not all(t.hands))) and _go_out(t):
            continue
        if progress is not None and progress.turn_is_fresh and _before_turn(t):
            continue
        if t._prompts and _refresh_prompts(t):
            t._resume = (t.turn, t.phase)
            t.turn, t.phase = t._prompts[0].seat, CHOOSE
            return
        if not t._ending:
            return
        pass_turn(t)
        if progress is not None and t.rules._hooks.watch_turns:
            progress.turn_is_fresh = t.phase is PLAY and not t.turn_kept
        elif not t._ending:
            return


def announce_turn(t: Draft) -> None:
    """Tell the table who faces the next choice."""
    if t.phase is PLAY:
        t.events += prebuilt[t.turn].to_play
    elif t.phase is not MATCH_OVER:
        t.events += (event(TurnChanged, t.turn, t.phase, t.pending_draw),)


def _before_turn(t: Draft) -> bool:
    """Call each rule's `before_turn`, unless an earlier one has ended the turn. Return whether there are any."""
    t._progress.turn_is_fresh = False
    rules = t.rules._hooks.before_turn
    for rule in rules:
        if t.phase is PLAY and not t._ending:
            call(rule, "before_turn", Table(t, rule))
    return bool(rules)


def _refresh_prompts(t: Draft) -> bool:
    """Drop the options that are cards no longer held, and say whether any prompt is left."""
    kept = []
    for prompt in t._prompts:
        if prompt.kind != "card":
            kept.append(prompt)
        elif held := tuple([card for card in prompt.options if card in t.hands[prompt.seat]]):
            kept.append(attrs.evolve(prompt, options=held))
    t._prompts = tuple(kept)
    return bool(kept)


def _react(t: Draft) -> None:
    """Show house rules the new events. If they took away the drawn card or the penalty, leave that phase."""
    progress, listeners = t._progress, t.rules._hooks.after_event
    while listeners and progress.events_seen < len(t.events):
        news = t.events[progress.events_seen]
        progress.events_seen += 1
        for rule in () if isinstance(news, _EXPLANATIONS) else listeners:
            call(rule, "after_event", Table(t, rule), news)
    if t.phase is DRAWN and t.drawn_card not in t.hands[t.turn]:
        t.phase, t.drawn_card, t._ending = PLAY, None, True
    elif t.phase is PENALTY and not t.pending_draw:
        t.phase = PLAY
        begin_turn(t)


def _go_out(t: Draft) -> bool:
    """Let a seat with no cards go out, or the last seat in play win. Return whether anything happened."""
    playing = t.in_play
    empty = [seat for seat in playing if not t.hands[seat]]
    if len(playing) > 1 and t._prompts and _refresh_prompts(t) and any(prompt.before_end for prompt in t._prompts):
        return False
    if not empty:
        if len(playing) < 2:
            end_round(t, playing[0])
        return len(playing) < 2
    seat = t.turn if t.turn in empty else empty[0]
    rules = t.rules._hooks.plays_on
    goes_on = bool(rules) and len(playing) > 2 and any_rule(t, rules, "plays_on", snapshot(t), seat)
    if t.pending_draw and t._ending:
        t.turn = seat_after(t, t.turn)
        penalty.pay(t, t.turn)
        t.turn_kept = False
        if goes_on:
            t.events += prebuilt[t.turn].skipped
        if t._progress is not None:  # Rules hear of the draw before the hands are counted.
            return True
    t.places += (seat,)
    if goes_on:
        t._points_at_first_out = t._points_at_first_out or hand_counts(t)
        t.events += (WentOut(seat, len(t.places)),)
        unseat(t, seat, WAITING)
    else:
        end_round(t, seat)
    return True


def pass_turn(t: Draft) -> None:
    """Hand the turn on, past any skips. A victim that draws at once is left on turn, with its move ended."""
    t.phase, t.drawn_card, t._ending = PLAY, None, False
    if t.turn_kept:
        if not t.pending_draw and playable(snapshot(t), t.turn):
            return
        t.turn_kept = False
    if t._next is None:
        turn = t.turn = (t.turn + t.direction) % len(t.status)
        if t.status[turn] is not PLAYING:
            t.turn = seat_after(t, turn)
    else:
        t.turn, t._next = t._next, None
    while t._skips:
        t._skips -= 1
        t.events += prebuilt[t.turn].skipped
        t.turn = seat_after(t, t.turn)
    if t.pending_draw:
        penalty.deliver(t)
