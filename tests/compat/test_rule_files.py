"""A rule file that the release read still gives the same ruleset."""

import pytest

import unoengine as uno

from compat.files import entries
from compat.plugins import PLUGINS

RELEASED = entries("rules.json")


@pytest.mark.parametrize("name", RELEASED)
def test_a_rule_file_gives_the_ruleset_that_it_did(name):
    folder, file, saved = RELEASED[name]
    rules = uno.load_rules(folder / "rules" / file, plugins=PLUGINS)
    assert uno.to_json(rules) == saved
    assert uno.Ruleset.from_dict(rules.to_dict(), plugins=PLUGINS) == rules
