"""How one ruleset differs from another, in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from unoengine import Ruleset, UnoError
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents, with_article
from unoengine.display.deck_differences import deck_differences
from unoengine.display.grids import escape, html_block, plain, wrap
from unoengine.display.wording import counted
from unoengine.model.arguments import arguments_of
from unoengine.model.errors import brief, listing

_SAME = "The two rulesets are the same."


class _Differences(tuple[str, ...]):
    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join("- " + "\n  ".join(wrap(line, 78)) for line in self) or _SAME

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(line)}</li>" for line in self)
        return html_block(f"<ul>{items}</ul>" if items else f"<p>{_SAME}</p>")


def rule_differences(a: Ruleset, b: Ruleset) -> tuple[str, ...]:
    """What changes for players who know `a` and sit down to `b`.

    Returns:
        One entry in plain words for each difference, so none if the rulesets are equal. The tuple prints as a
        list, and draws itself in a notebook.
    """
    for rules in (a, b):
        if not isinstance(rules, Ruleset):
            raise UnoError(f"rule_differences needs two Rulesets, such as OFFICIAL and PARTY, not {brief(rules)}.")
    return _Differences(map(plain, (*deck_differences(a, b), *_options(a, b), *_house(a, b))))


def _card_options(a: Ruleset, b: Ruleset) -> Iterator[str]:
    was, now = Contents.of_pack(a, a.deck), Contents.of_pack(b, b.deck)
    if now.governed and (a.draw_four != b.draw_four or not was.governed):
        names = listing(with_article(kind.label) for kind in now.governed)
        before = f" (Before: it {clauses.draw_four(was)}.)" * bool(was.governed)
        yield wording.sentence(f"{names} {clauses.draw_four(now)}") + before
    elif a.draw_four != b.draw_four and a.deck == b.deck:
        yield f"The draw_four option is {b.draw_four} instead of {a.draw_four}, but it governs no card of this deck."
    if a.first_flip != b.first_flip:
        was, now = (Contents.of_pack(x, x.deck, plain_wild=x.draw_four == "plain_wild") for x in (a, b))
        yield f"The first card {clauses.first_flip(now)}. (Before: it {clauses.first_flip(was)}.)"


def _options(a: Ruleset, b: Ruleset) -> Iterator[str]:
    if a.hand_size != b.hand_size:
        yield f"Each player is dealt {counted(b.hand_size, 'card')}, instead of {a.hand_size}."
    if a.max_players != b.max_players:
        yield f"Up to {b.max_players} can play, instead of {a.max_players}."
    yield from _card_options(a, b)
    if a.uno_penalty != b.uno_penalty:
        if not b.uno_penalty:
            yield "Nobody has to call UNO."
        else:
            instead = f"instead of {a.uno_penalty}" if a.uno_penalty else "where before nobody had to call"
            yield f"A missed UNO call costs {counted(b.uno_penalty, 'card')}, {instead}."
    if a.auto_pass != b.auto_pass:
        ends = {True: "ends the turn at once", False: "waits for a pass"}
        yield f"A drawn card that doesn't fit {ends[b.auto_pass]}. (Before: it {ends[a.auto_pass]}.)"
    old, new = a.scoring_in_force, b.scoring_in_force
    if old != new:
        yield f"{wording.sentence(wording.SCORING[new])} (Before: {wording.SCORING[old]}.)"
    elif a.scoring != b.scoring:
        yield f"The scoring option is {b.scoring} instead of {a.scoring}, but a house rule's own scoring is in force."
    if old != new or a.target != b.target:
        yield f"{wording.sentence(wording.match_end(b))} (Before: {wording.match_end(a)}.)"


def _house(a: Ruleset, b: Ruleset) -> Iterator[str]:
    for rule in b.house:
        title, before = wording.rule_title(rule), a.find_house(rule.name)
        if before is None:
            yield f"{title} is added: {wording.rule_entry(rule, b)}"
        elif before != rule:
            old, new = arguments_of(before), arguments_of(rule)
            changes = [
                f"{name.replace('_', ' ')} is {_setting(value)} instead of {_setting(old[name])}"
                for name, value in new.items()
                if name in old and old[name] != value
            ]
            detail = f" ({listing(changes, 'and')})" if changes else ""
            yield f"{title} changes{detail}: {wording.rule_text(rule, b)}"
    for rule in a.house:
        if b.find_house(rule.name) is None:
            yield f"{wording.rule_title(rule)} is dropped. (Before: {wording.rule_entry(rule, a)})"


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "unset" if value is None else f"'{value}'" if isinstance(value, str) else str(value)
