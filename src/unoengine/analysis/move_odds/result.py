"""What `odds` found, and the ways to show it."""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

import unoengine as uno
from unoengine import Action, NotationError, Play, View
from unoengine.analysis.estimates import Difference, Estimate
from unoengine.analysis.extras import require
from unoengine.analysis.intervals import Column, Sample, difference
from unoengine.analysis.lookup import UnknownName
from unoengine.analysis.move_odds import pictures
from unoengine.analysis.move_odds.pictures import PERCENT
from unoengine.analysis.report import html_note
from unoengine.display.grids import counted, escape, html_block, plain
from unoengine.model.errors import brief, listing

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@attrs.define
class Tally:
    """What was counted over all the deals. The moves are the view's legal actions, and last the bots' own choice.

    Attributes:
        wins: For each two moves, the deals that both won. So `wins[move][move]` is all of one move's wins.
        stalled: The rounds that reached the limit on actions.
        actions: The actions played.
        chance_moves: The `Do` moves that a built-in bot took at random.
    """

    wins: list[list[int]]
    stalled: int = 0
    actions: int = 0
    chance_moves: set[str] = attrs.field(factory=set)


def _column(counts: Mapping[Any, int]) -> Column:
    found = +Counter(counts)
    return Column(found.elements, found)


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
        lines = self._lines() or [pictures.Line(Action(), "Nothing to decide", self.now, "", False)]
        return pictures.plot(lines, " ".join([*self.notes, self._assumptions()]).rstrip("."), ax)

    def __str__(self) -> str:
        table = [pictures.as_text(self._lines())] if self else []
        return "\n\n".join([plain(self._title()), *table, "\n".join(map(plain, [self._assumptions(), *self.notes]))])

    def _repr_html_(self) -> str:
        title = f'<p style="margin:.3em .7em;font-weight:600">{escape(self._title())}</p>'
        table = pictures.as_html(self._lines(), self._view) if self else ""
        return html_block(title, table, *map(html_note, [self._assumptions(), *self.notes]))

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

    def _lines(self) -> list[pictures.Line]:
        lines = []
        for action in self._shown():
            gap = self.behind[action]
            verdict = PERCENT.number(gap.mean, signed=True) + ("" if gap.is_real else ", too close to tell")
            verdict = "best" if action == self.best else verdict
            lines.append(pictures.Line(action, uno.say(action, self._view), self[action], verdict, gap.is_real))
        return lines

    def _title(self) -> str:
        view = self._view
        assert view.seat is not None
        names = listing((view.players[seat] for seat in view.team(view.seat)), "and")
        return f"The chance of winning the round for {names}: {PERCENT.give_or_take(self.now)} if bots play from here"

    def _assumptions(self) -> str:
        bots = f"{self._bots[0]} bots" if len(set(self._bots)) == 1 else f"the bots {', '.join(self._bots)}"
        cards = "unseen cards lie at random" + " behind the backs in sight" * any(self._view.backs)
        if self._hands_known:
            cards = "only the draw pile is unknown"
        return f"Assumes that {bots} play on and {cards} ({counted(self.deals, 'deal')}, seed {self.seed})."
