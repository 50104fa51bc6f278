"""The two commands, run as a user runs them."""

import contextlib
import io
import os
import re
import runpy
import sys
from unittest import mock

import unoengine as uno

from compat.files import CLONE, HERE
from compat.plugins import PLUGINS

PLUGIN = ("--plugin", str(HERE / "plugins.py"))
HELP = {
    "unoengine": ("unoengine",),
    **{name: ("unoengine", name) for name in ("play", "rules", "simulate", "compare", "sweep", "replay")},
    "online": ("examples.online",),
}


def python_m(module, *args, folder=CLONE, keys=()):
    """What `python -m` prints in a pipe. It runs in this process, since starting one costs more than the command."""
    typed = "".join(f"{line}\n" for line in keys).encode()
    stdin, stdout = (io.TextIOWrapper(io.BytesIO(content), encoding="utf-8") for content in (typed, b""))
    with (
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, COLUMNS="80"),
        mock.patch.multiple(sys, argv=[module, *map(str, args)], stdin=stdin, stdout=stdout),
    ):
        try:
            runpy.run_module(module, run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise AssertionError(f"{module} {args} exited with {stop.code!r}.") from None
    stdout.seek(0)
    return stdout.read()


def record_in(file):
    return uno.parse_record(python_m("unoengine", "replay", file, "--sheet", *PLUGIN), plugins=PLUGINS)


def flags(command):
    """Each flag in a command's help, with the first word of the default that it states."""
    found = {}
    for entry in re.split(r"\n(?=  -)|\n\n", python_m(*HELP[command], "--help")):
        if entry.startswith("  -"):
            text = " ".join(entry.split())
            default = re.search(r"\[default: ([^\s,\]]+)|\((\S+)\)$", text)
            names = re.findall(r"--?[a-z][a-z-]*", entry.strip().split("  ")[0])
            found |= dict.fromkeys(names, default and (default[1] or default[2]))
    return found
