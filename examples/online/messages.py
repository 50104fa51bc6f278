"""What a browser may say, and the error that answers anything else."""

import json
from typing import Literal, get_args

import attrs
import cattrs

import unoengine as uno

Mode = Literal["solo", "shared", "private", "quick"]

FAREWELLS = {
    "left": uno.Message("You left the table."),
    "removed": uno.Message("You were away, so the others went on without you."),
    "dealt_out": uno.Message("You were away when the match was dealt, so it began without you."),
    "name_taken": uno.Message("While you were away, someone came in under your name and took your seat."),
    "replaced": uno.Message("This seat was opened in too many other windows."),
    "expired": uno.Message("This room expired because nobody was playing."),
}
"""Why a browser no longer has its seat, by code."""


class Problem(Exception):
    """A request that is refused. It goes to its sender alone, and nothing has changed."""

    def __init__(self, code: str, sentence: str, /, **details: object) -> None:
        super().__init__(sentence)
        self.code = code
        self.message = uno.Message(sentence, **details)


@attrs.frozen(kw_only=True)
class Choice:
    """What a maker picks in the menu. `pack` swaps the deck for ordinary cards, and `minutes` is a time cap."""

    rules: str = "official"
    house: list[str] = attrs.Factory(list)
    one_round: bool = False
    target: int | None = None
    pack: Literal["jokers", "no_jokers"] | None = None
    minutes: int | None = None
    pace: Literal["slow", "usual", "fast"] = "usual"


@attrs.frozen(kw_only=True)
class Rules(Choice):
    """Change the rules and the bots' level from the next match on. Only the room's maker may."""

    level: str = "smart"

    @property
    def choice(self) -> Choice:
        return Choice(**{name: getattr(self, name) for name in attrs.fields_dict(Choice)})


@attrs.frozen(kw_only=True)
class Create(Rules):
    """Make a room, or in mode `quick` take a seat in one that waits. Only mode `shared` has several names."""

    mode: Mode
    names: list[str]
    bots: int = 0


@attrs.frozen
class Join:
    """Take a seat in a private room."""

    room: str
    name: str


@attrs.frozen
class Resume:
    """Return to a seat."""

    room: str
    token: str


@attrs.frozen
class Start:
    """The room's maker deals the match. Once it is over, anyone may ask for another."""


@attrs.frozen
class Bots:
    """Say how many bots will play. Only the room's maker may."""

    count: int


@attrs.frozen
class Act:
    """Do `action`, chosen while the table showed `decision`."""

    action: str
    decision: int


@attrs.frozen
class Ready:
    """Ask for the next round."""


@attrs.frozen
class Back:
    """After letting the clock run out, say that one is paying attention again."""


@attrs.frozen
class Show:
    """On a shared device, show that seat's hand, or with `None` the cover screen."""

    seat: int | None


@attrs.frozen
class Leave:
    """Give up the seat for good."""


@attrs.frozen
class Remove:
    """Take away the seat of someone who is away. Only the room's maker may."""

    seat: int


@attrs.frozen
class Hint:
    """Ask for the best moves and their odds."""


@attrs.frozen
class Ping:
    """Ask for a `pong`, to learn whether the line is alive."""


Message = Create | Join | Resume | Start | Bots | Rules | Act | Ready | Back | Show | Leave | Remove | Hint | Ping

_TYPES: dict[str, type[Message]] = {kind.__name__.lower(): kind for kind in get_args(Message)}


def _exactly(value: object, kind: type) -> object:
    # Left to itself, cattrs would turn 1.5 into 1 and null into "None".
    if type(value) is not kind:
        raise TypeError
    if isinstance(value, str):
        value.encode()  # JSON can spell half a surrogate pair, which can't be stored or hashed.
    return value


def _texts(value: object, _: object) -> list[object]:
    if not isinstance(value, list):
        raise TypeError
    return [_exactly(item, str) for item in value]


_converter = cattrs.Converter(forbid_extra_keys=True)
for _kind in (str, int, bool):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook_func(lambda kind: kind == list[str], _texts)


def read_message(text: str | None, max_bytes: int) -> Message:
    """The message in a frame's text, which is `None` for a binary frame."""
    if text is not None and len(text.encode()) > max_bytes:
        raise Problem("too_large", "A message can have {most} bytes at most.", most=max_bytes)
    try:
        data = json.loads(text or "")
        kind = _TYPES[data.pop("type")]
    except (ValueError, RecursionError, AttributeError, TypeError, KeyError):
        raise Problem("malformed", f'Send a JSON object as text, with a "type" of {", ".join(_TYPES)}.') from None
    try:
        return _converter.structure(data, kind)
    except cattrs.BaseValidationError as error:
        raise Problem("malformed", f"That message can't be read: {'; '.join(cattrs.transform_error(error))}.") from None
