"""What a ruleset's deck holds, and what a sheet calls its cards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from unoengine import Card, CardKind, Deck, Message, SetupError
from unoengine.house._wording import for_deck
from unoengine.language.catalogs import Catalog
from unoengine.model.cards import JOKER_NAMES, RANK_NAMES, RANKS, SUITED_FACES, Side, rank_name
from unoengine.model.decks import one_pack
from unoengine.model.messages import Name, either, every, with_article


class Contents:
    """The cards that a sheet may speak of. A sentence about a kind of card asks here whether the deck has it."""

    def __init__(self, words: Catalog, sides: Mapping[Side, tuple[Card, ...]], packs: Mapping[int, int]) -> None:
        """`sides` has the faces at the smallest table, and `packs` how many packs each size of table plays with."""
        self.words, self.rules, self.sides, self.packs = words, words.rules, sides, packs
        self.cards = [card for cards in sides.values() for card in cards]
        self.suited = any(card.is_regular for card in self.cards)
        self.scored = self.rules.scoring_in_force != "rounds_won"  # Whether the cards left in a hand count for points.
        self.colored = not all(card.is_wild for card in self.cards)  # If no card is, nothing has to match.
        self.kinds: dict[CardKind, list[Card]] = {}  # The faces of all sides: numbers, then actions, then wilds.
        for card in sorted(self.cards, key=lambda c: (c.is_wild, c.number is None, c.kind.until_color, c.kind.draws)):
            self.kinds.setdefault(card.kind, []).append(card)
        self.actions = [kind for kind in self.kinds if not kind.wild and kind is not CardKind.NUMBER]
        self.wilds = [kind for kind in self.kinds if kind.wild]
        self.governed = [kind for kind in self.wilds if kind.challengeable and self.colored]  # `draw_four` rules these.

    @classmethod
    def for_tables(cls, words: Catalog, players: int | None = None) -> Self:
        """For each size of table that can play, or for the one size given. If none can, it raises `SetupError`."""
        rules, packs, problems = words.rules, {}, []
        for size in range(2, rules.max_players + 1) if players is None else [players]:
            try:
                packs[int(size)] = rules._packs_for(size)
            except SetupError as problem:
                problems.append(problem)
        if not packs:
            raise problems[0]
        return cls(words, {side: rules.cards(min(packs), side) for side in rules.deck.sides}, packs)

    @classmethod
    def of_pack(cls, words: Catalog, deck: Deck, draw_four: str = "") -> Self:
        """One pack, before house rules add to it."""
        return cls(words, {side: one_pack(deck, side, plain_wild=draw_four == "plain_wild") for side in deck.sides}, {})

    def tell(self, key: str, /, **details: object) -> str:
        """A sentence of the sheet in its language, with suits for colors if the deck has them."""
        return self.words.say(for_deck(Message(key, **details) if details else key, self.rules))

    @property
    def matching(self) -> Message:
        if self.suited:
            return Message("suit or rank")
        return Message("color, number or symbol") if self.actions else Message("color or number")

    def count(self, cards: Iterable[Card]) -> int:
        """How many such cards there are, on the side that has the most."""
        wanted = set(cards)
        return max(sum(card in wanted for card in side) for side in self.sides.values())

    def label(self, kind: CardKind) -> str:
        """The kind's name, with its side if it is on only one of two."""
        on = [side for side, cards in self.sides.items() if any(card.kind is kind for card in cards)]
        if len(on) == len(self.sides):
            return self.words.say(Name(kind.label))
        key = Message("{kind} (light)") if on == ["light"] else Message("{kind} (dark)")
        return self.tell(key, kind=Name(kind.label))

    def any_of(self, kinds: Iterable[CardKind]) -> object:
        """One card of those kinds, as its holder knows it: "a Skip or a Draw Two", "a 5 or the Ace of Spades"."""
        ranks, singles, others = self.grouped_by_face([card for kind in kinds for card in self.kinds[kind]])
        return either([*map(with_article, (*map(rank_name, ranks), *others)), *map(the, singles)])

    def all_of(self, cards: Sequence[Card]) -> list[Message]:
        """Those cards by as few names as will do: "Jacks", "the Ace of Spades", "Skip"."""
        ranks, singles, others = self.grouped_by_face(cards)
        named = [the(card) for card in singles]
        if [card.face for card in singles[-2:]] == list(JOKER_NAMES):
            named[-2:] = [Message("the jokers")]
        return [*map(plural, ranks), *named, *(plural(name) if name.isdigit() else name for name in others)]

    def grouped_by_face(self, cards: Sequence[Card]) -> tuple[list[str], list[Card], list[Name]]:
        """The cards by what is printed on them: ranks, single playing cards, and the numbers or kinds of all others."""
        cards = list(dict.fromkeys(cards))
        ranks = [rank for rank in RANKS if self._is_whole_rank(rank, cards)]
        singles = [card for card in cards if rank_of(card) not in (None, *ranks)]
        jokers = [card for card in cards if card.face in JOKER_NAMES]
        others = [Name(c.kind.label) if c.number is None else rank_name(c.symbol) for c in cards if not c.is_regular]
        return ranks, singles + jokers, list(dict.fromkeys(others))

    def _is_whole_rank(self, rank: str, cards: Sequence[Card]) -> bool:
        """Whether the cards have all of that rank. A rank that has lost some cards to the wilds still counts."""
        held = {card for card in cards if rank_of(card) == rank}
        missing = {card for card in self.cards if rank_of(card) == rank} - held
        lost_to_wilds = all(card.is_wild for card in missing) and not any(card.is_wild for card in held)
        return bool(held) and (not missing or lost_to_wilds)

    def values(self, *, short: bool = False) -> str:
        """What the cards count. If `short`, all the wilds, or all the action cards, go by one name where they can."""
        worths: dict[int, list[Card]] = {}
        for card in self.cards:
            worths.setdefault(-1 if has_face_value(card) else card.points, []).append(card)
        parts = [self.tell("face value for numbers")] * bool(worths.pop(-1, None))
        groups = ((Message("action cards"), self.actions), (Message("wilds"), self.wilds)) if short else ()
        for points, cards in sorted(worths.items()):
            names: list[Message] = []
            for name, kinds in groups:
                if len(kinds) > 1 and all(card.points == points for kind in kinds for card in self.kinds[kind]):
                    names, cards = [*names, name], [card for card in cards if card.kind not in kinds]
            parts.append(self.tell("{points:,} for {cards}", points=points, cards=every(names + self.all_of(cards))))
        return "; ".join(parts)


def rank_of(card: Card) -> str | None:
    return SUITED_FACES[card.face][0] if card.face in SUITED_FACES else None


def has_face_value(card: Card) -> bool:
    """Whether the card counts the number that is printed on it."""
    return str(card.points) == (rank_of(card) or card.symbol)


def the(name: object) -> Message:
    return Message("the {name}", name=name)


def plural(rank: str) -> Message:
    return Message(f"{RANK_NAMES[rank]}s") if rank in RANK_NAMES else Message("{number}s", number=rank)
