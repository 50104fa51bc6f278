"""The kernel plays the very games that Python plays."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unoengine.analysis import simulate

from helpers.kernel_tables import simulations

pytestmark = pytest.mark.usefixtures("kernel")


@settings(max_examples=4 * settings().max_examples)
@given(simulations(), st.booleans())
def test_the_rows_are_the_same(options, whole_matches):
    from unoengine.fast import batch
    from unoengine.fast.tables import Tables

    games = 3 if whole_matches else 8
    report = simulate(**options, **{"matches" if whole_matches else "rounds": games})
    tables = Tables(options["rules"], options["players"])
    same = {name: options[name] for name in ("seed", "rotate", "max_steps", "max_rounds")}
    smart = [bot == "smart" for bot in options["bots"]]
    [(rounds, ended)] = batch.play_games(tables, range(games), smart=smart, whole_matches=whole_matches, **same)

    for name, column in zip(batch.ROUND_COLUMNS, rounds, strict=False):
        assert column.tolist() == [-1 if row[name] is None else row[name] for row in report.rows], name
    for name, counter in tables.counters.items():
        uses = rounds[len(batch.ROUND_COLUMNS) + counter]
        assert uses.tolist() == [row[f"rule_uses[{name}]"] for row in report.rows], name
    if whole_matches:
        expected = [[row.rounds, sum(1 << seat for seat in row.winners), row.stalled] for row in report.match_rows]
        assert ended.T.tolist() == expected
