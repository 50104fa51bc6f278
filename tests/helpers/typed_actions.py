"""A test for mypy, which checks this file. Under --strict, it reports an `ignore` that no error needs."""

import numpy as np

from unoengine import Action, Card, Catch, Choose, Color, Draw, Join, Play


def accepted(card: Card) -> list[Action]:
    return [
        Draw(np.int64(0)),
        Catch(0, np.uint8(1)),
        Play(0, card, Color.RED),
        Play(0, card, "red", uno=True),
        *(Choose(0, card), Choose(0, Color.RED), Choose(0, "left"), Choose(0, np.int64(1))),
    ]


def refused(card: Card) -> list[Action]:
    return [
        Play("Ann", card),  # type: ignore[arg-type]
        Play(0, card, color=3.5),  # type: ignore[arg-type]
        Draw(None),  # type: ignore[arg-type]
        Catch(0, "Bo"),  # type: ignore[arg-type]
        Choose(0, None),  # type: ignore[arg-type]
        Join(3),  # type: ignore[arg-type]
    ]
