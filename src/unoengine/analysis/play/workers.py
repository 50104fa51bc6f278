"""Sharing the games among joblib's workers, and showing how far they have got."""

import contextlib
import importlib.util
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from unoengine.analysis.errors import require
from unoengine.analysis.play.experiment import Experiment, Results, play_batch
from unoengine.analysis.play.kernel import play_compiled

# About a tenth of a second's work: enough to hide the cost of sending it, and little enough to share out evenly.
_ROUNDS_A_BATCH, _MATCHES_A_BATCH = 250, 20
_KERNEL_GAIN, _BATCHES_A_WORKER = 64, 4
_SECONDS_BEFORE_A_BAR, _SECONDS_BETWEEN_POLLS = 2.0, 0.2

Advance = Callable[[int], object]


def run(experiments: list[Experiment], compiled: list[bool], jobs: int | None, progress: bool | None) -> list[Results]:
    """Play experiments of one size, each on the kernel or not, and give each one's results."""
    games, whole_matches = experiments[0].games, experiments[0].whole_matches
    joblib = None if jobs == 1 else require("joblib", f"jobs={jobs}")
    workers = max(joblib.effective_n_jobs(jobs), 1) if joblib else 1
    most, share = _MATCHES_A_BATCH if whole_matches else _ROUNDS_A_BATCH, -(-games // (workers * _BATCHES_A_WORKER))

    def tasks() -> Iterator[tuple[Any, ...]]:
        for each, on_kernel in zip(experiments, compiled, strict=True):
            size = min(most * _KERNEL_GAIN, max(most, share)) if on_kernel else min(most, share)
            for start in range(0, games, size):
                yield play_compiled if on_kernel else play_batch, each, range(start, min(start + size, games))

    # A total stays `compiled` until a batch that Python played is added.
    totals = [Results.empty(each, compiled=True) for each in experiments]
    with progress_bar(progress, games * len(experiments), "matches" if whole_matches else "rounds") as advance:
        done = 0
        for batch in _in_parallel(joblib, jobs, tasks()) if joblib else (play(*task) for play, *task in tasks()):
            totals[done // games].extend(batch)
            done += len(batch.games["rounds"])
            advance(len(batch.games["rounds"]))
    return totals


def _in_parallel(joblib: Any, jobs: int | None, tasks: Iterable[tuple[Any, ...]]) -> Any:
    backend, _ = joblib.parallel.get_active_backend()
    options: dict[str, Any] = {"return_as": "generator" if backend.supports_return_generator else "list"}
    # A cluster's workers aren't ours to end.
    if isinstance(backend, joblib.parallel.LokyBackend | joblib.parallel.MultiprocessingBackend):
        own = backend.backend_kwargs
        options |= {"initializer": _start_worker, "initargs": (own.get("initializer"), own.get("initargs", ()))}
    return joblib.Parallel(jobs, batch_size=1, **options)(joblib.delayed(play)(*task) for play, *task in tasks)


def _start_worker(users_initializer: Callable[..., object] | None, arguments: Sequence[object]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if users_initializer:
        users_initializer(*arguments)


def _end_with_parent() -> None:
    """A parent that is killed can't stop its workers, which would stay and hold its output open."""
    import multiprocessing

    parent: Any = multiprocessing.parent_process()
    if parent.sentinel is not None:
        parent.join()
    else:  # Loky gives none on POSIX, where an orphan gets a new parent.
        while os.getppid() == parent.pid:
            time.sleep(_SECONDS_BETWEEN_POLLS)
    os._exit(1)


@contextlib.contextmanager
def progress_bar(progress: bool | None, total: int, unit: str) -> Iterator[Advance]:
    """Give a function to call with each count of games done. For `None`, a bar appears once a watched run is long."""
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not (progress or (progress is None and is_watched and importlib.util.find_spec("tqdm"))):
        yield lambda count: None
        return
    # In a notebook without ipywidgets, tqdm.auto would print a warning before falling back on text.
    tqdm = require("tqdm.auto" if importlib.util.find_spec("ipywidgets") else "tqdm", "progress=True").tqdm
    delay = 0 if progress else _SECONDS_BEFORE_A_BAR
    with tqdm(total=total, unit=f" {unit}", leave=bool(progress), delay=delay) as bar:
        yield bar.update
