"""Whole random matches end, with every card. UNOENGINE_MATCHES=200 plays that many at each table."""

import os
import random
from collections import Counter

import pytest

import unoengine as uno

from helpers.moves import all_cards

MATCHES = int(os.environ.get("UNOENGINE_MATCHES", 2))
MAX_STEPS = 200_000


def on_deck(rules, deck):
    if deck == rules.deck.kind:
        return rules
    return rules.on_regular_deck() if deck == "regular" else rules.replace(deck=uno.Deck("uno"))


def random_action(state, rng):
    """Mostly a play, since players who draw at whim fill their hands and never go out."""
    if (others := uno.out_of_turn_seats(state)) and rng.random() < 0.5:
        return rng.choice(uno.legal_actions(state, rng.choice(others)))
    legal = uno.legal_actions(state)
    plays = [action for action in legal if isinstance(action, uno.Play)]
    return rng.choice(plays if plays and rng.random() < 0.95 else legal)


@pytest.mark.parametrize("players", [2, 4, 10])
@pytest.mark.parametrize("deck", ["uno", "regular"])
@pytest.mark.parametrize("preset", ["official", "regular_deck", "classic", "party", "kids"])
def test_matches_end_with_every_card(preset, deck, players):
    rules = on_deck(uno.PRESETS[preset], deck)
    cards = Counter(rules.cards(players))
    size = cards.total()
    for seed in range(MATCHES):
        rng, state = random.Random(seed), uno.new_game(players, rules, seed=seed)
        while not state.is_over:
            state = uno.apply(state, random_action(state, rng))
            assert len(state.draw_pile) + len(state.discard_pile) + sum(map(len, state.hands)) == size, seed
            if state.phase is uno.Phase.ROUND_OVER or state.is_over:
                assert Counter(all_cards(state)) == cards, seed
            assert state.step < MAX_STEPS, seed
        assert [state.scores[seat] for seat in state.winners] == [max(state.scores)], seed
        assert max(state.scores) >= rules.target, seed
