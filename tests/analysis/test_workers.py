"""One seed gives one report, wherever the games are played."""

import contextlib
import os
import signal
import subprocess
import sys

import joblib
import pytest

import unoengine as uno

# Run with `python -c`, so that, as in a notebook's cell, workers can't import what it defines.
CELL = """
import attrs, joblib, unoengine as uno
from dask.distributed import Client, LocalCluster
from unoengine.bots import BOTS

GIFT = uno.Card(uno.CardKind("wild_gift", symbol="GIFT", points=30, wild=True))

@attrs.frozen
class Gift(uno.Rule):
    name = "present"
    count: int = uno.option(1, "The cards given.", between=(1, 5))

    def deck(self, cards):
        return (*cards, GIFT, GIFT)

    def after_play(self, table, play):
        if play.card == GIFT:
            table.draw(table.state.next_seat(play.seat), self.count)

def moody(view, rng):
    return BOTS[rng.choice(["smart", "random"])](view, rng)

def broken(view, rng):
    return uno.Accept(view.seat)

rules = uno.OFFICIAL.replace(target=100).with_house(Gift(count=3), "jump_in")

def run(jobs):
    options = dict(players=3, bots=[moody, "smart", "random"], rotate=True, seed=1, jobs=jobs)
    metrics = {"steps": lambda record: len(record.actions)}
    report = uno.simulate(rules, rounds=21, metrics=metrics, **options)
    comparison = uno.compare({"plain": rules.without_house(Gift), "gift": rules}, matches=3, **options)
    try:
        uno.simulate(rules, bots=broken, rounds=1, seed=1, jobs=jobs)
    except uno.BotError as error:
        fault = (str(error), error.record)
    return report, report.to_dict(), list(report.rows), report.record(20), comparison, fault

alone = run(1)
assert alone[0].rule_uses["present"].mean > 0
print(run(2) == alone)
with (
    LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
    Client(cluster) as client,
    joblib.parallel_config(backend="dask"),
):
    print(run(-1) == alone)
    print(client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 8)
"""


def test_rules_and_bots_from_a_cell_give_one_report_with_one_job_two_or_dask(tmp_path):
    done = subprocess.run([sys.executable, "-c", CELL], capture_output=True, text=True, cwd=tmp_path, timeout=600)
    assert done.stdout.split() == ["True"] * 3, done.stderr


@pytest.mark.parametrize("backend", ["threading", "multiprocessing"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_joblibs_own_setting_is_followed(backend):
    with joblib.parallel_config(backend=backend, n_jobs=2):
        assert uno.simulate(rounds=19, seed=1, jobs=None) == uno.simulate(rounds=19, seed=1)


ENDLESS = """
import functools, sys, joblib, unoengine as uno

with joblib.parallel_config(backend=sys.argv[1], initializer=functools.partial(print, "ready", flush=True)):
    uno.simulate(rounds=1_000_000, jobs=2, compiled=False)
"""


@pytest.mark.skipif(os.name != "posix", reason="It sends a signal.")
@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_workers_end_with_their_parent(backend):
    command = [sys.executable, "-c", ENDLESS, backend]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            assert b"ready" in run.stdout.readline()
            run.terminate()
            # The pipes close only when every process that holds them has ended.
            run.communicate(timeout=60)
            assert run.returncode == -signal.SIGTERM
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
