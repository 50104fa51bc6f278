"""The rules of UNO, with an immutable core: `apply(state, action) -> state`."""

from unoengine.engine.checking import why_not
from unoengine.engine.listing import default_action, legal_actions, playable_cards
from unoengine.engine.moves import apply
from unoengine.engine.starting import new_game, position
from unoengine.engine.table import Table
from unoengine.engine.views import view
from unoengine.model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Do,
    Draw,
    EndMatch,
    Join,
    Leave,
    NextRound,
    Pass,
    Play,
)
from unoengine.model.cards import Card, CardKind, Color
from unoengine.model.decks import Deck
from unoengine.model.errors import IllegalAction, LoadError, NotationError, Refusal, RuleError, SetupError, UnoError
from unoengine.model.events import (
    Announced,
    CalledUno,
    Caught,
    Challenged,
    Chose,
    ColorChanged,
    Dealt,
    Discarded,
    Drew,
    Escaped,
    Event,
    Exposed,
    Flipped,
    Gave,
    HandReplaced,
    HandShown,
    Joined,
    Left,
    MatchEnded,
    Passed,
    Played,
    Reshuffled,
    Retired,
    Reversed,
    RoundEnded,
    RoundStarted,
    Skipped,
    TurnChanged,
    WentOut,
)
from unoengine.model.parts import Memo, Phase, Prompt, Status
from unoengine.model.rule import Rule, option
from unoengine.model.ruleset import Ruleset
from unoengine.model.spelling import parse_card
from unoengine.model.state import State
from unoengine.model.view import View

# isort: split
# The catalogue imports the names above from here, as anyone's rule does.
from unoengine import house
from unoengine.formats.notation import parse_action
from unoengine.presets import (
    CLASSIC,
    KIDS,
    MATTEL_2001,
    MATTEL_2008,
    MATTEL_2015,
    OFFICIAL,
    PARTY,
    PRESETS,
    REGULAR_DECK,
)

__version__ = "0.1.0"

__all__ = [
    "CLASSIC",
    "KIDS",
    "MATTEL_2001",
    "MATTEL_2008",
    "MATTEL_2015",
    "OFFICIAL",
    "PARTY",
    "PRESETS",
    "REGULAR_DECK",
    "Accept",
    "Action",
    "Announced",
    "CallUno",
    "CalledUno",
    "Card",
    "CardKind",
    "Catch",
    "Caught",
    "Challenge",
    "Challenged",
    "Choose",
    "Chose",
    "Color",
    "ColorChanged",
    "Dealt",
    "Deck",
    "Discarded",
    "Do",
    "Draw",
    "Drew",
    "EndMatch",
    "Escaped",
    "Event",
    "Exposed",
    "Flipped",
    "Gave",
    "HandReplaced",
    "HandShown",
    "IllegalAction",
    "Join",
    "Joined",
    "Leave",
    "Left",
    "LoadError",
    "MatchEnded",
    "Memo",
    "NextRound",
    "NotationError",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Played",
    "Prompt",
    "Refusal",
    "Reshuffled",
    "Retired",
    "Reversed",
    "RoundEnded",
    "RoundStarted",
    "Rule",
    "RuleError",
    "Ruleset",
    "SetupError",
    "Skipped",
    "State",
    "Status",
    "Table",
    "TurnChanged",
    "UnoError",
    "View",
    "WentOut",
    "apply",
    "default_action",
    "house",
    "legal_actions",
    "new_game",
    "option",
    "parse_action",
    "parse_card",
    "playable_cards",
    "position",
    "view",
    "why_not",
]
