"""Dealing the cards of a two-faced deck so that they show every face and back that a view does."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

from unoengine.engine.hidden.evidence import Evidence
from unoengine.model.cards import Card

T = TypeVar("T")

# What is known of the card at one spot on the table: its face and its back.
_Spot = tuple[Card | None, Card | None]


def paired_deal(evidence: Evidence, seed: int, count: int) -> tuple[list[list[int]], list[int], list[int]] | None:
    """The hands, the draw pile and the discards, as places in the unshuffled deck. `None` if this try fails."""
    v, rng = evidence.view, Random(f"{seed}:{count}")
    deck = list(zip(v.deck, v.rules._deck(v._packs, v._other_side), strict=True))
    fitting: dict[_Spot, list[int]] = {}
    for place in _shuffled(range(len(deck)), rng):
        face, back = deck[place]
        for spot in ((face, back), (face, None), (None, back)):
            fitting.setdefault(spot, []).append(place)

    piles: list[list[_Spot]] = []
    for seat, size in enumerate(v.hand_sizes):
        faces, backs = evidence.known.get(seat, ()), _shuffled(v.backs[seat] if v.backs else (), rng) or [None] * size
        own_backs = _matching([[n for n, back in enumerate(backs) if (face, back) in fitting] for face in faces], rng)
        if own_backs is None:
            return None
        rest = [(None, back) for n, back in enumerate(backs) if n not in own_backs]
        piles.append([*((face, backs[n]) for face, n in zip(faces, own_backs, strict=True)), *rest])
    piles.append([(None, None if depth else v.draw_back) for depth in range(v.draw_size)])
    piles.append([(card, None) for card in v.discard_pile])

    matched = _matching([fitting.get(spot, []) for pile in piles for spot in pile if any(spot)], rng)
    if matched is None:
        return None
    known, free = iter(matched), iter(_shuffled(sorted({*range(len(deck))} - {*matched}), rng))
    *hands, draw_pile, discards = [[next(known if any(spot) else free) for spot in pile] for pile in piles]
    return hands, draw_pile, discards


def _shuffled(items: Iterable[T], rng: Random) -> list[T | Any]:
    # Of all Random's methods, only `random` is promised to give the same numbers on every Python.
    return sorted(items, key=lambda _: rng.random())


def _matching(choices: list[list[int]], rng: Random) -> list[int] | None:
    """A different choice for each entry, by augmenting paths, or `None` if there is no such thing."""
    owners: dict[int, int] = {}
    chosen: dict[int, int] = {}
    for start in _shuffled(range(len(choices)), rng):
        reached_from: dict[int, int] = {}
        queue, found = [start], None
        for entry in queue:
            new = [choice for choice in choices[entry] if choice not in reached_from]
            reached_from |= dict.fromkeys(new, entry)
            if (found := next((choice for choice in new if choice not in owners), None)) is not None:
                break
            queue += [owners[choice] for choice in new]
        if found is None:
            return None
        while found is not None:
            entry = owners[found] = reached_from[found]
            chosen[entry], found = found, chosen.get(entry)
    return [chosen[entry] for entry in range(len(choices))]
