"""A game written out as Python, to be pasted and run."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Mapping

import attrs

from unoengine import PRESETS, Card, CardKind, Color, Deck, Rule, Ruleset
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of
from unoengine.testing.scripts import Deal, Script

_WIDTH = 100


def game_source(game: Script, options: Mapping[str, object]) -> str:
    """Code that sets the game up and hands it to `check_invariants` with these options."""
    texts = ", ".join(repr(str(action)).replace(" ", "\0") for action in game.actions)
    if len(texts) > 60:
        texts = f"\n{_indented(texts)}\n"
    arguments = ["state", *[f"[{texts}]".replace("\0", " ")] * bool(texts)]
    arguments += [f"{name}={value!r}" for name, value in options.items()]
    return (
        f"{_preamble(game.rules, 'from unoengine.testing import check_invariants')}\n"
        f"state = {_opening(game)}\ncheck_invariants({', '.join(arguments)})"
    )


def deal_source(game: Script, repeats: int) -> str:
    """Code that builds the ruleset and deals, again and again, and fails if two deals differ."""
    deal = _opening(game).replace("rules", "rules.replace()", 1)
    return (
        f"{_preamble(game.rules)}\ndeals = {{{deal} for _ in range({repeats})}}\n"
        'assert len(deals) == 1, "A hook isn\'t deterministic"'
    )


def _indented(text: str) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent="    ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )


def _preamble(rules: Ruleset, *imports: str) -> str:
    lines = ["import unoengine as uno", *imports]
    for cls in map(type, rules.house):
        module = sys.modules.get(cls.__module__)
        # A notebook's rule is in scope already.
        importable = cls.__module__ != "__main__" and getattr(module, cls.__name__, None) is cls
        if importable and getattr(module, "__spec__", None) and cls not in CATALOGUE.values():
            lines.append(f"from {cls.__module__} import {cls.__name__}")
    bases = [name for name, preset in PRESETS.items() if all(rules.find_house(rule.name) for rule in preset.house)]
    return "\n".join([*lines, "", f"rules = {min((_built_on(name, rules) for name in bases), key=len)}"])


def _built_on(preset: str, rules: Ruleset) -> str:
    base, built = PRESETS[preset], f"uno.{preset.upper()}"
    fields = [field.name for field in attrs.fields(Ruleset) if field.init and field.name != "house"]
    if changed := [name for name in fields if getattr(rules, name) != getattr(base, name)]:
        built += f".replace({', '.join(f'{name}={_value(getattr(rules, name))}' for name in changed)})"
    if added := [rule for rule in rules.house if rule not in base.house]:
        built += f".with_house({', '.join(map(_rule, added))})"
    return built


def _rule(rule: Rule) -> str:
    cls = type(rule)
    fields = [field for field in attrs.fields(cls) if field.init and getattr(rule, field.name) != field.default]
    options = ", ".join(f"{field.alias}={_value(getattr(rule, field.name))}" for field in fields)
    return f"{'uno.house.' * (cls in CATALOGUE.values())}{cls.__name__}({options})"


def _value(value: object) -> str:
    if isinstance(value, Color | Deck):
        return f"uno.{value!r}"
    if isinstance(value, Card | CardKind):
        arguments = [f"{name}={_value(given)}" for name, given in arguments_of(value).items()]
        return f"uno.{type(value).__name__}({', '.join(arguments)})"
    if isinstance(value, tuple | frozenset):
        items = f"({''.join(f'{_value(item)}, ' for item in value).rstrip()})"
        return items if isinstance(value, tuple) else f"frozenset({items})"
    return repr(value)


def _opening(game: Script) -> str:
    opening = game.opening
    if isinstance(opening, Deal):
        rigged = f", rigged={_plain(opening.rigged)!r}" if opening.rigged else ""
        return f"uno.new_game({opening.players}, rules, seed={opening.seed}{rigged})"
    fields = [field.name for field in attrs.fields(type(opening)) if getattr(opening, field.name) != field.default]
    arguments = ["rules", *(f"{name}={_plain(getattr(opening, name))!r}" for name in fields)]
    if len(", ".join(arguments)) < _WIDTH - 20:
        return f"uno.position({', '.join(arguments)})"
    return "uno.position(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value)) if all(isinstance(item, Card) for item in value) else list(map(_plain, value))
    return str(value) if isinstance(value, Card | Color) else value
