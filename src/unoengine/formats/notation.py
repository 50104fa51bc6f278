"""Reading actions as people type them."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator

import attrs

from unoengine.engine.legal.legality import ON_TURN, Default, legal_actions
from unoengine.formats.typed_errors import is_chatter, why_unread
from unoengine.language.card_text import cards_spelled, could_be, read_color
from unoengine.language.catalogs import Catalog, Language, catalog
from unoengine.language.phrases import Phrase, is_decoration
from unoengine.language.seat_text import NUMBER, read_seat, seat_named
from unoengine.language.sentences import PLAIN_MOVES, action_label, read_hosts_label
from unoengine.language.words import checked_text, is_filler, parts_of, phrase_key, plain, tokens, without_call
from unoengine.model import actions
from unoengine.model.actions import VERBS, Accept, Action, Draw, Option, Play, SeatAction
from unoengine.model.cards import SUITED_FACES, WILD, Color
from unoengine.model.errors import NotationError, brief, suggestion
from unoengine.model.messages import Message, either, on_deck
from unoengine.model.names import name_key
from unoengine.model.playing_cards import squash
from unoengine.model.state import Shared, State, View, checked_seat, not_a_state

_BARE: dict[str, type[SeatAction]] = {VERBS[kind]: kind for kind in (*PLAIN_MOVES, actions.Leave, actions.Rejoin)}
_BARE |= {"calluno": actions.CallUno, "nextround": actions.NextRound, "deal": actions.NextRound}
_BARE |= dict.fromkeys(("drawacard", "drawcard"), Draw)
_OWN_MOVES = (Play, actions.Catch, *PLAIN_MOVES)
_INITIALS = {"a": "accept", "c": "challenge", "d": "draw", "p": "pass", "u": "uno"}
_CANONICAL_PLAY = re.compile(r"([0-9]+) play (\S+)(?: (?!uno)([a-z]+))?( uno)?")
_LAUGHTER = re.compile(r"(\s+([:;=]-?\w|:\w+:|<3|\^\^|xd+|lol|lmao|([hj][ae]){2,}))+[\s!.]*$", re.IGNORECASE)
_GLUED_SEAT = re.compile(rf"([0-9]+)((?:{'|'.join(VERBS.values())}).*)", re.IGNORECASE)
_GLUED_VERB = re.compile(r"(play|catch|choose)(.+)", re.IGNORECASE)
_SUITS = "♦♥♣♠♢♡♧♤"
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
        NotationError: If the text names no action, or more than one. Its `code` is `"not_a_move"` for chatter.
    """
    if not isinstance(state, State | View):
        raise not_a_state(state)
    words = catalog(language, state.rules)
    checked_text(text, Message("an action"))
    typist = state.turn if seat is ON_TURN else None if seat is None else checked_seat(state, seat)
    typed = _TypedMoves(state, words, only_for=None if seat is ON_TURN else typist)
    try:
        if typist is None:
            raise NotationError(Message("A spectator can't act."), code="not_your_move")
        action = _canonical_play(state, text.strip(), typist)
        action = action or _read(typed, text.replace("\ufeff", "").strip(), typist)
        if seat is not ON_TURN:
            if not isinstance(action, SeatAction) or isinstance(action, actions.HOST_ACTIONS):
                raise NotationError(Message("Only the host can do {text}.", text=brief(text)), code="not_your_move")
            if action.seat != typist:
                message = Message("{name} can't act for another seat: leave the seat out.", name=state.players[typist])
                raise NotationError(message, code="not_your_move")
        if str(action) == text:
            return action
        # A question, or words that `Do` or `Choose` took as their argument, may be talk: "do i have to draw"
        is_loose = isinstance(action, actions.Do | actions.Choose) or ("?" in text and type(action) in _OWN_MOVES)
        is_doubtful = is_loose and typed.label(action) != text and not typed.is_legal(typed.completed(action))
        if is_doubtful and is_chatter(text, state, words):
            raise why_unread(text.split(), state, words)
    except NotationError as error:
        code = "not_a_move" if error.code != "ambiguous" and is_chatter(text, state, words) else error.code
        raise NotationError(on_deck(error.message, state.rules.deck.has_suits, state.rules.call), code=code) from None
    return typed.completed(action)


def _could_mean(text: str, meanings: Iterable[object]) -> NotationError:
    message = Message("{text} could mean {items}: say which.", text=brief(text), items=either(meanings))
    return NotationError(message, code="ambiguous")


class _TypedMoves:
    """Reads text at one table. With `only_for`, no answer or error depends on another seat's cards."""

    def __init__(self, table: State | View, words: Catalog, only_for: int | None) -> None:
        self.table, self.words, self.only_for = table, words, only_for
        self._legal = functools.cache(self._list)
        self._phrase = functools.cache(lambda text, seat: Phrase(text, table, seat, self._legal(seat), words))

    def _list(self, seat: int) -> tuple[SeatAction, ...]:
        table = self.table
        if self.only_for not in (None, seat) or not 0 <= seat < len(table.players):
            return ()
        if isinstance(table, View):
            return table.legal_actions if seat == table.seat else ()
        return legal_actions(table, seat)

    def read(self, text: str, seat: int, *, plays_only: bool = False) -> Action | None:
        """The move that has the text as its label, or that its words spell out, or the one legal move that fits."""
        if move := self._labeled(text, seat):
            return move
        if len(text) == 1 and text.isalpha() and "color" in parts_of(text, self.words):
            return None  # A stray "y" mustn't play a card.
        has_words = re.search(rf"\w\w|[\d{_SUITS}]", text)
        is_reaction = not has_words and any(map(is_decoration, tokens(text)))  # Nor may a "💙".
        phrase = self._phrase(text, seat)
        for loosely in (False, True):
            moves, is_complete = phrase.moves(loosely=loosely)
            if plays_only and not all(isinstance(move, Play) for move in moves):
                return None
            if is_complete:
                return self.settled(moves[0], text)
            fitting = [] if is_reaction else list(filter(self.is_legal, moves))
            if len(fitting) > 1 and len(fitting := self._color_changes(text, seat) or fitting) > 1:
                labels = (action_label(move, self.table, self.words) for move in fitting)
                raise _could_mean(text, (Message("'{label}'", label=label) for label in labels))
            if fitting:
                return fitting[0]
        return None

    def settled(self, move: SeatAction, text: str) -> SeatAction:
        """The move, unless it isn't legal and the text has a second meaning that is: "cambio a azul" for a wild."""
        if self.is_legal(move):
            return move
        if isinstance(move, Play):
            names = "|".join(map(re.escape, (move.card.face, self.words.say(move.card))))
            if not move.card.is_wild and re.search(rf"\b({names})(?!\w)", text, re.IGNORECASE):
                return move
        others = self._color_changes(text, move.seat)
        return self._labeled(text, move.seat) or (others[0] if len(others) == 1 else move)

    def label(self, move: Action) -> str:
        return self.words.say(action_label(move, self.table, self.words))

    def _labeled(self, text: str, seat: int) -> SeatAction | None:
        moves = {*self._legal(seat), *(kind(seat) for kind in PLAIN_MOVES)}
        labels = {move: self.label(move) for move in moves}
        found = [move for move in moves if labels[move] == text]
        found = found or [move for move in moves if phrase_key(labels[move]) == phrase_key(text) != ""]
        return found[0] if len(found) == 1 else None

    def _color_changes(self, text: str, seat: int) -> list[SeatAction]:
        """The legal ways to name the color that the text asks for: by a plain Wild, if that is one."""
        moves = list(filter(self.is_legal, self._phrase(text, seat).color_changes()))
        return [move for move in moves if isinstance(move, Play) and move.card.kind is WILD] or moves

    def is_legal(self, move: Action) -> bool:
        """Whether it is legal, the call aside, or would be with a color."""
        if not isinstance(move, Play):
            return isinstance(move, SeatAction) and move in self._legal(move.seat)
        return any(move.color in (None, way.color) for way in self._ways(move))

    def _ways(self, play: Play) -> list[Play]:
        return [way for way in self._legal(play.seat) if isinstance(way, Play) and way.card == play.card]

    def completed(self, action: Action) -> Action:
        """Fill in what goes without saying: a wild's color that is no choice, or that drawing means the penalty."""
        if isinstance(action, Draw) and not self.is_legal(action) and self.is_legal(Accept(action.seat)):
            return Accept(action.seat)
        if not (isinstance(action, Play) and action.card.is_wild and action.color is None):
            return action
        table, colors = self.table, {way.color for way in self._ways(action)}
        if len(colors) == 1:
            return attrs.evolve(action, color=colors.pop())
        if table.color is None or table.color not in colors:
            return action
        hand = table.hand if isinstance(table, View) else table.hands[action.seat]
        plays_on = table.rules._hooks.plays_on and len(table.in_play) > 2
        return attrs.evolve(action, color=table.color) if len(hand) == 1 and not plays_on else action


def _canonical_play(state: Shared, text: str, typist: int) -> Action | None:
    """Read by the card's face alone, so that `W red` is the Wild even beside a card that is called Wild Red."""
    is_bare_face = state.prompt is None and any(card.face == text for card in state.rules.faces)
    found = _CANONICAL_PLAY.fullmatch(f"{typist} play {text}" if is_bare_face else text)
    if not found or found[3] not in (None, *state.rules.colors):
        return None
    plays = (Play(read_seat(state, found[1]), card, found[3], bool(found[4])) for card in state.rules.faces)
    return next((play for play in plays if play.card.face == found[2]), None)


def _read(typed: _TypedMoves, text: str, typist: int) -> Action:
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
    if action := _read_fixed(typed, text, splits) or _read_freely(typed, text, splits):
        return action
    if (short := _LAUGHTER.sub("", text)) != text:
        return _read(typed, short, typist)
    if plain(words[0]) == "p" and words[1:]:
        return _read(typed, " ".join(["play", *words[1:]]), typist)
    if plain(text) in _INITIALS:
        return _BARE[_INITIALS[plain(text)]](typist)

    # What is left is another language's verb with an argument of the fixed forms, or an error.
    seat, words = next(split for split in splits if split is splits[-1] or not _is_color(typed, split[1]))
    verbs = parts_of(words[0], typed.words).get("verb", set()) & _INCOMPLETE.keys()
    if typed.words.sources and verbs:
        words = [min(verbs), *(word for word in words[1:] if not is_filler(parts_of(word, typed.words)))]
    if len(found := _fixed_forms(state, seat, words)) == 1:
        return found[0]
    raise why_unread(words, state, typed.words)


def _read_fixed(typed: _TypedMoves, text: str, splits: list[tuple[int, list[str]]]) -> Action | None:
    typist, words = splits[-1]
    # In Spanish "as" is any Ace, and only "AS" that of spades.
    faces = [word for word in words if word.upper() in SUITED_FACES and not word.isupper()]
    if typed.words.sources and any("rank" in parts_of(face, typed.words) for face in faces):
        return None
    found: dict[SeatAction, int] = {}
    for seat, rest in splits:
        with contextlib.suppress(NotationError):
            found.update(dict.fromkeys(_fixed_forms(typed.table, seat, rest), seat))
    # The typist's own move comes first, or a player called "Play" or "Wild" would make all typing ambiguous.
    own = [action for action, seat in found.items() if seat == typed.only_for]
    is_for_others = found and not own and typed.only_for is not None
    has_seat_number = NUMBER.match(plain(text)) and [*map(type, found)] != [actions.CallUno]  # "7 uno" can play a 7.
    if is_for_others and not has_seat_number and (action := typed.read(text, typist, plays_only=True)):
        return action
    meanings = own or list(found)
    if len({found[each] for each in meanings}) == 1 and all(isinstance(each, Play) for each in meanings):
        meanings = list(filter(typed.is_legal, meanings)) or meanings
    if len(meanings) > 1:
        raise _could_mean(text, [brief(str(each)) for each in meanings])
    return typed.settled(meanings[0], text) if meanings and meanings[0].seat == typist else next(iter(meanings), None)


def _read_freely(typed: _TypedMoves, text: str, splits: list[tuple[int, list[str]]]) -> Action | None:
    *named, (typist, words) = splits
    action = None
    if words[0] == str(typist):  # From seat 2, "2 ziehen" is a draw, and not the card.
        with contextlib.suppress(NotationError):
            action = typed.read(" ".join(words[1:]), typist)
    if not isinstance(action, Draw | Accept):
        action = typed.read(text, typist)
    # In German, the same verb takes up a card and a new player.
    if action is None or (isinstance(action, Draw | Accept) and typed.only_for is None):
        action = read_hosts_label(text, typed.table, typed.words) or action
    moves = (typed.read(" ".join(rest), seat) for seat, rest in named if not _is_color(typed, rest))
    return action or next(filter(None, moves), None)


def _is_color(typed: _TypedMoves, words: list[str]) -> bool:
    """A color alone has no seat before it: "2 hearts" is a card, even one that the deck lacks."""
    return "color" in parts_of(" ".join(words), typed.words)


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


def _fixed_forms(state: Shared, seat: int, words: list[str]) -> list[SeatAction]:
    """What the words are as a verb and its argument, or as a card's whole name, if they are either."""
    verb, argument = plain(words[0]), " ".join(words[1:])
    squashed = squash(plain(" ".join(words)))
    if squashed in _BARE:
        return [_BARE[squashed](seat)]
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
    if (option := _listed_option(state, " ".join(words))) is not None:
        return [actions.Choose(seat, option)]
    if glued := _GLUED_VERB.fullmatch(words[0]):
        with contextlib.suppress(NotationError):
            return _fixed_forms(state, seat, [*glued.groups(), *words[1:]])
    return []


def _plays(state: Shared, seat: int, text: str) -> list[SeatAction]:
    body, calls = without_call(text)
    if cards := cards_spelled(body, state.rules):
        return [Play(seat, card, None, bool(calls)) for card in cards]
    found: list[SeatAction] = []
    for cut in range(1, len(body)):
        color = read_color(body[cut:], state.rules)
        if color and (body[cut - 1].isspace() or len(body) - cut > 1):
            found += [Play(seat, card, color, bool(calls)) for card in cards_spelled(body[:cut], state.rules)]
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
        raise NotationError(could_be(text, [brief(str(option)) for option in found]), code="ambiguous")
    return found[0] if found else None


def _option(state: Shared, text: str) -> Option:
    """The prompt's option if the text names one, and otherwise whatever the text names by itself."""
    prompt = state.prompt
    if NUMBER.fullmatch(text) and (prompt is None or prompt.kind == "seat"):
        return read_seat(state, text)
    if (listed := _listed_option(state, text)) is not None:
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
