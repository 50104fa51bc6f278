"""The teach script: the game in 90 seconds, to read aloud."""

from __future__ import annotations

from collections.abc import Iterator

from unoengine import CardKind
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents
from unoengine.display.sections import Section
from unoengine.display.wording import counted, phrase, sentence
from unoengine.model.errors import listing

# Ninety seconds at a clear 160 words a minute.
_WORDS = 240
_POINTER_WORDS = 12
# Of the time that is left for the cards and the house rules, what the rules can count on.
_HOUSE_SHARE = 0.42


def teach_script(deck: Contents) -> Section:
    """The turn and the end are always told. Cards, then house rules, are told while there is time."""
    rules = deck.rules
    opening, ending = _opening(deck), _ending(deck)
    room = _WORDS - _words(opening, ending)
    # First the rules that answer a penalty, and last those that the script has touched on.
    hooks, touched = rules._hooks, (*rules._hooks.sheet_wording, *rules._hooks.deck)
    house = [
        (title := wording.rule_title(rule), f"{title}: {wording.rule_entry(rule, rules)}")
        for rule in sorted(rules.house, key=lambda rule: (rule in touched, rule not in hooks.holds_penalty))
    ]
    kept_back = min(_words(*(said for _, said in house)) + 3, int(_HOUSE_SHARE * room)) if house else 0
    cards_told = _as_time_allows(list(_cards(deck)), room - kept_back, "The sheet")
    lead = f"Our house rule{'s' * (len(house) > 1)}."
    house_told = _as_time_allows(house, room - _words(cards_told, lead), "The quick reference")
    paragraphs = [opening, cards_told, house_told and f"{lead} {house_told}", ending]
    return Section("Teach it in 90 seconds", paragraphs=tuple(filter(None, paragraphs)))


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _as_time_allows(entries: list[tuple[str, str]], room: int, elsewhere: str) -> str:
    """As many of the named sentences as fit in that many words, and a pointer to the rest."""
    if _words(*(said for _, said in entries)) > room:
        room -= _POINTER_WORDS
    told: list[str] = []
    rest: list[str] = []
    for name, said in entries:
        if _words(*told, said) <= room:
            told.append(said)
        else:
            rest.append(name)
    if rest:
        named = listing(rest, "and")
        told.append(f"{elsewhere} explains {named if _words(named) <= 8 else f'{len(rest)} more'}.")
    return " ".join(told)


def _opening(deck: Contents) -> str:
    until, may = clauses.draw_until(deck), phrase(deck.rules, "drawn_card", "may")
    return (
        f"Be the first to get rid of your {counted(deck.rules.hand_size, 'card')}. "
        f"On your turn, play one that matches the top card's {deck.matching}. "
        f"If you can't, draw {f'{until};' if until else 'one; if it fits,'} you {may} play it."
    )


def _cards(deck: Contents) -> Iterator[tuple[str, str]]:
    """The name and the sentence of each kind of card that does something."""
    pluses = [kind for kind in deck.kinds if kind.symbol == f"+{kind.draws}" and _only_draws(kind)]
    told: list[CardKind] = []
    if len(pluses) > 2 and not deck.suited:
        told += pluses
        yield "the plus cards", "After a card with a plus, the next player draws that many and loses a turn."
        if any(kind.wild for kind in pluses):
            told += [kind for kind in deck.wilds if kind is CardKind.WILD]
            unless = "" if all(kind.names_color for kind in deck.wilds) else "with most, "
            yield "the wilds", f"Any wild goes on anything: {unless}name the {deck.color}."
    for kind in sorted(deck.kinds, key=lambda kind: not kind.flips):
        name, effect = deck.any_of([kind]), clauses.effect(deck, kind)
        if kind.text.strip():
            yield kind.label, f"{sentence(name + ' is wild' * kind.wild)[:-1]}: {clauses.does(deck, kind)}"
        elif effect and kind not in told:
            yield kind.label, sentence(f"{name} goes on anything: {effect}" if kind.wild else f"after {name}, {effect}")
    if deck.governed and deck.rules.draw_four == "restricted":
        yield "when to play one", f"Play {deck.any_of(deck.governed)} only when you can't match the {deck.color}."
    elif deck.governed and deck.rules.draw_four == "challenge":
        how = f"may be challenged: if you held the {deck.color}, you draw instead; if not, they draw 2 extra"
        yield "challenges", sentence(f"{deck.any_of(deck.governed)} {how}")


def _only_draws(kind: CardKind) -> bool:
    others = (kind.skips, kind.reverses, kind.again, kind.flips, kind.until_color, kind.text, not kind.names_color)
    return not any(others)


def _ending(deck: Contents) -> str:
    rules, scoring = deck.rules, deck.rules.scoring_in_force
    call = f'Down to one card? Say "UNO!" If you\'re caught silent, draw {rules.uno_penalty}. ' * bool(
        rules.uno_penalty
    )
    values = deck.values(short=True)
    values = f": {values}" if scoring != "rounds_won" and _words(values) <= 50 else ""
    return f"{call}{sentence(wording.SCORING[scoring] + values)} {sentence(wording.match_end(rules))}"
