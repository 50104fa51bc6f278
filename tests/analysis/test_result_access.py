"""What a newcomer tries on a result either works or says what to do instead."""

import csv
import io
import itertools
import pickle
import statistics

import pandas
import pytest

import unoengine as uno


@pytest.fixture(scope="module")
def result():
    metrics = {
        "biggest": lambda record: max(map(len, record.state.hands)),
        "last": lambda record: record.state.round_winner == 3,
        "wide": lambda record: record.state.turn_count * 1234.5,
        **{f"1 in {n}": lambda record, n=n: record.start.seed % n == 0 for n in (2, 3, 4, 5, 8, 20)},
    }
    variants = {"official": uno.OFFICIAL, "stacking": uno.OFFICIAL.with_house("stacking")}
    return uno.compare(variants, bots=["smart", "random", "random", "random"], rounds=300, seed=1, metrics=metrics)


def test_a_comparison_replays_a_row_in_its_own_variant(result):
    frame = result.to_frame()
    top = frame.nlargest(1, "rule_uses[stacking]")
    row = top.iloc[0]
    record = result["stacking"].record(int(row.game))
    assert record.state.turn_count == row.turns
    for given in (top, row, row.to_dict(), next(top.itertuples()), top.set_index(["variant", "game"])):
        assert result.record(given) == result["stacking"].record(given) == record
        for report in (result["official"], pickle.loads(pickle.dumps(result["official"]))):
            with pytest.raises(uno.UnoError, match="from the variant 'stacking', not 'official'"):
                report.record(given)
    for given, words in [(0, "'variant'"), (frame, "600 rows"), (frame[:0], "0 rows"), (top[["variant"]], "'game'")]:
        with pytest.raises(uno.UnoError, match=words):
            result.record(given)


@pytest.mark.parametrize("labels", [("+stacking", "=1", "'plain"), ("5", "07", "1.50"), ("true", "False")])
@pytest.mark.parametrize("of", ["rounds", "matches"])
def test_a_row_read_back_from_csv_gives_its_record(labels, of):
    variants = {label: uno.KIDS.replace(hand_size=size, target=1) for size, label in enumerate(labels, 2)}
    result = uno.compare(variants, matches=1, seed=1)
    text = result.to_csv(of)
    frame = pandas.read_csv(io.StringIO(text))
    for number, (label, cells) in enumerate(zip(labels, csv.DictReader(io.StringIO(text)), strict=True)):
        for row in (cells, frame.iloc[number], frame[number : number + 1]):
            assert result.record(row) == result[label].record(row) == result[label].record(0)
            with pytest.raises(uno.UnoError, match="from the variant"):
                result[labels[number - 1]].record(row)


def test_a_row_of_another_report_is_refused_without_its_label(result):
    stacked = max(result["stacking"].rows, key=lambda row: row["rule_uses[stacking]"])
    for row in (stacked, uno.simulate(rounds=1, seed=2).rows[0]):
        with pytest.raises(uno.UnoError, match="isn't from this report"):
            result["official"].record(row)


def test_a_matchs_rows_are_told_apart_too():
    both = uno.compare({"a": uno.KIDS, "b": uno.KIDS.replace(hand_size=3, target=1)}, matches=2, seed=1)
    for row in (both["a"].rows[-1], both["a"].match_rows[-1]):
        assert both["a"].record(row) == both["a"].record(1)
        with pytest.raises(uno.UnoError, match="from this report"):
            both["b"].record(row)


@pytest.mark.parametrize(
    ("key", "z"), [("wins[0]", 2.498), ("bot_wins[smart]", 2.241), ("bot_wins_per_seat[smart]", 2.241)]
)
def test_a_familys_intervals_are_widened_for_its_size(result, key, z):
    gaps = [(new.winner == 0) - (old.winner == 0) for old, new in zip(*(r.rows for r in result.values()), strict=True)]
    change = result.differences["stacking"][key]
    assert (change.high - change.low) / 2 == pytest.approx(z * statistics.stdev(gaps) / 300**0.5, rel=0.02)
    assert "Bonferroni" in str(result)
    assert "Bonferroni" in result._repr_html_()


def test_bots_are_shown_by_the_seat(result):
    report = result["official"]
    each = report.bot_wins_per_seat
    assert each["smart"] == report.bot_wins["smart"]
    assert each["random"] == pytest.approx([value / 3 for value in report.bot_wins["random"]])
    for table in (str(report), str(result)):
        (line,) = [line for line in table.splitlines() if line.startswith("Wins") and "random" in line]
        assert line.split()[:7] == ["Wins", "a", "seat,", "3", "random", "bots", f"{each['random']:.1%}"]
    (ax,) = report.plot("bot_wins").axes
    assert [point.lines[0].get_xdata()[0] for point in ax.containers] == [each["smart"].mean, each["random"].mean]
    assert ax.lines[-1].get_xdata()[0] == 0.25


def test_partners_each_win_the_match():
    report = uno.simulate(uno.KIDS.with_house("partners"), bots=["smart", "random"] * 2, matches=6, seed=1)
    assert report.bot_wins_per_seat["smart"].mean == report.wins[0].mean == report.wins[2].mean > 0
    assert report.plot("wins").axes[0].lines[-1].get_ydata()[0] == 0.5


@pytest.mark.parametrize("width", [9.8, 6.5])
def test_tick_labels_keep_apart(result, width):
    for shown in (result, result["stacking"]):
        figure = shown.plot("bot_wins", "rule_uses", *result["stacking"].metrics)
        figure.set_figwidth(width)
        figure.draw_without_rendering()
        for ax in figure.axes:
            left, right = ax.get_xlim()
            labels = [label for label in ax.get_xticklabels() if left <= label.get_position()[0] <= right]
            gaps = [b.x0 - a.x1 for a, b in itertools.pairwise(label.get_window_extent() for label in labels)]
            assert min(gaps) > 5, ax.get_title("left")


def test_an_estimate_formats_as_its_mean():
    share = uno.Estimate(0.2591, 0.25, 0.27)
    assert (f"{share:.1f}", f"{share:>6.1%}", f"{share}", round(share, 2)) == ("0.3", " 25.9%", str(share), 0.26)


@pytest.mark.parametrize(
    ("look", "words"),
    [
        (lambda result: result.differences["official"], "is the baseline.*Use 'stacking'"),
        (lambda result: result.differences["stackng"], "Did you mean 'stacking'"),
        (lambda result: result.differences["stacking"]["wins"], r"Use 'wins\[0\]', 'wins\[1\]'"),
        (lambda result: result.differences["stacking"]["rule_uses[stacking]"], "Only 'stacking' has"),
        (lambda result: result["official"].estimates["trns"], "Did you mean 'turns'"),
        (lambda result: result["official"].bot_wins["mine"], "no bot 'mine'"),
        (lambda result: result["official"].rule_uses["stacking"], "no house rule 'stacking'"),
        (lambda result: result["official"].metrics["lst"], "Did you mean 'last'"),
        (lambda result: result["official"].rows[0]["turn"], "Did you mean 'turns'"),
    ],
)
def test_a_missing_key_says_what_there_is(result, look, words):
    with pytest.raises(uno.UnoError, match=words) as caught:
        look(result)
    assert isinstance(caught.value, KeyError)
    assert pickle.loads(pickle.dumps(result.differences)) == result.differences


def test_to_csv_writes_a_file(result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "out.csv"
    for shown in (result, result["official"]):
        assert shown.to_csv("out.csv") is None
        assert file.read_text() == shown.to_csv()
        shown.to_csv(file, of="summary")
        for arguments, words in [
            (["sumary"], "Did you mean 'summary'"),
            (["nowhere/out.csv"], "can't be written"),
            ([3], "takes a path"),
            ([file, "matches"], "matches="),
        ]:
            with pytest.raises(uno.UnoError, match=words):
                shown.to_csv(*arguments)
        assert file.read_text() == shown.to_csv("summary") == shown.to_csv(of="summary")
    assert list(tmp_path.iterdir()) == [file]


def test_plot_takes_a_list(result):
    for shown in (result, result["official"]):
        assert [ax.get_title("left") for ax in shown.plot(["turns", "wins"]).axes] == ["Turns a round", "Wins by seat"]


def test_a_preset_goes_by_its_name():
    options = {"rounds": 2, "seed": 1}
    assert uno.simulate("party", **options) == uno.simulate(uno.PARTY, **options)
    assert uno.simulate("Regular deck", **options).rules == uno.REGULAR_DECK
    expected = uno.compare({"kids": uno.KIDS, "party": uno.PARTY}, **options)
    assert uno.compare(["kids", "party"], **options) == expected
    assert uno.compare({"kids": "KIDS", "party": uno.PARTY}, **options) == expected
