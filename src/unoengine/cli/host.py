"""Who is asked when: against bots, or with several people at one keyboard.

Before the seat on turn moves, the humans get their chance to act out of turn, and then the bots.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from rich.text import Text

import unoengine as uno
from unoengine import Action, CallUno, Catch, EndMatch, NotationError, Phase, Room, State, legal_actions
from unoengine.cli.cards import card_name
from unoengine.cli.desk import Desk, Hide
from unoengine.cli.game import Game
from unoengine.cli.menu import Menu, numbered, read_action
from unoengine.cli.saves import SaveFile
from unoengine.cli.terminal import Terminal, text
from unoengine.model.errors import listing
from unoengine.model.names import name_key

# Some rounds never end, so bots that are left to themselves stop for a human now and then.
_LONGEST_RUN = 2_000


class Host:
    """For one human. The game stops whenever that seat could act, which tells the bots nothing."""

    def __init__(self, game: Game, terminal: Terminal, file: SaveFile, delay: float) -> None:
        self.game, self.terminal, self.delay = game, terminal, delay
        self.desk = Desk(game, terminal, file)
        self._declined: object = None
        # Whose view the screen has.
        self.viewer = game.humans[0] if len(game.humans) == 1 else None

    @property
    def state(self) -> State:
        return self.game.state

    def run(self) -> None:
        """Play until the match is over, unless `Quit` or `EOFError` is raised."""
        run = 0
        while not self.state.is_over:
            if self.game.seconds_left == 0:
                self.game.move(EndMatch())
            elif self.state.phase is Phase.ROUND_OVER:
                self._pause("The round is over.", "Deal the next round")
                self.game.move(EndMatch() if self.game.seconds_left == 0 else uno.default_action(self.state))
                run = 0
            elif run == _LONGEST_RUN:
                self._pause(f"The bots have made {run:,} moves in a row.", "Let them play on")
                run = 0
            elif action := self.interruption():
                self.human_acts(action)
            elif self.game.seconds_left == 0:
                continue
            elif room := self.game.room.move_bot():
                self.bot_acts(room)
                run += 1
            else:
                self.turn()
                run = 0

    def interruption(self) -> Action | None:
        """Give the humans their chance to act before the seat on turn, and before the bots."""
        state, seat = self.state, self.game.humans[0]
        chances = legal_actions(state, seat)
        if state.turn == seat:
            # The turn's own menu has these too, but by then a bot may have been quicker.
            chances = tuple(a for a in chances if state.exposed is not None and isinstance(a, CallUno | Catch))
        if not chances:
            self._declined = None
        elif (offer := (chances, state.discard_pile)) != self._declined:
            if action := self.choose(seat, chances):
                return action
            self._declined = offer
        return None

    def turn(self) -> None:
        if action := self.choose(self.state.turn):
            self.human_acts(action)

    def human_acts(self, action: Action) -> None:
        self.game.move(action)

    def bot_acts(self, room: Room) -> None:
        if self.terminal.live and self.delay:
            waiting = text(f"{self.state.players[self.state.turn]} is to play…", "dim")
            self.terminal.show(self.desk.scene(self.viewer).lines(self.terminal, [waiting, Text(), Text()]))
            self.terminal.wait(self.delay)
        self.game.move(room)

    def choose(self, seat: int, chances: Sequence[Action] | None = None) -> Action | None:
        """Ask a seat for its move. If it is only offered `chances`, it may decline."""
        seen, name, language = uno.view(self.state, seat), self.state.players[seat], self.terminal.language
        menu = Menu.of(seen, language, seen.legal_actions if chances is None else chances)
        if chances is None:
            question = f"{name}: {uno.say(seen.prompt, seen, language)}" if seen.prompt else f"{name}, your move."
        else:
            question = f"{name}, {'you may cut in, or' if chances else 'you have no move now:'} press Enter to go on."
        while True:
            action = self._ask(menu, text(question, "bold"), optional=chances is not None)
            colors = menu.colors_for(action)
            if not (colors and colors.wild):
                return action
            what = f"Name a {'suit' if seen.rules.deck.has_suits else 'color'} for "
            wild = card_name(colors.wild.card, seen, language)
            if play := self._ask(colors, Text.assemble((what, "bold"), wild, ", or press Enter to go back.")):
                return play

    def _ask(self, menu: Menu, question: Text, *, optional: bool = True) -> Action | None:
        def read(line: str) -> Action | None:
            return None if optional and name_key(line) in ("", "no", "n", "back") else menu.read(line)

        lines = [question, *menu.lines(self.terminal.width)]
        return self.desk.ask(menu.view.seat, lines, read, keys=menu.keys, follow_up=bool(menu.wild))

    def _pause(self, news: str, go_on: str) -> None:
        def read(line: str) -> None:
            if name_key(line) not in ("", "1", "next", "deal"):
                raise NotationError("Press Enter to go on, or type quit.")

        menu = numbered([(1, f"{go_on} (Enter)")], self.terminal.width)
        self.desk.ask(self.viewer, [text(news, "bold"), *menu], read)


class PassAndPlay(Host):
    """Several humans. When the cover screen comes up, and what it says, depends on nothing hidden."""

    def run(self) -> None:
        try:
            super().run()
        finally:
            if self.viewer is not None and not self.terminal.live:
                self._cover()

    def interruption(self) -> Action | None:
        state = self.state
        if self.viewer is not None:
            return None
        if state.turn not in self.game.humans and not (self._is_open() and set(self.game.humans) & set(state.in_play)):
            return None
        while isinstance(answer := self._cover_screen(), int):
            with contextlib.suppress(Hide):
                self.viewer = answer
                if action := self.choose(answer, legal_actions(state, answer)):
                    return action
            self._cover()
        return answer

    def turn(self) -> None:
        self.viewer = self.state.turn
        try:
            super().turn()
        except Hide:
            self._cover()

    def human_acts(self, action: Action) -> None:
        before, seat = self.state, self.viewer
        self.game.move(action)
        state = self.state
        if seat is None:
            return
        mid_move = state.decision == before.decision or state.phase in (Phase.DRAWN, Phase.CHOOSE)
        if state.is_round_live and state.turn == seat and (not self._is_open() or (mid_move and state.exposed is None)):
            return
        if state.is_round_live and any(seat in (event.audience or ()) for event in state.events):
            with contextlib.suppress(Hide):
                self._pause(f"For {state.players[seat]} only.", "Hide the hand")
        self._cover()

    def bot_acts(self, room: Room) -> None:
        if self.viewer is not None:
            self._cover()
        super().bot_acts(room)

    def _cover(self) -> None:
        self.viewer = None
        self.terminal.cover()

    def _is_open(self) -> bool:
        """Whether somebody might act out of turn, for all that the table knows."""
        state = self.state
        return state.exposed is not None or state.rules.offers_off_turn

    def _cover_screen(self) -> Action | int | None:
        """An action taken in the open, a seat that wants to see its hand first, or `None` to go on."""
        state, humans = self.state, self.game.humans
        names, is_open = state.players, self._is_open()
        on_turn = names[state.turn]
        others = [seat for seat in humans if seat != state.turn and seat in state.in_play]
        seats = {str(key): seat for key, seat in enumerate([state.turn, *others], 1)}
        seats = {name_key(names[seat]): seat for seat in seats.values()} | seats

        def read(line: str) -> Action | int | None:
            typed = name_key(line)
            if not typed or typed in seats:
                return None if seats.get(typed, state.turn) == state.turn else seats[typed]
            if typed.isdecimal():
                raise NotationError(f"The menu has no [{typed}].")
            return self._open_action(line)

        go_on = f"Show {on_turn}'s hand" if state.turn in humans else f"Let {on_turn} play"
        entries = [("1", text(f"{go_on} (Enter)"))]
        entries += [(str(key), text(f"{names[seat]}, out of turn")) for key, seat in enumerate(others, 2) if is_open]
        title = f"Pass the keyboard to {on_turn}." if state.turn in humans else f"{on_turn} is next."
        lines = [text(title, "bold"), *numbered(entries, self.terminal.width)]
        if state.exposed is not None:
            catchers = [seat for seat in humans if seat != state.exposed and seat in state.in_play]
            ways = [f"{names[state.exposed]} uno"] * (state.exposed in humans)
            ways += [f"{names[seat]} catch" for seat in catchers[:2]]
            lines.append(text(f"Be quick! Type {listing(map(repr, ways))}.", "bold magenta"))
        return self.desk.ask(None, lines, read, words=[word for word in seats if not word.isdecimal()])

    def _open_action(self, line: str) -> Action:
        state = self.state
        action = read_action(uno.view(state, None), line, self.terminal.language)
        if name_key(line).rstrip("!") == "uno" and state.exposed is not None and state.exposed in self.game.humans:
            action = CallUno(state.exposed)
        seat = getattr(action, "seat", None)
        if seat not in self.game.humans:
            raise NotationError("Start with your own name, or press Enter to go on.")
        name = state.players[seat]
        if seat == state.turn and not isinstance(action, CallUno | Catch):
            raise NotationError(f"Press Enter to see {name}'s hand. Anyone else starts with their own name.")
        if action not in legal_actions(state, seat):
            # Not the refusal's own words: they are for that seat, and everyone is watching.
            raise NotationError(f"{name} can't do that now.")
        return action
