"""Trying each of a seat's moves on many deals of the cards that it can't see."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

import unoengine as uno
from unoengine import Action, Challenge, SetupError, State, UnoError, View
from unoengine.analysis.move_odds.result import Odds, Tally
from unoengine.analysis.plan import MAX_GAMES
from unoengine.analysis.workers import progress_bar
from unoengine.bots.lineup import Bots, Lineup, seat_bots
from unoengine.bots.playout import MAX_STEPS, Playout, derived_seed
from unoengine.engine.resample import with_draw_pile_shuffled
from unoengine.model import arguments
from unoengine.model.errors import brief

# The moves to try. `None` leaves the choice to the bots.
Moves = tuple[Action | None, ...]

# For the default number of deals: Python's pace with no house rules, what starting a round costs, and how many rounds
# are played to learn their length.
_ACTIONS_A_SECOND, _ACTIONS_TO_START, _TRIAL_ROUNDS = 60_000, 10, 16
_ROUND_NUMBERS = [first * 10**power for power in range(1, 5) for first in (1, 2, 3, 5)]


def odds(
    view: View | State,
    *,
    bots: Bots = "smart",
    deals: int | None = None,
    seed: int | None = None,
    compiled: bool | None = None,
) -> Odds:
    """A seat's chance of winning the round after each of its legal actions.

    The unseen cards are dealt as `resample` deals them, each action is tried on the same deals, and bots finish.

    Args:
        view: What the seat knows. For a `State`, the seat is the one on turn, the hands are as they stand, and only
            the order of the draw pile is unknown.
        bots: Who plays on, as for `play_out`. The seat's own later moves are its bot's too.
        deals: How many deals to try. By default about a second's work, counted in actions and not by the clock.
        seed: Makes the result repeat. Left out, it is random, and the result's `seed` has it.
        compiled: `False` plays in Python and `True` insists on the kernel. By default the kernel plays if it can.

    Raises:
        UnoError: If the round is over, or the view is a spectator's.
    """
    seen = _seats_view(view)
    lineup = seat_bots(bots, len(seen.players)).checked(seen.rules)
    seed = arguments.checked_seed(seed, fresh_bits=32)
    if compiled is not None and arguments.flag("compiled, unless it is None,", compiled):
        raise SetupError("compiled=True needs the kernel, but it doesn't give odds.")
    moves = (*seen.legal_actions, None)
    if deals is None:
        deals = _default_deals(view, seen, lineup, moves)
    count = arguments.whole_number("deals", deals, 1, MAX_GAMES)
    tally = Tally()
    with progress_bar(None, count, "deals") as advance:
        for batch in _play(view, seen, lineup, moves, seed, count):
            tally.add(batch)
            advance(batch.deals)
    notes = tuple(_notes(view, seen, tally))
    return Odds(seen, tally, lineup.names, isinstance(view, State), seed=seed, compiled=False, notes=notes)


def _seats_view(given: object) -> View:
    if not isinstance(given, State | View):
        hint = " Pass view(its .state, seat)." if hasattr(type(given), "state") else ""
        raise UnoError(f"Expected a View, from view(state, seat), or a State, not {brief(given)}.{hint}")
    if not given.is_round_live:
        raise UnoError("The round is over, so there are no odds to give: ask before its last move.")
    seen = uno.view(given, given.turn) if isinstance(given, State) else given
    if seen.seat is None:
        raise UnoError("Odds are for one seat, and this is a spectator's view: pass view(state, seat), or the state.")
    return seen


def _default_deals(known: View | State, seen: View, lineup: Lineup, moves: Moves) -> int:
    """A round number of deals for about a second. It follows from the arguments alone, whatever the machine's speed."""
    trials = math.ceil(_TRIAL_ROUNDS / len(moves))
    played = _play(known, seen, seat_bots("smart", len(lineup.bots)), moves, 0, trials)
    actions_a_deal = sum(batch.actions for batch in played) / trials + _ACTIONS_TO_START * len(moves)
    affordable = _ACTIONS_A_SECOND / actions_a_deal / (1 + len(seen.rules.house) / 2)
    return max((count for count in _ROUND_NUMBERS if count <= affordable), default=_ROUND_NUMBERS[0])


def _play(known: View | State, seen: View, lineup: Lineup, moves: Moves, seed: int, deals: int) -> Iterator[Tally]:
    """Play each move out on each deal."""
    assert seen.seat is not None
    team = seen.team(seen.seat)
    for number in range(deals):
        own_seed = derived_seed(seed, b"deal", number)
        start = uno.resample(known, own_seed) if isinstance(known, View) else with_draw_pile_shuffled(known, own_seed)
        tally, won = Tally(deals=1), []
        for index, move in enumerate(moves):
            game = Playout(start if move is None else uno.apply(start, move), lineup, own_seed, recorded=False)
            tally.stalled += game.state.is_round_live and not game.play_round(MAX_STEPS)
            tally.actions += len(game.actions)
            if game.state.round_winner in team:
                won.append(index)
        tally.wins = Counter((one, other) for one in won for other in won)
        yield tally


def _notes(known: View | State, seen: View, tally: Tally) -> Iterator[str]:
    if isinstance(known, View) and Challenge(seen.turn) in seen.legal_actions:
        yield (
            "The challenge is judged as if that card would have been played from any hand. "
            "Against a player who seldom bluffs, it is worth less."
        )
    if seen.places:
        yield "A seat has gone out already, so no move changes who wins the round."
    if tally.stalled:
        yield f"{tally.stalled:,} rounds stalled at {MAX_STEPS:,} actions, and count as not won."
