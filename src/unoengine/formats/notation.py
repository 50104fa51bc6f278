"""Reading actions as people type them."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from unoengine.engine.legality import ON_TURN, Default
from unoengine.model import actions
from unoengine.model.actions import VERBS, Action, Option
from unoengine.model.card_text import cards_spelled, checked_text, no_such_card, read_color
from unoengine.model.errors import NotationError, brief, listing, nearest, suggestion
from unoengine.model.names import name_key
from unoengine.model.phases import LEFT
from unoengine.model.playing_cards import squash
from unoengine.model.state import Shared, State, checked_seat, not_a_state
from unoengine.model.view import View

_BARE = {
    VERBS[kind]: kind
    for kind in (
        actions.Draw,
        actions.Pass,
        actions.Accept,
        actions.Challenge,
        actions.CallUno,
        actions.NextRound,
        actions.Leave,
        actions.Rejoin,
    )
} | {"calluno": actions.CallUno, "nextround": actions.NextRound, "deal": actions.NextRound}
_BARE |= dict.fromkeys(("drawacard", "drawcard"), actions.Draw)
_PLAYER_VERBS = ("play", "draw", "pass", "accept", "challenge", "choose", "uno", "catch", "next")
_NUMBER = re.compile(r"-?[0-9]+")
_GLUED_SEAT = re.compile(rf"([0-9]+)((?:{'|'.join(VERBS.values())}).*)", re.IGNORECASE)
_GLUED_VERB = re.compile(r"(play|catch|choose)(.+)", re.IGNORECASE)


def parse_action(state: State | View, text: str, seat: int | Default | None = ON_TURN) -> Action:
    """The action that text names, such as `0 play R5`, `wild blue uno` or `Bo catch Ann`. It may not be legal.

    Args:
        state: The state or view that gives the names, the deck and the seat on turn.
        text: The action, in any case and spacing. With no seat in it, it is for `seat`.
        seat: Who typed it. If given, text that acts for another seat or for the host is refused, so a server
            can pass on whatever a player sends.

    Raises:
        NotationError: If the text names no action, or more than one.
    """
    if not isinstance(state, State | View):
        raise not_a_state(state)
    checked_text(text, "an action")
    if seat is None:
        raise NotationError("A spectator can't act.")
    typist = state.turn if seat is ON_TURN else checked_seat(state, seat)
    action = _read(state, text.replace("\ufeff", "").strip(), typist, alone=seat is not ON_TURN)
    if seat is not ON_TURN:
        if not isinstance(action, actions.SeatAction) or isinstance(action, actions.HOST_ACTIONS):
            raise NotationError(f"Only the host can do {brief(text)}.")
        if action.seat != typist:
            raise NotationError(f"{state.players[typist]} can't act for another seat: leave the seat out.")
    return action


def _read(state: Shared, text: str, typist: int, *, alone: bool) -> Action:
    words = text.split()
    if not words:
        raise NotationError("Type an action, such as 'play red 5' or 'draw'.")
    if words[0].casefold() == "join":
        if len(words) == 1:
            raise NotationError("Say who joins, as in 'join Di'.")
        return actions.Join(text[len(words[0]) :])
    if renamed := re.fullmatch(r"([0-9]+) rename (.+)", text):
        return actions.Rename(int(renamed[1]), renamed[2])
    if squash(_plain(text)) in ("end", "endmatch"):
        return actions.EndMatch()
    if glued := _GLUED_SEAT.fullmatch(words[0]):
        words[:1] = glued.groups()

    found: dict[Action, int] = {}
    problems = []
    for seat, rest in _splits(state, words, typist):
        try:
            found.update(dict.fromkeys(_readings(state, seat, rest), seat))
        except NotationError as problem:
            problems.append(problem)
    # Otherwise a player called "Play" or "Wild" would make everybody else's typing ambiguous.
    meanings = [action for action, seat in found.items() if alone and seat == typist] or list(found)
    if len(meanings) > 1:
        raise NotationError(f"{brief(text)} could mean {listing(repr(str(each)) for each in meanings)}: say which.")
    if not meanings:
        raise problems[0]
    return meanings[0]


def _splits(state: Shared, words: list[str], typist: int) -> Iterator[tuple[int, list[str]]]:
    """Each way to part the words into who acts and what they do."""
    numbered = len(words) > 1 and _NUMBER.fullmatch(_plain(words[0]).rstrip(":"))
    if numbered:
        yield _seat(state, numbered[0]), words[1:]
    if not (numbered and words[1] in VERBS.values()):  # No name may get in the way of the canonical form.
        for size in range(len(words) - 1, 1 if numbered else 0, -1):
            seat = _seat_named(state, " ".join(words[:size]))
            if seat is not None:
                yield seat, words[size:]
    yield typist, words


def _seat_named(state: Shared, text: str) -> int | None:
    keys = (name_key(text), name_key(text.rstrip(":,!.")))
    seats = [seat for key in keys for seat, name in enumerate(state.players) if name_key(name) == key]
    return min(seats, key=lambda seat: state.status[seat] is LEFT, default=None)


def _seat(state: Shared, text: str) -> int:
    number = int(_plain(text)) if _NUMBER.fullmatch(_plain(text)) else None
    named = _seat_named(state, text)
    if number is not None and (named is None or 0 <= number < len(state.players)):
        return number
    if named is None:
        raise NotationError(f"Nobody here is called {brief(text)}. {suggestion(text, state.players)}")
    return named


def _readings(state: Shared, seat: int, words: list[str]) -> list[Action]:
    verb, argument = _plain(words[0]), " ".join(words[1:])
    whole = squash(_plain(" ".join(words)))
    if whole in _BARE:
        return [_BARE[whole](seat)]
    if verb == "catch":
        if not argument and state.exposed is not None:
            return [actions.Catch(seat, state.exposed)]
        if not argument:
            raise NotationError("Nobody is exposed now. To catch a seat all the same, name it, as in 'catch 0'.")
        return [actions.Catch(seat, _seat(state, argument))]
    if verb == "choose":
        return [actions.Choose(seat, _option(state, _needed(argument, "what to choose", "choose blue")))]
    if verb == "do":
        return [actions.Do(seat, _needed(argument, "what to do", "do slap"))]
    if verb == "play":
        card = _needed(argument, "which card to play", "play red 5")
        if plays := _plays(state, seat, card):
            return plays
        raise _no_such_play(state, card) or no_such_card(card, state.rules)
    if verb == "leave":
        return [actions.Leave(_seat(state, argument))]
    if verb in ("end", "join"):
        raise NotationError(f"No seat goes with {verb!r}: the host writes 'end' or 'join Di'.")
    if verb in _BARE:
        raise NotationError(f"Nothing follows {verb!r}. To play a card, start with 'play'.")
    if plays := _plays(state, seat, " ".join(words)):
        return plays
    if state.prompt and (option := _listed_option(state, " ".join(words))) is not None:
        return [actions.Choose(seat, option)]
    if glued := _GLUED_VERB.fullmatch(words[0]):
        with contextlib.suppress(NotationError):
            return _readings(state, seat, [*glued.groups(), *words[1:]])
    raise _not_understood(state, words)


def _plain(text: str) -> str:
    return checked_text(text, "an action").casefold().rstrip("!.")


def _needed(argument: str, what: str, example: str) -> str:
    if not argument:
        raise NotationError(f"Say {what}, as in {example!r}.")
    return argument


def _without_call(text: str) -> tuple[str, int]:
    return re.subn(r"\s*uno$", "", _plain(re.sub(r"[,!]", " ", text).strip()))


def _plays(state: Shared, seat: int, text: str) -> list[Action]:
    body, calls = _without_call(text)
    if cards := cards_spelled(body, state.rules):
        return [actions.Play(seat, card, None, bool(calls)) for card in cards]
    found: list[Action] = []
    for cut in range(1, len(body)):
        color = read_color(body[cut:], state.rules)
        if color and (body[cut - 1].isspace() or len(body) - cut > 1):
            found += [actions.Play(seat, card, color, bool(calls)) for card in cards_spelled(body[:cut], state.rules)]
    return found


def _listed_option(state: Shared, text: str) -> Option | None:
    prompt = state.prompt
    if prompt is None:
        return None
    exact = [option for option in prompt.options if str(option) == text]
    meanings: list[object] = [read_color(text, state.rules), *cards_spelled(text, state.rules)]
    if prompt.kind == "seat":
        meanings = [_seat_named(state, text)]
    found = exact or [o for o in prompt.options if name_key(str(o)) == name_key(text) or o in meanings]
    if len(found) > 1:
        raise NotationError(f"{brief(text)} could be {listing(repr(str(option)) for option in found)}: say which.")
    return found[0] if found else None


def _option(state: Shared, text: str) -> Option:
    """The prompt's option if the text names one, and otherwise whatever the text names by itself."""
    prompt = state.prompt
    if _NUMBER.fullmatch(text) and (prompt is None or prompt.kind == "seat"):
        return _seat(state, text)
    listed = _listed_option(state, text)
    if listed is not None:
        return listed
    if _NUMBER.fullmatch(text):
        return int(text)
    color, named, cards = read_color(text, state.rules), _seat_named(state, text), cards_spelled(text, state.rules)
    if color and (named is None or not (prompt and prompt.kind == "seat")):
        return color
    if named is not None:
        return named
    if len(cards) == 1:
        return cards[0]
    if prompt is None:
        return text
    known = state.players if prompt.kind == "seat" else [str(option) for option in prompt.options]
    raise NotationError(f"{brief(text)} isn't one of the options. {suggestion(text, known)}")


def _no_such_play(state: Shared, text: str) -> NotationError | None:
    """The error for a wild followed by something that isn't a color, if that is what the text is."""
    card, _, last = _without_call(text)[0].rpartition(" ")
    if not any(found.is_wild for found in cards_spelled(card, state.rules)):
        return None
    colors = [state.rules.deck.color_name(color) for color in state.colors]
    return NotationError(f"{last!r} isn't a color. {suggestion(last, colors)}")


def _not_understood(state: Shared, words: list[str]) -> NotationError:
    text, first, rest = " ".join(words), words[0], words[1:]
    names_a_seat = _NUMBER.fullmatch(first) or _seat_named(state, first) is not None
    if problem := _no_such_play(state, text):
        return problem
    if close := nearest(first, _PLAYER_VERBS, cutoff=0.7):
        return NotationError(f"{brief(text)} isn't an action. Did you mean {' '.join([close, *rest])!r}?")
    if rest and (_plain(rest[0]) in VERBS.values() or _plays(state, 0, " ".join(rest))):
        if names_a_seat:
            return NotationError(f"Name the seat only once, without {brief(first)}.")
        return NotationError(f"Nobody here is called {brief(first)}. {suggestion(first, state.players)}")
    if not rest and _seat_named(state, first) is not None:
        return NotationError(f"Say what {first} does, as in {first + ' draw'!r}.")
    return NotationError(f"{no_such_card(text, state.rules)} Other actions: {listing(_PLAYER_VERBS[1:])}.")
