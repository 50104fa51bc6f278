"""Mutation testing: `python tests/tools/mutation.py [--survivors] [PATTERN ...]`, from the root. It needs fork.

The mutants are mutmut's, and `[tool.mutmut]` names the source and the tests. `mutmut run` skips decorated functions,
such as most verbs of `Table`, can't reach what runs at import, and collects the tests again for every mutant. This
runner collects them once, then forks for each mutant, swaps it in, and runs the tests that reach its statement.
"""

import argparse
import ast
import difflib
import fnmatch
import gc
import importlib
import inspect
import json
import mmap
import multiprocessing
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

import libcst as cst
import pytest
from mutmut.configuration import config
from mutmut.mutation.file_mutation import create_mutations, deep_replace

SOURCE = Path("src").resolve()
FILES = sorted(path.resolve() for folder in config().source_paths for path in folder.glob("*.py"))
PYTEST = ["-qq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *config().pytest_add_cli_args_test_selection]
RESULTS = Path("mutants/results.json")
VERDICTS = ("killed", "timed out", "survived", "not covered")

# Forked workers inherit these.
functions, tests, seconds, reached_by, run_at_import = [], [], [], defaultdict(set), set()


class Function:
    """A function or method, and mutmut's mutations of it."""

    def __init__(self, path, tree, owner, node, mutations, statements):
        self.path, self.tree, self.owner, self.node = path, tree, owner, node
        self.mutations, self.statements = mutations, statements
        self.module = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        self.name = ".".join(filter(None, [self.module.partition(".")[2], owner, node.name.value]))

    def code(self, mutation=None):
        node = deep_replace(self.node, mutation.original_node, mutation.mutated_node) if mutation else self.node
        if self.owner:
            node = cst.ClassDef(cst.Name(self.owner), cst.IndentedBlock([node]))
        return self.tree.code_for_node(node)

    def diff(self, mutation):
        lines = difflib.unified_diff(self.code().splitlines(), self.code(mutation).splitlines(), n=0)
        return [line[0] + line[1:].strip() for line in list(lines)[2:] if line[0] != "@"]

    def lines(self, mutation):
        """The lines of the smallest statement around a mutation."""
        span = mutation.source_span
        around = [lines for lines in self.statements if span.start_line in lines and span.end_line in lines]
        return {(str(self.path), line) for line in min(around, key=len)}

    def live(self):
        return self._find(vars(sys.modules[self.module]))

    def swap_in(self, mutation=None):
        names = dict(vars(sys.modules[self.module]))
        exec("from __future__ import annotations\n" + self.code(mutation), names)
        old, new = self.live(), self._find(names)
        old.__code__, old.__defaults__, old.__kwdefaults__ = new.__code__, new.__defaults__, new.__kwdefaults__

    def _find(self, names):
        found = (vars(names[self.owner]) if self.owner else names)[self.node.name.value]
        return inspect.unwrap(found.fget if isinstance(found, property) else found)


def functions_in(path):
    text = path.read_text(encoding="utf-8")
    nodes = ast.walk(ast.parse(text))
    statements = [range(node.lineno, node.end_lineno + 1) for node in nodes if isinstance(node, ast.stmt)]
    # mutmut skips a function that has a decorator, so it sees each decorator as a comment.
    tree, mutations, *_ = create_mutations(str(path), re.sub(r"(?m)^( *)@", r"\1#@", text))
    for top in tree.body:
        owner, body = (top.name.value, top.body.body) if isinstance(top, cst.ClassDef) else (None, [top])
        for node in body:
            own = [each for each in mutations if each.contained_by_top_level_function is node]
            if own and isinstance(node, cst.FunctionDef):
                yield Function(path, tree, owner, node, own, statements)


@contextmanager
def lines_run():
    """The lines that run inside the source's functions."""
    seen, paths = set(), set(map(str, FILES))

    def trace(frame, event, arg):
        if frame.f_code.co_filename in paths and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            seen.add((frame.f_code.co_filename, frame.f_lineno))
            return trace

    sys.settrace(trace)
    try:
        yield seen
    finally:
        sys.settrace(None)


def passes(test):
    test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
    return not test.session.testsfailed


def survey(traced):
    """Each test's time and lines. Untraced, it is the control: swapping in unchanged code must fail no test."""
    if not traced:
        for function in functions:
            function.swap_in()
    found = []
    for test in tests:
        start = time.process_time()
        with lines_run() as lines:
            if not traced:
                sys.settrace(None)
            if not passes(test):
                raise RuntimeError(f"{test.nodeid} fails without a mutant.")
        found.append(lines if traced else time.process_time() - start)
    return found


def try_in_fork(function, mutation, order):
    """The verdict, and the last test that ran."""
    last = memoryview(mmap.mmap(-1, 4)).cast("i")
    if not (child := os.fork()):
        code = 2
        try:
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            function.swap_in(mutation)
            code = 1
            for last[0] in order:
                signal.setitimer(signal.ITIMER_PROF, 1 + 10 * seconds[last[0]])
                if not passes(tests[last[0]]):
                    break
            else:
                code = 0
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code not in (0, 1, -signal.SIGPROF):
        raise RuntimeError(f"Couldn't try {function.name} with {function.diff(mutation)}: exit code {code}.")
    return {0: "survived", 1: "killed"}.get(code, "timed out"), last[0]


def try_in_copy(function, mutation):
    """The slow way, for code that has already run by the time of a fork."""
    text = function.tree.deep_replace(mutation.original_node, mutation.mutated_node).code
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(SOURCE, copy, dirs_exist_ok=True)
        Path(copy, function.path.relative_to(SOURCE)).write_text(text.replace("#@", "@"), encoding="utf-8")
        command, env = [sys.executable, "-m", "pytest", "-x", *PYTEST], {**os.environ, "PYTHONPATH": copy}
        try:
            failed = subprocess.run(command, env=env, capture_output=True, timeout=30 + 10 * sum(seconds)).returncode
        except subprocess.TimeoutExpired:
            return "timed out"
    return "killed" if failed else "survived"


def try_mutants(job):
    function, results, killers = functions[job[0]], {}, []
    # A line behind a cache runs for one test and serves the rest.
    cached = function.owner == "Stock" or "#@functools.cache" in function.code()
    imported = (str(function.path), function.live().__code__.co_firstlineno) in run_at_import
    for number in job[1]:
        mutation = function.mutations[number]
        lines = function.lines(mutation)
        reaching = set(range(len(tests))) if cached else set().union(*(reached_by[line] for line in lines))
        if imported:
            verdict = try_in_copy(function, mutation)
        elif reaching:
            order = sorted(reaching, key=lambda test: (test not in killers, seconds[test]))
            verdict, last = try_in_fork(function, mutation, order)
            if verdict == "killed":
                killers.append(last)
        else:
            verdict = "not covered"
        results[f"{function.name}:{number}"] = [verdict, *function.diff(mutation)]
    return results


def silence():
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


class Runner:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, wanted, results):
        self.wanted, self.results, self.finished = wanted, results, False

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Interrupted("The tests can't be collected.")
        tests.extend(session.items)
        gc.freeze()
        fork = multiprocessing.get_context("fork")
        with fork.Pool(2, silence, maxtasksperchild=1) as pool:
            seconds[:], lines = pool.map(survey, [False, True], chunksize=1)
        for test, reached in enumerate(lines):
            for line in reached:
                reached_by[line].add(test)
        jobs = [
            (index, [number for number in range(len(function.mutations)) if self.wanted(f"{function.name}:{number}")])
            for index, function in enumerate(functions)
        ]
        gc.freeze()
        with fork.Pool(None, silence) as pool:
            for done, results in enumerate(pool.imap_unordered(try_mutants, jobs), 1):
                self.results.update(results)
                RESULTS.write_text(json.dumps(self.results, indent=1), encoding="utf-8")
                print(f"\r{done} of {len(jobs)} functions", end="", file=sys.stderr, flush=True)
        self.finished = True
        return True


def report(results):
    counts = defaultdict(Counter)
    for name, (verdict, *diff) in sorted(results.items()):
        for folder in (name.partition(".")[0], "total"):
            counts[folder][verdict] += 1
        if verdict in VERDICTS[2:]:
            print(f"{name} {verdict}", *diff, sep="\n    ")
    print("".join(f"{title:>13}" for title in ("", "mutants", *VERDICTS, "dead")))
    for folder, count in sorted(counts.items()):
        dead = (count["killed"] + count["timed out"]) / count.total()
        print("".join(f"{cell:>13}" for cell in (folder, count.total(), *(count[v] for v in VERDICTS), f"{dead:.1%}")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="the mutants to try, such as 'house.stacking.*'")
    parser.add_argument("--survivors", action="store_true", help="try only those that the last run left alive")
    options = parser.parse_args()
    if options.survivors and not RESULTS.exists():
        parser.error("--survivors needs an earlier run.")
    results = json.loads(RESULTS.read_text(encoding="utf-8")) if options.survivors else {}
    RESULTS.parent.mkdir(exist_ok=True)

    def wanted(name):
        alive = name not in results or results[name][0] in VERDICTS[2:]
        return alive and any(fnmatch.fnmatch(name, pattern) for pattern in options.patterns)

    sys.path.insert(0, str(SOURCE))
    functions.extend(function for path in FILES for function in functions_in(path))
    with lines_run() as lines:
        for function in functions:
            importlib.import_module(function.module)
    run_at_import.update(lines)
    runner = Runner(wanted, results)
    pytest.main(["--capture=sys", *PYTEST], plugins=[runner])
    if not runner.finished:
        sys.exit("The run didn't finish.")
    report(results)


if __name__ == "__main__":
    main()
