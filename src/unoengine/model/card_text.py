"""Reading cards and colors as people type them."""

from __future__ import annotations

import functools
import re
import unicodedata

from unoengine.model.cards import ALL_COLORS, JOKER_NAMES, SUITED_FACES, Card, Color
from unoengine.model.errors import NotationError, brief, listing, nearest
from unoengine.model.playing_cards import face_spellings, squash, suit_words
from unoengine.model.ruleset import Ruleset

MAX_TEXT_LENGTH = 200

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COLORS = {word: color for color in ALL_COLORS for word in (color.value, color.letter.lower())}
_COLORS |= {word: color for color in Color for word in suit_words(color)}
_LONGEST_NAME = 5


def checked_text(text: object, what: str) -> str:
    """Typed text, with full-width letters and the like made plain."""
    if not isinstance(text, str):
        raise NotationError(f"Expected {what} as text, not {brief(text)}.")
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(f"The text for {what} can have {MAX_TEXT_LENGTH} characters at most, not {len(text):,}.")
    return unicodedata.normalize("NFKC", text).replace("\ufeff", "")


def read_color(text: str, rules: Ruleset) -> Color | None:
    """The color of the deck that a name, a letter or a suit stands for."""
    color = _COLORS.get(squash(text))
    return color if color in rules.colors else None


def _uno_spellings(card: Card) -> set[str]:
    kind = card.kind
    if card.number is not None:
        words = {card.symbol, *_NUMBER_WORDS[card.number : card.number + 1]}
    else:
        words = {squash(kind.name).removeprefix("wild"), card.symbol.lower()}
        if re.fullmatch(r"\+\d", card.symbol):
            counts = (card.symbol[1], _NUMBER_WORDS[int(card.symbol[1])])
            words |= {verb + count for verb in ("draw", "plus", "+") for count in counts}
    if card.color is None:
        return {start + word for start in ("w", "wild", "") for word in words} - {""}
    names = (card.color.value, card.color.letter.lower())
    color_last = {word + name for word in words for name in names if len(word) > 1 or word.isdigit()}
    return {name + word for name in names for word in words} | color_last


@functools.lru_cache(maxsize=64)
def _spellings(rules: Ruleset) -> dict[str, list[Card]]:
    found: dict[str, list[Card]] = {}
    deck = rules.faces
    for card in deck:
        spellings = _uno_spellings(card)
        if card.is_regular:
            spellings.update(face_spellings(card.face), ["joker"] if card.face in JOKER_NAMES else [])
        for spelling in spellings:
            found.setdefault(spelling, []).append(card)
    return found | {squash(card.face): [card] for card in deck}


def cards_spelled(text: str, rules: Ruleset) -> list[Card]:
    """Every card of the deck that the text could mean."""
    return _spellings(rules).get(squash(text), [])


def no_such_card(text: str, rules: Ruleset) -> NotationError:
    known = _spellings(rules)
    if not rules.deck.has_suits and text.strip().upper() in (*SUITED_FACES, *JOKER_NAMES):
        return NotationError(f"{brief(text)} is an ordinary playing card, but these rules use the UNO deck.")
    if color := read_color(text, rules):
        return NotationError(f"{brief(text)} is only a color: say which {color} card.")
    if len(known.get("red" + squash(text), ())) == 1:
        return NotationError(f"{brief(text)} needs its color, as in {known['red' + squash(text)][0].label!r}.")
    if close := nearest(squash(text), sorted(known), cutoff=0.7):
        card = known[close][0]
        return NotationError(f"{brief(text)} isn't a card in this deck. Did you mean {card.label} ({card})?")
    example = "'QD' or 'queen of diamonds'" if rules.deck.has_suits else "'R5' or 'red 5'"
    return NotationError(f"{brief(text)} isn't a card in this deck. Write cards like {example}.")


def parse_card(text: str, rules: Ruleset = Ruleset()) -> Card:  # noqa: B008
    """The card of a ruleset's deck that the text names, in any case and spacing: `R5`, `red 5`, `Q♦`.

    Raises:
        NotationError: If it names no card of that deck, or more than one.
    """
    plain = checked_text(text, "a card")
    if not isinstance(rules, Ruleset):
        raise NotationError(f"rules must be a Ruleset, such as state.rules, not {brief(rules)}.")
    cards = cards_spelled(plain, rules)
    if not cards:
        raise no_such_card(text, rules)
    if len(cards) > 1:
        raise NotationError(f"{brief(text)} could be {listing(cards)}: say which.")
    return cards[0]


def parse_cards(text: str, rules: Ruleset) -> tuple[Card, ...]:
    """Cards apart by spaces or commas. Where names of several words could be split two ways, commas decide."""
    cards: list[Card] = []
    for part in text.split(","):
        words = part.split()
        faces = [cards_spelled(word, rules) for word in words]
        if all(len(found) == 1 and found[0].face == word.upper() for word, found in zip(words, faces, strict=True)):
            cards += [found[0] for found in faces]
            continue
        while words:
            sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
            size = next((size for size in sizes if cards_spelled(" ".join(words[:size]), rules)), 1)
            cards.append(parse_card(" ".join(words[:size]), rules))
            words = words[size:]
    return tuple(cards)
