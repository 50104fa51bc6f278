"""A room as JSON."""

import json
import pickle

import jsonschema
import pytest

import unoengine as uno
from unoengine.bots import BOTS, Expert, Smart

from helpers.rooms import room_of, step
from helpers.saved_plugins import PLUGINS, Diary

SCHEMA = {"$defs": uno.json_schema()["$defs"], "$ref": "#/$defs/Room"}


def careful(view, rng):
    return BOTS["smart"](view, rng)


def busy_room(rules=uno.PARTY):
    room = room_of("Ann", "Bo", "Cy", bots=["easy", "smart"], rules=rules.replace(max_players=5), forget=0.5)
    room = room.start(seed=4).join("di", "3 play W, #").join("ed", "Ed").leave("bo").hand_to_bot("cy", "random")
    for _ in range(10):
        room = step(room)
    return room.rename("ann", 'rename "x" end')


@pytest.mark.parametrize("preset", ["party", "regular_deck", "flip", "no_mercy"])
def test_a_room_saved_now_and_then_plays_on_as_the_unsaved_one(preset):
    plain = saved = busy_room(uno.PRESETS[preset].replace(target=10**6))
    for number in range(150):
        if number % 15 == 0:
            saved = uno.from_json(uno.to_json(saved), expected=uno.Room)
        if not plain.state.is_over:
            plain, saved = step(plain), step(saved)
    assert saved == plain


@pytest.mark.parametrize(
    ("room", "version"),
    [
        (uno.Room(), 2),
        (room_of("Ann", bots=["easy", Smart()], history=None).with_rules(uno.PARTY), 2),
        (room_of("Ann", "Bo", "Cy").start(seed=1).leave("cy").act("ann", "draw").undo(), 2),
        (step(room_of("Ann", "Bo").start(seed=1)), 3),
        (room_of("Ann", "Bo").start(seed=1).with_rules(uno.PARTY), 3),
        (room_of(bots=[Smart(bluff=0.3, challenge=1, name="Rex"), Expert(work=50)]), 3),
        (room_of(bots=[careful]), 3),
    ],
    ids=repr,
)
def test_a_room_fits_the_schema_in_the_oldest_format_that_holds_it(room, version):
    data = json.loads(uno.to_json(room))
    jsonschema.Draft202012Validator(SCHEMA).validate(data)
    assert (data["format"], data["type"]) == (version, "Room")
    assert uno.from_json(json.dumps(data), bots={"careful": careful}) == room


@pytest.mark.parametrize("first", ["official", "regular_deck", "flip", "no_mercy"])
def test_a_room_is_saved_with_any_rules_to_come(first):
    room = room_of(*"ABCD", rules=uno.PRESETS[first]).start(seed=1)
    for rules in uno.PRESETS.values():
        assert uno.from_json(uno.to_json(room.with_rules(rules))) == room.with_rules(rules)


def test_a_member_pickled_by_version_0_1_has_no_timeouts():
    old = b"cunoengine.room.members\nMember\n)\x81(dVuser\nVann\nsVname\nVAnn\nsVbot\nNsVseat\nI0\nsb."
    assert pickle.loads(old) == uno.Member("ann", "Ann", seat=0)


def test_a_room_takes_plug_ins():
    room = busy_room(uno.OFFICIAL.with_house(Diary()))
    assert uno.from_json(uno.to_json(room), plugins=PLUGINS) == room


def test_a_room_does_not_grow_from_match_to_match():
    room, sizes = room_of("Ann", "Bo"), []
    for match in range(200):
        room = room.start(seed=1).join(f"guest {match:3}", "Guest").leave(f"guest {match:3}").then(uno.EndMatch())
        sizes.append(len(uno.to_json(room)))
    assert max(sizes) - min(sizes) < 10


def test_a_bot_of_the_hosts_own_is_asked_for_by_its_name():
    room = room_of("Ann", bots=[careful]).start(seed=1)
    with pytest.raises(uno.LoadError, match=r"plays for 'Bot': give from_json bots=\{'careful': bot\}"):
        uno.from_json(uno.to_json(room), bots={"other": careful})


def test_bots_that_share_a_name_are_given_back_by_their_seats_names():
    bots = {"Pip": lambda view, rng: None, "Rex": lambda view, rng: None}
    room = uno.Room().add_bot(bots["Pip"], name="Pip").add_bot(bots["Rex"], name="Rex")
    assert uno.from_json(uno.to_json(room), bots=bots) == room


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: data.pop("asked"), "'asked' is missing"),
        (lambda data: data.update(record=[]), "In record: Expected an object"),
        (lambda data: data.update(record=None), "can't have seat 0"),
        (lambda data: data.update(forget="0"), "forget must be a number"),
        (lambda data: data["members"][0].update(timeouts=-1), "timeouts must be"),
        (lambda data: data["members"][0].update(bot={"type": "Smrt"}), "Did you mean 'Smart'"),
        (lambda data: data["members"][0].update(bot={"type": "Smart", "bluff": 2}), r"\].bot: bluff must be"),
        (lambda data: data["members"][0].update(bot={"type": "Expert", "wrok": 2}), "no field 'wrok'"),
        (lambda data: data["members"][0].update(bot={"type": "Own", "name": []}), "bot.name: Expected text"),
        (lambda data: data["members"].pop(0), "Nobody has seat 0"),
        (lambda data: data["members"][0].update(bot="os.system"), r"In members\[0\]: There is no bot named"),
        (lambda data: data["members"][0].update(user=1), r"In members\[0\].user: Expected text"),
        (lambda data: data["members"][0].update(user="bo"), "has two seats"),
        (lambda data: data["members"][0].update(seat=1), "can't have seat 1"),
        (lambda data: data["asked"][0].update(step=None), r"In asked\[0\].step"),
        (lambda data: data["record"]["actions"].append("0 next"), r"In record.actions\[\d+\]"),
    ],
)
def test_a_damaged_room_is_refused_with_the_reason(damage, complaint):
    data = json.loads(uno.to_json(busy_room()))
    damage(data)
    with pytest.raises(uno.LoadError, match=complaint):
        uno.from_json(json.dumps(data))
