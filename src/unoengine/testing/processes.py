"""Replaying games in other processes, where sets come out in other orders."""

import contextlib
import functools
import hashlib
import itertools
import os
import pickle
import sys
import warnings
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import attrs
import cloudpickle

from unoengine import State, apply, legal_actions
from unoengine.testing.trail import Fault, Trail

OTHER_PROCESS = "A hook isn't deterministic across processes"
_FIELDS = tuple(field.name for field in attrs.fields(State) if field.name not in ("rules", "draw_pile", "discard_pile"))
# The child skips `testing/__init__.py`, which imports Hypothesis: that takes longer than a replay.
_CHILD = """
import pickle, sys, types
answers, sys.stdout = sys.stdout.buffer, sys.stderr
sys.path[:], folders = pickle.load(sys.stdin.buffer)
sys.modules["unoengine.testing"] = package = types.ModuleType("unoengine.testing")
package.__path__ = folders
from unoengine.testing.processes import answer
while sys.stdin.buffer.peek(1):
    pickle.dump(answer(pickle.load(sys.stdin.buffer)), answers)
    answers.flush()
"""


def _digest(state: State) -> bytes:
    faces = [card.face for card in state.draw_pile + state.discard_pile + state.deck]
    listed = [legal_actions(state, seat) for seat in state.in_play]
    text = repr([faces, listed, *(getattr(state, name) for name in _FIELDS)])
    return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=8).digest()


def answer(game: bytes) -> list[bytes] | str:
    """In the other process: a digest of each state of a game as far as it goes, or why it can't be loaded."""
    try:
        start, actions = pickle.loads(game)
    except Exception as error:
        return repr(error)
    digests = []
    try:
        for state in itertools.accumulate(actions, apply, initial=start):
            digests.append(_digest(state))
    except Exception:
        digests.append(b"failed")
    return digests


def _pickled(trail: Trail) -> bytes:
    """Rules travel as code, since a notebook's can't be imported and a script's would run it again."""
    names = {type(rule).__module__ for rule in trail.states[0].rules.house}
    names -= cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names if name in sys.modules and not name.startswith("unoengine.")]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps((trail.states[0], trail.actions)))
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class OtherProcesses(contextlib.ExitStack):
    """Up to `count` processes, each with a hash seed of its own, started when first needed."""

    def __init__(self, count: int) -> None:
        super().__init__()
        seeds = [seed for seed in map(str, range(1, count + 2)) if seed != os.environ.get("PYTHONHASHSEED")]
        self._hash_seeds = seeds[:count]
        self._child = functools.cache(self._start)

    def check(self, trail: Trail) -> None:
        """Raise a `Fault` if the trail goes differently in one of them. Warn, once, if it can't be sent there."""
        ours = [_digest(state) for state in trail.states] if self._hash_seeds else []
        for hash_seed in self._hash_seeds:
            try:
                game, child = _pickled(trail), self._child(hash_seed)
                pickle.dump(game, child.stdin)
                child.stdin.flush()
                theirs = pickle.load(child.stdout)
            except Exception as error:
                theirs = repr(error)
            if isinstance(theirs, str):
                self._hash_seeds = []
                message = f"Games can't be replayed in another process ({theirs}): other_process=False skips that."
                warnings.warn(message, stacklevel=3)
                return
            for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
                if one != other:
                    problem = "the same game went differently in another process, so a save wouldn't replay."
                    advice = "The usual cause is a loop over a set, or hash(): sort the set first."
                    raise Fault(OTHER_PROCESS, f"{problem} {advice}", trail.actions[:index])

    def _start(self, hash_seed: str) -> Any:
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        child: Any = Popen([sys.executable, "-P", "-c", _CHILD], env=env, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        self.callback(_stop, child)
        pickle.dump((sys.path, [os.path.dirname(__file__)]), child.stdin)
        return child


def _stop(child: Popen[bytes]) -> None:
    with contextlib.suppress(OSError), child:
        child.kill()
