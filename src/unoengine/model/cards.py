"""Colors, kinds of card, and cards."""

from __future__ import annotations

import enum
import functools
import itertools
import re
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, ClassVar, Literal

import attrs

from unoengine.model.arguments import T, arguments_of, flag, one_of, whole_number
from unoengine.model.drawable import Drawable
from unoengine.model.errors import SetupError, UnoError, brief
from unoengine.model.messages import Name

MAX_DECK_SIZE = 1_000

Side = Literal["light", "dark"]


class _FourListed(enum.EnumType):
    """Programs loop over `Color` for the four usual colors, so the dark ones aren't listed."""

    def __iter__(cls: type[T]) -> Iterator[T]:
        return itertools.islice(enum.EnumType.__iter__(cls), 4)

    def __reversed__(cls: type[T]) -> Iterator[T]:
        return reversed(list(_FourListed.__iter__(cls)))

    def __len__(cls) -> int:
        return 4


class Color(StrEnum, metaclass=_FourListed):
    """A color of the UNO deck, and the suit that stands for it in a regular one.

    `list(Color)` is the first four. The others are the dark side of a two-faced deck: see `Ruleset.colors`.
    """

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PINK = "pink"
    TEAL = "teal"
    ORANGE = "orange"
    PURPLE = "purple"

    @property
    def suit(self) -> str:
        """The suit's symbol: ♦, ♥, ♣ or ♠. A dark color has a shape instead."""
        return _MARKS[self][1]

    @property
    def suit_name(self) -> str:
        """The suit's name, such as `"diamonds"`."""
        return _MARKS[self][2]

    @property
    def letter(self) -> str:
        """The letter that opens a card's text form: R, Y, G or B; P, T, O or V."""
        return _MARKS[self][0]

    def __repr__(self) -> str:
        return f"Color.{self.name}"


_MARKS = {
    Color.RED: ("R", "♦", "diamonds"),
    Color.YELLOW: ("Y", "♥", "hearts"),
    Color.GREEN: ("G", "♣", "clubs"),
    Color.BLUE: ("B", "♠", "spades"),
    Color.PINK: ("P", "●", "circles"),
    Color.TEAL: ("T", "▲", "triangles"),
    Color.ORANGE: ("O", "■", "squares"),
    Color.PURPLE: ("V", "✚", "crosses"),
}
ALL_COLORS = tuple(_MARKS)
COLORS = tuple(Color)
SIDE_COLORS: Mapping[Side, tuple[Color, ...]] = {"light": COLORS, "dark": ALL_COLORS[len(COLORS) :]}
COLOR_BY_LETTER = {color.letter: color for color in ALL_COLORS}
_COLOR_ORDER = {color: index for index, color in enumerate([*ALL_COLORS, None])}
_COLOR_BY_NAME = {color.value: color for color in ALL_COLORS}

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
SUITED_FACES = {rank + color.suit_name[0].upper(): (rank, color) for color in Color for rank in RANKS}
JOKER_NAMES = {"JK1": "First Joker", "JK2": "Second Joker"}


def plain_color(value: Any) -> Any:
    """Turn a color's name into the `Color`, and leave anything else as it is."""
    return _COLOR_BY_NAME.get(value, value) if isinstance(value, str) else value


class _Interned(type):
    """Makes equal instances one object, so that comparing and hashing them costs no Python call."""

    _instances: ClassVar[weakref.WeakValueDictionary[tuple[Any, ...], Any]] = weakref.WeakValueDictionary()
    _lock = threading.Lock()

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        made = super().__call__(*args, **kwargs)
        with _Interned._lock:
            return _Interned._instances.setdefault((cls, *arguments_of(made).values()), made)


def _rebuild(cls: type[T], arguments: dict[str, Any]) -> T:
    """For `__reduce__`, which can't pass keyword arguments itself. Pickles name it, so it stays here."""
    return cls(**arguments)


@attrs.frozen(eq=False, repr=False)
class CardKind(metaclass=_Interned):
    """What a card is and does, apart from its color and number.

    The usual kinds are `CardKind.NUMBER`, `SKIP`, `REVERSE`, `DRAW_TWO`, `WILD` and `WILD_DRAW_FOUR`. A house
    rule adds its own in `Rule.deck`, and gives it any effect beyond these fields in `Rule.after_play`.

    Attributes:
        name: Lower-case words joined by `_`, such as `"draw_two"`.
        symbol: What follows the color's letter, or a wild's `W`, in the text form: capitals, digits and `+`.
        points: Its worth when left in a hand. A number card is worth its number instead.
        wild: Whether it goes on anything and names a color.
        draws: How many cards the next seat draws, losing its turn.
        skips: How many seats are passed over.
        reverses: Whether it turns the direction of play.
        challengeable: Whether the ruleset's `draw_four` governs it, so that it can be restricted or challenged.
            It is for wilds that draw. Left out, only the Wild Draw Four is.
        until_color: Whether, after `draws` cards, the victim draws on until it has one of the color named.
        again: Whether its player takes another turn.
        names_color: For a wild, `False` if it is played without a color, and leaves the one in force.
        flips: Whether it turns every card over. It needs a two-faced deck.
        text: What it does, in a sentence for the rule sheet. Left out, the sheet goes by the fields above.
    """

    NUMBER: ClassVar[CardKind]
    SKIP: ClassVar[CardKind]
    REVERSE: ClassVar[CardKind]
    DRAW_TWO: ClassVar[CardKind]
    WILD: ClassVar[CardKind]
    WILD_DRAW_FOUR: ClassVar[CardKind]

    name: str
    symbol: str = attrs.field(kw_only=True)
    points: int = attrs.field(kw_only=True)
    wild: bool = attrs.field(default=False, kw_only=True)
    draws: int = attrs.field(default=0, kw_only=True)
    skips: int = attrs.field(default=0, kw_only=True)
    reverses: bool = attrs.field(default=False, kw_only=True)
    # An argument that has a derived default is kept only if it differs, so that `attrs.evolve` derives it afresh.
    _challengeable: bool | None = attrs.field(default=None, kw_only=True)
    until_color: bool = attrs.field(default=False, kw_only=True)
    again: bool = attrs.field(default=False, kw_only=True)
    names_color: bool = attrs.field(default=True, kw_only=True)
    flips: bool = attrs.field(default=False, kw_only=True)
    text: str = attrs.field(default="", kw_only=True)
    challengeable: bool = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", self.name):
            raise SetupError(f"A card kind's name must be like 'draw_two', not {brief(self.name)}.")
        if self.name in ("number", "wild"):
            if self.symbol != "":
                advice = f"give a kind with the symbol {brief(self.symbol)} a name of its own"
                raise SetupError(f"The name {self.name!r} belongs to the usual kind, which has no symbol: {advice}.")
        elif not isinstance(self.symbol, str) or not re.fullmatch(r"[A-Z+][A-Z0-9+]{0,11}", self.symbol):
            wanted = "up to 12 capitals, digits or '+', and not start with a digit (like 'SWAP' or '+3')"
            raise SetupError(f"A card kind's symbol must be {wanted}, not {brief(self.symbol)}.")
        for name, high in (("points", 10_000), ("draws", 1_000), ("skips", 100)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 0, high))
        for name in ("wild", "reverses", "until_color", "again", "names_color", "flips"):
            flag(name, getattr(self, name))
        if not isinstance(self.text, str) or len(self.text) > 300:
            raise SetupError(f"text must be a sentence of up to 300 characters, not {brief(self.text)}.")
        fields = (self.name, self.symbol, self.points, self.wild, self.draws, self.skips, self.reverses)
        usual = fields == ("wild_draw_four", "+4", 50, True, 4, 0, False)
        challengeable = usual if self._challengeable is None else flag("challengeable", self._challengeable)
        object.__setattr__(self, "challengeable", challengeable)
        object.__setattr__(self, "_challengeable", None if challengeable == usual else challengeable)
        for name in ("challengeable", "until_color"):
            if getattr(self, name) and not (self.wild and self.draws):
                raise SetupError(f"{name} is for a wild that draws: give {self.name} wild=True and draws.")
        if not self.names_color and not self.wild:
            raise SetupError(f"names_color is for wilds: a {self.label} card has a color of its own.")

    @property
    def label(self) -> str:
        """The name as a player reads it: `"Draw Two"`."""
        return self.name.replace("_", " ").title()

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<CardKind {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (CardKind, arguments_of(self))


NUMBER = CardKind.NUMBER = CardKind("number", symbol="", points=0)
SKIP = CardKind.SKIP = CardKind("skip", symbol="S", points=20, skips=1)
REVERSE = CardKind.REVERSE = CardKind("reverse", symbol="R", points=20, reverses=True)
DRAW_TWO = CardKind.DRAW_TWO = CardKind("draw_two", symbol="+2", points=20, draws=2)
WILD = CardKind.WILD = CardKind("wild", symbol="", points=50, wild=True)
WILD_DRAW_FOUR = CardKind.WILD_DRAW_FOUR = CardKind("wild_draw_four", symbol="+4", points=50, wild=True, draws=4)


@attrs.frozen(eq=False, repr=False)
class Card(Drawable, metaclass=_Interned):
    """One card. Get the usual ones from `parse_card`; build one only for a new `CardKind`.

    Attributes:
        kind: What the card does.
        color: `None` for a wild.
        number: `None` for anything but a number card.
        face: What is printed on it, which is also its text form: `"R5"`, or `"QD"` in a regular deck.
        symbol: What it matches on besides color: its number, or its kind's symbol.
        points: Its worth when left in a hand: by default its number, or its kind's points.
        is_wild: Whether it goes on anything and names a color.
    """

    kind: CardKind
    color: Color | None = attrs.field(default=None, converter=plain_color)
    number: int | None = None
    # Like `CardKind._challengeable`, these two are kept only where they differ from their derived defaults.
    _face: str = attrs.field(default="", kw_only=True)
    _points: int | None = attrs.field(default=None, kw_only=True)
    face: str = attrs.field(init=False)
    symbol: str = attrs.field(init=False)
    points: int = attrs.field(init=False)
    is_wild: bool = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        kind, store = self.kind, object.__setattr__
        if not isinstance(kind, CardKind):
            raise SetupError(f"A card's kind must be a CardKind, not {brief(kind)}. For text, use parse_card.")
        if not kind.wild:
            if self.color is None:
                raise SetupError(f"A {kind.label} card needs a color, unless its kind is made with wild=True.")
            if not isinstance(self.color, Color):
                one_of(f"The color of a {kind.label} card", self.color, [color.value for color in COLORS])
        elif self.color is not None:
            raise SetupError(f"A {kind.label} card has no color of its own: leave it out.")
        if kind is NUMBER:
            store(self, "number", whole_number("A number card's number", self.number, 0, 99))
        elif self.number is not None:
            raise SetupError(f"A {kind.label} card has no number: leave it out.")
        store(self, "symbol", sys.intern(kind.symbol if self.number is None else str(self.number)))
        usual = kind.points if self.number is None else self.number
        store(self, "points", usual if self._points is None else whole_number("points", self._points, 0, 10_000))
        store(self, "_points", None if self.points == usual else self.points)
        store(self, "is_wild", kind.wild)
        own_face = (self.color.letter if self.color else "W") + self.symbol
        if self._face != "":
            one_of("A card's face", self._face, [own_face, *SUITED_FACES, *JOKER_NAMES])
        store(self, "face", self._face or own_face)
        store(self, "_face", "" if self.face == own_face else self.face)

    @property
    def plays_as(self) -> Card:
        """The UNO card that this one is to the rules: itself, unless it is from a regular deck."""
        return Card(self.kind, self.color, self.number) if self.is_regular else self

    @property
    def is_regular(self) -> bool:
        """Whether its face is that of an ordinary playing card."""
        return self.face in SUITED_FACES or self.face in JOKER_NAMES

    @property
    def label(self) -> str:
        """Its name as a player reads it: `"Red 5"`, `"Wild Draw Four"`, `"Queen of Diamonds"`."""
        return str(self._message())

    @property
    def _asks_color(self) -> bool:
        """Whether a play of it names a color."""
        return self.is_wild and self.kind.names_color

    def _message(self) -> Name:
        return card_name(self.face, self.kind.label, self.color, self.number)

    def __str__(self) -> str:
        return self.face

    def __repr__(self) -> str:
        return f"<Card {self.face}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (Card, arguments_of(self))


@functools.lru_cache(maxsize=1024)
def card_name(face: str, kind: str = "", color: Color | None = None, number: int | None = None) -> Name:
    """A card's label. For an ordinary playing card, the face is enough."""
    if face in SUITED_FACES:
        rank, suit = SUITED_FACES[face]
        return Name(f"{{rank}} of {suit.suit_name.title()}", rank=rank_name(rank))
    if color is None:
        return Name(JOKER_NAMES.get(face, kind))
    return Name(f"{color.title()} {{name}}", name=Name(kind) if number is None else number)


def rank_name(rank: str) -> Name:
    """The name of a rank, or of a number of the UNO deck."""
    return Name(RANK_NAMES[rank]) if rank in RANK_NAMES else Name("{number}", number=rank)


def sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards as a player holds them: by color, with the numbers upward and then the actions, and wilds last."""
    listed = list(cards) if isinstance(cards, Iterable) else [None]
    if not all(isinstance(card, Card) for card in listed):
        raise UnoError(f"sorted_cards takes Cards, such as view.hand, not {brief(cards)}.")
    return tuple(sorted(listed, key=lambda c: (_COLOR_ORDER[c.color], c.number is None, c.number or 0, c.face)))
