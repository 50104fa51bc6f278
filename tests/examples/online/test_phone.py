"""The page on a phone, by touch: whose tap it is, double taps, a dead line, and what a player is told."""

import re

import pytest

import unoengine as uno

from helpers.online.harness import NEVER, ROOT, names, table
from helpers.online.proxy import Proxy

expect = pytest.importorskip("playwright.sync_api", reason='Playwright is missing: pip install ".[dev]".').expect

BUTTON_AT = """([x, y]) => {
  const button = document.elementFromPoint(x, y).closest("button");
  return button?.ariaLabel ?? button?.textContent;
}"""


def card(phone, title):
    return phone(f'#hand [title="{title}"]')


def actions(server, phone):
    return [*map(str, server.record(phone.room).actions)]


def boxes(nodes):
    return nodes.evaluate_all("nodes => nodes.map(node => node.getBoundingClientRect().toJSON())")


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def middle(target):
    target.tap(trial=True)
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(phone, target, result):
    """The second tap comes once the page shows the `result` of the first. Returns what lay under it."""
    spot = middle(target)
    sent = len(phone.sent)
    phone.page.touchscreen.tap(*spot)
    expect(phone(result)).to_be_visible()
    phone.page.clock.run_for(150)
    phone.page.touchscreen.tap(*spot)
    phone.page.clock.run_for(500)
    expect(phone(result)).to_be_visible()
    assert len([message for message in phone.sent[sent:] if message["type"] != "ping"]) <= 1
    return phone.page.evaluate(BUTTON_AT, spot)


def test_a_tap_acts_for_the_hand_that_is_shown(server, phone):
    state = table(uno.PARTY.without_house("draw_to_play"), hands=["G1 G2", "R9 B1", "R9 B5"], draw="Y1 Y2", turn=1)
    phone.sit_at(server, state, mode="shared")
    phone.game.get_by_role("button", name="Cy's cards").tap()
    for title in ("Red 9", "Blue 5"):
        card(phone, title).tap()
        expect(phone("#toast")).to_contain_text("Cy")
        expect(phone("#toast")).not_to_contain_text("hold")
    phone("#cover-up").tap()
    phone("#uncover").tap()
    expect(phone("#status")).to_have_text("Your turn")
    phone("#draw-pile").tap()
    expect(phone("#status")).to_have_text("Bo, look and then hide your cards")
    phone("#draw-pile").tap()
    expect(phone("#toast")).to_contain_text("Cy's turn")
    assert actions(server, phone) == ["1 draw"]


def test_a_double_tap_opens_no_hand_and_plays_no_card_unseen(server, still_phone):
    phone = still_phone
    phone.sit_at(server, table(hands=["R1 R2 R3", "R4 R6 R7", "Y7 Y8"]), mode="shared")
    expect(phone("#cover button")).to_have_text(["I'm Ann: show my cards"])
    assert double_tap(phone, phone("#uncover"), "#hand") is None
    assert double_tap(phone, card(phone, "Red 2"), "#cover") is None
    assert actions(server, phone) == ["0 play R2"]


def test_no_button_that_opens_a_hand_lies_where_a_turn_was_ended(server, phone):
    def on_each_screen(selector):
        for width, height in [(390, 844), (360, 600), (844, 390), (1280, 720)]:
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            yield boxes(phone(selector))

    phone.sit_at(server, table(uno.PARTY, hands=["R1 W G2 G3 G4 B1 B2", "R4 R6", "Y7 Y8"]), mode="shared")
    covers = list(on_each_screen("#cover button"))
    phone("#uncover").tap()
    card(phone, "Wild").tap()
    expect(phone("#color-dialog")).to_be_visible()
    for openers, enders in zip(covers, on_each_screen("#hand button, #controls button, #colors button"), strict=True):
        assert len(openers) == 3
        assert not any(overlap(opener, ender) for opener in openers for ender in enders)


def test_a_double_tap_does_not_pass_name_a_color_or_take_back_the_call(server, still_phone):
    phone = still_phone
    phone.sit_at(server, table(hands=["G1", "R4 R6"], draw="W"))
    assert double_tap(phone, phone("#buttons .Draw"), "#buttons .Pass") == "Pass"
    assert double_tap(phone, phone("#uno"), "#uno[aria-pressed=true]") == "UNO!"
    double_tap(phone, card(phone, "Wild"), "#color-dialog")
    phone("#colors .blue").tap()
    phone.wait_for_step(2)
    assert actions(server, phone) == ["0 draw", "0 play W blue uno"]


def test_a_second_enter_opens_no_hand_and_u_calls_from_the_cover(server, still_phone):
    phone, press = still_phone, still_phone.page.keyboard.press
    phone.sit_at(server, table(hands=["R1 R2", "R4 R6 R7"]), mode="shared")
    press("ArrowRight")
    for focused in ("#hand .playable >> nth=0", "#uncover"):
        press("Enter")
        expect(phone(focused)).to_be_focused()
        phone.page.clock.run_for(150)
        press("Enter")
        phone.page.clock.run_for(500)
    press("u")
    phone.wait_for_step(2)
    assert [message["type"] for message in phone.sent] == ["resume", "show", "act", "act"]
    assert actions(server, phone) == ["0 play R1", "0 uno"]


@pytest.mark.parametrize("button", ["#join", "#play"])
def test_taps_over_a_slow_line_take_one_seat(serve, still_phone, button):
    server, phone = serve(quick_seconds=NEVER), still_phone
    ann = server.enter("create", mode="private" if button == "#join" else "quick", names=["Ann"])
    with Proxy(server.port) as proxy:
        phone.page.goto(f"{proxy.url}?room={ann.room}" if button == "#join" else proxy.url)
        if button == "#play":
            phone("[value=quick]").check()
        x, y = middle(phone(button))
        proxy.flowing.clear()
        for across, wait in ((0, 150), (0, 1_000), (100, 0)):
            phone.page.touchscreen.tap(x + across, y)
            phone.page.clock.run_for(wait)
        proxy.flowing.set()
        expect(phone("#waiting")).to_be_visible()
    assert len(phone.sockets) == 1
    assert names(ann.expect("waiting")) == ["Ann", "Player"]


def test_a_line_that_dies_silently_is_noticed_within_seconds_and_recovers(server, still_phone):
    phone = still_phone
    with Proxy(server.port) as proxy:
        (bo,) = phone.sit_at(server, table(hands=["R1 R2 G3", "R4 B5 B6"]), url=proxy.url)
        expect(phone("#seat-1")).not_to_contain_text("away")
        proxy.go_dead()
        card(phone, "Red 1").tap()
        phone.page.clock.run_for(6_000)
        expect(phone("#offline")).to_be_visible()
        expect(phone("#status")).to_have_text("Reconnecting…")
        phone.page.clock.run_for(8_000)
        # What was sent into the outage is lost, as on a real network.
        proxy.go_dead()
        proxy.flowing.set()
        phone.page.clock.run_for(2_000)
        expect(phone("#status")).to_have_text("Your turn")
        assert len(phone.sockets) == 2
        expect(phone("#offline")).to_be_hidden()
        phone.page.clock.run_for(500)
        card(phone, "Red 2").tap()
        assert bo.until(lambda frame: frame["step"] == 1)["top"]["face"] == "R2"


def test_a_challenge_and_the_shown_hand_stay_until_dismissed(server, still_phone):
    phone = still_phone
    bo, cy = phone.sit_at(server, table(uno.CLASSIC, hands=["B1 G2 G3", "B4 B5 B6", "W+4 R9 B7 B8"], turn=2))
    cy.act("W+4 blue")
    phone("#buttons .Challenge").tap()
    expect(phone(".notice")).to_contain_text("Ann challenged Cy, who was guilty.")
    phone.page.clock.run_for(1_000)
    card(phone, "Blue 1").tap()
    for other, step, move in ((bo, 3, "B4"), (cy, 4, "B7")):
        other.until(lambda frame, step=step: frame["step"] == step)
        other.act(move)
    phone.wait_for_step(5)
    expect(phone("#latest p")).to_have_text(["Ann played Blue 1.", "Bo played Blue 4.", "Cy played Blue 7."])
    shown = phone(".notice .card").evaluate_all("cards => cards.map(card => card.title)")
    assert shown == ["Red 9", "Blue 7", "Blue 8"]
    phone("#uno").tap(force=True)
    expect(phone("#toast")).to_contain_text("Press UNO")
    assert not any(overlap(a, b) for a in boxes(phone(".notice, #toast")) for b in boxes(phone(".seat, #hand, #top")))
    phone(".notice button").tap()
    expect(phone(".notice")).to_have_count(0)


def test_the_swap_buttons_and_the_clock_leave_the_hand_on_the_screen(server, player):
    ann, names = player({"width": 360, "height": 600}), [letter * 20 for letter in "MWOQGD"]
    hands = ["R7 G1 G2 G3 G4 B1 B2 B3", "Y1", "Y2", "Y3", "Y4", "Y5"]
    ann.sit_at(server, uno.position(uno.OFFICIAL.with_house("seven_zero"), hands=hands, top="R5", players=names))
    expect(ann("#me .clock")).to_have_text(re.compile(r"\d+ s"))
    card(ann, "Red 7").tap()
    expect(ann("#buttons button")).to_have_text(names[1:])
    assert all(box["bottom"] <= 600 and box["right"] <= 360 for box in boxes(ann("#hand .card, #buttons button")))


@pytest.mark.parametrize(("number", "move"), [(7, "choose 0"), (0, None)])
def test_a_seven_or_a_zero_says_why_the_hand_changed(server, phone, number, move):
    rules = uno.OFFICIAL.with_house("seven_zero")
    _, cy = phone.sit_at(server, table(rules, hands=["G1 G2", "B4 B5", f"R{number} Y1 Y2 Y3"], turn=2))
    for action in filter(None, (f"R{number}", move)):
        cy.act(action)
    expect(phone(".notice")).to_contain_text(f"Your hand changedCy played Red {number}.Ann got the hand of Cy")


def test_the_page_says_when_the_clock_moved_and_ok_means_back(serve, phone):
    phone.sit_at(serve(turn_seconds=0.05, bot_seconds=NEVER), table(hands=["G1 G2", "B4 B5"], draw="Y1"), bots=[1])
    expect(phone(".notice")).to_contain_text("Ann ran out of time, so the clock made the move.Ann drew Yellow 1.")
    expect(phone(".notice")).to_contain_text("Until you press OK, you have 0.05 seconds for a move.")
    expect(phone("#me small")).to_have_text("away")
    phone(".notice button").tap()
    expect(phone("#me small")).to_be_empty()
    expect(phone(".notice")).to_have_count(0)


def test_the_page_says_who_is_a_partner_and_that_a_card_may_be_added(server, phone):
    rules = uno.OFFICIAL.with_house("partners", "multi_play")
    phone.sit_at(server, table(rules, hands=["R1 G1 G2", "B4", "B5", "B6"]))
    expect(phone("#part")).to_have_text("Your partner is Cy.")
    card(phone, "Red 1").tap()
    expect(phone("#status")).to_have_text("You may add a card, or pass")


def test_the_page_says_who_is_out_and_who_waits_for_what(server, phone):
    phone.sit_at(server, table(uno.OFFICIAL.with_house("play_for_places"), hands=["R1", "B4", "B5"]))
    card(phone, "Red 1").tap()
    expect(phone("#part")).to_have_text("You're out of this round. You'll be dealt into the next.")

    ann, _, _ = server.sit_at(table(uno.OFFICIAL.replace(target=1)))
    phone.page.goto(f"{server.url}?room={ann.room}")
    phone("#join").tap()
    expect(phone("#part")).to_have_text("You're waiting for the next match.")


def test_the_winner_is_told_that_the_other_player_left(server, phone):
    (bo,) = phone.sit_at(server, table(hands=["R1 R2", "B4"]))
    bo.send("leave")
    expect(phone("#result-title")).to_have_text("Ann wins the match")
    expect(phone("#last-play")).to_have_text("It ended because Bo left the table.")


def test_the_score_screen_has_worths_points_the_target_and_a_countdown(server, phone):
    phone.sit_at(server, table(hands=["R1", "B4 W", "GS"], scores=[10, 200, 0]))
    card(phone, "Red 1").tap()
    expect(phone("#result-rows bdi")).to_have_text(["Bo", "Ann", "Cy"])
    expect(phone("#result .worth")).to_have_text(["54", "0", "20"])
    expect(phone("#result .won")).to_have_text(["–", "+74", "–"])
    expect(phone("#result li > b")).to_have_text(["200", "84", "0"])
    expect(phone("#goal")).to_contain_text("500")
    expect(phone("#next-deal")).to_contain_text("The next round is dealt in")


def test_a_regular_deck_goes_by_suits_and_the_rules_list_the_cards(server, phone):
    phone.sit_at(server, table(uno.REGULAR_DECK, hands=["JK1 2C 3C", "4C 6C"], top="5H"))
    expect(phone("#color")).to_have_text("Hearts", ignore_case=True)
    card(phone, "First Joker").tap()
    phone("#colors").get_by_role("button", name="Diamonds").tap()
    expect(phone("#log")).to_contain_text("named diamonds")
    phone("#open-rules").tap()
    expect(phone("#card-table")).to_contain_text("Queen")
    expect(phone("#tips dd").first).not_to_be_empty()
    phone("#rules-dialog .language").select_option("de")
    expect(phone("#color")).to_have_text(
        uno.say(uno.Color.RED, server.record(phone.room).state, "de"), ignore_case=True
    )


def test_a_card_has_its_role_in_this_game_and_not_the_last(server, phone):
    path = ROOT / "examples/rules/mau_mau.toml"
    phone.sit_at(server, table(uno.REGULAR_DECK, hands=["JS 9C", "9D"], top="9H"))
    expect(phone("#hand .role")).to_have_text("skip")
    room, tokens = server.lay(table(uno.load_rules(path), hands=["JS 9C", "9D"], top="9H"))
    seat = {"room": room, "token": tokens[0]}
    phone.page.evaluate("seat => { history.pushState(seat, '', `?room=${seat.room}`); history.back(); }", seat)
    phone.page.wait_for_function("room => !location.search.includes(room)", arg=room)
    phone.page.evaluate("history.forward()")
    expect(phone("#hand .role")).to_have_text("wild")
    expect(phone("#uno")).to_have_text("Mau!")


def test_flip_shows_backs_and_turns_dark(server, phone):
    phone.sit_at(server, table(uno.FLIP, hands=["RF/P8 R1/P3 W/T3", "G1/O5 B2/O8"], top="R5/T5"))
    phone("#seat-1 .faces").tap()
    assert phone("#cards .card").evaluate_all("cards => cards.map(card => card.title)") == ["Orange 5", "Orange 8"]
    phone("#cards-dialog button").tap()
    card(phone, "Red Flip").tap()
    expect(phone("#color")).to_have_text("Teal", ignore_case=True)
    expect(phone("#top").get_by_role("img")).to_have_accessible_name("Teal 5")
    assert sorted(phone.hand()) == ["Pink 3", "Teal 3"]


def test_links_the_scores_panel_and_the_menus_ticks(server, phone):
    phone.page.goto(f"{server.url}?room=gone")
    expect(phone("#invited-title")).to_contain_text("There is no such room")
    expect(phone("#guest-name")).to_be_hidden()
    phone("#own-game").tap()
    phone("summary").tap()
    phone("[value=stacking]").check()
    for preset in ("party", "official"):
        phone("#ruleset").select_option(preset)
    assert phone("#house :checked").evaluate_all("boxes => boxes.map(box => box.value)") == ["stacking"]

    phone("[value=private]").check()
    phone("#play").tap()
    expect(phone("#waiting")).to_be_visible()
    link = phone("#waiting-link").input_value()
    phone("#to-menu").tap()
    phone.page.goto(link)
    expect(phone("#chairs bdi")).to_have_text(["Player"])

    phone("#more-bots").tap()
    phone("#start").tap()
    for closing in (["#close-log"], ["#to-menu", "#go-back"]):
        phone("#open-log").tap()
        expect(phone("#side")).to_be_visible()
        for button in closing:
            phone(button).tap()
        expect(phone("#felt")).to_be_visible()
        expect(phone("#side")).to_be_hidden()
