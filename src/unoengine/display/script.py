"""The teach script: the game in 90 seconds, to read aloud."""

from __future__ import annotations

from unoengine import CardKind
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents
from unoengine.display.sections import Section
from unoengine.display.wording import counted, phrase, sentence
from unoengine.model.errors import listing

# Ninety seconds at a clear 160 words a minute.
_WORDS = 240
_POINTER_WORDS = 12
_HOUSE_WORDS = 3 + _POINTER_WORDS


def teach_script(deck: Contents) -> Section:
    """The turn and the end are always told. Cards, then house rules, are told while there is time."""
    rules = deck.rules
    opening, ending = _opening(deck), _ending(deck)
    room = _WORDS - _words(opening, ending)
    cards = [(kind.label, said) for kind in deck.kinds if (said := _card(deck, kind))]
    cards_told = _as_time_allows(cards, room - _HOUSE_WORDS * bool(rules.house), "The card table")
    titles = map(wording.rule_title, rules.house)
    house = [(x, f"{x}: {wording.rule_entry(rule, rules)}") for x, rule in zip(titles, rules.house, strict=True)]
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


def _card(deck: Contents, kind: CardKind) -> str:
    name, effect = deck.any_of([kind]), clauses.effect(deck, kind)
    if not effect:
        return ""
    said = sentence(f"{name} is wild: {effect}" if kind.wild else f"after {name}, {effect}")
    if kind is CardKind.WILD:
        said = sentence(f"{name} goes on anything: {effect}")
    if kind.challengeable and deck.rules.draw_four == "restricted":
        said += f" Play it only when you can't match the {deck.color}."
    elif kind.challengeable and deck.rules.draw_four == "challenge":
        said += f" They may challenge: if you held the {deck.color}, you draw instead; if not, they draw 2 more."
    return said


def _ending(deck: Contents) -> str:
    rules, scoring = deck.rules, deck.rules.scoring_in_force
    call = f'Down to one card? Say "UNO!" If you\'re caught silent, draw {rules.uno_penalty}. ' * bool(
        rules.uno_penalty
    )
    values = deck.values(short=True)
    values = f": {values}" if scoring != "rounds_won" and _words(values) <= 50 else ""
    return f"{call}{sentence(wording.SCORING[scoring] + values)} {sentence(wording.match_end(rules))}"
