"""What a host remembers of a match, so that no frame needs a replay."""

from collections import deque

import unoengine as uno

_LOG_STEPS = 40


class History:
    def __init__(self, record: uno.Record | None) -> None:
        self.outcomes: list[uno.Event] = []
        """Who went out of this round or was put out, and how it was scored."""
        self.timed_out: dict[int, int] = {}
        """The steps that the clock took, and for which seat."""
        self._states: deque[uno.State] = deque(maxlen=_LOG_STEPS)
        for state in record.states() if record else ():
            self._add(state)

    def follow(self, record: uno.Record) -> None:
        """Catch up with the same match. Only when people come or go is that more than one step."""
        step = self._states[-1].step
        for state in [record.state] if record.state.step == step + 1 else record.states():
            if state.step > step:
                self._add(state)

    def views(self, seat: int | None, since: int) -> list[uno.View]:
        """The latest steps after `since`, as that seat saw them. Before it sat down, it saw what a spectator did."""
        missed = [state for state in self._states if state.step > since]
        return [uno.view(state, seat if seat in range(len(state.players)) else None) for state in missed]

    def _add(self, state: uno.State) -> None:
        self._states.append(state)
        for event in state.events:
            if isinstance(event, uno.RoundStarted):
                self.outcomes = []
            elif isinstance(event, uno.WentOut | uno.DrawStopped | uno.Retired | uno.HandsCounted | uno.RoundEnded):
                self.outcomes.append(event)
