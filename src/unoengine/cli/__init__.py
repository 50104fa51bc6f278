"""The `unoengine` command. It needs the extra `cli`, and holds no rule of the game."""

import importlib.util
import sys
from collections.abc import Sequence

__all__ = ["main"]


def main(args: Sequence[str] | None = None) -> None:
    """Run the command with these arguments (by default, the process's own) and exit."""
    if not all(map(importlib.util.find_spec, ("rich", "typer"))):
        sys.exit('The unoengine command needs Typer and Rich: run pip install ".[cli]" in a clone of unoengine.')
    from unoengine.cli.app import run

    run(sys.argv[1:] if args is None else list(args))
