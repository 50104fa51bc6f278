"""What it costs to load, replay and undo a record, and one ten times as long.

Run `python tests/benchmarks/records.py`. Each figure is the least CPU time of several runs.
"""

import argparse
import functools
import pickle
import random
import time

import unoengine as uno


def match(length):
    """Four seats that play at random toward a target that they never reach."""
    record, rng = uno.Record(uno.new_game(4, uno.OFFICIAL.replace(target=10**9), seed=1)), random.Random(1)
    for _ in range(length):
        actions = uno.legal_actions(record.state)
        record = record.then(rng.choice([action for action in actions if isinstance(action, uno.Play)] or actions))
    return record


def undo_all(record):
    while record.state.step:
        record = record.undo()


def jobs(record):
    return {
        "load JSON": functools.partial(uno.from_json, uno.to_json(record)),
        "load score sheet": functools.partial(uno.parse_record, str(record)),
        "load pickle": functools.partial(pickle.loads, pickle.dumps(record)),
        "replay": lambda: sum(1 for _ in record.states()),
        "undo every action, one by one": functools.partial(undo_all, record),
        "undo each of the last 32": lambda: [record.undo(count) for count in range(1, 33)],
    }


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=2_000, help="actions in the shorter record (at least 32)")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    lengths = (options.length, options.length * 10)
    short, long = (jobs(match(length)) for length in lengths)
    print(f"{'actions':<30}{lengths[0]:>12,}{lengths[1]:>12,}{'ratio':>8}")
    for name in short:
        runs = [(seconds(short[name]), seconds(long[name])) for _ in range(options.runs)]
        few, many = map(min, zip(*runs, strict=True))
        print(f"{name:<30}{few * 1e3:>9.1f} ms{many * 1e3:>9.1f} ms{many / few:>8.1f}")

    state = match(100).state
    text = uno.to_json(state)
    for name, job in (("save one state", lambda: uno.to_json(state)), ("load one state", lambda: uno.from_json(text))):
        print(f"{name:<30}{min(seconds(job) for _ in range(200)) * 1e3:>9.2f} ms ({len(text):,} bytes)")


if __name__ == "__main__":
    main()
