"""The options that several commands share, and the rulesets and plug-ins that they name."""

import importlib
import importlib.util
import locale
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Annotated

from typer import Argument, Context, Option

from unoengine import LANGUAGES, OFFICIAL, PRESETS, LoadError, Message, Rule, Ruleset, SetupError, load_rules
from unoengine.bots import BOTS
from unoengine.formats.mapping import find_preset, rule_classes
from unoengine.house import CATALOGUE
from unoengine.language.catalogs import catalog
from unoengine.model.arguments import one_of, spelled
from unoengine.model.errors import brief, listing, suggestion

A_RULE = next(iter(CATALOGUE))
RULES = (
    f"A preset ({', '.join(PRESETS)}) or a rule file. Add house rules with +, as in official+{A_RULE}. "
    f"They are {', '.join(CATALOGUE)}."
)
BOT_NAMES = listing(BOTS)

Rules = Annotated[str, Argument(metavar="[RULES]", help=RULES)]
_PLUGIN_HELP = "Run this file or module for its house rules. Repeatable."
Plugins = Annotated[list[str] | None, Option("--plugin", metavar="FILE.py", help=_PLUGIN_HELP)]
Seed = Annotated[int | None, Option(metavar="N", help="Makes every shuffle and every bot repeatable.")]


def users_language() -> str:
    """The language of the user's locale, from the variables that gettext reads, or else from the system."""
    found = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    try:
        name = (found or locale.getlocale()[0] or "en").partition(":")[0]
        catalog(name, OFFICIAL)
    except ValueError:
        return "en"
    return name


def _chosen_language(context: Context, given: str) -> str:
    """Check the option, and keep it for wording errors. A bare tag that has no catalog is more likely a slip."""
    if given.isalpha() and given not in ("C", "POSIX"):
        one_of("--language", given.lower(), list(LANGUAGES))
    catalog(language := given or users_language(), OFFICIAL)
    context.obj["language"] = language
    return language


_LANGUAGE_HELP = f"{listing(LANGUAGES)}, or a locale. [default: en, unless your locale has another of these]"
Language = Annotated[str, Option(metavar="TAG", help=_LANGUAGE_HELP, callback=_chosen_language, show_default=False)]


def examples(*lines: str) -> str:
    # A paragraph that opens with \b isn't rewrapped.
    return "\b\nExamples:\n" + "\n".join(f"  unoengine {line}" for line in lines)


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
        advice = suggestion(base, PRESETS)
        raise SetupError(Message("There is no preset or rule file {text}. {advice}", text=brief(base), advice=advice))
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
        # Workers can't import this module. Once it is out of `sys.modules`, its classes are pickled by value.
        del sys.modules[spec.name]
    return module
