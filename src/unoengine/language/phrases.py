"""Reading a phrase whose words may come in any order, with filler among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from unoengine.language.catalogs import Catalog
from unoengine.language.sentences import PLAIN_MOVES
from unoengine.language.words import Entry, Meanings, draw_phrases, indexed, numerals, tokens, vocabulary
from unoengine.model.actions import VERBS, Accept, Catch, Choose, Do, Draw, Play, SeatAction
from unoengine.model.cards import SUITED_FACES, Card, Color
from unoengine.model.messages import Message
from unoengine.model.playing_cards import squash
from unoengine.model.state import Shared

_LONGEST_PHRASE = 8
# The cheapest reading wins: so long phrases beat short ones, and a word is filler or the call only if it must be.
# In Spanish, "uno rojo" is the red 1.
_COSTS = {"verb": 1, "call": 3, "filler": 4, "change": 5, "also": 5}
_SHORTEST_PART = 3
_BARE = {VERBS[kind]: kind for kind in PLAIN_MOVES}


class Reading(NamedTuple):
    """One way to take all the words of a phrase."""

    verbs: frozenset[str] = frozenset()
    colors: tuple[Color, ...] = ()
    cards: frozenset[Card] | None = None  # The cards that it names, if it names any.
    akin: frozenset[Card] | None = None  # Those, and the cards that it gives a part of the name of.
    by: str | None = None  # "card", "rank" or "also", once it has had one. By "also" alone, a wild needs its color.
    call: bool = False
    # A seat, an option, a house rule's move or an amount to draw, with the name of that part.
    other: tuple[str | None, Any] = (None, None)

    def then(self, meanings: Meanings) -> Iterator[tuple[Reading, str]]:
        """Each way to go on with one more phrase, and the part that it plays there."""
        for part, values in meanings.items():
            if part in ("filler", "change"):
                yield self, part
            elif part == "call":
                yield self._replace(call=True), part
            elif part == "verb":
                yield from ((self._replace(verbs=self.verbs | {verb}), part) for verb in values if len(self.verbs) < 2)
            elif part == "color":
                more = values if len(self.colors) < 2 else ()
                yield from ((self._replace(colors=(*self.colors, color)), part) for color in more)
            elif part in ("kind", "akin"):
                named = meanings.get("kind", set())
                yield self._narrowed(named, named | meanings.get("akin", set())), part
            elif part in ("also", "draws") and self.akin is not None:
                yield self._narrowed(values, values), part
            elif part in ("card", "rank", "also"):
                if self.by is None:
                    yield self._narrowed(values, values)._replace(by=part), part
            elif part == "seat" and self.akin and self.by is None:  # Whom the card is meant for: "skip Bo".
                yield self, "filler"
            elif part not in ("known", "draws") and self.other[0] is None:
                yield from ((self._replace(other=(part, value)), part) for value in values)

    def _narrowed(self, cards: set[Card], akin: set[Card]) -> Reading:
        if self.cards is None or self.akin is None:
            return self._replace(cards=frozenset(cards), akin=frozenset(akin))
        return self._replace(cards=self.cards & cards, akin=self.akin & akin)

    def plays(self, deck: Iterable[Card], *, loosely: bool) -> Iterator[tuple[Card, Color | None]]:
        """Each card that fits, with the color that it would name."""
        named = self.akin if loosely else self.cards
        for card in deck:
            if named is not None and card not in named:
                continue
            # "hearts 8" is that card, even if 8s are wild; "hearts wild" names hearts.
            suit = SUITED_FACES[card.face][1] if self.by == "rank" and card.face in SUITED_FACES else None
            own, colors = None if self.by == "card" else card.color or suit, list(self.colors)
            if own and colors:
                if own not in colors:
                    continue
                colors.remove(own)
            if len(colors) <= card.is_wild and (colors or self.by != "also"):
                yield card, colors[0] if colors else None


def _split_compound(word: str, known: Mapping[str, Meanings]) -> list[str]:
    """An unknown word as the two known ones that it is made of, if it is: "Retourkarte"."""
    cuts = () if word in known or not word.isalpha() else range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return next(([word[:cut], word[cut:]] for cut in cuts if word[:cut] in known and word[cut:] in known), [word])


def is_decoration(word: str) -> bool:
    return not (word.isascii() or word.isalnum()) and len(word) == 1


def readings(text: str, *vocabularies: Mapping[str, Meanings]) -> dict[Reading, int]:
    """Each way to read the whole text, with its cost."""
    words = [part for word in tokens(text) for part in _split_compound(word, vocabularies[0])]
    upto: list[dict[Reading, int]] = [{Reading(): 0}, *({} for _ in words)]
    for start, before in enumerate(upto[:-1]):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1) if before else ():
            phrase = squash(" ".join(words[start:end]))
            found = [known[phrase] for known in vocabularies if phrase in known]
            for meanings in found or ([{"filler": {True}}] if is_decoration(phrase) else []):
                for reading, cost in before.items():
                    for longer, part in reading.then(meanings):
                        total = cost + _COSTS.get(part, 2)
                        upto[end][longer] = min(total, upto[end].get(longer, total))
    return upto[-1]


def cheapest(found: Iterable[tuple[int, Sequence[Any]]]) -> list[Any]:
    """All that the cheapest readings mean, of those that mean anything."""
    meant = [(cost, items) for cost, items in found if items]
    least = min((cost for cost, _ in meant), default=0)
    return list(dict.fromkeys(item for cost, items in meant if cost == least for item in items))


def cards_meant(text: str, catalog: Catalog, *, in_a_play: bool = False) -> list[Card]:
    """The cards of the deck that a phrase could be. `in_a_play`, it may have the rest of a play too."""
    deck, found = catalog.rules.faces, readings(text, vocabulary(catalog))
    names = [each for each in found if each.akin and each.verbs <= {"play"}]
    names = [each for each in names if in_a_play or not (each.verbs or each.call)]
    for loosely in (False, True):
        plays = cheapest((found[each], list(each.plays(deck, loosely=loosely))) for each in names)
        if cards := [card for card, color in plays if in_a_play or color is None]:
            return sorted(set(cards), key=deck.index)
    return []


class Phrase:
    """What a seat typed, with all that it could mean at a table. Nothing hidden goes into it but `legal`."""

    def __init__(self, text: str, table: Shared, seat: int, legal: Sequence[SeatAction], catalog: Catalog) -> None:
        self._table, self._seat, self._legal, self._catalog = table, seat, legal, catalog
        self._is_asked = table.prompt is not None and table.prompt.seat == seat
        self._readings = readings(text, vocabulary(catalog), indexed(self._table_words()))

    def _table_words(self) -> Iterator[Entry]:
        table, catalog = self._table, self._catalog
        for seat in table._seated:
            yield [table.players[seat]], "seat", seat
        for count in {1, table.pending_draw} - {0}:
            yield draw_phrases(catalog, count) + draw_phrases(Catalog(table.rules, ()), count), "amount", count
            yield numerals(catalog, count), "number", count
        for move in (*self._legal, *(own for rule in table.rules.house for own in rule.own_actions or ())):
            if isinstance(move, Do):
                yield [move.name, catalog.say(Message(move.name))], "move", move.name
        for move in self._legal:
            if isinstance(move, Choose) and type(move.option) in (int, str):
                part = "seat" if table.prompt and table.prompt.kind == "seat" else "option"
                yield [str(move.option), catalog.say(Message(str(move.option)))], part, move.option

    def moves(self, *, loosely: bool = False) -> tuple[list[SeatAction], bool]:
        """The moves that fit, legal or not, and whether the phrase spells one out with nothing left to fill in."""
        found = cheapest((cost, list(self._moves(each, loosely))) for each, cost in self._readings.items())
        return list(dict.fromkeys(move for move, _ in found)), len(found) == 1 and found[0][1]

    def color_changes(self) -> list[SeatAction]:
        """The moves that would name a color, by any reading and not only the cheapest."""
        named = (each for each in self._readings if each.by in (None, "also") and (each.akin or self._is_asked))
        moves = dict.fromkeys(move for each in named for move, _ in self._moves(each, loosely=False))
        return [move for move in moves if isinstance(getattr(move, "color", getattr(move, "option", None)), Color)]

    def _moves(self, reading: Reading, loosely: bool) -> Iterator[tuple[SeatAction, bool]]:
        table, seat, verbs = self._table, self._seat, reading.verbs
        part, value = reading.other
        if reading.akin is not None or reading.colors or "play" in verbs:
            yield from self._card_moves(reading, loosely) if part is None else ()
        elif reading.call or (len(verbs) > 1 and verbs != {"accept", "draw"}):
            return
        elif part == "amount" or (part == "number" and verbs) or (part is None and len(verbs) > 1):
            if value in (None, table.pending_draw) and verbs <= {"accept", "draw"}:
                yield Accept(seat), True
            elif value == 1 and verbs <= {"draw"}:
                yield Draw(seat), True
        elif part == "move" and verbs <= {"do"}:
            yield Do(seat, value), True
        elif part == "seat" and verbs == {"catch"}:
            yield Catch(seat, value), True
        elif part in ("seat", "option") and (verbs == {"choose"} or (not verbs and self._is_asked)):
            yield Choose(seat, value), True
        elif part is None and verbs == {"catch"} and table.exposed is not None:
            yield Catch(seat, table.exposed), True
        elif part is None or (part == "seat" and verbs == {"challenge"} and value == table.penalty_from):
            yield from ((_BARE[verb](seat), True) for verb in verbs if verb in _BARE)
            yield from ((move, False) for move in self._legal if VERBS[type(move)] in verbs - _BARE.keys())

    def _card_moves(self, reading: Reading, loosely: bool) -> Iterator[tuple[SeatAction, bool]]:
        seat, verbs, names_a_card = self._seat, reading.verbs, reading.akin is not None
        plays = list(reading.plays(self._table.rules.faces, loosely=loosely))
        if not reading.call and (verbs == {"choose"} or (not verbs and self._is_asked)):
            options: list[Any] = [card for card, color in plays if color is None]
            if len(reading.colors) == 1 and not names_a_card:
                options = list(reading.colors)
            if options:
                yield from ((Choose(seat, option), True) for option in options)
                return
        for card, color in plays:
            if verbs <= ({"play", "choose"} if color else {"play"}):
                yield Play(seat, card, color, reading.call), names_a_card
