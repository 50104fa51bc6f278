"""Test your own rules and front ends with the kit that tests the engine. It needs the `testing` extra."""

import importlib.util as _util

if not (_util.find_spec("hypothesis") and _util.find_spec("cloudpickle")):
    raise ImportError('unoengine.testing needs the testing extra: run `pip install ".[testing]"` in a clone.')

from unoengine.testing.invariants import check_invariants
from unoengine.testing.search import CheckSummary, check_ruleset
from unoengine.testing.strategies import actions, rulesets, states

__all__ = ["CheckSummary", "actions", "check_invariants", "check_ruleset", "rulesets", "states"]
