"""`apply`: one checked step from a state to the next."""

from __future__ import annotations

from unoengine.engine import legality
from unoengine.engine.legality import judge
from unoengine.engine.moves import MOVES, play_card
from unoengine.engine.plugins import Notes, credit
from unoengine.engine.prebuilt import STOCKS
from unoengine.engine.table import Table
from unoengine.engine.turn import announce_turn, pass_turn, settle
from unoengine.model import actions
from unoengine.model.actions import Action, Play
from unoengine.model.draft import advance
from unoengine.model.errors import IllegalAction, Refusal
from unoengine.model.hooks import call
from unoengine.model.phases import PLAY
from unoengine.model.rule import Rule
from unoengine.model.ruleset import MAX_PLAYERS
from unoengine.model.state import Draft, State

# Actions that usually leave the seat on turn facing the same choice.
_ASIDES = frozenset({actions.CallUno, actions.Catch, actions.Do, actions.Leave, actions.Join})


def apply(state: State, action: Action) -> State:
    """The state after an action. The old one is untouched.

    Raises:
        IllegalAction: If the action isn't legal now; `why_not` gives the same refusal without raising.
        RuleError: If a house rule's hook fails.
    """
    offered_by = None
    listed_for, all_listed = legality.last_listed
    for listed in all_listed if listed_for is state else ():
        if listed is action:
            break
    else:
        verdict = judge(state, action)
        if isinstance(verdict, Refusal):
            raise IllegalAction(verdict, action)
        offered_by = verdict
    kind = type(action)

    t = advance(state)
    if t._resume is not None:
        (t.turn, t.phase), t._resume = t._resume, None
    if offered_by is not None or t.rules._hooks.use_table:
        _act_under_rules(t, state, action, offered_by)
    else:
        if kind is Play:  # Python is quicker to call a function from a place that always calls that one.
            play_card(t, action)  # type: ignore[arg-type]
        else:
            MOVES[kind](t, action)
        if t._ending and t.hands[t.turn]:  # Most often, passing the turn is all that `settle` would find to do.
            pass_turn(t)
            if t._ending:
                pass_turn(t)
        else:
            settle(t)

    if kind is Play or kind not in _ASIDES or _changes_the_choice(state, action, t):
        t.decision += 1
        if t.phase is PLAY and t.turn < MAX_PLAYERS:
            t.events += STOCKS[t.turn].to_play
        else:
            announce_turn(t)
    t.__class__ = State  # What `freeze` does, inline.
    return t  # type: ignore[return-value]


def _act_under_rules(t: Draft, before: State, action: Action, offered_by: Rule | None) -> None:
    t._notes = Notes(before)
    if offered_by is not None:
        credit(t, offered_by)
    if offered_by is None or isinstance(action, Play):
        MOVES[type(action)](t, action)
    else:
        call(offered_by, "perform", Table(t, offered_by), action)
    for rule in t.rules._hooks.after_action:
        call(rule, "after_action", Table(t, rule), action)
    settle(t)
    t._notes = None


def _changes_the_choice(before: State, action: Action, t: Draft) -> bool:
    if isinstance(action, actions.Do) and action.seat == before.turn:
        return True
    old, new = ((s.turn, s.phase, s.pending_draw, s.turn_kept, s.prompt and s.prompt.question) for s in (before, t))
    return old != new
