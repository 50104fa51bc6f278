"""The kit passes sound rules, generates what it says, and refuses bad input."""

import subprocess
import sys
import threading

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Play, Refusal, Rule
from unoengine.testing import actions, check_invariants, check_ruleset, rulesets, states

from helpers.chaos import Chaos


@attrs.frozen
class ShowAndTell(Rule):
    """After a 1 the next seat shows its hand to all, and the rule says what it is worth."""

    def after_play(self, table, play):
        if play.card.number == 1:
            seat = table.state.next_seat(play.seat)
            table.show_hand(seat)
            table.announce("{seat} holds this much.", seat=seat, data=sum(c.points for c in table.state.hands[seat]))


@attrs.frozen
class OpenHands(Rule):
    """Every hand is always on show, so a ban may depend on any."""

    def after_event(self, table, event):
        if isinstance(event, uno.Dealt | uno.Drew) and event.seat in table.state.in_play:
            table.show_hand(event.seat)

    def forbid(self, state, action):
        if isinstance(action, Play) and action.card.kind.skips and state.hands[state.next_seat()][0].is_wild:
            return Refusal("protected", "That player can't be skipped.")


@attrs.frozen
class Peek(Rule):
    def after_play(self, table, play):
        table.announce("The next card is this.", data=table.state.draw_pile[:1], to=play.seat)


@attrs.frozen
class Purge(Rule):
    """It acts on hidden cards, in plain sight."""

    def after_play(self, table, play):
        if play.card.number == 2:
            cards = [card for card in table.state.hands[play.seat] if card.color is play.card.color]
            table.discard(play.seat, cards)
            table.announce(f"{len(cards)} cards went with it.")


@attrs.frozen
class Dice(Rule):
    """It counts on memory from the start of the round, and announces what chance decides."""

    def after_event(self, table, event):
        if isinstance(event, uno.RoundStarted):
            table.remember("total", 0, shown_to="all")

    def after_play(self, table, play):
        roll = table.pick(range(1, 7))
        table.remember("total", self.recall(table.state, "total") + roll, shown_to="all")
        table.announce(f"The die shows {roll}.")


@attrs.frozen
class Knock(Rule):
    on_turn_only = True

    def offer(self, state, seat):
        assert seat == state.turn
        return [uno.Do(seat, "knock")]

    def forbid(self, state, action):
        if isinstance(action, uno.Do) and state.top.is_wild:
            return Refusal("no_knock", "Nobody knocks on a wild.")

    def perform(self, table, action):
        table.announce("Knock.")


@attrs.frozen
class Boast(Rule):
    def after_play(self, table, play):
        table.announce(f"{sum(card.is_wild for card in table.state.hands[play.seat])} wilds left.")


@pytest.mark.parametrize(
    "house", [[ShowAndTell, Purge, Knock], [OpenHands], [Peek, Dice], [Chaos]], ids=lambda house: house[0].name
)
def test_sound_rules_pass(house):
    assert check_ruleset(uno.CLASSIC.with_house(*house), games=6, other_process=Dice in house).steps > 300


def test_long_rounds_are_not_endless():
    rules = uno.PARTY.replace(deck=uno.Deck("uno", packs=4), hand_size=30).with_house("play_for_places", "seven_zero")
    start = uno.new_game(10, rules, seed=1)
    check_invariants(start, max_steps=10_000)
    with pytest.raises(AssertionError, match=r"never ends.*raise max_steps"):
        check_invariants(start, max_steps=300)


def test_rule_may_be_meant_to_reveal():
    rules = uno.OFFICIAL.with_house(Boast)
    with pytest.raises(AssertionError, match=r"pass reveals=\['boast'\]"):
        check_ruleset(rules)
    assert check_ruleset(rules, games=2, reveals=[Boast], other_process=False).games == 2


def test_summary_is_seeded_and_tells_what_was_played():
    rules = uno.OFFICIAL.with_house("partners", "jump_in")
    summary = check_ruleset(rules, games=2, players=range(2, 7), seed=3)
    assert summary == check_ruleset(rules, games=2, players=range(2, 7), seed=3)
    assert set(summary.players) <= {4, 6}
    assert 0 < summary.rules_used["jump_in"] < summary.steps
    assert repr(summary).startswith("<No fault in 2 games, ")


def test_rule_that_cannot_travel_is_checked_here_with_a_warning():
    lock = threading.Lock()

    class Careful(Rule):
        def after_play(self, table, play):
            with lock:
                table.announce("Safe.")

    with pytest.warns(UserWarning, match="other_process=False") as warned:
        assert check_ruleset(uno.OFFICIAL.with_house(Careful), games=2).steps
    assert len(warned) == 1


def test_check_invariants_takes_text_and_leaves_illegal_actions_to_the_caller():
    state = uno.position(hands=["R1 B2", "G3 G4"], top="R5")
    check_invariants(state, ["0 play R1 uno", uno.Draw(1)])
    with pytest.raises(uno.IllegalAction, match="can't play Blue 2"):
        check_invariants(state, ["0 play B2"])
    with pytest.raises(uno.NotationError):
        check_invariants(state, ["0 dance"])


START = uno.new_game(2, seed=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check_ruleset(Boast()), "with_house"),
        (lambda: check_ruleset(uno.OFFICIAL, players=11), "from 2 to 10"),
        (lambda: check_ruleset(uno.OFFICIAL, players=[]), "at least one"),
        (lambda: check_ruleset(uno.OFFICIAL.with_house("partners"), players=3), "4, 6, 8 or 10"),
        (lambda: check_ruleset(uno.OFFICIAL, games=0), "games must be"),
        (lambda: check_ruleset(uno.OFFICIAL, seed="one"), "seed must be"),
        (lambda: check_ruleset(uno.PARTY, reveals=["staking"]), "Did you mean 'stacking'"),
        (lambda: check_invariants(uno.view(START, 0)), "Expected a State"),
        (lambda: check_invariants(START, "0 draw"), "must be a list"),
        (lambda: check_invariants(START, [3]), "isn't an action"),
        (lambda: rulesets(plugins=["stacking"]), "plugins must hold"),
        (lambda: states("party"), "must be a Ruleset"),
        (lambda: states(players=1), "from 2 to 10"),
        (lambda: actions(uno.OFFICIAL), "Expected a State"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(uno.UnoError, match=message):
        call()


def test_missing_extra_says_what_to_install():
    code = "import sys; sys.modules['hypothesis'] = None; import unoengine.testing"
    assert (
        'pip install ".[testing]"' in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.decode()
    )


@given(states(), st.data())
def test_actions_are_legal_or_illegal_as_asked(state, data):
    assert uno.why_not(state, data.draw(actions(state, legal=False)))
    if not state.is_over:
        action = data.draw(actions(state, legal=True, host=False))
        assert action in uno.legal_actions(state, action.seat)


@pytest.mark.parametrize("phase", uno.Phase)
def test_states_reach_every_phase(phase):
    quickly = settings(max_examples=500, phases=[Phase.generate], derandomize=True, database=None)
    state = find(states(uno.CLASSIC, players=3), lambda state: state.phase is phase, settings=quickly)
    assert state.rules == uno.CLASSIC


@settings(max_examples=3)
@given(states(uno.OFFICIAL.replace(max_players=14), players=12, max_steps=0))
def test_states_are_dealt_to_any_table_that_the_rules_seat(state):
    assert len(state.players) == 12


def test_rulesets_mix_in_plugins_and_shrink():
    patient = settings(max_examples=500, derandomize=True, database=None)
    found = find(rulesets(plugins=[Peek]), lambda rules: rules.find_house("peek"), settings=patient)
    assert found == uno.OFFICIAL.with_house(Peek)
