"""Ordinary playing cards: the ways to name them, and which stand in for the wilds."""

import functools
import re
from collections.abc import Iterable

from unoengine.model.arguments import at_most, plain_int
from unoengine.model.cards import JOKER_NAMES, MAX_DECK_SIZE, RANK_NAMES, RANKS, SUITED_FACES, Card, Color
from unoengine.model.errors import SetupError, brief, listing

Faces = str | int | Card | Iterable[str | int | Card]

ALL_FACES = (*SUITED_FACES, *JOKER_NAMES)
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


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
    return [rank, NUMBER_WORDS[int(rank)], *(["t"] if rank == "10" else [])]


def face_spellings(face: str) -> list[str]:
    """The ways to type an ordinary playing card, squashed."""
    if face in JOKER_NAMES:
        return [face.lower(), f"joker{face[-1]}", squash(JOKER_NAMES[face])]
    rank, color = SUITED_FACES[face]
    return [word + joint + suit for word in rank_words(rank) for suit in suit_words(color) for joint in ("", "of")]


@functools.cache
def _faces_by_spelling() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {word: (face,) for face in ALL_FACES for word in face_spellings(face)}
    for rank in RANKS:
        all_four = tuple(face for face, (its_rank, _) in SUITED_FACES.items() if its_rank == rank)
        for word in rank_words(rank):
            plural = word + ("es" if word == "six" else "s")
            found[word] = found["all" + plural] = all_four
            if len(word) > 2:
                found[plural] = all_four
    return found


def named_faces(option: str, names: Faces) -> set[str]:
    known = _faces_by_spelling()
    if isinstance(names, str):
        names = [names] if squash(names[:100]) in known else re.split("," if "," in names else r"\s+", names)
    elif not isinstance(names, Iterable):
        names = [names]
    faces: set[str] = set()
    for name in map(plain_int, at_most(option, names, MAX_DECK_SIZE)):
        text = str(name) if isinstance(name, str | Card) else brief(name)
        key = squash(text)
        check_not_plural(f"{option}=", text)
        if key and key not in known:
            raise SetupError(f"{option} can't be {brief(name)}: name a rank, like '8', or cards, like 'AS 2H'.")
        faces.update(known.get(key, ()))
    return faces


def stand_ins(jokers: bool, wild: set[str] | None, four: set[str] | None) -> tuple[set[str], set[str]]:
    """The faces that play as a Wild, and as a Wild Draw Four. `None` asks for the usual ones."""
    wilds, fours = wild or set(), four or set()
    named = wilds | fours
    if both := wilds & fours:
        raise SetupError(f"{listing(sorted(both), 'and')} can't be both wild and wild_draw_four: name each card once.")
    if jokers:
        return wilds | ({"JK1"} - named), fours | ({"JK2"} - named)
    if named & JOKER_NAMES.keys():
        raise SetupError("A joker is named as a wild, but jokers is False: put the jokers in or name another card.")
    return named_faces("wild", "5") - named if wild is None else wilds, {"AS"} - named if four is None else fours


def rank_or_face(word: str) -> str:
    """The rank or the one card that a word names: `"J"` for `"jacks"`, `"JS"` for `"J♠"`. Else the word itself."""
    faces = _faces_by_spelling().get(squash(word[:100]), ())
    return SUITED_FACES[faces[0]][0] if len(faces) > 1 else faces[0] if faces else word


def check_not_plural(where: str, text: str, ranks: str = r"\d+") -> None:
    """Refuse a rank that is followed by a small s."""
    if found := re.fullmatch(rf"({ranks})'?s", text.strip()):
        rank, subject = found[1], f"{where}{text!r}"
        raise SetupError(f"{subject} could mean all four {rank}s or the {rank} of Spades: write '{rank}' or '{rank}S'.")
