"""Anything that a player meets, in that player's language."""

from __future__ import annotations

from typing import cast

from unoengine.language.catalogs import Language, catalog
from unoengine.language.labels import action_label
from unoengine.model.actions import VERBS, Action
from unoengine.model.cards import Card, CardKind, Color
from unoengine.model.errors import IllegalAction, Refusal, UnoError, brief
from unoengine.model.events import Event, TurnChanged
from unoengine.model.messages import Message, as_message, color_card
from unoengine.model.phases import PENALTY
from unoengine.model.prompts import Prompt
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Shared, State
from unoengine.model.view import View

Sayable = Card | CardKind | Color | Action | Event | Prompt | Refusal | UnoError | str
_USUAL_RULES = Ruleset()


def say(thing: Sayable, table: State | View | Ruleset | None, language: Language = "en") -> str:
    """Word a card, a color, an action, an event, a prompt, a refusal or an error for players.

    Args:
        thing: An action becomes the label of its button, which `parse_action` reads back for its seat. A `Message`,
            or text such as an option of a prompt, is looked up as it is.
        table: The state or view that gives the names and the deck. For all but actions and events, a ruleset
            will do, or `None`.
        language: A tag, such as `"es"` or `"es-MX"`, or your own `gettext` translations. Whatever it has no
            words for stays in English.
    """
    if not isinstance(table, Shared | Ruleset | None):
        raise UnoError(f"table must be a state or a view, for the names and the deck, not {brief(table)}.")
    words = catalog(language, table.rules if isinstance(table, Shared) else table or _USUAL_RULES)
    if type(thing) in VERBS or isinstance(thing, Event):
        if not isinstance(table, Shared):
            raise UnoError(f"To say {brief(thing)}, pass a state or a view: it needs the players' names.")
        if isinstance(thing, Event):
            return words.say(_event_message(thing, table))
        return words.say(action_label(cast("Action", thing), table, words))
    return words.say(thing if isinstance(thing, Card | Color) else as_message(_text(thing)))


def _event_message(event: Event, table: Shared) -> Message:
    # The event has only the count of the penalty, which for such a card isn't yet known.
    until_color = table.phase is PENALTY and table.penalty_card and table.penalty_card.kind.until_color
    if until_color and event == TurnChanged(table.turn, PENALTY, table.pending_draw):
        name, held = table.players[table.turn], color_card(table.color)
        return Message("{name} is to answer or draw until {held} comes.", name=name, held=held)
    return event._with_names(table.players)


def _text(thing: object) -> str:
    match thing:
        case str(text) | CardKind(label=text) | Prompt(question=text) | Refusal(message=text):
            return text
        case IllegalAction(refusal=refusal):
            return refusal.message
        case UnoError(args=[Message() as message]):
            return message
        case UnoError():
            return str(thing)
    raise UnoError(f"say words a card, a color, an action, an event, a prompt or a refusal, not {brief(thing)}.")
