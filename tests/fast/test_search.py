"""The expert, searching."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unoengine as uno
from unoengine import house
from unoengine.bots import BOTS, Expert

from helpers.compiling import one_worker_at_a_time
from helpers.kernel_tables import played_both_ways, simulations, tables

pytestmark = pytest.mark.filterwarnings("error")
QUICK = Expert(work=1_000)


@pytest.fixture(scope="session", autouse=True)
def search(tmp_path_factory):
    """The search, compiled."""
    with one_worker_at_a_time(tmp_path_factory, "search"):
        uno.play_out(uno.new_game(2, seed=0), "expert", seed=0, until="round")


def moves_in(state, *setup, bot=BOTS["expert"]):
    """What it does on several seeds, once those moves have been made."""
    record = uno.Record(state)
    for move in setup:
        record = record.then(uno.parse_action(record.state, move))
    return {str(bot(record.view(record.state.turn), Random(seed))) for seed in range(5)}


@pytest.mark.parametrize("players", [2, 3])
def test_changing_cards_that_it_cant_see_never_changes_its_move(players):
    """Each round is played again, with every card that it never saw in another place, and the same moves against it."""
    rules, changed = uno.OFFICIAL.replace(draw_four="free"), 0
    for seed in range(12):
        start = uno.new_game(players, rules, seed=seed)
        start = uno.position(rules, hands=start.hands, top=start.top, color="red" if start.top.is_wild else None)
        record = uno.play_out(start, [QUICK, *["smart"] * (players - 1)], seed=seed, until="round", max_steps=seed + 8)
        played = {action.card for action in record.actions if isinstance(action, uno.Play)}
        hands, pile = [list(hand) for hand in start.hands], list(start.draw_pile)
        undrawn = len(pile) - len(record.state.draw_pile)
        pile[undrawn:] = Random(seed).sample(pile[undrawn:], len(pile) - undrawn)
        for hand in hands[1:]:
            for at in (at for at, card in enumerate(hand) if card not in played):
                pile[undrawn], hand[at] = hand[at], pile[undrawn]
                undrawn += 1
        other = uno.position(rules, hands=hands, top=start.top, color=start.color, draw=pile, seed=1)
        changed += other.hands != start.hands

        def as_before(view, rng, record=record):
            return record.actions[view.step] if view.seat == view.turn else None

        steps = len(record.actions)
        again = uno.play_out(other, [QUICK, *[as_before] * (players - 1)], seed=seed, until="round", max_steps=steps)
        assert again.actions == record.actions
    assert changed >= 8


@settings(max_examples=settings().max_examples // 3, deadline=None)
@given(tables(), st.integers(0, 1_000))
def test_it_plays_legally_under_everything_built_in(table, seed):
    rules, players = table
    bots = [[QUICK, "easy", QUICK][seat % 3] for seat in range(players)]
    record = uno.play_out(uno.new_game(players, rules, seed=seed), bots, seed=seed, max_steps=30, max_rounds=2)
    assert record.actions or record.state.is_over


def test_it_finds_a_run_that_goes_out():
    assert moves_in(uno.position(hands=["RS R+2 GS G1", "Y1 Y2"], top="R5")) == {"0 play R+2"}


def test_it_leaves_a_seat_on_one_card_the_color_that_it_lacks():
    for lacked in "BG":
        state = uno.position(hands=["B9 G9 Y1 Y2", "R7"], top=f"{lacked}5", draw=f"{lacked}9", turn=1)
        assert moves_in(state, "1 draw", f"1 play {lacked}9 uno") <= {f"0 play {lacked}9", "0 draw"}


def test_it_may_keep_a_drawn_wild():
    state = uno.position(hands=["G1 B3", "R1 R2 R3 R4 R6 R7 R8 Y1 Y2"], top="R5", draw="W")
    assert "0 pass" in moves_in(state, "0 draw")


def test_it_takes_the_hand_that_it_wants():
    rules = uno.OFFICIAL.with_house(house.SevenZero())
    state = uno.position(rules, hands=["R7 G1 G2 B3 Y4", "Y1 Y2", "B1 B2 B4 B5 B6 B7", "G9"], top="R5")
    assert moves_in(uno.apply(state, uno.Leave(1)), "0 play R7") == {"0 choose 3"}


def test_it_doesnt_go_out_when_that_would_lose_it_the_match():
    rules = uno.OFFICIAL.replace(scoring="lowest_wins")

    def with_scores(*scores):
        return uno.position(rules, hands=["R1", "G1", "B1"], top="R5", scores=scores)

    assert moves_in(with_scores(0, 499, 60)) == {"0 play R1"}
    assert moves_in(with_scores(60, 499, 0)) == {"0 draw"}


def test_in_flip_it_doesnt_turn_up_a_wild_that_it_can_see():
    def flips(rival):
        state = uno.position(uno.FLIP, hands=["RF/P8 R2/OR R5/P2", rival], top="R7/O1")
        return "0 play RF" in moves_in(state)

    assert not flips("Y1/W")
    assert flips("W/T3")


def test_it_plays_for_its_partner():
    """Its partner is known to hold a Green 9, and the seat between them one Blue 9."""
    rules = uno.OFFICIAL.with_house("partners", "open_hands")
    state = uno.position(rules, hands=["G5 Y5 Y1 Y2 Y3", "B9", "G9", "B8"], top="R5")
    assert moves_in(state) == {"0 play G5"}


def test_the_same_view_and_generator_give_the_same_move_whatever_it_saw_before():
    record = uno.play_out(uno.new_game(2, seed=4), [QUICK, "smart"], seed=1, until="round")
    views = [uno.Record(record.start, record.actions[:step]).view(0) for step in range(len(record.actions))]
    views += [attrs.evolve(view, events=view.events[-3:]) for view in views]
    rng = Random()

    def move(view):
        rng.seed(view.step)
        return QUICK(view, rng)

    assert [*map(move, views)] == [*map(move, reversed(views))][::-1]


def test_it_keeps_to_its_work_with_hundreds_of_moves(monkeypatch):
    import numpy as np

    from unoengine.fast.guesses import deal_hidden
    from unoengine.fast.moves import apply
    from unoengine.fast.search import decide, race

    deck = uno.Deck(counts=dict.fromkeys(map(str, range(100)), 2))
    view = uno.view(uno.new_game(2, uno.Ruleset(deck=deck, hand_size=400, first_flip="numbers_only"), seed=1), 0)
    assert len(view.legal_actions) > 60
    assert BOTS["expert"](view, Random(0)) in view.legal_actions

    # Uncompiled, the moves can be counted.
    moves = []
    monkeypatch.setattr(decide, "best_move", race.best_move.py_func)
    monkeypatch.setattr(race, "deal_hidden", lambda g, rows, owners: deal_hidden(g, rows[:0], owners[:0]))
    monkeypatch.setattr(race, "apply", lambda *arguments: moves.append(apply(*arguments)))
    with np.errstate(over="ignore"):
        Expert(work=2_000)(view, Random(0))
    assert 0 < len(moves) <= 4


def test_a_table_of_experts_counts_as_compiled_and_gives_the_same_rows():
    played_both_ways(rules=uno.FLIP, players=3, bots=[QUICK, "smart", "easy"], rounds=2, seed=1)


@settings(max_examples=settings().max_examples // 3)
@given(simulations())
def test_the_rows_are_the_same_with_an_expert_at_any_table(options):
    played_both_ways(**options | {"bots": [QUICK, *options["bots"][1:]]}, rounds=2)


def test_it_calls_and_catches():
    state = uno.position(hands=["R1 G2", "R3 G4"], top="R5")
    assert moves_in(state) == {"0 play R1 uno"}
    assert moves_in(state, "0 play R1") == {"1 catch 0"}


def test_it_beats_the_random_player_and_a_seed_repeats_the_games():
    report = uno.simulate(players=2, bots=[QUICK, "random"], rotate=True, rounds=120, seed=9)
    assert report.bot_wins["expert"].low > 0.55
    assert uno.simulate(players=2, bots=[QUICK, "random"], rotate=True, rounds=5, seed=9).rows[:] == report.rows[:5]


def test_it_plays_in_a_room_whose_people_come_and_go():
    room = uno.Room(uno.CLASSIC).join("ann", "Ann").add_bot(QUICK).add_bot(QUICK).start(seed=2)
    room = room.time_out(room.record.state.decision).leave("ann")
    while room.record.state.is_round_live:
        room = room.move_bot()
    assert room.record.state.round_winner in (1, 2)


def test_threads_search_side_by_side():
    from unoengine.fast.search.race import best_move

    def game(seed):
        return uno.play_out(uno.new_game(2, seed=seed), QUICK, seed=seed, until="round", max_steps=20)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(game, range(4))) == [game(seed) for seed in range(4)]
    assert best_move.targetoptions["nogil"]
