"""Asking for cards while facing a penalty."""

import pytest

import unoengine as uno

from helpers.moves import play


@pytest.mark.parametrize(("text", "language"), [("take it", "en"), ("draw cards", "en"), ("robo", "es_ES.UTF-8")])
def test_taking_cards_accepts_a_penalty(text, language):
    state = uno.position(uno.PARTY, hands=["R+2 R1 R2", "G5 G1 G2"], top="R5")
    assert uno.parse_action(state, text, language=language) == uno.Draw(0)
    assert uno.parse_action(play(state, "R+2"), text, language=language) == uno.Accept(1)
