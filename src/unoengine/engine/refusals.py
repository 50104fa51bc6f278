"""The wording of the base game's refusals. They use nothing that the acting seat may not know."""

from __future__ import annotations

from typing import Any

from unoengine.engine.plugins import offers
from unoengine.model.actions import Choose, Play, Rejoin
from unoengine.model.cards import RANK_NAMES, SUITED_FACES, Card, Color
from unoengine.model.errors import Refusal, brief, listing
from unoengine.model.names import name_problem
from unoengine.model.phases import LEFT, PLAYING
from unoengine.model.state import State, matches

_MESSAGES = {
    "match_over": "The match is over: start a new one to play again.",
    "not_your_turn": "It is {turn_name}'s turn: {name} must wait.",
    "round_over": "The round is over: {turn_name} deals the next one.",
    "choice_pending": "{name} must first choose {choices}.",
    "card_not_in_hand": "{name} doesn't hold {card_label}: play a card from the hand.",
    "penalty_pending": "{name} faces a penalty of {pending_draw} cards, and must accept it or answer it.",
    "only_drawn_card": "{name} has drawn, and may play only the drawn card, or pass.",
    "already_drew": "{name} has already drawn: play the drawn card or pass.",
    "already_played": "{name} has already played this turn: add a card or pass.",
    "must_draw_first": "{name} can't pass without drawing: play a card or draw.",
    "no_match": "{name} can't play {card_label} on {top_label}: play {fits}, or {way_out}.",
    "draw_four_restricted": "{name} can't play {card_label} while holding {color_card}.",
    "color_required": "{name} must name a color for {card_label}: {colors}.",
    "color_not_allowed": "Only a wild names a color: play {card_label} without one.",
    "false_uno_call": "{name} can't call UNO: the call goes with, or just after, a play that leaves one card.",
    "nothing_to_catch": "{name} can't make that catch: only a seat that has just missed its UNO call can be caught.",
    "nothing_to_accept": "There is no penalty for {name} to accept.",
    "nothing_to_challenge": "There is no Wild Draw Four that {name} can challenge.",
    "nothing_to_choose": "There is nothing for {name} to choose.",
    "invalid_choice": "{name} can't choose {option}: choose {choices}.",
    "round_not_over": "The round isn't over yet: play it out before dealing the next.",
    "not_left": "{name} hasn't left the table.",
    "out_of_match": "{name} was out of the match, and can't come back into it.",
    "not_offered": "No house rule lets {name} do that now.",
}


def explain(code: str, state: State, action: Any) -> Refusal:
    """The refusal for a code."""
    if code == "not_an_action":
        remedy = "Read text with parse_action(state, text)" if isinstance(action, str) else "Pick from legal_actions"
        return Refusal(code, f"{brief(action)} isn't an action. {remedy}.")
    if code == "match_over":
        return Refusal(code, _MESSAGES[code], {"winners": list(state.winners)})
    if code == "unknown_seat":
        return _explain_seat(state, action.seat)
    if code in ("name_taken", "invalid_name", "table_full"):
        return _explain_arrival(code, state, state.players[action.seat] if isinstance(action, Rejoin) else action.name)
    details = _details(state, action)
    template = _MESSAGES[code]
    if isinstance(action, Play) and code == "card_not_in_hand" and not isinstance(action.card, Card):
        template = "{card_label} isn't a Card: take one from the hand, or read text with parse_card."
    elif code == "color_required" and action.color is not None:
        template = "{named} isn't a color: for {card_label}, name {color_words}."
    elif code == "false_uno_call" and isinstance(action, Play) and action.uno is not True:
        template = "A play's uno must be True or False."
    elif code == "no_match" and state.drawn_card:
        template = "{name} can't play {card_label} on {top_label}, and must pass."
    elif code in ("false_uno_call", "nothing_to_catch") and not state.rules.uno_penalty:
        template = "Nobody calls or catches UNO under these rules."
    elif code in ("not_your_turn", "nothing_to_catch") and state.status[action.seat] is not PLAYING:
        template = "{name} isn't playing in this round."
    return Refusal(code, template.format(**details, **_phrases(code, state, action)), details)


def _explain_seat(state: State, seat: object) -> Refusal:
    if type(seat) is int and 0 <= seat < len(state.players):
        name = state.players[seat]
        return Refusal("unknown_seat", f"{name} has left the table.", {"seat": seat, "name": name})
    seats = [number for number, status in enumerate(state.status) if status is not LEFT]
    return Refusal("unknown_seat", f"There is no seat {brief(seat)}: use {listing(seats)}.", {"seats": seats})


def _explain_arrival(code: str, state: State, name: str) -> Refusal:
    if code == "name_taken":
        return Refusal(code, f"{name} is already at the table: pick another name.", {"name": name})
    if code == "invalid_name":
        return Refusal(code, str(name_problem(name)))
    most = state.rules.max_players
    if len(state.status) - state.status.count(LEFT) >= most:
        return Refusal(code, f"The table is full at {most} players: somebody must leave first.", {"max_players": most})
    size, seats = len(state.deck), len(state.in_match)
    message = f"The deck's {size} cards can't be dealt to more than {seats} players: somebody must leave first."
    return Refusal(code, message, {"max_players": seats})


def _details(state: State, action: Any) -> dict[str, Any]:
    details: dict[str, Any] = {
        "seat": action.seat,
        "name": state.players[action.seat],
        "turn": state.turn,
        "turn_name": state.players[state.turn],
        "top": state.top.face,
        "color": state.color and state.color.value,
        "pending_draw": state.pending_draw,
    }
    if isinstance(action, Play) and isinstance(action.card, Card):
        details["card"] = action.card.face
    if state.prompt and state.prompt.seat == action.seat:
        details["options"] = [option if type(option) is int else str(option) for option in state.prompt.options]
    return details


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOU8' else 'a'} {noun}"


def _color_card(state: State, color: Color) -> str:
    return _a(color.suit_name[:-1] if state.rules.deck.has_suits else f"{color} card")


def _option_name(state: State, option: object) -> str:
    return option.suit_name if isinstance(option, Color) and state.rules.deck.has_suits else str(option)


def _also_allowed(state: State, seat: int) -> list[str]:
    """The seat's own cards that only a house rule lets it play."""
    offered = offers(state, seat) if state.rules._hooks.offer else ()
    return [item.label for item in offered if isinstance(item, Card) and not matches(state, item)]


def _phrases(code: str, state: State, action: Any) -> dict[str, str]:
    top, prompt = state.top, state.prompt
    phrases = {"top_label": top.label, "way_out": "pass" if state.turn_kept else "draw"}
    phrases["colors"] = listing(_option_name(state, color) for color in state.colors)
    phrases["color_words"] = listing(state.colors)
    if isinstance(action, Play):
        phrases["card_label"] = action.card.label if isinstance(action.card, Card) else brief(action.card)
        phrases["named"] = brief(action.color.value if isinstance(action.color, Color) else action.color)
    if isinstance(action, Choose):
        phrases["option"] = str(action.option) if isinstance(action.option, Card | Color) else brief(action.option)
    if prompt and prompt.seat == action.seat:
        phrases["choices"] = listing(
            f"{option} ({state.players[option]})"
            if prompt.kind == "seat" and isinstance(option, int)
            else _option_name(state, option)
            for option in prompt.options
        )
    if state.color:
        fits = [_color_card(state, state.color)]
        if top.face in SUITED_FACES and not top.is_wild:
            rank = SUITED_FACES[top.face][0]
            fits.append(_a(RANK_NAMES.get(rank, rank)))
        elif not top.is_wild:
            fits.append(_a(top.kind.label if top.number is None else top.symbol))
        phrases["color_card"] = fits[0]
        if code == "no_match":
            phrases["fits"] = listing([*fits, "a wild", *_also_allowed(state, action.seat)])
    return phrases
