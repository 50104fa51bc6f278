"""When each hook is called, with what, and what its result does."""

import pytest

import unoengine as uno
from unoengine import Phase, Refusal, Status

from helpers.moves import play
from helpers.probes import cards, effects, hands, message, mover, on_event, rule, table_with

NO = Refusal("no", "Not here.", {"why": 1})


def banning(test, name="probe"):
    return rule(name, forbid=lambda state, action: NO if test(action) else None)


def offering(*items, name="probe", **hooks):
    """A rule that offers these to seat 0 and seat 2; a class of action is made for the seat."""

    def offer(state, seat):
        yield from ([item(seat) if callable(item) else item for item in items] if seat in (0, 2) else [])

    return rule(name, offer=offer, **hooks)


def legal(state, seat):
    return [str(action) for action in uno.legal_actions(state, seat)]


def test_the_order_of_hooks_within_a_play():
    calls = []

    def note(label, result=None):
        return lambda *args: calls.append(label) or result

    probe = rule(
        forbid=note("forbid"),
        effect=note("effect"),
        after_play=note("after_play"),
        after_action=note("after_action"),
        after_event=lambda table, event: calls.append(type(event).__name__),
        holds_penalty=note("holds_penalty"),
        before_turn=note("before_turn"),
        score=lambda state, counts, points: calls.append("score") or points,
    )
    play(table_with(probe, hands=["R+2 B1 B2", "Y1"]), "R+2")
    assert " ".join(calls) == "forbid effect after_play after_action Played holds_penalty Drew Skipped before_turn"
    calls.clear()
    play(table_with(probe, hands=["R+2", "Y1"]), "R+2")
    assert " ".join(calls) == "forbid effect after_play after_action Played Drew score RoundEnded"


@pytest.mark.parametrize("hook", ["after_play", "after_action"])
def test_rules_are_called_in_the_order_of_their_names(hook):
    a, b = (rule(name, **{hook: lambda table, _: table.announce("Me.")}) for name in "ab")
    state = play(table_with(b, a), "R1")
    assert ([event.rule for event in effects(state)], state.rules_used) == (["a", "b"], ("a", "b"))
    assert state == play(table_with(a, b), "R1")
    assert play(state, "draw").rules_used == (() if hook == "after_play" else ("a", "b"))


def test_refuse_is_asked_about_the_ruleset_then_about_each_size_of_table():
    calls = []
    rules = uno.KIDS.with_house(rule(refuse=lambda rules, players: calls.append((rules.target, players))))
    play(uno.new_game(2, rules), "join Cy")
    assert calls == [(3, None), (3, 2), (3, 3)]


def test_refuse_stops_a_ruleset_a_table_or_a_newcomer():
    picky = rule(refuse=lambda rules, players: "no threes." if 3 in (players, rules.target) else None)
    text = "probe can't be played this way: no threes."
    rules = uno.OFFICIAL.with_house(picky)
    assert message(uno.SetupError, rules.replace, target=3) == text
    assert message(uno.SetupError, uno.new_game, 3, rules) == text
    assert uno.why_not(uno.new_game(2, rules), uno.Join("Cy")) == Refusal("table_full", text, {"max_players": 2})


def test_deck_hooks_build_on_each_other():
    doubling = rule("a", deck=lambda deck: deck * 2)
    first_red = rule("b", deck=lambda deck: (card for card in deck if card.face in ("R0", "R1", "R2", "R3")))
    assert (
        uno.OFFICIAL.with_house(first_red, doubling).replace(hand_size=2).cards(2) == cards("R0 R1 R1 R2 R2 R3 R3") * 2
    )


@pytest.mark.parametrize(("deck", "shown"), [([], "()"), (["R5"], "('R5',)")])
def test_a_deck_must_be_cards(deck, shown):
    assert message(uno.RuleError, uno.OFFICIAL.with_house, rule(deck=lambda _: deck)) == (
        f"House rule 'probe' must return the whole deck as Cards from its deck hook, not {shown}."
    )


def test_a_deck_has_a_thousand_cards_at_most():
    assert len(uno.OFFICIAL.with_house(rule(deck=lambda deck: (deck * 10)[:1000])).cards(2)) == 1000
    assert message(uno.SetupError, uno.OFFICIAL.with_house, rule(deck=lambda deck: (deck * 10)[:1001])) == (
        "probe makes a deck of 1,001 cards; the limit is 1,000."
    )


def test_a_deck_needs_a_card_to_open_with():
    fours = uno.OFFICIAL.with_house(rule(deck=lambda _: cards("W+4") * 30))
    assert message(uno.SetupError, uno.new_game, 2, fours) == (
        "No card in this deck may be the first flip under 'official': use 'apply_all'."
    )


def test_an_offered_card_is_played_as_usual_by_a_seat_that_holds_it():
    start = table_with(offering(*cards("B3 G2 R1 Y1")))
    assert legal(start, 0) == ["0 play R1", "0 play R2", "0 play B3", "0 draw"]
    assert (legal(start, 1), legal(start, 2), uno.out_of_turn_seats(start)) == ([], ["2 play G2"], (2,))
    assert (play(start, "B3").rules_used, play(start, "R1").rules_used) == (("probe",), ())
    assert play(start, "2 play G2").events == (
        uno.Played(2, *cards("G2"), out_of_turn=True),
        uno.TurnChanged(3, Phase.PLAY),
    )


def test_an_offered_wild_still_needs_its_color():
    start = table_with(offering(*cards("W")), hands=["B1", "B2", "W B3"])
    assert len(legal(start, 2)) == 8
    assert uno.why_not(start, uno.Play(2, *cards("W"))).code == "color_required"


def test_after_a_draw_only_the_drawn_card_can_be_offered():
    state = play(table_with(offering(*cards("B3 Y6"))), "draw")
    assert (state.phase, legal(state, 0)) == (Phase.DRAWN, ["0 play Y6", "0 pass"])


def test_no_card_is_played_past_a_prompt_but_a_move_may_be():
    probe = offering(*cards("G2"), lambda seat: uno.Do(seat, "go"), after_play=lambda t, _: t.ask(0, "?", [1]))
    assert legal(play(table_with(probe), "R1"), 2) == ["2 do go"]


def test_nothing_is_offered_between_rounds_or_to_a_seat_out_of_play():
    start = table_with(mover(lambda t: t.retire(2)), hands=["R1", "Y1", "Y2"])
    assert legal(play(start, "do go"), 2) == []
    assert legal(play(start, "R1"), 1) == legal(play(start, "end"), 1) == []


def test_an_offered_move_goes_to_the_first_rule_that_offers_it():
    def perform(table, action):
        table.announce(str(action))

    a, b = (offering(lambda seat: uno.Do(seat, "high five"), name=name, perform=perform) for name in "ab")
    start = table_with(b, a)
    assert legal(start, 2) == ["2 do high five"]
    assert play(start, "2 do high five").events == (uno.Announced("a", "2 do high five"),)


def test_a_move_is_a_decision_only_for_the_seat_on_turn():
    start = table_with(mover(lambda t: None))
    assert [(s.step, s.decision, s.turn_count) for s in (play(start, "do go"), play(start, "2 do go"))] == [
        (1, 1, 0),
        (1, 0, 0),
    ]
    assert play(start, "2 do go").rules_used == ("probe",)


@pytest.mark.parametrize("action", [uno.Do(0, "stop"), uno.Do(1, "stop"), uno.Do(0, ["go"])])
def test_a_move_that_is_not_offered_is_refused(action):
    refusal = uno.why_not(table_with(mover(lambda t: None)), action)
    assert (refusal.code, refusal.message) == ("not_offered", f"No house rule lets Seat {action.seat} do that now.")


def test_a_usual_action_goes_to_perform_only_where_the_game_would_refuse_it():
    start = table_with(offering(uno.Pass, uno.Draw, perform=lambda table, action: table.end_turn()))
    assert legal(start, 0) == ["0 play R1", "0 play R2", "0 draw", "0 pass"]
    assert play(start, "pass").events == (uno.TurnChanged(1, Phase.PLAY),)
    assert hands(play(start, "draw"))[0] == "R1 R2 B3 Y6"


@pytest.mark.parametrize(
    ("item", "problem"),
    [
        (uno.Play(0, *cards("B3")), "offered '0 play B3': offer the card itself, and every way to play it follows."),
        ("B3", "offered 'B3' to seat 0: offer a card, or a move of that seat."),
        (uno.Draw(1), "offered <Draw: 1 draw> to seat 0: offer a card, or a move of that seat."),
        (uno.Leave(0), "offered <Leave: 0 leave> to seat 0: offer a card, or a move of that seat."),
        (uno.Do(0, " go"), "offered a move named ' go': use up to 64 printable characters."),
    ],
)
def test_a_bad_offer_is_blamed_on_its_rule(item, problem):
    assert message(uno.RuleError, uno.legal_actions, table_with(offering(item))) == f"House rule 'probe' {problem}"


def test_a_rule_that_offers_a_move_needs_a_perform_hook():
    assert message(uno.RuleError, play, table_with(offering(uno.Pass)), "pass") == (
        "House rule 'probe' offered '0 pass' but has no perform hook: define one."
    )


def test_a_ban_unlists_the_action_and_names_its_rule():
    def is_red_one(action):
        return str(action) == "0 play R1"

    start = table_with(banning(is_red_one, "b"), banning(is_red_one, "a"))
    assert (legal(start, 0), uno.playable_cards(start, 0)) == (["0 play R2", "0 draw"], cards("R2"))
    assert uno.why_not(start, uno.Play(0, *cards("R1"))) == Refusal("no", "Not here.", {"why": 1, "rule": "a"})
    assert message(uno.IllegalAction, play, start, "R1") == "Not here."


def test_the_games_own_refusals_come_before_a_ban():
    assert uno.why_not(table_with(banning(lambda _: True)), uno.Play(0, *cards("B3"))).code == "no_match"


def test_a_ban_beats_an_offer():
    start = table_with(offering(*cards("G2"), name="a"), banning(lambda action: action.seat == 2))
    assert (legal(start, 2), uno.why_not(start, uno.Play(2, *cards("G2"))).code) == ([], "no")


def test_a_wild_is_playable_while_any_color_is_allowed():
    start = table_with(banning(lambda action: getattr(action, "color", "red") != "red"), hands=["W B1 B2", "Y1"])
    assert (legal(start, 0), uno.playable_cards(start, 0)) == (["0 play W red", "0 draw"], cards("W"))


def test_the_host_can_be_stopped_from_seating_but_not_from_ending():
    start = table_with(banning(lambda _: True))
    assert uno.why_not(start, uno.Join("Di")).code == "no"
    assert uno.why_not(start, uno.Leave(1)) is uno.why_not(start, uno.EndMatch()) is None


def test_a_banned_card_is_not_playable_for_any_rule():
    no_red = banning(lambda action: isinstance(action, uno.Play) and action.card.color == "red")
    assert play(table_with(no_red, draw="R9"), "draw").turn == 1
    assert str(play(table_with(no_red, "draw_to_play", draw="R9 G5"), "draw").drawn_card) == "G5"
    assert legal(table_with(no_red, "must_play"), 0) == ["0 draw"]


def test_must_play_does_not_force_a_bluff():
    no_red = banning(lambda action: isinstance(action, uno.Play) and action.card.color == "red")
    start = table_with(no_red, "must_play", base=uno.CLASSIC, hands=["W+4 R1 B1", "Y1"])
    assert (uno.playable_cards(start, 0), uno.why_not(start, uno.Draw(0))) == (cards("W+4"), None)


def test_an_idle_seat_takes_its_first_legal_action_or_the_ban_is_blamed():
    assert str(uno.default_action(table_with("must_play"))) == "0 play R1"
    stuck = table_with(banning(lambda _: False, "a"), banning(lambda _: True))
    assert message(uno.RuleError, uno.default_action, stuck) == "House rule 'probe' leaves Seat 0 with no legal action."


@pytest.mark.parametrize("result", [True, False, "No.", Refusal("no", "No.", 3)])
def test_forbid_must_return_a_refusal(result):
    assert message(uno.RuleError, uno.legal_actions, table_with(rule(forbid=lambda *_: result))) == (
        f"House rule 'probe' must return a Refusal or None from forbid, not {result!r}."
    )


@pytest.mark.parametrize(("replaces", "turn", "used"), [(True, 1, ("probe",)), (False, 2, ()), (None, 2, ())])
def test_effect_replaces_the_cards_own(replaces, turn, used):
    state = play(table_with(rule(effect=lambda *_: replaces), hands=["RS B1 B2", "Y1", "Y2"]), "RS")
    assert (state.turn, state.rules_used) == (turn, used)


def test_the_first_effect_wins_and_every_after_play_still_runs():
    def loud(name):
        return rule(
            name,
            effect=lambda t, move: t.announce(f"effect of {move}") or name != "a",
            after_play=lambda t, move: t.announce(f"after {move}"),
        )

    state = play(table_with(*map(loud, "abc")), "R1")
    assert [f"{event.rule}: {event}" for event in effects(state)] == [
        *(f"{name}: effect of 0 play R1" for name in "ab"),
        *(f"{name}: after 0 play R1" for name in "abc"),
    ]


def test_effect_sees_the_card_down_and_after_play_sees_its_effect():
    seen = []

    def look(table, move):
        seen.append((str(table.state.top), table.state.color, table.state.pending_draw, table.state.turn))

    play(table_with(rule(effect=look, after_play=look), hands=["W+4 B1 B2", "Y1"]), "W+4 blue")
    assert seen == [("W+4", "blue", 0, 0), ("W+4", "blue", 4, 0)]


def test_a_card_has_no_effect_once_a_rule_has_ended_the_round():
    state = play(table_with(rule(effect=lambda t, _: t.end_round(1)), hands=["R+2 B1 B2", "Y1"]), "R+2")
    assert (state.round_winner, state.pending_draw) == (1, 0)


def test_a_draw_four_whose_player_was_retired_or_is_its_victim_cannot_be_challenged():
    layout = {"base": uno.CLASSIC, "hands": ["W+4 R1 R2", "Y1", "Y2"]}
    retired = play(table_with(rule(effect=lambda t, _: t.retire(0)), **layout), "W+4 blue")
    bounced = play(table_with(rule(after_play=lambda t, _: t.give_turn(0)), **layout), "W+4 blue")
    assert [list(map(len, state.hands)) for state in (retired, bounced)] == [[0, 5, 1], [6, 1, 1]]


@pytest.mark.parametrize(("holds", "phase"), [(True, Phase.PENALTY), (False, Phase.PLAY)])
def test_holds_penalty_is_asked_with_the_victim_on_turn(holds, phase):
    seen = []
    probe = rule(holds_penalty=lambda s: seen.append((s.turn, s.phase, s.pending_draw, s.penalty_from)) or holds)
    state = play(table_with(probe, hands=["R+2 B1 B2", "Y1", "Y2"]), "R+2")
    assert (seen, state.phase, state.rules_used) == ([(1, Phase.PENALTY, 2, 0)], phase, ())


def test_keep_drawing_is_asked_after_each_card_that_does_not_fit():
    seen = []
    probe = rule(keep_drawing=lambda state, drawn: seen.append((len(state.hands[0]), drawn)) or len(drawn) < 2)
    state = play(table_with(probe), "draw")
    assert seen == [(4, cards("Y6")), (5, cards("Y6 Y7"))]
    assert (effects(state), state.turn) == ([uno.Drew(0, 2, cards("Y6 Y7"), "draw")], 1)


def test_a_long_draw_is_reported_on_each_side_of_the_reshuffle():
    state = play(table_with("draw_to_play", draw="Y6 Y7", discard="R9", rest=3), "draw")
    assert effects(state) == [
        uno.Drew(0, 2, cards("Y6 Y7"), "draw"),
        uno.Reshuffled(1),
        uno.Drew(0, 1, cards("R9"), "draw"),
    ]


def test_after_action_hears_every_action_before_the_turn_passes():
    seen = []
    probe = rule(after_action=lambda table, action: seen.append((str(action), table.state.turn)))
    moves = ["0 play R1", "2 catch 0", "1 draw", "join Di", "0 leave", "end"]
    play(table_with(probe, hands=["R1 R2", "Y1", "Y2"]), *moves)
    assert seen == list(zip(moves, [0, 1, 1, 2, 2, 2], strict=True))


def test_after_event_hears_each_event_once_with_its_secrets_but_not_the_hand_over():
    seen = []
    rules = uno.OFFICIAL.with_house(rule(after_event=lambda table, event: seen.append(event)))
    state = uno.new_game(2, rules, seed=0)
    assert (tuple(seen), type(state.events[-1])) == (state.events[:-1], uno.TurnChanged)


def test_after_event_hears_what_rules_cause():
    state = play(table_with(mover(lambda t: t.reverse()), rule("a", after_event=announce_reversals)), "do go")
    assert effects(state) == [uno.Reversed(-1), uno.Announced("a", "Turned.")]


def announce_reversals(table, event):
    if isinstance(event, uno.Reversed):
        table.announce("Turned.")


def test_a_position_has_no_deal_to_hear():
    assert table_with(on_event(uno.Event, lambda t: t.remember("key", 1))).memory == ()


def test_plays_on_decides_seat_by_seat():
    probe = rule(plays_on=lambda state, seat: not state.hands[seat] and seat == 0)
    state = play(table_with(probe, hands=["R1", "R2", "Y4", "Y3"]), "R1")
    assert (effects(state), state.status[0], state.rules_used) == ([uno.WentOut(0, 1)], Status.WAITING, ("probe",))
    state = play(state, "R2")
    assert (state.round_winner, state.places, state.scores) == (0, (0, 1, 3, 2), (9, 0, 0, 0))


def test_the_victim_of_a_last_card_is_skipped_when_the_round_goes_on():
    state = play(table_with("play_for_places", hands=["R+2", "Y1", "Y2"]), "R+2")
    assert effects(state) == [uno.Drew(1, 2, cards("Y6 Y7"), "penalty"), uno.Skipped(1), uno.WentOut(0, 1)]


def test_score_hooks_build_on_each_other():
    seen = []

    def fine(state, counts, points):
        seen.append((state.round_winner, state.scores, counts, points))
        return [gain - count for gain, count in zip(points, counts, strict=True)]

    double = rule("a", score=lambda state, counts, points: (2 * gain for gain in points))
    same = rule("c", score=lambda state, counts, points: points)
    state = play(table_with(rule("b", score=fine), double, same, hands=["R1", "Y2", "W"], scores=[1, 2, 3]), "R1")
    assert seen == [(0, (1, 2, 3), (0, 2, 50), (104, 0, 0))]
    assert (effects(state)[0].points, state.scores, state.rules_used) == ((104, -2, -50), (105, 0, -47), ("a", "b"))


def test_a_round_with_no_winner_or_no_contest_is_not_scored():
    start = table_with(rule(score=lambda *_: (5, 5)), hands=["B1", "Y1"], draw="", rest=1)
    assert play(start, "draw", "draw").scores == play(start, "1 leave").scores == (0, 0)


@pytest.mark.parametrize("result", [(1,), (1, 2, 3), (1.0, 2), (True, 0), (-(10**9) - 1, 0), ()])
def test_score_must_be_a_whole_number_for_each_seat(result):
    assert message(uno.RuleError, play, table_with(rule(score=lambda *_: result), hands=["R1", "Y1"]), "R1") == (
        f"House rule 'probe' must return a whole number for each seat from score, not {result}."
    )


def test_the_base_hooks_change_nothing():
    base, state = uno.Rule(), table_with()
    move, deck = uno.legal_actions(state)[0], state.deck
    assert (base.refuse(state.rules, 2), base.forbid(state, move), base.offer(state, 0)) == (None, None, ())
    assert (base.deck(deck), base.score(state, (1, 2), (3, 0))) == (deck, (3, 0))
    answers = base.effect(None, move), base.holds_penalty(state), base.keep_drawing(state, ()), base.plays_on(state, 0)
    assert answers == (False,) * 4


@pytest.mark.parametrize(("on_turn_only", "waving"), [(False, [0, 1, 2]), (True, [0])])
def test_a_rule_for_the_seat_on_turn_isnt_asked_about_the_others(on_turn_only, waving):
    class Wave(uno.Rule):
        def offer(self, state, seat):
            return [uno.Do(seat, "wave")]

    Wave.on_turn_only = on_turn_only
    state = uno.position(uno.OFFICIAL.with_house(Wave()), hands=["R1", "Y1", "Y2"], top="R5")
    assert [seat for seat in range(3) if uno.Do(seat, "wave") in uno.legal_actions(state, seat)] == waving
    assert [seat for seat in range(3) if uno.why_not(state, uno.Do(seat, "wave")) is None] == waving
    assert uno.out_of_turn_seats(state) == tuple(waving[1:])
    assert state.rules.offers_off_turn is not on_turn_only
