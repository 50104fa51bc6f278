import attrs

import unoengine as uno

CALLER = "caller"  # The memory key for the seat that has just called UNO.


@attrs.frozen
class FalseCatch(uno.Rule):
    """If you catch a player who did call UNO, you draw two cards.

    The catch is a legal action from the call until the next play, draw, accept or challenge. Only the first accuser
    pays; later ones are refused. The cost is two cards whatever `uno_penalty` is.
    """

    name = "false_catch"
    only_verbs = ("remember", "announce", "draw")
    own_actions = ()

    def refuse(self, rules: uno.Ruleset, players: int | None) -> str | None:
        if not rules.uno_penalty:
            return uno.Message("with uno_penalty=0 nobody calls UNO, so no catch can be false.")
        return None

    def after_action(self, table: uno.Table, action: uno.Action) -> None:
        took_a_turn = isinstance(action, uno.Do) and table.state.turn_count > table.before.turn_count
        if isinstance(action, uno.CallUno) or (isinstance(action, uno.Play) and action.uno):
            table.remember(CALLER, action.seat, shown_to="all")
        elif isinstance(action, uno.Play | uno.Draw | uno.Accept | uno.Challenge) or took_a_turn:
            table.remember(CALLER, None)

    def after_event(self, table: uno.Table, event: uno.Event) -> None:
        if isinstance(event, uno.HandReplaced):
            table.remember(CALLER, None)

    def offer(self, state: uno.State, seat: int) -> list[uno.Action]:
        caller = self.recall(state, CALLER, seat)
        return [uno.Catch(seat, caller)] if caller != seat and len(state.hands[caller]) == 1 else []

    def perform(self, table: uno.Table, action: uno.Action) -> None:
        assert isinstance(action, uno.Catch)
        table.remember(CALLER, None)
        table.announce("{seat} caught a player who had called UNO.", seat=action.seat, data=action.target)
        table.draw(action.seat, 2)

    def check_loaded(self, state: uno.State | uno.View) -> str | None:
        caller = self.recall(state, CALLER, 0)
        return None if type(caller) is int and 0 <= caller < len(state.players) else "its caller is no seat."
