"""The modules that version 0.1's pickles name, and that have moved. Each old path leads on to the new one."""

import functools
import importlib
import sys
import types

_MOVED = {
    "analysis.comparison": "analysis.reports.comparison",
    "analysis.experiment": "analysis.play.experiment",
    "analysis.lookup": "analysis.errors",
    "analysis.report": "analysis.reports.report",
    "analysis.results": "analysis.play.experiment",
    "analysis.rows": "analysis.reports.sheets",
    "analysis.sweeps": "analysis.reports.sweeps",
    "bots.easy_player": "bots.random_player",
    "display.rule_sheets": "display.sheets.sheet",
    "display.sections": "display.sheets.parts",
    "model.prompts": "model.actions",
    "model.view": "model.state",
}


def _find(module: str, name: str) -> object:
    if name.startswith("_"):  # Tools ask every loaded module for its `__file__` and the like.
        raise AttributeError(name)
    return getattr(importlib.import_module(f"unoengine.{module}"), name)


for _old, _new in _MOVED.items():
    _stand_in = sys.modules[f"unoengine.{_old}"] = types.ModuleType(f"unoengine.{_old}")
    vars(_stand_in)["__getattr__"] = functools.partial(_find, _new)
