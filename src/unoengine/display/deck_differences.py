"""How one ruleset's deck differs from another's, in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import attrs

from unoengine import Card, Deck, Ruleset
from unoengine.display import clauses
from unoengine.display.contents import Contents, plural_names
from unoengine.display.wording import counted
from unoengine.model.errors import listing


def deck_differences(a: Ruleset, b: Ruleset) -> Iterator[str]:
    if a.deck == b.deck:
        return
    old, new = clauses.deck_name(a.deck), clauses.deck_name(b.deck)
    told = [f"Play with {new}, instead of {old}."] * (old != new)
    # Players who change between UNO cards and ordinary ones are told how the new deck differs from the usual one.
    usual = Deck("regular", jokers=b.deck.jokers) if b.deck.has_suits else Deck()
    before = a.deck if a.deck.has_suits == b.deck.has_suits else usual
    if (making_up := clauses.making_up(b.deck)) != clauses.making_up(before):
        told.append(making_up or "Each pack is played whole.")
    was, now = Contents.of_pack(a, before), Contents.of_pack(b, b.deck)
    told += _kinds(was, now)
    told += _roles(was, now, known=before is a.deck) if now.suited else _counts(was, now)
    if was.values() != now.values():
        told.append(f"Cards count {now.values()}.")
    yield from told or ["The deck's settings differ, but its cards are the same."]


def _kinds(was: Contents, now: Contents) -> Iterator[str]:
    old, new = ({kind.name: kind for kind in deck.kinds} for deck in (was, now))
    if gone := [kind.label for name, kind in old.items() if name not in new]:
        yield f"The deck has no {listing(gone)} cards."
    for name, kind in new.items():
        if name not in old:
            copies = "" if now.suited else f", {counted(now.count(now.kinds[kind]), 'card')}"
            yield f"{now.label(kind)} is added{copies}: {clauses.does(now, kind)}"
        elif attrs.evolve(old[name], points=kind.points) is not kind:
            yield f"{kind.label} changes: {clauses.does(now, kind)} (Before: {clauses.does(was, old[name])})"


def _roles(was: Contents, now: Contents, *, known: bool) -> Iterator[str]:
    """Which ordinary playing cards play as each kind."""
    old = {kind.name: _faces(cards) for kind, cards in was.kinds.items()}
    for kind in (*now.actions, *now.wilds):
        if (faces := _faces(now.kinds[kind])) != old.get(kind.name):
            instead = f", instead of {old[kind.name]}" if known and kind.name in old else ""
            yield f"The {kind.label} is played by {faces}{instead}."


def _faces(cards: list[Card]) -> str:
    return "the " + listing((name.removeprefix("the ") for name in plural_names(cards)), "and")


def _counts(was: Contents, now: Contents) -> Iterator[str]:
    """How many there are of each number, and of each kind that both decks have."""
    shared = {kind.name for kind in was.kinds} & {kind.name for kind in now.kinds}
    old, new = (_copies(deck, shared | {"number"}) for deck in (was, now))
    changes: dict[tuple[int, int], list[str]] = {}
    for name in new | old:
        if old[name] != new[name]:
            changes.setdefault((old[name], new[name]), []).append(name)
    for (before, after), names in changes.items():
        each = " each" * (after > 0 and len(names) > 1)
        yield f"{listing(names, 'and')}: {after or 'none'}{each} in a pack, instead of {before or 'none'}."


def _copies(deck: Contents, kinds: set[str]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for side in deck.sides.values():
        copies |= Counter(plural_names([card])[0] for card in side if card.kind.name in kinds)
    return copies
