"""Numbers, words, cards and the mixed values of house rules as JSON data, with a legend for unusual cards."""

import contextlib
import json
import re
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

import attrs

from unoengine import Card, CardKind, Color, LoadError, Rule, UnoError
from unoengine.formats.growth import format_of
from unoengine.model.actions import plain_option
from unoengine.model.cards import ALL_COLORS, COLOR_BY_LETTER, SIDE_COLORS
from unoengine.model.errors import BadData, at, brief, listing, suggestion
from unoengine.model.memory import MAX_VALUE_DEPTH, walk
from unoengine.model.playing_cards import ALL_FACES
from unoengine.model.rulings import FORMAT

MAX_EXACT = 2**53 - 1  # JavaScript rounds anything larger.

_NUMBERS = [Card(CardKind.NUMBER, color, number) for number in range(11) for color in ALL_COLORS]
_ACTIONS = [Card(kind, color) for kind in (CardKind.SKIP, CardKind.REVERSE, CardKind.DRAW_TWO) for color in ALL_COLORS]
_USUAL = {card.face: card for card in (*_NUMBERS, *_ACTIONS, Card(CardKind.WILD), Card(CardKind.WILD_DRAW_FOUR))}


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
            elif card.number is None and getattr(_USUAL.get(card.face), "kind", None) is not card.kind:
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
            if face not in ALL_FACES:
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
            return Card(CardKind.NUMBER, COLOR_BY_LETTER[face[0]], int(face[1:]))
        raise LoadError(f"{brief(text)} isn't a card: write one like 'R5', 'G+2' or 'W', or list it under kinds.")


def _face(text: str) -> str:
    return re.sub(r"#[0-9]+\Z", "", text)


@attrs.define
class Document:
    """What the hooks need to know about the document under way."""

    legend: Legend = attrs.field(factory=Legend)
    plugins: tuple[type[Rule], ...] = ()
    format: int = 1  # In writing, the oldest format that holds what has been written so far.
    namesakes: list[str] = attrs.field(factory=list)  # The plug-ins in it that have the name of a catalogue rule.
    bots: Mapping[str, Any] = attrs.field(factory=dict)  # The host's own bots, by name, for a room that is being read.
    rulings: int = FORMAT  # The format whose rulings its record was played by.


def needs_format(number: int) -> None:
    """Raise the format of the document under way to at least this one."""
    document = current.get()
    document.format = max(document.format, number)


def note_format(*values: object) -> None:
    """Raise the format of the document under way to what these values' own fields need."""
    needs_format(max(map(format_of, values), default=1))


current: ContextVar[Document] = ContextVar("document")


@contextlib.contextmanager
def working_on(document: Document) -> Iterator[None]:
    token = current.set(document)
    try:
        yield
    finally:
        current.reset(token)


def expect(kind: type, data: object, _: object = None) -> Any:
    if type(data) is not kind:
        wanted = {dict: "an object", list: "a list", str: "text", bool: "true or false", int: "a whole number"}[kind]
        raise BadData(f"Expected {wanted}, not {shown(data)}.")
    return data


def check_keys(data: object, required: Collection[str], optional: Collection[str] = ()) -> None:
    for key in expect(dict, data):
        if key not in required and key not in optional:
            raise BadData(f"There is no field {brief(key)} here. {suggestion(key, [*required, *optional])}")
    if missing := [repr(key) for key in required if key not in expect(dict, data)]:
        raise BadData(f"{listing(missing, 'and')} {'is' if len(missing) == 1 else 'are'} missing.")


def read_list(data: object, read: Callable[..., Any], *arguments: object) -> tuple[Any, ...]:
    return tuple([at(index, read, item, *arguments) for index, item in enumerate(expect(list, data))])


def read_table(data: object, read: Callable[..., Any], *arguments: object) -> dict[str, Any]:
    return {key: at(key, read, item, *arguments) for key, item in expect(dict, data).items()}


def shown(data: object) -> str:
    return json.dumps(data) if data is None or type(data) is bool else brief(data)


def unsavable(value: object, wanted: str) -> UnoError:
    return UnoError(f"{brief(value)} can't be saved where {wanted} belongs.")


# Plain types


def read_int(data: Any, _: object = None) -> int:
    if type(data) is float and data.is_integer():  # Some stores keep every number as a float.
        data = int(data)
    if abs(expect(int, data)) > MAX_EXACT:
        raise BadData(f"{brief(data)} is too large.")
    return int(data)


def read_digits(data: Any) -> int:
    if type(data) is not str or not re.fullmatch(r"-?[0-9]{1,4000}", data):
        raise BadData(f'Expected digits in quotes, such as "7", as JavaScript rounds big numbers, not {shown(data)}.')
    return int(data)


def known_name(data: object, names: Collection[str]) -> str:
    if type(data) is not str or data not in names:
        raise BadData(f"It can't be {shown(data)}. {suggestion(data, map(str, names))}")
    return data


def _words(kind: Any) -> list[Any]:
    """The members of an enum or a `Literal`."""
    return list(typing.get_args(kind) or kind.__members__.values())


def read_word(data: object, kind: Any) -> Any:
    words = _words(kind)
    return words[words.index(known_name(data, words))]


def write_plain(kind: type, value: Any) -> Any:
    if not isinstance(value, kind) or (kind is int and (isinstance(value, bool) or abs(value) > MAX_EXACT)):  # type: ignore[arg-type]
        raise unsavable(value, f"a {kind.__name__}".replace("a int", "a whole number"))
    return value


def write_word(kind: Any, value: Any) -> str:
    if not isinstance(value, str) or value not in _words(kind):
        raise unsavable(value, f"a {kind.__name__}" if isinstance(kind, type) else listing(typing.get_args(kind)))
    if kind is Color and value in SIDE_COLORS["dark"]:
        needs_format(2)
    return str(value)


def write_card(card: object) -> str:
    if type(card) is not Card:
        raise unsavable(card, "a Card")
    return current.get().legend.text(card)


def read_card(data: object, _: object = None) -> Card:
    return current.get().legend.card(expect(str, data))


# Values of mixed type


def write_value(value: Any) -> Any:
    """What a rule remembers or announces. The types that JSON lacks go in an object with one key."""
    return walk(value, write_item, into=list)


def write_item(value: Any) -> Any:
    if isinstance(value, Card):
        return {"card": write_card(value)}
    if isinstance(value, Color):
        return {"color": write_word(Color, value)}
    if type(value) is int and abs(value) > MAX_EXACT:
        if abs(value) >= 10**4000:
            raise UnoError("A number of more than 4,000 digits can't be saved.")
        return {"integer": str(value)}
    if value is None or isinstance(value, int | str):
        return value
    raise unsavable(value, "a whole number, text, color, card or tuple of these")


def read_value(data: Any, _: object = None) -> Any:
    return walk(data, read_item, step=at)


def read_item(data: Any) -> Any:
    if type(data) is list:
        raise BadData(f"A value can be {MAX_VALUE_DEPTH} lists deep at most.")
    if type(data) is not dict:
        return read_int(data) if type(data) in (int, float) else data
    readers = {"card": read_card, "color": lambda name: read_word(name, Color), "integer": read_digits}
    if len(data) != 1 or not data.keys() <= readers.keys():
        raise BadData(f"Expected an object with one key, 'card', 'color' or 'integer', not {brief(data)}.")
    [(tag, item)] = data.items()
    return at(tag, readers[tag], item)


def write_option(option: Any) -> Any:
    if type(option) not in (int, str, Color, Card):
        raise unsavable(option, "a number, text, color or card")
    return str(option) if isinstance(option, str) else write_value(option)  # A color needs no tag here.


def read_option(data: Any, _: object = None) -> Any:
    if data is None or type(data) in (bool, list):
        raise BadData(f"An option is a number, text, a color or a card, not {shown(data)}.")
    return plain_option(read_value(data))
