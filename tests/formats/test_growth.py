"""A later release can add fields and options without touching what is saved."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import unoengine as uno

TRIAL = """
import json, pathlib, sys
import unoengine as uno
from compat.plugins import PLUGINS

for path in pathlib.Path(sys.argv[1]).glob("*.state.json"):
    text = path.read_text().strip()
    assert uno.to_json(uno.from_json(text, plugins=PLUGINS)) == text, path
    print(path.name)
for rules in (uno.PARTY.replace(trial=1), uno.PARTY.with_house(uno.house.Stacking(trial=1))):
    assert json.loads(uno.to_json(rules))["format"] == 3
    assert uno.from_json(uno.to_json(rules)) == rules
"""


def test_a_new_field_and_a_new_option_leave_format_1_as_it_is(tmp_path):
    tests = Path(__file__).parents[1]
    copy = shutil.copytree(Path(uno.__file__).parent, tmp_path / "unoengine")
    for file, line in (
        ("model/ruleset.py", "    target: int = 500\n"),
        ("house/stacking.py", "    on_turn_only = True\n"),
    ):
        source = (copy / file).read_text(encoding="utf-8")
        (copy / file).write_text(source.replace(line, f"{line}    trial: int = 0\n"), encoding="utf-8")
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, tests)))}
    command = [sys.executable, "-c", TRIAL, tests / "compat" / "format_1"]
    assert len(subprocess.check_output(command, env=env, text=True).split()) == 10


@pytest.mark.parametrize("name", ["RegularDeck", "regular-deck", " Regular Deck "])
def test_a_presets_name_is_spelled_alike_everywhere(name):
    assert uno.Ruleset.from_dict({"base": name}) == uno.REGULAR_DECK
    assert uno.simulate(name, rounds=1, progress=False).rules == uno.REGULAR_DECK


@pytest.mark.parametrize("name", uno.house.CATALOGUE)
def test_every_choice_of_the_catalogue_is_in_a_released_format(name):
    rule = uno.house.CATALOGUE[name]
    settings = [{field.name: choice} for field in attrs.fields(rule) for choice in field.metadata["choices"]]
    for options in ({}, *settings):
        assert json.loads(uno.to_json(uno.OFFICIAL.with_house(rule(**options))))["format"] <= 2
