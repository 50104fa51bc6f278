"""What people really write: loose words, emoji, short forms and talk."""

from pathlib import Path

import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import flipped, refusal, table
from tools import typing_check

MAU_MAU = uno.load_rules(Path(__file__).parents[2] / "examples" / "rules" / "mau_mau.toml")
TABLES = {name: typing_check.table(name) for name in typing_check.TABLES} | {
    "wilds": table("W W+4 B5 G1", "Y1"),
    "only_four": table("W+4 G1", "Y1"),
    "last_two": table("R1 R7", "Y1"),
    "asked": flipped("W"),
    "mau": table("7H KS", "9H", rules=MAU_MAU, top="QH"),
}
# By table and move, the texts of each language.
MEANINGS = {
    ("wilds", "0 play W blue"): {
        "en": "change to blue | switch to blue | go blue | colour change blue | wild 🔵 | wildcard blue 😎",
        "es": "cambio a azul | cambio azul | cambiar a azul | cambio el color a azul | pido azul | cambia color azul",
        "de": "Wechsel auf blau | ich wechsle zu blau | ich wünsche mir Blau | Farbenwahlkarte blau | Farbwechsel blau",
    },
    ("only_four", "0 play W+4 blue"): {
        "en": "4+ blue | wild, 4, blue",
        "es": "cambio a azul | chúpate cuatro azul",
        "de": "vier ziehen blau | die Zieh-Vier-Farbwahlkarte, blau",
    },
    ("reverse", "0 play BR"): {"es": "cambio a azul", "de": "Wechsel blau | blaue Retourkarte"},
    ("asked", "0 choose blue"): {"en": "switch to blue | 🔵", "es": "cambio a azul", "de": "Wechsel zu Blau"},
    ("mercy_wild", "0 play WR+4 blue"): {"en": "blue +4 | +4 blue | wild reverse 4 blue", "es": "más cuatro azul"},
    ("mercy_wild", "0 play B+4"): {"en": "B+4 | b+4 | Play Blue Draw Four"},
    ("two", "1 accept"): {
        "en": "draw | DRAW | d | a | draw a card | take the 2 | accept and draw | Bo draw | accept and draw two",
        "es": "robo | me como dos | cojo 2 cartas | ACEPTAR Y ROBAR 2 | robo las dos",
        "de": "annehmen und 2 ziehen | zwei ziehen | 2 Karten ziehen | ich nehme die zwei | 1 ziehen",
    },
    ("last_two", "0 play R7 uno"): {"en": "7 uno | 7 UNO! | discard red 7, last card", "de": "rote 7 letzte Karte"},
    ("drawn", "0 play R9"): {"de": "ich lege sie"},
    ("two", "1 draw"): {"en": "1 draw"},
    ("four", "1 challenge"): {"en": "c | call bluff", "es": "te reto | lo dudo", "de": "ich zweifle an | bezweifle"},
    ("plain", "0 draw"): {
        "en": "d | D | grab a card | draw 😭",
        "es": "cojo una carta | agarro una carta | saco carta | voy a robar | pido carta",
        "de": "Karte aufnehmen | ich nehme eine Karte auf | eins ziehen",
    },
    ("drawn", "0 pass"): {
        "en": "p | end turn | pass my turn",
        "es": "paso turno | paso el turno | me la quedo",
        "de": "ich behalte sie | Zug beenden | weiter",
    },
    ("plain", "0 play R+2"): {
        "en": "red 2+ | 🔴➕2",
        "es": "chúpate dos | chúpate 2 rojo",
        "de": "zwei ziehen | rot 2 ziehen | die rote Zieh-Zwei-Karte",
    },
    ("plain", "0 play G5"): {
        "en": "green 5 😂 | 🟢5 | p g5 | 🟩 5️⃣ | green 5 :D | green 5 lol | 👍🏽 green 5 🟢 | green 5 :joy:",
        "es": "lanzo el 5 verde jajaja | el 5 verde",
        "de": "grüne 5 ablegen | ich lege die grüne 5 ab | grüne Fünf abwerfen",
    },
    ("plain", "0 play RR"): {"en": "🔴🔄", "de": "Retourkarte | Richtungswechselkarte | Umkehrkarte rot"},
    ("plain", "0 play RS"): {
        "en": "skip Bo",
        "es": "salta turno rojo",
        "de": "Aussetzkarte | die rote Aussetzen-Karte",
    },
    ("dark", "0 play WCOLOR teal"): {
        "en": "wild draw colour teal | draw color turquoise",
        "es": "roba color celeste",
        "de": "Farbe ziehen türkis",
    },
    ("dark", "0 play PSE"): {"en": "skip all | pink skip everybody", "es": "salta a todos", "de": "alle setzen aus"},
    ("dark", "0 play V5"): {"en": "violet 5 | 🟣5 | p v5", "es": "5 lila", "de": "violetten 5"},
    ("mercy", "0 play RALL"): {"en": "discard everything", "es": "tira todo", "de": "alles ablegen | abwerfen"},
    ("mau", "0 play 7H uno"): {"en": "7h mau | 0 play 7H MAU! | 7h uno", "de": "herz 7 mau | Herz Sieben, Mau"},
    ("mau", "0 uno"): {"en": "mau | call Mau", "de": "Mau! | Mau Mau | UNO rufen"},
}
CHATTER = {
    "en": "lol | good game everyone | do i have to draw? | do i draw | do it | gg | nice | nice one | ok | y"
    " | 😂 | 💙 | :D"
    " | who has the wild? | can I play a red 5? | i hate red | your turn | Bo | catch you later | good draw | take that"
    " | join us for lunch | leave me alone | choose your words wisely | one sec | thanks for the +4 | hi everyone",
    "es": "jajaja | hola a todos | ¿tengo que robar? | buena partida | te toca | hago lo que puedo | gracias | vale",
    "de": "haha | gutes Spiel | muss ich ziehen? | mach schon | du bist dran | danke | nein | geil | wer hat rot?",
}
BOTCHED = {
    "en": "blu wild | rde 5 | dras | red 55 | r55 | QD | play | play xyzzy | wild bleu | catch Zed | Bob draw"
    " | red fiev | pink 5 | draw 3 | end | Bo draw | red | skpi",
    "es": "comodin asul | rojo 55 | robarr | acusar a Zed | 5 rjo",
    "de": "rot 55 | zihen | Farbwahl balu | spiele | gleb 5",
}


def cases(by_language):
    return [(tag, text) for tag, texts in by_language.items() for text in texts.split(" | ")]


def error_of(state, text, *seat, language="en"):
    with pytest.raises(uno.NotationError) as raised:
        uno.parse_action(state, text, *seat, language=language)
    return raised.value


@pytest.mark.parametrize(("name", "move"), MEANINGS)
def test_loose_text_means_its_move(name, move):
    state, typed = TABLES[name], cases(MEANINGS[name, move])
    seen = uno.view(state, state.turn)
    read = {text: str(uno.parse_action(seen, text, state.turn, language=tag)) for tag, text in typed}
    assert read == dict.fromkeys(read, move)


@pytest.mark.parametrize("name", ["stack", "until", "seven", "one", "eights", "mau"])
def test_a_label_is_read_in_any_case(name):
    state = TABLES[name]
    for tag in uno.LANGUAGES:
        for move in uno.legal_actions(state):
            for case in (str.lower, str.upper):
                assert uno.parse_action(state, case(uno.say(move, state, tag)), language=tag) == move


@pytest.mark.parametrize("name", ["plain", "stack", "dark"])
def test_talk_is_not_a_move(name):
    codes = {text: error_of(TABLES[name], text, 0, language=tag).code for tag, text in cases(CHATTER)}
    assert codes == dict.fromkeys(codes, "not_a_move")


def test_a_move_gone_wrong_is_not_talk():
    state = TABLES["plain"]
    assert [text for tag, text in cases(BOTCHED) if error_of(state, text, 0, language=tag).code == "not_a_move"] == []
    codes = [error_of(state, text, 0).code for text in ("5", "Bo draw", "rde 5")]
    assert codes == ["ambiguous", "not_your_move", "unreadable"]


def test_taking_two_plays_no_card_and_asking_about_an_illegal_move_is_talk():
    assert error_of(TABLES["plain"], "cojo dos", 0, language="es").code == "unreadable"
    assert {error_of(TABLES["plain"], text, 0).code for text in ("challenge?", "yellow 9?")} == {"not_a_move"}


def test_a_spectators_talk_and_a_line_of_no_or_any_length_are_not_moves():
    state = TABLES["plain"]
    assert [error_of(state, text, None).code for text in ("lol", "draw")] == ["not_a_move", "not_your_move"]
    assert {error_of(state, text).code for text in ("", "red 5 " * 10**6, "ﷺ" * 200)} == {"not_a_move"}


def test_a_misspelt_color_before_a_wild_is_no_name():
    assert str(error_of(TABLES["plain"], "blu wild")).endswith("Did you mean 'blue wild'?")
    assert str(error_of(TABLES["plain"], "asul comodín", language="es")).endswith("Did you mean 'azul comodín'?")


def test_a_color_of_the_other_side_gets_those_of_this_one():
    assert "pink, teal, orange or purple" in refusal(TABLES["dark"], "wild red").message


@pytest.mark.parametrize(("name", "symbol"), [("wild_red", "X"), ("red", "X"), ("wild_x", "RED"), ("wild_uno", "UNO")])
@pytest.mark.parametrize("call", ["UNO", "red", "draw", "R5"])
def test_canonical_text_and_labels_mean_what_they_wrote_whatever_things_are_called(name, symbol, call):
    rules = uno.Ruleset(deck=uno.Deck(kinds={name: {"symbol": symbol, "points": 5, "wild": True}}), call=call)
    state = table(f"W, W{symbol}", "G1", rules=rules)
    for move in (*uno.legal_actions(state), *uno.legal_actions(play(state, "0 play W red"), 0)):
        assert uno.parse_action(state, str(move)) == uno.parse_action(state, uno.say(move, state)) == move


def test_what_the_last_release_read_as_a_legal_move_is_still_that_move():
    assert typing_check.changed(typing_check.SAMPLE.read_text(encoding="utf-8").splitlines()) == []
