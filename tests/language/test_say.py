"""Whatever a player meets, in each language."""

import copy
import gettext
import io
import pickle
import re
from random import Random

import attrs
import pytest
from babel.messages import Catalog, mofile
from hypothesis import example, given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine.formats.json.codec import EVENTS
from unoengine.model.messages import PLACEHOLDER

from helpers.moves import play
from helpers.tables import BLUE, NO_JOKERS, card, flipped, in_phase, message, refusal, table
from helpers.user_rules import WildGift
from tools.make_catalogs import TEMPLATE, Listener, read

STATE = table("R1 G3 W", "Y1 B7", "Y2")
KNOWN = {entry.id for entry in read(TEMPLATE)}
BUSY = uno.CLASSIC.with_house("false_catch", "multi_play", "no_finish_on", "swap_hands", "shuffle_hands", "seven_zero")
RULES = [
    *uno.PRESETS.values(),
    NO_JOKERS,
    BUSY,
    BUSY.on_regular_deck().with_house("color_roulette", "no_wild_on_wild"),
    uno.OFFICIAL.with_house(uno.house.JumpIn(cancels=True), "play_for_places", "must_play"),
]
AWKWARD = ["1", "0", "@1", "Play", "Wild", "Blue", "Call", "uno", "Jugar", "Bo:", "bo", "a to b", "李", "🩷", "{name}"]


def translations(words, tag=None):
    catalog = Catalog(tag, fuzzy=False)
    for key, text in words.items():
        catalog.add(key, text)
    file = io.BytesIO()
    mofile.write_mo(file, catalog)
    return gettext.GNUTranslations(io.BytesIO(file.getvalue()))


def walk(rules, players, seed, steps):
    """The states of a match in which any seat does anything that it may."""
    random, state = Random(seed), uno.new_game(players, rules.replace(hand_size=3), seed=seed)
    while steps and not state.is_over:
        yield state
        moves = [move for seat in range(len(state.players)) for move in uno.legal_actions(state, seat)]
        state, steps = uno.apply(state, random.choice(moves)), steps - 1


def tries(state, random):
    seat, face = random.choice([state.turn, state.turn, 1]), random.choice(state.rules.faces)
    yield from (kind(seat) for kind in (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.NextRound))
    yield from (uno.Catch(seat, 0), uno.Choose(seat, BLUE), uno.Do(seat, "x"), uno.Join("Ann"), uno.Rejoin(0))
    for held in (face, *state.hands[seat][:3]):
        yield from (uno.Play(seat, held), uno.Play(seat, held, random.choice(state.rules.colors), uno=True))


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (card("R5"), ["Red 5", "5 rojo", "Rot 5"]),
        (card("QD", uno.REGULAR_DECK), ["Queen of Diamonds", "Reina de diamantes", "Karo-Dame"]),
        (card("VSE", uno.FLIP), ["Purple Skip Everyone", "Salto a todos morado", "Lila Alle aussetzen"]),
        (uno.CardKind.DRAW_TWO, ["Draw Two", "Roba dos", "Zieh Zwei"]),
        (uno.Color.TEAL, ["teal", "turquesa", "Türkis"]),
        (STATE.hands[1], ["Yellow 1, Blue 7", "1 amarillo, 7 azul", "Gelb 1, Blau 7"]),
        ([], ["no cards", "ninguna carta", "keine Karten"]),
        (uno.Standing(1, 120, 2), ["2. Bo: 120 points", "2. Bo: 120 puntos", "2. Bo: 120 Punkte"]),
        (uno.Catch(0, 1), ["Catch Bo", "Acusar a Bo", "Bo erwischen"]),
        (uno.Drew(1, 1, None, "draw"), ["Bo drew 1 card.", "Bo robó 1 carta.", "Bo zog 1 Karte."]),
        (
            uno.Dealt(7, 2, None),
            ["Seat 7 was dealt 2 cards.", "Asiento 7 recibió 2 cartas.", "Platz 7 bekam 2 Karten."],
        ),
        (
            uno.MatchEnded((0, 2), (1, 0, 1)),
            ["Ann and Cy won the match.", "Ann y Cy ganaron la partida.", "Ann und Cy gewannen die Partie."],
        ),
        (
            refusal(STATE, "G3"),
            [
                "Ann can't play Green 3 on Red 5: play a red card, a 5 or a wild, or draw.",
                "Ann no puede jugar el 3 verde sobre el 5 rojo: juega una carta roja, un 5 o un comodín, o roba.",
                "Ann kann die grüne 3 nicht auf die rote 5 legen: Spiele eine rote Karte, eine 5 oder eine "
                "Farbwahlkarte, oder ziehe.",
            ],
        ),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_thing_in_each_language(thing, expected):
    for where in (STATE, uno.view(STATE, None)):
        assert [uno.say(thing, where, tag) for tag in ("en", "es", "de")] == expected


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: repr(rules)[:40])
def test_all_that_a_match_says_is_in_the_catalogs_and_fits_the_deck(rules):
    listener, random = Listener(), Random(0)
    for state in walk(rules, ["Ann", "Bo", "Cy"], 1, 60):
        refusals = list(filter(None, (uno.why_not(state, action) for action in tries(state, random))))
        assert [each.message for each in refusals] == [uno.say(each, state) for each in refusals]
        assert all(isinstance(each.message, uno.Message) for each in refusals)
        for thing in (*refusals, *state.events, *uno.legal_actions(state), *filter(None, [state.prompt])):
            said = uno.say(thing, state, listener)
            assert not PLACEHOLDER.search(said)
            assert not (rules.deck.has_suits and re.search(r"\b(colors?|red|yellow|green|blue)\b", said))
    assert listener.asked - KNOWN <= {"{number}"}


def test_every_event_is_worded_through_a_message():
    assert {kind._sentence.__annotations__["return"] for kind in EVENTS.values()} == {uno.Message}


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.sampled_from([*RULES, uno.OFFICIAL.with_house(WildGift(copies=8))]),
    st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=4, unique=True),
    st.integers(0, 99),
)
@example(BUSY, ["1", "0", "@1", "Call"], 3)
def test_every_label_parses_back_to_its_action(rules, names, seed):
    for state in walk(rules, names, seed, 30):
        for seat in range(len(names)):
            seen = uno.view(state, seat)
            for action in seen.legal_actions:
                for tag in uno.LANGUAGES:
                    assert uno.parse_action(seen, uno.say(action, seen, tag), seat, language=tag) == action


@pytest.mark.parametrize("tag", uno.LANGUAGES)
@pytest.mark.parametrize("rules", [uno.MATTEL_2015, NO_JOKERS, uno.NO_MERCY, uno.FLIP], ids=lambda r: r.deck.kind)
def test_so_does_the_label_of_an_action_that_is_not_legal(rules, tag):
    state = uno.new_game(["Ann", "Bo", "Cy"], rules, seed=1)
    seat = state.next_seat()
    moves = [kind(seat) for kind in (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.NextRound)]
    moves += [uno.Catch(seat, 0), uno.Do(seat, "draw"), *(uno.Choose(seat, color) for color in rules.colors)]
    for face in rules.faces:
        colors = (None, *rules.colors) if face.is_wild else (None,)
        moves += [uno.Choose(seat, face), *(uno.Play(seat, face, c, call) for c in colors for call in (False, True))]
    assert [uno.parse_action(state, uno.say(move, state, tag), seat, language=tag) for move in moves] == moves


@pytest.mark.parametrize("tag", uno.LANGUAGES)
@pytest.mark.parametrize("name", ["Di", *AWKWARD])
def test_so_does_the_label_of_a_hosts_action(name, tag):
    state = uno.apply(uno.apply(table("R1", "R2", "R3", players=[name, "Ann", "Cy"]), uno.Leave(0)), uno.Join(name))
    moves = [uno.Leave(3), uno.Rejoin(0), uno.Rename(3, "x to y"), uno.Rename(1, name), uno.Join(name), uno.EndMatch()]
    assert [uno.parse_action(state, uno.say(move, state, tag), language=tag) for move in moves] == moves


def test_the_regular_deck_says_suits():
    state = flipped("JK1", uno.REGULAR_DECK)
    assert uno.say(state.prompt, state) == "Choose the suit to start with."
    assert uno.say(state.prompt, state, "es") == "Elige el palo con el que empezar."
    after = play(state, "choose spades")
    assert [uno.say(event, after) for event in after.events[:2]] == ["Ann chose spades.", "The suit became spades."]
    assert "Choose the suit to start with. (diamonds, hearts, clubs or spades)" in " ".join(str(state).split())
    assert "Ann chose spades. The suit became spades." in " ".join(str(after).split())
    assert message(uno.NotationError, uno.parse_action, state, "joker spadez") == (
        "'spadez' isn't a suit. Did you mean 'spades'?"
    )
    adding = play(table("AD AH 2D 3D", "2H", rules=uno.REGULAR_DECK.with_house("multi_play"), top="7D"), "AD")
    assert refusal(adding, "2D").message == "Ann may only add another Ace, or pass."


@pytest.mark.parametrize("rule", uno.house.CATALOGUE.values())
def test_a_catalogue_rule_describes_itself_in_suits(rule):
    assert "color" not in rule().describe(uno.REGULAR_DECK)


def test_a_penalty_that_runs_until_a_color_is_not_called_one_card():
    state = play(table("WCOLOR P1 P2", "T1", rules=uno.FLIP, top="O5", side="dark"), "WCOLOR orange")
    assert [uno.say(thing, state) for thing in (state.events[-1], uno.Accept(1), refusal(state, "1 draw"))] == [
        "Bo is to answer or draw until an orange card comes.",
        "Accept and draw until an orange card comes",
        "Bo faces drawing until an orange card comes, and must accept it or answer it.",
    ]


def test_refusals_of_the_other_editions():
    mercy = table("WROUL R1", "Y1", rules=uno.NO_MERCY)
    assert refusal(mercy, "WROUL red").message == "Wild Color Roulette names no color: play it without one."
    flip = table("R1", "Y1", rules=uno.FLIP)
    assert refusal(flip, "challenge").message == "There is nothing that Ann can challenge."


def test_errors_keep_their_key_and_details():
    with pytest.raises(uno.NotationError) as caught:
        uno.parse_action(STATE, "acusar a Zed", language="es")
    with pytest.raises(uno.IllegalAction) as refused:
        uno.apply(STATE, uno.Draw(1))
    assert caught.value.message.key == "Nobody here is called {text}. {advice}"
    assert refused.value.refusal.key == "It is {other}'s turn: {name} must wait."
    for same in (lambda error: error, copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))):
        assert uno.say(same(caught.value), None, "es") == "Aquí nadie se llama 'Zed'. Usa 'Ann', 'Bo' o 'Cy'."
        assert uno.say(same(refused.value), None, "de") == "Ann ist am Zug: Bo muss warten."
    assert uno.say(uno.NotationError("Of a front end."), STATE, "es") == "Of a front end."


def test_a_name_is_never_translated_or_filled_in():
    state = table("R1", "R2", players=["Wild", "{name}"])
    assert uno.say(refusal(state, "1 draw"), state, "es") == "Le toca a Wild: {name} debe esperar."


@pytest.mark.parametrize(("tag", "expected"), [("es-MX", "Pasar"), ("DE_at", "Passen"), ("fr", "Pass")])
def test_a_tag_falls_back(tag, expected):
    assert uno.say(uno.Pass(0), STATE, tag) == expected


@pytest.mark.parametrize(
    ("locales", "expected"),
    [
        (
            ["C", "POSIX", "C.UTF-8", "English_United States.1252", "Chinese (Simplified)_China.936", "sr_RS@latin"],
            "Pass",
        ),
        (["German_Germany.1252", "German_Liechtenstein.1252", "de_DE@euro", "de-CH-u-ca-gregory-nu-latn"], "Passen"),
        (["Spanish_Spain.1252", "Spanish_Costa Rica.utf8", "Spanish (Mexico)_Mexico.1252", "es_419.UTF-8"], "Pasar"),
    ],
)
def test_any_locale_is_a_language(locales, expected):
    assert {uno.say(uno.Pass(0), STATE, locale) for locale in locales} == {expected}


@pytest.mark.parametrize("language", ["spanish", "", "../es", None, 5, {"Pass": "Passer"}])
def test_what_is_no_language_is_refused(language):
    assert "language must be a tag, such as 'en'" in message(uno.UnoError, uno.say, BLUE, STATE, language)
    assert "language must be a tag" in message(uno.UnoError, uno.parse_action, STATE, "draw", language=language)


def test_what_cannot_be_said_is_refused():
    assert "say words a card" in message(uno.UnoError, uno.say, 5, STATE)
    assert "table must be a state or a view" in message(uno.UnoError, uno.say, BLUE, "es")
    assert "it needs the players' names" in message(uno.UnoError, uno.say, uno.Passed(0), uno.OFFICIAL)


def test_a_hosts_own_translations():
    french = translations({"Pass": "Je passe", "Play {card}": "Poser {card} {0.x}", "Red {name}": "{name} rouge"}, "fr")
    assert [uno.say(move, STATE, french) for move in (uno.Pass(0), uno.Draw(0))] == ["Je passe", "Draw a card"]
    assert uno.say(uno.Play(0, card("R1")), STATE, french) == "Poser 1 rouge {0.x}"
    for text in ("Poser 1 rouge {0.x}", "1 rouge", "the red one"):
        assert uno.parse_action(STATE, text, language=french) == uno.Play(0, card("R1"))
    assert uno.parse_action(STATE, "Je passe", language=french) == uno.Pass(0)
    mexican = translations({"Pass": "Paso"}, "es_MX")
    assert [uno.say(move, STATE, mexican) for move in (uno.Pass(0), uno.Draw(0))] == ["Paso", "Robar una carta"]


TOLL = uno.Card(uno.CardKind("toll", symbol="TOLL", points=5), "red")
TOLL_WORDS = {
    "Toll": "Peaje",
    "Pay?": "¿Pagas?",
    "yes": "sí",
    "{seat} paid.": "{seat} pagó.",
    "knock": "golpear",
    "{name} may not draw.": "{name} no puede robar.",
}


@attrs.frozen
class Toll(uno.Rule):
    translations = {"es": TOLL_WORDS, "de": translations({"Toll": "Maut"})}  # noqa: RUF012

    def deck(self, cards):
        return (*cards, TOLL)

    def offer(self, state, seat):
        return [uno.Do(seat, "knock")]

    def forbid(self, state, action):
        if isinstance(action, uno.Draw):
            return uno.Refusal("no_draw", uno.Message("{name} may not draw.", name=state.players[action.seat]))
        return None

    def after_play(self, table, play):
        table.ask(play.seat, "Pay?", ["yes", "no"])

    def answer(self, table, prompt, choice):
        table.announce("{seat} paid.", seat=prompt.seat)


def test_a_plug_in_brings_its_own_words():
    def typed(state, text):
        return uno.parse_action(state, text, 0, language="es-MX")

    state = table("RTOLL R1 R2", "Y1", rules=uno.OFFICIAL.with_house(Toll))
    assert [uno.say(TOLL, state, tag) for tag in ("en", "es", "de")] == ["Red Toll", "Peaje rojo", "Rot Maut"]
    assert uno.say(refusal(state, "draw"), state, "es") == "Ann no puede robar."
    assert (uno.say(uno.Do(0, "knock"), state, "es"), typed(state, "golpear")) == ("Golpear", uno.Do(0, "knock"))
    asked = uno.from_json(uno.to_json(uno.apply(state, typed(state, "el peaje"))), plugins=[Toll])
    assert uno.say(asked.prompt, asked, "es") == "¿Pagas?"
    after = uno.apply(asked, typed(asked, "si"))
    assert [uno.say(event, after, "es") for event in after.events[:2]] == ["Ann eligió sí.", "Ann pagó."]


def test_a_plug_in_with_misshapen_words_is_blamed():
    class Odd(Toll):
        translations = {"Pay?": "¿Pagas?"}  # noqa: RUF012

    rules = uno.OFFICIAL.with_house(Odd)
    assert "'odd' must have translations like" in message(uno.RuleError, uno.say, BLUE, rules, "es")


@pytest.mark.parametrize("text", ["🩷", "👩\u200d👩\u200d👧", "\\U0001fa77"])
def test_an_error_shows_emoji_as_they_are(text):
    shown = text.replace("\\", "\\\\")
    assert message(uno.NotationError, uno.parse_action, STATE, f"catch {text}").startswith(
        f"Nobody here is called '{shown}'."
    )


def test_an_error_still_shows_control_characters_as_escapes():
    error = message(uno.NotationError, uno.parse_action, in_phase("play"), "catch a\x1b\u202e\u200d")
    assert error.startswith(r"Nobody here is called 'a\x1b\u202e\u200d'.")


def test_spanish_marks_a_chosen_person():
    state = uno.position(players=["Ana", "Beto"], hands=["R1", "Y1"], top="R5")
    assert uno.say(uno.Chose(0, 1, "seat"), state, "es") == "Ana eligió a Beto."
