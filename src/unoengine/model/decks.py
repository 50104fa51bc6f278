"""Decks as data: which cards there are, how many of each, and what each is worth."""

import copy
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, cast

import attrs

from unoengine.model import flip_deck
from unoengine.model.arguments import at_most, flag, known_options, one_of, plain_int, spelled, whole_number
from unoengine.model.cards import JOKER_NAMES, MAX_DECK_SIZE, RANKS, SUITED_FACES, Card, CardKind, Color, Side
from unoengine.model.errors import SetupError, brief, listing, suggestion
from unoengine.model.messages import Message
from unoengine.model.playing_cards import ALL_FACES, Faces, check_not_plural, named_faces, rank_or_face, stand_ins

V = TypeVar("V")

DeckKind = Literal["uno", "regular", "flip"]

TABLES = ("counts", "points", "kinds", "plays_as")
OPTIONS = ("kind", "jokers", "packs", "wild", "wild_draw_four", *TABLES)
_MAX_ENTRIES = 200
_USUAL_KINDS = (CardKind.SKIP, CardKind.REVERSE, CardKind.DRAW_TWO, CardKind.WILD, CardKind.WILD_DRAW_FOUR)
_KIND_FIELDS = {str(field.alias): field for field in attrs.fields(CardKind)[1:] if field.init}


class Entries(dict[str, V]):
    """One of a deck's tables: a `dict` that can't be changed, and so can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Entries, (dict(self),)

    def _frozen(self, *args: object, **kwargs: object) -> Any:
        raise attrs.exceptions.FrozenInstanceError

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _frozen


@attrs.frozen
class _Base:
    """A built-in deck, in the tables that a user's deck then changes."""

    kinds: tuple[CardKind, ...] = _USUAL_KINDS
    counts: Mapping[str, int] = Entries()
    points: Mapping[str, int] = Entries()
    plays_as: Mapping[str, str] = Entries()
    sides: tuple[Side, ...] = ("light",)


_BASES = {
    "uno": _Base(counts={"0": 1} | dict.fromkeys("123456789", 2)),
    "regular": _Base(plays_as={"J": "skip", "Q": "draw_two", "K": "reverse"}),
    "flip": _Base(flip_deck.KINDS, points=flip_deck.POINTS, sides=("light", "dark")),
}


@attrs.frozen(init=False, repr=False)
class Deck:
    """Which cards a ruleset is played with, before house rules add theirs.

    In `counts` and `points` a card is named by its number or its kind's name; on the regular deck, by its rank,
    or as one card such as `JS` or `JK1`, which wins over its rank.

    Attributes:
        kind: `"uno"`, `"regular"`, or the two-faced `"flip"`.
        jokers: Whether each regular pack has its two jokers.
        packs: How many packs are shuffled together. `None` is one pack. With the regular deck, or `max_players`
            over 10, it is the fewest that leave a card to draw after the deal and the first flip.
        wild: The faces that play as a Wild.
        wild_draw_four: The faces that play as a Wild Draw Four.
        counts: The copies in one pack: of each color or suit, or in all for a wild kind. A new kind has two of
            each color, or four wilds.
        points: What cards are worth, where that isn't their number or their kind's points.
        kinds: New kinds by name, each a `CardKind` or a mapping of its fields. One of a usual name replaces that.
        plays_as: The kind that each rank or card plays as, in place of the whole usual mapping. The others are
            numbers, from Ace 1 to King 13. `None` is the usual mapping.
    """

    kind: DeckKind
    jokers: bool
    packs: int | None
    # Only the faces that the user named. `attrs.evolve` passes these on, so a change of `jokers` changes the rest.
    _wild: tuple[str, ...] | None = attrs.field(eq=False)
    _wild_draw_four: tuple[str, ...] | None = attrs.field(eq=False)
    counts: Mapping[str, int] = Entries()
    points: Mapping[str, int] = Entries()
    kinds: Mapping[str, CardKind] = Entries()
    plays_as: Mapping[str, str] | None = None
    wild: tuple[str, ...] = attrs.field(init=False)
    wild_draw_four: tuple[str, ...] = attrs.field(init=False)

    def __init__(
        self,
        kind: DeckKind = "uno",
        *,
        jokers: bool | None = None,
        packs: int | None = None,
        wild: Faces | None = None,
        wild_draw_four: Faces | None = None,
        counts: Mapping[Any, int] | None = None,
        points: Mapping[Any, int] | None = None,
        kinds: Mapping[str, CardKind | Mapping[str, Any]] | None = None,
        plays_as: Mapping[Any, str] | None = None,
        **unknown: object,
    ) -> None:
        store = functools.partial(object.__setattr__, self)
        known_options(Message("The deck"), unknown, OPTIONS)
        store("kind", one_of(Message("The deck's kind"), kind, list(_BASES)))
        store("jokers", self.has_suits if jokers is None else flag("jokers", jokers))
        wilds = None if wild is None else named_faces("wild", wild)
        fours = None if wild_draw_four is None else named_faces("wild_draw_four", wild_draw_four)
        if not self.has_suits and (self.jokers or wilds or fours):
            key = Message("jokers, wild and wild_draw_four belong to the regular deck: set kind to 'regular'.")
            raise SetupError(key)
        if not self.has_suits and plays_as is not None:
            raise SetupError("plays_as belongs to the regular deck: set kind to 'regular', or use kinds and counts.")
        if len(self.sides) > 1 and counts:
            raise SetupError("counts can't change a two-faced deck, whose faces come in fixed pairs: use packs.")
        store("kinds", Entries({name: _kind(name, item) for name, item in _entries("kinds", kinds).items()}))
        store("plays_as", None if plays_as is None else self._checked_roles(plays_as))
        store("counts", self._checked_numbers("counts", counts, MAX_DECK_SIZE))
        store("points", self._checked_numbers("points", points, 10_000))
        self._store_wilds(wilds, fours)
        store("packs", None)
        size = _checked_size(copy.copy(self))  # A copy, since the cache keeps it and `packs` is yet to be set.
        if packs is not None:
            what = Message("packs (a deck holds {limit:,} cards at most)", limit=MAX_DECK_SIZE)
            packs = whole_number(what, packs, 1, MAX_DECK_SIZE // size)
        store("packs", None if packs == 1 and not self.has_suits else packs)

    @property
    def has_suits(self) -> bool:
        """Whether its cards are ordinary playing cards, whose colors go by the names of suits."""
        return self.kind == "regular"

    @property
    def sides(self) -> tuple[Side, ...]:
        """`("light",)`, or for a two-faced deck `("light", "dark")`."""
        return _BASES[self.kind].sides

    def color_name(self, color: Color) -> str:
        """What players call a color with this deck: `"red"`, or `"diamonds"`."""
        return color.suit_name if self.has_suits else color.value

    def __repr__(self) -> str:
        usual = Deck(self.kind, jokers=self.jokers, plays_as=None if self.plays_as is None else {})
        mine, theirs = deck_options(self), deck_options(usual) | {"jokers": self.has_suits, "plays_as": None}
        changed = [f"{name}={value!r}" for name, value in mine.items() if value != theirs.get(name)]
        return f"Deck({', '.join([repr(self.kind), *changed])})"

    @property
    def _all_kinds(self) -> dict[str, CardKind]:
        """In the deck's order: the usual kinds, then the new ones by name."""
        return {kind.name: kind for kind in _BASES[self.kind].kinds} | dict(sorted(self.kinds.items()))

    def _checked_roles(self, given: object) -> Entries[str]:
        kinds = [*self._all_kinds, "number"]
        wilds = [name for name, kind in self._all_kinds.items() if kind.wild]
        roles = _named("plays_as", given, [*RANKS, *(JOKER_NAMES if self.jokers else ())])
        for name, kind in roles.items():  # A joker has no suit, so it can only be a wild.
            roles[name] = one_of(f"plays_as.{name}", spelled(kind, kinds), wilds if name in JOKER_NAMES else kinds)
        return Entries(roles)

    def _checked_numbers(self, table: str, given: object, most: int) -> Entries[int]:
        names = [*RANKS, *JOKER_NAMES] if self.has_suits else []
        if table == "points" or not self.has_suits:
            names += self._all_kinds
        entries = _named(table, given, names, numbers=not self.has_suits)
        return Entries({name: whole_number(f"{table}.{name}", value, 0, most) for name, value in entries.items()})

    def _store_wilds(self, wilds: set[str] | None, fours: set[str] | None) -> None:
        if self.plays_as is not None or not self.has_suits:
            usual, found = stand_ins(self.jokers, set(), set()), stand_ins(self.jokers, wilds or set(), fours or set())
        else:
            usual, found = stand_ins(self.jokers, None, None), stand_ins(self.jokers, wilds, fours)
        for name, faces, by_default in zip(("wild", "wild_draw_four"), found, usual, strict=True):
            ordered = tuple(face for face in ALL_FACES if face in faces and face not in (self.plays_as or ()))
            named = tuple(face for face in ordered if not (self.jokers and face in by_default))
            object.__setattr__(self, name, ordered)
            object.__setattr__(self, f"_{name}", None if found == usual else named)


@functools.lru_cache(maxsize=64)
def _checked_size(deck: Deck) -> int:
    copies = [entry for side in deck.sides for entry in _copies(deck, side) if entry[1]]
    size = sum(count for _, count in copies) // len(deck.sides)
    if not 0 < size <= MAX_DECK_SIZE:
        raise SetupError(f"counts makes a pack of {size:,} cards; it must have from 1 to {MAX_DECK_SIZE:,}.")
    cards = [card for card, _ in copies]
    for name, kind in deck.kinds.items():
        if name not in deck.counts and all(card.kind is not kind for card in cards):
            remedy = "name it in plays_as" if deck.has_suits else f"use {listing(deck._all_kinds)}"
            raise SetupError(f"kinds.{name} is the kind of no card in this deck: {remedy}.")
        if kind.flips and len(deck.sides) == 1:
            raise SetupError(f"kinds.{name} flips, but this deck's cards have one face.")
    if alike := written_alike(cards):
        keys = [f"kinds.{card.kind}" if card.kind.name in deck.kinds else card.kind.name for card in alike]
        raise SetupError(f"{listing(keys, 'and')} have one symbol, {alike[0].symbol!r}: give one another.")
    return size


def deck_options(deck: Deck) -> dict[str, Any]:
    """The arguments that build a deck again, as plain values, less those that its kind has no use for."""
    names = OPTIONS[:5] if deck.has_suits else ("kind", "packs")
    options = {name: getattr(deck, name) for name in names}
    tables = {name: dict(getattr(deck, name)) for name in TABLES if getattr(deck, name)}
    if deck.kinds:
        tables["kinds"] = {name: _kind_options(kind) for name, kind in deck.kinds.items()}
    return options | tables | ({"plays_as": {}} if deck.plays_as == {} else {})


def _kind_options(kind: CardKind) -> dict[str, Any]:
    return {name: getattr(kind, f.name) for name, f in _KIND_FIELDS.items() if getattr(kind, f.name) != f.default}


def _entries(table: str, given: object) -> dict[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise SetupError(f"{table} must be a mapping, such as {{'wild': ...}}, not {brief(given)}.")
    return dict(at_most(table, (given or {}).items(), _MAX_ENTRIES))


def _named(table: str, given: object, names: Sequence[str], *, numbers: bool = False) -> dict[str, Any]:
    """A table's entries, each under the proper name of its card: one of `names`, or else a number or a suited card."""
    found: dict[str, Any] = {}
    for key, value in _entries(table, given).items():
        text = key.strip() if isinstance(key, str) else key.name if isinstance(key, CardKind) else brief(plain_int(key))
        if not numbers:
            check_not_plural(f"In {table}, ", text, r"\d+|[AJQK]")
        name = spelled(text if numbers else rank_or_face(text), names)
        if name not in names and not (re.fullmatch(r"[1-9]?[0-9]", name) if numbers else name in SUITED_FACES):
            others = "A number is from 0 to 99." if numbers else "One card is written like JS or 10H."
            raise SetupError(f"{table} can't name {brief(key)} on this deck. {suggestion(text, names)} {others}")
        if name in found:
            raise SetupError(f"{table} names {name} twice: keep one.")
        found[name] = value
    return found


def _kind(name: object, given: object) -> CardKind:
    where = f"kinds.{name if isinstance(name, str) and name.isidentifier() else brief(name)}"
    if isinstance(given, Mapping):
        known_options(where, given, list(_KIND_FIELDS))
        if missing := [key for key in ("symbol", "points") if key not in given]:
            raise SetupError(f"{where} needs {listing(missing, 'and')}.")
        try:
            given = CardKind(cast("str", name), **given)
        except SetupError as error:
            raise SetupError(f"In {where}: {error}") from None
    if not isinstance(given, CardKind) or given.name != name:
        raise SetupError(f"{where} must be a mapping of fields or a CardKind of that name, not {brief(given)}.")
    if name == "number" or (name == "wild" and not given.wild):
        raise SetupError(f"{where} can't be changed that way: give the new kind a name of its own.")
    return given


def written_alike(cards: Iterable[Card]) -> tuple[Card, Card] | None:
    """Two different cards that have one face, or two kinds that would match each other."""
    seen: dict[object, Card] = {}
    for card in dict.fromkeys(cards):
        for mark in (card.face, (card.is_wild, card.symbol)):
            other = seen.setdefault(mark, card)
            if other.kind is not card.kind or (other.face == card.face and other is not card):
                return card, other
    return None


@functools.lru_cache(maxsize=64)
def one_pack(deck: Deck, side: Side = "light", *, plain_wild: bool = False) -> tuple[Card, ...]:
    """One pack in its fixed order. Every seeded deal depends on this order, so it never changes."""
    return tuple(card for card, count in _copies(deck, side, plain_wild) for _ in range(count))


def _copies(deck: Deck, side: Side, plain_wild: bool = False) -> Iterator[tuple[Card, int]]:
    base, kinds = _BASES[deck.kind], deck._all_kinds
    counts, points = {**base.counts, **deck.counts}, {**base.points, **deck.points}

    def card(name: str, color: Color | None, face: str = "", rank: str = "") -> Card:
        own_points = points.get(face, points.get(rank))
        if name.isdigit():
            return Card(CardKind.NUMBER, color, int(name), face=face, points=own_points if face else points.get(name))
        kind = kinds["wild" if plain_wild and kinds[name].challengeable else name]
        worth = points.get(kind.name) if own_points is None else own_points
        return Card(kind, None if kind.wild else color, face=face, points=worth)

    if deck.has_suits:
        roles = base.plays_as if deck.plays_as is None else deck.plays_as
        stand_in = dict.fromkeys(deck.wild, "wild") | dict.fromkeys(deck.wild_draw_four, "wild_draw_four")
        for face in (*SUITED_FACES, *(JOKER_NAMES if deck.jokers else ())):
            rank, suit = SUITED_FACES.get(face, (face, None))
            role = roles.get(face) or stand_in.get(face) or roles.get(rank, "number")
            name = str(RANKS.index(rank) + 1) if role == "number" else role
            yield card(name, suit, face, rank), counts.get(face, counts.get(rank, 1))
    elif len(deck.sides) > 1:
        yield from ((card(name, color), 1) for name, color in flip_deck.faces(side))
    else:
        colored = [*sorted(filter(str.isdigit, counts), key=int), *(name for name in kinds if not kinds[name].wild)]
        yield from ((card(name, color), counts.get(name, 2)) for color in Color for name in colored)
        yield from ((card(name, None), counts.get(name, 4)) for name in kinds if kinds[name].wild)
