"""What a rule sheet says: the quick reference, the table of cards and the teach script."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from unoengine import Card, CardKind, Color, Ruleset
from unoengine.display import wording
from unoengine.display.wording import counted, phrase, sentence, spans
from unoengine.model.cards import RANK_NAMES, SUITED_FACES
from unoengine.model.errors import listing

Decks = Mapping[int, tuple[Card, ...]]

# Ninety seconds at a clear 160 words a minute.
SCRIPT_WORDS = 240

_USUAL_KINDS = (
    CardKind.NUMBER,
    CardKind.SKIP,
    CardKind.REVERSE,
    CardKind.DRAW_TWO,
    CardKind.WILD,
    CardKind.WILD_DRAW_FOUR,
)


@attrs.frozen
class Section:
    """A heading over a table, paragraphs or both. `samples` has a card to draw beside each row, or is empty."""

    title: str
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    paragraphs: tuple[str, ...] = ()
    samples: tuple[Card, ...] = ()


def _smallest(decks: Decks) -> tuple[Card, ...]:
    return decks[min(decks)]


def _by_kind(decks: Decks) -> dict[CardKind, list[Card]]:
    kinds: dict[CardKind, list[Card]] = {kind: [] for kind in _USUAL_KINDS}
    for card in _smallest(decks):
        kinds.setdefault(card.kind, []).append(card)
    return {kind: cards for kind, cards in kinds.items() if cards}


def quick_reference(rules: Ruleset, decks: Decks) -> Section:
    rows = [
        ("Players", f"{spans(decks)}."),
        ("Deck", _deck(rules, decks)),
        ("Deal", f"{counted(rules.hand_size, 'card')} each, then turn one up. The player after the dealer starts."),
        ("First card", f"It {wording.FIRST_FLIP[rules.first_flip]}."),
        ("Your turn", f"Play a card that matches the top card's {_matching(rules)}, or a wild. Or draw."),
        ("Drawing", _drawing(rules)),
    ]
    if CardKind.WILD_DRAW_FOUR in _by_kind(decks):
        rows.append(("Wild Draw Four", _draw_four(rules)))
    if rules.uno_penalty:
        penalty = counted(rules.uno_penalty, "card")
        rows.append(("UNO", f"Call it as you go down to one card. Caught before the next move, you draw {penalty}."))
    rows += [
        ("Empty pile", "Shuffle all discards but the top one into a new draw pile."),
        ("Scoring", f"Play your last card to win the round. {sentence(wording.SCORING[rules.scoring_in_force])}"),
        ("Match", sentence(wording.match_end(rules))),
        *((wording.rule_title(rule), wording.rule_entry(rule, rules)) for rule in rules.house),
    ]
    return Section("Quick reference", ("Topic", "Rule"), tuple(rows), _one_pack_note(rules, decks))


def _matching(rules: Ruleset) -> str:
    return "suit or rank" if rules.deck.kind == "regular" else "color, number or symbol"


def _deck(rules: Ruleset, decks: Decks) -> str:
    name = sentence(wording.deck_name(rules))[:-1]
    sizes: dict[tuple[Card, ...], list[int]] = {}
    for players, deck in decks.items():
        sizes.setdefault(deck, []).append(players)
    if rules.deck.kind == "uno" or rules.deck.packs:
        return f"{name}: {counted(len(_smallest(decks)), 'card')}."
    needs = [
        f"{counted(wording.packs_in(deck), 'pack')} ({len(deck)} cards) for {spans(players)} players"
        for deck, players in sizes.items()
    ]
    return f"{name}: {'; '.join(needs)}."


def _drawing(rules: Ruleset) -> str:
    when, may = phrase(rules, "draw_when", "even if you could play"), phrase(rules, "drawn_card", "may")
    if until := phrase(rules, "draw_until"):
        text = f"You may draw, {when}. Go on {until}; you {may} play it at once."
    else:
        text = f"You may draw one card, {when}. If it fits, you {may} play it at once."
    return text + ("" if rules.auto_pass else " To end your turn with it, pass, whether it fits or not.")


def _draw_four(rules: Ruleset) -> str:
    if rules.draw_four != "challenge":
        return f"It {wording.DRAW_FOUR['restricted' if rules.draw_four == 'restricted' else 'free']}."
    return (
        "It is a bluff if you hold the color in force. Its victim may challenge and see your hand: "
        "if you bluffed, you draw the penalty; if not, they draw it and 2 more."
    )


def _one_pack_note(rules: Ruleset, decks: Decks) -> tuple[str, ...]:
    deck = _smallest(decks)
    if rules.deck.kind != "regular" or len(set(deck)) < len(deck):
        return ()
    if sum(card.kind is CardKind.WILD_DRAW_FOUR for card in deck) == 1:
        lack = "no twin cards and only one Wild Draw Four, so nobody can jump in or stack a +4"
    else:
        lack = "no twin cards, so nobody can jump in"
    return (f"One pack has {lack}. For that, use two packs.",)


def card_mapping(rules: Ruleset, decks: Decks) -> Section:
    regular, scored = rules.deck.kind == "regular", rules.scoring_in_force != "rounds_won"
    rows, samples = [], []
    for index, (kind, cards) in enumerate(_by_kind(decks).items()):
        numbers = _ranges({card.number for card in cards if card.number is not None})
        name = f"Number {numbers}" if kind is CardKind.NUMBER else kind.label
        lead = (_faces(cards), name) if regular else (name, str(len(cards)))
        points = "Face value" if kind is CardKind.NUMBER else str(kind.points)
        rows.append((*lead, *[points] * scored, _does(rules, kind, decks)))
        samples.append(cards[len(cards) * (index % 4) // 4 + len(cards) // 8])
    header = (*(("Card", "Plays as") if regular else ("Card", "Count")), *["Points"] * scored, "What it does")
    notes = []
    if regular:
        notes.append(sentence(listing((f"{color.suit_name} are {color}" for color in Color), "and")))
        if any(card.is_wild and card.face in SUITED_FACES for card in _smallest(decks)):
            notes.append("A card that plays as a wild loses its suit and rank.")
    title = "Card mapping" if regular else "The cards"
    return Section(title, header, tuple(rows), (" ".join(notes),) if notes else (), tuple(samples))


def _ranges(numbers: Iterable[int]) -> str:
    return spans(numbers).replace(" to ", "-").replace(" or ", ", ")


def _faces(cards: list[Card]) -> str:
    faces = [card.face for card in cards if card.is_regular]
    if cards[0].is_wild:
        names = [wording.face_names(faces)] if faces else []
    else:
        ranks = {SUITED_FACES[face][0] for face in faces if face in SUITED_FACES}
        pips = [int(rank) for rank in ranks if rank.isdigit()]
        names = [name for rank, name in RANK_NAMES.items() if rank in ranks] + [_ranges(pips)] * bool(pips)
    extra = len(cards) - len(faces)
    return ", ".join(names + [counted(extra, "extra card")] * bool(extra))


def _does(rules: Ruleset, kind: CardKind, decks: Decks) -> str:
    if kind is CardKind.NUMBER:
        return f"Matches by {'suit or rank' if rules.deck.kind == 'regular' else 'color or number'}."
    deeds = [wording.effect(kind)] if wording.effect(kind) else []
    if kind.reverses and 2 in decks:
        deeds.append("with two players it skips")
    if kind not in _USUAL_KINDS:
        deeds.append("see the house rules")
    return sentence("; ".join(deeds))


def teach_script(rules: Ruleset, decks: Decks) -> Section:
    kinds = _by_kind(decks)
    opening = [
        f"Be the first to get rid of your {counted(rules.hand_size, 'card')}. "
        f"On your turn, play one that matches the top card's {_matching(rules)}. {_drawing_aloud(rules)}",
        " ".join(_card_aloud(rules, kind, kinds[kind]) for kind in _USUAL_KINDS[1:] if kind in kinds),
    ]
    ending = f"{sentence(wording.SCORING[rules.scoring_in_force])} {sentence(wording.match_end(rules))}"
    if rules.uno_penalty:
        ending = f'Down to one card? Say "UNO!" If you\'re caught silent, draw {rules.uno_penalty}. {ending}'
    room = SCRIPT_WORDS - _words(*opening, ending)
    return Section(
        "Teach it in 90 seconds", paragraphs=tuple(filter(None, [*opening, _house_aloud(rules, room), ending]))
    )


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _drawing_aloud(rules: Ruleset) -> str:
    may = phrase(rules, "drawn_card", "may")
    if until := phrase(rules, "draw_until"):
        return f"If you can't, draw {until}; you {may} play it."
    return f"If you can't, draw one; if it fits, you {may} play it."


def _card_aloud(rules: Ruleset, kind: CardKind, cards: list[Card]) -> str:
    regular = rules.deck.kind == "regular"
    color = "suit" if regular else "color"
    if regular and kind.wild and any(card.is_regular for card in cards):
        faces = {card.face: None for card in cards if card.is_regular}
        subject = f"The {wording.face_names(faces)} {'is' if len(faces) == 1 else 'are'} wild"
        if kind is CardKind.WILD:
            return f"{subject}: play {'it' if len(faces) == 1 else 'one'} on anything, and name the suit."
        said = f"{subject} and also {'makes' if len(faces) == 1 else 'make'} the next player draw 4 and lose a turn."
    else:
        court = {CardKind.SKIP: "Jack", CardKind.REVERSE: "King", CardKind.DRAW_TWO: "Queen"} if regular else {}
        deed = {
            CardKind.SKIP: "costs the next player a turn",
            CardKind.REVERSE: "changes direction",
            CardKind.DRAW_TWO: "makes the next player draw 2 and lose a turn",
            CardKind.WILD: f"goes on anything, and you name the {color}",
            CardKind.WILD_DRAW_FOUR: "is a wild that makes the next player draw 4 and lose a turn",
        }
        said = f"A {court.get(kind, kind.label)} {deed[kind]}."
    if kind is CardKind.WILD_DRAW_FOUR and rules.draw_four == "restricted":
        said += f" Play it only when you can't match the {color}."
    elif kind is CardKind.WILD_DRAW_FOUR and rules.draw_four == "challenge":
        said += f" They may challenge: if you held the {color}, you draw instead; if not, they draw 6."
    return said


def _house_aloud(rules: Ruleset, room: int) -> str:
    """As many house rules as there is time for, and a pointer to the rest."""
    told: list[str] = []
    rest: list[str] = []
    entries = {rule: f"{wording.rule_title(rule)}: {wording.rule_entry(rule, rules)}" for rule in rules.house}
    room -= 3  # The opening words.
    if _words(*entries.values()) > room:
        room -= 12  # The longest pointer.
    for rule, entry in entries.items():
        if _words(*told, entry) <= room:
            told.append(entry)
        else:
            rest.append(wording.rule_title(rule))
    if rest:
        named = listing(rest, "and")
        told.append(f"The quick reference explains {named if _words(named) <= 8 else f'{len(rest)} more'}.")
    return f"Our house rule{'s' * (len(entries) > 1)}. {' '.join(told)}" if told else ""
