"""Trying each of a seat's moves on many deals of the cards that it can't see."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator

import unoengine as uno
from unoengine import Challenge, SetupError, State, Status, UnoError, View
from unoengine.analysis import kernel, notes
from unoengine.analysis.experiment import MAX_GAMES
from unoengine.analysis.move_odds.result import Odds, Tally
from unoengine.analysis.workers import progress_bar
from unoengine.bots import Expert
from unoengine.bots.lineup import Bots, Lineup, for_kernel, seat_bots
from unoengine.bots.playout import MAX_STEPS, Playout, derived_seed
from unoengine.engine.hidden.resample import with_draw_pile_shuffled
from unoengine.fast import scope
from unoengine.model import arguments
from unoengine.model.errors import brief

# For the default number of deals. Python plays so many actions a second with no house rules, and the kernel so many
# times more. Starting a round costs as much as a few actions, and a few rounds are played to learn their length.
_ACTIONS_A_SECOND, _KERNEL_GAIN, _ACTIONS_TO_START, _TRIAL_ROUNDS = 50_000, 50, 10, 16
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
    deals = None if deals is None else arguments.whole_number("deals", deals, 1, MAX_GAMES)
    has_expert, reason = kernel.has_expert(lineup), None
    if compiled is None or arguments.flag("compiled, unless it is None,", compiled):
        reason = kernel.obstacle(seen.rules, lineup) or scope.trouble(None if has_expert else _load_kernel)
    if compiled and reason:
        raise SetupError(f"compiled=True needs the kernel, but {reason}.")
    compiled = compiled is not False and not reason
    play = _on_kernel if compiled and not has_expert else _in_python
    deals = deals or _default_deals(play, view, seen, lineup)
    with progress_bar(None, deals, "deals") as advance:
        tally = play(view, seen, lineup, seed, deals, advance)
    said = [*_notes(view, seen, tally), *notes.stand_ins(seen.rules, lineup), *notes.by_chance(tally.chance_moves)]
    said += notes.in_python("only the expert's search is compiled" if compiled and has_expert else reason)
    return Odds(seen, tally, lineup.names, isinstance(view, State), deals, seed, compiled, tuple(said))


def _seats_view(given: object) -> View:
    if not isinstance(given, State | View):
        hint = " Pass view(its .state, seat)." if hasattr(type(given), "state") else ""
        raise UnoError(f"Expected a View, from view(state, seat), or a State, not {brief(given)}.{hint}")
    if not given.is_round_live:
        raise UnoError("The round is over, so there are no odds to give: ask before its last move.")
    seen = uno.view(given, given.turn) if isinstance(given, State) else given
    if seen.seat is None:
        raise UnoError("Odds are for one seat, and this is a spectator's view: pass view(state, seat), or the state.")
    if seen.status[seen.seat] is Status.LEFT:
        raise UnoError(f"Seat {seen.seat} has left the match, so it has no odds.")
    if seen is given:
        uno.resample(seen, 0)  # It refuses a view that no deal fits.
    return seen


def _default_deals(play: Callable[..., Tally], known: View | State, seen: View, lineup: Lineup) -> int:
    """A round number of deals for about a second. It follows from the arguments alone, whatever the machine's speed."""
    gain, moves, seats = _KERNEL_GAIN if play is _on_kernel else 1, len(seen.legal_actions) + 1, len(lineup.bots)
    trials = math.ceil(_TRIAL_ROUNDS * gain / moves)
    actions = play(known, seen, seat_bots("smart", seats), 0, trials, lambda _: None).actions / trials
    search = sum(bot.work for bot in lineup.bots if isinstance(bot, Expert)) / seats / _KERNEL_GAIN
    cost = (actions + _ACTIONS_TO_START * moves) * (1 + len(seen.rules.house) / 2 + search)
    return max((count for count in _ROUND_NUMBERS if count * cost <= _ACTIONS_A_SECOND * gain), default=10)


def _in_python(
    known: View | State, seen: View, lineup: Lineup, seed: int, deals: int, advance: Callable[[int], object]
) -> Tally:
    assert seen.seat is not None
    team, moves = seen.team(seen.seat), (*seen.legal_actions, None)
    tally = Tally([[0] * len(moves) for _ in moves])
    for number in range(deals):
        own_seed, won = derived_seed(seed, b"deal", number), []
        start = uno.resample(known, own_seed) if isinstance(known, View) else with_draw_pile_shuffled(known, own_seed)
        for index, move in enumerate(moves):
            game = Playout(start if move is None else uno.apply(start, move), lineup, own_seed, recorded=False)
            tally.stalled += game.state.is_round_live and not game.play_round(MAX_STEPS)
            tally.actions += len(game.actions)
            tally.chance_moves |= game.chance_moves
            if game.state.round_winner in team:
                won.append(index)
        for one, other in itertools.product(won, won):
            tally.wins[one][other] += 1
        advance(1)
    return tally


def _on_kernel(
    known: View | State, seen: View, lineup: Lineup, seed: int, deals: int, advance: Callable[[int], object]
) -> Tally:
    from unoengine.fast.odds import play_deals

    start = known if isinstance(known, View) else with_draw_pile_shuffled(known, seed)
    bots, noise = [for_kernel(bot) or {} for bot in lineup.bots], derived_seed(seed, b"deal", 0, size=8)
    return Tally(*play_deals(start, len(seen.legal_actions) + 1, bots, noise, deals, MAX_STEPS, advance))


@functools.cache
def _load_kernel() -> None:
    seen = uno.view(uno.position(hands=["R1", "G1"], top="R5"), 0)
    _on_kernel(seen, seen, seat_bots("smart", 2), 0, 1, lambda _: None)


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
