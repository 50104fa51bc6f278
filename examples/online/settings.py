"""Every limit and waiting time of the server."""

from collections.abc import Mapping
from typing import Any

import attrs

import unoengine as uno

MAX_SEATS = 6
MAX_NAME_LENGTH = 20
BOT_NAMES = ("Pip", "Juno", "Moss", "Fig", "Wren")
QUICK_PLAY_SEATS = 4
"""Quick Play adds bots until the table has this many seats."""
MAX_TIMEOUTS = 3
"""After this many in a row, a bot plays for the person."""
PACES = {"slow": 2, "usual": 1, "fast": 0.5}
"""What the maker's choice of clock multiplies `turn_seconds` by."""


def _number(default: float, doc: str, *, least: float = 0, most: float = 10**9) -> Any:
    def check(_: object, field: "attrs.Attribute[float]", value: float) -> None:
        if not least <= value <= most:
            raise ValueError(f"{field.name.replace('_', '-')} must be from {least:,} to {most:,}, not {value}.")

    return attrs.field(default=default, validator=check, metadata={"doc": doc})


@attrs.frozen(kw_only=True)
class Settings:
    """Each number here is also an option of the command."""

    database: str = "online.sqlite3"
    rulesets: Mapping[str, uno.Ruleset] = uno.PRESETS
    """What a room's maker can pick from. They may hold house rules of your own."""

    bot_seconds: float = _number(1.1, "the pause before a bot's move")
    grace_seconds: float = _number(2.5, "how long bots hold back while someone may call, catch or jump in")
    turn_seconds: float = _number(30.0, "how long an online player has for a move")
    away_seconds: float = _number(5.0, "the same, for a player who let the last turn run out")
    reload_seconds: float = _number(5.0, "how long a deal waits for someone who has just left the page")
    quick_seconds: float = _number(15.0, "how long Quick Play waits for strangers")
    expiry_seconds: float = _number(86_400.0, "how long a room is kept after a person last used it", least=1)
    compile_seconds: float = _number(3.0, "how long after its start the server compiles the hard bot and the hints")
    forgetfulness: float = _number(0.2, "the chance that a bot forgets to call UNO", most=1)

    max_rooms: int = _number(1_000, "the most rooms on the server", least=1)
    max_rooms_per_address: int = _number(50, "the most rooms in use that were made from one address", least=1)
    max_connections: int = _number(2_000, "the most open sockets on the server", least=1)
    max_connections_per_player: int = _number(4, "the most open sockets with one token", least=1)
    max_message_bytes: int = _number(2_048, "the longest message", least=256, most=32_768)
    max_messages_per_second: int = _number(20, "the most messages from one socket", least=1)
    max_actions: int = _number(20_000, "the most actions in a match, which then ends on its scores", least=1)

    @property
    def plugins(self) -> list[uno.Rule]:
        """The house rules that a stored room may name."""
        return [rule for rules in self.rulesets.values() for rule in rules.house]
