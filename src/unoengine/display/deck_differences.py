"""How one ruleset's deck differs from another's, in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import attrs

from unoengine import CardKind, Deck, Message
from unoengine.display import clauses
from unoengine.display.contents import Contents, the
from unoengine.model.messages import Name, capitalized, card_count, either, every


def deck_differences(was: Contents, now: Contents) -> Iterator[str]:
    a, b = was.rules.deck, now.rules.deck
    if a == b:
        return
    old, new = clauses.deck_name(a), clauses.deck_name(b)
    told = [now.tell("Play with {new}, instead of {old}.", new=new, old=old)] * (old != new)
    # Players who change between UNO cards and ordinary ones are told how the new deck differs from the usual one.
    usual = Deck("regular", jokers=b.jokers) if b.has_suits else Deck()
    before = a if a.has_suits == b.has_suits else usual
    if (making_up := clauses.making_up(b)) != clauses.making_up(before):
        told.append(" ".join(map(now.tell, making_up)) or now.tell("Each pack is played whole."))
    was = was if before is a else Contents.of_pack(now.words, before)
    told += _kinds(was, now)
    told += _roles(was, now, known=before is a) if now.suited else _counts(was, now)
    if was.values() != now.values():
        told.append(now.tell("Cards count {values}.", values=now.values()))
    yield from told or [now.tell("The deck's settings differ, but its cards are the same.")]


def _kinds(was: Contents, now: Contents) -> Iterator[str]:
    old, new = ({kind.name: kind for kind in deck.kinds} for deck in (was, now))
    if gone := [Name(kind.label) for name, kind in old.items() if name not in new]:
        yield was.tell("The deck has no {kinds} cards.", kinds=either(gone))
    for name, kind in new.items():
        text, cards = clauses.does(now, kind), card_count(now.count(now.kinds[kind]))
        if name not in old:
            key = Message("{name} is added: {text}") if now.suited else Message("{name} is added, {cards}: {text}")
            yield now.tell(key, name=now.label(kind), cards=cards, text=text)
        elif attrs.evolve(old[name], points=kind.points) is not kind:
            key = Message("{name} changes: {text} (Before: {old})")
            yield now.tell(key, name=Name(kind.label), text=text, old=clauses.does(was, old[name]))


def _roles(was: Contents, now: Contents, *, known: bool) -> Iterator[str]:
    """Which ordinary playing cards play as each kind."""
    old = {kind.name: _faces(was, kind) for kind in was.kinds}
    for kind in (*now.actions, *now.wilds):
        if (faces := _faces(now, kind)) != old.get(kind.name):
            key = Message("The {kind} is played by {cards}.")
            if known and kind.name in old:
                key = Message("The {kind} is played by {cards}, instead of {old}.")
            yield now.tell(key, kind=Name(kind.label), cards=faces, old=old.get(kind.name))


def _faces(deck: Contents, kind: CardKind) -> object:
    return every(name if name.startswith("the ") else the(name) for name in deck.all_of(deck.kinds[kind]))


def _counts(was: Contents, now: Contents) -> Iterator[str]:
    """How many there are of each number, and of each kind that both decks have."""
    shared = {kind.name for kind in was.kinds} & {kind.name for kind in now.kinds}
    old, new = (_copies(deck, shared | {"number"}) for deck in (was, now))
    changes: dict[tuple[int, int], list[Message]] = {}
    for name in new | old:
        if old[name] != new[name]:
            changes.setdefault((old[name], new[name]), []).append(name)
    for (before, after), names in changes.items():
        key, none = Message("{cards}: {new} in a pack, instead of {old}."), Message("none")
        if after and len(names) > 1:
            key = Message("{cards}: {new} each in a pack, instead of {old}.")
        yield capitalized(now.tell(key, cards=every(names), new=after or none, old=before or none))


def _copies(deck: Contents, kinds: set[str]) -> Counter[Message]:
    copies: Counter[Message] = Counter()
    for side in deck.sides.values():
        copies |= Counter(deck.all_of([card])[0] for card in side if card.kind.name in kinds)
    return copies
