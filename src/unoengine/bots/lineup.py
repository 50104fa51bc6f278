"""Which bot sits where, and what each is called."""

import functools
from collections.abc import Callable, Iterable, Mapping, Set
from random import Random
from types import MappingProxyType, MethodType
from typing import Any, Self, TypeAlias

import attrs

from unoengine import Action, Ruleset, SetupError, View
from unoengine.bots.expert_player import Expert
from unoengine.bots.random_player import easy_bot, random_bot
from unoengine.bots.smart_player import Smart, smart_bot
from unoengine.model.errors import brief, listing, suggestion
from unoengine.model.names import MAX_NAME_LENGTH

Bot: TypeAlias = Callable[[View, Random], Action | None]
"""A player: given its view and its own `random.Random`, it returns an action, or `None` to decline out of turn."""

Bots: TypeAlias = str | Bot | Iterable[str | Bot]

_BOTS: dict[str, Bot] = {"random": random_bot, "smart": smart_bot, "easy": easy_bot, "expert": Expert()}
BOTS: Mapping[str, Bot] = MappingProxyType(_BOTS)
"""The built-in bots by name."""


@attrs.frozen
class Lineup:
    """A bot and its name for each seat. Different bots have different names."""

    bots: tuple[Bot, ...] = attrs.field(eq=False)
    names: tuple[str, ...]

    def checked(self, rules: Ruleset) -> Self:
        """The lineup, unless one of its bots refuses to play by these rules at a table of this size."""
        for bot in self.bots:
            check_table(bot, rules, len(self.bots))
        return self

    def rotated(self, places: int) -> Self:
        """The lineup with every bot moved up that many seats."""
        cut = -places % len(self.names)
        return type(self)(self.bots[cut:] + self.bots[:cut], self.names[cut:] + self.names[:cut])


def seat_bots(bots: Bots, seats: int) -> Lineup:
    """Check what a user gave as `bots`: one for all seats, or one for each."""
    if isinstance(bots, str) or callable(bots) or not isinstance(bots, Iterable):
        chosen = [find_bot(bots)] * seats
    elif isinstance(bots, Mapping | Set):
        raise SetupError(f"bots must be one bot or a list in seat order, not {brief(bots)}.")
    else:
        chosen = [find_bot(bot) for _, bot in zip(range(seats + 1), bots, strict=False)]
    if len(chosen) != seats:
        given = "more bots" if len(chosen) > seats else f"only {len(chosen)} bot{'' if len(chosen) == 1 else 's'}"
        raise SetupError(f"There are {seats} players but {given}: list one for each seat, or give one bot, unlisted.")

    # Equal values are one bot, as are two mentions of a bound method, which are different objects.
    # Other bots may not be hashable.
    keys = [bot if type(bot) in (MethodType, Smart, Expert) else id(bot) for bot in chosen]
    names: dict[object, str] = {}
    for key, bot in zip(keys, chosen, strict=True):
        if key not in names:
            stem = bot_name(bot)
            numbered = (stem, *(f"{stem} {number}" for number in range(2, seats + 2)))
            names[key] = next(name for name in numbered if name not in names.values())
    return Lineup(tuple(chosen), tuple(names[key] for key in keys))


def find_bot(bot: object) -> Bot:
    if isinstance(bot, str):
        if bot not in BOTS:
            raise SetupError(f"There is no bot named {brief(bot)}. {suggestion(bot, BOTS)}")
        return BOTS[bot]
    if isinstance(bot, type):
        raise SetupError(f"{bot.__name__} is a class: pass an instance of it as the bot, {bot.__name__}().")
    if not callable(bot):
        kinds = listing([*map(repr, BOTS), "a callable (view, rng) -> action"])
        raise SetupError(f"A bot is {kinds}, not {brief(bot)}.")
    return smart_bot if isinstance(bot, Smart) and bot == smart_bot else bot


def for_kernel(bot: Bot) -> dict[str, Any] | None:
    """A plain built-in bot as the compiled kernel takes it: its kind and its options. `None` for any other."""
    if type(bot) is Smart:
        return {"kind": "smart"} | {name: getattr(bot, name) for name in ("bluff", "challenge", "forget", "hold_wilds")}
    return next(({"kind": name} for name in ("random", "easy") if bot is BOTS[name]), None)


def is_built_in(bot: Bot) -> bool:
    return type(bot) is Expert or for_kernel(bot) is not None


def check_table(bot: str | Bot, rules: Ruleset, players: int) -> None:
    """Let a bot refuse a table before play: its own `check_table(rules, players)` may raise `SetupError`."""
    if check := getattr(bot, "check_table", None):
        check(rules, players)


def bot_name(bot: object) -> str:
    if type(bot) is Smart:
        return bot.name
    for name, built_in in BOTS.items():
        if bot is built_in:
            return name
    for attribute in ("name", "__name__"):
        if isinstance(own := getattr(bot, attribute, None), str) and own.strip():
            return "".join(char if char.isprintable() else " " for char in own[:MAX_NAME_LENGTH])
    return bot_name(bot.func) if isinstance(bot, functools.partial) else type(bot).__name__
