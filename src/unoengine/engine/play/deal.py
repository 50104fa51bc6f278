"""The deal and the first flip."""

from collections.abc import Sequence

from unoengine.engine.cards import piles
from unoengine.engine.cards.shuffle import shuffle
from unoengine.engine.legal.plugins import begin_turn
from unoengine.engine.play import penalty
from unoengine.engine.play.seats import reverse, skips_of
from unoengine.model.actions import Prompt
from unoengine.model.cards import Card
from unoengine.model.errors import SetupError
from unoengine.model.events import Dealt, Flipped, RoundStarted, Skipped, event
from unoengine.model.messages import Message, on_deck
from unoengine.model.phases import PLAY, PLAYING, WAITING
from unoengine.model.ruleset import Ruleset, may_open
from unoengine.model.rulings import FLIPPED_WILD_ACTS
from unoengine.model.state import Draft, seat_after


def check_can_open(rules: Ruleset, deck: tuple[Card, ...]) -> None:
    if not may_open(rules, deck[0]) and not any(may_open(rules, card) for card in deck):
        raise SetupError(f"No card in this deck may be the first flip under {rules.first_flip!r}: use 'apply_all'.")


def deal(t: Draft, rigged: Sequence[int] = ()) -> None:
    """Start the round that `t.round_number` and `t.dealer` name. Cards go by their places in the unshuffled deck."""
    seats = t.in_match
    if WAITING in t.status:
        t.status = tuple([PLAYING if status is WAITING else status for status in t.status])
    if t.memory:
        t.memory = tuple([memo for memo in t.memory if memo.until == "match"])
    t.phase, t.side, t.direction = PLAY, "light", 1
    t.turn_count, t.round_winner, t.places = 0, None, ()

    deck, dealt = t.deck, len(seats) * t.rules.hand_size
    every_card = range(len(deck))
    pile = (*rigged, *shuffle(t, sorted({*every_card} - {*rigged}))) if rigged else shuffle(t, every_card)
    while not may_open(t.rules, deck[pile[dealt]]) and not any(may_open(t.rules, deck[n]) for n in pile[dealt:]):
        pile = shuffle(t, every_card)

    after_dealer = seats.index(t.dealer) + 1
    order = seats[after_dealer:] + seats[:after_dealer]
    hands: list[Sequence[int]] = [()] * len(t.players)
    for offset, seat in enumerate(order):
        hands[seat] = pile[offset : dealt : len(seats)]

    pile, returned = pile[dealt:], []
    while not may_open(t.rules, deck[pile[0]]):
        returned.append(Flipped(deck[pile[0]], returned=True))
        pile = shuffle(t, pile)
    piles.lay_out(t, hands, pile[1:], pile[:1])
    t.events += (event(RoundStarted, t.round_number, t.dealer, seats, len(deck)),)
    t.events += (*[Dealt(seat, t.rules.hand_size, t.hands[seat]) for seat in order], *returned, event(Flipped, t.top))
    _open(t, t.top)


def _open(t: Draft, card: Card) -> None:
    t.color = card.color
    t.turn = seat_after(t, t.dealer)
    if card.kind.flips:
        piles.flip(t)
    elif card.is_wild:
        question = on_deck(Message("Choose the color to start with."), t.rules.deck.has_suits)
        t._prompts = (Prompt(t.turn, question, t.colors, "color"),)
    else:
        if card.kind.reverses:
            reverse(t)
            t.turn = seat_after(t, t.dealer) if t.rules.first_flip == "mattel_2001" else t.dealer
        if card.kind.again:
            t.turn = t.dealer
        _hit(t, card.kind.skips)
    if t.color:
        begin_turn(t)


def open_on_wild(t: Draft) -> None:
    """The first seat has named the color of an opening wild. Under `apply_all` it is as if that seat had played it."""
    kind = t.top.kind
    if t.side == "light" and t.rules.first_flip == "apply_all":
        acts = t._follows(FLIPPED_WILD_ACTS)
        reverses = kind.reverses and acts
        if reverses:
            reverse(t)
        if kind.draws or reverses or (kind.skips and acts):
            if not kind.again:
                t.turn = seat_after(t, t.turn)
            _hit(t, skips_of(t, kind) if reverses else kind.skips)
    begin_turn(t)


def _hit(t: Draft, skips: int) -> None:
    """Give the flipped card's skips and penalty, which can't be answered, to the seats from the one on turn."""
    for _ in range(skips):
        _skip(t)
    if t.top.kind.draws:
        t.pending_draw, t.penalty_card = t.top.kind.draws, t.top
        penalty.pay(t, t.turn)
        _skip(t)


def _skip(t: Draft) -> None:
    t.events += (Skipped(t.turn),)
    t.turn = seat_after(t, t.turn)
