"""What it costs to sum and print a million rounds, with NumPy and without, beside `sum` over one of their columns.

Run `python tests/benchmarks/reports.py`. The rounds are a short run's, repeated. Each figure is the least CPU time
of three.
"""

import copy
import importlib
import time

import attrs

import unoengine as uno

ROWS = 1_000_000


def repeated(report):
    results, times = copy.deepcopy(report._results), ROWS // report.rounds
    for columns in (results.rounds, results.uses, results.games):
        for name in columns:
            columns[name] *= times
    return uno.Report(attrs.evolve(report._experiment, games=report._experiment.games * times), results)


def seconds(job):
    def once():
        began = time.process_time()
        job()
        return time.process_time() - began

    return min(once() for _ in range(3))


def main():
    official, party = (
        repeated(uno.simulate(name, rounds=2_000, seed=1, compiled=False)) for name in ("official", "party")
    )
    matches = repeated(uno.simulate(matches=200, seed=1, compiled=False))
    # A report keeps its sums, so each job starts from a new one.
    jobs = {
        "OFFICIAL": (lambda: str(attrs.evolve(official)), official.rounds),
        "PARTY": (lambda: str(attrs.evolve(party)), party.rounds),
        "OFFICIAL, matches": (lambda: str(attrs.evolve(matches)), matches.rounds),
        "compare the two": (lambda: str(uno.Comparison({"a": official, "b": party})), official.rounds + party.rounds),
    }
    for title in ("Without NumPy", "With NumPy"):
        peer = seconds(lambda: sum(official._results.rounds["turns"])) / official.rounds
        print(title)
        for name, (job, rows) in jobs.items():
            each = seconds(job) / rows
            print(f"  {name:<20}{each * 1e6:6.2f} µs a row{each / peer:8.1f} times sum()")
        importlib.import_module("numpy")


if __name__ == "__main__":
    main()
