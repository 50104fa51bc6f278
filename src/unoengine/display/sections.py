"""The tables of a rule sheet: the quick reference, the cards and the tips."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from unoengine import Card, CardKind, Color
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents, has_face_value, printed, ranges
from unoengine.display.wording import counted, phrase, sentence, spans
from unoengine.model.cards import RANK_NAMES, SUITED_FACES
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
    yield "Players", f"{spans(deck.decks)}."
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
    if governed := [kind for kind in deck.wilds if kind.challengeable]:
        yield listing((kind.label for kind in governed), "and"), _draw_four(deck, governed)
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
    name = sentence(wording.deck_name(deck.rules))[:-1]
    sizes: dict[tuple[Card, ...], list[int]] = {}
    for players, cards in deck.decks.items():
        sizes.setdefault(cards, []).append(players)
    if not deck.suited or deck.rules.deck.packs:
        return f"{name}: {counted(len(deck.cards), 'card')}."
    needs = [
        f"{counted(deck.rules._packs_for(players[0]), 'pack')} ({len(cards)} cards) for {spans(players)} players"
        for cards, players in sizes.items()
    ]
    return f"{name}: {'; '.join(needs)}."


def _drawing(deck: Contents) -> str:
    rules = deck.rules
    when, may = phrase(rules, "draw_when", "even if you could play"), phrase(rules, "drawn_card", "may")
    if until := clauses.draw_until(deck):
        text = f"You may draw, {when}. Go on {until}; you {may} play it at once."
    else:
        text = f"You may draw one card, {when}. If it fits, you {may} play it at once."
    if not rules.auto_pass:
        return f"{text} To end your turn with it, pass, whether it fits or not."
    return text if until and may == "must" else f"{text} Otherwise your turn ends."


def _actions(deck: Contents) -> str:
    text = "Each takes effect once, as soon as it is played."
    if deck.rules.scoring_in_force != "rounds_won" and any(kind.draws for kind in deck.kinds):
        text += " A penalty from the round's last card is still drawn."
    reversing = [kind for kind in deck.actions if kind.reverses and not kind.draws]
    if reversing and 2 in deck.decks:
        name = deck.any_of(reversing) + " (Reverse)" * deck.suited
        text += f" With two players, {name} skips the other, so you go again."
    return text


def _draw_four(deck: Contents, kinds: list[CardKind]) -> str:
    name = deck.any_of(kinds) if deck.suited else "it" if len(kinds) == 1 else "each"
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
    else:
        lack = "no twin cards, so nobody can jump in"
    return (f"One pack has {lack}. For that, use two packs.",)


def card_mapping(deck: Contents) -> Section:
    scored = deck.rules.scoring_in_force != "rounds_won"
    groups: dict[tuple[CardKind, str], list[Card]] = {}
    for kind, cards in deck.kinds.items():
        for card in cards:
            groups.setdefault((kind, _points(card) if scored else ""), []).append(card)
    rows, samples = [], []
    for index, ((kind, points), cards) in enumerate(groups.items()):
        numbers = ranges({card.number for card in cards if card.number is not None})
        name = f"Number {numbers}" if kind is CardKind.NUMBER else kind.label
        lead = (_faces(cards), name) if deck.suited else (name, str(len(cards)))
        rows.append((*lead, *[points] * scored, _does(deck, kind)))
        samples.append(cards[len(cards) * (index % 4) // 4 + len(cards) // 8])
    header = ("Card", "Plays as" if deck.suited else "Count", *["Points"] * scored, "What it does")
    title = "Card mapping" if deck.suited else "The cards"
    return Section(title, header, tuple(rows), _suits_note(deck), tuple(samples))


def _points(card: Card) -> str:
    is_ace = card.is_regular and card.number == card.points == 1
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


def _does(deck: Contents, kind: CardKind) -> str:
    if kind is CardKind.NUMBER:
        return f"Matches by {'suit or rank' if deck.suited else 'color or number'}."
    deeds = [clauses.effect(deck, kind)]
    if kind.reverses and 2 in deck.decks:
        deeds.append("with two players it skips")
    if kind not in vars(CardKind).values():
        deeds.append("see the house rules")
    return sentence("; ".join(filter(None, deeds)))


def _suits_note(deck: Contents) -> tuple[str, ...]:
    if not deck.suited:
        return ()
    note = sentence(listing((f"{color.suit_name} are {color}" for color in Color), "and"))
    note += f" Match the symbols {' '.join(color.suit for color in Color)}, not the ink."
    if any(card.is_wild and card.face in SUITED_FACES for card in deck.cards):
        note += " A card that plays as a wild loses its suit and rank."
    return (note,)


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
