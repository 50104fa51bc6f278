"""The deal and the first flip."""

from __future__ import annotations

from unoengine.engine import penalty
from unoengine.engine.plugins import begin_turn
from unoengine.engine.prebuilt import event
from unoengine.engine.shuffle import shuffle
from unoengine.model.cards import COLORS, NUMBER, Card
from unoengine.model.errors import SetupError
from unoengine.model.events import Dealt, Flipped, Reversed, RoundStarted, Skipped
from unoengine.model.phases import PLAY, PLAYING, WAITING
from unoengine.model.prompts import Prompt
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Draft, seat_after


def may_open(rules: Ruleset, card: Card) -> bool:
    """Whether a flipped card stays to start the discards."""
    if rules.first_flip == "official":
        return not (card.is_wild and card.kind.draws)
    if rules.first_flip == "mattel_2001":
        return not card.is_wild
    return rules.first_flip == "apply_all" or card.kind is NUMBER


def _has_opener(rules: Ruleset, cards: tuple[Card, ...]) -> bool:
    return may_open(rules, cards[0]) or any(may_open(rules, card) for card in cards)


def check_can_open(rules: Ruleset, deck: tuple[Card, ...]) -> None:
    if not _has_opener(rules, deck):
        raise SetupError(f"No card in this deck may be the first flip under {rules.first_flip!r}: use 'apply_all'.")


def without(deck: tuple[Card, ...], cards: tuple[Card, ...]) -> list[Card]:
    rest = list(deck)
    for card in cards:
        rest.remove(card)
    return rest


def deal(t: Draft, rigged: tuple[Card, ...] = ()) -> None:
    """Start the round that `t.round_number` and `t.dealer` name."""
    seats = t.in_match
    if WAITING in t.status:
        t.status = tuple([PLAYING if status is WAITING else status for status in t.status])
    if t.memory:
        t.memory = tuple([memo for memo in t.memory if memo.until == "match"])
    t.phase = PLAY
    t.direction = 1
    t.turn_count = 0
    t.round_winner = None
    t.places = ()

    dealt = len(seats) * t.rules.hand_size
    pile = rigged + shuffle(t, without(t.deck, rigged)) if rigged else shuffle(t, t.deck)
    while not may_open(t.rules, pile[dealt]) and not _has_opener(t.rules, pile[dealt:]):
        pile = shuffle(t, t.deck)

    after_dealer = seats.index(t.dealer) + 1
    hands: list[tuple[Card, ...]] = [()] * len(t.players)
    t.events += (event(RoundStarted, t.round_number, t.dealer, tuple(seats), len(pile)),)
    for offset, seat in enumerate(seats[after_dealer:] + seats[:after_dealer]):
        hand = hands[seat] = pile[offset : dealt : len(seats)]
        t.events += (Dealt(seat, len(hand), hand),)
    t.hands = tuple(hands)

    pile = pile[dealt:]
    while not may_open(t.rules, pile[0]):
        t.events += (Flipped(pile[0], returned=True),)
        pile = shuffle(t, pile)
    t.discard_pile, t.draw_pile = pile[:1], pile[1:]
    t.events += (event(Flipped, pile[0]),)
    _open(t, pile[0])


def _open(t: Draft, card: Card) -> None:
    t.color = card.color
    t.turn = seat_after(t, t.dealer)
    if card.is_wild:
        t._prompts = (Prompt(t.turn, "Choose the color to start with.", COLORS, "color"),)
        return
    if card.kind.reverses:
        t.direction = -1
        t.events += (Reversed(-1),)
        t.turn = seat_after(t, t.dealer) if t.rules.first_flip == "mattel_2001" else t.dealer
    hit_opening_seats(t, card)
    begin_turn(t)


def hit_opening_seats(t: Draft, card: Card) -> None:
    """Give the flipped card's skips and penalty, which can't be answered, to the seats from the one on turn."""
    for _ in range(card.kind.skips):
        _skip(t)
    if card.kind.draws:
        penalty.pay_for_flip(t, card)
        _skip(t)


def _skip(t: Draft) -> None:
    t.events += (Skipped(t.turn),)
    t.turn = seat_after(t, t.turn)
