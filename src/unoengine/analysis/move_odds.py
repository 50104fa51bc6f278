"""The odds of every move: `odds` plays each one out on the same deals, and `Odds` shows what it found."""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

import unoengine as uno
from unoengine import Action, Card, Challenge, Color, Draw, NotationError, Play, State, Status, UnoError, View
from unoengine.analysis.errors import UnknownName, require
from unoengine.analysis.estimates import PERCENT, Column, Difference, Estimate, Sample, difference
from unoengine.analysis.play import kernel, workers
from unoengine.analysis.play.experiment import MAX_GAMES
from unoengine.analysis.play.workers import Advance
from unoengine.analysis.reports import notes
from unoengine.analysis.reports.report import html_note
from unoengine.bots import Expert
from unoengine.bots.lineup import Bots, Lineup, for_kernel, seat_bots
from unoengine.bots.playout import MAX_STEPS, Playout, derived_seed
from unoengine.display.grids import counted, escape, html_block, html_table, plain, svg_image, text_table
from unoengine.display.pictures import cards, svg
from unoengine.engine.hidden.resample import with_draw_pile_shuffled
from unoengine.fast import scope
from unoengine.model import arguments
from unoengine.model.errors import brief, listing

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# For the default number of deals. Python plays so many actions a second with no house rules, and the kernel so many
# times more. Starting a round costs as much as a few actions, and a few rounds are played to learn their length.
_ACTIONS_A_SECOND, _KERNEL_GAIN, _ACTIONS_TO_START, _TRIAL_ROUNDS = 50_000, 50, 10, 16
_ROUND_NUMBERS = [first * 10**power for power in range(1, 5) for first in (1, 2, 3, 5)]
_HEADER = ("Move", "Wins", "", "Against the best")
_TEXT_WIDTH, _PICTURE_WIDTH = 20, 200
# For a move that may be the best, and one that is surely worse. Both show on a light page and on a dark one.
_BLUE, _GRAY = "#3b8fd4", "#9098a3"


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
    kernel.insist(compiled, reason)
    compiled = compiled is not False and not reason
    play = _on_kernel if compiled and not has_expert else _in_python
    deals = deals or _default_deals(play, view, seen, lineup)
    with workers.progress_bar(None, deals, "deals") as advance:
        tally = play(view, seen, lineup, seed, deals, advance)
    said = [*_caveats(view, seen, tally), *notes.stand_ins(seen.rules, lineup), *notes.by_chance(tally.chance_moves)]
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


@attrs.define
class Tally:
    """What was counted over all the deals. The moves are the view's legal actions, and last the bots' own choice."""

    wins: list[list[int]]  # For each two moves, the deals that both won. `wins[move][move]` is all of one move's wins.
    stalled: int = 0  # The rounds that reached the limit on actions.
    actions: int = 0  # The actions played.
    chance_moves: set[str] = attrs.field(factory=set)  # The `Do` moves that a built-in bot took at random.


def _in_python(known: View | State, seen: View, lineup: Lineup, seed: int, deals: int, advance: Advance) -> Tally:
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


def _on_kernel(known: View | State, seen: View, lineup: Lineup, seed: int, deals: int, advance: Advance) -> Tally:
    from unoengine.fast.odds import play_deals

    start = known if isinstance(known, View) else with_draw_pile_shuffled(known, seed)
    bots, noise = [for_kernel(bot) or {} for bot in lineup.bots], derived_seed(seed, b"deal", 0, size=8)
    return Tally(*play_deals(start, len(seen.legal_actions) + 1, bots, noise, deals, MAX_STEPS, advance))


@functools.cache
def _load_kernel() -> None:
    seen = uno.view(uno.position(hands=["R1", "G1"], top="R5"), 0)
    _on_kernel(seen, seen, seat_bots("smart", 2), 0, 1, lambda _: None)


def _caveats(known: View | State, seen: View, tally: Tally) -> Iterator[str]:
    if isinstance(known, View) and Challenge(seen.turn) in seen.legal_actions:
        doubt = "The challenge is judged as if that card would have been played from any hand."
        yield f"{doubt} Against a player who seldom bluffs, it is worth less."
    if seen.places:
        yield "A seat has gone out already, so no move changes who wins the round."
    if tally.stalled:
        yield f"{tally.stalled:,} rounds stalled at {MAX_STEPS:,} actions, and count as not won."


@attrs.frozen(slots=False, repr=False)
class Odds(Mapping[Action, Estimate]):
    """What `odds` found: for each legal action, best first, the share of rounds that the seat or its team then won.

    A key may also be typed, as in `odds["wild red"]`. It prints, draws itself in a notebook, pickles, and is equal by
    value.
    """

    _view: View
    _tally: Tally
    _bots: tuple[str, ...]
    _hands_known: bool
    deals: int
    """On how many deals each action was tried."""
    seed: int
    """The seed that repeats this result."""
    compiled: bool
    """Whether the kernel played the rounds."""
    notes: tuple[str, ...]
    """What a reader must know before trusting this result. Usually nothing."""

    @property
    def best(self) -> Action | None:
        """The action that won most often, or `None` if the seat has nothing to decide."""
        return next(iter(self), None)

    @property
    def now(self) -> Estimate:
        """The seat's chance if the bots choose this move too."""
        is_forced = len(self) == 1 and self._view.seat == self._view.turn
        return self._sample(0 if is_forced else len(self)).estimate()

    @functools.cached_property
    def behind(self) -> Mapping[Action, Difference]:
        """Each action's chance less that of `best`, deal by deal, so zero or negative.

        Any action might have come first, so the intervals are widened to hold for all pairs of actions together.
        """
        return {action: self._difference(move) for action, move in self._ranking.items()}

    def __getitem__(self, key: Action | str) -> Estimate:
        try:
            action = uno.parse_action(self._view, key, self._view.seat) if isinstance(key, str) else key
        except NotationError as error:
            raise UnknownName(str(error)) from None
        if action not in self._view.legal_actions:
            moves = f"Use {listing(repr(str(each)) for each in self)}." if self else "The seat has nothing to decide."
            raise UnknownName(f"{brief(key)} isn't a legal action here. {moves}")
        return self._sample(self._ranking[action]).estimate()

    def __iter__(self) -> Iterator[Action]:
        return iter(self._ranking)

    def __len__(self) -> int:
        return len(self._view.legal_actions)

    def to_dict(self) -> dict[str, Any]:
        """The whole result as JSON values, with each action as its text."""
        moves = {str(action): self[action].to_dict() | {"behind": self.behind[action].to_dict()} for action in self}
        ran = {"bots": [*self._bots], "deals": self.deals, "seed": self.seed, "compiled": self.compiled}
        found = {"best": self.best and str(self.best), "now": self.now.to_dict(), "actions": moves}
        return {"seat": self._view.seat, **found, **ran, "notes": [*self.notes]}

    def to_frame(self) -> pandas.DataFrame:
        """A row for each action, best first: its text, its chance and how far it is behind, with their intervals."""
        columns = ("action", "mean", "low", "high", "behind", "behind_low", "behind_high", "is_real")
        rows = [(str(action), *self[action], *gap, gap.is_real) for action, gap in self.behind.items()]
        frame: pandas.DataFrame = require("pandas", "to_frame()").DataFrame(rows, columns=columns)
        return frame

    def plot(self, ax: Axes | None = None) -> Figure:
        """Draw a bar with its interval for each move, in a new figure or on `ax`."""
        require("matplotlib", "plot()")
        from unoengine.analysis.reports.plots import plot_odds

        bars = [(uno.say(action, self._view), self[action], self._color(action)) for action in self._shown()]
        title = " ".join([*self.notes, self._assumptions()]).rstrip(".")
        return plot_odds(bars or [("Nothing to decide", self.now, _BLUE)], title, ax)

    def __str__(self) -> str:
        lines = [self._line(action, _text_bar(self[action])) for action in self._shown()]
        table = [text_table(lines, _HEADER, right=(1,))] if self else []
        return "\n\n".join([plain(self._title()), *table, "\n".join(map(plain, [self._assumptions(), *self.notes]))])

    def _repr_html_(self) -> str:
        title = f'<p style="margin:.3em .7em;font-weight:600">{escape(self._title())}</p>'
        bars = {action: _svg_bar(self[action], self._color(action)) for action in self._shown()}
        lines = [(_svg_card(action, self._view), *self._line(action, bar)) for action, bar in bars.items()]
        table = html_table(lines, ("", *_HEADER), right=(2,)).replace("vertical-align:top", "vertical-align:middle")
        return html_block(title, table if self else "", *map(html_note, [self._assumptions(), *self.notes]))

    def __repr__(self) -> str:
        best = f", best '{self.best}' at {self[self.best]:.1%}" if self.best else ""
        return f"<Odds of seat {self._view.seat}: {self.now:.1%}{best}>"

    @functools.cached_property
    def _ranking(self) -> dict[Action, int]:
        """Each action with its place among the legal ones, best first."""
        moves = sorted(range(len(self)), key=lambda move: -self._tally.wins[move][move])
        return {self._view.legal_actions[move]: move for move in moves}

    def _sample(self, move: int) -> Sample:
        wins = self._tally.wins[move][move]
        return Sample(_column({1: wins, 0: self.deals - wins}), share=True)

    def _difference(self, move: int) -> Difference:
        best, wins = next(iter(self._ranking.values())), self._tally.wins
        if move == best:
            return Difference(0.0, 0.0, 0.0)
        both = wins[move][best]
        pairs = {(1, 1): both, (1, 0): wins[move][move] - both, (0, 1): wins[best][best] - both}
        pairs[0, 0] = self.deals - sum(pairs.values())
        return difference(self._sample(move), self._sample(best), _column(pairs), family=math.comb(len(self), 2))

    def _shown(self) -> list[Action]:
        """The actions, without a play that only leaves out the UNO call, unless that one is the best."""
        silent = {attrs.evolve(action, uno=False) for action in self if isinstance(action, Play) and action.uno}
        return [action for action in self if action not in silent or action == self.best]

    def _line(self, action: Action, bar: str) -> tuple[str, str, str, str]:
        """The move's cells under `_HEADER`."""
        gap = self.behind[action]
        verdict = PERCENT.number(gap.mean, signed=True) + ("" if gap.is_real else ", too close to tell")
        label, chance = uno.say(action, self._view), PERCENT.give_or_take(self[action])
        return label, chance, bar, "best" if action == self.best else verdict

    def _color(self, action: Action) -> str:
        return _GRAY if self.behind[action].is_real else _BLUE

    def _title(self) -> str:
        view = self._view
        assert view.seat is not None
        names = listing((view.players[seat] for seat in view.team(view.seat)), "and")
        return f"The chance of winning the round for {names}: {PERCENT.give_or_take(self.now)} if bots play from here"

    def _assumptions(self) -> str:
        bots = f"{self._bots[0]} bots" if len(set(self._bots)) == 1 else f"the bots {', '.join(self._bots)}"
        cards = "unseen cards lie at random" + " behind the backs in sight" * any(self._view.backs)
        if self._hands_known:
            cards = "every hand is known, but not the draw pile"
        return f"Assumes that {bots} play on and {cards} ({counted(self.deals, 'deal')}, seed {self.seed})."


def _column(counts: Mapping[Any, int]) -> Column:
    found = +Counter(counts)
    return Column(found.elements, found)


def _svg_card(action: Action, view: View) -> str:
    """The card that the move plays, chooses or draws, beside the color that it names."""
    art = cards.BACK if isinstance(action, Draw) else ""
    for part in attrs.astuple(action, recurse=False):
        if isinstance(part, Card):
            art += cards.face(part, view.side)
        elif isinstance(part, Color):
            art += svg.box(cards.WIDTH + 5, 26, 36, 36, 18, cards.PAINT[part][0])
    return svg_image(svg.document(56, 48, "", svg.group(0, 0, art, scale=48 / cards.HEIGHT)), "") if art else ""


def _svg_bar(chance: Estimate, color: str) -> str:
    mean, low, high = (round(share * _PICTURE_WIDTH, 1) for share in chance)
    bar = svg.box(0, 0, _PICTURE_WIDTH, 14, 0, "#80808030") + svg.box(0, 0, mean, 14, 0, color)
    interval = svg.stroke(f"M{low} 17V23M{low} 20H{high}M{high} 17V23", color, 1.5)
    words = f"95% interval: {PERCENT.interval(chance)}"
    return svg_image(svg.document(_PICTURE_WIDTH + 2, 24, words, svg.group(1, 0, bar + interval)), words)


def _text_bar(chance: Estimate) -> str:
    low, high = round(chance.low * _TEXT_WIDTH), round(chance.high * _TEXT_WIDTH)
    return ("#" * low + "-" * (high - low)).ljust(_TEXT_WIDTH, ".")
