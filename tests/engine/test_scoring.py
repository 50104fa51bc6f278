"""Going out, the three scorings, and the end of a match."""

import pytest

import unoengine as uno
from unoengine import Drew, MatchEnded, Played, RoundEnded, TurnChanged

from helpers.moves import all_cards, faces, play
from helpers.tables import BLUE, MATCH_OVER, NO_JOKERS, ROUND_OVER, card, cards, legal, table

LOWEST = uno.OFFICIAL.replace(scoring="lowest_wins")


def bo_goes_out(rules, scores):
    """Ann is left with 29 points and Cy with 2."""
    return play(table("G9 GS", "R1", "B2", rules=rules, scores=scores, turn=1), "R1")


@pytest.mark.parametrize("last", ["R1", "RS", "RR", "W blue"])
def test_any_card_may_be_last(last):
    state = play(table(last.split()[0], "G9"), last)
    assert (state.phase, state.round_winner, state.scores, state.winners) == (ROUND_OVER, 0, (9, 0), ())


@pytest.mark.parametrize("rules", [uno.OFFICIAL, uno.CLASSIC, uno.PARTY])
def test_a_last_draw_four_is_drawn_at_once_and_counted(rules):
    state = play(table("W+4", "G1", "W+4", rules=rules, direction=-1, draw="Y1 Y2 Y3 Y4"), "W+4 blue")
    assert state.events == (
        Played(0, card("W+4"), BLUE),
        Drew(2, 4, cards("Y1 Y2 Y3 Y4"), "penalty"),
        RoundEnded(0, (61, 0, 0), (61, 0, 0), (0, 1, 2), ((), cards("G1"), cards("W+4 Y1 Y2 Y3 Y4"))),
        TurnChanged(0, ROUND_OVER),
    )
    assert (state.pending_draw, state.penalty_from, state.challenge_color) == (0, None, None)


@pytest.mark.parametrize(
    ("scoring", "points", "scores"),
    [
        ("winner_takes", (0, 31, 0), (10, 51, 30)),
        ("lowest_wins", (29, 0, 2), (39, 20, 32)),
        ("rounds_won", (0, 1, 0), (10, 21, 30)),
    ],
)
def test_what_a_round_adds(scoring, points, scores):
    state = bo_goes_out(uno.OFFICIAL.replace(scoring=scoring), [10, 20, 30])
    hands = (cards("G9 GS"), (), cards("B2"))
    assert state.events[1:] == (RoundEnded(1, points, scores, (1, 2, 0), hands), TurnChanged(0, ROUND_OVER))
    assert (state.scores, state.round_winner, state.places, state.hands) == (scores, 1, (1, 2, 0), hands)


@pytest.mark.parametrize(
    ("rules", "scores", "winners"),
    [
        (uno.OFFICIAL, [499, 468, 0], ()),
        (uno.OFFICIAL, [499, 469, 0], (1,)),
        (uno.OFFICIAL, [499, 499, 0], (1,)),
        (uno.OFFICIAL.replace(target=200), [0, 169, 0], (1,)),
        (LOWEST, [470, 50, 0], ()),
        (LOWEST, [471, 50, 0], (2,)),
        (LOWEST, [471, 50, 48], (1, 2)),
        (uno.KIDS, [2, 1, 2], ()),
        (uno.KIDS, [2, 2, 2], (1,)),
    ],
)
def test_the_match_ends_when_a_score_reaches_the_target(rules, scores, winners):
    state = bo_goes_out(rules, scores)
    assert (state.winners, state.is_over, state.round_winner) == (winners, bool(winners), 1)
    assert state.events[-1] == (MatchEnded(winners, state.scores) if winners else TurnChanged(0, ROUND_OVER))


def test_between_rounds_the_next_dealer_is_on_turn():
    state = bo_goes_out(uno.OFFICIAL, None)
    assert (state.dealer, state.turn, state.round_number, state.turn_count) == (2, 0, 1, 1)
    assert [legal(state, seat) for seat in range(3)] == [["0 next"], [], []]


def test_after_the_match_nobody_may_act():
    state = bo_goes_out(uno.OFFICIAL, [0, 499, 0])
    assert state.phase is MATCH_OVER
    assert [legal(state), *(legal(state, seat) for seat in range(3))] == [[]] * 4


@pytest.mark.parametrize("name", uno.PRESETS)
@pytest.mark.parametrize("deck", [uno.Deck("uno"), uno.REGULAR_DECK.deck, NO_JOKERS.deck], ids=repr)
@pytest.mark.parametrize("players", [2, 10])
def test_every_preset_plays_a_match_on_every_deck(name, deck, players):
    rules = uno.PRESETS[name]
    players = min(players, rules.max_players)
    state = uno.new_game(players, rules.replace(deck=deck, target=min(rules.target, 100)), seed=3)
    while not state.is_over and state.step < 20_000:
        state = uno.apply(state, uno.legal_actions(state)[0])
    assert state.scores[state.winners[0]] == max(state.scores) >= state.rules.target
    assert faces(all_cards(state)) == faces(state.rules.cards(players))
