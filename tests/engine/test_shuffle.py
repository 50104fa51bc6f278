"""The shuffle, against a plain version of its specification. Saved seeds depend on every detail."""

import hashlib
import itertools

import pytest

import unoengine as uno
from unoengine.engine.cards import shuffle

from helpers.moves import play
from helpers.tables import cards, flipped, table


def words(seed, number):
    for block in itertools.count():
        digest = hashlib.sha512(f"unoengine:{seed}:{number}:{block}".encode()).digest()
        yield from (int.from_bytes(digest[start : start + 2], "big") for start in range(0, 64, 2))


def shuffled(items, seed, number):
    items, stream = list(items), words(seed, number)
    for size in range(len(items), 1, -1):
        pick = next(word for word in stream if word < 65536 - 65536 % size) % size
        items[size - 1], items[pick] = items[pick], items[size - 1]
    return tuple(items)


def dealt(state):
    """The hands of the deal, back in the order in which they left the pile."""
    hands = [event.cards for event in state.events if isinstance(event, uno.Dealt)]
    return tuple(itertools.chain.from_iterable(zip(*hands, strict=True)))


# The large deck meets a few words that must be thrown away in nearly every shuffle, the small one seldom.
@pytest.mark.parametrize("packs", [1, 18])
def test_the_first_deal_is_shuffle_zero_of_the_deck(packs):
    rules = uno.REGULAR_DECK.on_regular_deck(packs=packs, wild="Q", wild_draw_four="")
    for seed in (-1, 2**200, *range(60)):
        state = uno.new_game(2, rules, seed=seed)
        assert (*dealt(state), state.top, *state.draw_pile) == shuffled(rules.cards(2), seed, 0)


def test_reshuffles_and_later_deals_take_the_next_numbers():
    start = table("B1", "R1", rest="discard", seed=5, rules=uno.OFFICIAL.replace(auto_pass=False))
    state = play(start, "draw")
    assert (state.drawn_card, *state.draw_pile) == shuffled(start.discard_pile[1:], 5, 1)
    assert dealt(play(state, "pass", "R1", "next")) == shuffled(state.deck, 5, 2)[:14]


def test_a_flip_that_goes_back_takes_a_shuffle_of_its_own():
    rest = list(uno.OFFICIAL.cards(3))
    for each in cards("G1 G2 G3 B1 B2 B3 W+4"):
        rest.remove(each)
    pile = shuffled(cards("W+4") + shuffled(rest, 0, 0), 0, 1)
    assert flipped("W+4").top == pile[0]
    assert flipped("W+4").draw_pile[-50:] == pile[-50:]


# 991 items leave two words to spare. 65,536, the most, also meet words on the very edge of fairness.
@pytest.mark.parametrize(("size", "seeds"), [(991, range(10)), (65_536, [0])])
def test_the_stream_is_read_on_without_a_gap(size, seeds):
    for seed in seeds:
        assert shuffle.shuffled(range(size), seed, 3) == shuffled(range(size), seed, 3)
