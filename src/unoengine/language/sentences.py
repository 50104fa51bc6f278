"""Anything that a player meets, in that player's language. An action is worded as the label of its button."""

import re
from collections.abc import Sequence
from typing import cast

from unoengine.language.catalogs import Catalog, Language, catalog
from unoengine.language.seat_text import read_seat, seat_named, seat_text
from unoengine.language.words import phrase_key, spellings, tokens, vocabulary
from unoengine.model import actions
from unoengine.model.actions import VERBS, Action, Prompt, SeatAction
from unoengine.model.cards import Card, CardKind, Color
from unoengine.model.errors import Refusal, UnoError, brief
from unoengine.model.events import Event, TurnChanged
from unoengine.model.messages import PLACEHOLDER, Message, as_message, capitalized, color_card
from unoengine.model.phases import PENALTY
from unoengine.model.rule import Rule
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Shared, Standing, State, View

Sayable = Card | Sequence[Card] | CardKind | Color | Action | Event | Prompt | Standing | Refusal | UnoError | str
_USUAL_RULES = Ruleset()

_PLAYS = {
    (False, False): Message("Play {card}"),
    (False, True): Message("Play {card} and call UNO"),
    (True, False): Message("Play {card} and name {color}"),
    (True, True): Message("Play {card}, name {color} and call UNO"),
}
PLAIN_MOVES: dict[type[SeatAction], Message] = {
    actions.Draw: Message("Draw a card"),
    actions.Pass: Message("Pass"),
    actions.Accept: Message("Accept"),
    actions.Challenge: Message("Challenge"),
    actions.CallUno: Message("Call UNO"),
    actions.NextRound: Message("Deal the next round"),
}
_HOSTS: dict[type[Action], Message] = {
    actions.Leave: Message("Remove {name}"),
    actions.Join: Message("Let {new_name} join"),
    actions.Rejoin: Message("Bring back {name}"),
    actions.Rename: Message("Rename {name} to {new_name}"),
    actions.EndMatch: Message("End the match"),
}


def say(thing: Sayable, table: State | View | Ruleset | None, language: Language = "en") -> str:
    """Word a card, a hand, a color, an action, an event, a prompt, a standing, a refusal or an error for players.

    Args:
        thing: An action becomes the label of its button, which `parse_action` reads back for its seat. A `Message`,
            or text such as an option of a prompt, is looked up as it is.
        table: The state or view that gives the names and the deck. For all but actions, events and standings,
            a ruleset will do, or `None`.
        language: A tag, such as `"es"` or `"es-MX"`, or your own `gettext` translations. Whatever it has no
            words for stays in English.
    """
    if not isinstance(table, Shared | Ruleset | None):
        raise UnoError(f"table must be a state or a view, for the names and the deck, not {brief(table)}.")
    rules = table.rules if isinstance(table, Shared) else table or _USUAL_RULES
    words = catalog(language, rules, *_rules_in(thing.message if isinstance(thing, UnoError) else thing))
    if type(thing) in VERBS or isinstance(thing, Event | Standing):
        if not isinstance(table, Shared):
            raise UnoError(f"To say {brief(thing)}, pass a state or a view: it needs the players' names.")
        if isinstance(thing, Event):
            return words.say(_event_message(thing, table))
        if isinstance(thing, Standing):
            return words.say(_standing_message(thing, table))
        return words.say(action_label(cast("Action", thing), table, words))
    return words.say(thing if isinstance(thing, Card | Color) else _message(thing))


def _event_message(event: Event, table: Shared) -> Message:
    # The event has only the count of the penalty, which for such a card isn't yet known.
    until_color = table.phase is PENALTY and table.penalty_card and table.penalty_card.kind.until_color
    if until_color and event == TurnChanged(table.turn, PENALTY, table.pending_draw):
        name, held = table.players[table.turn], color_card(table.color)
        return Message("{name} is to answer or draw until {held} comes.", name=name, held=held)
    return event._with_names(table.players)


def _standing_message(standing: Standing, table: Shared) -> Message:
    if standing.seat not in range(len(table.players)):
        raise UnoError(f"{brief(standing)} is of another table: this one has {len(table.players)} seats.")
    score, line = standing.score, {"place": standing.place, "name": table.players[standing.seat]}
    if table.rules.scoring_in_force == "rounds_won":
        return Message.counted("{place}. {name}: {count} round", "{place}. {name}: {count} rounds", score, **line)
    return Message.counted("{place}. {name}: {count} point", "{place}. {name}: {count} points", score, **line)


def _message(thing: object) -> Message:
    match thing:
        case str(text) | CardKind(label=text) | Prompt(question=text) | Refusal(message=text) | UnoError(message=text):
            return as_message(text)
        case []:
            return Message("no cards")
        case [*cards] if all(isinstance(card, Card) for card in cards):
            return Message("{cards}", cards=tuple(cards))
    raise UnoError(f"say words a card, hand, color, action, event, prompt or refusal, not {brief(thing)}.")


def _rules_in(detail: object) -> list[Rule]:
    """The house rules that a message is about. One that refused a ruleset is in force nowhere."""
    if isinstance(detail, Message):
        return [rule for inner in detail.details.values() for rule in _rules_in(inner)]
    return [detail] if isinstance(detail, Rule) else []


def action_label(action: Action, table: Shared, catalog: Catalog) -> Message:
    match action:
        case actions.Play(card=card, color=color):
            return Message(_PLAYS[color is not None, bool(action.uno)], card=card, color=color)
        case actions.Accept() if table.penalty_card and table.penalty_card.kind.until_color:
            return Message("Accept and draw until {held} comes", held=color_card(table.color))
        case actions.Accept() if table.pending_draw:
            return Message("Accept and draw {count}", count=table.pending_draw)
        case actions.Choose(option=option) if type(option) is int and table.prompt and table.prompt.kind == "seat":
            return Message("Choose {option}", option=seat_text(table, option))
        case actions.Choose(option=option):
            return Message("Choose {option}", option=Message(option) if type(option) is str else option)
        case actions.Catch(target=target):
            return Message("Catch {name}", name=seat_text(table, target))
        case actions.Do(name=name):
            said = catalog.say(Message(name))
            if _could_be_another_move(said, table, catalog):
                return Message("Do {move}", move=Message(name))
            return Message("{move}", move=capitalized(said))
        case SeatAction() if type(action) in PLAIN_MOVES:
            return PLAIN_MOVES[type(action)]
    name = seat_text(table, getattr(action, "seat", None), gone=isinstance(action, actions.Rejoin))
    return Message(_HOSTS[type(action)], name=name, new_name=getattr(action, "name", None))


def _could_be_another_move(text: str, table: Shared, catalog: Catalog) -> bool:
    first, known = "".join(tokens(text)[:1]), vocabulary(catalog)
    if not first.isalpha() or first.startswith(tuple(VERBS.values())) or first in known:
        return True
    key = phrase_key(text)
    return key in known or key in spellings(table.rules) or seat_named(table, text.split()[0]) is not None


def read_hosts_label(text: str, table: Shared, catalog: Catalog) -> Action | None:
    """The host's action that has the text as its label."""
    names = "|".join(re.escape(name) for name in sorted(table.players, key=len, reverse=True))
    for kind, label in _HOSTS.items():
        groups = {"name": rf"(?P<seat>@?(?:{names})|\S+)", "new_name": "(?P<name>.+)"}
        parts = PLACEHOLDER.split(catalog.say(label))
        pattern = "".join(groups.pop(part, "") if at % 2 else re.escape(part) for at, part in enumerate(parts))
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            fields: dict[str, object] = found.groupdict()
            if "seat" in fields:
                fields["seat"] = read_seat(table, found["seat"], gone=kind is actions.Rejoin)
            return kind(**fields)
    return None
