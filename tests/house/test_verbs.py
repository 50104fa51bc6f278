"""Each verb of `Table`, but those for prompts and memory."""

import pytest

import unoengine as uno
from unoengine import Color, Phase, Status

from helpers.moves import all_cards, faces, play
from helpers.probes import cards, effects, hands, message, mover, on_event, on_play, rule, table_with

ROUND_VERBS = {
    "end_turn": lambda t: t.end_turn(),
    "skip": lambda t: t.skip(),
    "reverse": lambda t: t.reverse(),
    "give_turn": lambda t: t.give_turn(2),
    "keep_turn": lambda t: t.keep_turn(),
    "set_penalty": lambda t: t.set_penalty(3),
    "set_color": lambda t: t.set_color("blue"),
    "excuse": lambda t: t.excuse(),
    "draw": lambda t: t.draw(1),
    "give": lambda t: t.give(1, 2, cards("Y1")),
    "discard": lambda t: t.discard(1, cards("Y1")),
    "move_hands": lambda t: t.move_hands({1: 2, 2: 1}),
    "redeal": lambda t: t.redeal(1),
    "show_hand": lambda t: t.show_hand(1),
    "ask": lambda t: t.ask(1, "Well?", ["yes", "no"]),
    "ask_seat": lambda t: t.ask_seat(1, "Who?"),
    "retire": lambda t: t.retire(1),
    "end_round": lambda t: t.end_round(1),
}


def test_state_follows_the_verbs_and_before_does_not():
    seen = []
    start = table_with(rule(after_play=lambda t, _: seen.extend([t.state, t.draw(1), t.state, t.before])))
    play(start, "R1")
    first, _, second, before = seen
    assert (hands(first)[:2], first.turn, str(first.top)) == (["R2 B3", "Y1 Y2"], 0, "R1")
    assert hands(second)[1] == "Y1 Y2 Y6"
    assert before == start


def test_before_the_first_deal_is_the_table_as_it_stands():
    seen = []
    uno.new_game(3, uno.OFFICIAL.with_house(on_event(uno.RoundStarted, lambda t: seen.append(t.before == t.state))))
    assert seen == [True]


def test_a_move_keeps_the_turn_unless_it_is_ended():
    assert play(table_with(mover(lambda t: None)), "do go").turn == 0
    ended = play(table_with(mover(lambda t: t.end_turn())), "do go")
    assert ended.events == (uno.TurnChanged(1, Phase.PLAY),)


def test_ending_the_turn_of_a_seat_that_has_drawn_leaves_it_the_card():
    state = play(table_with(mover(lambda t: t.end_turn()), draw="R9"), "draw", "do go")
    assert (state.turn, state.phase, state.drawn_card, hands(state)[0]) == (1, Phase.PLAY, None, "R1 R2 B3 R9")


@pytest.mark.parametrize(("count", "skipped", "turn"), [(0, [], 1), (1, [1], 2), (3, [1, 2, 3], 0)])
def test_skip(count, skipped, turn):
    state = on_play(lambda t: t.skip(count))
    assert (effects(state), state.turn) == ([uno.Skipped(seat) for seat in skipped], turn)


def test_skips_add_up_and_end_the_turn():
    assert play(table_with(mover(lambda t: (t.skip(), t.skip()))), "do go").turn == 3


def test_reverse():
    state = on_play(lambda t: t.reverse())
    assert (effects(state), state.direction, state.turn) == ([uno.Reversed(-1)], -1, 3)
    assert effects(on_play(lambda t: t.reverse(), direction=-1)) == [uno.Reversed(1)]


def test_reverse_skips_nobody_with_two_players():
    assert on_play(lambda t: t.reverse(), hands=["R1 R2 R3", "Y1"]).turn == 1


def test_give_turn_is_a_whole_new_turn():
    state = on_play(lambda t: t.give_turn(0))
    assert [str(action) for action in uno.legal_actions(state)] == ["0 play R2 uno", "0 play R2", "0 draw"]
    assert play(state, "R2 uno").turn_count == 2
    assert play(state, "R2 uno").turn == 1
    assert play(table_with(mover(lambda t: t.give_turn(3))), "do go").turn == 3


def test_skips_and_the_penalty_start_from_the_seat_given_the_turn():
    state = on_play(lambda t: (t.give_turn(2), t.skip(), t.set_penalty(1)))
    assert effects(state) == [uno.Skipped(2), uno.Drew(3, 1, cards("Y6"), "penalty"), uno.Skipped(3)]
    assert state.turn == 0


def test_a_turn_given_to_a_seat_that_retires_goes_to_the_next():
    assert on_play(lambda t: (t.give_turn(2), t.retire(2))).turn == 1


def test_keep_turn():
    state = on_play(lambda t: t.keep_turn())
    assert (state.turn, state.turn_kept, state.decision) == (0, True, 1)
    assert [str(action) for action in uno.legal_actions(state)] == ["0 play R2 uno", "0 play R2", "0 pass"]
    assert (play(state, "R2 uno").turn_count, play(state, "pass").turn) == (1, 1)


@pytest.mark.parametrize(
    ("verbs", "turn"),
    [
        (lambda t: (t.keep_turn(), t.set_color("green")), 1),
        (lambda t: (t.keep_turn(), t.set_penalty(1)), 2),
        (lambda t: (t.keep_turn(), t.move_hands({0: 1, 1: 0})), 1),
        (lambda t: (t.move_hands({0: 1, 1: 0}), t.keep_turn()), 1),
    ],
    ids=["nothing to add", "penalty", "hands move after", "hands move before"],
)
def test_a_kept_turn_lapses(verbs, turn):
    state = on_play(verbs)
    assert (state.turn, state.turn_kept) == (turn, False)


def test_skips_wait_for_a_kept_turn():
    state = on_play(lambda t: (t.keep_turn(), t.skip()))
    assert effects(state) == []
    assert effects(play(state, "pass")) == [uno.Passed(0), uno.Skipped(1)]


def test_set_penalty_makes_the_next_seat_draw_and_lose_its_turn():
    state = play(table_with(mover(lambda t: t.set_penalty(3))), "do go")
    assert (effects(state), state.turn) == ([uno.Drew(1, 3, cards("Y6 Y7 Y8"), "penalty"), uno.Skipped(1)], 2)


def test_a_rules_penalty_can_be_deflected_but_not_stacked_on():
    held = on_play(lambda t: t.set_penalty(3), "deflect")
    assert (held.phase, held.pending_draw, held.penalty_from, held.penalty_card) == (Phase.PENALTY, 3, 0, None)
    assert on_play(lambda t: t.set_penalty(3), "stacking").turn == 2
    assert on_play(lambda t: t.set_penalty(3), uno.house.JumpIn(cancels=True)).turn == 2


@pytest.mark.parametrize(("count", "phase", "sender"), [(5, Phase.PENALTY, 0), (0, Phase.PLAY, None)])
def test_set_penalty_changes_one_that_waits_on_its_victim(count, phase, sender):
    start = table_with(mover(lambda t: t.set_penalty(count)), "stacking", hands=["R+2 B1 B2", "Y1", "Y2"])
    state = play(start, "R+2", "2 do go")
    assert (state.turn, state.phase, state.pending_draw, state.penalty_from) == (1, phase, count, sender)
    assert state.events == (uno.TurnChanged(1, phase, count),)


def test_ending_a_victims_turn_moves_the_penalty_on():
    start = table_with(mover(lambda t: (t.end_turn(), t.set_penalty(1))), "stacking", hands=["R+2 B1 B2", "Y1", "Y2"])
    state = play(start, "R+2", "do go")
    assert (state.turn, state.pending_draw, state.penalty_from) == (2, 1, 1)


@pytest.mark.parametrize("color", ["yellow", Color.YELLOW])
def test_set_color(color):
    state = on_play(lambda t: t.set_color(color))
    assert state.color is Color.YELLOW
    assert effects(state) == [uno.ColorChanged(Color.YELLOW)]
    assert uno.playable_cards(state, 1) == cards("Y1 Y2")


def test_a_seat_excused_on_its_play_was_never_exposed():
    state = on_play(lambda t: t.excuse(), hands=["R1 R2", "Y1"])
    assert (state.exposed, [type(event) for event in state.events]) == (None, [uno.Played, uno.TurnChanged])


def test_a_seat_excused_later_escapes():
    state = play(table_with(mover(lambda t: t.excuse()), hands=["R1 R2", "Y1"]), "R1", "do go")
    assert (state.exposed, effects(state)) == (None, [uno.Escaped(0)])


def test_an_exposure_that_rules_have_seen_stays_in_the_events():
    state = play(table_with(on_event(uno.Exposed, lambda t: t.excuse()), hands=["R1 R2", "Y1"]), "R1")
    assert (state.exposed, effects(state)) == (None, [uno.Exposed(0), uno.Escaped(0)])


def test_a_seat_that_is_made_to_draw_keeps_its_turn():
    state = on_play(lambda t: (t.draw(1, 2), t.draw(2), t.draw(3, 0)))
    assert effects(state) == [uno.Drew(1, 2, cards("Y6 Y7"), "rule"), uno.Drew(2, 1, cards("Y8"), "rule")]
    assert (hands(state), state.turn) == (["R2 B3", "Y1 Y2 Y6 Y7", "G1 G2 G3 Y8", "B7"], 1)


def test_draw_reshuffles_and_forgives_the_rest():
    state = on_play(lambda t: (t.draw(1, 5), t.draw(2)), draw="Y6", rest=3)
    assert effects(state) == [
        uno.Drew(1, 1, cards("Y6"), "rule"),
        uno.Reshuffled(1),
        uno.Drew(1, 1, cards("R5"), "rule"),
        uno.Drew(2, 0, (), "rule"),
    ]


def test_a_seat_made_to_draw_after_its_last_card_is_not_out():
    state = on_play(lambda t: t.draw(0), hands=["R1", "Y1"])
    assert (state.phase, hands(state), state.turn) == (Phase.PLAY, ["Y6", "Y1"], 1)


def test_give_is_seen_by_the_two_seats_alone():
    state = on_play(lambda t: t.give(2, 1, cards("G3 G1")))
    assert hands(state) == ["R2 B3", "Y1 Y2 G3 G1", "G2", "B7"]
    assert (effects(state), state.exposed) == ([uno.Gave(2, 2, cards("G3 G1"), 1)], None)
    seen = [effects(uno.view(state, seat))[0].cards for seat in (0, 1, 2, None)]
    assert seen == [None, cards("G3 G1"), cards("G3 G1"), None]


def test_discard_slides_cards_under_the_top_one():
    state = on_play(lambda t: t.discard(2, cards("G3 G1")))
    assert (state.discard_pile, state.color, hands(state)[2]) == (cards("R1 G3 G1 R5"), Color.RED, "G2")
    assert effects(uno.view(state, None)) == [uno.Discarded(2, cards("G3 G1"))]


def test_a_discard_unblocks_the_round():
    start = table_with(mover(lambda t: t.discard(0, cards("B1"))), hands=["B1 B2", "Y1"], draw="", rest=1)
    assert play(start, "draw", "do go", "draw", "draw").phase is Phase.PLAY


@pytest.mark.parametrize("verb", [lambda t, c: t.give(3, 1, c), lambda t, c: t.discard(3, c)], ids=["give", "discard"])
def test_one_card_may_be_named_alone_and_an_emptied_hand_wins(verb):
    assert on_play(lambda t: verb(t, uno.parse_card("B7"))).round_winner == 3
    assert effects(on_play(lambda t: verb(t, []))) == []


def test_the_seat_on_turn_goes_out_before_another_emptied_hand():
    state = play(table_with(mover(lambda t: [t.discard(s, t.state.hands[s]) for s in (0, 2)]), turn=2), "do go")
    assert (state.round_winner, state.places) == (2, (2, 0, 1, 3))


def test_taking_away_the_drawn_card_ends_the_turn():
    state = play(table_with(mover(lambda t: t.give(0, 1, cards("R9"))), draw="R9"), "draw", "2 do go")
    assert (state.turn, state.phase, state.drawn_card) == (1, Phase.PLAY, None)


def test_move_hands():
    state = on_play(lambda t: t.move_hands({2: 0, 0: 1, 1: 2, 3: 3}))
    assert hands(state) == ["G1 G2 G3", "R2 B3", "Y1 Y2", "B7"]
    assert effects(state) == [
        uno.HandReplaced(0, 3, cards("G1 G2 G3"), 2),
        uno.HandReplaced(1, 2, cards("R2 B3"), 0),
        uno.HandReplaced(2, 2, cards("Y1 Y2"), 1),
    ]
    assert [event.cards for event in effects(uno.view(state, 1))] == [None, cards("R2 B3"), None]


def test_moving_any_hands_leaves_nobody_exposed():
    assert on_play(lambda t: t.move_hands({1: 2, 2: 1}), hands=["R1 R2", "Y1", "Y2"]).exposed is None


@pytest.mark.parametrize(("direction", "order"), [(1, [2, 3, 0, 1]), (-1, [2, 1, 0, 3])])
def test_redeal(direction, order):
    pool = "B1 B2 B3 B4 B5 B6 B7"
    state = on_play(lambda t: t.redeal(2), hands=[f"R1 {pool}", "Y1", "Y2", "Y3"], direction=direction)
    sizes = dict(zip(order, (3, 3, 2, 2), strict=True))
    assert effects(state) == [uno.HandReplaced(seat, sizes[seat], state.hands[seat], None) for seat in order]
    assert sorted(" ".join(hands(state)).split()) == f"{pool} Y1 Y2 Y3".split()


def test_a_redeal_follows_from_the_seed():
    deals = [tuple(hands(on_play(lambda t: t.redeal(0), seed=seed))) for seed in (1, 1, 2, 3)]
    assert deals[0] == deals[1]
    assert len(set(deals)) == 3


def test_show_hand():
    assert effects(uno.view(on_play(lambda t: t.show_hand(1)), None)) == [uno.HandShown(1, None, cards("Y1 Y2"))]
    state = on_play(lambda t: t.show_hand(1, to=0))
    assert effects(state) == [uno.HandShown(1, 0, cards("Y1 Y2"))]
    assert [effects(uno.view(state, seat))[0].cards for seat in (0, 1, 2)] == [cards("Y1 Y2"), cards("Y1 Y2"), None]


@pytest.mark.parametrize(("until", "status", "dealt"), [("round", Status.WAITING, 7), ("match", Status.OUT, 0)])
def test_retire(until, status, dealt):
    state = on_play(
        lambda t: t.retire(1, until=until),
        hands=["R1 B1 B2", "Y1 Y2", "R3"],
        base=uno.OFFICIAL.replace(first_flip="numbers_only"),
    )
    assert (effects(state), state.status[1], state.turn) == ([uno.Retired(1, 2, until)], status, 2)
    assert state.draw_pile[-2:] == cards("Y1 Y2")
    ended = play(state, "R3")
    assert (ended.scores, ended.places) == ((0, 0, 6), (2, 0, 1))
    assert len(play(ended, "next").hands[1]) == dealt


def test_a_seat_retires_once_and_the_last_one_never():
    state = on_play(lambda t: [t.retire(seat) for seat in (1, 1, 0, 3, 2)])
    assert [event.seat for event in state.events if isinstance(event, uno.Retired)] == [1, 0, 3]
    assert (state.round_winner, state.places, state.scores) == (2, (2, 3, 0, 1), (0, 0, 15, 0))


def test_a_seat_out_of_the_round_can_still_be_put_out_of_the_match():
    state = on_play(lambda t: (t.retire(1), t.retire(1, until="match")))
    assert effects(state) == [uno.Retired(1, 2, "round"), uno.Retired(1, 0, "match")]
    assert state.status[1] is Status.OUT


def test_the_last_seat_in_the_round_stays_though_others_wait():
    state = on_play(lambda t: (t.retire(1), t.retire(0, until="match")), hands=["R1 R2 R3", "Y1"])
    assert (state.status, state.round_winner) == ((Status.PLAYING, Status.WAITING), 0)


def test_between_rounds_seats_retire_from_the_match_until_one_is_left():
    knock_out = on_event(uno.RoundEnded, lambda t: [t.retire(seat, until="match") for seat in range(3)])
    state = play(table_with(knock_out, hands=["R1", "Y1", "Y2"]), "R1")
    assert (state.status, state.winners) == ((Status.OUT, Status.OUT, Status.PLAYING), (2,))
    assert effects(state)[1:3] == [uno.Retired(0, 0, "match"), uno.Retired(1, 0, "match")]


def test_a_retiring_victim_takes_its_penalty_with_it():
    start = table_with(mover(lambda t: t.retire(1)), "stacking", hands=["R+2 B1 B2", "Y1", "Y2"])
    state = play(start, "R+2", "do go")
    assert (state.turn, state.phase, state.pending_draw, hands(state)[2]) == (2, Phase.PLAY, 0, "Y2")


def test_end_round_scores_for_the_winner():
    state = on_play(lambda t: t.end_round(2))
    assert effects(state)[1:] == [uno.RoundEnded(2, (0, 0, 15, 0), (0, 0, 15, 0), (2, 1, 0, 3), state.hands)]
    assert (state.phase, state.turn) == (Phase.ROUND_OVER, 0)


def test_end_round_with_no_winner_scores_nothing():
    state = on_play(lambda t: t.end_round(None))
    assert effects(state) == [uno.RoundEnded(None, (0, 0, 0, 0), (0, 0, 0, 0), (), state.hands)]


def test_end_round_yields_to_a_seat_that_is_already_out():
    start = table_with(mover(lambda t: t.end_round(2)), "play_for_places", hands=["R1", "Y1", "Y2"])
    assert play(start, "R1", "do go").places == (0, 1, 2)


def test_ending_the_round_drops_all_that_was_pending():
    state = on_play(
        lambda t: (t.skip(), t.give_turn(1), t.keep_turn(), t.set_penalty(2), t.ask(0, "?", [1]), t.end_round(1)),
        hands=["R1 R2", "Y1", "Y2"],
        base=uno.OFFICIAL.replace(first_flip="numbers_only"),
    )
    assert (state.pending_draw, state.prompt, state.exposed, state.turn_kept) == (0, None, None, False)
    dealt = play(state, "next")
    assert (dealt.turn, dealt.phase) == (1, Phase.PLAY)
    drawn = play(dealt, "draw")
    assert (play(drawn, "pass") if drawn.drawn_card else drawn).turn == 2


def test_end_match_scores_nothing_and_happens_once():
    state = on_play(lambda t: (t.end_match([3, 1, 3]), t.end_match([0]), t.retire(2, until="match")))
    assert (effects(state), state.winners) == ([uno.MatchEnded((1, 3), (0, 0, 0, 0))], (1, 3))
    assert (state.is_over, state.rules_used) == (True, ("probe",))


def test_a_rule_can_name_the_winners_when_a_round_ends():
    state = play(table_with(on_event(uno.RoundEnded, lambda t: t.end_match([1])), hands=["R1", "Y4"]), "R1")
    assert (state.winners, state.scores) == ((1,), (4, 0))


def test_a_rule_can_end_the_match_at_the_deal():
    state = uno.new_game(2, uno.OFFICIAL.with_house(on_event(uno.RoundStarted, lambda t: t.end_match([1]))), seed=0)
    assert state.events[-1] == uno.MatchEnded((1,), (0, 0))


@pytest.mark.parametrize("verb", ROUND_VERBS)
def test_a_verb_keeps_every_card_and_credits_its_rule(verb):
    state = on_play(ROUND_VERBS[verb])
    assert faces(all_cards(state)) == faces(state.deck)
    assert state.rules_used == ("probe",)


@pytest.mark.parametrize("verb", ROUND_VERBS)
@pytest.mark.parametrize("ending", [uno.RoundEnded, uno.MatchEnded])
def test_a_verb_does_nothing_once_the_round_is_over(verb, ending):
    verbs = []
    probe = on_event(ending, lambda t: [use(t) for use in verbs])
    scores = [499 * (ending is uno.MatchEnded), 0, 0]
    start = table_with(probe, hands=["R1", "Y1 Y2", "G1"], scores=scores)
    untouched = play(start, "R1")
    verbs.append(ROUND_VERBS[verb])
    assert play(start, "R1") == untouched


NO_SEAT = "There is no seat 4: use a number from 0 to 3."
NOT_PLAYING = "Seat 3 isn't in this round: use the seats in state.in_play."
SEAT_VERBS = {
    "give_turn": lambda t, seat: t.give_turn(seat),
    "draw": lambda t, seat: t.draw(seat),
    "give from": lambda t, seat: t.give(seat, 1, []),
    "give to": lambda t, seat: t.give(1, seat, []),
    "discard": lambda t, seat: t.discard(seat, []),
    "move_hands from": lambda t, seat: t.move_hands({seat: 1}),
    "move_hands to": lambda t, seat: t.move_hands({1: seat}),
    "redeal": lambda t, seat: t.redeal(seat),
    "show_hand": lambda t, seat: t.show_hand(seat),
    "ask": lambda t, seat: t.ask(seat, "?", [1, 2]),
    "ask_seat": lambda t, seat: t.ask_seat(seat, "?"),
    "ask_seat among": lambda t, seat: t.ask_seat(0, "?", [1, seat]),
    "end_round": lambda t, seat: t.end_round(seat),
}


def complaint(verbs):
    with pytest.raises(uno.RuleError, match=r"^House rule 'probe' failed in after_play: ") as raised:
        on_play(verbs)
    assert isinstance(raised.value.__cause__, uno.UnoError)
    return str(raised.value.__cause__)


@pytest.mark.parametrize("verb", SEAT_VERBS)
def test_a_verb_needs_a_seat_in_play(verb):
    assert complaint(lambda t: SEAT_VERBS[verb](t, 4)) == NO_SEAT
    assert complaint(lambda t: (t.retire(3), SEAT_VERBS[verb](t, 3))) == NOT_PLAYING


NOT_KEPT = "can't be kept in a state: use whole numbers, text, colors, cards, or tuples of them up to 8 deep."
NO_OPTION = "can't be an option: use a color, a card, a number or short text."
BAD_ARGUMENTS = [
    (lambda t: t.skip(-1), "count must be a whole number from 0 to 100, not -1."),
    (lambda t: t.skip(101), "count must be a whole number from 0 to 100, not 101."),
    (lambda t: t.set_penalty("2"), "count must be a whole number from 0 to 1,000,000,000, not '2'."),
    (lambda t: t.set_color("gren"), "color can't be 'gren'. Did you mean 'green'?"),
    (lambda t: t.draw(1, 1.5), "count must be a whole number from 0 to 1,000, not 1.5."),
    (lambda t: t.draw(-1), "There is no seat -1: use a number from 0 to 3."),
    (lambda t: t.draw(True), "There is no seat True: use a number from 0 to 3."),
    (lambda t: t.give(1, 2, cards("Y1 Y1")), "Seat 1 doesn't hold [<Card Y1>]."),
    (lambda t: t.discard(1, ["Y1"]), "Seat 1 doesn't hold ['Y1']."),
    (lambda t: t.move_hands({0: 1}), "Every seat that gives a hand must get exactly one, unlike in {0: 1}."),
    (lambda t: t.show_hand(1, to=4), NO_SEAT),
    (lambda t: t.retire(4), NO_SEAT),
    (lambda t: t.retire(1, until="ever"), "until can't be 'ever'. Use 'round' or 'match'."),
    (lambda t: t.end_match([4]), NO_SEAT),
    (lambda t: t.end_match([]), "The winners must be one or more seats still in the match, not []."),
    (
        lambda t: (t.retire(1, until="match"), t.end_match([1, 0])),
        "The winners must be one or more seats still in the match, not [0, 1].",
    ),
    (lambda t: t.ask(0, 5, [1]), "The question must be text, not 5."),
    (lambda t: t.ask(0, "?", "yes"), "options must be a list, such as ['yes', 'no'], not the text 'yes'."),
    (lambda t: t.ask(0, "?", [True]), f"True {NO_OPTION}"),
    (lambda t: t.ask(0, "?", [""]), f"'' {NO_OPTION}"),
    (lambda t: t.ask(0, "?", ["a  b"]), f"'a  b' {NO_OPTION}"),
    (lambda t: t.ask(0, "?", ["a\x1b"]), f"'a\\x1b' {NO_OPTION}"),
    (lambda t: t.ask(0, "?", ["a" * 65]), f"'{'a' * 65}' {NO_OPTION}"),
    (lambda t: t.ask(0, "?", [1, "1"]), "Two of the options (1, '1') are written alike."),
    (lambda t: t.ask(0, "?", cards("Y1")), "Seat 0 doesn't hold [<Card Y1>]."),
    (
        lambda t: t.ask(0, "?", [*cards("R2"), "no"]),
        "Options must be all cards or none, since cards are hidden from the other seats.",
    ),
    (lambda t: t.remember(1, 1), "The key must be text, not 1."),
    (lambda t: t.remember("k", 1.5), f"1.5 {NOT_KEPT}"),
    (lambda t: t.remember("k", [{}]), f"{{}} {NOT_KEPT}"),
    (lambda t: t.remember("k", [[[[[[[[[1]]]]]]]]]), f"[1] {NOT_KEPT}"),
    (lambda t: t.remember("k", 1, shown_to=4), NO_SEAT),
    (lambda t: t.remember("k", 1, until="mach"), "until can't be 'mach'. Did you mean 'match'?"),
    (lambda t: t.announce(None), "The text must be text, not None."),
    (lambda t: t.announce("Hi", seat=4), NO_SEAT),
    (lambda t: t.announce("Hi", to=4), NO_SEAT),
    (lambda t: t.announce("Hi", data={1}), f"{{1}} {NOT_KEPT}"),
    (lambda t: t.pick([]), "The number of options must be a whole number from 1 to 1,000, not 0."),
]


@pytest.mark.parametrize(("verbs", "text"), BAD_ARGUMENTS, ids=[text[:40] for _, text in BAD_ARGUMENTS])
def test_bad_arguments(verbs, text):
    assert complaint(verbs) == text


def test_a_table_is_of_no_use_after_its_action():
    kept = []
    state = on_play(kept.append)
    assert message(uno.RuleError, kept[0].draw, 1) == (
        "House rule 'probe' used a Table after its action was over: use the one the hook is given."
    )
    assert hands(state)[1] == "Y1 Y2"
