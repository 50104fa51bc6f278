"""A rule file that the release read still gives the same ruleset."""

import pytest

import unoengine as uno

from compat.files import FROZEN, frozen
from compat.plugins import PLUGINS

RELEASED = frozen("rules.json")


@pytest.mark.parametrize("name", RELEASED)
def test_a_rule_file_gives_the_ruleset_that_it_did(name):
    rules = uno.load_rules(FROZEN / "rules" / name, plugins=PLUGINS)
    assert uno.to_json(rules) == RELEASED[name]
    assert uno.Ruleset.from_dict(rules.to_dict(), plugins=PLUGINS) == rules
