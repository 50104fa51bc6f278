"""The UNO deck, and the regular deck with its mapping."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Literal

import attrs

from unoengine.model.arguments import at_most, flag, known_options, one_of, plain_int, whole_number
from unoengine.model.cards import (
    DRAW_TWO,
    JOKER_NAMES,
    NUMBER,
    RANK_NAMES,
    RANKS,
    REVERSE,
    SKIP,
    SUITED_FACES,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Color,
)
from unoengine.model.errors import SetupError, brief, listing

MAX_DECK_SIZE = 1_000

Faces = str | int | Card | Iterable[str | int | Card]

_COURT = {"J": SKIP, "Q": DRAW_TWO, "K": REVERSE}
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def squash(text: str) -> str:
    """Drop case, spacing and hyphens, except that two numbers stay apart."""
    spaced = re.sub(r"[\s_\-\ufe0e\ufe0f]+", " ", text.casefold()).strip()
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)


def suit_words(color: Color) -> list[str]:
    hollow = {"♦": "♢", "♥": "♡", "♣": "♧", "♠": "♤"}[color.suit]
    return [color.suit_name, color.suit_name[:-1], color.suit_name[0], color.suit, hollow]


def rank_words(rank: str) -> list[str]:
    if rank in RANK_NAMES:
        return [rank.lower(), RANK_NAMES[rank].lower()]
    return [rank, _NUMBER_WORDS[int(rank) - 2], *(["t"] if rank == "10" else [])]


def face_spellings(face: str) -> list[str]:
    """The ways to type an ordinary playing card, squashed."""
    if face in JOKER_NAMES:
        return [face.lower(), f"joker{face[-1]}", squash(JOKER_NAMES[face])]
    rank, color = SUITED_FACES[face]
    return [word + joint + suit for word in rank_words(rank) for suit in suit_words(color) for joint in ("", "of")]


@functools.cache
def _faces_by_spelling() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {
        spelling: (face,) for face in (*SUITED_FACES, *JOKER_NAMES) for spelling in face_spellings(face)
    }
    for rank in RANKS:
        all_four = tuple(face for face, (its_rank, _) in SUITED_FACES.items() if its_rank == rank)
        for word in rank_words(rank):
            plural = word + ("es" if word == "six" else "s")
            found[word] = found["all" + plural] = all_four
            if len(word) > 2:
                found[plural] = all_four
    return found


def _named_faces(option: str, names: Faces) -> set[str]:
    known = _faces_by_spelling()
    if isinstance(names, str):
        names = [names] if squash(names[:100]) in known else re.split("," if "," in names else r"\s+", names)
    elif not isinstance(names, Iterable):
        names = [names]
    faces: set[str] = set()
    for name in map(plain_int, at_most(option, names, MAX_DECK_SIZE)):
        text = str(name) if isinstance(name, str | Card) else brief(name)
        key = squash(text)
        if re.fullmatch(r"\d+'?s", text.strip()):
            rank = key.rstrip("'s")
            raise SetupError(
                f"{option}={text!r} could mean all four {rank}s or the {rank} of Spades: write '{rank}' or '{rank}S'."
            )
        if key and key not in known:
            raise SetupError(f"{option} can't be {brief(name)}: name a rank, like '8', or cards, like 'AS 2H'.")
        faces.update(known.get(key, ()))
    return faces


def _stand_ins(jokers: bool, wild: set[str] | None, four: set[str] | None) -> tuple[set[str], set[str]]:
    wilds, fours = wild or set(), four or set()
    named = wilds | fours
    if both := wilds & fours:
        raise SetupError(f"{listing(sorted(both), 'and')} can't be both wild and wild_draw_four: name each card once.")
    if jokers:
        return wilds | ({"JK1"} - named), fours | ({"JK2"} - named)
    if named & JOKER_NAMES.keys():
        raise SetupError("A joker is named as a wild, but jokers is False: put the jokers in or name another card.")
    return (
        _named_faces("wild", "5") - named if wild is None else wilds,
        {"AS"} - named if four is None else fours,
    )


@attrs.frozen(init=False, repr=False)
class Deck:
    """Which cards a ruleset is played with, before house rules add theirs.

    Attributes:
        kind: `"uno"` or `"regular"`.
        jokers: Whether each regular pack has its two jokers.
        packs: How many packs are shuffled together. `None` is one UNO pack, or the fewest regular packs
            that leave a card to draw after the deal and the first flip.
        wild: The faces that play as a Wild.
        wild_draw_four: The faces that play as a Wild Draw Four.
    """

    kind: Literal["uno", "regular"]
    jokers: bool
    packs: int | None
    wild: tuple[str, ...]
    wild_draw_four: tuple[str, ...]

    def __init__(
        self,
        kind: Literal["uno", "regular"] = "uno",
        *,
        jokers: bool | None = None,
        packs: int | None = None,
        wild: Faces | None = None,
        wild_draw_four: Faces | None = None,
        **unknown: object,
    ) -> None:
        known_options("The deck", unknown, [field.name for field in attrs.fields(Deck)])
        regular = one_of("The deck's kind", kind, ("uno", "regular")) == "regular"
        jokers = regular if jokers is None else flag("jokers", jokers)
        wilds, fours = (
            None if names is None else _named_faces(option, names)
            for option, names in (("wild", wild), ("wild_draw_four", wild_draw_four))
        )
        if not regular and (jokers or wilds or fours):
            raise SetupError("jokers, wild and wild_draw_four belong to the regular deck: set kind to 'regular'.")
        if packs is not None:
            most = MAX_DECK_SIZE // (52 + 2 * jokers if regular else 108)
            packs = whole_number(f"packs (a deck holds {MAX_DECK_SIZE:,} cards at most)", packs, 1, most)
        wilds, fours = _stand_ins(jokers, wilds, fours) if regular else (set(), set())
        faces = (*SUITED_FACES, *JOKER_NAMES)
        self.__attrs_init__(
            kind,
            jokers,
            None if packs == 1 and not regular else packs,
            tuple(face for face in faces if face in wilds),
            tuple(face for face in faces if face in fours),
        )

    def __repr__(self) -> str:
        usual = Deck(self.kind, jokers=self.jokers)
        changed = [name for name in ("packs", "wild", "wild_draw_four") if getattr(self, name) != getattr(usual, name)]
        if self.kind == "regular" and not self.jokers:
            changed.insert(0, "jokers")
        return f"Deck({', '.join([repr(self.kind), *(f'{name}={getattr(self, name)!r}' for name in changed)])})"


@functools.lru_cache(maxsize=64)
def one_pack(deck: Deck, *, plain_wild: bool) -> tuple[Card, ...]:
    """One pack in its fixed order. Every seeded deal depends on this order, so it never changes."""
    four = WILD if plain_wild else WILD_DRAW_FOUR
    cards: list[Card] = []
    if deck.kind == "uno":
        for color in Color:
            cards += [Card(NUMBER, color, number) for number in range(10) for _ in range(2 if number else 1)]
            cards += [Card(kind, color) for kind in (SKIP, REVERSE, DRAW_TWO) for _ in range(2)]
        return (*cards, *[Card(WILD)] * 4, *[Card(four)] * 4)
    for face in (*SUITED_FACES, *(JOKER_NAMES if deck.jokers else ())):
        if face in deck.wild or face in deck.wild_draw_four:
            cards.append(Card(WILD if face in deck.wild else four, face=face))
            continue
        rank, color = SUITED_FACES[face]
        number = None if rank in _COURT else RANKS.index(rank) + 1
        cards.append(Card(_COURT.get(rank, NUMBER), color, number, face=face))
    return tuple(cards)
