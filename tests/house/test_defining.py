"""Writing a rule's class, adding it to a ruleset, and what happens when it is wrong."""

import dataclasses
import itertools
import pickle
import traceback

import attrs
import pytest

import unoengine as uno
from unoengine import OFFICIAL, Rule, RuleError, SetupError, house, option

from helpers.moves import play
from helpers.probes import hands, message, mover, on_event, on_play, rule, table_with

CELL = """
import attrs, unoengine as uno

BOOM = uno.Card(uno.CardKind("wild_boom", symbol="BOOM", points=30, wild=True))

@attrs.frozen
class WildBoom(uno.Rule):
    '''The next seat draws.'''

    cards: int = uno.option(1, "How many.", between=(1, 9))

    def deck(self, cards):
        return (*cards, BOOM)

    def after_play(self, table, play):
        if play.card == BOOM:
            table.set_penalty(self.cards * {factor})
"""


@attrs.frozen
class My2ndRule(Rule):
    """A rule
    with options.

    This isn't for players.
    """

    size: int = option(3, "A size.", between=(1, 5))
    cap: int | None = option(None, "A cap.", between=(0, 9))
    mode: str = option("calm", "A mode.", choices=("calm", "wild"))
    loud: bool = option(False, "A flag.")
    count: int = option(1, "Any number.")
    word: str = option("hi", "Any text.")
    numbers: tuple = (1, 2)


def run_cell(factor=1):
    namespace = {"__name__": "__main__"}
    exec(CELL.format(factor=factor), namespace)
    return namespace["WildBoom"]


def test_a_name_comes_from_the_class_and_is_not_inherited():
    class _BigStack(house.Stacking):
        pass

    assert (My2ndRule.name, _BigStack.name, house.Stacking.name) == ("my2nd_rule", "big_stack", "stacking")


def test_the_description_is_the_docstrings_first_paragraph():
    assert My2ndRule().describe(OFFICIAL) == "A rule with options."
    assert rule().describe(OFFICIAL) == "The house rule probe is in force."


def test_options_are_documented_fields():
    fields = attrs.fields(My2ndRule)
    assert dict(fields.size.metadata) == {"doc": "A size.", "choices": (), "between": (1, 5)}
    assert dict(fields.mode.metadata) == {"doc": "A mode.", "choices": ("calm", "wild"), "between": None}
    assert attrs.astuple(My2ndRule(size=5, cap=0, mode="wild", loud=True, count=-7, word="")) == (
        *(5, 0, "wild", True, -7, ""),
        (1, 2),
    )


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"size": 0}, "must be a whole number from 1 to 5, not 0."),
        ({"size": 6}, "must be a whole number from 1 to 5, not 6."),
        ({"size": None}, "must be a whole number from 1 to 5, not None."),
        ({"size": True}, "must be a whole number from 1 to 5, not True."),
        ({"cap": "1"}, "must be a whole number from 0 to 9, not '1'."),
        ({"mode": "wilt"}, "can't be 'wilt'. Did you mean 'wild'?"),
        ({"mode": 1}, "can't be 1. Use 'calm' or 'wild'."),
        ({"loud": 1}, "must be True or False, not 1."),
        ({"count": "1"}, "must be a whole number, not '1'."),
        ({"word": 1}, "must be text, not 1."),
    ],
)
def test_a_bad_value_for_an_option_is_refused(options, problem):
    assert message(SetupError, My2ndRule, **options) == f"The option {next(iter(options))} of my2nd_rule {problem}"


@pytest.mark.parametrize(
    ("attempt", "text"),
    [
        (lambda: house.Stacking(mixd="any"), "stacking has no option 'mixd'. Did you mean 'mixed'?"),
        (lambda: house.MustPlay(limit=1), "must_play has no option 'limit'. There are none."),
        (lambda: house.Stacking("any"), "stacking takes its options by name, as in Stacking(mixed='any')."),
        (lambda: house.MustPlay(1), "must_play takes its options by name, and it has none."),
        (
            lambda: uno.Ruleset.from_dict({"house": {"jump_in": {"cancel": True}}}),
            "jump_in has no option 'cancel'. Did you mean 'cancels'?",
        ),
        (lambda: OFFICIAL.with_house(3), "3 isn't a house rule: use one from unoengine.house, or a subclass of Rule."),
    ],
)
def test_a_slip_gets_a_remedy(attempt, text):
    assert message(SetupError, attempt) == text


@pytest.mark.parametrize(
    "attempt", [OFFICIAL.with_house, OFFICIAL.without_house, lambda name: uno.Ruleset.from_dict({"house": [name]})]
)
def test_a_misspelt_rule_gets_a_suggestion(attempt):
    assert message(SetupError, attempt, "stackng") == (
        "There is no house rule 'stackng'. Did you mean 'stacking'? A rule of your own goes in plugins=."
    )


@pytest.mark.parametrize("form", [house.Stacking(), house.Stacking, "stacking"])
def test_a_rule_is_named_by_value_class_or_name(form):
    assert OFFICIAL.with_house(form).house == (house.Stacking(),)
    upward = OFFICIAL.with_house(house.Stacking(mixed="upward"))
    assert (upward.find_house(form), OFFICIAL.find_house(form)) == (house.Stacking(mixed="upward"), None)
    assert upward.without_house(form) == OFFICIAL.without_house(form) == OFFICIAL


def test_a_rule_of_your_own_is_taken_out_by_name():
    assert OFFICIAL.with_house(My2ndRule).without_house("my2nd_rule") == OFFICIAL


def test_adding_a_rule_again_replaces_all_its_options():
    rules = OFFICIAL.with_house(My2ndRule(size=1, loud=True)).with_house(My2ndRule(size=2))
    assert rules.house == (My2ndRule(size=2),)


def test_two_different_rules_cannot_share_a_name():
    impostor = type("Stacking", (Rule,), {"__module__": "mine"})
    assert message(SetupError, uno.PARTY.with_house, impostor) == (
        "Two different house rules are named 'stacking': unoengine.house.stacking.Stacking and mine.Stacking. "
        "Rename one, or take the first out with without_house."
    )
    assert uno.PARTY.without_house("stacking").with_house(impostor).find_house("stacking") == impostor()
    rival = type("Stacking", (Rule,), {"__module__": "yours"})
    assert message(SetupError, uno.Ruleset.from_dict, {}, plugins=[impostor, rival]) == (
        "Two different house rules are named 'stacking': rename Stacking."
    )


def test_the_order_of_with_house_changes_nothing():
    rules = ("swap_hands", "shuffle_hands", "multi_play", "seven_zero")
    deals = {uno.new_game(3, OFFICIAL.with_house(*order), seed=1) for order in itertools.permutations(rules)}
    assert len(deals) == 1
    assert [each.name for each in deals.pop().rules.house] == sorted(rules)


def test_options_survive_a_mapping_and_a_pickle():
    rules = OFFICIAL.with_house(My2ndRule(cap=4, numbers=(7, (8,))))
    assert rules.to_dict()["house"]["my2nd_rule"]["numbers"] == [7, [8]]
    assert uno.Ruleset.from_dict(rules.to_dict(), plugins=[My2ndRule]) == pickle.loads(pickle.dumps(rules)) == rules


def test_a_rule_can_impose_a_scoring():
    rounds = type("Rounds", (Rule,), {"scoring": "rounds_won"})
    state = play(table_with(rounds, hands=["R1", "W"]), "R1")
    assert (state.rules.scoring, state.rules.scoring_in_force, state.scores) == ("winner_takes", "rounds_won", (1, 0))
    assert message(SetupError, state.rules.with_house, "elimination") == (
        "elimination and rounds each need a different scoring: drop one."
    )


def test_a_rule_from_a_notebook_cell_works_like_ours():
    boom = run_cell()
    state = play(table_with(boom(cards=2), hands=["WBOOM R1 R2", "Y1"]), "wild boom red")
    assert (hands(state)[1], boom().describe(OFFICIAL)) == ("Y1 Y6 Y7", "The next seat draws.")
    assert uno.from_json(uno.to_json(state), plugins=[boom]) == state


def test_running_the_cell_again_replaces_the_rule():
    old = table_with(run_cell(), hands=["WBOOM R1 R2", "Y1"])
    new = table_with(run_cell(factor=3), base=old.rules, hands=old.hands)
    assert (len(new.rules.house), new.rules == old.rules) == (1, False)
    assert [len(play(state, "WBOOM red").hands[1]) for state in (old, new)] == [2, 4]


def undecorated():
    class Mine(Rule):
        size: int = option(3, "A size.")

    return Mine


def unannotated():
    class Mine(Rule):
        size = option(3, "A size.")

    return Mine


def as_dataclass():
    @dataclasses.dataclass(frozen=True)
    class Mine(Rule):
        size: int = 3

    return Mine


def with_a_list():
    @attrs.frozen
    class Mine(Rule):
        sizes: list = attrs.Factory(list)

    return Mine


@pytest.mark.parametrize("define", [undecorated, unannotated, as_dataclass, with_a_list])
def test_a_rule_must_be_a_frozen_value(define):
    assert message(SetupError, OFFICIAL.with_house, define()) == (
        "mine must be a frozen value: decorate it with @attrs.frozen, and use tuples for its options."
    )


def yields(self, table, play):
    yield


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ({"name": "My Rule"}, "Mine needs a name like `name = 'my_rule'`: lower case, with no annotation."),
        ({"name": 3}, "Mine needs a name like `name = 'my_rule'`: lower case, with no annotation."),
        ({"scoring": "lowest"}, "The scoring of mine can't be 'lowest'. Did you mean 'lowest_wins'?"),
        (
            {"after_plays": lambda *_: None},
            "mine defines after_plays, which is no hook. Did you mean 'after_play'? If not, add a _.",
        ),
        (
            {"after_play": yields},
            "mine yields in after_play, which would never run: only offer, deck, score, takes_along or teammates may.",
        ),
    ],
)
def test_a_badly_written_class_is_refused(body, text):
    assert message(SetupError, OFFICIAL.with_house, type("Mine", (Rule,), body)) == text


def test_helper_methods_are_allowed():
    mine = type("Mine", (Rule,), {"_after_play": yields, "victims": yields, "offer": yields, "offers": yields})
    assert OFFICIAL.with_house(mine).house == (mine(),)


def test_an_option_with_no_default_must_be_given():
    @attrs.frozen
    class Mine(Rule):
        size: int

    assert message(SetupError, OFFICIAL.with_house, Mine) == "mine needs a value for size: pass Mine(size=...)."
    assert OFFICIAL.with_house(Mine(2)).without_house(Mine) == OFFICIAL


def explode(*_):
    raise KeyError("boom")


@pytest.mark.parametrize(
    ("hook", "moves"),
    [
        ("refuse", []),
        ("deck", []),
        ("offer", ["do go"]),
        ("perform", ["do go"]),
        ("forbid", ["draw"]),
        ("keep_drawing", ["draw"]),
        ("after_action", ["draw"]),
        ("before_turn", ["draw"]),
        ("after_event", ["draw"]),
        ("effect", ["R+2"]),
        ("after_play", ["R+2"]),
        ("holds_penalty", ["R+2"]),
        ("answer", ["do go", "choose 1"]),
        ("plays_on", ["R+2", "R2"]),
        ("score", ["R+2", "R2"]),
    ],
)
def test_a_hook_that_raises_is_named_with_its_rule_and_traceback(hook, moves):
    hooks = {"offer": lambda _, seat: [uno.Do(seat, "go")], "perform": lambda t, _: t.ask(0, "?", [1]), hook: explode}
    with pytest.raises(RuleError) as raised:
        play(table_with(rule(**hooks), hands=["R+2 B1 B2", "Y1", "R2"]), *moves)
    error = raised.value
    assert (error.rule, str(error)) == ("probe", f"House rule 'probe' failed in {hook}: KeyError: 'boom'")
    assert traceback.extract_tb(error.__cause__.__traceback__)[-1].name == "explode"
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_the_state_stands_after_a_hook_fails():
    probe = mover(lambda t: (t.draw(1, 3), t.reverse(), t.remember("key", 1), explode()))
    state = table_with(probe)
    with pytest.raises(RuleError):
        play(state, "do go")
    assert state == table_with(probe)
    assert play(state, "R1").turn == 1


def test_the_rule_at_fault_is_blamed_not_the_one_that_called_it():
    fussy = rule("z", forbid=lambda state, action: explode() if isinstance(action, uno.Play) else None)
    assert message(RuleError, play, table_with("must_play", fussy), "draw") == (
        "House rule 'z' failed in forbid: KeyError: 'boom'"
    )


def test_an_interrupt_is_not_blamed_on_a_rule():
    def interrupt(table):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        on_play(interrupt)


LOOPING = "House rule 'probe' was stopped after 2,000 verbs in one action: it seems to loop."


def draw_for_ever(table):
    while True:
        table.draw(1)


def test_a_hook_that_loops_through_the_verbs_is_stopped():
    assert message(RuleError, on_play, draw_for_ever) == LOOPING
    assert message(RuleError, on_play, lambda t: (t.end_round(0), draw_for_ever(t))) == LOOPING


def test_a_hook_that_answers_its_own_events_is_stopped():
    assert message(RuleError, play, table_with(on_event(uno.Drew, lambda t: t.draw(1))), "draw") == LOOPING


def test_each_action_has_two_thousand_verbs():
    busy = table_with(mover(lambda t: [t.skip(0) for _ in range(2000)]))
    assert play(busy, "do go", "do go").turn == 2
    assert message(RuleError, on_play, lambda t: [t.skip(0) for _ in range(2001)]) == LOOPING


def test_a_hook_that_recurses_is_stopped():
    selfish = rule(forbid=lambda state, action: uno.legal_actions(state))
    assert "'probe' failed in forbid: RecursionError" in message(RuleError, uno.legal_actions, table_with(selfish))
