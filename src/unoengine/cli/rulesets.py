"""Rulesets and plug-ins as they are named on the command line."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from unoengine import PRESETS, LoadError, Rule, Ruleset, SetupError, load_rules
from unoengine.formats.mapping import find_preset, rule_classes
from unoengine.model.arguments import spelled
from unoengine.model.errors import brief, suggestion


def find_rules(name: str, plugins: Sequence[type[Rule]] = ()) -> Ruleset:
    """A preset or a rule file, with a house rule added for each `+name` that follows it."""
    base, added = name, []
    while "+" in os.path.basename(base) and not os.path.isfile(base):
        base, _, house = base.rpartition("+")
        added.append(spelled(house, rule_classes(plugins)))
    if spelled(base, PRESETS) in PRESETS:
        rules = find_preset(base)
    elif os.path.isfile(base) or os.path.splitext(base)[1] or os.path.dirname(base):
        rules = load_rules(base, plugins=plugins)
    else:
        raise SetupError(f"There is no preset or rule file {brief(base)}. {suggestion(base, PRESETS)}")
    if not added:
        return rules
    data = rules.to_dict()
    return Ruleset.from_dict(data | {"house": dict.fromkeys(added, True) | data["house"]}, plugins=plugins)


def load_plugins(names: Sequence[str] | None) -> list[type[Rule]]:
    """The house rules in these Python files or modules."""
    found: list[type[Rule]] = []
    for name in dict.fromkeys(names or ()):
        try:
            module = _run_file(name) if name.endswith(".py") else importlib.import_module(name)
        except Exception as error:
            raise LoadError(f"Can't load the plug-in {name}: {type(error).__name__}: {error}") from error
        classes = [value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Rule)]
        rules = [cls for cls in classes if cls is not Rule]
        if not rules:
            raise LoadError(f"The plug-in {name} has no house rule: define a subclass of unoengine.Rule in it.")
        found += rules
    return found


def _run_file(path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location("unoengine_plugin", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    finally:
        # Worker processes couldn't import it. Unlisted, its classes are sent to them whole.
        del sys.modules[spec.name]
    return module
