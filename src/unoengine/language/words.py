"""The words that people type, and what each can mean on a deck."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from unoengine.language.catalogs import Catalog
from unoengine.model.cards import ALL_COLORS, JOKER_NAMES, RANK_NAMES, SUITED_FACES, Card, Color
from unoengine.model.errors import NotationError, brief
from unoengine.model.messages import Message, worded
from unoengine.model.playing_cards import NUMBER_WORDS, face_spellings, squash, suit_words
from unoengine.model.ruleset import Ruleset

MAX_TEXT_LENGTH = 200

# Each list is a key in the catalogs, where a language has as many words for it as it likes. Hosts' own catalogs
# have these keys too, so an English word is added to `_MORE_ENGLISH` and not here.
VERB_WORDS = {
    "play": "play, put, put down, lay, lay down, drop, throw, use, jump in",
    "draw": "draw, take, pick up",
    "pass": "pass, keep",
    "accept": "accept",
    "challenge": "challenge",
    "choose": "choose, pick, select",
    "uno": "uno",
    "catch": "catch, caught",
    "next": "next, next round, deal, deal the next round",
    "do": "do",
}
FILLER = (
    "a, a card, an, and, call, calling, card, cards, change, color, colour, for, i, i'd like to, i'll, i want to, "
    "i will, in, it, make, my, name, naming, now, of, ok, penalty, please, say, suit, the, then, to, with"
)
# These mean to draw, but are never part of a card's name.
TAKING = "drawing, grab a card, grab one, pull a card, hit me, a card please"
PLUS = "plus"
COLOR_CHANGE = "change, switch, make it, go, go with"
DRAW_COLOR = "draw colour, draw until, plus color, plus colour, +color, +colour"
# Beside their labels, by the English label.
OTHER_NAMES = {
    "Skip": "skip, block, stop",
    "Reverse": "reverse, rev",
    "Wild": "wild, wild card",
    "Joker": "joker",
    "Flip": "flip, flip over",
    "Skip Everyone": "skip all, skip everybody",
    "Discard All": "discard all, discard, discard everything, drop all",
    "Wild Color Roulette": "colour roulette",
    "Wild Swap Hands": "swap hand, trade hands, switch hands",
    "Wild Shuffle Hands": "shuffle hand",
    **{name: name.lower() for name in RANK_NAMES.values()},
    **{color.value: color.value for color in ALL_COLORS},
    **{color.suit_name: f"{color.suit_name}, {color.suit_name[:-1]}" for color in Color},
}
_MORE_ENGLISH = {
    VERB_WORDS["play"]: "throw down",
    VERB_WORDS["challenge"]: "bluff, bluffing",
    VERB_WORDS["uno"]: "last card",
    "pass, keep": "passing, pass turn, pass my turn, pass the turn, end turn, end my turn, skip turn, skip my turn",
    FILLER: "discard, okay, pls, plz",
    OTHER_NAMES["Wild"]: "color changer, colour changer",
    "pink": "magenta",
    "teal": "turquoise, cyan, aqua",
    "purple": "violet, lilac",
}
_COLOR_EMOJI = ("🔴🟥", "🟡🟨💛", "🟢🟩💚", "🔵🟦💙", "🩷", "🩵", "🟠🟧🧡", "🟣🟪💜")
_KIND_EMOJI = {"skip": "🚫⛔", "reverse": "🔄🔁🔃"}

Meanings: TypeAlias = dict[str, set[Any]]
"""What a phrase can be, by its part in a move.

`card` is a whole card, `rank` its number or rank, and `kind` what it does. `akin` has the cards that the phrase is
only a part of the name of, as "wild" is of a Wild Draw Four. `also` has the wilds that it can stand for when the hand
rules out its usual meaning, and `draws` those that draw that number. `known` is a word for something that this deck
may lack. A word for a `change` of color can be passed over, like `filler`. The rest are `color`, `verb` and `call`; a
table adds `seat`, `option`, `move`, `amount` ("draw 2") and `number` (its "2" alone).
"""
Entry: TypeAlias = tuple[Iterable[str], str, object]  # Some phrases, a part that they can play, and what they mean.


def checked_text(text: object, what: str) -> str:
    """Typed text, with full-width letters and the like made plain."""
    if not isinstance(text, str):
        raise NotationError(f"Expected {what} as text, not {brief(text)}.")
    if len(text) > MAX_TEXT_LENGTH:
        key = Message("The text for {what} can have {most} characters at most, not {length}.")
        raise NotationError(Message(key, what=what, most=MAX_TEXT_LENGTH, length=f"{len(text):,}"), code="not_a_move")
    return unicodedata.normalize("NFKC", text).replace("\ufeff", "")


def plain(text: str) -> str:
    return checked_text(text, Message("an action")).casefold().rstrip("!.")


def without_call(text: str) -> tuple[str, int]:
    """The text less a closing "uno", and whether it had one."""
    return re.subn(r"\s*uno$", "", plain(re.sub(r"[,!]", " ", text).strip()))


def tokens(text: str) -> list[str]:
    """The words, numbers and signs of a text, without case, accents or punctuation."""
    bare = re.sub(r"[\u0300-\u036f\ufe0e\ufe0f\ufeff'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"[^\W\d_]+|\d+|[^\w\s,.:;!?¡¿@()\"“”„«»`*-]", bare)


def is_slip(word: str, meant: str) -> bool:
    """Whether the word is `meant` with its letters jumbled, or with one after the first wrong, missing or extra."""
    if len(word) < 3 or abs(len(word) - len(meant)) > 1:
        return False
    if sorted(word) == sorted(meant):
        return True
    same = next((at for at, (a, b) in enumerate(zip(word + "?", meant + "!", strict=False)) if a != b), 0)
    return same > 0 and len(meant) > 3 and bool({word[same:], word[same + 1 :]} & {meant[same:], meant[same + 1 :]})


@functools.lru_cache(maxsize=1024)
def phrase_key(text: str) -> str:
    return squash(" ".join(tokens(text)))


@functools.lru_cache(maxsize=64)
def colors_by_word(rules: Ruleset) -> dict[str, Color]:
    """The colors by their English names, letters and suits."""
    words = {word: color for color in rules.colors for word in (color.value, color.letter.lower())}
    return words | {word: color for color in Color for word in suit_words(color)}


def _uno_spellings(card: Card) -> set[str]:
    kind = card.kind
    if card.number is not None:
        words = {card.symbol, *NUMBER_WORDS[card.number : card.number + 1]}
    else:
        words = {squash(kind.name).removeprefix("wild"), card.symbol.lower()}
        if re.fullmatch(r"\+\d", card.symbol):
            counts = (card.symbol[1], NUMBER_WORDS[int(card.symbol[1])])
            words |= {verb + count for verb in ("draw", "plus", "+") for count in counts}
    if card.color is None:
        return {start + word for start in ("w", "wild", "") for word in words} - {""}
    names = (card.color.value, card.color.letter.lower())
    color_last = {word + name for word in words for name in names if len(word) > 1 or word.isdigit()}
    return {name + word for name in names for word in words} | color_last


@functools.lru_cache(maxsize=64)
def spellings(rules: Ruleset) -> dict[str, list[Card]]:
    """The cards by their whole English names. Saved text is read by these first, so each must keep its meaning."""
    found: dict[str, list[Card]] = {}
    deck = rules.faces
    for card in deck:
        names = _uno_spellings(card)
        if card.is_regular:
            names.update(face_spellings(card.face), ["joker"] if card.face in JOKER_NAMES else [])
        for name in names:
            found.setdefault(name, []).append(card)
    return found | {squash(card.face): [card] for card in deck}


@functools.lru_cache(maxsize=64)
def vocabulary(catalog: Catalog) -> dict[str, Meanings]:
    """Every phrase that means something on the deck. A language's own hide the English ones spelled alike."""
    english = vocabulary(Catalog(catalog.rules, ())) if catalog.sources else {}
    return english | indexed(itertools.chain(_common_words(catalog), _card_words(catalog)))


def parts_of(text: str, catalog: Catalog) -> Meanings:
    """What the text can be as one phrase."""
    return vocabulary(catalog).get(phrase_key(text), {})


def is_filler(parts: Meanings) -> bool:
    return "filler" in parts and parts.keys() <= {"filler", "change", "also"}


def indexed(entries: Iterable[Entry]) -> dict[str, Meanings]:
    found: dict[str, Meanings] = {}
    for phrases, part, meaning in entries:
        for phrase in phrases:
            found.setdefault(phrase_key(phrase), {}).setdefault(part, set()).add(meaning)
    return found


def _listed(catalog: Catalog, key: str) -> list[str]:
    return catalog.typed(key) + ([] if catalog.sources else catalog.typed(_MORE_ENGLISH.get(key, "")))


def _names(catalog: Catalog, label: str) -> list[str]:
    return [worded(Message(label), catalog), *(_listed(catalog, OTHER_NAMES[label]) if label in OTHER_NAMES else ())]


def numerals(catalog: Catalog, number: int) -> list[str]:
    return [str(number), *(catalog.typed(NUMBER_WORDS[number]) if number < len(NUMBER_WORDS) else ())]


def draw_phrases(catalog: Catalog, count: int, *more: str) -> list[str]:
    """The ways to write "draw 2". Other languages may put the verb last, as in "zwei ziehen"."""
    verbs, counts = catalog.typed(VERB_WORDS["draw"]), numerals(catalog, count)
    verb_last = [f"{numeral} {verb}" for verb in verbs[:1] for numeral in counts if catalog.sources]
    return [f"{verb} {numeral}" for verb in (*verbs, *more) for numeral in counts] + verb_last


def _common_words(catalog: Catalog) -> Iterator[Entry]:
    for verb, words in VERB_WORDS.items():
        yield _listed(catalog, words), "verb", verb
    yield catalog.typed(TAKING), "verb", "draw"
    yield [catalog.rules.call], "verb", "uno"
    yield [catalog.rules.call, *_listed(catalog, VERB_WORDS["uno"])], "call", True
    yield [*_listed(catalog, FILLER), *"".join(_COLOR_EMOJI)], "filler", True
    yield catalog.typed(COLOR_CHANGE), "change", True
    for color, emoji in zip(ALL_COLORS, _COLOR_EMOJI, strict=True):
        yield [*_names(catalog, color.value), *emoji], "color" if color in catalog.rules.colors else "known", color
    for color in Color:
        yield _names(catalog, color.suit_name), "color", color
    if not catalog.sources:
        for word, color in colors_by_word(catalog.rules).items():
            if word != color.suit_name[0] or catalog.rules.deck.has_suits:  # Or "d2" would be a red 2.
                yield [word], "color", color
    # Words for cards that this deck may lack, which mustn't be taken for slips.
    for label in filter(str.istitle, OTHER_NAMES):
        yield _names(catalog, label), "known", True
    for number in range(14 if catalog.rules.deck.has_suits else len(NUMBER_WORDS)):
        yield numerals(catalog, number), "known", True


def _card_words(catalog: Catalog) -> Iterator[Entry]:
    taken = indexed(_common_words(catalog))
    if not catalog.sources:
        for spelling, cards in spellings(catalog.rules).items():
            if not any(card.is_wild for card in cards) or spelling.upper() in SUITED_FACES or "of" in spelling:
                yield from (([spelling], "card", card) for card in cards)
    for card in catalog.rules.faces:
        if card.face in SUITED_FACES:
            rank, suit = SUITED_FACES[card.face]
            ranks = [rank, *_names(catalog, RANK_NAMES[rank])] if rank in RANK_NAMES else numerals(catalog, int(rank))
            suits = [*_names(catalog, suit.suit_name), *suit_words(suit)[2:]]
            yield ranks, "rank", card
            for rank_word, suit_word in itertools.product(ranks, suits):
                yield [f"{rank_word} {suit_word}", f"{suit_word} {rank_word}"], "card", card
        elif card.face in JOKER_NAMES:
            yield _names(catalog, "Joker"), "kind", card
            yield [card.face, *(f"{name} {card.face[-1]}" for name in _names(catalog, "Joker"))], "card", card
        if card.color or card.is_regular:
            yield [catalog.say(card)], "card", card
        if card.number is not None:
            yield numerals(catalog, card.number), "rank", card
            continue
        names, akin = _kind_names(catalog, card)
        yield [*names, *_KIND_EMOJI.get(card.kind.name, "")], "kind", card
        yield akin, "akin", card
        if card.is_wild:
            yield catalog.typed(COLOR_CHANGE), "also", card
        if card.kind.until_color:
            yield catalog.typed(DRAW_COLOR), "also", card
        elif card.is_wild and card.kind.draws:
            yield draw_phrases(catalog, card.kind.draws, "+", *catalog.typed(PLUS)), "also", card
            yield numerals(catalog, card.kind.draws), "draws", card
        # One word of a longer name will do, unless it means something by itself.
        words = tokens(names[0])
        yield (word for word in words if word.isalpha() and word not in taken), "akin", card
        if card.color and not catalog.sources and not card.is_regular:
            yield (card.color.letter + name for name in names if name[-1].isdigit()), "card", card


def _kind_names(catalog: Catalog, card: Card) -> tuple[list[str], list[str]]:
    """The names of the card's kind, its label first, and the names that it shares with other kinds."""
    kind, wilds = card.kind, [*_names(catalog, "Wild"), "w"]
    names, akin = _names(catalog, kind.label), list(wilds) if kind.wild else []
    names += [kind.symbol] if len(kind.symbol) > 1 else []
    if kind.wild and not kind.symbol:
        names += wilds
    elif kind.wild:
        names += [phrase_key(names[0]).replace(phrase_key(wilds[0]), "")]
        names += [] if catalog.sources else [card.face]
    if kind.draws and not kind.until_color:
        shorts = ["+", "➕", *catalog.typed(PLUS), *([] if card.is_regular else ["d"])]
        phrases = [f"{kind.draws}+", *draw_phrases(catalog, kind.draws, *shorts)]
        (names if kind.symbol == f"+{kind.draws}" else akin).extend(phrases)
        if kind.wild:
            names += [f"{wild} {d} {n}" for wild in wilds for d in ("", "d") for n in numerals(catalog, kind.draws)]
    akin += _names(catalog, "Reverse") if kind.reverses else []
    akin += _names(catalog, "Skip") if "skip" in kind.name else []
    return names, akin
