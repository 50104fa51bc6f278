"""From the engine's values to the kernel's numbers, and back."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

import attrs
import numpy as np

import unoengine as uno
from unoengine import Action, Card, Phase, Ruleset, State, View
from unoengine.fast import house, legality, record
from unoengine.fast.record import NO_COLOR, NONE, SEATS, G, Game, Word
from unoengine.model.cards import ALL_COLORS
from unoengine.model.ruleset import may_open
from unoengine.model.state import holds_color

COLOR_BY_INDEX = (*ALL_COLORS, None)
PHASE_BY_INDEX = (Phase.PLAY, Phase.DRAWN, Phase.PENALTY, Phase.CHOOSE, Phase.ROUND_OVER)
RULESET_FIELDS = ("hand_size", "draw_four", "first_flip", "uno_penalty", "auto_pass", "target")
KIND_FIELDS = ("draws", "until_color", "skips", "reverses", "again", "flips", "challengeable")

_PLAIN_MOVES: Sequence[Callable[[int], Action]] = (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno)


class Tables:
    """One table's rules and cards as numbers. `scope.obstacle` must have found nothing against them.

    A face or a card is its index in `faces` or `cards`. A card is a face and a back, which is `None` for the first few.
    """

    def __init__(self, rules: Ruleset, seats: int, packs: int | None = None) -> None:
        """`packs` is a match's own number, as it may have begun with fewer or more seats."""
        self.rules, self._seats = rules, seats
        light, *dark = (rules._deck(packs or rules._packs_for(seats), side) for side in rules.deck.sides)
        self.faces = tuple(dict.fromkeys(face for side in (light, *dark) for face in side))
        self._deck = list(zip(light, dark[0] if dark else [None] * len(light), strict=True))
        turned = [(back, face) for face, back in self._deck if back]
        self.cards = tuple(dict.fromkeys([*((face, None) for face in self.faces), *self._deck, *turned]))
        self._indexes: dict[Any, int] = {card: index for index, card in enumerate(self.cards)}
        self.face_of = np.array([self._indexes[face, None] for face, _ in self.cards])
        self.back_of = np.array([self._indexes[back, None] if back else NONE for _, back in self.cards])
        self.card_copies = np.bincount([self._indexes[card] for card in self._deck + turned], minlength=len(self.cards))
        sides = zip(rules.deck.sides, (light, *dark), strict=True)  # For each side, how many of each face there are.
        self.copies = {side: np.bincount(self.indexes(faces), minlength=len(self.faces)) for side, faces in sides}
        self._blanks: dict[type, Game] = {}

    def indexes(self, faces: Sequence[Card], backs: Sequence[Card] | None = None) -> list[int]:
        return [self._indexes[card] for card in itertools.zip_longest(faces, backs or ())]

    def new(self, kind: type[G]) -> G:
        """A record with these rules, no cards dealt, and the random bot in every seat."""
        if kind not in self._blanks:
            self._blanks[kind] = self._with_rules(record.blank(kind))
        return cast("G", record.copy_of(self._blanks[kind]))

    def _with_rules(self, g: G) -> G:
        rules, faces = self.rules, [face for face, _ in self.cards]
        options = {name: getattr(rules, name) for name in RULESET_FIELDS} | {"scoring": rules.scoring_in_force}
        for rule in rules.house:
            options |= {f"{rule.name}_{name}": value for name, value in attrs.asdict(rule).items()}
        for name, value in options.items():
            cast("Any", g)[name] = Word[value.upper()] if isinstance(value, str) else value or 0
        g.seats, g.house = self._seats, sum(house.BITS[rule.name] for rule in rules.house)
        g.bot_at[:] = range(SEATS)

        g.deck_size = len(self._deck)
        g.deck[: g.deck_size] = [self._indexes[card] for card in reversed(self._deck)]
        g.deck_lengths[:] = _lengths(face for card in self._deck for face in card if face)
        symbols = {face.symbol: index for index, face in enumerate(self.faces)}
        kinds = {face.kind: index for index, face in enumerate(self.faces)}
        columns: dict[str, Callable[[Card], int]] = {
            "color_of": lambda face: COLOR_BY_INDEX.index(face.color),
            "symbol_of": lambda face: symbols[face.symbol],
            "kind_of": lambda face: kinds[face.kind],
            "number_of": lambda face: NONE if face.number is None else face.number,
            "points_of": lambda face: face.points,
            "rules_of": lambda face: sum(
                house.BITS[rule.name] for rule in rules.house if house.SINGLES_OUT[rule.name](rule, rules, face)
            ),
            "names_color": lambda face: face._asks_color,
            "may_open": lambda face: may_open(rules, face),
            **{name: operator.attrgetter(f"kind.{name}") for name in KIND_FIELDS},
        }
        for name, column in columns.items():
            getattr(g, name)[: len(faces)] = [*map(column, faces)]
        g.face_of[: len(faces)] = self.face_of
        g.turned[: len(faces)] = [self._indexes[back, face] if back else 0 for face, back in self.cards]
        return g

    def load(self, game: Game, table: State | View) -> None:
        """Put a live round into a record from `new`. A view gives only faces, and leaves hidden cards to `guesses`."""
        g: Any = game  # Setting a field by its key is many times quicker.
        prompt, number = table.prompt, {seat: at for at, seat in enumerate(kernel_seats(table))}
        seats: dict[str, Any] = {"turn": table.turn, "asked": table.turn, "mover": table.mover, "dealer": table.dealer}
        seats |= {"penalty_from": table.penalty_from, "exposed": table.exposed, "next_seat": table._next}
        seats |= {"round_winner": table.places[0] if table.places else None, "false_catch_caller": None}
        faces = {"top": table.top, "drawn_card": table.drawn_card, "penalty_card": table.penalty_card}
        memory: dict[str, Any] = {"stacking_height": 0, "jump_in_cancelled": False}
        for memo in table.memory:
            if field := house.MEMORY.get((memo.rule, memo.key)):
                (seats if field in seats else memory)[field] = memo.value

        def bits(chosen: Iterable[Any]) -> int:
            return sum(1 << at for at, seat in enumerate(number) if seat in chosen)

        options = prompt.options if prompt else ()
        fields = {
            **{name: getattr(table, name) for name in ("direction", "pending_draw", "turn_kept", "turn_count")},
            **{name: number.get(seat, NONE) for name, seat in seats.items()},
            **{name: self._indexes[face, None] if face else NONE for name, face in faces.items()},
            **memory,
            "phase": PHASE_BY_INDEX.index(table.phase),
            "color": COLOR_BY_INDEX.index(table.color),
            "first_color": COLOR_BY_INDEX.index(table.colors[0]),
            "challenge_color": COLOR_BY_INDEX.index(table.challenge_color),
            "in_play": bits(table.in_play),
            "in_play_count": len(table.in_play),
            "in_match": bits(table.in_match),
            "found_no_card": bits(table._found_no_card),
            "move_ended": table._ending,
            "skips_due": table._skips,
            "options": bits(options) + sum(1 << at for at, color in enumerate(ALL_COLORS) if color in options),
            "asked_by": house.BITS[prompt.rule] if prompt and prompt.rule else 0,
        }
        counts = dict(table._retired)
        backs: Any
        if isinstance(table, State):
            hands, backs, counts = table.hands, table._backs, counts | dict(enumerate(table._points_at_first_out or ()))
            sizes, pile = tuple(map(len, hands)), self.indexes(table.draw_pile, backs and backs.draw_pile)
            g["draw_size"], g["draw_pile"][: len(pile)] = len(pile), pile[::-1]
            g["bluffed"] = holds_color(table._hand_at_play, table.challenge_color)
        else:
            sizes, backs = table.hand_sizes, None
            hands = tuple(table.hand if seat == table.seat else () for seat in range(len(sizes)))
        discards = self.indexes(table.discard_pile, backs and backs.discard_pile)
        g["discard_size"], g["discard_pile"][: len(discards)] = len(discards), discards[::-1]
        for name, value in (fields | {"counted": bits(counts)}).items():
            g[name] = value
        for seat, at in number.items():
            g["scores"][at], g["hand_sizes"][at] = table.scores[seat], sizes[seat]
            g["lengths"][at] = _lengths(hands[seat])
            g["hands"][at, : len(hands[seat])] = self.indexes(hands[seat], backs and backs.hands[seat])
            g["counts"][at] = 0 if seat in table.places[:1] else counts.get(seat, 0)

    def action(self, g: Game, at: int, move: int, seats: Sequence[int] = range(SEATS)) -> Action:
        """The action for a move of the kernel's seat `at` in that position. `seats` is from `kernel_seats`."""
        verb, card, option = legality.parts(int(move))
        if verb == legality.PLAY_CARD:
            color = COLOR_BY_INDEX[option] if g.names_color[card] else None
            return uno.Play(seats[at], self.faces[card], color, bool(move & legality.WITH_CALL))
        if verb == legality.CHOOSE_OPTION:
            return uno.Choose(seats[at], seats[option] if g.asked_by & house.ASKS_FOR_A_SEAT else ALL_COLORS[option])
        if verb == legality.CATCH:
            return uno.Catch(seats[at], seats[max(g.exposed, g.false_catch_caller)])
        return _PLAIN_MOVES[verb](seats[at])


def kernel_seats(table: State | View) -> Sequence[int]:
    """The table's seat for each of the kernel's. They are the same, unless more have come and gone than it has."""
    return range(len(table.players)) if len(table.players) <= SEATS else table._seated


def tables_of(table: State | View) -> Tables:
    return tables_for(table.rules, len(kernel_seats(table)), table._packs)


@functools.lru_cache(maxsize=32)
def tables_for(rules: Ruleset, seats: int, packs: int | None = None) -> Tables:
    """`Tables`, made once. Nothing changes them, so threads may share them."""
    return Tables(rules, seats, packs)


def _lengths(faces: Iterable[Card]) -> list[int]:
    lengths = [0] * (NO_COLOR + 1)
    for face in faces:
        lengths[COLOR_BY_INDEX.index(face.color)] += 1
    return lengths
