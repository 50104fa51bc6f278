"""The page, in real Chromium."""

import functools
import http.server
import threading

import pytest

import unoengine as uno

from helpers.online.harness import NEVER, table
from helpers.online.odd_rules import TOLL
from helpers.online.secrecy import check_frames

expect = pytest.importorskip("playwright.sync_api", reason='Playwright is missing: pip install ".[dev]".').expect

PHONE = {"width": 360, "height": 680}
SCREENS = [{"width": 360, "height": 600}, {"width": 375, "height": 667}, {"width": 1280, "height": 720}]
BIG_HANDS = {
    "official": "R1 R2 R6 R9 RS RR R+2 Y0 Y1 Y5 Y6 YS YR Y+2 G1 G2 G5 G9 GS GR G+2 B1 B2 B5 B7 BS BR B+2 W W+4",
    "regular_deck": "AD 2D 9D 10D JD QD KD AH 2H 5H 10H JH QH KH AC 2C 5C 10C JC QC KC AS 2S 5S 10S JS QS KS JK1 JK2",
}


def play_on(server, players, moves=1_000):
    """Whoever is on turn moves, until that many moves are made or the round is over."""
    for _ in range(moves):
        state = server.record(players[0].room).state
        if state.phase in ("round_over", "match_over"):
            return
        players[state.turn].wait_for_step(state.step)
        players[state.turn].move()


def test_two_browsers_finish_a_round_across_a_reload_and_a_restart(serve, player):
    server = serve(odd_rules=True)
    ann, bo = player(), player(PHONE)
    ann.page.goto(server.url)
    ann("[value=private]").check()
    ann("#name").fill("Ann")
    ann("#ruleset").select_option("rigged")
    ann("#play").click()
    expect(ann("#waiting")).to_be_visible()
    link = ann("#waiting-link").input_value()
    assert link == f"{server.url}?room={ann.room}"
    bo.page.goto(link)
    bo("#guest-name").fill("Bo")
    bo("#join").click()
    expect(ann("#chairs")).to_contain_text("Bo")
    ann("#start").click()
    ann.wait_for_step(0)

    play_on(server, [ann, bo], 3)
    bo.wait_for_step(3)
    hand = bo.hand()
    bo.page.reload()
    bo.wait_for_step(3)
    assert bo.hand() == hand

    play_on(server, [ann, bo], 3)
    before = server.record(ann.room)
    assert before.state.step == 6
    server.kill()
    for each in (ann, bo):
        expect(each("#offline")).to_be_visible()
    server.start()
    for each in (ann, bo):
        expect(each("#offline")).to_be_hidden()

    play_on(server, [ann, bo])
    record = server.record(ann.room)
    assert record.actions[:6] == before.actions
    winner = record.state.players[record.state.round_winner]
    for seat, each in enumerate((ann, bo)):
        expect(each("#result-title")).to_have_text(f"{winner} wins round 1")
        expect(each("#result-rows li > b")).to_have_text([str(line.score) for line in uno.standings(record.state)])
        assert check_frames(each.frames, record, [seat]) > record.state.step
    ann("#go-on").click()
    bo("#go-on").click()
    expect(ann("#round")).to_contain_text("Round 2")


@pytest.fixture
def other_site(tmp_path):
    """Serves a folder as `localhost`, which to a browser is another site than 127.0.0.1."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


def test_a_round_inside_another_sites_iframe_with_storage_blocked(server, player, other_site, tmp_path):
    ann = player()
    ann.page.goto(server.url)
    ann("#open-share").click()
    (tmp_path / "index.html").write_text(f"<!doctype html><body style='margin: 0'>{ann('#snippet').input_value()}")
    ann.context.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
    )
    ann.page.goto(other_site)
    ann.game = ann.page.wait_for_selector("iframe").content_frame()
    ann("#bots").select_option("1")
    ann("#ruleset").select_option("rigged")
    ann("#play").click()
    expect(ann("#status")).to_have_text("Your turn")
    ann.move()
    expect(ann("#table.my-turn")).to_be_visible()

    hand = ann.hand()
    with ann.game.expect_navigation():
        ann.game.evaluate("setTimeout(() => location.reload())")
    expect(ann("#table.my-turn")).to_be_visible()
    assert ann.hand() == hand

    while True:
        expect(ann("#table:is(.my-turn, .ended)")).to_be_visible()
        if ann("#result").is_visible():
            break
        ann.move()
    record = server.record(ann.room)
    assert record.state.phase == "round_over"
    assert check_frames(ann.frames, record, [0]) > record.state.step


def test_pass_and_play_covers_each_hand(server, player):
    device = player(PHONE)
    device.page.goto(server.url)
    device("[value=shared]").check()
    device("#ruleset").select_option("rigged")
    device("#names input").first.fill("<img src=x>")
    device("#play").click()
    expect(device("#status")).to_have_text("Pass the device to <img src=x>")
    assert device.hand() == []
    device("#uncover").click()
    expect(device("#status")).to_have_text("Your turn")
    device.move()
    expect(device("#status")).to_have_text("Pass the device to Player 2")
    assert device.hand() == []
    expect(device("#log")).to_contain_text("<img src=x> played")
    assert device("main img").count() == 0
    assert check_frames(device.frames, server.record(device.room), [None, 0]) == 3


def test_quick_play_and_leaving(server, player):
    ann = player(PHONE)
    ann.page.goto(server.url)
    ann("[value=quick]").check()
    ann("#play").click()
    expect(ann("#waiting-note")).to_contain_text("Starting in")
    ann("#start").click()
    expect(ann("#others .seat")).to_have_count(3)
    ann("#to-menu").click()
    ann("#go-back").click()
    ann("#open-leave").click()
    ann("#confirm").click()
    expect(ann("#home")).to_be_visible()
    expect(ann("#go-back")).to_be_hidden()


def test_the_keyboard_alone_plays_a_wild_calls_and_draws(server, player):
    ann = player()
    ann.sit_at(server, table(hands=["G1 W", "R4 R6 R7"], draw="B2 B3 B4"), mode="solo", bots=[1])
    press = ann.page.keyboard.press
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        press(key)
    expect(ann("#toast")).to_contain_text("can't play Green 1")
    for key in ("u", "ArrowRight", "Enter", "ArrowRight", "Enter"):
        press(key)
    ann.wait_for_step(2)
    expect(ann("#color")).to_have_text("yellow", ignore_case=True)
    expect(ann("#top").get_by_role("img")).to_have_accessible_name("Wild")
    expect(ann("#buttons .Draw")).to_be_focused()
    press("d")
    ann.wait_for_step(3)
    assert list(map(str, server.record(ann.room).actions[:3])) == ["0 play W yellow uno", "1 draw", "0 draw"]


def test_the_buttons_call_late_and_catch(serve, player):
    server, ann = serve(grace_seconds=NEVER, forgetfulness=1), player(PHONE)
    ann.sit_at(server, table(hands=["R1 G2", "R4 B6"]), mode="solo", bots=[1])
    ann("#hand .playable").click()
    ann("#uno.urgent").click()
    ann.game.get_by_role("button", name="Catch Bo").click()
    expect(ann("#seat-1 .count")).to_have_text("3 cards")
    assert list(map(str, server.record(ann.room).actions)) == ["0 play R1", "0 uno", "1 play R4", "0 catch 1"]


def test_a_rule_that_the_page_has_never_heard_of_can_be_played(server, player):
    ann = player()
    ann.sit_at(server, table(TOLL, hands=["R1 G2 B3", "Y4 Y5"]))
    ann.game.get_by_role("button", name="Knock").click()
    ann.wait_for_step(1)
    ann.move()
    expect(ann("#status")).to_have_text("<i>Which</i> way?")
    ann.game.get_by_role("button", name="<b>left</b>").click()
    ann("#buttons").get_by_role("button", name="Blue 3").click()
    expect(ann("#status")).to_have_text("Bo's turn")
    expect(ann("#log")).to_contain_text("Ann paid the <u>toll</u>.")
    ann("#open-rules").click()
    expect(ann("#sheet")).to_contain_text("say <b>left</b> or right")


def test_a_full_table_and_a_big_hand_fit_a_phone(server, player):
    ann = player(PHONE)
    hand = " ".join(f"{color}{number}" for color in "RYGB" for number in range(1, 7))
    names = [letter * 20 for letter in "MWOQGD"]
    ann.sit_at(server, uno.position(hands=[hand, "R7", "R8", "R9", "G7", "G8"], top="B9", players=names))
    boxes = ann("#table :is(.card, .seat, #controls button, #facts span)").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    )
    assert all(box["left"] >= 0 and box["right"] <= PHONE["width"] for box in boxes)
    for card in ann("#hand .card").all()[::5]:
        card.click(trial=True)
    # Color is never the only sign: each has its own shape.
    shapes = ann("#hand .corner use").evaluate_all("uses => uses.map(use => use.getAttribute('href'))")
    assert shapes == [f"#suit-{color}" for color in uno.Color for _ in range(6)]


def big_hand(preset, size=30):
    rules = uno.PRESETS[preset].replace(draw_four="free")
    top, *others = ("5D", "3H 4H", "3C 4C") if preset == "regular_deck" else ("R5", "Y3 Y4", "G3 G4")
    return table(rules, hands=[BIG_HANDS[preset].split()[-size:], *others], top=top)


@pytest.mark.parametrize("preset", BIG_HANDS)
def test_a_tap_on_any_playable_card_of_a_big_hand_plays_that_card(server, player, preset):
    ann, state = player(SCREENS[0]), big_hand(preset)
    playable = {action.card for action in uno.legal_actions(state) if isinstance(action, uno.Play)}
    ann.sit_at(server, state)
    played = set()
    for place in range(ann("#hand .playable").count()):
        ann.sit_at(server, state)
        card = ann("#hand .playable").nth(place)
        title, box = card.get_attribute("title"), card.bounding_box()
        # The neighbor has the focus, which must not bring it in front.
        card.evaluate("card => (card.previousSibling ?? card.nextSibling).focus({ focusVisible: true })")
        ann.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if ann("#color-dialog").is_visible():
            ann("#colors button").first.tap()
        ann.wait_for_step(1)
        expect(ann("#top").get_by_role("img")).to_have_accessible_name(title)
        room = ann.page.evaluate("history.state.room")
        played.add(server.record(room).actions[0].card)
    assert played == playable
    assert len(played) >= 10


LAYOUT_FAULTS = """() => {
  const box = (node) => node.getBoundingClientRect();
  const faults = [];
  const rows = new Map();
  for (const card of document.querySelectorAll("#hand .card")) {
    const { left, right, top, bottom, width, height } = box(card);
    rows.set(card.offsetTop, (rows.get(card.offsetTop) ?? 0) + 1);
    if (width < 40 || height < 44) faults.push(`${card.title} is too small`);
    const points = [left + 5, right - 5].flatMap((x) => [[x, top + 5], [x, bottom - 5]]);
    if (points.some((point) => !card.contains(document.elementFromPoint(...point))))
      faults.push(`${card.title} is covered or off the screen`);
    for (const mark of card.querySelectorAll(".corner, .corner > *, .role > *")) {
      const it = box(mark);
      if (it.width && (it.left < left || it.right > right || it.top < top || it.bottom > bottom))
        faults.push(`${card.title} is cut off`);
    }
  }
  if (Math.max(...rows.values()) - Math.min(...rows.values()) > 1) faults.push(`rows of ${[...rows.values()]}`);
  return faults;
}"""


@pytest.mark.parametrize("preset", BIG_HANDS)
def test_hands_of_any_size_lie_in_even_rows_with_no_card_covered(server, player, preset):
    ann = player()
    for size in (1, 7, 8, 12, 17, 25, 30):
        ann.sit_at(server, big_hand(preset, size))
        expect(ann("#hand .card")).to_have_count(size)
        for screen in SCREENS:
            ann.page.set_viewport_size(screen)
            ann.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert ann.page.evaluate(LAYOUT_FAULTS) == [], (size, screen)


def test_the_opening_colors_share_a_row_and_leave_the_name_in_sight(server, player):
    states = (uno.new_game(["Ann", "Bo"], seed=seed) for seed in range(2_000))
    ann = player()
    ann.sit_at(server, next(state for state in states if state.color is None and state.turn == 0))
    expect(ann("#buttons .swatch")).to_have_count(4)
    for screen in [*SCREENS, {"width": 900, "height": 700}]:
        ann.page.set_viewport_size(screen)
        assert len({button.bounding_box()["y"] for button in ann("#buttons .swatch").all()}) == 1
        assert ann("#me bdi").evaluate("name => name.clientWidth > 0 && name.clientWidth >= name.scrollWidth")


def test_the_result_says_who_is_away_and_they_are_told_why_they_lost_their_seats(server, phone):
    state = table(uno.OFFICIAL.replace(target=1), hands=["R1", "R3", "R4", "R6"])
    bo, cy, di = phone.sit_at(server, state)
    phone.move()
    di.send("leave")
    bo.socket.close()
    cy.socket.close()
    expect(phone("#result .who")).to_have_text(["Ann", "Boaway", "Cyaway", "Dihas left"])
    expect(phone("#go-on")).to_have_text("Play again without Bo and Cy")
    phone("#go-on").tap()
    expect(phone("#others .seat")).to_have_count(1)

    phone.page.evaluate("seat => history.replaceState(seat, '')", {"room": bo.room, "token": bo.token})
    phone.page.reload()
    expect(phone("#invited-title")).to_have_text("You were away when the match was dealt, so it began without you.")
    expect(phone("#join")).to_be_visible()


def test_the_maker_changes_the_rules_in_a_dialog_and_back_leads_to_the_menu(server, phone):
    phone.page.goto(server.url)
    phone("[value=private]").check()
    phone("#length").select_option("200")
    phone("#play").tap()
    phone("#first-rules").tap()
    expect(phone("#length")).to_have_value("200")
    phone("#ruleset").select_option("toll")
    phone("#level").select_option("expert")
    expect(phone("#no-search")).to_be_visible()
    phone("#ruleset").select_option("party")
    phone("summary").tap()
    phone("#pack").select_option("no_jokers")
    phone("#change").tap()
    expect(phone("#change-dialog")).to_be_hidden()
    expect(phone("#topics")).to_contain_text("Stacking")
    expect(phone("#script")).to_contain_text("200 points")

    phone.page.go_back()
    expect(phone("#home #ruleset")).to_be_visible()
    assert phone.page.url == server.url
    phone.page.go_forward()
    expect(phone("#waiting")).to_be_visible()


def test_a_waiting_room_gets_its_title_back_and_an_early_hint_is_told_to_wait(serve, phone, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    server = serve()
    phone.page.goto(server.url)
    phone("[value=private]").check()
    phone("#play").tap()
    expect(phone("#waiting")).to_be_visible()
    server.kill()
    expect(phone.page).to_have_title("Reconnecting…")
    server.start()
    expect(phone.page).to_have_title("unoengine")

    phone.sit_at(server, table())
    phone("#hint").tap()
    expect(phone("#toast")).to_contain_text("still preparing hints")


def test_a_hint_gives_the_odds_of_the_two_best_moves(server, phone):
    phone.sit_at(server, table(TOLL, hands=["R2", "G4"]))
    phone("#hint").tap()
    expect(phone("#toast")).to_contain_text("Hint: Play Red 2 wins this round 100% of the time. Next best: ")
    expect(phone("#hand .hinted")).to_have_count(1)
