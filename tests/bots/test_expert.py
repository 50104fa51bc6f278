"""The expert where it doesn't search. tests/fast has the rest."""

import pickle
import re
import subprocess
import sys

import pytest

import unoengine as uno
from unoengine.bots import BOTS, Expert, expert_player
from unoengine.fast import scope


class Plugin(uno.Rule):
    """A rule that the kernel has never heard of."""

    name = "plugin"


@pytest.mark.parametrize(
    ("rules", "installed", "reason"),
    [
        (uno.OFFICIAL, False, r"numba is missing, which comes with the extra unoengine\[fast\]"),
        (uno.OFFICIAL.with_house(Plugin()), True, "the house rule plugin"),
    ],
)
def test_where_the_kernel_cant_serve_it_plays_as_smart_and_warns_once(rules, installed, reason, monkeypatch, request):
    monkeypatch.setattr(scope, "is_installed", lambda: installed)
    expert_player._warn_once.cache_clear()
    request.addfinalizer(expert_player._warn_once.cache_clear)
    assert re.search(reason, Expert.cannot_search(rules))
    starts = [uno.new_game(players, rules, seed=3) for players in (2, 3)]
    with pytest.warns(RuntimeWarning, match=f'"expert" is playing as "smart", since .*{reason}') as warned:
        records = [uno.play_out(start, "expert", seed=1, until="round") for start in starts]
    assert len(warned) == 1
    assert records == [uno.play_out(start, "smart", seed=1, until="round") for start in starts]


@pytest.mark.parametrize("work", [-1, 10**9, 2.5, "much", None, True])
def test_the_work_is_checked(work):
    with pytest.raises(uno.SetupError, match="work must be a whole number from 0 to 100,000,000"):
        Expert(work=work)


def test_it_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(BOTS["expert"])) == Expert() != Expert(work=1)


def test_having_the_expert_loads_no_numba():
    code = "import sys, unoengine.bots; unoengine.bots.Expert(); sys.exit(bool({'numba', 'numpy'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
