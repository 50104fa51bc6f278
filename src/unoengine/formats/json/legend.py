"""Cards as text in saved data, with a legend for those whose face doesn't say what they are."""

from __future__ import annotations

import re
from collections.abc import Mapping

import attrs

from unoengine.model.cards import (
    ALL_COLORS,
    COLOR_BY_LETTER,
    DRAW_TWO,
    JOKER_NAMES,
    NUMBER,
    REVERSE,
    SIDE_COLORS,
    SKIP,
    SUITED_FACES,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    CardKind,
)
from unoengine.model.errors import LoadError, brief

_USUAL = {
    card.face: card
    for card in (
        *(Card(NUMBER, color, number) for color in ALL_COLORS for number in range(11)),
        *(Card(kind, color) for color in ALL_COLORS for kind in (SKIP, REVERSE, DRAW_TWO)),
        Card(WILD),
        Card(WILD_DRAW_FOUR),
    )
}


class Legend:
    """The cards of one document. It lists only those that the document names, so a view's gives nothing away.

    Attributes:
        plays_as: For each ordinary playing card, the UNO card that it is to the rules.
        kinds: For each UNO card of a house rule's making, its kind.
        points: For each card that isn't worth its number or its kind's points, its worth.
    """

    def __init__(
        self,
        plays_as: Mapping[str, str] | None = None,
        kinds: Mapping[str, CardKind] | None = None,
        points: Mapping[str, int] | None = None,
    ) -> None:
        self.plays_as = dict(plays_as or {})
        self.kinds = dict(kinds or {})
        self.points = dict(points or {})
        self._cards: dict[str, Card] = {}
        self._texts: dict[Card, str] = {}

    def text(self, card: Card) -> str:
        """The card's text, entering it in the legend if it needs explaining."""
        if card not in self._texts:
            # A rule may remember a card of another deck, with the face of a different card in this one.
            text, copy = card.face, 1
            while self._cards.setdefault(text, card) is not card:
                copy += 1
                text = f"{card.face}#{copy}"
            self._texts[card] = text
            if card._points is not None:
                self.points[text] = card.points
            if card.is_regular:
                self.plays_as[text] = self.text(card.plays_as)
            elif card.kind is not NUMBER and getattr(_USUAL.get(card.face), "kind", None) is not card.kind:
                self.kinds[text] = card.kind
        return self._texts[card]

    @property
    def cards(self) -> Mapping[str, Card]:
        """The cards that the document names, by their text."""
        return self._cards

    @property
    def format(self) -> int:
        """The oldest format that holds its cards."""
        return 2 if self.points or any(card.color in SIDE_COLORS["dark"] for card in self._texts) else 1

    def card(self, text: str) -> Card:
        """The card that the text names."""
        if text not in self._cards:
            face = _face(text)
            if face not in SUITED_FACES and face not in JOKER_NAMES:
                card = self._uno_card(text)
                self._cards[text] = attrs.evolve(card, points=self.points[text]) if text in self.points else card
            elif text in self.plays_as:
                card = self._uno_card(self.plays_as[text])
                self._cards[text] = Card(card.kind, card.color, card.number, face=face, points=self.points.get(text))
            else:
                raise LoadError(f"Nothing says what {face} plays as: list it under plays_as.")
        return self._cards[text]

    def _uno_card(self, text: str) -> Card:
        face = _face(text)
        if text in self.kinds:
            card = Card(self.kinds[text], COLOR_BY_LETTER.get(face[:1]))
            if card.face != face:
                raise LoadError(f"The kind listed for {brief(text)} is that of {card.face}.")
            return card
        if face in _USUAL:
            return _USUAL[face]
        if re.fullmatch(r"[RYGBPTOV][1-9][0-9]", face):
            return Card(NUMBER, COLOR_BY_LETTER[face[0]], int(face[1:]))
        raise LoadError(f"{brief(text)} isn't a card: write one like 'R5', 'G+2' or 'W', or list it under kinds.")


def _face(text: str) -> str:
    return re.sub(r"#[0-9]+\Z", "", text)
