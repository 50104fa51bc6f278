"""What the first release saved, every release must read, and play on from in the same way.

Never edit or rewrite the files in format_1/. If one of these tests fails, the change breaks users' saves or seeds.
"""

import json
import re
from pathlib import Path

import attrs
import pytest

import unoengine as uno

from compat.games import PRESETS
from compat.plugins import PLUGINS

FROZEN = Path(__file__).with_name("format_1")
NAMES = sorted(path.name.removesuffix(".state.json") for path in FROZEN.glob("*.state.json"))
DEALS = [json.loads(line) for line in (FROZEN / "deals.jsonl").read_bytes().splitlines()]


def load(name):
    return uno.from_json((FROZEN / name).read_bytes(), plugins=PLUGINS)


def without_wording(text):
    """A view's sentences may be corrected."""
    return re.sub(rb'"sentence":"(?:[^"\\]|\\.)*"', b'"sentence":""', text)


def outcome(state):
    """A later release may tell more of what happened, so long as the same thing happens."""
    return attrs.evolve(state, events=(), rules_used=())


def test_every_released_preset_is_frozen():
    assert set(NAMES) >= set(PRESETS) == {deal["preset"] for deal in DEALS}


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_match_loads_and_replays_to_its_saved_state(name):
    state = load(f"{name}.state.json")
    sheet = uno.parse_record((FROZEN / f"{name}.sheet.txt").read_bytes(), plugins=PLUGINS)
    assert outcome(load(f"{name}.record.json").state) == outcome(sheet.state) == outcome(state)
    assert state.round_number > 1
    assert state.rules == (uno.PRESETS[name] if name in PRESETS else state.rules)


def test_every_document_is_written_back_byte_for_byte():
    texts = [path.read_bytes() for path in FROZEN.glob("*.json")] + (FROZEN / "values.jsonl").read_bytes().splitlines()
    assert len(texts) > 60
    for text in texts:
        written = uno.to_json(uno.from_json(text, plugins=PLUGINS)).encode()
        assert without_wording(written) == without_wording(text.rstrip())


@pytest.mark.parametrize("name", NAMES)
def test_a_score_sheet_is_written_back_as_it_was_but_for_its_comments(name):
    text = (FROZEN / f"{name}.sheet.txt").read_text(encoding="utf-8")
    written = uno.parse_record(text, plugins=PLUGINS).to_text()
    assert re.sub(r"(?m)^#.*\n?", "", written).rstrip() == re.sub(r"(?m)^#.*\n?", "", text).rstrip()


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['preset']}-{deal['players']}")
def test_a_seed_gives_the_deal_that_it_always_did(deal):
    state = uno.new_game(deal["players"], uno.PRESETS[deal["preset"]], seed=int(deal["seed"]))
    assert [" ".join(map(str, hand)) for hand in state.hands] == deal["hands"]
    assert (str(state.top), " ".join(map(str, state.draw_pile))) == (deal["top"], deal["draw_pile"])
