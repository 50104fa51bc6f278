"""Rewrites the generated parts of house-rules.md from the code: python docs/generate_catalogue.py"""

import inspect
import itertools
import re
import textwrap
from pathlib import Path

import attrs

import unoengine as uno
from unoengine.house import CATALOGUE

PAGE = Path(__file__).with_name("house-rules.md")

# The settings of a ruleset that a rule may object to.
SETTINGS = [
    {"scoring": "lowest_wins"},
    {"scoring": "rounds_won"},
    {"uno_penalty": 0},
    {"hand_size": 25},
    {"max_players": 3},
]


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def code(value):
    return f'`"{value}"`' if isinstance(value, str) else f"`{value}`"


def allowed(field):
    if span := field.metadata["between"]:
        return f"{code(field.default)}, or {span[0]:,} to {span[1]:,}"
    values = field.metadata["choices"] or (False, True)
    return ", ".join(map(code, sorted(values, key=lambda value: value != field.default)))


def entry(cls):
    summary, *details = inspect.getdoc(cls).split("\n\n")
    parts = [f"### {cls.name}", textwrap.fill(summary, 120), *details]
    if fields := attrs.fields(cls):
        parts.append("\n".join(f"- `{f.name}`: {allowed(f)}. {f.metadata['doc']}" for f in fields))
    return "\n\n".join(parts)


def variants(cls):
    """The rule as it comes, then with each other value of each option that lists its values."""
    yield cls.name, cls()
    for field in attrs.fields(cls):
        for value in field.metadata["choices"] or ((False, True) if isinstance(field.default, bool) else ()):
            if value != field.default:
                yield f"{cls.name}({field.name}={value!r})", cls(**{field.name: value})


def objection(*rules, **settings):
    try:
        uno.Ruleset(house=rules, **settings)
    except uno.SetupError as error:
        reason = str(error).partition(": ")[2]
        return reason[0].upper() + reason[1:]
    return None


def refusals():
    rules = [variant for cls in CATALOGUE.values() for variant in variants(cls)]
    told = set()
    for (one, first), (other, second) in itertools.combinations(rules, 2):
        if first.name != second.name and (reason := objection(first, second)) and reason not in told:
            told.add(reason)
            yield [f"`{one}`", f"`{other}`", reason]
    for (label, rule), setting in itertools.product(rules, SETTINGS):
        if reason := objection(rule, **setting):
            [(name, value)] = setting.items()
            yield [f"`{label}`", f"`{name}={value!r}`", reason]


def generate(page):
    parts = {
        "catalogue": "\n\n".join(map(entry, CATALOGUE.values())),
        "refusals": table(["Rule", "Refused with", "Reason"], refusals()),
    }
    marked = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda found: f"{found[1]}\n{parts[found[2]]}\n\n{found[3]}", page)


if __name__ == "__main__":
    PAGE.write_text(generate(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
