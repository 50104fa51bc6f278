"""The table as a house rule sees it: the verbs, which alone change a game."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Concatenate, Literal, ParamSpec

from unoengine.engine.cards import piles
from unoengine.engine.cards.shuffle import shuffle
from unoengine.engine.legal.plugins import credit, is_plain_label
from unoengine.engine.play import penalty, scoring, seats
from unoengine.model import arguments, events
from unoengine.model.actions import Option, Prompt, plain_option
from unoengine.model.arguments import T
from unoengine.model.cards import MAX_DECK_SIZE, Card, Color
from unoengine.model.errors import RuleError, UnoError, brief
from unoengine.model.hooks import call
from unoengine.model.memory import Memo, as_item, walk
from unoengine.model.phases import MATCH_OVER, OUT, PLAYING, WAITING
from unoengine.model.rule import Rule
from unoengine.model.state import Draft, State, checked_seat, replaced, snapshot

MAX_VERBS = 2_000

Span = Literal["round", "match"]
P = ParamSpec("P")


def _round_verb(verb: Callable[Concatenate[Table, P], None]) -> Callable[Concatenate[Table, P], None]:
    """Mark a verb that does nothing once the round is over."""

    @functools.wraps(verb)
    def guarded(table: Table, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if table._use(verb.__name__).is_round_live:
            verb(table, *args, **kwargs)
            credit(table._t, table._rule)

    return guarded


class Table:
    """What a hook acts through. It lasts for one action, and no verb can lose a card or forget an event.

    Once the round is over, only `retire`, `end_match`, `remember`, `announce` and `pick` still do anything.
    Rules may use 2,000 verbs in one action; past that they are taken to be looping, and stopped.
    """

    __slots__ = ("_rule", "_t")

    def __init__(self, draft: Draft, rule: Rule) -> None:
        self._t, self._rule = draft, rule

    @property
    def state(self) -> State:
        """The game as it stands. Read it again after a verb. The turn passes only when the hooks are done."""
        return snapshot(self._t)

    @property
    def before(self) -> State:
        """The game before this action; for the first deal, as it stands."""
        progress = self._t._progress
        return progress.before if progress and progress.before else self.state

    # The turn

    @_round_verb
    def end_turn(self) -> None:
        """End the move of the seat on turn. A play ends it anyway, and so do `skip`, `give_turn` and `set_penalty`."""
        self._t._ending = True

    @_round_verb
    def skip(self, count: int = 1) -> None:
        """Pass over the next seat, or the next `count`."""
        self._t._skips += arguments.whole_number("count", count, 0, 100)
        self._t._ending = True

    @_round_verb
    def reverse(self) -> None:
        """Turn the direction of play. Unlike the card, it never skips."""
        seats.reverse(self._t)

    @_round_verb
    def give_turn(self, seat: int) -> None:
        """Make `seat` the next to move, with a whole new turn. Skips and a pending penalty start from there."""
        self._t._next = self._playing(seat)
        self._t._ending = True

    @_round_verb
    def keep_turn(self) -> None:
        """Let the seat on turn add another card to this turn, or pass; `state.turn_kept` is then true.

        It lapses if the seat has nothing to add, if a penalty is pending, or if hands move. Skips wait.
        """
        self._t._ending = True
        self._t.turn_kept = not any(isinstance(event, events.HandReplaced) for event in self._t.events)

    @_round_verb
    def set_penalty(self, count: int) -> None:
        """Set how many cards the next seat draws, or the victim if a penalty already waits on it. 0 lifts it."""
        penalty.set_to(self._t, arguments.whole_number("count", count, 0, arguments.MAX_SCORE))

    @_round_verb
    def set_color(self, color: Color) -> None:
        """Change the color in force."""
        self._t.color = Color(arguments.one_of("color", color, [each.value for each in self._t.colors]))
        self._t.events += (events.ColorChanged(self._t.color)._on(self._t.rules.deck),)

    @_round_verb
    def excuse(self) -> None:
        """Spare the exposed seat, if there is one, from being caught."""
        self._excuse()

    @_round_verb
    def expose(self, seat: int) -> None:
        """Let a seat that holds one card be caught, as if it had played without the call. Any other is spared."""
        t, seat = self._t, self._playing(seat)
        if len(t.hands[seat]) == 1 and t.exposed != seat:
            piles.close_catch_window(t)
            piles.expose(t, seat)

    def _excuse(self) -> None:
        t = self._t
        if t.exposed is not None and events.Exposed(t.exposed) in t.events[t._progress.events_seen :]:
            t.events = tuple([event for event in t.events if event != events.Exposed(t.exposed)])
            t.exposed = None
        piles.close_catch_window(t)

    # Cards

    def draw(
        self, seat: int, count: int = 1, *, until: Callable[[Card], object] | None = None, face_up: bool = False
    ) -> tuple[Card, ...]:
        """Make a seat draw now, and return the cards. It keeps its turn, and what the piles can't supply is forgiven.

        Args:
            seat: Who draws.
            count: How many cards.
            until: A test of a card. After `count` cards, the seat draws on until the last one passes it.
            face_up: Whether everyone sees the cards.
        """
        t = self._use("draw")
        if not t.is_round_live:
            return ()
        credit(t, self._rule)
        if not (count := max(arguments.whole_number("count", count, 0, MAX_DECK_SIZE), until is not None)):
            return ()
        return piles.draw(t, self._playing(seat), count, "rule", until, arguments.flag("face_up", face_up))

    @_round_verb
    def give(self, seat: int, to: int, cards: Card | Iterable[Card]) -> None:
        """Move cards from one hand to another. A seat left with none goes out."""
        t, seat, to = self._t, self._playing(seat), self._playing(to)
        if given := self._held(seat, cards):
            piles.give(t, seat, given, to)

    @_round_verb
    def discard(self, seat: int, cards: Card | Iterable[Card]) -> None:
        """Slide cards from a hand under the top discard, with no effect. A seat left with none goes out."""
        t, seat = self._t, self._playing(seat)
        if dropped := self._held(seat, cards):
            piles.discard(t, seat, dropped)

    @_round_verb
    def move_hands(self, moves: Mapping[int, int]) -> None:
        """Pass whole hands, each key's to its value: `{0: 2, 2: 0}` is a swap. It leaves nobody exposed."""
        sources = {self._playing(to): self._playing(seat) for seat, to in moves.items()}
        if sources.keys() != moves.keys():
            raise UnoError(f"Every seat that gives a hand must get exactly one, unlike in {brief(moves)}.")
        for layout in piles.faces_and_backs(self._t):
            layout.hands = tuple([layout.hands[sources.get(seat, seat)] for seat in range(len(layout.hands))])
        self._report_hands({to: seat for to, seat in sorted(sources.items()) if to != seat})

    @_round_verb
    def redeal(self, first: int) -> None:
        """Shuffle all hands together and deal them out from `first`, in the direction of play."""
        t = self._t
        order = [self._playing(first)]
        while len(order) < len(t.in_play):
            order.append(t.next_seat(order[-1]))
        places = shuffle(t, range(sum(map(len, t.hands))))
        for layout in piles.faces_and_backs(t):
            pool = piles.cards_at(sum(layout.hands, ()), places)
            for offset, seat in enumerate(order):
                layout.hands = replaced(layout.hands, seat, pool[offset :: len(order)])
        self._report_hands(dict.fromkeys(order))

    @_round_verb
    def show_hand(self, seat: int, *, to: int | None = None) -> None:
        """Show a hand, as it is now, to one seat or to everyone."""
        seat = self._playing(seat)
        self._t.events += (events.HandShown(seat, self._seat_or_none(to), self._t.hands[seat]),)

    @_round_verb
    def lay_open(self, seat: int, open: bool = True) -> None:
        """Put whatever a seat holds in every view's `shown_hands` for the rest of the round, or no longer."""
        t, seat = self._t, self._playing(seat)
        others = {*t._open} - {seat}
        t._open = tuple(sorted(others | {seat} if arguments.flag("open", open) else others))

    @_round_verb
    def bring_in(self, seat: int) -> None:
        """Deal a hand to a seat that waits for the next round and hasn't played in this one, if the piles allow."""
        t, seat = self._t, checked_seat(self._t, seat)
        size, played = t.rules.hand_size, (*t.places, *dict(t._retired))
        if t.status[seat] is not WAITING or seat in played or len(t.draw_pile) + len(t.discard_pile) <= size:
            return
        t.status = replaced(t.status, seat, PLAYING)
        while len(t.hands[seat]) < size and (t.draw_pile or piles.refill(t)):
            cards = piles.take(t, seat, size - len(t.hands[seat]))
            t.events += (events.Dealt(seat, len(cards), cards),)

    # Prompts

    @_round_verb
    def ask(self, seat: int, question: str, options: Iterable[Option], *, before_end: bool = False) -> None:
        """Put a question to a seat; its choice comes to the rule's `answer` hook before the turn passes.

        Options are colors, short words, numbers, or cards of that seat's hand, which only it sees.
        With no options, nothing is asked. Several questions are put in the order that they were asked.
        The end of the round drops a question, unless it is to be answered `before_end`.
        """
        if isinstance(options, str):
            raise UnoError(f"options must be a list, such as ['yes', 'no'], not the text {brief(options)}.")
        listed = map(plain_option, arguments.at_most("options", options, MAX_DECK_SIZE))
        colors = self._t.rules.colors  # With the usual deck, "orange" is a mere word.
        choices = tuple(dict.fromkeys(str(o) if type(o) is Color and o not in colors else o for o in listed))
        types = set(map(type, choices))
        if Card in types and len(types) > 1:
            raise UnoError("Options must be all cards or none, since cards are hidden from the other seats.")
        if Card in types:
            self._held(self._playing(seat), choices)
        for choice in choices:
            if type(choice) not in (int, Color, Card) and not (type(choice) is str and is_plain_label(choice)):
                raise UnoError(f"{brief(choice)} can't be an option: use a color, a card, a number or short text.")
        if len(set(map(str, choices))) < len(choices):
            raise UnoError(f"Two of the options {brief(choices)} are written alike.")
        kind = "card" if Card in types else "color" if types == {Color} else "other"
        self._ask(seat, question, choices, kind, before_end)

    @_round_verb
    def ask_seat(
        self, seat: int, question: str, among: Iterable[int] | None = None, *, before_end: bool = False
    ) -> None:
        """Like `ask`, for a choice of seat: by default, any other in play.

        If there is only one, `answer` gets it at once. A seat that leaves stops being an option.
        """
        if among is None:
            among = [other for other in self._t.in_play if other != seat]
        options = tuple(dict.fromkeys(map(self._playing, among)))
        self._ask(seat, question, options, "seat", before_end)

    # Endings

    def retire(self, seat: int, *, until: Span = "round", worth: int | None = None, to_discards: bool = False) -> None:
        """Put a seat out of the round, in last place, or out of the match. The last seat left can't be retired.

        During a round its cards count as they stand, or as `worth`, then go under the draw pile or `to_discards`.
        """
        t = self._use("retire")
        seat, live = checked_seat(t, seat), t.is_round_live
        for_good = arguments.one_of("until", until, ("round", "match")) == "match"
        playing = live and t.status[seat] is PLAYING
        eligible = t.in_match if for_good and t.phase is not MATCH_OVER else t.in_play if live else ()
        if seat not in eligible or len(t.in_play if playing else eligible) < 2:
            return
        hand: tuple[Card, ...] = ()
        if playing:
            worth = scoring.hand_counts(t)[seat] if worth is None else worth
            t._retired += ((seat, arguments.whole_number("worth", worth, 0, arguments.MAX_SCORE)),)
            hand = piles.return_hand(t, seat, to_discards=arguments.flag("to_discards", to_discards))
        seats.unseat(t, seat, OUT if for_good else WAITING)
        t.events += (events.Retired(seat, len(hand), until, hand if to_discards else ()),)
        credit(t, self._rule)

    @_round_verb
    def end_round(self, winner: int | None) -> None:
        """End the round and score it for `winner`, or with `None`, as blocked. A seat already out wins first."""
        scoring.end_round(self._t, None if winner is None else self._playing(winner))

    def end_match(self, winners: Iterable[int]) -> None:
        """End the match with these winners. An unfinished round isn't scored."""
        t = self._use("end_match")
        chosen = {checked_seat(t, seat) for seat in winners}
        if not chosen or not chosen <= set(t.in_match):
            raise UnoError(f"The winners must be one or more seats still in the match, not {sorted(chosen)}.")
        if not t._progress.winners_named:  # The first rule to name winners overrides the scores and later rules.
            t._progress.winners_named = True
            scoring.end_match(t, chosen)
            credit(t, self._rule)

    # Memory, events and chance

    def remember(
        self, key: str, value: object, *, shown_to: Literal["all"] | int | None = None, until: Span = "round"
    ) -> None:
        """Store a value in the state, for `Rule.recall`. `None` forgets it.

        Args:
            key: The rule's own name for the value.
            value: A whole number, `bool`, text, color or card, or a tuple or list of these (kept as a tuple).
            shown_to: `"all"`, or the one seat whose view has it. Left out, no view has it.
            until: Whether it is forgotten at the next deal or lasts the match.
        """
        t, name = self._use("remember"), self._rule.name
        kept = [memo for memo in t.memory if memo.key != key or memo.rule != name]
        if value is not None:
            arguments.one_of("until", until, ("round", "match"))
            viewer = shown_to if shown_to == "all" else self._seat_or_none(shown_to)
            kept.append(Memo(name, _text("key", key), walk(value, as_item), viewer, until))
        t.memory = tuple(sorted(kept, key=lambda memo: (memo.rule, memo.key)))

    def announce(self, text: str, *, seat: int | None = None, data: object = None, to: int | None = None) -> None:
        """Add an `Announced` event.

        Args:
            text: A sentence for the log, in which `{seat}` stands for the name of `seat`.
            seat: The seat that it is about.
            data: A value for front ends, of the types that `remember` takes.
            to: The only seat that may see the text and data.
        """
        t = self._use("announce")
        about, hearer = self._seat_or_none(seat), self._seat_or_none(to)
        t.events += (events.Announced(self._rule.name, _text("text", text), about, walk(data, as_item), hearer),)
        credit(t, self._rule)

    def pick(self, options: Iterable[T]) -> T:
        """One of up to 1,000 options, at random. It follows from the seed, so the match still replays."""
        t, choices = self._use("pick"), list(options)
        arguments.whole_number("The number of options", len(choices), 1, MAX_DECK_SIZE)
        return shuffle(t, choices)[-1]

    def _use(self, verb: str) -> Draft:
        progress = self._t._progress
        if progress is None:
            raise RuleError(self._rule.name, "used a Table after its action was over: use the one the hook is given.")
        if self._rule.only_verbs is not None and verb not in self._rule.only_verbs:
            raise RuleError(self._rule.name, f"used {verb}, which isn't among its only_verbs: add it there.")
        progress.verbs_used += 1
        if progress.verbs_used > MAX_VERBS:
            raise RuleError(self._rule.name, f"was stopped after {MAX_VERBS:,} verbs in one action: it seems to loop.")
        return self._t

    def _playing(self, seat: object) -> int:
        number = checked_seat(self._t, seat)
        if self._t.status[number] is not PLAYING:
            raise UnoError(f"Seat {number} isn't in this round: use the seats in state.in_play.")
        return number

    def _seat_or_none(self, seat: object) -> int | None:
        return None if seat is None else checked_seat(self._t, seat)

    def _held(self, seat: int, cards: Card | Iterable[Any]) -> tuple[Card, ...]:
        wanted = (cards,) if isinstance(cards, Card) else tuple(cards)
        if missing := Counter(wanted) - Counter(self._t.hands[seat]):
            raise UnoError(f"Seat {seat} doesn't hold {brief(list(missing.elements()))}.")
        return wanted

    def _report_hands(self, sources: Mapping[int, int | None]) -> None:
        t = self._t
        self._excuse()
        t.turn_kept = False
        for seat, source in sources.items():
            t.events += (events.HandReplaced(seat, len(t.hands[seat]), t.hands[seat], source),)

    def _ask(self, seat: int, question: str, options: tuple[Option, ...], kind: Any, before_end: bool) -> None:
        arguments.flag("before_end", before_end)
        prompt = Prompt(self._playing(seat), _text("question", question), options, kind, self._rule.name, before_end)
        if kind == "seat" and len(options) == 1:
            call(self._rule, "answer", self, prompt, options[0])
        elif options:
            self._t._prompts += (prompt,)


def _text(what: str, text: object) -> str:
    if not isinstance(text, str):
        raise UnoError(f"The {what} must be text, not {brief(text)}.")
    return str(text)
