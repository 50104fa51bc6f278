"""What one simulation found."""

from __future__ import annotations

import bisect
import functools
import itertools
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

import attrs

from unoengine import PRESETS, Record, Ruleset, UnoError
from unoengine.analysis.errors import Named, require
from unoengine.analysis.estimates import Estimate
from unoengine.analysis.play.experiment import NO_WINNER, Experiment, Results
from unoengine.analysis.reports import sheets
from unoengine.analysis.reports.measures import SECONDS_PER_DEAL, SECONDS_PER_TURN, Measure, Pace, measures, style_of
from unoengine.analysis.reports.notes import by_chance, untested_settings
from unoengine.analysis.reports.sheets import CsvPath, Level, Row, Rows
from unoengine.display.grids import escape, html_block, html_table, plain, text_table
from unoengine.model import arguments
from unoengine.model.errors import brief, listing

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_RUNS = 10
_HEADER = ("Measure", "Mean", "95% interval")


@attrs.frozen(repr=False, slots=False)
class Report:
    """What `simulate` measured. It prints, draws itself in a notebook, pickles, and is equal by value.

    A *game* is one of the rounds played, or with `matches=`, one of the matches. Shares run from 0 to 1.
    """

    _experiment: Experiment
    _results: Results = attrs.field(hash=False)
    _variant: str | None = attrs.field(default=None, eq=False)
    # The notes that depend on the machine that played, and so can't be worked out later.
    _run_notes: tuple[str, ...] = attrs.field(default=(), eq=False)

    @property
    def rules(self) -> Ruleset:
        """The ruleset that was played."""
        return self._experiment.rules

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name."""
        return self._experiment.players

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of each seat's bot, in the first game."""
        return self._experiment.lineup.names

    @property
    def seed(self) -> int:
        """The seed that gives this report again."""
        return self._experiment.seed

    @property
    def compiled(self) -> bool:
        """Whether the compiled kernel played the games. The report is the same either way."""
        return self._results.compiled

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader must know before trusting this report, in sentences. Usually there is nothing."""
        experiment = self._experiment
        notes = [*self._run_notes, *by_chance(self._results.chance_moves)]
        if stalled := round(self.stalled.mean * experiment.games):
            limit = f"{experiment.max_steps:,} actions a round"
            limit += f" or {experiment.max_rounds:,} rounds" * experiment.whole_matches
            notes.append(f"{stalled:,} of {experiment.games:,} stalled at {limit}, and count as they stood.")
        return (*notes, *untested_settings([experiment]))

    @property
    def rounds(self) -> int:
        """How many rounds were played in all."""
        return len(self._results.rounds["turns"])

    @property
    def matches(self) -> int | None:
        """How many matches were played, if whole matches were."""
        return self._experiment.games if self._experiment.whole_matches else None

    @property
    def turns(self) -> Estimate:
        """Turns a round. A stalled round counts as it stood when it was cut off."""
        return self._measures["turns"].estimate

    @property
    def points(self) -> Estimate:
        """What the seats, together, add to their scores in a round."""
        return self._measures["points"].estimate

    @property
    def cards_drawn(self) -> Estimate:
        """Cards drawn a round, for any reason but the deal."""
        return self._measures["cards_drawn"].estimate

    @property
    def rounds_per_match(self) -> Estimate | None:
        """Rounds a match, if whole matches were played."""
        return self.estimates.get("rounds_per_match")

    @property
    def turns_per_match(self) -> Estimate | None:
        """Turns a match, if whole matches were played."""
        return self._measures["turns"].sample.per_game(1, 0).estimate() if self.matches else None

    def minutes(
        self,
        seconds_per_turn: float = SECONDS_PER_TURN,
        seconds_per_deal: float = SECONDS_PER_DEAL,
        seconds_per_card: float = 0,
    ) -> Estimate:
        """How long people would take over one game, be that a round or a match.

        Args:
            seconds_per_turn: The time for each turn.
            seconds_per_deal: The time for each round's shuffling, dealing and scoring.
            seconds_per_card: The time for each card drawn.
        """
        pace = Pace(seconds_per_turn, seconds_per_deal, seconds_per_card).checked()
        return pace.minutes(self._measures["turns"].sample, self._measures["cards_drawn"].sample).estimate()

    @property
    def blocked(self) -> Estimate:
        """The share of rounds that ended with no winner."""
        return self._measures["blocked"].estimate

    @property
    def stalled(self) -> Estimate:
        """The share of games that were cut off at `max_steps` or `max_rounds`."""
        return self._measures["stalled"].estimate

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """Each seat's share of the games. A team's win, or a shared match, counts for each winner."""
        return tuple(self._group("wins", "seat").values())

    @property
    def bot_wins(self) -> dict[str, Estimate]:
        """Each bot's share of the games, from all of its seats together."""
        return self._group("bot_wins", "bot")

    @property
    def bot_wins_per_seat(self) -> dict[str, Estimate]:
        """The share of the games that one seat of each bot won, on average: the figure to compare bots by."""
        return self._group("bot_wins_per_seat", "bot")

    @property
    def rule_uses(self) -> dict[str, Estimate]:
        """For each house rule, how many times a round it allowed, changed or barred an action."""
        return self._group("rule_uses", "house rule")

    @property
    def rule_rounds(self) -> dict[str, Estimate]:
        """For each house rule, the share of rounds in which it came into play."""
        return self._group("rule_rounds", "house rule")

    @property
    def metrics(self) -> dict[str, Estimate]:
        """The mean of each of your own metrics."""
        return Named({name: self._measures[name].estimate for name in self._results.metrics}, "metric")

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Every estimate, under keys such as `"turns"`, `"wins[0]"`, `"bot_wins[smart]"` and a metric's name."""
        return Named({key: measure.estimate for key, measure in self._measures.items()})

    @property
    def rows(self) -> Sequence[Row]:
        """Each round's data."""
        return Rows(self.rounds, self._round_row)

    @property
    def match_rows(self) -> Sequence[Row]:
        """Each match's data; empty unless whole matches were played."""
        return Rows(self.matches or 0, self._match_row)

    def record(self, game: int | Mapping[str, Any] | pandas.DataFrame) -> Record:
        """One game, move by move.

        Args:
            game: Its number from 0, or its row from `rows`, `match_rows`, `to_frame()` or `to_csv()`. A one-row
                frame will do.

        Raises:
            UnoError: If the row is from another variant or another run.
        """
        row = sheets.as_row(game) or {}
        if self._variant is not None and not sheets.names_variant(row.get("variant", self._variant), self._variant):
            advice = "pass it to the comparison's own record(row)"
            raise UnoError(f"This row is from the variant {brief(row['variant'])}, not {self._variant!r}: {advice}.")
        if row and "game" not in row:
            raise UnoError("This row has no 'game' column: keep that column, or pass the game's number.")
        number = row.get("game", int(game) if isinstance(game, float) and game.is_integer() else game)
        number = arguments.whole_number("A game's number", number, 0, self._experiment.games - 1)
        if row:
            self._check_own(row, number)
        return self._experiment.record(number, self._results)

    def to_dict(self) -> dict[str, Any]:
        """The settings and every estimate as JSON values, without the rows. The seed is a string."""
        experiment = self._experiment
        data: dict[str, Any] = {"rules": self.rules.to_dict(), "players": list(self.players), "bots": list(self.bots)}
        data |= {"rotate": experiment.rotate, "seed": str(self.seed), "rounds": self.rounds, "matches": self.matches}
        data |= {"max_steps": experiment.max_steps, "max_rounds": experiment.max_rounds, "notes": list(self.notes)}
        for name in ("turns", "points", "cards_drawn", "rounds_per_match", "turns_per_match", "blocked", "stalled"):
            estimate = getattr(self, name)
            data[name] = None if estimate is None else estimate.to_dict()
        data["minutes"] = self.minutes().to_dict() if self.matches else None
        data["wins"] = [estimate.to_dict() for estimate in self.wins]
        for name in ("bot_wins", "bot_wins_per_seat", "rule_uses", "rule_rounds", "metrics"):
            data[name] = as_dicts(getattr(self, name))
        return data

    def to_frame(self, of: Level = "rounds") -> pandas.DataFrame:
        """A pandas frame with a row for each of the `"rounds"`, the `"matches"`, or the `"summary"`'s estimates."""
        return sheets.as_frame(self._sheet(of))

    @overload
    def to_csv(self, path: Level | None = None, of: Level | None = None) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def to_csv(self, path: CsvPath, of: Level | None = None) -> None: ...
    def to_csv(self, path: CsvPath | None = None, of: Level | None = None) -> str | None:
        """The same table as CSV, with an apostrophe before any name that a spreadsheet would run as a formula.

        Args:
            path: The file to write, in UTF-8. Without one, the text is returned.
            of: Which table; by default `"rounds"`. It can also stand alone, as in `to_csv("summary")`.
        """
        return sheets.as_csv(self._sheet, path, of)

    def plot(self, *measures: str | Iterable[str], ax: Axes | None = None) -> Figure:
        """Draw the report with matplotlib.

        Args:
            measures: A panel for each: `"turns"`, `"wins"` or another attribute that holds estimates, or a
                metric's name; one by one, or in a list. By default, the main ones.
            ax: Where to draw a single panel, instead of in a new figure.
        """
        require("matplotlib", "plot()")
        from unoengine.analysis.reports.plots import plot_report

        return plot_report(self, measures, ax)

    def __str__(self) -> str:
        top = [plain(self._title()), plain(rules_line(self.rules))]
        table = text_table(self._lines(), _HEADER, right=(1, 2))
        return "\n".join([*top, "", table, *map(plain, [*self.notes, *self._legend()])])

    def __repr__(self) -> str:
        return f"<Report of {self._title()}: {self.turns} turns a round>"

    def _repr_html_(self) -> str:
        table = html_table(self._lines(), _HEADER, right=(1, 2), caption=self._title())
        return html_block(table, *map(html_note, [rules_line(self.rules), *self.notes, *self._legend()]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Report, (self._experiment, self._results, self._variant, self._run_notes)

    @functools.cached_property
    def _measures(self) -> dict[str, Measure]:
        return {measure.key: measure for measure in measures(self._experiment, self._results)}

    def _group(self, group: str, what: str = "measure") -> dict[str, Estimate]:
        return Named({str(each.item): each.estimate for each in self._measures.values() if each.group == group}, what)

    def _shown(self) -> list[Measure]:
        """The measures worth a line: a bot's total grows with its seats, and a lone bot's wins say nothing."""
        hidden = ("bot_wins",) if len(set(self.bots)) > 1 else ("bot_wins", "bot_wins_per_seat")
        return [each for each in self._measures.values() if each.group not in hidden]

    @functools.cached_property
    def _first_rounds(self) -> Sequence[int]:
        """The index of each match's first round."""
        return array("Q", itertools.accumulate(self._results.games["rounds"], initial=0))

    def _round_row(self, index: int) -> Row:
        game = bisect.bisect(self._first_rounds, index) - 1 if self.matches else index
        row = Row(game=game, seed=self._experiment.seed_of(game))
        if self.matches:
            row["round"] = index - self._first_rounds[game] + 1
        rounds, bots = self._results.rounds, self._experiment.lineup_of(game).names
        winner = None if rounds["winner"][index] == NO_WINNER else rounds["winner"][index]
        row.update({name: rounds[name][index] for name in ("turns", "points", "cards_drawn")})
        row.update(winner=winner, winning_bot=None if winner is None else bots[winner])
        row.update({name: bool(rounds[name][index]) for name in ("blocked", "stalled")})
        row.update({f"rule_uses[{name}]": counts[index] for name, counts in self._results.uses.items()})
        row.update(() if self.matches else self._results.metrics_of(game))
        return row

    def _match_row(self, game: int) -> Row:
        games, bots = self._results.games, self._experiment.lineup_of(game).names
        winners = tuple(seat for seat in range(len(bots)) if games["winners"][game] >> seat & 1)
        row = Row(game=game, seed=self._experiment.seed_of(game), rounds=games["rounds"][game], winners=winners)
        row.update(winning_bots=tuple(bots[seat] for seat in winners), stalled=bool(games["stalled"][game]))
        row.update(self._results.metrics_of(game))
        return row

    def _check_own(self, row: Mapping[str, Any], game: int) -> None:
        """Refuse another report's row, which would replay as a different game with the same number."""
        if not self.matches:
            own = self.rows[game]
        elif "round" in row:
            length = self._results.games["rounds"][game]
            place = arguments.whole_number("The round of a row from this report", row["round"], 1, length)
            own = self.rows[self._first_rounds[game] + place - 1]
        else:
            own = self.match_rows[game]
        for name in sheets.IDENTIFYING:
            if name in row and name in own and row[name] != own[name]:
                clash = f"it has {name}={brief(row[name])}, where game {game} here has {own[name]}"
                advice = "Ask the report that it came from, or pass a game's number."
                raise UnoError(f"This row isn't from this report: {clash}. {advice}")

    def _sheet(self, of: str) -> Sequence[Row]:
        if arguments.one_of("of", of, sheets.SHEETS) == "summary":
            return [Row(measure=key, **estimate._asdict()) for key, estimate in self.estimates.items()]
        if of == "matches" and not self.matches:
            raise UnoError("Only first rounds were played: for whole matches, simulate with matches=.")
        return self.rows if of == "rounds" else self.match_rows

    def _title(self) -> str:
        return f"{self._size()}, {self._seating()}, seed {self.seed}"

    def _size(self) -> str:
        count = self._experiment.games
        games = ("match", "matches") if self.matches else ("round", "rounds")
        return f"{count:,} {games[count != 1]}"

    def _seating(self) -> str:
        if len(set(self.bots)) == 1:
            return f"{len(self.bots)} {self.bots[0]} bots"
        runs = [(name, len(list(run))) for name, run in itertools.groupby(self.bots)]
        order = "in seat order"
        if len(runs) > _MOST_RUNS:
            runs, order = list(Counter(self.bots).items()), "in mixed seats"
        bots = listing((f"{length} {name}" for name, length in runs), "and")
        return f"{bots} bot{'s' * (runs[-1][1] > 1)}, {'seats rotated' if self._experiment.rotate else order}"

    def _lines(self) -> Iterator[tuple[str, str, str]]:
        for measure in self._shown():
            style = style_of([measure])
            yield measure.label, style.number(measure.estimate.mean), style.interval(measure.estimate)

    def _legend(self) -> list[str]:
        return [str(Pace())] if self.matches and "minutes" not in self._results.metrics else []


def rules_line(rules: Ruleset) -> str:
    presets = (name.upper() for name, preset in PRESETS.items() if preset == rules)
    return f"Rules: {next(presets, None) or repr(rules)}"


def as_dicts(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: estimate.to_dict() for name, estimate in estimates.items()}


def html_note(text: str) -> str:
    return f'<p style="margin:.2em .7em;font-size:90%;opacity:.8">{escape(text)}</p>'
