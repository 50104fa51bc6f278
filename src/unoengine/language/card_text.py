"""Reading cards and colors as people type them."""

from unoengine.language.catalogs import Catalog, Language, catalog
from unoengine.language.phrases import cards_meant, readings
from unoengine.language.words import checked_text, colors_by_word, is_slip, spellings, tokens, vocabulary
from unoengine.model.cards import Card, Color
from unoengine.model.errors import NotationError, brief, nearest
from unoengine.model.messages import Message, either, on_deck
from unoengine.model.playing_cards import ALL_FACES, squash
from unoengine.model.ruleset import Ruleset

_LONGEST_NAME = 5


def read_color(text: str, rules: Ruleset) -> Color | None:
    """The color that an English name, a letter or a suit stands for."""
    return colors_by_word(rules).get(squash(text))


def cards_spelled(text: str, rules: Ruleset) -> list[Card]:
    """Every card of the deck that has the text as its whole English name."""
    return spellings(rules).get(squash(text), [])


def could_be(text: str, items: list[str]) -> Message:
    return Message("{text} could be {items}: say which.", text=brief(text), items=either(items))


def no_such_card(text: str, words: Catalog) -> Message:
    """Why the text isn't one card."""
    shown = brief(text)
    if not words.rules.deck.has_suits and text.strip().upper() in ALL_FACES:
        return Message("{text} is an ordinary playing card, but these rules use the UNO deck.", text=shown)
    cards = cards_meant(text, words, in_a_play=True)
    if len(cards) > 1 and len({card.color for card in cards}) == len(cards):
        return Message("{text} needs its color, as in '{card}'.", text=shown, card=cards[0])
    if len(cards) > 1:
        return could_be(text, [card.face for card in cards])
    for reading in readings(text, vocabulary(words)):
        if reading.akin is None and len(reading.colors) == 1 and reading.verbs <= {"play"}:
            return Message("{text} is only a color: say which {color} card.", text=shown, color=reading.colors[0])
    advice = Message("Write cards like {examples}.", examples=Message("'R5' or 'red 5'"))
    if len(close := cards or cards_meant(without_slips(text, words), words, in_a_play=True)) == 1:
        advice = Message("Did you mean {card} ({face})?", card=close[0], face=close[0].face)
    return Message("{text} isn't a card in this deck. {advice}", text=shown, advice=advice)


def without_slips(text: str, words: Catalog) -> str:
    """The text with each misspelt word put right. A word that means something is never changed into another."""
    known = vocabulary(words)
    spelt = sorted(filter(str.isalpha, known))

    def meant(word: str) -> str:
        if word in known or not word.isalpha():
            return word[0] if word not in known and word == word[0] * 2 else word
        slips = [other for other in spelt if is_slip(word, other)]
        jumbled = (other for other in slips if sorted(other) == sorted(word))
        return next(jumbled, None) or nearest(word, slips or spelt, cutoff=0.75) or word

    return " ".join(map(meant, tokens(text)[: _LONGEST_NAME * 2]))


def parse_card(text: str, rules: Ruleset = Ruleset(), *, language: Language = "en") -> Card:  # noqa: B008
    """The card of a ruleset's deck that the text names, in any case, spacing and order: `R5`, `5 red`, `Q♦`.

    The words of `language`, which is as for `say`, are read beside the English ones.

    Raises:
        NotationError: If it names no card of that deck, or more than one.
    """
    plain = checked_text(text, Message("a card"))
    if not isinstance(rules, Ruleset):
        raise NotationError(f"rules must be a Ruleset, such as state.rules, not {brief(rules)}.")
    words = catalog(language, rules)
    spelled = cards_spelled(plain, rules)
    if len(found := spelled or cards_meant(plain, words)) == 1:
        return found[0]
    problem = could_be(text, [card.face for card in spelled]) if spelled else no_such_card(text, words)
    raise NotationError(on_deck(problem, rules.deck.has_suits), code="ambiguous" if spelled else "unreadable")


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
