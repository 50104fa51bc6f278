"""The verbs and kinds that editions are built from, each tried apart from any edition."""

import json

import pytest

import unoengine as uno
from unoengine import CardKind, Deck

from helpers.moves import faces, play
from helpers.tables import legal, refusal, sizes


def table(hook, body, *hands, **options):
    rules = uno.Ruleset(house=[type("Mine", (uno.Rule,), {hook: lambda self, table, action: body(table)})])
    return uno.position(rules, hands=hands, top="R5", **options)


class Curse(uno.Rule):
    def after_play(self, table, play):
        table.ask_seat(play.seat, "Who draws?", before_end=True)

    def answer(self, table, prompt, choice):
        table.draw(choice)


class Rest(uno.Rule):
    def offer(self, state, seat):
        return [uno.Do(seat, "rest")] * (seat == state.turn)

    def perform(self, table, action):
        table.end_turn()


def test_a_last_cards_prompt_can_be_answered_before_the_round_ends():
    state = play(uno.position(uno.Ruleset(house=[Curse]), hands=["R9", "G1", "G2"], top="R5", draw="B7"), "R9")
    assert (state.phase, sizes(state)) == ("choose", [0, 1, 1])
    assert uno.from_json(uno.to_json(state), plugins=[Curse]) == state
    assert play(state, "choose 2").scores == (10, 0, 0)
    assert play(state, "1 leave", "2 leave").winners == (0,)


def test_draw_returns_the_cards_and_goes_on_until_one_passes():
    drawn = []

    def hunt(table):
        drawn.extend(table.draw(1, until=lambda card: card.number == 7, face_up=True))

    state = play(table("after_play", hunt, "R1 R2 R3", "G1", draw="B1 B7 Y7"), "R1")
    assert faces(drawn) == faces(uno.view(state, 0).events[1].cards) == ["B1", "B7"]


def test_a_rule_exposes_only_a_seat_with_one_card():
    states = [play(table("after_play", lambda t: t.expose(1), "R1 R2 R3", hand), "R1") for hand in ("G1", "G1 G2")]
    assert [state.exposed for state in states] == [1, None]
    assert sizes(play(states[0], "0 catch 1")) == [2, 3]


def test_a_hand_lies_open_until_the_round_ends():
    state = play(table("after_play", lambda t: t.lay_open(1), "R1 R2", "G1", draw="B9"), "R1", "draw")
    assert list(map(faces, uno.view(state, 0).shown_hands)) == [[], ["B9", "G1"]]
    assert uno.view(play(state, "R2", "next"), 0).shown_hands == ()


def test_a_rule_names_the_winners_when_the_host_ends_the_match():
    state = play(table("after_action", lambda t: t.end_match([1]), "R1", "G1", scores=[9, 0]), "end")
    assert (state.winners, state.events) == ((1,), (uno.MatchEnded((1,), (9, 0)),))


def test_a_seat_that_a_rule_put_out_cannot_come_back():
    state = play(table("after_play", lambda t: t.retire(2, until="match"), "R1 R2", "G1", "G2"), "R1", "2 leave")
    assert refusal(uno.from_json(uno.to_json(state), plugins=state.rules.house), "2 rejoin").code == "out_of_match"


START = uno.position(uno.Ruleset(house=[Rest]), hands=["R1 R2", "G1", "G2"], top="R5")


def test_a_move_that_ends_the_turn_is_one_and_closes_the_window():
    state = play(START, "R1", "do rest")
    assert (state.turn_count, state.exposed) == (2, None)


def test_a_format_1_record_with_a_catch_after_such_a_move_still_opens():
    actions = ["0 play R1", "1 do rest", "2 catch 0"]
    data = json.loads(uno.to_json(uno.Record(START))) | {"actions": actions}
    sheet = str(uno.Record(START)) + ", ".join(actions)
    for record in (uno.from_json(json.dumps(data), plugins=[Rest]), uno.parse_record(sheet, plugins=[Rest])):
        assert (sizes(record.state), record.state.turn_count) == ([3, 1, 1], 1)
        assert uno.from_json(uno.to_json(record), plugins=[Rest]) == record
    with pytest.raises(uno.LoadError, match="can't be replayed"):
        uno.from_json(json.dumps(data | {"format": 2}), plugins=[Rest])


def with_wild(settings=(), **fields):
    kind = CardKind("odd", symbol="X", points=40, wild=True, **fields)
    return uno.Ruleset(deck=Deck(kinds={"odd": kind}), **dict(settings))


@pytest.mark.parametrize(
    ("fields", "turn", "direction"),
    [({}, 0, 1), ({"skips": 1}, 2, 1), ({"reverses": True}, 3, -1), ({"reverses": True, "draws": 1}, 2, -1)],
)
def test_under_apply_all_a_flipped_wild_acts_as_if_played(fields, turn, direction):
    rules = with_wild({"first_flip": "apply_all", "hand_size": 1}, **fields)
    state = play(uno.new_game(4, rules, rigged="G1 G2 G3 G4 WX", seed=0), "choose red")
    assert (state.turn, state.direction) == (turn, direction)


def test_a_new_drawing_wild_can_be_restricted_and_challenged():
    restricted, open_to_doubt = (
        uno.position(with_wild({"draw_four": mode}, draws=6, challengeable=True), hands=["WX R1 R2", "G1"], top="R5")
        for mode in ("restricted", "challenge")
    )
    assert refusal(restricted, "WX blue").code == "draw_four_restricted"
    assert sizes(play(open_to_doubt, "WX blue", "challenge")) == [8, 1]


def test_a_wild_that_names_no_color_leaves_the_one_in_force():
    state = uno.position(with_wild(names_color=False), hands=["WX B1 B2", "G1"], top="R5")
    assert legal(state) == ["0 play WX", "0 draw"]
    assert play(state, "WX").color == "red"


def test_a_word_that_is_a_dark_color_stays_a_word_with_the_usual_deck():
    state = play(table("after_play", lambda t: t.ask(0, "Which fruit?", ["orange"]), "R1 R2", "G1"), "R1")
    assert (state.prompt.kind, type(state.prompt.options[0])) == ("other", str)


def test_a_format_1_record_stops_where_it_did_and_a_new_one_says_that_it_is_new():
    new = uno.Record(START, [uno.Play(0, START.hands[0][0]), uno.Do(1, "rest")])
    data, sheet = json.loads(uno.to_json(new)), str(new)
    assert (data["format"], "format 2" in sheet) == (2, True)
    assert uno.from_json(json.dumps(data), plugins=[Rest]) == uno.parse_record(sheet, plugins=[Rest]) == new
    old = uno.from_json(json.dumps(data | {"format": 1}), plugins=[Rest])
    assert (old.state.exposed, old.state.turn_count) == (0, 1)
    assert uno.parse_record(sheet.replace("format 2", "format 1"), plugins=[Rest]) == old
