"""Runs the command as `python -m unoengine`."""

from unoengine.cli import main

if __name__ == "__main__":
    main()
