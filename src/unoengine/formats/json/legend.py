"""Cards as text in saved data, with a legend for those whose face doesn't say what they are."""

import re

import attrs

from unoengine.model import cards
from unoengine.model.cards import ALL_COLORS, COLOR_BY_LETTER, JOKER_NAMES, SIDE_COLORS, SUITED_FACES, Card, CardKind
from unoengine.model.errors import LoadError, brief

_NUMBERS = [Card(cards.NUMBER, color, number) for number in range(11) for color in ALL_COLORS]
_ACTIONS = [Card(kind, color) for kind in (cards.SKIP, cards.REVERSE, cards.DRAW_TWO) for color in ALL_COLORS]
_USUAL = {card.face: card for card in (*_NUMBERS, *_ACTIONS, Card(cards.WILD), Card(cards.WILD_DRAW_FOUR))}


@attrs.define
class Legend:
    """The cards of one document. It lists only those that the document names, so a view's gives nothing away."""

    plays_as: dict[str, str] = attrs.Factory(dict)  # For each ordinary playing card, the UNO card that it stands for.
    kinds: dict[str, CardKind] = attrs.Factory(dict)  # For each UNO card of a house rule's making, its kind.
    card_points: dict[str, int] = attrs.Factory(dict)  # For each card that hasn't its usual worth, that worth.
    by_text: dict[str, Card] = attrs.Factory(dict)  # The cards that the document has named so far.
    _texts: dict[Card, str] = attrs.Factory(dict)

    def text(self, card: Card) -> str:
        """The card's text, entering it in the legend if it needs explaining."""
        if card not in self._texts:
            # A rule may remember a card of another deck, with the face of a different card in this one.
            text, copy = card.face, 1
            while self.by_text.setdefault(text, card) is not card:
                copy += 1
                text = f"{card.face}#{copy}"
            self._texts[card] = text
            if card._points is not None:
                self.card_points[text] = card.points
            if card.is_regular:
                self.plays_as[text] = self.text(card.plays_as)
            elif card.kind is not cards.NUMBER and getattr(_USUAL.get(card.face), "kind", None) is not card.kind:
                self.kinds[text] = card.kind
        return self._texts[card]

    @property
    def format(self) -> int:
        """The oldest format that holds its cards."""
        return 2 if self.card_points or any(card.color in SIDE_COLORS["dark"] for card in self._texts) else 1

    def card(self, text: str) -> Card:
        """The card that the text names."""
        if text not in self.by_text:
            face, points = _face(text), self.card_points.get(text)
            if face not in SUITED_FACES and face not in JOKER_NAMES:
                card = self._uno_card(text)
                self.by_text[text] = card if points is None else attrs.evolve(card, points=points)
            elif text in self.plays_as:
                card = self._uno_card(self.plays_as[text])
                self.by_text[text] = Card(card.kind, card.color, card.number, face=face, points=points)
            else:
                raise LoadError(f"Nothing says what {face} plays as: list it under plays_as.")
        return self.by_text[text]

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
            return Card(cards.NUMBER, COLOR_BY_LETTER[face[0]], int(face[1:]))
        raise LoadError(f"{brief(text)} isn't a card: write one like 'R5', 'G+2' or 'W', or list it under kinds.")


def _face(text: str) -> str:
    return re.sub(r"#[0-9]+\Z", "", text)
