"""Articles, cases and the words of a list, and the ruleset's own call."""

import gettext

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import card, refusal


@pytest.mark.parametrize(
    ("face", "rules", "spanish", "nominative", "accusative"),
    [
        ("G7", uno.OFFICIAL, "el 7 verde", "Die grüne 7", "die grüne 7"),
        ("RS", uno.OFFICIAL, "el Salto rojo", "Die rote Aussetzen-Karte", "die rote Aussetzen-Karte"),
        ("W", uno.OFFICIAL, "el Comodín", "Die Farbwahlkarte", "die Farbwahlkarte"),
        ("V+5", uno.FLIP, "el Roba cinco morado", "Die lila Zieh-Fünf-Karte", "die lila Zieh-Fünf-Karte"),
        ("JH", uno.REGULAR_DECK, "la Jota de corazones", "Der Herz-Bube", "den Herz-Buben"),
        ("AS", uno.REGULAR_DECK, "el As de picas", "Das Pik-Ass", "das Pik-Ass"),
        ("10D", uno.REGULAR_DECK, "el 10 de diamantes", "Die Karo-10", "die Karo-10"),
        ("JK1", uno.REGULAR_DECK, "el primer joker", "Der erste Joker", "den ersten Joker"),
    ],
)
def test_a_card_has_its_article_in_a_sentence(face, rules, spanish, nominative, accusative):
    state, face = uno.new_game(["Ann", "Bo"], rules, seed=1), card(face, rules)
    assert uno.say(uno.Flipped(face), state, "es") == f"Salió {spanish}."
    assert uno.say(uno.Flipped(face), state, "de") == f"{nominative} wurde aufgedeckt."
    assert uno.say(uno.Discarded(0, (face, face)), state, "de") == f"Ann warf {accusative} und {accusative} ab."


@pytest.mark.parametrize(
    ("name", "joint"), [("Isabel", "e"), ("Íñigo", "e"), ("Hilda", "e"), ("Hierro", "y"), ("Ian", "y"), ("Óscar", "y")]
)
def test_spanish_has_e_for_y(name, joint):
    state = uno.new_game(["Ana", name], seed=1)
    assert uno.say(uno.MatchEnded((0, 1), (1, 1)), state, "es") == f"Ana {joint} {name} ganaron la partida."


@pytest.mark.parametrize(("last", "joint"), [("'Óscar'", "u"), ("Homero", "u"), (8, "u"), (11, "u"), (110, "o")])
def test_spanish_has_u_for_o(last, joint):
    assert uno.say(uno.Message("{items} or {last}", items=("a",), last=last), None, "es") == f"a {joint} {last}"


def test_a_hosts_own_name_for_a_card_wins_over_the_librarys_forms():
    class Own(gettext.NullTranslations):
        def info(self):
            return {"language": "de"}

        def gettext(self, key):
            return {"Draw Two": "Plus2"}.get(key, key)

    state = uno.new_game(2, seed=1)
    assert uno.say(uno.Flipped(card("R+2")), state, Own()) == "Die rote Plus2-Karte wurde aufgedeckt."


@pytest.mark.parametrize("call", ["Mau", "{name} <&>"])
@pytest.mark.parametrize("tag", uno.LANGUAGES)
def test_all_that_speaks_of_the_call_has_the_rulesets_word(call, tag):
    rules = uno.OFFICIAL.replace(call=call).with_house("false_catch")
    state = uno.position(rules, hands=["R1 R2", "R3 R4 R6"], top="R5")
    called, silent = play(state, "0 play R1 uno"), play(state, "0 play R1")
    things = [
        *(uno.Play(0, card("R1"), uno=True), uno.CallUno(0), uno.CalledUno(0), uno.Drew(0, 2, None, "caught")),
        *(called.events[0], silent.events[1], play(called, "1 catch 0").events[0]),
        *(refusal(state, "0 uno"), refusal(state, "1 catch 0")),
    ]
    for said in (*(uno.say(thing, state, tag) for thing in things), str(things[-1])):
        assert call in said
        assert "UNO" not in said


def test_a_color_of_the_other_side_is_refused_as_such():
    state = uno.position(uno.FLIP, hands=["W P1", "T2"], top="P5", side="dark")
    why = uno.why_not(state, uno.Play(0, card("W", uno.FLIP), uno.Color.RED))
    assert why.message == "'red' isn't one of this side's colors: for Wild, name pink, teal, orange or purple."
    assert uno.say(why, state, "es").startswith("'rojo' no es un color de este lado")
