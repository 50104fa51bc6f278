"""Generated rulesets, tables and seeds, played with illegal actions mixed in."""

import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

import unoengine as uno
from unoengine import Phase, Status
from unoengine.testing import actions, check_invariants, rulesets
from unoengine.testing.players import Players
from unoengine.testing.scripts import table_sizes

from helpers.moves import all_cards

HOSTS = (uno.Leave, uno.Join, uno.EndMatch)
REPLAY = """
import pickle, sys
import unoengine as uno
states = []
for rules, players, seed, texts in pickle.load(sys.stdin.buffer):
    state = uno.new_game(players, uno.Ruleset.from_dict(rules), seed=seed)
    for text in texts:
        state = uno.apply(state, uno.parse_action(state, text))
    states.append(state)
pickle.dump(states, sys.stdout.buffer)
"""


def listed(state):
    return [action for seat in range(len(state.players)) for action in uno.legal_actions(state, seat)]


def expected_points(state):
    """The rulebook's sums, from the hands on the table."""
    winner, count = state.round_winner, len(state.players)
    held = [sum(card.points for card in hand) * (seat != winner) for seat, hand in enumerate(state.hands)]
    if state.rules.scoring_in_force == "lowest_wins":
        return held
    team = {winner, (winner + count // 2) % count} if state.rules.find_house("partners") else {winner}
    prize = sum(points for seat, points in enumerate(held) if seat not in team)
    prize = 1 if state.rules.scoring == "rounds_won" else prize
    return [prize * (seat in team and state.status[seat] is not Status.LEFT) for seat in range(count)]


class Match(RuleBasedStateMachine):
    def __init__(self, finished):
        super().__init__()
        self.finished, self.state = finished, None

    @initialize(rules=rulesets(), seed=st.integers(0, 2**128), data=st.data())
    def deal(self, rules, seed, data):
        players = data.draw(st.sampled_from(table_sizes(rules)))
        self.state = uno.new_game(players, rules, seed=seed)
        self.game = (rules.to_dict(), players, seed, [])
        self.deck = Counter(rules.cards(players))
        added = sum(name in ("swap_hands", "shuffle_hands") for name in self.game[0]["house"])
        assert (self.deck.total() - added) % (108 if rules.deck.kind == "uno" else 52 + 2 * rules.deck.jokers) == 0
        self.checked = None
        self.hands_put_away = any(isinstance(event, uno.Retired) for event in self.state.events)

    @rule(data=st.data())
    def try_any_action(self, data):
        state = self.state
        action = data.draw(actions(state))
        refusal = uno.why_not(state, action)
        if not isinstance(action, HOSTS):
            assert (refusal is None) == (action in listed(state))
        if refusal is None:
            return self.take(action)
        saved = pickle.dumps(state)
        with pytest.raises(uno.IllegalAction) as error:
            uno.apply(state, action)
        assert (error.value.refusal, error.value.action) == (refusal, action)
        assert refusal.message.endswith(".")
        assert state == pickle.loads(saved)

    @precondition(lambda self: not self.state.is_over)
    @rule(seed=st.integers(0, 1_000), steps=st.sampled_from([20, 3, 60]))
    def play_on(self, seed, steps):
        players = Players.with_random_habits(self.state, random.Random(seed))
        for _ in range(steps):
            if not self.state.is_over:
                self.take(players.choose(self.state))

    @precondition(lambda self: not self.state.is_over)
    @rule()
    def idle(self):
        self.take(uno.default_action(self.state))

    def take(self, action):
        before = self.state
        fields = attrs.astuple(before, recurse=False)
        state = self.state = uno.apply(before, action)
        self.game[-1].append(str(action))

        assert attrs.astuple(before, recurse=False) == fields
        assert {state} == {uno.apply(before, attrs.evolve(action))}
        assert Counter(all_cards(state)) == self.deck
        assert bool(uno.legal_actions(state)) != state.is_over
        assert state.step == before.step + 1
        assert set(uno.out_of_turn_seats(state)) == {each.seat for each in listed(state)} - {state.turn}
        self.check_scores(before, action)
        self.check_table()

    def check_scores(self, before, action):
        state = self.state
        kinds = set(map(type, state.events))
        self.hands_put_away &= uno.RoundStarted not in kinds
        ending = next((n for n, event in enumerate(state.events) if isinstance(event, uno.RoundEnded)), None)
        self.hands_put_away |= any(isinstance(event, uno.Retired | uno.WentOut) for event in state.events[:ending])
        gains = [new - old for new, old in zip(state.scores, before.scores, strict=False)]
        if ending is None or state.round_winner is None:
            assert not any(gains)
        elif not self.hands_put_away and not isinstance(action, uno.Leave):
            assert gains == expected_points(state)

    def check_table(self):
        state = self.state
        if state.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            assert (state.pending_draw, state.exposed, state.prompt) == (0, None, None)
            assert bool(state.winners) == state.is_over
            return
        assert [seat for seat, hand in enumerate(state.hands) if hand] == list(state.in_play)
        assert len(state.in_play) > 1
        assert state.turn in state.in_play
        assert state.exposed is None or len(state.hands[state.exposed]) == 1
        assert (state.prompt is not None) == (state.phase is Phase.CHOOSE)
        assert state.phase is Phase.CHOOSE or bool(state.pending_draw) == (state.phase is Phase.PENALTY)
        assert state.phase is not Phase.DRAWN or state.drawn_card in state.hands[state.turn]

    @invariant()
    def every_choice_holds_and_nothing_leaks(self):
        state = self.state
        if state is not self.checked:
            self.checked = state
            check_invariants(state)
            for card in {state.top, *state.hands[state.turn]}:
                assert uno.parse_card(str(card), state.rules) is card

    def teardown(self):
        if self.state:
            assert uno.from_json(uno.to_json(self.state)) == self.state
            self.finished.append((self.game, self.state))


def test_invariants_hold_at_every_step_and_in_any_process():
    finished = []
    # A step here is often dozens of actions.
    run_machine(lambda: Match(finished), settings=settings(stateful_step_count=settings().stateful_step_count // 3))
    games, states = zip(*finished, strict=True)
    assert sum(state.step for state in states) > 1_000
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    replayed = subprocess.run(
        [sys.executable, "-c", REPLAY],
        input=pickle.dumps(games),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert pickle.loads(replayed.stdout) == list(states)
