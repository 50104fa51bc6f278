"""The wording of the base game's refusals. They use nothing that the acting seat may not know."""

from collections.abc import Callable
from typing import Any

from unoengine.engine.legal.plugins import offers
from unoengine.model.actions import Play
from unoengine.model.cards import SUITED_FACES, WILD_DRAW_FOUR, Card, Color, rank_name
from unoengine.model.errors import Refusal, brief
from unoengine.model.messages import PLACEHOLDER, Message, Name, card_count, color_card, either, on_deck, with_article
from unoengine.model.phases import PLAYING
from unoengine.model.state import State, matches

_MESSAGES = {
    "match_over": Message("The match is over: start a new one to play again."),
    "not_your_turn": Message("It is {other}'s turn: {name} must wait."),
    "round_over": Message("The round is over: {other} deals the next one."),
    "choice_pending": Message("{name} must first choose {choices}."),
    "card_not_in_hand": Message("{name} doesn't hold {card}: play a card from the hand."),
    "penalty_pending": Message("{name} faces a penalty of {cards}, and must accept it or answer it."),
    "only_drawn_card": Message("{name} has drawn, and may play only the drawn card, or pass."),
    "already_drew": Message("{name} has already drawn: play the drawn card or pass."),
    "already_played": Message("{name} has already played this turn: add a card or pass."),
    "must_draw_first": Message("{name} can't pass without drawing: play a card or draw."),
    "no_match": Message("{name} can't play {card} on {top}: play {fits}, or draw."),
    "draw_four_restricted": Message("{name} can't play {card} while holding {held}."),
    "color_required": Message("{name} must name a color for {card}: {colors}."),
    "color_not_allowed": Message("Only a wild names a color: play {card} without one."),
    "false_uno_call": Message("{name} can't call UNO: the call goes with, or just after, a play that leaves one card."),
    "nothing_to_catch": Message(
        "{name} can't make that catch: only a seat that has just missed its UNO call can be caught."
    ),
    "nothing_to_accept": Message("There is no penalty for {name} to accept."),
    "nothing_to_challenge": Message("There is no Wild Draw Four that {name} can challenge."),
    "nothing_to_choose": Message("There is nothing for {name} to choose."),
    "invalid_choice": Message("{name} can't choose {option}: choose {choices}."),
    "round_not_over": Message("The round isn't over yet: play it out before dealing the next."),
    "not_left": Message("{name} hasn't left the table."),
    "out_of_match": Message("{name} was out of the match, and can't come back into it."),
    "not_offered": Message("No house rule lets {name} do that now."),
}


def explain(code: str, state: State, action: Any) -> Refusal:
    """The refusal for a code in `_MESSAGES`."""
    if code == "match_over":
        return Refusal(code, _MESSAGES[code], {"winners": list(state.winners)})
    key = _special_case(code, state, action) or _MESSAGES[code]
    message = Message(key, **{name: _WORDING[name](state, action) for name in PLACEHOLDER.findall(key)})
    return Refusal(code, on_deck(message, state.rules.deck.has_suits, state.rules.call), _details(state, action))


def _special_case(code: str, state: State, action: Any) -> str | None:
    if isinstance(action, Play) and code == "card_not_in_hand" and not isinstance(action.card, Card):
        return "{card} isn't a Card: take one from the hand, or read text with parse_card."
    if code == "color_required" and isinstance(action.color, Color) and action.color in state.rules.colors:
        return Message("'{color}' isn't one of this side's colors: for {card}, name {colors}.")
    if code == "color_required" and action.color is not None:
        return Message("{text} isn't a color: for {card}, name {colors}.")
    if code == "color_not_allowed" and action.card.is_wild:
        return Message("{card} names no color: play it without one.")
    if code == "penalty_pending" and state.penalty_card and state.penalty_card.kind.until_color:
        return Message("{name} faces drawing until {held} comes, and must accept it or answer it.")
    if code == "nothing_to_challenge" and {c.kind for c in state.deck if c.kind.challengeable} - {WILD_DRAW_FOUR}:
        return Message("There is nothing that {name} can challenge.")
    if code == "false_uno_call" and isinstance(action, Play) and action.uno is not True:
        return "A play's uno must be True or False."
    if code == "no_match" and state.drawn_card:
        return Message("{name} can't play {card} on {top}, and must pass.")
    if code == "no_match" and state.turn_kept:
        return Message("{name} can't play {card} on {top}: play {fits}, or pass.")
    if code in ("false_uno_call", "nothing_to_catch") and not state.rules.uno_penalty:
        return Message("Nobody calls or catches UNO under these rules.")
    if code in ("not_your_turn", "nothing_to_catch") and state.status[action.seat] is not PLAYING:
        return Message("{name} isn't playing in this round.")
    return None


def not_an_action(value: object) -> Refusal:
    remedy = "Read text with parse_action(state, text)" if isinstance(value, str) else "Pick from legal_actions"
    return Refusal("not_an_action", f"{brief(value)} isn't an action. {remedy}.")


def unknown_seat(state: State, seat: object) -> Refusal:
    if type(seat) is int and 0 <= seat < len(state.players):
        name = state.players[seat]
        return Refusal("unknown_seat", Message("{name} has left the table.", name=name), {"seat": seat, "name": name})
    seats = list(state._seated)
    message = Message("There is no seat {seat}: use {seats}.", seat=brief(seat), seats=either(map(str, seats)))
    return Refusal("unknown_seat", message, {"seats": seats})


def table_full(state: State) -> Refusal:
    most, key = state.rules.max_players, Message("The table is full at {most} players: somebody must leave first.")
    if len(state._seated) < most:
        most = len(state.in_match)
        key = Message("The deck's {size} cards can't be dealt to more than {most} players: somebody must leave first.")
    return Refusal("table_full", Message(key, most=most, size=len(state.deck)), {"max_players": most})


def _details(state: State, action: Any) -> dict[str, Any]:
    details: dict[str, Any] = {"seat": action.seat, "name": state.players[action.seat]}
    details |= {"turn": state.turn, "turn_name": state.players[state.turn]}
    details |= {"top": state.top.face, "color": state.color and state.color.value, "pending_draw": state.pending_draw}
    if isinstance(action, Play) and isinstance(action.card, Card):
        details["card"] = action.card.face
    if state.prompt and state.prompt.seat == action.seat:
        details["options"] = [option if type(option) is int else str(option) for option in state.prompt.options]
    return details


def _fits(state: State, action: Play) -> object:
    top, fits = state.top, [color_card(state.color)]
    if top.face in SUITED_FACES and not top.is_wild:
        fits.append(with_article(rank_name(SUITED_FACES[top.face][0])))
    elif not top.is_wild:
        fits.append(with_article(Name(top.kind.label) if top.number is None else rank_name(top.symbol)))
    # The seat's own cards that only a house rule lets it play.
    offered = offers(state, action.seat) if state.rules._hooks.offer else ()
    return either([*fits, Message("a wild"), *(c for c in offered if isinstance(c, Card) and not matches(state, c))])


def _option(option: object) -> object:
    return option if isinstance(option, Color) else Message(option) if type(option) is str else str(option)


def _choices(state: State, _: object) -> object:
    prompt = state._prompts[0]
    if prompt.kind == "seat":
        return either(f"{seat} ({state.players[seat]})" for seat in prompt.options if isinstance(seat, int))
    return either(map(_option, prompt.options))


_WORDING: dict[str, Callable[[State, Any], object]] = {
    "name": lambda state, action: state.players[action.seat],
    "other": lambda state, _: state.players[state.turn],
    "top": lambda state, _: state.top,
    "cards": lambda state, _: card_count(state.pending_draw),
    "color": lambda _, play: play.color,
    "colors": lambda state, _: either(state.colors),
    "card": lambda _, play: play.card if isinstance(play.card, Card) else brief(play.card),
    "text": lambda _, play: brief(play.color.value if isinstance(play.color, Color) else play.color),
    "option": lambda _, it: _option(it.option) if isinstance(it.option, Card | Color) else brief(it.option),
    "held": lambda state, _: color_card(state.color),
    "fits": _fits,
    "choices": _choices,
}
