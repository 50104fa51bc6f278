"""Every released name keeps its signature, fields, defaults and bases. Anything may be added."""

import pytest

import unoengine as uno

from compat import api
from compat.files import entries

RELEASED = entries("api.json")


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_is_used_as_it_was(name):
    assert list(api.breaks(*RELEASED[name][1:])) == []


def test_every_released_name_is_still_exported():
    assert {name for _, name, _ in RELEASED.values()} - set(api.public_names()) == set()


def test_the_colors_are_the_four_that_programs_loop_over():
    assert list(uno.Color) == ["red", "yellow", "green", "blue"]


@pytest.mark.parametrize(
    "fields",
    [
        {"hand_size": 1, "max_players": 2, "uno_penalty": 0, "target": 1},
        {"hand_size": 50, "max_players": 10, "uno_penalty": 1_000, "target": 1_000_000_000},
    ],
)
def test_a_ruleset_still_takes_the_ends_of_its_ranges(fields):
    rules = uno.Ruleset(**fields)
    assert {name: getattr(rules, name) for name in fields} == fields
