"""A user's rule, or a subclass of one of ours, is treated as a catalogue rule is."""

import json
import re
from pathlib import Path
from random import Random

import attrs
import pytest

import unoengine as uno
from unoengine import house, rl
from unoengine.bots import BOTS

from helpers.moves import play


class Couples(house.Partners):
    pass


class Forced(house.MustPlay):
    pass


class Sevens(house.SevenZero):
    pass


class Toll(uno.Rule):
    """Whoever plays a 9 names a color."""

    title = "The toll"

    def after_play(self, table, play):
        if play.card.number == 9:
            table.ask(play.seat, "Which color pays the toll?", uno.Color)

    def answer(self, table, prompt, choice):
        table.remember("color", choice, shown_to="all")

    def check_loaded(self, state):
        return None if self.recall(state, "color", "red") in list(uno.Color) else "its toll is on no color."


def test_no_code_outside_the_catalogue_and_its_twin_in_the_kernel_names_one_of_its_rules():
    names = [*house.CATALOGUE, *(cls.__name__ for cls in house.CATALOGUE.values())]
    root = Path(uno.__file__).parent
    found = {
        (path.name, name)
        for path in root.rglob("*.py")
        if not {"house", "fast"} & {*path.relative_to(root).parts} and path.name != "presets.py"
        for name in re.findall(rf"\b(?:{'|'.join(names)})\b", re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8")))
    }
    assert found == set()


def test_a_subclass_of_partners_shares_the_reward():
    rules = uno.OFFICIAL.with_house(Couples)
    start = uno.position(rules, hands=["R1", "G1", "G2", "G3"], top="R5")
    assert [start.team(seat) for seat in (0, 3)] == [(0, 2), (1, 3)]
    env = rl.env(rules, 4)
    env.reset(options={"start": start})
    env.step(min(env.choices))
    assert list(env.rewards.values()) == [1, -1, 1, -1]


def test_a_subclass_has_its_parents_words_under_its_own_title():
    rows = dict(uno.rule_sheet(uno.OFFICIAL.with_house(Forced, Toll)).quick_reference.rows)
    assert "only if you can't play" in rows["Drawing"]
    assert rows["Forced"].startswith("You may not draw")
    assert rows["The toll"] == "Whoever plays a 9 names a color."


def test_the_smart_bot_takes_a_subclasss_hint():
    hands = ["B7 R1 R2 R3 R4 R6", "G1"]
    views = [uno.view(uno.position(uno.Ruleset(house=own), hands=hands, top="R7"), 0) for own in ([], [Sevens])]
    assert [str(BOTS["smart"](view, Random(0))) == "0 play B7" for view in views] == [False, True]


def test_a_rule_moved_into_the_catalogue_loads_its_own_save(monkeypatch):
    for module in ("formats.mapping", "formats.growth", "formats.json.rulesets"):
        monkeypatch.setattr(f"unoengine.{module}.CATALOGUE", {**house.CATALOGUE, "toll": Toll})
    state = play(uno.position(uno.OFFICIAL.with_house("toll"), hands=["R9 B1 B2", "R1"], top="R5"), "R9")
    assert state.prompt.kind == "color"
    assert uno.from_json(uno.to_json(state)) == state


def test_a_rule_checks_its_own_memory_on_loading():
    state = play(uno.position(uno.OFFICIAL.with_house(Toll), hands=["R9 B1 B2", "R1"], top="R5"), "R9", "choose red")
    data = json.loads(uno.to_json(state))
    data["memory"][0]["value"] = 7
    with pytest.raises(uno.LoadError, match="toll can't go on from this: its toll is on no color"):
        uno.from_json(json.dumps(data), plugins=[Toll])


def test_a_rule_is_held_to_the_verbs_that_it_names_and_a_subclass_is_not():
    class Modest(Toll):
        only_verbs = ("remember",)

    class Heir(Modest):
        pass

    tables = [uno.position(uno.Ruleset(house=[rule]), hands=["R9 B1", "R1"], top="R5") for rule in (Modest, Heir)]
    with pytest.raises(uno.RuleError, match="used ask, which isn't among its only_verbs"):
        play(tables[0], "R9")
    assert play(tables[1], "R9").prompt


def test_a_plug_in_wins_over_its_namesake_and_its_save_needs_it():
    @attrs.frozen
    class Stacking(uno.Rule):
        height: int = 2

    mine = uno.Ruleset.from_dict({"house": {"stacking": {"height": 3}}}, plugins=[Stacking])
    assert mine.house == (Stacking(3),)
    record = uno.Record(uno.new_game(2, mine, seed=1))
    assert uno.from_json(uno.to_json(record), plugins=[Stacking]) == record
    assert uno.parse_record(str(record), plugins=[Stacking]) == record
    with pytest.raises(uno.LoadError, match="stacking is a plug-in, not the catalogue's"):
        uno.from_json(uno.to_json(record))
    with pytest.raises(uno.LoadError, match="stacking is a plug-in, not the catalogue's"):
        uno.parse_record(str(record))


def test_a_rule_may_have_an_option_or_a_helper_named_like_a_setting():
    @attrs.frozen
    class Crown(uno.Rule):
        title: str

        def teammate(self):
            return None

        def plays_on(self, state, seat):
            return False

    assert "Crown" in dict(uno.rule_sheet(uno.Ruleset(house=[Crown("King")])).quick_reference.rows)


def test_an_old_save_of_a_plug_in_that_the_catalogue_has_since_gained_is_unchanged():
    class NoWildOnWild(uno.Rule):
        pass

    state = uno.new_game(2, uno.Ruleset(house=[NoWildOnWild]), seed=1)
    saved = uno.to_json(state)
    assert (json.loads(saved)["format"], "plugins" in saved) == (1, False)
    assert uno.from_json(saved, plugins=[NoWildOnWild]) == state
    with pytest.raises(uno.LoadError, match="is a plug-in"):
        uno.from_json(saved)


def test_a_subclass_saves_no_option_that_its_parent_has_since_gained_and_keeps_its_own():
    @attrs.frozen
    class Pile(house.Stacking):
        pass

    @attrs.frozen
    class Shield(house.Deflect):
        cards: int = 2

    rules = uno.Ruleset(house=[Pile, Shield])
    data = json.loads(uno.to_json(rules))
    assert (data["format"], data["house"]) == (1, {"pile": {"mixed": "never"}, "shield": {"cards": 2}})
    state = play(uno.position(rules, hands=["R+2 R1 R2", "RS RR G1"], top="R5"), "R+2")
    assert list(map(str, uno.playable_cards(state))) == ["RS", "RR"]
    assert "Shield" in str(uno.rule_sheet(rules))
