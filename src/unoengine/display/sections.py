"""The tables of a rule sheet: the quick reference, the cards and the tips."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import attrs

from unoengine import Card, CardKind, Color
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents, has_face_value, printed, ranges
from unoengine.display.wording import counted, phrase, sentence, spans
from unoengine.model.cards import RANK_NAMES, SIDE_COLORS, SUITED_FACES
from unoengine.model.errors import listing

Row = tuple[str, ...]


@attrs.frozen
class Section:
    """A heading over a table, paragraphs or both. `samples` has a card to draw beside each row, or is empty."""

    title: str
    header: Row = ()
    rows: tuple[Row, ...] = ()
    paragraphs: tuple[str, ...] = ()
    samples: tuple[Card, ...] = ()


def quick_reference(deck: Contents) -> Section:
    rules = deck.rules
    house = [(wording.rule_title(rule), wording.rule_entry(rule, rules)) for rule in rules.house]
    rows = (*_setting_up(deck), *_playing(deck), *_scoring(deck), *house)
    return Section("Quick reference", ("Topic", "Rule"), rows, _one_pack_note(deck))


def _setting_up(deck: Contents) -> Iterator[Row]:
    yield "Players", f"{spans(deck.packs)}."
    yield "Deck", _deck(deck)
    yield (
        "Deal",
        f"{counted(deck.rules.hand_size, 'card')} each. The rest are the draw pile: turn one up to start the discards. "
        "Play goes clockwise, from the player after the dealer.",
    )
    yield "First card", f"It {clauses.first_flip(deck)}."


def _playing(deck: Contents) -> Iterator[Row]:
    rules = deck.rules
    matching = deck.matching.replace("suit", f"suit ({' '.join(color.suit for color in Color)})")
    wild = f", or a wild, which goes on anything and names the {deck.color} to match next" * bool(deck.wilds)
    yield "Your turn", f"Play a card that matches the top card's {matching}{wild}. Or draw."
    yield "Drawing", _drawing(deck)
    if deck.actions:
        yield "Action cards", _actions(deck)
    if len(deck.sides) > 1:
        yield "Sides", _sides(deck)
    if deck.governed:
        yield deck.governed[0].label if len(deck.governed) == 1 else "Drawing wilds", _draw_four(deck)
    if rules.uno_penalty:
        penalty = counted(rules.uno_penalty, "card")
        yield "UNO", f"Call it as you go down to one card. Caught before the next move, you draw {penalty}."
    yield "Empty pile", "Shuffle all discards but the top one into a new draw pile."


def _scoring(deck: Contents) -> Iterator[Row]:
    scoring = deck.rules.scoring_in_force
    yield "Scoring", f"Play your last card to win the round. {sentence(wording.SCORING[scoring])}"
    if scoring != "rounds_won":
        yield "Card values", sentence(deck.values())
    best = "lowest" if scoring == "lowest_wins" else "highest"
    cap = f"Or agree on a time cap: then the {best} score wins, not counting an unfinished round."
    yield "Match", f"{sentence(wording.match_end(deck.rules))} {cap}"


def _deck(deck: Contents) -> str:
    rules = deck.rules
    tables: dict[int, list[int]] = {}
    for players, packs in deck.packs.items():
        tables.setdefault(packs, []).append(players)
    if rules.deck.packs or (not deck.suited and list(tables) == [1]):
        needs = [counted(deck.count(deck.cards), "card")]
    else:
        needs = [
            f"{counted(packs, 'pack')} ({len(rules.cards(players[0]))} cards) for {spans(players)} players"
            for packs, players in tables.items()
        ]
    name = sentence(f"{clauses.deck_name(rules.deck)}: {'; '.join(needs)}")
    return f"{name} {clauses.making_up(rules.deck)}".strip()


def _drawing(deck: Contents) -> str:
    rules = deck.rules
    when, may = phrase(rules, "draw_when", "even if you could play"), phrase(rules, "drawn_card", "may")
    if until := clauses.draw_until(deck):
        text = f"You may draw {when}. Go on {until}; you {may} play it at once."
    else:
        text = f"You may draw one card, {when}. If it fits, you {may} play it at once."
    if not rules.auto_pass:
        return f"{text} To end your turn with it, pass, whether it fits or not."
    return text if until and may == "must" else f"{text} Otherwise your turn ends."


def _actions(deck: Contents) -> str:
    answer = ", unless a house rule lets it be answered" * bool(deck.rules._hooks.holds_penalty)
    text = f"Each takes effect once, as soon as it is played{answer}."
    if deck.rules.scoring_in_force != "rounds_won" and any(kind.draws for kind in deck.kinds):
        text += " A penalty from the round's last card is still drawn."
    reversing = [kind for kind in deck.actions if clauses.skips_with_two(kind)]
    if reversing and 2 in deck.packs:
        name = deck.any_of(reversing) + " (Reverse)" * (deck.suited and reversing == [CardKind.REVERSE])
        text += f" With two players, {name} skips the other, so you go again."
    return text


def _sides(deck: Contents) -> str:
    text = "Each round starts light. Hold your cards so that only the others see their backs."
    if flips := [kind for kind in deck.kinds if kind.flips]:
        text += (
            f" On {deck.any_of(flips)}, turn over the discards, the draw pile and every hand, and play on that side. "
            "The new top card has no effect; if it is a wild, whoever flipped names the color."
        )
    return text + " Hands count on the side that the round ends on." * (deck.rules.scoring_in_force != "rounds_won")


def _draw_four(deck: Contents) -> str:
    name = deck.any_of(deck.governed) if deck.suited or len(deck.governed) > 1 else "it"
    if deck.rules.draw_four != "challenge":
        return sentence(f"{name} {clauses.draw_four(deck)}")
    return sentence(
        f"{name} is a bluff if you hold the {deck.color} in force. Its victim may challenge and see your hand: "
        "if you bluffed, you draw the penalty; if not, they draw it and 2 more."
    )


def _one_pack_note(deck: Contents) -> tuple[str, ...]:
    if not deck.suited or len(set(deck.cards)) < len(deck.cards):
        return ()
    if len(deck.kinds.get(CardKind.WILD_DRAW_FOUR, ())) == 1:
        lack = "no twin cards and only one Wild Draw Four, so nobody can jump in or stack a +4"
    elif deck.governed or deck.rules.offers_off_turn:
        lack = "no twin cards, so nobody can jump in"
    else:
        return ()
    return (f"One pack has {lack}. For that, use two packs.",)


def card_mapping(deck: Contents) -> Section:
    scored = deck.rules.scoring_in_force != "rounds_won"
    groups: dict[tuple[CardKind, str], list[Card]] = {}
    for kind, cards in deck.kinds.items():
        for card in cards:
            groups.setdefault((kind, _points(card) if scored else ""), []).append(card)
    rows, samples = [], []
    for index, ((kind, points), cards) in enumerate(groups.items()):
        name = deck.label(kind)
        if kind is CardKind.NUMBER:
            numbers = ranges({card.number for card in cards if card.number is not None})
            name = f"Number {numbers}" if deck.rules.deck.plays_as is None else "Plain card"
        lead = (_faces(cards), name) if deck.suited else (name, str(deck.count(cards)))
        rows.append((*lead, *[points] * scored, clauses.does(deck, kind)))
        samples.append(cards[len(cards) * (index % 4) // 4 + len(cards) // 8])
    header = ("Card", "Plays as" if deck.suited else "Count", *["Points"] * scored, "What it does")
    note = _suits_note(deck) if deck.suited else " ".join(_count_notes(deck))
    title = "Card mapping" if deck.suited else "The cards"
    return Section(title, header, tuple(rows), (note,) if note else (), tuple(samples))


def _points(card: Card) -> str:
    is_ace = card.number == card.points == 1
    return "Face value" if card.kind is CardKind.NUMBER and (has_face_value(card) or is_ace) else f"{card.points:,}"


def _faces(cards: list[Card]) -> str:
    ranks, singles, _ = printed(cards)
    if cards[0].is_wild:
        names = [f"{RANK_NAMES.get(rank, rank)}s" for rank in ranks] + singles
        names = [listing(names, "and")] if names else []
    else:
        names = [RANK_NAMES[rank] for rank in ranks if rank in RANK_NAMES]
        if pips := [int(rank) for rank in ranks if rank.isdigit()]:
            names.append(ranges(pips))
    extra = sum(not card.is_regular for card in cards)
    return ", ".join(names + [counted(extra, "extra card")] * bool(extra))


def _count_notes(deck: Contents) -> Iterator[str]:
    if len(deck.sides) > 1:
        dark = listing((f"{color} {color.suit}" for color in SIDE_COLORS["dark"]), "and")
        yield f"The light side is {listing(Color, 'and')}; the dark side is {dark}. Counts are for one side."
    if len(set(deck.packs.values())) > 1:
        yield "Counts are for the smallest table."
    if any(map(str.isdigit, deck.rules.deck.counts)):
        copies = Counter(card.number for card in deck.cards if card.color is Color.RED and card.number is not None)
        each = [
            f"{n} {'copies' if n > 1 else 'copy'} of {ranges(x for x in copies if copies[x] == n)}"
            for n in sorted(set(copies.values()))
        ]
        yield from [f"Each color has {'; '.join(each)}."] * bool(each)


def _suits_note(deck: Contents) -> str:
    note = f"Match the symbols {' '.join(color.suit for color in Color)}, not the ink."
    if deck.rules.deck.plays_as is None:
        note = sentence(listing((f"{color.suit_name} are {color}" for color in Color), "and")) + " " + note
    if any(card.is_wild and card.face in SUITED_FACES for card in deck.cards):
        note += " A card that plays as a wild loses its suit and rank."
    return note


def tips(deck: Contents) -> Section:
    rows = [("Hold your wilds", "They go on anything, so keep them for when you are stuck.")] * bool(deck.wilds)
    rows.append(
        (f"Go to your long {deck.color}", f"When you can change the {deck.color}, pick the one you hold most of.")
    )
    if stoppers := [kind for kind in deck.actions if kind.skips or kind.draws]:
        rows.append(("Save an attack", f"Keep {deck.any_of(stoppers)} for whoever is about to go out."))
    if deck.rules.scoring_in_force != "rounds_won" and len({card.points for card in deck.cards}) > 1:
        rows.append(("Shed high cards", "What you still hold when someone goes out counts against you."))
    return Section("Tips", ("Tip", "How"), tuple(rows))
