"""What `simulate` and `compare` count, checked against the games' own records."""

import functools
import json
import math
import pickle
import random
import statistics

import attrs
import pytest

import unoengine as uno
from unoengine.bots import BOTS


def events(record, kind):
    return [event for state in record.states() for event in state.events if isinstance(event, kind)]


def hoarder(view, rng):
    return view.legal_actions[-1] if view.seat == view.turn else None


@pytest.mark.parametrize(
    ("players", "rounds", "turns", "points"), [(2, 2_000, 46.7, 45.4), (4, 2_000, 50.1, 117.1), (10, 600, 83.0, 379.0)]
)
def test_random_players_give_the_reference_figures(players, rounds, turns, points):
    report = uno.simulate(players=players, rounds=rounds, seed=1)
    expected = [(report.turns, turns), (report.points, points), *[(report.wins[0], 0.259)] * (players == 4)]
    for estimate, value in expected:
        # Three standard errors, so that a change to the shuffle or the bots' dice doesn't fail it by chance.
        assert estimate.mean == pytest.approx(value, abs=0.77 * (estimate.high - estimate.low))


def test_each_row_agrees_with_its_record():
    bots = ["smart", "random", "random"]
    report = uno.simulate(uno.PARTY, players=3, bots=bots, rotate=True, rounds=12, seed=2)
    for row in report.rows:
        record = report.record(row)
        state, plays = record.state, events(record, uno.Played)
        assert (row.turns, row.points, row.winner) == (state.turn_count, sum(state.scores), state.round_winner)
        assert row.cards_drawn == sum(event.count for event in events(record, uno.Drew))
        assert row.winning_bot == ("smart" if row.winner == row.game % 3 else "random")
        assert row["rule_uses[jump_in]"] == sum(play.out_of_turn for play in plays)
        assert record.start == uno.new_game(3, uno.PARTY, seed=row.seed)
    assert report.turns.mean == pytest.approx(statistics.mean(row.turns for row in report.rows))
    assert [wins.mean for wins in report.wins] == [[row.winner for row in report.rows].count(s) / 12 for s in range(3)]
    assert report.bot_wins["smart"].mean == [row.winning_bot for row in report.rows].count("smart") / 12


def test_whole_matches():
    metrics = {"lead": lambda record: max(record.state.scores)}
    report = uno.simulate(uno.OFFICIAL.replace(target=200), players=3, matches=6, seed=3, metrics=metrics)
    assert (report.matches, len(report.match_rows), len(report.rows)) == (6, 6, report.rounds)
    for match in report.match_rows:
        record = report.record(match)
        rows = [row for row in report.rows if row.game == match.game]
        assert (match.winners, match.rounds) == (record.state.winners, record.state.round_number)
        assert match.lead == max(record.state.scores)
        assert [row["round"] for row in rows] == list(range(1, match.rounds + 1))
        assert [(row.winner, row.points) for row in rows] == [
            (ending.winner, sum(ending.points)) for ending in events(record, uno.RoundEnded)
        ]
        assert sum(row.cards_drawn for row in rows) == sum(event.count for event in events(record, uno.Drew))
    assert report.rounds_per_match.mean == report.rounds / 6
    assert report.turns.mean == pytest.approx(statistics.mean(row.turns for row in report.rows))
    assert report.wins[0].mean == sum(0 in match.winners for match in report.match_rows) / 6


def test_a_games_length_in_turns_and_minutes():
    rounds, matches = uno.simulate(rounds=12, seed=1), uno.simulate(uno.KIDS, players=2, matches=7, seed=1)
    assert rounds.turns_per_match is None
    assert rounds.minutes() == pytest.approx([(turns * 5 + 45) / 60 for turns in rounds.turns])
    games = [[row.turns for row in matches.rows if row.game == game] for game in range(7)]
    for estimate, values in [
        (matches.turns_per_match, [*map(sum, games)]),
        (matches.minutes(3, seconds_per_deal=20), [(3 * sum(game) + 20 * len(game)) / 60 for game in games]),
    ]:
        mean, margin = statistics.mean(values), 2.447 * statistics.stdev(values) / 7**0.5
        assert estimate == pytest.approx((mean, mean - margin, mean + margin), rel=1e-3)
    assert matches.estimates["turns_per_match"] == matches.turns_per_match
    for seconds in (-1, math.nan, "5", True):
        with pytest.raises(uno.SetupError, match="seconds_per_deal must be a number"):
            rounds.minutes(5, seconds)


def test_a_metric_may_be_named_turns_per_match():
    report = uno.simulate(uno.KIDS, players=2, matches=2, seed=1, metrics={"turns_per_match": lambda record: 1})
    assert report.metrics["turns_per_match"].mean == 1 < report.turns_per_match.mean


def test_a_stalled_round_is_counted_and_shown():
    report = uno.simulate(rounds=40, seed=4, max_steps=40)
    stalled = [row for row in report.rows if row.stalled]
    assert 0 < len(stalled) < len(report.rows) == 40
    assert report.stalled.mean + sum(wins.mean for wins in report.wins) == pytest.approx(1)
    assert {(row.winner, row.blocked, len(report.record(row).actions)) for row in stalled} == {(None, False, 40)}
    assert f"{len(stalled)} of 40 stalled at 40 actions" in str(report)


def test_a_stalled_match_is_counted():
    report = uno.simulate(uno.KIDS, matches=3, seed=4, max_rounds=2)
    assert (report.stalled.mean, report.rounds, report.record(0).state.round_number) == (1, 6, 2)


def test_a_blocked_round_is_not_stalled():
    report = uno.simulate(players=2, bots=hoarder, rounds=3, seed=1)
    assert (report.blocked.mean, report.stalled.mean, report.points.mean, report.wins[0].mean) == (1, 0, 0, 0)


@pytest.mark.parametrize("size", [{"rounds": 3}, {"matches": 3}])
@pytest.mark.parametrize("ending", [lambda table: table.end_round(1), lambda table: table.end_match([1])])
def test_a_rule_may_end_the_game_at_the_deal(size, ending):
    @attrs.frozen
    class Walkover(uno.Rule):
        def after_event(self, table, event):
            if isinstance(event, uno.RoundStarted):
                ending(table)

    report = uno.simulate(uno.OFFICIAL.with_house(Walkover), seed=1, **size)
    assert (report.turns.mean, report.wins[1].mean, report.stalled.mean, report.rule_uses["walkover"].mean) == (
        0,
        1,
        0,
        1,
    )
    assert report.record(0).state.round_number == sum(row.game == 0 for row in report.rows)


def test_each_kind_of_house_rule_is_seen_to_come_into_play():
    @attrs.frozen
    class NoZeros(uno.Rule):
        def deck(self, cards):
            return [card for card in cards if card.number != 0]

    @attrs.frozen
    class ExtraNumber(uno.Rule):
        def deck(self, cards):
            return [*cards, uno.Card(uno.CardKind.NUMBER, "red", 11)]

    rules = uno.OFFICIAL.with_house("stacking", "no_finish_on", "hand_limit", NoZeros, ExtraNumber)
    report = uno.simulate(rules, rounds=25, seed=5)
    for row in report.rows:
        record = report.record(row)
        steps = list(zip(record.states(), record.actions, strict=False))
        stacked = [state.phase == "penalty" and isinstance(action, uno.Play) for state, action in steps]
        barred = [
            state.phase == "play" and [card.is_wild for card in state.hands[state.turn]] == [True] for state, _ in steps
        ]
        assert row["rule_uses[stacking]"] == sum(stacked)
        assert row["rule_uses[no_finish_on]"] >= sum(barred)
        assert row["rule_uses[extra_number]"] == sum(play.card.number == 11 for play in events(record, uno.Played))
    assert (report.rule_uses["no_zeros"].mean, report.rule_rounds["hand_limit"].mean) == (1, 0)
    assert all(0 < report.rule_rounds[name].mean < 1 for name in ("stacking", "no_finish_on", "extra_number"))


def test_metrics_are_numbers_shares_or_left_out():
    import numpy

    metrics = {
        "steps": lambda record: numpy.int64(len(record.actions)),
        "first won": lambda record: numpy.bool_(record.state.round_winner == 0),
        "first's prize": lambda record: record.state.scores[0] or None,
        "never": lambda record: None,
    }
    report = uno.simulate(rounds=30, seed=6, metrics=metrics)
    assert report.metrics["steps"].mean == pytest.approx(
        statistics.mean(len(report.record(n).actions) for n in range(30))
    )
    assert report.metrics["first won"] == report.wins[0]
    prizes = [row.points for row in report.rows if row.winner == 0]
    assert report.metrics["first's prize"].mean == pytest.approx(statistics.mean(prizes))
    assert math.isnan(report.metrics["never"].mean)
    assert report == pickle.loads(pickle.dumps(report))
    assert report.turns == uno.simulate(rounds=30, seed=6).turns


def test_a_record_is_the_game_played_even_if_the_bot_ignores_its_rng():
    report = uno.simulate(bots=lambda view, rng: BOTS["random"](view, random.Random()), rounds=9, seed=1)
    report = pickle.loads(pickle.dumps(report))
    assert [report.record(row).state.turn_count for row in report.rows] == [row.turns for row in report.rows]


def test_a_report_without_a_seed_tells_the_one_that_repeats_it():
    report = uno.simulate(rounds=5)
    assert uno.simulate(rounds=5, seed=report.seed) == report != uno.simulate(rounds=5)
    assert uno.simulate(rounds=8, seed=report.seed).rows[:5] == report.rows


def test_different_bots_get_different_names():
    class Named:
        name = "Ada"
        __call__ = staticmethod(hoarder)

    bots = [lambda *seen: hoarder(*seen), lambda *seen: hoarder(*seen), functools.partial(hoarder), Named(), "smart"]
    report = uno.simulate(players=5, bots=bots, rounds=1, max_steps=5)
    assert report.bots == tuple(report.bot_wins) == ("<lambda>", "<lambda> 2", "hoarder", "Ada", "smart")


def test_one_objects_method_is_one_bot():
    class Agent:
        def act(self, view, rng):
            return hoarder(view, rng)

    one, other = Agent(), Agent()
    report = uno.simulate(players=3, bots=[one.act, other.act, one.act], rotate=True, rounds=2, max_steps=5)
    assert (report.bots, list(report.bot_wins)) == (("act", "act 2", "act"), ["act", "act 2"])


def test_one_round_has_no_interval_and_is_still_json():
    comparison = uno.compare({"a": uno.OFFICIAL, "b": uno.KIDS}, rounds=1, seed=1)
    data = json.loads(json.dumps(comparison.to_dict(), allow_nan=False))
    assert data["reports"]["a"]["turns"] == {"mean": comparison["a"].rows[0].turns, "low": None, "high": None}
    assert data["differences"]["b"]["turns"]["is_real"] is False
    assert "too few games" in str(comparison)


def test_compare_says_which_differences_are_real():
    variants = {
        "official": uno.OFFICIAL,
        "same": uno.OFFICIAL.replace(target=300),
        "short": uno.OFFICIAL.replace(hand_size=3),
    }
    comparison = uno.compare(variants, players=iter("ABC"), rounds=100, seed=7)
    assert list(comparison) == list(variants)
    assert comparison["short"] == uno.simulate(variants["short"], players=list("ABC"), rounds=100, seed=7)
    assert not any(change.is_real for change in comparison.differences["same"].values())
    change = comparison.differences["short"]["turns"]
    gaps = [
        new.turns - old.turns for new, old in zip(comparison["short"].rows, comparison["official"].rows, strict=True)
    ]
    assert change.is_real
    assert (change.mean, change.high - change.mean) == pytest.approx(
        (statistics.mean(gaps), 1.984 * statistics.stdev(gaps) / 10), rel=1e-3
    )
    assert pickle.loads(pickle.dumps(comparison)) == comparison
    assert "shrot" not in comparison
    with pytest.raises(uno.UnoError, match="Did you mean 'short'"):
        comparison["shrot"]


def test_a_faulty_bot_can_be_rerun_from_its_error():
    def fussy(view, rng):
        assert len(view.hand) < 12, "Too many cards."
        return BOTS["random"](view, rng)

    with pytest.raises(uno.BotError, match=r"'fussy'.*Too many cards") as first:
        uno.simulate(bots=fussy, seed=1)
    with pytest.raises(uno.BotError) as second:
        uno.play_out(first.value.record.start, fussy, seed=first.value.seed)
    assert second.value.record == first.value.record


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rounds": 0}, "rounds must be a whole number from 1"),
        ({"rounds": 10**12}, "rounds must be"),
        ({"rounds": True}, "rounds must be"),
        ({"matches": -1}, "matches must be"),
        ({"rounds": 5, "matches": 5}, "not both"),
        ({"players": 11}, "number of players"),
        ({"bots": "clever"}, "no bot named 'clever'"),
        ({"bots": ["smart", "random"]}, "4 players but only 2 bots"),
        ({"rules": "prty"}, "Did you mean 'party'"),
        ({"rules": 4}, "must be a Ruleset"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": 1.5}, "seed"),
        ({"rotate": "yes"}, "rotate"),
        ({"progress": 1}, "progress"),
        ({"metrics": [len]}, "metrics must map"),
        ({"metrics": {1: len}}, "must be text"),
        ({"metrics": {"x": 1}}, "must be a function"),
        ({"metrics": {"turns": len}}, "another name"),
        ({"metrics": {"wins[0]": len}}, "another name"),
        ({"metrics": {"x": lambda record: 1 / 0}}, r"metric 'x' raised ZeroDivisionError.*seed \d+"),
        ({"metrics": {"x": lambda record: "3"}}, "metric 'x' returned '3'"),
        ({"metrics": {"x": lambda record: math.nan}}, "metric 'x' returned nan"),
        ({"metrics": {"x": lambda record: 10**400}}, "metric 'x' returned"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(uno.UnoError, match=words):
        uno.simulate(**options)


@pytest.mark.parametrize(
    ("variants", "options", "words"),
    [
        ({}, {}, "a label for each"),
        ([uno.OFFICIAL], {}, "a label for each"),
        ({3: uno.OFFICIAL}, {}, "must be text"),
        ({"a": uno.OFFICIAL, "b": "prty"}, {}, "Variant 'b'.*no preset"),
        ({"a": uno.OFFICIAL, "b": uno.OFFICIAL.with_house("partners")}, {"players": 3}, "Variant 'b'.*partners"),
        ({"a": uno.OFFICIAL}, {"round": 3}, "Did you mean 'rounds'"),
    ],
)
def test_compare_refuses_before_it_plays(variants, options, words):
    with pytest.raises(uno.SetupError, match=words):
        uno.compare(variants, bots=lambda view, rng: pytest.fail("A game was started."), **options)


@pytest.mark.parametrize("game", [-1, 2, "0", {}, None])
def test_there_is_no_record_of_a_game_that_was_not_played(game):
    with pytest.raises(uno.UnoError, match="from 0 to 1"):
        uno.simulate(rounds=2).record(game)


@pytest.mark.parametrize("house", [(), ("stacking",)])
def test_a_deck_with_no_card_for_the_usual_first_flip(house):
    only_draw_fours = dict.fromkeys([*"0123456789", "skip", "reverse", "draw_two", "wild"], 0) | {"wild_draw_four": 40}
    rules = uno.Ruleset(deck=uno.Deck(counts=only_draw_fours), first_flip="apply_all", house=house)
    assert uno.simulate(rules, players=2, rounds=2, seed=1, max_steps=20, compiled=False).rounds == 2
