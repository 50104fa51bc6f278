"""The pygame example, played with the mouse on a screen that isn't shown."""

import json
import runpy
import sys
from pathlib import Path

import pytest

import unoengine as uno

pygame = pytest.importorskip("pygame")
EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "pygame_table.py"))


@pytest.fixture
def enter(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    pygame.init()
    screen = pygame.Surface((1000, 800))
    yield lambda preset: EXAMPLE["Tavern"](screen, uno.PRESETS[preset].replace(target=1), tmp_path / "tavern.json")
    pygame.quit()


def wait(tavern):
    """Let cards fly and bots move until it is the player's turn, or the end."""
    while tavern.moments or not (tavern.view.is_over or tavern.view.turn == 0):
        tavern.update(5)


def click(tavern, spot):
    tavern.frame(0, [pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=spot)])


def press(tavern, label):
    labels = list(tavern.buttons())
    click(tavern, tavern.draw()[labels.index(label) - len(labels)][0].center)
    wait(tavern)


def make_first_move(tavern):
    action, step = tavern.view.legal_actions[0], tavern.view.step
    if isinstance(action, uno.Play):
        area = tavern.draw()[uno.sorted_cards(tavern.view.hand).index(action.card)][0]
        click(tavern, (area.left + 3, area.centery))
    if tavern.view.step == step:
        press(tavern, uno.say(action, tavern.view))
    wait(tavern)
    assert tavern.room.record.actions[step - tavern.room.record.start.step] == action


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_the_lesson_goes_by_its_script_under_any_preset(enter, preset):
    tavern = enter(preset)
    for number in EXAMPLE["HINTS"]:
        assert tavern.view.top.number == number
        make_first_move(tavern)
    assert tavern.view.round_winner == 0


@pytest.mark.parametrize("preset", ["party", "flip"])
def test_a_round_after_the_lesson_is_played_to_its_end(enter, preset):
    tavern = enter(preset)
    for visit in range(2):
        while not tavern.view.is_over:
            make_first_move(tavern)
        assert tavern.shown.hand_sizes == tavern.view.hand_sizes
        if not visit:
            press(tavern, "Play again")
    assert (tavern.coins, tavern.visits) == (10, 1)


def test_undo_takes_back_the_bots_answers_too(enter):
    tavern = enter("official")
    hands = tavern.room.state.hands
    make_first_move(tavern)
    press(tavern, "Undo")
    assert (tavern.room.state.hands, tavern.shown.hand) == (hands, hands[0])


def test_the_room_is_in_the_games_own_save(enter):
    tavern = enter("official")
    make_first_move(tavern)
    assert enter("flip").room == tavern.room.with_rules(uno.FLIP.replace(target=1))


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_the_program_runs_until_its_window_is_closed(enter, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "argv", ["pygame_table.py", "--rules", "kids", "--save", str(tmp_path / "save.json")])
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(pygame.event.Event(pygame.QUIT)))
    EXAMPLE["main"]()
    assert json.loads((tmp_path / "save.json").read_text())["coins"] == 0
