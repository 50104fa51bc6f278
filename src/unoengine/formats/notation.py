"""Reading actions as people type them."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from unoengine.engine.legality import ON_TURN, Default
from unoengine.formats.typed_moves import TypedMoves, could_mean
from unoengine.language.card_text import cards_spelled, could_be, no_such_card, read_color
from unoengine.language.catalogs import Catalog, Language, catalog
from unoengine.language.labels import read_hosts_label
from unoengine.language.phrases import cards_meant
from unoengine.language.seat_text import NUMBER, nobody_called, read_seat, seat_named
from unoengine.language.words import VERB_WORDS, checked_text, parts_of, plain
from unoengine.model import actions
from unoengine.model.actions import VERBS, Action, Option
from unoengine.model.cards import SUITED_FACES, Color
from unoengine.model.errors import NotationError, brief, nearest, suggestion
from unoengine.model.messages import Message, on_deck
from unoengine.model.names import name_key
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
_GLUED_SEAT = re.compile(rf"([0-9]+)((?:{'|'.join(VERBS.values())}).*)", re.IGNORECASE)
_GLUED_VERB = re.compile(r"(play|catch|choose)(.+)", re.IGNORECASE)
_INCOMPLETE = {
    "play": Message("Say which card to play, as in {example}.", example=Message("'play red 5'")),
    "choose": Message("Say what to choose, as in {example}.", example=Message("'choose blue'")),
    "catch": Message("Nobody is exposed now. To catch a seat all the same, name it, as in 'catch 0'."),
    "do": Message("Say what to do, as in 'do slap'."),
}


def parse_action(
    state: State | View, text: str, seat: int | Default | None = ON_TURN, *, language: Language = "en"
) -> Action:
    """The action that text names, such as `0 play R5`, `blue wild uno` or `Bo catch Ann`. It may not be legal.

    Args:
        state: The state or view that gives the names, the deck, the seat on turn and its legal moves.
        text: The action, in any case, spacing and order. With no seat in it, it is for `seat`. If it leaves
            something out and just one of the seat's legal moves fits, it means that one.
        seat: Who typed it. If given, text that acts for another seat or for the host is refused, so a server
            can pass on whatever a player sends.
        language: Whose words to read beside the English ones, as for `say`.

    Raises:
        NotationError: If the text names no action, or more than one.
    """
    if not isinstance(state, State | View):
        raise not_a_state(state)
    words = catalog(language, state.rules)
    checked_text(text, Message("an action"))
    if seat is None:
        raise NotationError(Message("A spectator can't act."))
    typist = state.turn if seat is ON_TURN else checked_seat(state, seat)
    typed = TypedMoves(state, words, only_for=None if seat is ON_TURN else typist)
    try:
        action = _read(typed, text.replace("\ufeff", "").strip(), typist)
    except NotationError as error:
        raise NotationError(on_deck(error.message, state.rules.deck.has_suits)) from None
    if seat is not ON_TURN:
        if not isinstance(action, actions.SeatAction) or isinstance(action, actions.HOST_ACTIONS):
            raise NotationError(Message("Only the host can do {text}.", text=brief(text)))
        if action.seat != typist:
            name = state.players[typist]
            raise NotationError(Message("{name} can't act for another seat: leave the seat out.", name=name))
    return action if str(action) == text else typed.with_color(action)


def _read(typed: TypedMoves, text: str, typist: int) -> Action:
    """The fixed forms come first, and only what they can't read is read freely: so saved text keeps its meaning."""
    state, words = typed.table, text.split()
    if not words:
        raise NotationError(Message("Type an action, such as {example} or 'draw'.", example=Message("'play red 5'")))
    if words[0].casefold() == "join":
        if len(words) == 1:
            raise NotationError(Message("Say who joins, as in 'join Di'."))
        return actions.Join(text[len(words[0]) :])
    if renamed := re.fullmatch(r"([0-9]+) rename (.+)", text):
        return actions.Rename(int(renamed[1]), renamed[2])
    if squash(plain(text)) in ("end", "endmatch"):
        return actions.EndMatch()
    if glued := _GLUED_SEAT.fullmatch(words[0]):
        words[:1] = glued.groups()

    splits = list(_splits(state, words, typist))
    found: dict[Action, int] = {}
    # In Spanish "as" is any Ace, and only "AS" that of spades.
    faces = [word for word in words if word.upper() in SUITED_FACES and not word.isupper()]
    is_foreign = typed.words.sources and any("rank" in parts_of(face, typed.words) for face in faces)
    for seat, rest in () if is_foreign else splits:
        with contextlib.suppress(NotationError):
            found.update(dict.fromkeys(_fixed_forms(state, seat, rest), seat))
    # Otherwise a player called "Play" or "Wild" would make everybody else's typing ambiguous.
    own = [action for action, seat in found.items() if seat == typed.only_for]
    if found and not own and typed.only_for is not None and not NUMBER.match(plain(text)):
        action = typed.labeled(text, typist) or typed.phrased(text, typist, plays_only=True)
        own = [action] if action else []
    if meanings := own or list(found):
        fitting = typed.fitting(meanings) if len(meanings) > 1 and len({*map(found.get, meanings)}) == 1 else []
        if len(meanings := fitting or meanings) > 1:
            raise could_mean(text, [brief(str(each)) for each in meanings])
        return meanings[0]

    if (
        action := typed.labeled(text, typist)
        or typed.phrased(text, typist)
        or read_hosts_label(text, state, typed.words)
    ):
        return action
    # "2 hearts" is a card that the deck lacks, not seat 2's only heart.
    splits = [(seat, rest) for seat, rest in splits[:-1] if "color" not in parts_of(" ".join(rest), typed.words)]
    for seat, rest in splits:
        if action := typed.phrased(" ".join(rest), seat):
            return action
    return _last_try(state, *(splits[0] if splits else (typist, words)), typed.words)


def _splits(state: Shared, words: list[str], typist: int) -> Iterator[tuple[int, list[str]]]:
    """Each way to part the words into who acts and what they do."""
    numbered = len(words) > 1 and NUMBER.fullmatch(plain(words[0]).rstrip(":"))
    if numbered:
        yield read_seat(state, numbered[0]), words[1:]
    if not (numbered and words[1] in VERBS.values()):  # No name may get in the way of the canonical form.
        for size in range(len(words) - 1, 1 if numbered else 0, -1):
            seat = seat_named(state, " ".join(words[:size]))
            if seat is not None:
                yield seat, words[size:]
    yield typist, words


def _fixed_forms(state: Shared, seat: int, words: list[str]) -> list[Action]:
    """What the words are as a verb and its argument, or as a card's whole name, if they are either."""
    verb, argument = plain(words[0]), " ".join(words[1:])
    whole = squash(plain(" ".join(words)))
    if whole in _BARE:
        return [_BARE[whole](seat)]
    if verb == "catch" and not argument and state.exposed is not None:
        return [actions.Catch(seat, state.exposed)]
    if verb in _INCOMPLETE and not argument:
        raise NotationError(_INCOMPLETE[verb])
    if verb == "catch":
        return [actions.Catch(seat, read_seat(state, argument))]
    if verb == "choose":
        return [actions.Choose(seat, _option(state, argument))]
    if verb == "do":
        return [actions.Do(seat, argument)]
    if verb == "play":
        return _plays(state, seat, argument)
    if verb in ("leave", "rejoin"):
        return [_BARE[verb](read_seat(state, argument, gone=verb == "rejoin"))]
    if verb in ("end", "join"):
        raise NotationError(Message("No seat goes with {text}: the host writes 'end' or 'join Di'.", text=brief(verb)))
    if verb in _BARE:
        raise NotationError(Message("Nothing follows {text}. To play a card, start with 'play'.", text=brief(verb)))
    if plays := _plays(state, seat, " ".join(words)):
        return plays
    if state.prompt and (option := _listed_option(state, " ".join(words))) is not None:
        return [actions.Choose(seat, option)]
    if glued := _GLUED_VERB.fullmatch(words[0]):
        with contextlib.suppress(NotationError):
            return _fixed_forms(state, seat, [*glued.groups(), *words[1:]])
    return []


def _without_call(text: str) -> tuple[str, int]:
    return re.subn(r"\s*uno$", "", plain(re.sub(r"[,!]", " ", text).strip()))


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
        meanings = [seat_named(state, text)]
    found = exact or [o for o in prompt.options if name_key(str(o)) == name_key(text) or o in meanings]
    if len(found) > 1:
        raise NotationError(could_be(text, [brief(str(option)) for option in found]))
    return found[0] if found else None


def _option(state: Shared, text: str) -> Option:
    """The prompt's option if the text names one, and otherwise whatever the text names by itself."""
    prompt = state.prompt
    if NUMBER.fullmatch(text) and (prompt is None or prompt.kind == "seat"):
        return read_seat(state, text)
    listed = _listed_option(state, text)
    if listed is not None:
        return listed
    if NUMBER.fullmatch(text):
        return int(text)
    color, named, cards = read_color(text, state.rules), seat_named(state, text), cards_spelled(text, state.rules)
    if color and (named is None or not (prompt and prompt.kind == "seat")):
        return color
    if named is not None:
        return named
    if len(cards) == 1:
        return cards[0]
    if prompt is None:
        return text
    options = [state.rules.deck.color_name(each) if type(each) is Color else str(each) for each in prompt.options]
    advice = suggestion(text, state.players if prompt.kind == "seat" else options)
    raise NotationError(Message("{text} isn't one of the options. {advice}", text=brief(text), advice=advice))


def _last_try(state: Shared, seat: int, words: list[str], language: Catalog) -> Action:
    """Read another language's verb with an argument of the fixed forms, or raise the error that helps most."""
    verbs = parts_of(words[0], language).get("verb", set()) & _INCOMPLETE.keys() if language.sources else ()
    for verb in verbs:
        words = [verb, *(word for word in words[1:] if set(parts_of(word, language)) != {"filler"})]
    if len(found := _fixed_forms(state, seat, words)) == 1:
        return found[0]
    text, first, rest = " ".join(words), words[0], words[1:]
    card = " ".join(rest) if plain(first) == "play" else text
    wild, _, last = _without_call(card)[0].rpartition(" ")
    if "color" not in parts_of(last, language) and any(each.is_wild for each in cards_meant(wild, language)):
        advice = suggestion(last, [language.say(color) for color in state.colors])
        raise NotationError(Message("{text} isn't a color. {advice}", text=brief(last), advice=advice))
    if card != text:
        raise NotationError(no_such_card(card, language))

    names_a_seat = NUMBER.fullmatch(first) or seat_named(state, first) is not None
    usual = [[*language.typed(listed), verb][0] for verb, listed in VERB_WORDS.items() if verb != "do"]
    if not parts_of(first, language) and (close := nearest(first, usual, cutoff=0.7)):
        advice = Message("Did you mean {text}?", text=brief(" ".join([close, *rest])))
        raise NotationError(Message("{text} isn't an action. {advice}", text=brief(text), advice=advice))
    if rest and (plain(rest[0]) in VERBS.values() or _plays(state, 0, " ".join(rest))):
        if names_a_seat:
            raise NotationError(Message("Name the seat only once, without {text}.", text=brief(first)))
        if not parts_of(first, language):
            raise nobody_called(state, first)
    if not rest and seat_named(state, first) is not None:
        raise NotationError(Message("Say what {name} does, as in '{name} draw'.", name=first))
    others = Message("Other actions: draw, pass, accept, challenge, choose, uno, catch or next.")
    raise NotationError(Message("{problem} {advice}", problem=no_such_card(text, language), advice=others))
