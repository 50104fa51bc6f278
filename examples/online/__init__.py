"""A web game on unoengine. Start it with `python -m examples.online`."""
