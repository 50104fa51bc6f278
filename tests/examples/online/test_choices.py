"""What the menu offers: editions, rule files, levels, languages and hints."""

import asyncio
import functools
import threading

import pytest

import unoengine as uno
from unoengine.bots import BOTS

from examples.online import robots
from examples.online.game import Game
from examples.online.menu import guide, menu
from examples.online.settings import Settings
from helpers.online.harness import NEVER, ROOT, table
from helpers.online.odd_rules import TOLL

MENU = menu(Settings())


def faces(cards):
    return sorted(card["face"] for card in cards)


def test_the_menu_has_the_editions_the_levels_and_the_languages():
    assert {"flip", "no_mercy"} <= {rules["name"] for rules in MENU["rulesets"]}
    assert [level["name"] for level in MENU["levels"]] == ["easy", "smart", "expert"]
    assert {"en", "es", "de"} <= set(MENU["languages"])


def test_the_rules_are_those_of_a_table_of_six():
    topics = dict(guide(uno.OFFICIAL.replace(target=1))["sheet"])
    assert topics["Players"] == "2 to 6."
    assert "1 point" not in topics["Match"]


@pytest.mark.parametrize("level", ["easy", "smart"])
def test_bots_are_of_the_level_that_was_picked(server, level):
    ann = server.enter("create", mode="solo", names=["Ann"], bots=2, level=level)
    with server.store() as store:
        assert [member.bot for member in store.load(ann.room).room.members] == [None, level, level]


def test_a_rule_files_deck_is_dealt(serve):
    ann = serve(rules=ROOT / "examples/rules/mau_mau.toml").enter(
        "create", mode="solo", names=["Ann"], bots=1, rules="mau_mau"
    )
    assert not {card["face"][:-1] for card in ann.table["hand"]} & set("23456")
    assert ann.table["colors"]["yellow"].lower() == "hearts"


@pytest.mark.parametrize(("name", "jokers"), [("classic", True), ("party", False), ("kids", False)])
def test_an_ordinary_pack_a_target_a_time_cap_and_a_clock_can_be_picked(server, name, jokers):
    choice = {"pack": "jokers" if jokers else "no_jokers", "target": 200, "minutes": 10, "pace": "fast"}
    ann = server.enter("create", mode="private", names=["Ann"], bots=1, rules=name, **choice)
    ann.send("start")
    frame = ann.expect("table")
    rules = uno.PRESETS[name].on_regular_deck(jokers=jokers).replace(target=200, max_players=6)
    assert server.record(ann.room).start.rules == rules
    assert (round(frame["match_seconds"], -2), frame["turn_seconds"]) == (600, NEVER / 2)
    assert frame["guide"]["script"] == list(uno.rule_sheet(rules).teach_script.paragraphs)


def test_the_maker_changes_the_rules_between_matches(server):
    ann, bo = server.sit_at(table(uno.OFFICIAL.replace(target=1), hands=["R1", "R3"]))
    assert ann.refusal("rules", rules="party") == "already_started"
    old = ann.act("R1")["decision"]
    assert bo.refusal("rules", rules="party") == "not_maker"
    assert ann.refusal("rules", rules="kids", house=["elimination"]) == "bad_rules"
    bo.send("start")
    ann.until(lambda frame: frame["people"][1]["ready"])
    ann.send("rules", rules="party", house=["partners"], level="easy")
    told = bo.until(lambda frame: frame["choice"]["rules"] == "party" if frame["afresh"] else False)
    assert (told["new_rules"], told["people"][1]["ready"], told["target"]) == (True, False, 1)
    assert "Stacking" in dict(told["sheet"])
    with server.store() as store:
        assert store.load(ann.room).room.rules.find_house("partners")
    ann.send("start")
    assert len(ann.until(lambda frame: not frame["winners"])["people"]) == 4
    assert ann.refusal("act", action="draw", decision=old) == "stale"


def test_the_menu_says_where_hard_plays_as_medium():
    listed = menu(Settings(rulesets={**uno.PRESETS, "toll": TOLL}))["rulesets"]
    assert [rules["name"] for rules in listed if not rules["searched"]] == ["toll"]


def test_flip_shows_the_backs_of_other_hands_and_never_ones_own(server):
    state = table(uno.FLIP, hands=["RF/P8 R1/P3", "G1/O5 W/T3"], top="R5/T5", draw="B2/O8")
    ann, bo = server.sit_at(state)
    assert [*map(faces, ann.table["backs"])] == [[], ["O5", "T3"]]
    assert [*map(faces, bo.table["backs"])] == [["P3", "P8"], []]
    assert (ann.table["draw_back"]["face"], ann.table["draw_back"]["dark"]) == ("O8", True)
    dark = ann.act("RF uno")
    assert (dark["side"], faces(dark["hand"]), faces(dark["backs"][1])) == ("dark", ["P3"], ["G1", "W"])
    assert set(dark["colors"]) == {"pink", "teal", "orange", "purple"}
    (device,) = server.sit_at(state, mode="shared")
    assert not any(device.table["backs"])


def test_an_open_hand_is_not_the_end_of_the_round(server):
    ann, _, _ = server.sit_at(table(uno.OFFICIAL.with_house("open_hands"), hands=["R1 R2 R3", "G1 G2", "B1 B2 B3"]))
    assert (ann.table["shown_hands"], [*map(faces, ann.table["open_hands"])]) == ([], [[], ["G1", "G2"], []])


def test_each_socket_hears_the_library_in_its_own_language(server):
    state = table()
    room, tokens = server.lay(state)
    ann, bo, cy = (
        server.enter("resume", server.client(language), room=room, token=token)
        for language, token in zip(("es", "de", "tlh"), tokens, strict=True)
    )
    ann.send("act", action="G3", decision=state.decision)
    refusal = uno.why_not(state, uno.Play(0, uno.parse_card("G3")))
    assert ann.expect("error")["message"] == uno.say(refusal, state, "es") != str(refusal)
    ann.act("R1")
    played = uno.Played(0, uno.parse_card("R1"))
    heard = [client.until(lambda frame: frame["step"] == 1)["log"][0]["text"] for client in (ann, bo, cy)]
    assert heard == [uno.say(played, state, language) for language in ("es", "de", "en")]
    assert len(set(heard)) == 3


def test_the_hard_bot_and_its_hints_play_on_under_rules_that_it_cannot_search(serve):
    server = serve(odd_rules=True)
    ann, bo = server.sit_at(table(TOLL, hands=["R2 G7 G8", "G4 B5", "R7 R8"], turn=2), bots=[2], level="expert")
    ann.until(lambda frame: frame["turn"] == 0)
    ann.send("hint")
    hint = ann.expect("hint")
    ann.send("hint")
    assert ann.expect("hint") == hint
    assert 1 >= hint["chance"] >= hint["next"]["chance"] >= 0
    assert hint["label"] == uno.say(uno.parse_action(state := server.record(ann.room).state, hint["action"]), state)
    assert server.errors.read_text().count('"expert" is playing as "smart"') == 1
    ann.act(hint["action"])
    bo.until(lambda frame: frame["step"] == ann.table["step"])
    assert "hint" not in [frame["type"] for frame in bo.frames]


def test_a_hint_calls_uno_and_names_a_color_that_is_held(monkeypatch):
    view = uno.view(table(hands=["W G3", "R4 B5"]), 0)
    monkeypatch.setattr(robots, "searches", lambda rules: False)
    monkeypatch.setattr(uno, "odds", functools.partial(uno.odds, deals=4, compiled=False))
    assert set(map(str, asyncio.run(robots.hint(view, None)))) == {"0 play W green uno", "0 draw"}


def test_a_slow_bot_holds_up_no_room_of_another_level():
    thinking = threading.Event()

    def slow(view, rng):
        thinking.wait()
        return BOTS["smart"](view, rng)

    def game(bot, level):
        members = [uno.Member(None, name, bot, seat) for seat, name in enumerate(table().players)]
        return Game(level, "solo", uno.Room(members=members, record=uno.Record(table())), level=level)

    async def race():
        hard = asyncio.create_task(robots.move(game(slow, "easy")))
        await asyncio.sleep(0)
        quick = await robots.move(game("smart", "smart"))
        waited = not hard.done()
        thinking.set()
        return waited, quick.state.step, (await hard).state.step

    assert asyncio.run(race()) == (True, 1, 1)
