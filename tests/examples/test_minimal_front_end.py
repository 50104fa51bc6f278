import runpy
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "minimal_front_end.py"


def test_it_is_under_sixty_lines():
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) < 60


def test_a_player_can_finish_a_match(monkeypatch, capsys):
    screens = []

    def first_on_offer(prompt):
        screens.append(capsys.readouterr().out)
        return screens[-1].rpartition("You may: ")[2].split(",")[0]

    monkeypatch.setattr("builtins.input", first_on_offer)
    runpy.run_path(str(EXAMPLE))["main"](seed=1)
    output = "".join(screens) + capsys.readouterr().out
    assert "Ann played" in output
    assert "Bo was dealt 7 cards." in output
    assert output.endswith("won the match.\n")


def test_slips_are_explained_and_the_end_of_input_ends_the_match():
    typed = "plya r5\nend\n"
    done = subprocess.run([sys.executable, EXAMPLE, "1"], input=typed, capture_output=True, text=True, check=True)
    assert "Did you mean 'play r5'?" in done.stdout
    assert "Only the host" in done.stdout
    assert done.stdout.endswith("won the match.\n")
