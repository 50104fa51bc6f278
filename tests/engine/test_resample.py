from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import unoengine as uno
from unoengine.testing.strategies import rulesets, states

from helpers.moves import all_cards, faces, play
from helpers.saved_games import PLUGGED, game, played, reloaded
from helpers.saved_plugins import PLUGINS, Diary, Gifts


def samples(view, count=30):
    return [uno.resample(view, seed) for seed in range(count)]


def check(view, seed):
    sample = uno.resample(view, seed)
    assert uno.view(sample, view.seat) == view
    assert faces(all_cards(sample)) == faces(sample.deck)
    return sample


@given(states(rulesets(plugins=PLUGINS)), st.integers(0, 2**64))
def test_a_sample_gives_the_view_again_and_plays_on(state, seed):
    for seat in (None, *range(len(state.players))):
        sample = check(uno.view(state, seat), seed)
        assert reloaded(sample) == sample
    played(sample, 30)


@pytest.mark.parametrize("name", [*uno.house.CATALOGUE, "plugged"])
def test_every_rule_of_the_catalogue(name):
    rules = PLUGGED if name == "plugged" else uno.CLASSIC.replace(hand_size=3).with_house(name)
    record = game(rules, 120)
    for state in record.states():
        sample = check(uno.view(state, state.step % 4), state.step)
        assert sample.is_over or uno.apply(sample, uno.default_action(sample))
    check(record.view(0), 1)


def test_the_seed_decides_the_sample():
    state = uno.new_game(3, seed=7)
    view = uno.view(state, 0)
    assert uno.resample(view, 7) == uno.resample(view, 7) != uno.resample(view, 8)
    assert uno.resample(view) != uno.resample(view)
    assert uno.resample(view, 7).seed != state.seed


def test_each_unseen_card_is_as_likely_as_any_other():
    state = uno.position(uno.REGULAR_DECK, hands=["AS", "2S", "3S"], top="9H", draw="4S 5S", rest="discard")
    deals = Counter((s.hands[1], s.hands[2], s.draw_pile) for s in samples(uno.view(state, 0), 1_200))
    assert len(deals) == 24
    assert sum((count - 50) ** 2 / 50 for count in deals.values()) < 49.7  # Chi-squared, 23 degrees, p = 0.001.


def test_another_seats_drawn_card_is_playable():
    state = play(uno.position(hands=["G1 G2", "B1"], top="R5", draw="R7"), "0 draw")
    found = samples(uno.view(state, 1))
    assert all(uno.playable_cards(sample, 0) == (sample.drawn_card,) for sample in found)
    assert len({sample.drawn_card for sample in found}) > 5


def test_without_auto_pass_a_drawn_card_may_be_anything():
    state = play(uno.position(uno.OFFICIAL.replace(auto_pass=False), hands=["G1", "B1"], top="R5"), "0 draw")
    assert {bool(uno.playable_cards(sample, 0)) for sample in samples(uno.view(state, 1))} == {True, False}


def test_the_one_card_that_fits_is_found_among_hundreds():
    rules = uno.OFFICIAL.replace(deck=uno.Deck(packs=9))
    top = uno.parse_card("R5")
    fitting = [card for card in rules.cards(2) if card.is_wild or card.color is top.color or card.number == 5]
    fitting.remove(top)
    fitting.remove(top)
    state = play(uno.position(rules, hands=["G1", "B1"], top=top, draw=[top], discard=fitting), "0 draw")
    assert {sample.drawn_card for sample in samples(uno.view(state, 1), 3)} == {top}


def test_a_kept_turn_has_a_card_to_add():
    state = play(uno.position(uno.OFFICIAL.with_house("multi_play"), hands=["R3 G3 B9", "B1"], top="R5"), "0 play R3")
    assert all(3 in [card.number for card in sample.hands[0]] for sample in samples(uno.view(state, 1)))


def test_guilt_follows_from_the_sampled_hand():
    state = play(uno.position(uno.CLASSIC, hands=["W+4 G1 G2 G3", "B1 B2"], top="R5"), "0 play W+4 blue")
    verdicts = set()
    for sample in samples(uno.view(state, 1)):
        shown, verdict = uno.apply(sample, uno.Challenge(1)).events[:2]
        assert shown.cards == sample.hands[0]
        assert verdict.guilty == any(card.color == "red" for card in sample.hands[0])
        verdicts.add(verdict.guilty)
    assert verdicts == {True, False}


def test_cards_drawn_for_a_catch_do_not_make_a_seat_guilty():
    state = uno.position(uno.CLASSIC, hands=["W+4 G1", "B1 B2"], top="R5", draw="R1 R2")
    sample = uno.resample(uno.view(play(state, "0 play W+4 blue", "1 catch 0"), 0), 1)
    assert uno.Challenged(1, 0, guilty=False) in uno.apply(sample, uno.Challenge(1)).events


def test_a_hand_shown_in_a_challenge_stays_put():
    state = uno.position(uno.CLASSIC, hands=["W+4 R0 G0", "B1 B2", "Y1"], top="R5")
    state = play(state, "0 play W+4 blue", "1 challenge")
    assert all(faces(sample.hands[0][:2]) == ["G0", "R0"] for sample in samples(uno.view(state, 1)))
    assert not all("G0" in faces(sample.hands[0]) for sample in samples(uno.view(state, 2)))


def test_a_hand_given_away_is_followed_through_the_events():
    rules = uno.OFFICIAL.replace(hand_size=3).with_house("seven_zero")
    record = uno.Record(uno.new_game(3, rules, rigged="R7 B1 Y1 R0 B2 Y2 G0 B3 Y3 R5", seed=1))
    for text in ("0 play R7", "0 choose 1", "1 play R0"):
        record = record.then(uno.parse_action(record.state, text))
    assert {sample.hands for sample in samples(record.view(0))} == {record.state.hands}


def test_a_round_played_for_places_is_still_scored_as_of_the_first_out():
    state = uno.position(uno.OFFICIAL.with_house("play_for_places"), hands=["R1", "R2", "G3 G4"], top="R5")
    sample = uno.resample(uno.view(play(state, "0 play R1"), 1), 1)
    assert play(sample, "1 play R2").scores[0] == 2 + sum(card.points for card in sample.hands[2])


def test_shown_hands_are_kept():
    state = play(uno.position(hands=["R1", "G2 G3"], top="R5"), "0 play R1")
    assert uno.resample(uno.view(state, None), 1).hands == state.hands


def test_a_hidden_card_prompt_offers_the_sampled_hand():
    state = play(uno.position(uno.OFFICIAL.with_house(Gifts), hands=["R3 G1 G2", "B1"], top="R5"), "0 play R3")
    assert all(set(sample.prompt.options) == set(sample.hands[0]) for sample in samples(uno.view(state, 1)))


def test_a_rule_makes_up_its_hidden_memory():
    view = uno.view(uno.new_game(2, uno.OFFICIAL.with_house(Diary), seed=1), 0)
    assert {Diary().recall(sample, "secret") for sample in samples(view)} == set(uno.Color)


def test_a_rule_that_cannot_is_named():
    class Password(uno.Rule):
        def after_event(self, table, event):
            table.remember("word", "fish")

        def offer(self, state, seat):
            return [uno.Do(seat, "whisper")] if self.recall(state, "word") else []

    with pytest.raises(uno.UnoError, match=r"password .* resample hook"):
        uno.resample(uno.view(uno.new_game(2, uno.OFFICIAL.with_house(Password), seed=1), 0), 1)


def test_bad_arguments():
    state = uno.new_game(2, seed=1)
    view = uno.view(state, 0)
    for arguments in ((state, 1), (view, "1"), (attrs.evolve(view, draw_size=3), 1)):
        with pytest.raises(uno.UnoError):
            uno.resample(*arguments)
