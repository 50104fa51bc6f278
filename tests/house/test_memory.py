"""What a rule remembers, announces and picks."""

import pytest

import unoengine as uno
from unoengine import Color, Memo

from helpers.moves import play
from helpers.probes import cards, effects, mover, on_event, on_play, rule, table_with

PROBE = rule()


class Three:
    """Like NumPy's integers."""

    def __index__(self):
        return 3


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        *((value, value) for value in (0, False, "", "red", Color.RED, *cards("W"), ())),
        ([1, ["a", None]], (1, ("a", None))),
        (Three(), 3),
        ([[[[[[[[1]]]]]]]], ((((((((1,),),),),),),),)),
    ],
)
def test_a_value_is_recalled_as_it_was_kept(value, kept):
    state = on_play(lambda t: t.remember("key", value))
    recalled = PROBE.recall(play(state, "draw"), "key", "nothing")
    assert (recalled, type(recalled)) == (kept, type(kept))
    assert state.memory == (Memo("probe", "key", kept, None, "round"),)


def test_a_value_is_replaced_and_none_forgets_it():
    state = on_play(lambda t: [t.remember(*pair) for pair in (("b", 1), ("a", 2), ("c", 3), ("b", 4), ("c", None))])
    assert state.memory == (Memo("probe", "a", 2), Memo("probe", "b", 4))
    assert (PROBE.recall(state, "c"), PROBE.recall(state, "c", 9)) == (None, 9)


def test_each_rule_has_its_own_memory():
    other = rule("other", after_play=lambda t, _: t.remember("key", "theirs"))
    state = on_play(lambda t: t.remember("key", "ours"), other)
    assert (PROBE.recall(state, "key"), other.recall(state, "key")) == ("ours", "theirs")


@pytest.mark.parametrize(
    ("shown_to", "seen"), [(None, [None, None, None]), (0, [7, None, None]), (1, [None, 7, None]), ("all", [7, 7, 7])]
)
def test_a_view_has_only_what_is_shown_to_it(shown_to, seen):
    state = on_play(lambda t: t.remember("key", 7, shown_to=shown_to))
    assert [PROBE.recall(uno.view(state, seat), "key") for seat in (0, 1, None)] == seen


def test_memory_lasts_to_the_next_deal_or_for_the_match():
    state = on_play(lambda t: (t.remember("a", 1), t.remember("b", 2, until="match")), hands=["R1", "Y1"])
    assert [memo.key for memo in state.memory] == ["a", "b"]
    assert play(state, "next").memory == (Memo("probe", "b", 2, None, "match"),)


def test_what_is_remembered_at_the_deal_lasts_that_round():
    probe = on_event(uno.RoundStarted, lambda t: t.remember("round", t.state.round_number))
    assert PROBE.recall(uno.new_game(2, uno.OFFICIAL.with_house(probe)), "round") == 1
    assert PROBE.recall(play(table_with(probe, hands=["R1", "Y1"]), "R1", "next"), "round") == 2


def test_memory_is_saved_and_undone_with_the_state():
    probe = mover(lambda t: t.remember("key", [PROBE.recall(t.state, "key"), Color.RED, "red", *cards("W"), True]))
    record = uno.Record(table_with(probe)).then(uno.Do(0, "go")).then(uno.Do(0, "go"))
    loaded = uno.from_json(uno.to_json(record.state), plugins=[probe])
    assert loaded == record.state
    assert [type(item) for item in PROBE.recall(loaded, "key")] == [tuple, Color, str, uno.Card, bool]
    assert PROBE.recall(record.undo().state, "key")[0] is None


def test_resample_lets_a_rule_make_up_its_hidden_memory():
    probe = mover(
        lambda t: (t.remember("secret", "real"), t.remember("open", 1, shown_to="all")),
        resample=lambda t: t.remember("secret", t.pick(["x", "y"])),
    )
    seen = uno.view(play(table_with(probe), "do go"), 1)
    samples = [uno.resample(seen, seed) for seed in range(12)]
    assert {PROBE.recall(sample, "secret") for sample in samples} == {"x", "y"}
    assert {uno.view(sample, 1) for sample in samples} == {seen}


def test_announce():
    state = on_play(lambda t: t.announce("{seat} says {0}!", seat=1, data=[1, "a"]), players=["A", "{seat}", "C", "D"])
    (event,) = effects(uno.view(state, None))
    assert event == uno.Announced("probe", "{seat} says {0}!", 1, (1, "a"), None)
    assert (str(event), event.describe(state.players)) == ("Seat 1 says {0}!", "{seat} says {0}!")
    assert state.rules_used == ("probe",)


def test_a_private_announcement_reaches_one_seat():
    state = on_play(lambda t: t.announce("Psst.", data=5, to=0))
    assert effects(uno.view(state, 0)) == [uno.Announced("probe", "Psst.", None, 5, 0)]
    assert effects(uno.view(state, 1)) == [uno.Announced("probe", None, None, None, 0)]


def test_a_rule_may_remember_announce_and_pick_after_the_match():
    probe = on_event(uno.MatchEnded, lambda t: (t.remember("key", t.pick([4])), t.announce("Bye.")))
    state = play(table_with(probe), "end")
    assert (PROBE.recall(state, "key"), state.events[-1]) == (4, uno.Announced("probe", "Bye."))


def test_remembering_and_picking_are_not_a_use_of_the_rule():
    assert on_play(lambda t: t.remember("key", t.pick([1, 2]))).rules_used == ()


def test_picks_follow_from_the_seed_and_reach_every_option():
    def picks(seed):
        return PROBE.recall(on_play(lambda t: t.remember("key", [t.pick("abc") for _ in range(30)]), seed=seed), "key")

    assert picks(1) == picks(1) != picks(2)
    assert set(picks(1)) == {"a", "b", "c"}
