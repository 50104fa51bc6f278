"""Actions as the labels of buttons, and those labels read back."""

from __future__ import annotations

import re

from unoengine.language.catalogs import Catalog
from unoengine.language.seat_text import read_seat, seat_named, seat_text
from unoengine.language.words import phrase_key, spellings, tokens, vocabulary
from unoengine.model import actions
from unoengine.model.actions import VERBS, Action, SeatAction
from unoengine.model.messages import PLACEHOLDER, Message, capitalized, color_card
from unoengine.model.state import Shared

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
