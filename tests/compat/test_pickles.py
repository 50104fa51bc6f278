import base64
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from compat import freeze_pickles

FROZEN = json.loads((Path(__file__).parent / "format_2/pickles.json").read_text())


@pytest.fixture(scope="module")
def values():
    return freeze_pickles.values()


@pytest.mark.parametrize("name", [name for name in FROZEN if name != "rule sheet"])
def test_a_released_pickle_loads_as_the_same_value(name, values):
    loaded = pickle.loads(base64.b64decode(FROZEN[name]))
    assert loaded == values[name] == pickle.loads(pickle.dumps(loaded))
    assert str(loaded) == str(values[name])


def test_a_pickled_rule_sheet_keeps_its_words():
    sheet = pickle.loads(base64.b64decode(FROZEN["rule sheet"]))
    assert "Wild Draw Four" in str(sheet)


def test_one_loads_before_unoengine_is_imported():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).rounds)"
    assert subprocess.check_output(
        [sys.executable, "-c", script], input=base64.b64decode(FROZEN["report"])
    ).split() == [b"12"]
