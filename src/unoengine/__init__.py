"""The rules of UNO, with an immutable core: `apply(state, action) -> state`."""

# ruff: noqa: I001
import importlib as _importlib
import typing as _typing

from unoengine.engine.hidden.resample import resample
from unoengine.engine.hidden.views import view
from unoengine.engine.legal.legality import legal_actions, out_of_turn_seats
from unoengine.engine.play.step import apply
from unoengine.engine.play.table import Table
from unoengine.engine.questions import banned_actions, default_action, playable_cards, standings, why_not
from unoengine.engine.start import check_names, new_game, position
from unoengine.language.card_text import parse_card
from unoengine.language.catalogs import LANGUAGES
from unoengine.language.sentences import say
from unoengine.model.actions import (
    Accept, Action, CallUno, Catch, Challenge, Choose, Do, Draw, EndMatch, Join, Leave, NextRound, Pass, Play, Prompt,
    Rejoin, Rename, SeatAction,
)  # fmt: skip
from unoengine.model.cards import Card, CardKind, Color, sorted_cards
from unoengine.model.decks import Deck
from unoengine.model.errors import IllegalAction, LoadError, NotationError, Refusal, RuleError, SetupError, UnoError
from unoengine.model.events import (
    Announced, CalledUno, Caught, Challenged, Chose, ColorChanged, Dealt, Discarded, DrawStopped, Drew, Escaped, Event,
    Exposed, Flipped, Gave, HandReplaced, HandsCounted, HandShown, Joined, Left, MatchEnded, Passed, Played, Rejoined,
    Renamed, Reshuffled, Retired, Reversed, RoundEnded, RoundStarted, Skipped, TurnChanged, TurnedOver, WentOut,
)  # fmt: skip
from unoengine.model.memory import Memo
from unoengine.model.messages import Message
from unoengine.model.phases import Phase, Status
from unoengine.model.rule import Hint, Rule, option
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Standing, State, View

# The catalogue imports the names above from here, as anyone's rule does.
from unoengine import _moved, house  # noqa: F401
from unoengine.formats.notation import parse_action
from unoengine.presets import (
    CLASSIC, FLIP, KIDS, MATTEL_2001, MATTEL_2008, MATTEL_2015, NO_MERCY, OFFICIAL, PARTY, PRESETS, REGULAR_DECK,
)  # fmt: skip

if _typing.TYPE_CHECKING:
    from unoengine import analysis as analysis
    from unoengine import bots as bots
    from unoengine import display as display
    from unoengine.analysis import Comparison, Estimate, Report, Sweep, compare, simulate, sweep
    from unoengine.analysis.move_odds import Odds, odds
    from unoengine.bots import BotError, play_out
    from unoengine.display import RuleSheet, rule_differences, rule_sheet
    from unoengine.engine.record import Record
    from unoengine.formats.json.document import from_json, json_schema, to_json
    from unoengine.formats.rule_files import load_rules
    from unoengine.formats.score_sheet import parse_record
    from unoengine.room import Member, Room

__version__ = "0.2.0"

# Loaded on first use, to keep `import unoengine` quick.
_LAZY_MODULES = {
    "analysis": ("Comparison", "Estimate", "Report", "Sweep", "compare", "simulate", "sweep"),
    "analysis.move_odds": ("Odds", "odds"),
    "bots": ("BotError", "play_out"),
    "display": ("RuleSheet", "rule_differences", "rule_sheet"),
    "engine.record": ("Record",),
    "formats.json.document": ("from_json", "json_schema", "to_json"),
    "formats.rule_files": ("load_rules",),
    "formats.score_sheet": ("parse_record",),
    "room": ("Member", "Room"),
}
_LAZY = {name: module for module, names in _LAZY_MODULES.items() for name in names}

if not _typing.TYPE_CHECKING:  # A type checker would take any misspelt name for one that this supplies.

    def __getattr__(name):
        if name in ("analysis", "bots", "display"):
            return _importlib.import_module(f"unoengine.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'unoengine' has no attribute {name!r}")
        value = globals()[name] = getattr(_importlib.import_module(f"unoengine.{_LAZY[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


__all__ = [
    "CLASSIC", "FLIP", "KIDS", "LANGUAGES", "MATTEL_2001", "MATTEL_2008", "MATTEL_2015", "NO_MERCY", "OFFICIAL",
    "PARTY", "PRESETS", "REGULAR_DECK", "Accept", "Action", "Announced", "BotError", "CallUno", "CalledUno", "Card",
    "CardKind", "Catch", "Caught", "Challenge", "Challenged", "Choose", "Chose", "Color", "ColorChanged", "Comparison",
    "Dealt", "Deck", "Discarded", "Do", "Draw", "DrawStopped", "Drew", "EndMatch", "Escaped", "Estimate", "Event",
    "Exposed", "Flipped", "Gave", "HandReplaced", "HandShown", "HandsCounted", "Hint", "IllegalAction", "Join",
    "Joined", "Leave", "Left", "LoadError", "MatchEnded", "Member", "Memo", "Message", "NextRound", "NotationError",
    "Odds", "Pass", "Passed", "Phase", "Play", "Played", "Prompt", "Record", "Refusal", "Rejoin", "Rejoined", "Rename",
    "Renamed", "Report", "Reshuffled", "Retired", "Reversed", "Room", "RoundEnded", "RoundStarted", "Rule", "RuleError",
    "RuleSheet", "Ruleset", "SeatAction", "SetupError", "Skipped", "Standing", "State", "Status", "Sweep", "Table",
    "TurnChanged", "TurnedOver", "UnoError", "View", "WentOut", "apply", "banned_actions", "check_names", "compare",
    "default_action", "from_json", "house", "json_schema", "legal_actions", "load_rules", "new_game", "odds", "option",
    "out_of_turn_seats", "parse_action", "parse_card", "parse_record", "play_out", "playable_cards", "position",
    "resample", "rule_differences", "rule_sheet", "say", "simulate", "sorted_cards", "standings", "sweep", "to_json",
    "view", "why_not",
]  # fmt: skip
