"""What the second release saved, every release must read, and play on from in the same way."""

import re

import pytest

import unoengine as uno

from compat import games_2
from compat.files import FORMAT_2, frozen
from compat.plugins import PLUGINS
from compat.test_format_1 import outcome, without_wording

SAVES = FORMAT_2 / "saves"
NAMES = sorted(path.name.removesuffix(".state.json") for path in SAVES.glob("*.state.json"))
ROOMS = frozen("room_saves.json", FORMAT_2)


def load(name):
    return uno.from_json((SAVES / name).read_bytes(), plugins=PLUGINS)


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_match_loads_and_replays_to_its_saved_state(name):
    state = load(f"{name}.state.json")
    sheet = uno.parse_record((SAVES / f"{name}.sheet.txt").read_bytes(), plugins=PLUGINS)
    assert outcome(load(f"{name}.record.json").state) == outcome(sheet.state) == outcome(state)
    assert state.round_number == 3


def test_every_document_is_written_back_byte_for_byte():
    texts = [path.read_bytes() for path in SAVES.glob("*.json")] + (FORMAT_2 / "values.jsonl").read_bytes().splitlines()
    texts += [room["json"].encode() for room in ROOMS.values()]
    assert len(texts) > 80
    for text in texts:
        written = uno.to_json(uno.from_json(text, plugins=PLUGINS)).encode()
        assert without_wording(written) == without_wording(text)


@pytest.mark.parametrize("name", NAMES)
def test_a_score_sheet_is_written_back_as_it_was_but_for_its_comments(name):
    text = (SAVES / f"{name}.sheet.txt").read_text(encoding="utf-8")
    written = uno.parse_record(text, plugins=PLUGINS).to_text()
    assert re.sub(r"(?m)^#.*\n?", "", written).rstrip() == re.sub(r"(?m)^#.*\n?", "", text).rstrip()


@pytest.mark.parametrize("name", ROOMS)
def test_a_saved_room_has_its_members_and_plays_on_as_it_did(name):
    assert games_2.room_future(uno.from_json(ROOMS[name]["json"])) == ROOMS[name]["then"]
