"""Test your own rules and front ends with the kit that tests the engine. It needs the `testing` extra."""

from unoengine.testing.strategies import actions, rulesets, states

__all__ = ["actions", "rulesets", "states"]
