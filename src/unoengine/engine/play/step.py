"""`apply`: one checked step from a state to the next."""

from unoengine.engine.cards.piles import close_catch_window
from unoengine.engine.legal.legality import admit
from unoengine.engine.legal.plugins import Progress, credit
from unoengine.engine.play.moves import MOVES
from unoengine.engine.play.table import Table
from unoengine.engine.play.turn import announce_turn, settle
from unoengine.model.actions import HOST_ACTIONS, Action, CallUno, Catch, Do, EndMatch, Play
from unoengine.model.hooks import call
from unoengine.model.rule import Rule
from unoengine.model.rulings import OWN_MOVE_IS_A_TURN
from unoengine.model.state import Draft, State, advance, freeze

# Actions that usually leave the seat on turn facing the same choice.
_ASIDES = frozenset({CallUno, Catch, Do, *HOST_ACTIONS}) - {EndMatch}


def apply(state: State, action: Action) -> State:
    """The state after an action. The old one is untouched.

    Raises:
        IllegalAction: If the action isn't legal now; `why_not` gives the same refusal without raising.
        RuleError: If a house rule's hook fails.
    """
    offered_by = admit(state, action)
    t = advance(state)
    if t._resume is not None:
        (t.turn, t.phase), t._resume = t._resume, None
    if offered_by is not None or t.rules._hooks.use_table:
        _act_under_rules(t, state, action, offered_by)
    else:
        MOVES[type(action)](t, action)
    settle(t)
    if type(action) not in _ASIDES or _changes_the_choice(state, action, t):
        t.decision += 1
        announce_turn(t)
    return freeze(t)


def _act_under_rules(t: Draft, before: State, action: Action, offered_by: Rule | None) -> None:
    t._progress = Progress(before)
    if offered_by is not None:
        credit(t, offered_by)
    if offered_by is None or isinstance(action, Play):
        MOVES[type(action)](t, action)
    else:
        call(offered_by, "perform", Table(t, offered_by), action)
        if isinstance(action, Do) and t._ending and not before._ending and t._follows(OWN_MOVE_IS_A_TURN):
            _count_as_turn(t, before, action.seat)
    for rule in t.rules._hooks.after_action:
        call(rule, "after_action", Table(t, rule), action)


def _count_as_turn(t: Draft, before: State, seat: int) -> None:
    """A rule's own move has ended the turn, so it stands in the place of a play or a draw."""
    if seat != before.mover or not (before.drawn_card or before.turn_kept):
        t.turn_count += 1
    if t.exposed == before.exposed:
        close_catch_window(t)


def _changes_the_choice(before: State, action: Action, t: Draft) -> bool:
    if isinstance(action, Do) and action.seat == before.turn:
        return True
    old, new = ((s.turn, s.phase, s.pending_draw, s.turn_kept, s.prompt and s.prompt.question) for s in (before, t))
    return old != new
