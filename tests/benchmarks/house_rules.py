"""Python's speed under house rules, beside another checkout's: `python tests/benchmarks/house_rules.py PATH`.

The two take turns in processes of their own, and each ratio is of runs made next to each other.
"""

import hashlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

REPEATS = 7
# A preset, the bots, whether a user's `forbid` that does nothing is added, and the rounds in one run.
CASES = (
    ("no_mercy", "smart", False, 25),
    ("no_mercy", "random", False, 40),
    ("party", "smart", False, 150),
    ("official", "random", True, 400),
    ("official", "random", False, 400),
)


def serve():
    """For each case's number on standard input, print the processor's time and a digest of the rows."""
    import attrs

    import unoengine as uno

    @attrs.frozen
    class Idle(uno.Rule):
        def forbid(self, state, action):
            return None

    for line in sys.stdin:
        preset, bots, idle, rounds = CASES[int(line)]
        rules = uno.PRESETS[preset].with_house(*[Idle] * idle)
        start = time.process_time()
        report = uno.simulate(rules, bots=bots, rounds=rounds, seed=1, compiled=False, progress=False)
        print(time.process_time() - start, hashlib.sha256(report.to_csv().encode()).hexdigest(), flush=True)


def server(checkout):
    source = Path(checkout).resolve() / "src"
    if not (source / "unoengine").is_dir():
        sys.exit(f"{checkout} is no checkout of unoengine.")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, __file__, "--serve"], env=os.environ | {"PYTHONPATH": str(source)}, **pipes
    )


def run(process, case):
    print(case, file=process.stdin, flush=True)
    seconds, digest = process.stdout.readline().split()
    return float(seconds), digest


def main(other):
    print("| Rules, four bots | Rounds/s | The other | Ratio (range) | Same rows |\n|---|--:|--:|--:|---|")
    with server(Path(__file__).parents[2]) as ours, server(other) as theirs:
        for case, (preset, bots, idle, rounds) in enumerate(CASES):
            # The first pair only warms up.
            (first, peer), *pairs = [(run(ours, case), run(theirs, case)) for _ in range(REPEATS + 1)]
            rates = [rounds / statistics.median(pair[side][0] for pair in pairs) for side in (0, 1)]
            ratios = [old[0] / new[0] for new, old in pairs]
            print(
                f"| `{preset.upper()}`{' with an idle `forbid`' * idle}, {bots} | {rates[0]:,.0f} | {rates[1]:,.0f} | "
                f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) | "
                f"{'yes' if first[1] == peer[1] else 'no'} |"
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    serve() if sys.argv[1] == "--serve" else main(sys.argv[1])
