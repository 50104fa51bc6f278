"""The cards that `position` and `rigged` name, as places in the unshuffled deck."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import Any

from unoengine.language.card_text import parse_card, parse_cards
from unoengine.model import arguments
from unoengine.model.cards import MAX_DECK_SIZE, SIDE_COLORS, Card
from unoengine.model.errors import NotationError, SetupError, brief, listing
from unoengine.model.state import Draft

Cards = str | Card | Iterable[str | Card]


def ordered(what: str, items: object, example: str) -> list[Any]:
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise SetupError(f"{what} must be a list such as {example}, not {brief(items)}.")
    return arguments.at_most(what, items, MAX_DECK_SIZE)


class UnreadableCards(SetupError, NotationError):
    """A table can't be set up because text in it names no card."""


# A face of the side in force, and its back if that was named too.
_Named = tuple[Card, Card | None]


def find_cards(t: Draft, groups: Mapping[str, Cards]) -> dict[str, list[int]]:
    """For each argument, the places of its cards. Each name takes the first such card not yet taken."""
    named = {what: _read(t, what, cards) for what, cards in groups.items()}
    deck = t.deck
    backs = t.rules._deck(t._packs, t._other_side) if len(t.rules.deck.sides) > 1 else deck
    _check_supply(deck, [face for cards in named.values() for face, _ in cards])
    free: dict[Card, list[int]] = {}
    for place, card in enumerate(deck):
        free.setdefault(card, []).append(place)
    places = {what: [0] * len(cards) for what, cards in named.items()}
    wanted = [(what, index, *card) for what, cards in named.items() for index, card in enumerate(cards)]
    # Cards named by both faces go first, or one named by a single face might take their only copy.
    for what, index, face, back in sorted(wanted, key=lambda item: item[-1] is None):
        found = next((place for place in free[face] if back in (None, backs[place])), None)
        if found is None:
            others = listing(dict.fromkeys(backs[place] for place in free[face]))
            raise SetupError(f"In {what}: No {face} with {back} on its other side is left in the deck, only {others}.")
        free[face].remove(found)
        places[what][index] = found
    return places


def _read(t: Draft, what: str, cards: Cards) -> list[_Named]:
    try:
        if not isinstance(cards, str):
            items = [cards] if isinstance(cards, Card) else ordered(what, cards, "['R5', 'W'], or text")
            return [(item, None) if isinstance(item, Card) else _read_one(t, item) for item in items]
        if len(cards) > 30 * MAX_DECK_SIZE:
            raise SetupError(f"{what} is too long: a deck holds {MAX_DECK_SIZE:,} cards at most.")
        found: list[_Named] = []
        for is_pair, words in itertools.groupby(re.findall(r",|[^\s,]+", cards), key=lambda word: "/" in word):
            if is_pair:
                found += [_read_one(t, word) for word in words]
            else:
                found += [(card, None) for card in parse_cards(" ".join(words), t.rules)]
        return found
    except NotationError as error:
        raise UnreadableCards(f"In {what}: {error}") from None


def _read_one(t: Draft, text: str) -> _Named:
    if len(t.rules.deck.sides) == 1 or not isinstance(text, str) or "/" not in text:
        return parse_card(text, t.rules), None
    light, dark = (parse_card(face, t.rules) for face in text.split("/", 1))
    if light.color in SIDE_COLORS["dark"] or dark.color in SIDE_COLORS["light"]:
        raise NotationError(f"{brief(text)} must be a light face and then a dark one, as in 'R1/P3'.")
    return (light, dark) if t.side == "light" else (dark, light)


def _check_supply(deck: tuple[Card, ...], named: list[Card]) -> None:
    supply = Counter(deck)
    for card, count in Counter(named).items():
        if not supply[card]:
            remedy = "read it with parse_card(text, rules)"
            if card.color and not any(other.color is card.color for other in deck):
                remedy = "name faces of the side in force"
            raise SetupError(f"{card.label} isn't in this deck as given: {remedy}.")
        if count > supply[card]:
            raise SetupError(
                f"{card.label} ({card}) is named {count} times, but the deck has {supply[card]}: "
                "name fewer, or play with more packs."
            )
