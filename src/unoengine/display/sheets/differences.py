"""How one ruleset differs from another, in plain words."""

from collections import Counter
from collections.abc import Iterator

import attrs

from unoengine import CardKind, Deck, Message, Ruleset, UnoError
from unoengine.display.grids import escape, html_block, plain, wrap
from unoengine.display.sheets import wording
from unoengine.display.sheets.contents import Contents, the
from unoengine.language.catalogs import Catalog, Language, catalog
from unoengine.model.arguments import arguments_of
from unoengine.model.errors import brief
from unoengine.model.messages import Name, capitalized, card_count, either, every, with_article
from unoengine.model.rule import rule_title

_UNPLAYABLE_DRAW = {
    True: Message("A drawn card that doesn't fit ends the turn at once. (Before: it waits for a pass.)"),
    False: Message("A drawn card that doesn't fit waits for a pass. (Before: it ends the turn at once.)"),
}


class _Differences(tuple[str, ...]):
    _if_empty: str = Message("The two rulesets are the same.")

    def __str__(self) -> str:
        return "\n".join("- " + "\n  ".join(wrap(line, 78)) for line in self) or str(self._if_empty)

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(line)}</li>" for line in self)
        return html_block(f"<ul>{items}</ul>" if items else f"<p>{escape(self._if_empty)}</p>")


def rule_differences(a: Ruleset, b: Ruleset, *, language: Language = "en") -> tuple[str, ...]:
    """What changes for players who know `a` and sit down to `b`, in a language as for `say`.

    Returns:
        One entry in plain words for each difference, so none if the rulesets are equal. The tuple prints as a
        list, and draws itself in a notebook.
    """
    for rules in (a, b):
        if not isinstance(rules, Ruleset):
            raise UnoError(f"rule_differences needs two Rulesets, such as OFFICIAL and PARTY, not {brief(rules)}.")
    was, now = (Contents.of_pack(catalog(language, rules), rules.deck) for rules in (a, b))
    found = _Differences(map(plain, (*_deck(was, now), *_options(was, now), *_house(was.words, now.words))))
    found._if_empty = now.tell(found._if_empty)
    return found


def _deck(was: Contents, now: Contents) -> Iterator[str]:
    a, b = was.rules.deck, now.rules.deck
    if a == b:
        return
    old, new = wording.deck_name(a), wording.deck_name(b)
    told = [now.tell("Play with {new}, instead of {old}.", new=new, old=old)] * (old != new)
    # Players who change between UNO cards and ordinary ones are told how the new deck differs from the usual one.
    usual = Deck("regular", jokers=b.jokers) if b.has_suits else Deck()
    before = a if a.has_suits == b.has_suits else usual
    if (making_up := wording.making_up(b)) != wording.making_up(before):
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
        text, cards = wording.does(now, kind), card_count(now.count(now.kinds[kind]))
        if name not in old:
            key = Message("{name} is added: {text}") if now.suited else Message("{name} is added, {cards}: {text}")
            yield now.tell(key, name=now.label(kind), cards=cards, text=text)
        elif attrs.evolve(old[name], points=kind.points) is not kind:
            key = Message("{name} changes: {text} (Before: {old})")
            yield now.tell(key, name=Name(kind.label), text=text, old=wording.does(was, old[name]))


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


def _with_before(now: Contents, new: str, old: str) -> str:
    return now.tell("{new} (Before: {old}.)", new=wording.sentence(new), old=old)


def _card_options(was: Contents, now: Contents) -> Iterator[str]:
    a, b = was.rules, now.rules
    if now.governed and (a.draw_four != b.draw_four or not was.governed):
        cards = either(with_article(Name(kind.label)) for kind in now.governed)
        new = wording.sentence(now.tell(wording.DRAW_FOUR[b.draw_four], card=cards))
        yield _with_before(now, new, was.tell(wording.DRAW_FOUR[a.draw_four], card=wording.IT)) if was.governed else new
    elif a.draw_four != b.draw_four and a.deck == b.deck:
        key = Message("The draw_four option is {new} instead of {old}, but it governs no card of this deck.")
        yield now.tell(key, new=b.draw_four, old=a.draw_four)
    if a.first_flip != b.first_flip:
        was, now = (Contents.of_pack(deck.words, deck.rules.deck, deck.rules.draw_four) for deck in (was, now))
        yield _with_before(now, wording.first_flip(now, Message("the first card")), wording.first_flip(was, wording.IT))


def _options(was: Contents, now: Contents) -> Iterator[str]:
    a, b, tell = was.rules, now.rules, now.tell
    if a.hand_size != b.hand_size:
        yield tell("Each player is dealt {cards}, instead of {old}.", cards=card_count(b.hand_size), old=a.hand_size)
    if a.max_players != b.max_players:
        yield tell("Up to {new} can play, instead of {old}.", new=b.max_players, old=a.max_players)
    yield from _card_options(was, now)
    if a.call != b.call:
        yield tell('The call is "{new}", instead of "{old}".', new=b.call, old=a.call)
    if a.uno_penalty != b.uno_penalty:
        if not b.uno_penalty:
            key = Message("Nobody has to call UNO.")
        elif a.uno_penalty:
            key = Message("A missed UNO call costs {cards}, instead of {old}.")
        else:
            key = Message("A missed UNO call costs {cards}, where before nobody had to call.")
        yield tell(key, cards=card_count(b.uno_penalty), old=a.uno_penalty)
    if a.auto_pass != b.auto_pass:
        yield tell(_UNPLAYABLE_DRAW[b.auto_pass])
    old, new = a.scoring_in_force, b.scoring_in_force
    if old != new:
        yield _with_before(now, tell(wording.SCORING[new]), tell(wording.SCORING[old]))
    elif a.scoring != b.scoring:
        key = Message("The scoring option is {new} instead of {old}, but a house rule's own scoring is in force.")
        yield tell(key, new=b.scoring, old=a.scoring)
    if old != new or a.target != b.target:
        yield _with_before(now, now.words.say(wording.match_end(b)), was.words.say(wording.match_end(a)))


def _house(was: Catalog, now: Catalog) -> Iterator[str]:
    for rule in now.rules.house:
        title, before = rule_title(rule), was.rules.find_house(rule.name)
        if before is None:
            yield now.say(Message("{name} is added: {text}", name=title, text=wording.rule_entry(rule, now)))
        elif before != rule:
            old, new = arguments_of(before), arguments_of(rule)
            changes = [_change(name, old[name], new[name]) for name in new if name in old and old[name] != new[name]]
            key = Message("{name} changes ({changes}): {text}") if changes else Message("{name} changes: {text}")
            yield now.say(Message(key, name=title, changes=every(changes), text=wording.rule_text(rule, now)))
    for rule in was.rules.house:
        if now.rules.find_house(rule.name) is None:
            text = wording.rule_entry(rule, was)
            yield was.say(Message("{name} is dropped. (Before: {text})", name=rule_title(rule), text=text))


def _change(option: str, old: object, new: object) -> Message:
    if isinstance(old, bool) and isinstance(new, bool):
        key = Message("{option} is on instead of off") if new else Message("{option} is off instead of on")
    else:
        key = Message("{option} is {new} instead of {old}")
    return Message(key, option=wording.option_name(option), new=_setting(new), old=_setting(old))


def _setting(value: object) -> object:
    return Message("unset") if value is None else Message(f"'{value}'") if isinstance(value, str) else str(value)
