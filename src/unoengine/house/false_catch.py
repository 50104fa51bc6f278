import attrs

from unoengine import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Do,
    Draw,
    Event,
    HandReplaced,
    Message,
    Play,
    Rule,
    Ruleset,
    State,
    Table,
    View,
)

CALLER = "caller"  # The memory key for the seat that has just called UNO.


@attrs.frozen
class FalseCatch(Rule):
    """If you catch a player who did call UNO, you draw two cards.

    The catch is a legal action from the call until the next play, draw, accept or challenge. Only the first accuser
    pays; later ones are refused. The cost is two cards whatever `uno_penalty` is.
    """

    name = "false_catch"
    only_verbs = ("remember", "announce", "draw")
    own_actions = ()

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        return None if rules.uno_penalty else Message("with uno_penalty=0 nobody calls UNO, so no catch can be false.")

    def after_action(self, table: Table, action: Action) -> None:
        if isinstance(action, CallUno) or (isinstance(action, Play) and action.uno):
            table.remember(CALLER, action.seat, shown_to="all")
        elif isinstance(action, Play | Draw | Accept | Challenge) or _took_a_turn(table, action):
            table.remember(CALLER, None)

    def after_event(self, table: Table, event: Event) -> None:
        if isinstance(event, HandReplaced):
            table.remember(CALLER, None)

    def offer(self, state: State, seat: int) -> list[Action]:
        caller = self.recall(state, CALLER, seat)
        return [Catch(seat, caller)] if caller != seat and len(state.hands[caller]) == 1 else []

    def perform(self, table: Table, action: Action) -> None:
        assert isinstance(action, Catch)
        table.remember(CALLER, None)
        table.announce("{seat} caught a player who had called UNO.", seat=action.seat, data=action.target)
        table.draw(action.seat, 2)

    def check_loaded(self, state: State | View) -> str | None:
        caller = self.recall(state, CALLER, 0)
        return None if type(caller) is int and 0 <= caller < len(state.players) else "its caller is no seat."


def _took_a_turn(table: Table, action: Action) -> bool:
    return isinstance(action, Do) and table.state.turn_count > table.before.turn_count
