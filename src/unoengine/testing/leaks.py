"""Finding leaks: swap the cards that a seat can't see, and nothing that it is told may change."""

import random
import textwrap
from collections.abc import Collection, Iterable, Iterator

import attrs

import unoengine as uno
from unoengine import Action, Announced, Card, Phase, SetupError, State, View, legal_actions, view, why_not
from unoengine.engine.cards.piles import faces_and_backs
from unoengine.engine.legal.plugins import offers
from unoengine.model.errors import brief, suggestion
from unoengine.model.state import freeze, matches, thaw
from unoengine.testing.players import attempts
from unoengine.testing.scripts import as_list
from unoengine.testing.trail import Fault, Trail, differences

Reveals = Iterable[str | uno.Rule | type[uno.Rule]]

LEAK = "Hidden cards leak into"
# For each swap that is tried on a state, how many actions the two games are then compared for.
WINDOWS = (1, 1, 3, 8)

# What a rule said: its name, its words, and whether it chose to tell them to one seat alone.
_Statement = tuple[str | None, str, bool]

_EVENTS_THAT_SHOW_CARDS = {uno.HandShown, uno.Gave, uno.HandReplaced, Announced}
_EVENTS_WITHOUT_CARDS = {uno.Skipped, uno.Reversed, uno.TurnChanged, uno.ColorChanged, uno.Reshuffled, Announced}
_OTHER_FIELDS = ("events", "memory", "_prompts", "legal_actions", "rules")
_TABLE_FIELDS = tuple(field.name for field in attrs.fields(View) if field.name not in _OTHER_FIELDS)


def revealing_rules(rules: uno.Ruleset, reveals: Reveals) -> list[str]:
    """The names of the rules that a user gave as `reveals`."""
    names = [str(getattr(rule, "name", rule)) for rule in as_list(reveals)]
    in_force = [rule.name for rule in rules.house]
    for name in names:
        if name not in in_force:
            raise SetupError(f"reveals names {brief(name)}, which isn't a rule in force. {suggestion(name, in_force)}")
    return names


def check_all_leaks(trail: Trail, index: int, reveals: Collection[str]) -> None:
    state = trail.states[index]
    if state.is_round_live:
        for seat in (*range(len(state.players)), None):
            tries = [] if seat is None else _tries(state, seat)
            _Probe(trail, index, seat, reveals, tries).compare(range(len(WINDOWS)))


def check_one_leak(trail: Trail, index: int, seat: int | None, swap: int, reveals: Collection[str]) -> None:
    """A quick part of `check_all_leaks`. A swap is the same whenever its game is checked again."""
    state = trail.states[index]
    if state.is_round_live:
        # Wording a refusal is slow, so only what a rule could have banned is tried.
        tries = []
        if seat is not None and state.rules._hooks.forbid:
            listed = legal_actions(state, seat)
            for action in _tries(state, seat):
                fits = not isinstance(action, uno.Play) or matches(state, action.card)
                if action not in listed and (fits or seat != state.turn or state.phase is Phase.PENALTY):
                    tries.append(action)
        _Probe(trail, index, seat, reveals, tries).compare([swap])


def _tries(state: State, seat: int) -> list[Action]:
    return [*attempts(state, seat), *(item for item in offers(state, seat) if isinstance(item, Action))]


def _cards_in(*values: object) -> Iterator[Card]:
    for value in values:
        if isinstance(value, Card):
            yield value
        elif isinstance(value, tuple):
            yield from _cards_in(*value)


def _cards_named(table: State | View) -> Iterator[Card]:
    """The cards in rules' memory and among the options of prompts."""
    return _cards_in(*(memo.value for memo in table.memory), *(prompt.options for prompt in table._prompts))


def _cards_shown(trail: Trail, index: int, seat: int | None) -> Iterator[Card]:
    """The cards that the seat has seen this round and that may now be out of its sight."""
    for at in range(trail.round_start(index), index + 1):
        for event in [each.seen_by(seat) for each in trail.states[at].events if type(each) in _EVENTS_THAT_SHOW_CARDS]:
            if isinstance(event, uno.HandShown | uno.Gave):
                yield from event.cards or ()
            elif isinstance(event, Announced):
                yield from _cards_in(event.data)
            elif isinstance(event, uno.HandReplaced) and event.seat == seat and at:
                yield from trail.states[at - 1].hands[event.seat]


def _swapped(state: State, seat: int | None, pinned: set[Card], rng: random.Random, seed: int) -> State:
    """The state with that seed, and with the cards that the seat can't see, unless pinned, in a new order."""
    seen = view(state, seat, events=())
    in_sight = {seat, *(owner for owner, hand in enumerate(seen.shown_hands) if hand)}
    # With a two-faced deck, only cards that show the seat the same back can change places.
    alike: dict[Card | None, list[tuple[int, int]]] = {}
    for owner, cards in enumerate((*state.hands, state.draw_pile)):
        for slot, card in enumerate(cards):
            if owner not in in_sight and card not in pinned:
                alike.setdefault(_back_seen(state, seat, owner, slot), []).append((owner, slot))
    sources: dict[tuple[int, int], tuple[int, int]] = {}
    for spots in alike.values():
        mixed = spots.copy()
        rng.shuffle(mixed)
        sources |= zip(spots, mixed, strict=True)
    t = thaw(state)
    t.seed = seed
    for layout in faces_and_backs(t):
        before = (*layout.hands, layout.draw_pile)
        after = [list(cards) for cards in before]
        for (owner, slot), (source, place) in sources.items():
            after[owner][slot] = before[source][place]
        layout.hands, layout.draw_pile = tuple(map(tuple, after[:-1])), tuple(after[-1])
    for owner, hand in enumerate(state.hands):
        if state.drawn_card in hand and owner == state.mover:
            t.drawn_card = t.hands[owner][len(hand) - 1 - hand[::-1].index(state.drawn_card)]
    if t._hand_at_play and t.penalty_from is not None and t.penalty_from != seat:
        t._hand_at_play = t.hands[t.penalty_from]
    return freeze(t)


def _back_seen(state: State, seat: int | None, owner: int, slot: int) -> Card | None:
    if state._backs is None:
        return None
    if owner < len(state.hands):
        return None if seat is None else state._backs.hands[owner][slot]
    return None if slot else state._backs.draw_pile[0]


class _Probe:
    """One seat's knowledge of one state of a trail."""

    def __init__(
        self, trail: Trail, index: int, seat: int | None, reveals: Collection[str], tries: list[Action]
    ) -> None:
        self.trail, self.index, self.seat, self.reveals = trail, index, seat, reveals
        self.state = state = trail.states[index]
        self.view = view(state, seat)
        self.tries = tries
        self.refusals = [why_not(state, action) for action in tries]
        self.known = {*_cards_shown(trail, index, seat), *_cards_named(self.view)}

    def compare(self, swaps: Iterable[int]) -> None:
        for swap in swaps:
            self._compare_now(swap)
            if self.state.rules.house:
                self._compare_later(swap)

    def _compare_now(self, swap: int) -> None:
        state, actions = self.state, self.trail.actions[: self.index]
        twin = _swapped(state, self.seat, self.known, random.Random(swap), state.seed + 1 + swap)
        try:
            seen = view(twin, self.seat)
            refusals = [why_not(twin, action) for action in self.tries]
            holders = self._holders(twin)
        except uno.RuleError:
            return  # Play may never reach a swapped state, so a hook that fails on one isn't at fault.
        self._compare_listing(state, twin, actions)
        for action, ours, theirs in zip(self.tries, self.refusals, refusals, strict=True):
            if ours and theirs and ours != theirs:
                said = [repr(each.message) for each in (ours, theirs)]
                if ours.message == theirs.message:
                    said = [f"{each.code} {dict(each.details)}" for each in (ours, theirs)]
                rules = {each.details.get("rule") for each in (ours, theirs)}
                self._leak("a refusal", rules, f"'{action}' is refused with {said[0]}", f"with {said[1]}", actions)
        if seen != self.view and (changed := differences(seen, self.view)) != "legal_actions":
            self._leak("a view", (), f"the view has one {changed}", "another", actions)
        if not holders and (ours_hold := self._holders(state)):
            pause = "the table waits for the victim's answer (holds_penalty mustn't look at the hand)"
            self._leak("a view", ours_hold, pause, "it wouldn't", actions)

    def _holders(self, state: State) -> list[str]:
        if state.phase is not Phase.PENALTY or state.challenge_color:
            return []
        try:
            return [rule.name for rule in state.rules.house if rule.holds_penalty(state)]
        except Exception:  # As above, and the engine doesn't ask again once the penalty waits.
            return []

    def _compare_later(self, swap: int) -> None:
        """Play both games on. While the same things happen on the table, rules must say the same about them."""
        trail, index = self.trail, self.index
        window = trail.actions[index : index + WINDOWS[swap]]
        used = [getattr(action, "card", None) or getattr(action, "option", None) for action in window]
        pinned = {*self.known, *_cards_named(self.state), *_cards_in(self.state.drawn_card, *used)}
        twin = _swapped(self.state, self.seat, pinned, random.Random(swap), self.state.seed)
        actions = trail.actions[:index] + window
        for action, state in zip(window, trail.states[index + 1 :], strict=False):
            try:
                twin = uno.apply(twin, action)
                theirs = view(twin, self.seat)
            except uno.UnoError:
                return
            ours = view(state, self.seat)
            if ours == theirs:
                continue
            said, unsaid = list(_statements(ours)), list(_statements(theirs))
            changed = [word for word in said + unsaid if (word in said) != (word in unsaid)]
            if _table_facts(ours) != _table_facts(theirs):
                # Where the two games differ in plain sight, so may a rule's words. They still leak if that rule alone
                # caused the difference, and moved or showed no card. After a draw, the drawn card is the cause.
                acting = set(state.rules_used) ^ set(twin.rules_used)
                if len(acting) != 1 or isinstance(action, uno.Draw) or _card_facts(ours) != _card_facts(theirs):
                    return
                if not (changed := [word for word in changed if word[0] in acting]):
                    return
            for rule, _, private in changed:
                if not private:
                    one, other = (_quoted(words, rule, changed) for words in (said, unsaid))
                    self._leak("a view", [rule], f"after '{action}' the view has {one}", f"it has {other}", actions)
            if not changed:
                self._compare_listing(state, twin, actions)
            return

    def _compare_listing(self, state: State, twin: State, actions: list[Action]) -> None:
        ours, theirs = legal_actions(state, self.seat), legal_actions(twin, self.seat)
        if ours == theirs or self.seat is None:
            return
        here, there = offers(state, self.seat), offers(twin, self.seat)
        offering = {rule.name for item, rule in {**here, **there}.items() if item not in here or item not in there}
        for action in ours + theirs:
            if refusal := why_not(state, action) or why_not(twin, action):
                rules = {refusal.details["rule"]} if "rule" in refusal.details else offering
                one, other = ("is", "isn't") if action in ours else ("isn't", "is")
                self._leak("the legal actions", rules, f"'{action}' {one} legal", f"it {other}", actions)
        if set(ours) == set(theirs):
            rules = {rule.name for rule in here.values()}
            self._leak("the legal actions", rules, "the actions come in one order", "in another", actions)

    def _leak(self, where: str, rules: Iterable[object], ours: str, theirs: str, actions: list[Action]) -> None:
        names = sorted(str(rule) for rule in rules if rule)
        if any(name in self.reveals for name in names):
            return
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        problem = f"{ours}, but if cards that {who} can't see are swapped, {theirs}."
        if names:
            problem += f" If {' or '.join(names)} is meant to give that away, pass reveals={names}."
        raise Fault(f"{LEAK} {where}", problem, actions, *names)


def _table_facts(seen: View) -> list[object]:
    """What happened on the table. A rule that acts on hidden cards is seen to act, and that is no leak."""
    events = [event for event in seen.events if not isinstance(event, Announced)]
    return [*(getattr(seen, name) for name in _TABLE_FIELDS), events, [(p.seat, p.rule) for p in seen._prompts]]


def _card_facts(seen: View) -> list[object]:
    """What was done with cards or asked about them, leaving out whose turn it is and who draws a penalty."""
    events = [event for event in seen.events if type(event) not in _EVENTS_WITHOUT_CARDS]
    events = [event for event in events if not (isinstance(event, uno.Drew) and event.reason == "penalty")]
    return [events, [(p.seat, p.rule) for p in seen._prompts], seen.turn_kept]


def _quoted(words: list[_Statement], rule: str | None, changed: list[_Statement]) -> str:
    own = [textwrap.shorten(word[1], 200) for word in words if word[0] == rule and word in changed]
    return " and ".join(own) or "no such thing"


def _statements(seen: View) -> Iterator[_Statement]:
    for memo in seen.memory:
        yield memo.rule, f"the memory {memo.key}={memo.value!r}", memo.shown_to != "all"
    for event in seen.events:
        if isinstance(event, Announced):
            text = f"a private word to seat {event.to}" if event.text is None else f"the announcement {event.text!r}"
            about = "" if event.seat is None else f" about seat {event.seat}"
            data = "" if event.data is None else f" with data {event.data!r}"
            yield event.rule, text + about + data, event.to is not None and event.to == seen.seat
    for prompt in seen._prompts:
        yield prompt.rule, f"the prompt {prompt.question!r} with options {list(map(str, prompt.options))}", False
