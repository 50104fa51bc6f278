"""Each fault that the kit promises to find, in a rule that is broken on purpose."""

import itertools
import random
import subprocess
import sys

import attrs
import pytest

import unoengine as uno
from unoengine import Card, CardKind, Catch, Do, Draw, Phase, Play, Refusal, Rule
from unoengine.testing import check_ruleset


def next_hand(state, seat):
    return state.hands[state.next_seat(seat)]


@attrs.frozen
class BurnsACard(Rule):
    def after_play(self, table, play):
        if play.card.number == 0:
            table._t.draw_pile = table._t.draw_pile[1:]


@attrs.frozen
class NoDrawOnNines(Rule):
    def forbid(self, state, action):
        if isinstance(action, Draw) and state.top.number == 9:
            return Refusal("no_draw", "Nobody draws on a 9.")


@attrs.frozen
class NoDrawFromNothing(Rule):
    def forbid(self, state, action):
        if isinstance(action, Draw) and not state.draw_pile and len(state.discard_pile) < 2:
            return Refusal("no_cards", "There is nothing to draw.")


@attrs.frozen
class NeverOut(Rule):
    def after_play(self, table, play):
        if not table.state.hands[play.seat]:
            table.draw(play.seat, 2)


@attrs.frozen
class AsksForEver(Rule):
    def after_play(self, table, play):
        if play.card.number == 0 and table.state.hands[play.seat]:
            table.ask(play.seat, "Sure?", ["yes", "no"])

    def answer(self, table, prompt, choice):
        table.ask(prompt.seat, "Really?", ["yes", "no"])


@attrs.frozen
class PublicTally(Rule):
    def after_play(self, table, play):
        table.remember("points", sum(card.points for card in table.state.hands[play.seat]), shown_to="all")


@attrs.frozen
class LoudDraw(Rule):
    def after_event(self, table, event):
        if isinstance(event, uno.Drew) and event.cards:
            table.announce("{seat} drew.", seat=event.seat, data=event.cards)


@attrs.frozen
class LateGossip(Rule):
    def after_play(self, table, play):
        if gossip := self.recall(table.state, "gossip"):
            table.announce(gossip)
        table.remember("gossip", " ".join(map(str, table.state.hands[play.seat])) or None)


@attrs.frozen
class ColorsInHand(Rule):
    def after_play(self, table, play):
        if play.card.number == 3:
            colors = {card.color for card in table.state.hands[play.seat]}
            table.ask(play.seat, "Switch to which?", [color for color in uno.Color if color in colors])

    def answer(self, table, prompt, choice):
        table.set_color(choice)


@attrs.frozen
class TelltalePause(Rule):
    def holds_penalty(self, state):
        return any(card.kind is CardKind.SKIP for card in state.hands[state.turn])


@attrs.frozen
class ChattyRefusal(Rule):
    def forbid(self, state, action):
        if isinstance(action, Play) and action.card.is_wild and len(state.hands[action.seat]) == 1:
            return Refusal("wild_finish", f"Not while the next player holds {next_hand(state, action.seat)[0]}.")


@attrs.frozen
class NoSkippingWilds(Rule):
    def forbid(self, state, action):
        skips = isinstance(action, Play) and action.card.kind is CardKind.SKIP
        if skips and any(card.is_wild for card in next_hand(state, action.seat)):
            return Refusal("protected", "That player can't be skipped.")


@attrs.frozen
class PeekingOffer(Rule):
    def offer(self, state, seat):
        return [Do(seat, "cheer")] if state.draw_pile and state.draw_pile[0].is_wild else []

    def perform(self, table, action):
        table.announce("Hooray.")


GOLDEN = Card(CardKind("golden", symbol="GOLD", points=99, wild=True))


@attrs.frozen
class GoldenCard(Rule):
    """It fails only when the deck's one Golden card is somebody's last."""

    def deck(self, cards):
        return (*cards, GOLDEN)

    def after_play(self, table, play):
        if play.card is GOLDEN:
            table.discard(play.seat, [table.state.hands[play.seat][0]])


@attrs.frozen
class GiftForALeaver(Rule):
    """It fails only when the seat chosen at a rare card's first prompt leaves before the second."""

    def deck(self, cards):
        return (*cards, GOLDEN)

    def after_play(self, table, play):
        if play.card is GOLDEN and len(table.state.hands[play.seat]) > 1:
            table.ask_seat(play.seat, "Who gets the gift?")

    def answer(self, table, prompt, choice):
        if prompt.kind == "card":
            table.give(prompt.seat, self.recall(table.state, "to"), [choice])
        else:
            table.remember("to", choice, shown_to="all")
            table.ask(prompt.seat, "Which card?", table.state.hands[prompt.seat])


@attrs.frozen
class ForgetsLeavers(Rule):
    def after_play(self, table, play):
        if play.card.number == 1:
            table.draw((play.seat + 1) % len(table.state.players))


@attrs.frozen
class ForgetsNewcomers(Rule):
    def after_event(self, table, event):
        if isinstance(event, uno.RoundStarted):
            table.remember("bonus", [1] * len(table.state.players))

    def score(self, state, counts, points):
        return [gain + bonus for gain, bonus in zip(points, self.recall(state, "bonus"), strict=True)]


@attrs.frozen
class NineChairs(Rule):
    def after_event(self, table, event):
        if isinstance(event, uno.Dealt):
            table.announce("ABCDEFGHI"[event.seat])


@attrs.frozen
class RollsItsOwnDice(Rule):
    def after_play(self, table, play):
        if play.card.is_wild:
            table.draw(table.state.next_seat(play.seat), random.randint(1, 6))


@attrs.frozen
class RarelyLucky(Rule):
    def after_play(self, table, play):
        if random.random() < 1e-9:
            table.skip()


_plays = itertools.count()


@attrs.frozen
class CountsOutside(Rule):
    def after_play(self, table, play):
        if next(_plays) % 3 == 0:
            table.skip()


@attrs.frozen
class ShufflesTheDeck(Rule):
    def deck(self, cards):
        return random.sample(cards, len(cards))


@attrs.frozen
class LoopsOverASet(Rule):
    def after_play(self, table, play):
        if play.card.number == 5:
            table.announce(" ".join({"north", "east", "south", "west", "up", "down"}))


_listed = {}


@attrs.frozen
class ComparesByIdentity(Rule):
    """It bans by `is`, so the action that was listed passes and an equal one doesn't."""

    def offer(self, state, seat):
        return [_listed.setdefault(seat, Do(seat, "knock"))] if state.phase is Phase.PLAY else []

    def forbid(self, state, action):
        if isinstance(action, Do) and action is not _listed[action.seat]:
            return Refusal("no_knock", "That isn't the knock.")

    def perform(self, table, action):
        table.announce("Knock.")


@attrs.frozen
class CatchesNobody(Rule):
    def offer(self, state, seat):
        return [Catch(seat, self.recall(state, "suspect"))] if state.top.number == 4 else []

    def perform(self, table, action):
        table.draw(action.seat)


@attrs.frozen
class RewritesHistory(Rule):
    def after_play(self, table, play):
        object.__setattr__(table.before, "turn_count", 99)


@attrs.frozen
class PaysAtOnce(Rule):
    def after_play(self, table, play):
        table._t.scores = (table._t.scores[0] + 1, *table._t.scores[1:])


@attrs.frozen
class SkipWaitsForASkip(Rule):
    def effect(self, table, play):
        waits = play.card.kind is CardKind.SKIP and holds(table, play, CardKind.SKIP)
        table.remember("waits", waits or None, shown_to="all")
        return waits


@attrs.frozen
class DrawTwoFizzles(Rule):
    def effect(self, table, play):
        if fizzles := play.card.kind is CardKind.DRAW_TWO and holds(table, play, CardKind.DRAW_TWO):
            table.announce("It fizzles.")
        return fizzles


def holds(table, play, kind):
    return any(card.kind is kind for card in next_hand(table.state, play.seat))


VIEW = "Hidden cards leak into a view"
FAULTS = {
    BurnsACard: "A card was lost or copied: the table has 107 cards of the deck's 108",
    NoDrawOnNines: "Dead end: .* no_draw_on_nines says: Nobody draws on a 9",
    NoDrawFromNothing: "Dead end",
    NeverOut: "A round never ends",
    AsksForEver: "A round never ends",
    PublicTally: f"{VIEW}: .* the memory points=",
    LoudDraw: f"{VIEW}: .* the announcement",
    SkipWaitsForASkip: f"{VIEW}: .* the memory waits=True",
    DrawTwoFizzles: f"{VIEW}: .* the announcement 'It fizzles.'",
    LateGossip: f"{VIEW}: .* the announcement",
    ColorsInHand: f"{VIEW}: .* the prompt",
    TelltalePause: f"{VIEW}: .*holds_penalty",
    ChattyRefusal: "Hidden cards leak into a refusal: .*chatty_refusal",
    NoSkippingWilds: "Hidden cards leak into the legal actions: .*no_skipping_wilds",
    PeekingOffer: "Hidden cards leak into the legal actions: .*peeking_offer",
    GoldenCard: "A hook crashed: House rule 'golden_card' failed in after_play: IndexError",
    GiftForALeaver: "A hook crashed: .* failed in answer: .* isn't in this round",
    ForgetsLeavers: "A hook crashed: .* isn't in this round",
    ForgetsNewcomers: "A hook crashed: .* failed in score: ValueError",
    NineChairs: "A hook crashed: .* failed in after_event: IndexError",
    RollsItsOwnDice: "A hook isn't deterministic: ",
    RarelyLucky: "A hook isn't deterministic: it uses Python's shared random",
    CountsOutside: "A hook isn't deterministic: ",
    ShufflesTheDeck: "A hook isn't deterministic: two deals",
    LoopsOverASet: "A hook isn't deterministic across processes",
    ComparesByIdentity: "A listed action is refused",
    CatchesNobody: "A listed action is refused",
    RewritesHistory: "An old state was changed",
    PaysAtOnce: "A score changed in mid-round",
}


def pasted_game(message):
    return message[message.index("import unoengine") :]


def failure(rules, **options):
    with pytest.raises(AssertionError) as caught:
        check_ruleset(rules, **options)
    return caught


@pytest.mark.parametrize("rule", FAULTS, ids=lambda rule: rule.name)
def test_fault_is_caught_and_its_short_game_fails_the_same_way(rule):
    caught = failure(uno.OFFICIAL.with_house(rule))
    caught.match(f"^{FAULTS[rule]}")
    message = str(caught.value)
    game = pasted_game(message)
    assert len(game) < 700
    # A crash in the deal comes before check_invariants is reached.
    error, start = (uno.RuleError, "House rule") if rule is NineChairs else (AssertionError, message.split(":")[0])
    with pytest.raises(error, match=f"^{start}"):
        exec(game, {rule.__name__: rule})


@attrs.frozen
class TownCrier(Rule):
    def before_turn(self, table):
        table.announce("{seat} is next.", seat=table.state.turn)


@attrs.frozen
class SkipsBurnSkips(Rule):
    def effect(self, table, play):
        if burns := play.card.kind is CardKind.SKIP and holds(table, play, CardKind.SKIP):
            skips = [card for card in next_hand(table.state, play.seat) if card.kind is CardKind.SKIP]
            table.discard(table.state.next_seat(play.seat), skips)
            table.announce("Burned.", data=len(skips))
        return burns


def test_words_that_follow_from_what_all_can_see_are_no_leak():
    check_ruleset(uno.OFFICIAL.with_house(TownCrier, SkipsBurnSkips, "multi_play"), games=3, other_process=False)


def test_crash_keeps_the_hooks_traceback():
    cause = failure(uno.OFFICIAL.with_house(GoldenCard), players=2).value.__cause__
    assert type(cause) is IndexError
    assert cause.__traceback__.tb_next.tb_frame.f_code.co_name == "after_play"


def test_one_seed_gives_one_report():
    rules = uno.PARTY.with_house(NoDrawOnNines)
    assert str(failure(rules, seed=5).value) == str(failure(rules, seed=5).value)


@attrs.frozen
class Allergy(Rule):
    color: uno.Color = uno.Color.RED
    cards: tuple = ()

    def after_play(self, table, play):
        assert play.card.color is not self.color or play.card in self.cards


def test_pasted_game_rebuilds_the_very_ruleset():
    rules = uno.PARTY.on_regular_deck(jokers=False, wild="8").replace(target=50)
    allergy = Allergy(uno.Color.BLUE, (uno.parse_card("QS", rules),))
    rules = rules.with_house(uno.house.Stacking(mixed="any"), allergy)
    names = {"Allergy": Allergy}
    with pytest.raises(AssertionError, match="A hook crashed"):
        exec(pasted_game(str(failure(rules).value)), names)
    assert names["rules"] == rules


CELL = """
import unoengine as uno
from unoengine.testing import check_ruleset

class Compass(uno.Rule):
    def after_play(self, table, play):
        table.announce(" ".join(set("abcdefgh")))

try:
    check_ruleset(uno.OFFICIAL.with_house(Compass), games=2)
except AssertionError as error:
    message = str(error)
print(message)
exec(message[message.index("import unoengine") :])
"""


def test_rule_with_no_file_is_replayed_in_other_processes():
    done = subprocess.run([sys.executable, "-W", "error", "-c", CELL], capture_output=True, text=True)
    assert done.stdout.startswith("A hook isn't deterministic across processes")
    assert "AssertionError: A hook isn't deterministic across processes" in done.stderr
