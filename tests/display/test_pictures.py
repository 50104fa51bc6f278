"""Cards, states, views and records as text and pictures."""

import base64
import random
import re
import string
import xml.etree.ElementTree as ET

import attrs
import pytest

import unoengine as uno
from unoengine.display import card_back_svg, to_html, to_svg, to_text

from helpers.moves import play

SVG = "{http://www.w3.org/2000/svg}"


def found(value, tag):
    return [element.text for element in ET.fromstring(to_svg(value)).iter(SVG + tag)]


def picture_in(page):
    return base64.b64decode(re.search('<img src="data:image/svg\\+xml;base64,([^"]+)"', page)[1]).decode()


def walk(rules, players, steps=150):
    rng, state = random.Random(1), uno.new_game(players, rules, seed=1)
    while steps and not state.is_over:
        yield state
        state, steps = uno.apply(state, rng.choice(uno.legal_actions(state)[:2])), steps - 1
    yield state


def test_a_view_prints_its_own_hand_and_the_size_of_the_others():
    state = play(uno.position(hands=["R1 B2", "G3 R4 W", "Y5"], top="R5"), "play R1")
    assert str(uno.view(state, 1)).splitlines() == [
        "Round 1: Seat 1 to play.",
        "Top card: R1. In force: red.",
        "Draw pile: 101 cards. Discards: 2. Play goes down the list.",
        "",
        "Seat  Player                Score  Cards  Hand",
        "----  --------------------  -----  -----  ---------",
        "   0  Seat 0 (no UNO call)      0      1  hidden",
        " > 1  Seat 1 (you)              0      3  R4* G3 W*",
        "   2  Seat 2 (dealer)           0      1  hidden",
        "",
        "* can be played now",
        "Last: Seat 0 played Red 1. Seat 0 has one card and hasn't called UNO.",
    ]


@pytest.mark.parametrize("draw", [to_text, to_svg, to_html])
@pytest.mark.parametrize("seat", [0, None])
def test_a_view_looks_the_same_whatever_is_hidden(draw, seat):
    one, other = (
        play(uno.position(hands=["R1 B2", hand], top="R5", draw=pile, turn=1, seed=seed), "draw")
        for hand, pile, seed in (("G3 R4", "R7", 1), ("W Y9", "B5", 2))
    )
    assert draw(one) != draw(other)
    assert draw(uno.view(one, seat)) == draw(uno.view(other, seat))


def test_all_hands_show_between_rounds():
    over = uno.view(play(uno.position(hands=["R1", "G3 W"], top="R5"), "play R1"), None)
    assert {"Green 3", "Wild"} <= set(found(over, "title"))
    assert str(over).startswith("Seat 0 won round 1. Seat 0 to deal.")


def test_an_open_hand_shows_beside_hidden_ones():
    state = uno.position(uno.OFFICIAL.with_house("open_hands"), hands=["R1 R2 R3", "W G3", "Y1 Y2 Y3"], top="R5")
    seen = uno.view(state, 0)
    assert [re.split("  +", line)[-1] for line in str(seen).splitlines()[6:9]] == ["R1* R2* R3*", "G3 W", "hidden"]
    assert "Seat 1 (open hand)" in str(seen)
    assert "Green 3" in found(seen, "title")
    assert "Yellow 1" not in found(seen, "title")


def test_a_seat_sees_every_back_but_its_own():
    def table(mine):
        return uno.position(uno.FLIP, hands=[mine, "G1/O5"], top="B2/O8", draw="Y3/V1", side="dark")

    seen = uno.view(table("R1/P3"), 0)
    assert "The dark side is up. The draw pile's back is Y3." in str(seen)
    assert "hidden; backs: G1" in str(seen)
    assert {title for title in found(seen, "title") if "Back" in title} == {"Back: Green 1", "Back: Yellow 3"}
    for draw in (to_text, to_svg, to_html):
        assert draw(seen) == draw(uno.view(table("R+1/P3"), 0))
    assert "backs" not in str(uno.view(table("R1/P3"), None))


def test_a_wild_has_the_colors_of_its_side():
    wild, draw_color, pink = (uno.parse_card(text, uno.FLIP) for text in ("W", "WCOLOR", "P1"))
    fill = re.findall('fill="(#.{6})"', to_svg(pink))[1]
    assert [fill in picture for picture in (to_svg(wild), to_svg(wild, side="dark"), to_svg(draw_color))] == [0, 1, 1]
    with pytest.raises(uno.UnoError, match="side must be"):
        to_svg(wild, side="back")


def test_a_draw_until_a_color_is_not_told_as_one_card():
    state = play(uno.position(uno.FLIP, hands=["WCOLOR P1 P2", "T1"], top="O1", side="dark"), "play WCOLOR teal")
    assert str(state).startswith("Round 1: Seat 1 to challenge or draw until teal.")
    assert "until teal" in found(state, "text")


def test_the_seed_is_never_shown():
    state = uno.new_game(2, seed=987654321)
    assert "987654321" not in to_text(state) + to_html(state) + to_html(uno.Record(state))


@pytest.mark.parametrize(
    "rules",
    [
        uno.NO_MERCY,
        uno.FLIP,
        uno.OFFICIAL.with_house("swap_hands", "shuffle_hands"),
        uno.REGULAR_DECK,
        uno.OFFICIAL.on_regular_deck(jokers=False),
    ],
)
def test_no_two_cards_differ_by_color_alone(rules):
    deck = rules.faces

    def without_paint(card):
        return tuple((e.text, e.get("d")) for e in ET.fromstring(to_svg(card)).iter() if e.tag != SVG + "title")

    assert len({without_paint(card) for card in deck}) == len(deck)


def test_a_card_needs_no_font():
    symbols = ["X" + letter for letter in string.ascii_uppercase + string.digits + "+"]
    cards = [uno.Card(uno.CardKind("odd", symbol=symbol, points=1), "red") for symbol in symbols]
    faces = [*uno.MATTEL_2015.faces, *uno.REGULAR_DECK.faces, *uno.NO_MERCY.faces]
    pictures = [card_back_svg(), *map(to_svg, {*cards, *faces})]
    assert len({re.sub('<title>.*?</title>|aria-label=".*?"', "", picture) for picture in pictures}) == len(pictures)
    for picture in map(ET.fromstring, pictures):
        assert {element.tag.removeprefix(SVG) for element in picture.iter()} <= {"svg", "g", "title", "rect", "path"}
        assert picture.get("viewBox") == "0 0 60 88"


def test_a_notebook_gets_an_image_that_survives_being_untrusted():
    seen = uno.view(uno.position(hands=["W B2 R1", "G3"], top="R5", players=["Ann", "Bo"]), 0)
    for value in (seen, seen.top):
        assert "<svg" not in value._repr_html_()
        assert picture_in(value._repr_html_()) == to_svg(value)
    assert 'alt="Red 5"' in seen.top._repr_html_()
    assert ET.fromstring(seen._repr_html_()).find("img").get("alt") == (
        "Round 1: Ann to play. Top card: Red 5. In force: red. Cards held: Ann 3, Bo 1. Your hand: Red 1, Blue 2, Wild."
    )


def test_a_regular_card_shows_its_face_and_what_it_plays_as():
    queen = uno.parse_card("QD", uno.REGULAR_DECK)
    assert to_svg(queen) != to_svg(uno.Card(uno.CardKind.SKIP, "red", face="QD"))
    assert to_text(queen) == "Queen of Diamonds, playing as Red Draw Two"
    table = uno.position(uno.OFFICIAL.on_regular_deck(jokers=False), hands=["5C QD", "AS"], top="9H")
    assert "QD(R+2) 5C(W)*" in str(table)
    assert "In force: yellow (hearts)." in str(table)


def test_a_long_hand_is_all_there_and_fits_a_terminal():
    state = uno.position(hands=["R1", "G1"], top="R5", rest=1)
    assert sum(title.startswith(("Red", "Yel", "Gre", "Blu", "Wil")) for title in found(state, "title")) == 107
    assert max(map(len, str(state).splitlines())) <= 80


@pytest.mark.parametrize("players", [*range(2, 13), 30])
def test_every_seat_is_drawn_once(players):
    names = [f"Player{n:02}" for n in range(players)]
    seen = uno.view(uno.new_game(names, uno.OFFICIAL.replace(max_players=30), seed=1), players - 1)
    assert sorted(text for text in found(seen, "text") if text in names) == names


@pytest.mark.parametrize(
    "rules",
    [
        uno.MATTEL_2015.replace(hand_size=3, target=40),
        uno.NO_MERCY,
        uno.FLIP.replace(hand_size=3).with_house("open_hands"),
        uno.PARTY.on_regular_deck().replace(hand_size=3).with_house("seven_zero", "play_for_places", "multi_play"),
        uno.OFFICIAL.replace(hand_size=3, target=30).with_house("elimination", uno.house.HandLimit(limit=5)),
    ],
)
def test_every_moment_of_a_match_draws(rules):
    for state in walk(rules, 4, 100):
        assert f"Top card: {state.top.label}" in ET.fromstring(to_svg(state)).get("aria-label")
        assert f"Top card: {state.top}" in str(uno.view(state, 1))
        assert str(state).isascii()


def test_seats_that_came_and_went_are_marked():
    state = play(uno.new_game(["Ann", "Bo", "Cy"], seed=1), "1 leave", "join Di")
    assert "Bo (left)" in str(state)
    assert "Di (you, waiting)" in str(uno.view(state, 3))


def test_a_prompt_names_its_options():
    state = uno.position(uno.OFFICIAL.with_house("seven_zero"), hands=["R7 R1", "G1", "G2"], top="R5")
    assert "Swap hands with whom? (Seat 1 or Seat 2)" in str(play(state, "play R7"))


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "=1+1", '"><img src=x>', "a&amp;b", "W" * 64, "x\uffff"])
def test_a_name_stays_text(name):
    state = uno.new_game([name, "Bo"], seed=1)
    shown = name.replace("\uffff", "\\uffff")
    assert shown in found(state, "title")
    assert shown in str(state)
    page = ET.fromstring(to_html(uno.Record(state)).replace("<details open>", "<details>"))
    assert not list(page.iter("script"))
    assert [shown in image.get("alt") for image in page.iter("img")] == [True]


def test_a_rule_cannot_steer_the_terminal():
    @attrs.frozen
    class Loud(uno.Rule):
        def after_play(self, table, play):
            table.announce("\x1b[2Jgone\nfor good")

    state = play(uno.position(uno.OFFICIAL.with_house(Loud), hands=["R1 R2 R3", "G1"], top="R5"), "play R1")
    assert "\\x1b[2Jgone for good" in str(state)
    assert "\x1b" not in str(state) + to_svg(state)


def test_a_table_prints_though_its_rule_is_broken():
    @attrs.frozen
    class Broken(uno.Rule):
        def forbid(self, state, action):
            raise KeyError("oops")

    assert "R1 R2" in str(uno.position(uno.OFFICIAL.with_house(Broken), hands=["R1 R2", "G1"], top="R5"))


def test_a_record_shows_its_table_and_its_latest_actions():
    record = uno.Record(uno.new_game(["Ann", "Bo"], seed=1))
    assert "Bo dealt round 1." in record._repr_html_()
    for _ in range(230):
        record = record.then(uno.legal_actions(record.state)[0])
    page = record._repr_html_()
    assert picture_in(page) == to_svg(record.state)
    assert "230 actions; the last 200" in page
    assert page.count("<tr>") == 201


@pytest.mark.parametrize("draw", [to_text, to_svg, to_html])
def test_other_values_are_refused(draw):
    with pytest.raises(uno.UnoError, match=r"takes a Card.*not 'R5'"):
        draw("R5")
