"""Under house rules each action is put to a rule once, however many ask, and no answer outlives its state."""

from collections import Counter

import attrs
import pytest

import unoengine as uno

ASKED = Counter()


@attrs.frozen
class NoOnes(uno.Rule):
    def forbid(self, state, action):
        ASKED[state, action] += 1
        return uno.Refusal("no_ones", "No 1s.") if isinstance(action, uno.Play) and action.card.number == 1 else None


RULES = uno.OFFICIAL.with_house(NoOnes, "must_play")


def test_listing_asking_and_applying_judge_each_action_once():
    ASKED.clear()
    state = uno.position(RULES, hands=["R1 R2 B3", "G3"], top="R5")
    (play,) = uno.legal_actions(state)
    uno.banned_actions(state).clear()
    assert [*map(str, uno.banned_actions(state))] == ["0 play R1", "0 draw"]
    assert uno.playable_cards(state) == (play.card,)
    uno.apply(state, play)
    assert set(ASKED.values()) == {1}


def test_one_state_s_listing_admits_nothing_in_another():
    stuck, able = (uno.position(RULES, hands=[hand, "G3"], top="R5") for hand in ("R1 B3", "R2 B3"))
    (draw,) = uno.legal_actions(stuck)
    with pytest.raises(uno.IllegalAction, match="must play"):
        uno.apply(able, draw)
