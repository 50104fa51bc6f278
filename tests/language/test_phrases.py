"""Moves as people type them."""

import itertools
from pathlib import Path
from random import Random

import attrs
import pytest

import unoengine as uno

from helpers.moves import play
from helpers.tables import NO_JOKERS, card, flipped, in_phase, message, table

RULE_FILES = sorted((Path(__file__).parents[2] / "examples" / "rules").glob("*.toml"))
DECKS = {**uno.PRESETS, "no_jokers": NO_JOKERS, **{path.stem: uno.load_rules(path) for path in RULE_FILES}}
HAND = table("RS R+2 G5 W W+4", "Y1 YS", "Y2", rules=uno.CLASSIC)
REGULAR = table("JK1 QD 5C", "2H", rules=uno.REGULAR_DECK, top="5D")
NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten",
    "es": "cero uno dos tres cuatro cinco seis siete ocho nueve diez",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn",
}
FRAMES = {
    "en": ["{}", "play the {}", "I'll put down my {}, please", "{}!"],
    "es": ["{}", "juego el {}", "tiro mi {} por favor", "¡{}!"],
    "de": ["{}", "ich spiele die {}", "{} legen bitte", "{}!"],
}


def reads(state, text, *seat, language="en"):
    return str(uno.parse_action(state, text, *seat, language=language))


def complaint(state, text, *seat):
    return message(uno.NotationError, uno.parse_action, state, text, *seat)


@pytest.mark.parametrize(
    ("state", "text", "expected"),
    [
        (HAND, "blue wild", "0 play W blue"),
        (HAND, "blue +4", "0 play W+4 blue"),
        (HAND, "red d2", "0 play R+2"),
        (HAND, "wd4 blue", "0 play W+4 blue"),
        (HAND, "draw 4 blue", "0 play W+4 blue"),
        (HAND, "+4 wild, make it blue", "0 play W+4 blue"),
        (HAND, "uno red 7", "0 play R7 uno"),
        (HAND, "play the red 5", "0 play R5"),
        (HAND, "skip", "0 play RS"),
        (HAND, "5", "0 play G5"),
        (HAND, "Cy blue wild", "2 play W blue"),
        (HAND, "catch @Bo", "0 catch 1"),
        (HAND, "@Bo draw", "1 draw"),
        (HAND, "take a card please", "0 draw"),
        (REGULAR, "diamond queen", "0 play QD"),
        (REGULAR, "joker", "0 play JK1"),
        (REGULAR, "spades joker", "0 play JK1 blue"),
        (REGULAR, "d2", "0 play 2D"),
        (in_phase("drawn"), "play it", "0 play R9"),
        (in_phase("drawn"), "keep it", "0 pass"),
        (in_phase("penalty"), "draw 4", "1 accept"),
        (in_phase("penalty"), "I challenge Ann", "1 challenge"),
        (in_phase("choose"), "blue please", "0 choose blue"),
        (play(table("R1 B2", "Y1"), "R1"), "caught", "1 catch 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_phrase_means_its_move(state, text, expected):
    assert reads(state, text) == reads(uno.view(state, state.turn), text) == expected


def test_uno_is_the_spanish_1_before_it_is_the_call():
    texts = ["uno rojo", "uno rojo uno", "7 rojo y uno", "¡uno!", "comodin azul y uno"]
    expected = ["0 play R1", "0 play R1 uno", "0 play R7 uno", "0 uno", "0 play W blue uno"]
    assert [reads(HAND, text, language="es") for text in texts] == expected


def test_as_is_any_ace_in_spanish():
    state = table("AD AS 2D", "2H", rules=NO_JOKERS, top="7D")
    texts = ["As ♦", "AS ♦", "as de picas corazones"]
    assert [reads(state, text, language="es") for text in texts] == ["0 play AD", "0 play AS red", "0 play AS yellow"]


def test_a_color_alone_can_be_a_move_but_not_its_letter():
    state = table("Y5 G1", "R1")
    assert reads(state, "yellow") == "0 play Y5"
    assert "'y' is only a color" in complaint(state, "y")


def test_another_languages_words_are_read_only_when_asked_for():
    assert "isn't a card" in complaint(HAND, "comodín azul")
    assert reads(HAND, "blue wild", language="de") == reads(HAND, "0 play W blue", language="es") == "0 play W blue"
    assert uno.parse_card("grüne Fünf", language="de") == uno.parse_card("the green five") == card("G5")


def test_a_wild_that_ends_the_round_keeps_the_color():
    assert reads(table("W", "Y1"), "wild") == "0 play W red"
    assert reads(table("JK2", "2H", rules=uno.REGULAR_DECK, top="7S"), "joker") == "0 play JK2 blue"
    assert reads(table("W", "Y1"), "0 play W") == reads(table("W R1", "Y1"), "wild") == "0 play W"
    assert reads(table("W", "Y1", "Y2", rules=uno.OFFICIAL.with_house("play_for_places")), "wild") == "0 play W"
    assert reads(table("WROUL", "Y1", rules=uno.NO_MERCY), "roulette") == "0 play WROUL"


def test_two_moves_that_fit_are_a_question():
    assert complaint(table("RS GS BS", "Y1", top="YS"), "skip") == (
        "'skip' could mean 'Play Red Skip', 'Play Green Skip' or 'Play Blue Skip': say which."
    )
    stack = play(table("R+2 R1 R2", "B+2 Y1", rules=uno.PARTY), "R+2")
    assert complaint(stack, "draw 2") == ("'draw 2' could mean 'Play Blue Draw Two' or 'Accept and draw 2': say which.")


def test_a_phrase_never_tells_of_another_hand():
    held, not_held = table("R1", "RS", turn=1), table("R1", "R2", turn=1)
    for text in ("Bo skip", "1 skip", "skip", "Bo play", "Bo play the red card"):
        assert complaint(held, text, 0) == complaint(not_held, text, 0)
        assert complaint(uno.view(held, 0), text) == complaint(uno.view(not_held, 0), text)


def test_a_name_does_not_block_a_phrase():
    state = table("R1", "W", players=["Blue", "Bo"], turn=1)
    assert (reads(state, "blue wild", 1), reads(state, "blue wild")) == ("1 play W blue", "0 play W")


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        *((uno.OFFICIAL, text) for text in ("red 10", "red +3", "pink 5", "green queen", "wild +2", "red flip")),
        *((uno.KIDS, text) for text in ("wd4 blue", "blue +4")),
        *((uno.FLIP, text) for text in ("0 red", "red 0", "red +5", "pink draw one")),
        *((uno.NO_MERCY, text) for text in ("red ten", "red +1")),
        *((DECKS["mau_mau"], text) for text in ("2 hearts", "six of clubs", "joker", "11 hearts")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_card_that_the_deck_lacks_is_not_taken_for_another(rules, text):
    for seed in range(5):
        state = uno.new_game(3, rules, seed=seed)
        assert "Did you mean" not in complaint(state, text, state.turn)


def test_a_slip_gets_the_card_that_was_meant():
    assert "Did you mean Blue Draw Two (B+2)?" in complaint(HAND, "bleu d2")
    assert "Did you mean Queen of Diamonds (QD)?" in complaint(REGULAR, "daimond queen")


def test_a_long_phrase_is_read_or_refused():
    assert reads(HAND, "the " * 47 + "red skip") == "0 play RS"
    assert "isn't a card" in complaint(REGULAR, "r s d a h c 2 " * 14)


def names(face, rules, tag):
    """What a player might call the card apart from its color, and the words for that color."""
    numbers = NUMBERS[tag].split()
    if face.is_regular and not face.face.startswith("JK"):
        suit = next(color for color in uno.Color if color.suit_name[0] == face.face[-1].lower())
        rank, suits = face.face[:-1], [uno.say(suit, rules, tag), suit.suit, *[suit.suit_name[:-1]] * (tag == "en")]
        word = numbers[int(rank)] if rank.isdigit() else uno.say(face.label.split()[0], rules, tag)
        return [rank, word], suits
    colors = [uno.say(face.color, rules, tag), face.color.value] if face.color else [""]
    if face.number is not None:
        return [str(face.number), numbers[face.number]], colors
    found = [uno.say(face.kind, rules, tag), *([uno.say(face, rules, tag)] if face.is_wild else [])]
    if face.symbol == f"+{face.kind.draws}":
        count = face.kind.draws
        found += [f"+{count}", f"draw {count}", *([] if face.is_regular else [f"{'w' * face.is_wild}d{count}"])]
    return found, colors


def holding(face, rules, random):
    """A table where seat 0 holds the card among others, on a top card that it may well go on."""
    side = next(side for side in rules.deck.sides if face in rules.cards(2, side=side))
    rest = list(rules.cards(2, side=side))
    rest.remove(face)
    random.shuffle(rest)
    top = next(other for other in rest if other.number is not None and face.color in (None, other.color))
    rest.remove(top)
    return uno.position(rules, hands=[[face, *rest[:4]], rest[4:6]], top=top, side=side)


def check(seen, tag, random, words, expected, *, may_ask):
    """The words give the move, or if they may, a question that has the move among its answers."""
    text = random.choice(FRAMES[tag]).format(" ".join(filter(None, words)))
    try:
        found = uno.parse_action(seen, text, 0, language=tag)
    except uno.NotationError as error:
        found = uno.say(error, seen)
        if may_ask and any(f"'{answer}'" in found for answer in (uno.say(expected, seen), expected)):
            return
    assert found == expected, text


@pytest.mark.parametrize("tag", uno.LANGUAGES)
@pytest.mark.parametrize("deck", {frozenset(rules.faces): name for name, rules in DECKS.items()}.values())
def test_every_phrase_for_every_card_gets_the_right_move_or_a_true_question(deck, tag):
    rules, random = DECKS[deck], Random(deck)
    for face in rules.faces:
        state = holding(face, rules, random)
        seen, (whats, colors) = uno.view(state, 0), names(face, rules, tag)
        named = random.choice(state.colors) if face.is_wild and face.kind.names_color else None
        right = uno.Play(0, face, named)
        naming = [uno.say(named, rules, tag)] if named else []
        is_legal = any(getattr(move, "card", None) is face for move in seen.legal_actions)

        for what in whats:
            color = random.choice(colors)
            # A wild that has a suit is typed beside it, or the two suits couldn't be told apart.
            parts = [f"{what} {color}", *naming] if naming else [what, color]
            for words in itertools.permutations(parts):
                if is_legal or not (face.is_wild and color):
                    check(seen, tag, random, words, right, may_ask=bool(face.is_wild and color))
            if not face.is_wild and not (tag == "es" and what == "uno"):
                check(
                    seen, tag, random, random.sample([*parts, "uno"], 3), attrs.evolve(right, uno=True), may_ask=False
                )
            if is_legal and not face.is_wild and (tag, what) != ("es", "uno"):
                check(seen, tag, random, [what], right, may_ask=True)


def test_a_sheet_reads_free_phrases_and_writes_the_canonical_ones():
    record = uno.Record(flipped("W"))
    sheet = str(record).replace("Actions: 0", "") + "blue please, the blue card\n"
    assert list(map(str, uno.parse_record(sheet).actions)) == ["0 choose blue", "0 play B1"]
