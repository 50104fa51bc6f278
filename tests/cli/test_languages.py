"""The terminal game in the player's language."""

import re
from pathlib import Path

import pytest

import unoengine as uno

MAU_MAU = Path(__file__).parents[2] / "examples" / "rules" / "mau_mau.toml"
ENGLISH = re.compile(
    r"\b(the|your?|to|of|is|and|or|for|cards?|round|draw|play|press|type|wild|skip|rev|flip|side|backs|left|hint)\b",
    re.IGNORECASE,
)
COMMANDS = {"es": "pista ayuda reglas mesa historial guardar", "de": "tipp Hilfe regeln tisch verlauf speichern"}


@pytest.mark.parametrize("tag", COMMANDS)
@pytest.mark.parametrize("rules", ["flip+jump_in", "party+seven_zero"])
def test_no_english_is_shown(run, rules, tag):
    keys = ["", *COMMANDS[tag].split(), "99", "xyzzy", "", *["1"] * 40]
    seating = ("--humans=2", "--bots=1", "--minutes=9", "--seed=3")
    game = run("play", f"--rules={rules}", *seating, f"--language={tag}", keys=keys).out
    shown = game.rpartition("unoengine play")[0] + run("replay", "uno-1.json", f"--language={tag}").out
    assert ENGLISH.findall(shown.replace("UNO Flip", "")) == []
    assert shown.count("%") > 1
    assert max(map(len, shown.splitlines())) < 80


@pytest.mark.parametrize(
    ("variable", "name", "words"),
    [
        ("LANG", "es_MX.UTF-8", "Jugador, te toca."),
        ("LC_ALL", "German_Germany.1252", "Spieler, du bist dran."),
        ("LANGUAGE", "de:en", "Spieler, du bist dran."),
        *(("LANG", name, "Player, your move.") for name in ("C", "POSIX", "fr_FR.UTF-8", "no such locale!")),
    ],
)
def test_the_locale_is_the_default(run, monkeypatch, variable, name, words):
    monkeypatch.setenv(variable, name)
    out = run("play", "--seed=4").out
    assert words in out
    assert "--language" not in out


def test_the_option_takes_any_locale_and_beats_the_users(run, monkeypatch):
    monkeypatch.setenv("LANG", "es_ES")
    for name in ("en", "C", "POSIX", "C.UTF-8", "fr_FR"):
        assert "your move" in (out := run("play", "--seed=4", f"--language={name}").out)
        assert out.endswith(f"--language {name}\n")


def test_the_rules_and_errors_about_them_are_in_the_language(run):
    assert run("rules", "kids", "--language=de").out == f"{uno.rule_sheet(uno.KIDS, language='de')}\n"
    assert "¿Querías decir 'party'?" in run("play", "--rules=praty", "--language=es").err


@pytest.mark.parametrize(("tag", "words"), [("es", "amarillo Comodín"), ("de", "Aussetzen Farbwahl")])
def test_no_word_on_a_card_is_clipped(table, tag, words):
    screen = table(["Y1 YS W", "G1"], [], f"--language={tag}", bots=1).screens[0]
    assert all(re.search(f"│ ?{word} ?│", screen) for word in words.split())


@pytest.mark.parametrize("line", ["1 mau", "1 uno", "herz 7 mau"])
def test_the_call_is_the_rulesets(table, line):
    result = table(["7H KS", "9C 9S"], [line], "--language=de", rules=uno.load_rules(MAU_MAU), top="QH", bots=1)
    assert "1 mau" in result.screens[0]
    assert result.moves[0] == "0 play 7H uno"
    assert "UNO" not in result.out


@pytest.mark.parametrize("tag", uno.LANGUAGES)
def test_what_the_cover_screen_says_to_type_works(table, tag):
    def after(*keys):
        return table(["R1 B8", "Y7 Y6", "G1 G2"], ["", "r1", *keys], f"--language={tag}")

    ways = re.findall("'(.+?)'", " ".join(after().screens[2].split("!")[-1].split()))
    assert [after(way).moves[1] for way in ways] == ["0 uno", "1 catch 0", "2 catch 0"]
