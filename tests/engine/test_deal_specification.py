"""The shuffle and the deal, redone from docs/formats.md with none of the engine's code, on cards as text."""

import hashlib
import itertools

import pytest

import unoengine as uno

from helpers.moves import play


class Dealer:
    def __init__(self, seed):
        self.seed, self.count, self.rejected_words, self.fresh_deals, self.returned_flips = seed, 0, 0, 0, 0

    def shuffle(self, items):
        items, stream, blocks = list(items), b"", itertools.count()
        n = len(items)
        while n >= 2:
            stream = stream or hashlib.sha512(f"unoengine:{self.seed}:{self.count}:{next(blocks)}".encode()).digest()
            word, stream = int.from_bytes(stream[:2], "big"), stream[2:]
            if word >= 65536 - 65536 % n:
                self.rejected_words += 1
                continue
            items[n - 1], items[word % n] = items[word % n], items[n - 1]
            n -= 1
        self.count += 1
        return items

    def deal(self, deck, may_open, players, size, dealer, rigged=()):
        pile = [*rigged, *self.shuffle(less(deck, rigged))]
        while not any(map(may_open, pile[players * size :])):
            self.fresh_deals += 1
            pile = self.shuffle(deck)
        hands = [[] for _ in range(players)]
        for index in range(players * size):
            hands[(dealer + 1 + index) % players].append(pile.pop(0))
        while not may_open(pile[0]):
            self.returned_flips += 1
            pile = self.shuffle(pile)
        return hands, pile


def less(deck, named):
    rest = list(deck)
    for card in named:
        rest.remove(card)
    return rest


def text(cards):
    return [str(card) for card in cards]


def dealt(state):
    """The hands as dealt, and the pile from the flipped card down, before that card had its effect."""
    hands = {event.seat: text(event.cards) for event in state.events if isinstance(event, uno.Dealt)}
    drawn = [card for event in state.events if isinstance(event, uno.Drew) for card in event.cards]
    return [hands[seat] for seat in sorted(hands)], text([state.top, *drawn, *state.draw_pile])


COLORED = [color + symbol for color in "RYGB" for symbol in ("0", *sorted([*"123456789"] * 2), *"SSRR", "+2", "+2")]
UNO = [*COLORED, *["W"] * 4, *["W+4"] * 4]
PACK = [rank + suit for suit in "DHCS" for rank in ("A", *map(str, range(2, 11)), *"JQK")]
WITH_JOKERS = [*PACK, "JK1", "JK2"]


def official(card):
    return card != "W+4"


def is_number(card):
    return card[1:].isdigit()


CASES = {
    "official": (uno.OFFICIAL, 4, UNO, official),
    "kids": (uno.KIDS, 2, [*COLORED, *["W"] * 8], bool),
    "mattel_2001": (uno.MATTEL_2001, 10, UNO, lambda card: card[0] != "W"),
    "extra wilds": (uno.MATTEL_2015.with_house("shuffle_hands"), 3, [*UNO, "WSHUFFLE", "WSWAP"], official),
    "regular": (uno.REGULAR_DECK, 5, WITH_JOKERS, bool),
    "two packs": (uno.REGULAR_DECK, 8, WITH_JOKERS * 2, bool),
    "no jokers": (uno.OFFICIAL.on_regular_deck(jokers=False), 2, PACK, bool),
    "nine packs": (uno.OFFICIAL.replace(deck=uno.Deck(packs=9)), 2, UNO * 9, official),
    "few left": (uno.OFFICIAL.replace(first_flip="numbers_only", hand_size=53), 2, UNO, is_number),
}


def test_the_specification_gives_the_engines_deals():
    dealers = []
    for rules, players, deck, may_open in CASES.values():
        assert text(rules.cards(players)) == deck
        for seed in (*range(30), -1, 2**255):
            dealers.append(Dealer(seed))
            expected = dealers[-1].deal(deck, may_open, players, rules.hand_size, seed % players)
            assert dealt(uno.new_game(players, rules, seed=seed, dealer=seed % players)) == expected
    for rare in ("rejected_words", "fresh_deals", "returned_flips"):
        assert any(getattr(dealer, rare) for dealer in dealers)


def test_a_rigged_deal():
    assert dealt(uno.new_game(3, seed=5, rigged="W R5 R5")) == Dealer(5).deal(UNO, official, 3, 7, 2, ["W", "R5", "R5"])


@pytest.mark.parametrize("seed", range(3))
def test_a_position_then_a_reshuffle_then_the_next_round(seed):
    dealer = Dealer(seed)
    state = uno.position(uno.OFFICIAL.replace(auto_pass=False), hands=["R1", "G2"], top="R5", rest="discard", seed=seed)
    discards = dealer.shuffle(less(UNO, ["R1", "G2", "R5"]))
    assert text(state.discard_pile[1:]) == discards
    state = play(state, "0 draw")
    assert text([state.hands[0][-1], *state.draw_pile]) == dealer.shuffle(discards)
    state = play(state, "join Cy", "1 leave", "2 next")
    hands, pile = dealer.deal(UNO, official, 2, 7, 1)
    assert dealt(state) == (hands, pile)


def test_hands_shuffled_together_and_a_pick():
    class Coin(uno.Rule):
        def after_play(self, table, play):
            table.remember("pick", table.pick(range(1_000)))

    rules = uno.OFFICIAL.with_house("shuffle_hands", Coin)
    state = uno.position(rules, hands=["WSHUFFLE R1 R2", "G1 G2", "B1"], top="R5", direction=-1, seed=9)
    state = play(state, "0 play WSHUFFLE red")
    dealer = Dealer(9)
    dealer.shuffle([])
    assert Coin().recall(state, "pick") == dealer.shuffle(range(1_000))[-1]
    pool = dealer.shuffle(["R1", "R2", "G1", "G2", "B1"])
    assert [text(hand) for hand in state.hands] == [pool[2::3], pool[1::3], pool[0::3]]
