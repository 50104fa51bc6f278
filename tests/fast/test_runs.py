"""The kernel under `simulate`, `compare` and `sweep`: workers, the bar, Ctrl-C and memory."""

import pickle
import signal
import subprocess
import sys
import time
import tracemalloc

import joblib
import pytest

import unoengine as uno

pytestmark = pytest.mark.usefixtures("kernel")


class Plugin(uno.Rule):
    name = "plugin"


def test_each_variant_runs_on_the_kernel_if_it_can():
    variants = {"flip": "flip", "own": uno.OFFICIAL.with_house(Plugin)}
    result = uno.compare(variants, rounds=5, seed=1)
    assert [report.compiled for report in result.values()] == [True, False]
    assert result == uno.compare(variants, rounds=5, seed=1, compiled=False)

    grid = {"players": [2, 5], "deflect": [False, True]}
    found = uno.sweep("party", grid, matches=1, max_rounds=2, seed=1)
    assert [report.compiled for report in pickle.loads(pickle.dumps(found)).values()] == [True] * 4
    assert str(found) == str(uno.sweep("party", grid, matches=1, max_rounds=2, seed=1, compiled=False))


def test_a_report_prints_alike_and_replays_a_row():
    compiled, plain = (uno.simulate("party", rounds=30, seed=1, compiled=flag) for flag in (True, False))
    assert (str(compiled), compiled.to_dict(), compiled.to_csv()) == (str(plain), plain.to_dict(), plain.to_csv())
    assert compiled.record(compiled.rows[29]).state.turn_count == compiled.rows[29].turns


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_workers_give_the_same_report(backend):
    with joblib.parallel_config(backend=backend):
        shared = uno.simulate("party", bots="smart", rounds=3_000, seed=1, jobs=2)
    assert shared.compiled
    assert shared == uno.simulate("party", bots="smart", rounds=3_000, seed=1)


def test_the_bar_counts_every_game(capsys):
    assert uno.simulate(matches=700, seed=1, progress=True).compiled
    assert "700/700" in capsys.readouterr().err


def test_memory_grows_only_by_the_rows_kept():
    def peak_beyond_the_report(rounds):
        tracemalloc.start()
        report = uno.simulate(rounds=rounds, seed=1, compiled=True)
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert kept < 35 * report.rounds
        return peak - kept

    assert peak_beyond_the_report(200_000) < peak_beyond_the_report(20_000) + 1_000_000


ENDLESS_MATCH = """
import signal, unoengine as uno

signal.signal(signal.SIGINT, signal.default_int_handler)
assert uno.simulate(rounds=2_000).compiled
print("loaded", flush=True)
uno.simulate(uno.KIDS.replace(target=10**9), matches=1, max_rounds=10**9)
"""


def test_another_process_loads_it_in_silence_and_ctrl_c_stops_it_in_the_middle_of_a_game():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS_MATCH], **pipes) as run:
        try:
            assert run.stdout.readline() == "loaded\n"
            time.sleep(0.3)
            run.send_signal(signal.SIGINT)
            _, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert errors.startswith("Traceback")
    assert errors.endswith("KeyboardInterrupt\n")
