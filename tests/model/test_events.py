"""Each event's sentence, and who may see what of it."""

import pickle

import pytest

import unoengine as uno
from unoengine import Phase
from unoengine.formats.json.codec import EVENTS
from unoengine.model.events import DrawStopped, HandsCounted

from helpers.tables import BLUE, NAMES, card, cards, message

TWO = cards("R5 W")
SENTENCES = {
    uno.TurnedOver("dark", (), (None, None)): "The cards were turned to the dark side.",
    uno.Rejoined(1, 40): "Bo came back to the table.",
    uno.Renamed(1, "Bo", "Bob"): "Bob is now called Bo.",
    uno.RoundStarted(3, 1, (0, 1), 108): "Bo dealt round 3.",
    uno.Dealt(0, 2, TWO): "Ann was dealt Red 5 and Wild.",
    uno.Dealt(0, 7, None): "Ann was dealt 7 cards.",
    uno.Flipped(card("R5")): "Red 5 was turned up.",
    uno.Flipped(card("W+4"), returned=True): "Wild Draw Four was turned up and shuffled back.",
    uno.TurnChanged(1, Phase.PLAY): "Bo is to play.",
    uno.TurnChanged(1, Phase.DRAWN): "Bo is to play the drawn card or pass.",
    uno.TurnChanged(1, Phase.PENALTY, 6): "Bo is to answer or draw 6.",
    uno.TurnChanged(1, Phase.CHOOSE): "Bo is to choose.",
    uno.TurnChanged(1, Phase.ROUND_OVER): "Bo is to deal.",
    uno.Played(0, card("R5")): "Ann played Red 5.",
    uno.Played(0, card("R5"), uno=True): "Ann played Red 5 and called UNO.",
    uno.Played(0, card("W"), BLUE, uno=True): "Ann played Wild, named blue and called UNO.",
    uno.Played(0, card("JK1", uno.REGULAR_DECK), BLUE): "Ann played First Joker and named spades.",
    uno.Played(2, card("R5"), out_of_turn=True): "Cy jumped in with Red 5.",
    uno.Drew(1, 1, cards("R5"), "draw"): "Bo drew Red 5.",
    uno.Drew(1, 1, None, "draw"): "Bo drew 1 card.",
    uno.Drew(1, 3, cards("R5 G2 W"), "penalty"): "Bo drew Red 5, Green 2 and Wild as a penalty.",
    uno.Drew(1, 6, None, "challenge"): "Bo drew 6 cards for losing the challenge.",
    uno.Drew(1, 2, None, "caught"): "Bo drew 2 cards for not calling UNO.",
    uno.Drew(1, 2, None, "rule"): "Bo drew 2 cards.",
    uno.Drew(1, 0, (), "draw"): "Bo found no card to draw.",
    uno.Passed(1): "Bo passed.",
    uno.Skipped(1): "Bo was skipped.",
    uno.Reversed(-1): "The direction of play was reversed.",
    uno.Reshuffled(40): "The discards were shuffled into a draw pile of 40 cards.",
    uno.ColorChanged(BLUE): "The color became blue.",
    uno.Chose(0, BLUE, "color"): "Ann chose blue.",
    uno.Chose(0, 2, "seat"): "Ann chose Cy.",
    uno.Chose(0, 2, "other"): "Ann chose 2.",
    uno.Chose(0, card("R5"), "card"): "Ann chose Red 5.",
    uno.Chose(0, None, "card"): "Ann chose a card.",
    uno.Challenged(1, 0, True): "Bo challenged Ann, who was guilty.",
    uno.Challenged(1, 0, False): "Bo challenged Ann, who was innocent.",
    uno.HandShown(0, 1, TWO): "Ann showed Red 5 and Wild to Bo.",
    uno.HandShown(0, 1, None): "Ann showed a hand to Bo.",
    uno.HandShown(0, None, TWO): "Ann showed Red 5 and Wild to everyone.",
    uno.Exposed(0): "Ann has one card and hasn't called UNO.",
    uno.Escaped(0): "Ann can no longer be caught.",
    uno.CalledUno(0): "Ann called UNO.",
    uno.Caught(2, 0): "Cy caught Ann.",
    uno.HandReplaced(0, 2, TWO, 1): "Ann got the hand of Bo: Red 5 and Wild.",
    uno.HandReplaced(0, 2, None, None): "Ann got a new hand: 2 cards.",
    uno.Gave(0, 2, None, 1): "Ann gave 2 cards to Bo.",
    uno.Discarded(0, TWO): "Ann discarded Red 5 and Wild.",
    uno.Announced("slap", "{seat} was last.", 1): "Bo was last.",
    uno.Announced("slap", "Slap!"): "Slap!",
    uno.Announced("peek", None, to=2): "Cy was told something in private.",
    uno.WentOut(1, 2): "Bo went out in place 2.",
    uno.Retired(1, 25, "round"): "Bo was knocked out of the round with 25 cards.",
    uno.Retired(1, 0, "match"): "Bo dropped out of the match.",
    DrawStopped(1, 25, 7): "Bo reached the limit of 25 cards, and the rest of the penalty (7 cards) was dropped.",
    DrawStopped(1, 25, None): "Bo reached the limit of 25 cards, and the rest of the draw was dropped.",
    HandsCounted((0, 250, 72), (1,), None): "The hands counted 250 for Bo (knocked out) and 72 for Cy.",
    HandsCounted((0, 0, 9), (), 0): "As they stood when Ann went out, the hands counted 9 for Cy.",
    uno.RoundEnded(1, (0, 31), (0, 31), (1, 0), ()): "Bo won the round and added 31.",
    uno.RoundEnded(1, (9, 0, 2), (9, 0, 2), (1, 2, 0), ()): "Bo won the round: Ann added 9 and Cy added 2.",
    uno.RoundEnded(1, (9, 0), (9, 0), (1, 0), ()): "Bo won the round: Ann added 9.",
    uno.RoundEnded(1, (0, 0), (0, 0), (1,), ()): "Bo won the round.",
    uno.RoundEnded(None, (0, 0), (0, 0), (), ()): "The round ended with no winner.",
    uno.MatchEnded((1,), (0, 500)): "Bo won the match.",
    uno.MatchEnded((0, 1), (0, 0)): "Ann and Bo won the match.",
    uno.Joined(3, "Kit", 0): "Kit joined the table.",
    uno.Left(2, 5): "Cy left the table.",
}
# Each event with something to hide, the seats that may see it, and what the others see.
PRIVATE = [
    (uno.Dealt(1, 2, TWO), {1}, uno.Dealt(1, 2, None)),
    (uno.Drew(0, 2, TWO, "penalty"), {0}, uno.Drew(0, 2, None, "penalty")),
    (uno.HandShown(0, 1, TWO), {0, 1}, uno.HandShown(0, 1, None)),
    (uno.HandReplaced(0, 2, TWO, 1), {0}, uno.HandReplaced(0, 2, None, 1)),
    (uno.Gave(0, 2, TWO, 2), {0, 2}, uno.Gave(0, 2, None, 2)),
    (uno.Chose(1, card("R5"), "card"), {1}, uno.Chose(1, None, "card")),
    (uno.Announced("peek", "A 5.", 0, 5, to=2), {2}, uno.Announced("peek", None, 0, None, to=2)),
]


@pytest.mark.parametrize(("event", "sentence"), SENTENCES.items(), ids=list(SENTENCES.values()))
def test_an_event_is_a_value_with_a_sentence(event, sentence):
    assert event.describe(NAMES) == sentence
    assert pickle.loads(pickle.dumps(event)) == event


def test_every_kind_of_event_has_its_sentence_here():
    assert set(EVENTS.values()) == set(map(type, SENTENCES))


def test_seats_without_names_go_by_number():
    assert str(uno.Caught(2, 0)) == "Seat 2 caught Seat 0."
    assert uno.Caught(2, 0).describe(["Ann", "Bo"]) == "Seat 2 caught Ann."


@pytest.mark.parametrize("players", [None, "Ann", {"Ann": 0}, uno.new_game(2, seed=0)], ids=repr)
def test_describe_wants_the_names(players):
    assert "such as state.players" in message(uno.UnoError, uno.Skipped(1).describe, players)


@pytest.mark.parametrize(("event", "audience", "hidden"), PRIVATE, ids=[type(row[0]).__name__ for row in PRIVATE])
def test_private_fields_are_none_outside_the_audience(event, audience, hidden):
    assert set(event.audience) == audience
    for seat in (0, 1, 2, None):
        assert event.seen_by(seat) == (event if seat in audience else hidden)
    assert event.seen_by(True) == event.seen_by(False) == hidden


@pytest.mark.parametrize(
    "event",
    [uno.Played(0, card("R5")), uno.HandShown(0, None, TWO), uno.Chose(0, BLUE, "color"), uno.Announced("a", "Hi.")],
    ids=str,
)
def test_everyone_sees_all_of_a_public_event(event):
    assert (event.audience, event.seen_by(1), event.seen_by(None)) == (None, event, event)


def test_on_the_regular_deck_events_and_questions_say_suits_even_after_a_save():
    asked = uno.new_game(2, uno.REGULAR_DECK.replace(hand_size=1), rigged="2D 3D JK1", seed=0)
    chosen = uno.apply(asked, uno.Choose(0, "blue"))
    for reload in (lambda value: value, lambda value: uno.from_json(uno.to_json(value))):
        assert reload(asked).prompt.question == "Choose the suit to start with."
        assert list(map(str, reload(chosen).events[:2])) == ["Seat 0 chose spades.", "The suit became spades."]
        assert reload(asked) == asked
    assert '"Choose the color to start with."' in uno.to_json(asked)
