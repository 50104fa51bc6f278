"""What the scenarios can't say about the catalogue: its words, its refusals, its secrets and its pages."""

import inspect
import re
import runpy
from pathlib import Path

import attrs
import pytest

import unoengine as uno
from unoengine import OFFICIAL, Refusal, SetupError, house

from helpers.moves import play
from helpers.probes import cards, effects, hands, message, mover, rule, table_with

ROOT = Path(__file__).parents[2]
CANCELS = house.JumpIn(cancels=True)


def test_the_catalogue_has_every_rule_by_its_name():
    exported = [getattr(house, name) for name in house.__all__ if name != "CATALOGUE"]
    assert dict(house.CATALOGUE) == {cls.name: cls for cls in exported}
    assert set(house.CATALOGUE) == {path.stem for path in Path(house.__file__).parent.glob("[a-z]*.py")}


@pytest.mark.parametrize("name", house.CATALOGUE)
def test_each_rule_has_scenarios_and_is_saved_on_either_deck(name):
    assert (ROOT / "tests" / "scenarios" / "house" / f"{name}.toml").is_file()
    for base in (OFFICIAL, uno.REGULAR_DECK):
        state = uno.new_game(4, base.with_house(name), seed=0)
        assert uno.from_json(uno.to_json(state)) == state


STACKING = "Answer a Draw Two with any Draw Two, or a Wild Draw Four with another, and the sum moves on."
SEVEN = "A 7 swaps hands with a player of your choice. A {} passes every hand on in the direction of play."
DRAWING = "When you draw, keep drawing until you get a card that you can play."


@pytest.mark.parametrize(
    ("described", "base", "text"),
    [
        (house.Stacking(), OFFICIAL, STACKING),
        (house.Stacking(mixed="upward"), OFFICIAL, STACKING + " A Wild Draw Four also goes on a Draw Two."),
        (
            house.Stacking(mixed="any"),
            OFFICIAL,
            STACKING + " A Wild Draw Four also goes on a Draw Two, and a Draw Two of the named color on that.",
        ),
        (house.Stacking(mixed="any"), uno.KIDS, "Answer a Draw Two with any Draw Two, and the sum moves on."),
        (
            house.JumpIn(),
            OFFICIAL,
            "Anyone who holds the twin of a colored top card may play it out of turn, and play goes on from there.",
        ),
        (
            CANCELS,
            OFFICIAL,
            "Anyone who holds the twin of a colored top card, or of a pending Wild Draw Four, may play it out of turn "
            "or against its penalty. The two cards cancel out, and play goes on from there.",
        ),
        (house.DrawToPlay(), OFFICIAL, DRAWING),
        (house.DrawToPlay(limit=3), OFFICIAL, DRAWING + " Stop at 3."),
        (house.SevenZero(), OFFICIAL, SEVEN.format(0)),
        (house.SevenZero(), uno.REGULAR_DECK, SEVEN.format(10)),
        (house.NoFinishOn(), OFFICIAL, "Your last card may not be a wild: draw instead."),
        (house.NoFinishOn(cards="action"), OFFICIAL, "Your last card must be a number: if not, draw."),
        (
            house.HandLimit(limit=12),
            OFFICIAL,
            "A player who reaches 12 cards is out of the round, in last place, and those cards count as they stand.",
        ),
        (
            house.Elimination(),
            OFFICIAL.replace(target=200),
            "Everyone adds their own leftover cards, and drops out on reaching 200. The last player left wins.",
        ),
    ],
)
def test_a_description_follows_the_options_and_the_ruleset(described, base, text):
    assert described.describe(base.with_house(described)) == text


@pytest.mark.parametrize(
    ("rules", "settings", "reason"),
    [
        (
            ["partners", "play_for_places"],
            {},
            "a team wins as soon as one partner is out, while play_for_places goes on.",
        ),
        (["partners", "elimination"], {}, "a team shares one score, while elimination drops players one by one."),
        (
            ["partners"],
            {"scoring": "lowest_wins"},
            "a team scores the opponents' hands, while under lowest_wins each player scores their own.",
        ),
        (["partners"], {"max_players": 3}, "it needs 4 players at least, and max_players is 3."),
        (
            [CANCELS, "seven_zero"],
            {},
            "with cancels, a twin would have to undo the moves of seven_zero after the hands were seen.",
        ),
        (
            [CANCELS, "deflect"],
            {},
            "with cancels, a twin Skip or Reverse would both undo the last card and deflect the penalty.",
        ),
        (["elimination"], {"scoring": "rounds_won"}, "players drop out on points, and rounds_won counts none."),
        (["false_catch"], {"uno_penalty": 0}, "with uno_penalty=0 nobody calls UNO, so no catch can be false."),
        ([house.HandLimit(limit=7)], {}, "a limit of 7 with hand_size=7 puts everyone out at the deal; raise it."),
    ],
)
def test_a_ruleset_that_makes_no_sense_is_refused_in_either_order(rules, settings, reason):
    text = f"{getattr(rules[0], 'name', rules[0])} can't be played this way: {reason}"
    assert message(SetupError, uno.Ruleset, house=rules, **settings) == text
    assert message(SetupError, uno.Ruleset, house=rules[::-1], **settings) == text


def test_the_nearest_sensible_rulesets_are_accepted():
    rules = uno.Ruleset(max_players=4, uno_penalty=1, house=[house.HandLimit(limit=8), "partners", "false_catch"])
    assert len(uno.new_game(4, rules).hands) == 4


@pytest.mark.parametrize("players", range(2, 11))
def test_partners_needs_an_even_table_of_four_or_more(players):
    rules = OFFICIAL.with_house("partners")
    if players in (4, 6, 8, 10):
        assert len(uno.new_game(players, rules).hands) == players
    else:
        assert message(SetupError, uno.new_game, players, rules) == (
            f"partners can't be played this way: it needs 4, 6, 8 or 10 players, not {players}."
        )


@pytest.mark.parametrize(
    ("banning", "hand", "moves", "code", "text", "details"),
    [
        (house.MustPlay(), "R1", ["draw"], "must_play", "Ann holds a playable card, and must play, not draw.", {}),
        (house.PlayDrawn(), "B1", ["draw", "pass"], "play_drawn", "Ann drew a playable card, and must play it.", {}),
        (
            house.MultiPlay(),
            "R1 B1 R2",
            ["R1", "R2"],
            "same_number_only",
            "Ann may only add another 1, or pass.",
            {"number": 1},
        ),
        (
            house.NoFinishOn(),
            "W",
            ["W red"],
            "no_finish_on",
            "Ann can't go out on Wild: the last card can't be a wild.",
            {"card": "W"},
        ),
        (
            house.NoFinishOn(cards="action"),
            "RS",
            ["RS"],
            "no_finish_on",
            "Ann can't go out on Red Skip: the last card must be a number.",
            {"card": "RS"},
        ),
        (
            house.Partners(),
            "R1",
            ["join Ed"],
            "partners_fixed",
            "Nobody can join a match of partners: the teams are fixed.",
            {},
        ),
    ],
)
def test_a_ban_is_worded_for_a_player(banning, hand, moves, code, text, details):
    start = table_with(banning, hands=[hand, "Y1", "Y2", "Y3"], draw="R9", players=["Ann", "Bo", "Cy", "Di"])
    state = play(start, *moves[:-1])
    refusal = uno.why_not(state, uno.parse_action(state, moves[-1]))
    assert refusal == Refusal(code, text, {**details, "rule": banning.name})


@pytest.mark.parametrize(("name", "move"), [("seven_zero", "R7"), ("swap_hands", "WSWAP red")])
def test_a_swap_asks_for_a_seat(name, move):
    state = play(table_with(name, hands=[f"{move.split()[0]} B1", "Y1", "Y2"]), move)
    assert state.prompt == uno.Prompt(0, "Swap hands with whom?", (1, 2), "seat", name)


def test_a_false_catch_is_announced_and_everyone_knows_who_called():
    called = play(table_with("false_catch", hands=["R1 B1", "Y1", "Y2"]), "R1 uno")
    assert uno.view(called, None).memory == (uno.Memo("false_catch", "caller", 0, "all"),)
    assert effects(play(called, "2 catch 0")) == [
        uno.Announced("false_catch", "{seat} caught a player who had called UNO.", 2, 0),
        uno.Drew(2, 2, cards("Y6 Y7"), "rule"),
    ]


def test_a_caller_that_has_had_to_draw_cannot_be_accused():
    start = table_with("false_catch", mover(lambda t: t.draw(0)), hands=["R1 B1", "Y1", "Y2"])
    assert uno.why_not(play(start, "R1 uno", "do go"), uno.Catch(2, 0)).code == "nothing_to_catch"


def test_everyone_knows_that_a_card_was_cancelled():
    state = play(table_with(CANCELS, hands=["B1", "RS B2 B3"], top="RS"), "1 play RS")
    assert effects(state) == [uno.Announced("jump_in", "{seat} cancelled the card.", 1)]
    assert uno.view(state, None).memory == (uno.Memo("jump_in", "cancelled", True, "all"),)


def test_a_swap_does_not_tell_whether_a_run_was_coming():
    views = {
        uno.view(play(table_with("multi_play", "seven_zero", hands=[hand, "Y1", "Y2"]), "R7"), 1)
        for hand in ("R7 B7 B1", "R7 B2 B1")
    }
    assert len(views) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_resampled_run_is_still_a_run(seat):
    seen = uno.view(play(table_with("multi_play", hands=["R1 B1 R2 R3 R4 R6 W", "Y1"]), "R1"), seat)
    for seed in range(5):
        sample = uno.resample(seen, seed)
        assert uno.view(sample, seat) == seen
        assert {card.number for card in uno.playable_cards(sample, 0)} <= {1}


def test_multi_play_leaves_a_turn_that_another_rule_keeps():
    state = play(table_with("multi_play", rule(after_play=lambda t, _: t.keep_turn())), "R1")
    sample = uno.resample(uno.view(state, 0), 0)
    assert uno.playable_cards(state, 0) == uno.playable_cards(sample, 0) == cards("R2")


@pytest.mark.parametrize(
    "verbs",
    [lambda t: t.give(2, 1, cards("G1 G2")), lambda t: (t.draw(2), t.move_hands({2: 1, 1: 2}))],
    ids=["given", "passed on"],
)
def test_the_hand_limit_holds_however_the_cards_arrive(verbs):
    start = table_with(house.HandLimit(limit=4), mover(verbs), base=OFFICIAL.replace(hand_size=2))
    state = play(start, "do go")
    assert (effects(state)[-1], hands(state)[1]) == (uno.Retired(1, 4, "round"), "")


def test_the_editions_differ_as_their_sheets_do():
    assert uno.MATTEL_2008 == uno.CLASSIC
    assert uno.MATTEL_2008.replace(uno_penalty=4, first_flip="mattel_2001") == uno.MATTEL_2001
    assert uno.MATTEL_2015.without_house("swap_hands") == uno.MATTEL_2008
    assert [card.label for card in uno.MATTEL_2015.cards(4)[108:]] == ["Wild Swap Hands"]


def test_the_manuals_catalogue_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "generate_catalogue.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert page == script["generate"](page), "Run: python docs/generate_catalogue.py"
    for name, cls in house.CATALOGUE.items():
        assert f"### {name}\n" in page
        assert all(field.metadata["doc"] in page for field in attrs.fields(cls))


def test_the_guide_lists_every_hook_and_verb_with_its_arguments():
    page = (ROOT / "docs" / "hooks.md").read_text(encoding="utf-8")
    listed = {name: re.findall(r"(?:^|, )(\w+)", text) for name, text in re.findall(r"\n\| `(\w+)\((.*?)\)` \|", page)}
    methods = [*vars(uno.Rule).items(), *vars(uno.Table).items()]
    assert listed == {
        name: list(inspect.signature(method).parameters)[1:]
        for name, method in methods
        if inspect.isfunction(method) and not name.startswith("_") and name != "recall"
    }
