"""Tables, frames, CSV, plots and the progress bar; and users' text, which stays text in each."""

import csv
import io
import itertools
import subprocess
import sys

import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import unoengine as uno
from unoengine.analysis.play import workers

FORMULA, SCRIPT, MATH, STEERING = "=1+1", "<script>", r"$\oops{$", "_a\x1b[2J"


@pytest.fixture(scope="module")
def awkward():
    def bot(view, rng):
        return view.legal_actions[0]

    bot.name = "@bot"
    return uno.compare(
        {FORMULA: uno.KIDS, SCRIPT: uno.KIDS.with_house("stacking"), MATH: uno.KIDS, STEERING: uno.KIDS},
        players=[SCRIPT, FORMULA, MATH],
        bots=[bot, "random", "random"],
        matches=3,
        seed=1,
        metrics={"-x": lambda record: -0.5, MATH: lambda record: True, STEERING: lambda record: None},
    )


@pytest.fixture(scope="module")
def report():
    return uno.simulate(uno.PARTY, rounds=30, seed=1, max_steps=100)


def test_a_report_names_its_setting_and_shows_each_interval(report):
    for shown in (str(report), report._repr_html_()):
        assert "30 rounds, 4 random bots, seed 1" in shown
        assert "Rules: PARTY" in shown
        assert f"{report.turns.low:.1f} to {report.turns.high:.1f}" in shown
        assert f"{report.wins[3].mean:.1%}" in shown
        assert "jump_in, uses a round" in shown


def test_a_comparison_marks_real_differences():
    comparison = uno.compare({"official": uno.OFFICIAL, "short": uno.OFFICIAL.replace(hand_size=3)}, rounds=150, seed=1)
    lines = {line.split("  ")[0]: line for line in str(comparison).splitlines()}
    assert lines["Points a round"].endswith("yes")
    assert lines["Blocked rounds"].endswith("no")
    assert f"{comparison.differences['short']['turns'].mean:+.1f}" in lines["Turns a round"]
    assert "Turns a round" in str(uno.compare({"alone": uno.KIDS}, rounds=2))


def test_frames(report):
    frame = report.to_frame()
    assert list(frame.columns) == list(report.rows[0])
    assert frame.turns.mean() == pytest.approx(report.turns.mean)
    assert frame.winner.dtype == "Int64"
    assert frame.winner.isna().tolist() == frame.stalled.tolist()
    assert report.record(frame.loc[frame.turns.idxmax()]).state.turn_count == frame.turns.max()
    assert tuple(report.to_frame("summary").set_index("measure").loc["wins[2]"]) == report.wins[2]
    with pytest.raises(uno.UnoError, match="matches="):
        report.to_frame("matches")


def test_a_comparisons_frames(awkward):
    assert awkward.to_frame().groupby("variant").turns.mean()[SCRIPT] == pytest.approx(awkward[SCRIPT].turns.mean)
    assert awkward.to_frame("matches").variant.tolist() == [label for label in awkward for _ in range(3)]
    line = awkward.to_frame("summary").set_index(["variant", "measure"]).loc[SCRIPT, "turns"]
    assert (line.difference, line.difference_low, line.difference_high) == awkward.differences[SCRIPT]["turns"]


def test_names_stay_text_in_a_page_and_a_terminal(awkward):
    for value in (awkward, awkward[SCRIPT]):
        assert SCRIPT not in value._repr_html_()
        assert "&lt;script&gt;" in value._repr_html_()
        assert "mathjax_ignore" in value._repr_html_()
        assert SCRIPT in str(value)
        assert "\x1b" not in str(value) + repr(value) + repr(awkward[SCRIPT].match_rows)


@pytest.mark.parametrize("of", ["rounds", "matches", "summary"])
def test_names_stay_text_in_a_spreadsheet(awkward, of):
    cells = {cell for row in csv.reader(io.StringIO(awkward.to_csv(of))) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "-x"))]
    assert of == "rounds" or {"'-x", "-0.5"} <= cells


def test_names_stay_text_in_a_plot(awkward):
    for figure in (awkward.plot("turns", "wins", "bot_wins", "rule_uses", STEERING), awkward[MATH].plot()):
        figure.savefig(io.BytesIO(), dpi=30)
        texts = figure.findobj(Text)
        assert {SCRIPT, FORMULA, MATH, r"_a\x1b[2J"} <= {text.get_text() for text in texts}
        assert not [text for text in texts if "$" in text.get_text() and text.get_parse_math()]


def test_a_plot_draws_the_estimates(report):
    turns, wins, *_ = report.plot().axes
    assert sum(bar.get_height() for bar in turns.containers[0]) == pytest.approx(1)
    bars = [container.lines[2][0].get_segments()[0][:, 1] for container in wins.containers]
    assert [tuple(bar) for bar in bars] == [pytest.approx((seat.low, seat.high)) for seat in report.wins]


def test_a_plot_goes_on_the_given_axes(report):
    figure, ax = pyplot.subplots()
    assert report.plot("points", ax=ax) is figure
    assert ax.get_title("left") == "Points a round"
    with pytest.raises(uno.UnoError, match="single measure"):
        report.plot(ax=ax)
    with pytest.raises(uno.UnoError, match="Did you mean 'turns'"):
        report.plot("trns")


def test_a_bar_shows_when_asked_for_or_on_a_long_watched_run(capsys, monkeypatch):
    def bar(**options):
        uno.simulate(rounds=8, **options)
        return capsys.readouterr().err

    assert "8/8" in bar(progress=True)
    monkeypatch.setattr(workers, "_SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    assert bar() == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "/8" in bar()
    assert bar(progress=False) == ""
    monkeypatch.setattr(workers, "_SECONDS_BEFORE_A_BAR", 1_000)
    assert bar() == ""


WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["joblib", "matplotlib", "numpy", "pandas", "tqdm"]))
import unoengine as uno

comparison = uno.compare({"a": uno.OFFICIAL, "b": uno.KIDS}, rounds=3)
report = comparison["a"]
assert all([str(comparison), report._repr_html_(), comparison.to_dict(), report.to_csv(), report.record(0)])
for call in (report.plot, report.to_frame, comparison.plot, comparison.to_frame,
             lambda: uno.simulate(jobs=2), lambda: uno.simulate(progress=True)):
    try:
        call()
    except ImportError as error:
        print(isinstance(error, uno.UnoError), error)
"""


def test_without_the_extra_serial_runs_work_and_the_rest_says_what_to_install():
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True, check=True)
    assert [line.startswith("True") and '".[notebook]"' in line for line in done.stdout.splitlines()] == [True] * 6


@pytest.mark.parametrize("size", [{"rounds": 60}, {"matches": 60}])
def test_thirty_seats(size):
    rules = uno.OFFICIAL.replace(max_players=30, hand_size=2, target=1)
    report = uno.simulate(rules, players=30, bots=["smart", "random"] * 15, rotate=True, seed=1, **size)
    winners = [row.winner for row in report.rows]
    assert max(winners) > 24
    assert [seat.mean for seat in report.wins] == [winners.count(seat) / 60 for seat in range(30)]
    assert report.bot_wins["smart"].mean == [row.winning_bot for row in report.rows].count("smart") / 60
    assert report.record(winners.index(max(winners))).state.round_winner == max(winners)
    assert "15 smart and 15 random bots, seats rotated" in str(report)
    figure = report.plot("wins")
    figure.draw_without_rendering()
    labels = [label.get_window_extent() for label in figure.axes[0].get_xticklabels()]
    assert len(figure.axes[0].containers) == 30
    assert all(left.x1 < right.x0 for left, right in itertools.pairwise(labels))
