import pytest

import unoengine as uno
from unoengine import Color, Phase, Prompt

from helpers.moves import play
from helpers.probes import cards, effects, hands, message, mover, on_event, on_play, rule, table_with


def echo(table, prompt, choice):
    table.announce(prompt.question, seat=prompt.seat, data=(choice, table.state.turn))


def asked(verbs, *others, **layout):
    return on_play(verbs, *others, answer=echo, **layout)


@pytest.mark.parametrize(
    ("given", "options", "kind"),
    [
        (["yes", "no", "yes"], ("yes", "no"), "other"),
        (range(2), (0, 1), "other"),
        (["a" * 64], ("a" * 64,), "other"),
        (["red", Color.BLUE], (Color.RED, Color.BLUE), "color"),
        (["red", "none"], (Color.RED, "none"), "other"),
        (cards("B3 R2"), cards("B3 R2"), "card"),
    ],
)
def test_a_prompt_has_the_kind_of_its_options(given, options, kind):
    state = asked(lambda t: t.ask(0, "Which?", given))
    assert (state.phase, state.prompt) == (Phase.CHOOSE, Prompt(0, "Which?", options, kind, "probe"))
    assert uno.legal_actions(state) == tuple(uno.Choose(0, option) for option in options)
    assert uno.default_action(state) == uno.Choose(0, options[0])
    for action in uno.legal_actions(state):
        assert uno.parse_action(state, str(action)) == action


def test_the_answer_comes_before_the_turn_passes():
    state = play(asked(lambda t: (t.skip(), t.ask(0, "Well?", ["yes", "no"]))), "no")
    assert state.events == (
        uno.Chose(0, "no", "other"),
        uno.Announced("probe", "Well?", 0, ("no", 0)),
        uno.Skipped(1),
        uno.TurnChanged(2, Phase.PLAY),
    )
    assert (state.prompt, state.turn_count, state.rules_used) == (None, 1, ("probe",))


def test_an_answer_credits_its_rule_though_it_uses_no_verb():
    state = on_play(lambda t: t.ask(0, "Well?", [1]), answer=lambda *_: None)
    assert play(state, "choose 1").rules_used == ("probe",)


def test_no_options_ask_nothing():
    state = asked(lambda t: (t.ask(0, "Well?", []), t.ask_seat(0, "Who?", [])))
    assert (state.phase, state.turn, effects(state)) == (Phase.PLAY, 1, [])


def test_another_seat_answers_and_play_goes_on_from_the_player():
    state = asked(lambda t: t.ask(2, "Well?", ["yes"]))
    assert (state.turn, uno.why_not(state, uno.Choose(0, "yes")).code) == (2, "not_your_turn")
    state = play(state, "yes")
    assert (effects(state)[1], state.turn) == (uno.Announced("probe", "Well?", 2, ("yes", 0)), 1)


def test_prompts_are_put_in_order_and_each_is_a_decision():
    def again(table, prompt, choice):
        if prompt.question == "First?":
            table.ask(1, "Third?", [1])

    state = on_play(lambda t: (t.ask(3, "First?", [1]), t.ask(3, "Second?", [1])), answer=again)
    seen = []
    while state.prompt:
        seen.append((state.prompt.question, state.turn, state.decision))
        state = play(state, "choose 1")
    assert (seen, state.turn) == ([("First?", 3, 1), ("Second?", 3, 2), ("Third?", 1, 3)], 1)


def test_each_rule_gets_the_answers_to_its_own_prompts():
    def asker(name):
        return rule(name, after_play=lambda t, _: t.ask(0, name, [1]), answer=echo)

    first = play(table_with(asker("b"), asker("a")), "R1", "choose 1")
    assert [effects(state)[1].rule for state in (first, play(first, "choose 1"))] == ["a", "b"]


def test_a_prompt_returns_to_the_phase_that_it_interrupted():
    start = table_with(mover(lambda t: t.ask(2, "Well?", [1]), answer=echo), draw="R9")
    state = play(start, "draw", "2 do go")
    assert [uno.view(state, seat).drawn_card for seat in (0, 2)] == [uno.parse_card("R9"), None]
    state = play(state, "choose 1")
    assert (state.turn, state.phase, str(state.drawn_card)) == (0, Phase.DRAWN, "R9")


def test_a_penalty_waits_for_the_answer():
    probe = rule(after_play=lambda t, _: t.ask(0, "Who?", [2]), answer=lambda t, _, seat: t.give_turn(seat))
    state = play(table_with(probe, hands=["R+2 B1 B2", "Y1", "Y2"]), "R+2")
    assert (state.pending_draw, hands(state)[1:]) == (2, ["Y1", "Y2"])
    assert hands(play(state, "choose 2"))[1:] == ["Y1", "Y2 Y6 Y7"]


def test_a_catch_leaves_the_prompt_alone():
    state = asked(lambda t: t.ask(2, "Well?", [1]), hands=["R1 R2", "Y1", "Y2"])
    caught = play(state, "1 catch 0")
    assert (caught.prompt, caught.turn, caught.decision) == (state.prompt, 2, state.decision)


def test_a_last_card_asks_nothing():
    state = asked(lambda t: t.ask(1, "Well?", [1]), hands=["R1", "Y1"])
    assert (state.phase, state.prompt) == (Phase.ROUND_OVER, None)


def test_a_rules_prompt_at_the_deal_follows_the_opening_color():
    probe = on_event(uno.RoundStarted, lambda t: t.ask(1, "Bid?", [1, 2]))
    state = uno.new_game(3, uno.OFFICIAL.replace(hand_size=1).with_house(probe), rigged="B1 B2 B3 W")
    assert (state.prompt.rule, state.turn) == (None, 0)
    assert play(state, "choose red").prompt == Prompt(1, "Bid?", (1, 2), "other", "probe")


def test_cards_on_offer_and_the_one_chosen_are_private():
    state = asked(lambda t: t.ask(1, "Which?", t.state.hands[1]))
    assert [uno.view(state, seat).prompt.options for seat in (0, 1, None)] == [(), cards("Y1 Y2"), ()]
    assert "Y" not in repr(dict(uno.why_not(state, uno.Draw(0)).details))
    chosen = play(state, "choose Y2")
    assert [uno.view(chosen, seat).events[0].option for seat in (0, 1)] == [None, uno.parse_card("Y2")]


def test_a_kept_turn_is_private_while_a_prompt_is_open():
    state = asked(lambda t: (t.keep_turn(), t.ask(1, "Well?", [1])))
    assert [uno.view(state, seat).turn_kept for seat in (0, 1, None)] == [True, False, False]
    assert uno.view(play(state, "choose 1"), None).turn_kept


def test_a_card_that_has_left_the_hand_is_no_option():
    def discard(table, prompt, card):
        table.discard(prompt.seat, card)

    state = on_play(lambda t: [t.ask(2, "Which?", cards("G1 G2")) for _ in range(3)], answer=discard)
    state = play(state, "choose G1")
    assert state.prompt.options == cards("G2")
    state = play(state, "choose G2")
    assert (state.prompt, state.turn, hands(state)[2]) == (None, 1, "G3")


def test_ask_seat_offers_the_other_seats_in_play():
    assert asked(lambda t: (t.retire(2), t.ask_seat(1, "Who?"))).prompt == Prompt(1, "Who?", (0, 3), "seat", "probe")
    assert asked(lambda t: t.ask_seat(1, "Who?", [3, 1, 3])).prompt.options == (3, 1)


def test_ask_seat_with_one_option_is_answered_at_once():
    state = asked(lambda t: t.ask_seat(1, "Who?", [3]))
    assert (effects(state), state.phase) == ([uno.Announced("probe", "Who?", 1, (3, 0))], Phase.PLAY)


def test_a_seat_that_leaves_stops_being_an_option_but_its_number_does_not():
    state = asked(lambda t: (t.ask_seat(0, "Who?"), t.ask(0, "How many?", [1, 2])))
    left = play(state, "1 leave")
    assert (left.prompt.options, left.decision) == ((2, 3), state.decision)
    assert play(left, "choose 2").prompt.options == (1, 2)


def test_a_prompt_is_dropped_with_its_last_option():
    state = play(asked(lambda t: t.ask_seat(0, "Who?", [1, 2])), "1 leave", "2 leave")
    assert (state.prompt, state.turn, effects(state)) == (None, 3, [uno.Left(2, 3)])


def test_a_leavers_prompts_are_dropped_and_the_others_stand():
    state = play(asked(lambda t: [t.ask(seat, "Well?", [1]) for seat in (2, 3, 2)]), "2 leave")
    assert state.events == (uno.Left(2, 3), uno.TurnChanged(3, Phase.CHOOSE))
    assert (play(state, "choose 1").phase, play(state, "choose 1").turn) == (Phase.PLAY, 1)


def test_a_prompt_outlasts_the_player_who_caused_it():
    state = play(asked(lambda t: t.ask(2, "Well?", [1])), "0 leave")
    assert (state.turn, play(state, "choose 1").turn) == (2, 1)


def test_a_rule_that_asks_needs_an_answer_hook():
    state = on_play(lambda t: t.ask(0, "Well?", [1]))
    assert message(uno.RuleError, play, state, "choose 1") == (
        "House rule 'probe' asked a question but has no answer hook: define one."
    )
