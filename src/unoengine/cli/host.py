"""One sitting at a game: who is asked when, against bots or with several people at one keyboard.

Before the seat on turn moves, the humans get their chance to act out of turn, and then the bots.
"""

import contextlib
import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from typing import NoReturn

from rich.text import Text

import unoengine as uno
from unoengine import Action, CallUno, Catch, EndMatch, Message, NotationError, Phase, Room, State, legal_actions
from unoengine.cli.desk import Desk, Hide, Quit
from unoengine.cli.game import Game
from unoengine.cli.menu import Menu, no_entry, numbered, read_action
from unoengine.cli.terminal import Terminal, echo, flow, on_stop, text
from unoengine.language.words import parts_of
from unoengine.model.messages import as_message, either, every
from unoengine.model.names import name_key

_join_command = subprocess.list2cmdline if os.name == "nt" else shlex.join

# Some rounds never end, so after this many bot moves in a row a human is asked whether to go on.
_MOST_BOT_MOVES = 2_000
_DECLINING = Message("no, n, back")


def sit(game: Game, terminal: Terminal, *, delay: float, options: Sequence[str]) -> int:
    """Play until the match ends or the players leave, and return the exit status. Resuming needs `options`."""
    status = 0

    def stop(number: int, frame: object) -> NoReturn:
        nonlocal status
        status = 128 + number
        raise Quit

    try:
        with contextlib.suppress(Quit, EOFError), terminal.session(), on_stop(stop):
            (Host if len(game.humans) == 1 else PassAndPlay)(game, terminal, delay).run()
    finally:
        if game.path or not game.state.is_over:
            with on_stop(signal.SIG_IGN):
                path = str(game.save_anywhere())
            saved, words = Message("Saved. To play on: {command}"), ["play", "--resume"]
            if game.state.is_over:
                saved, words = Message("Saved. To look back: {command}"), ["replay"]
            command = _join_command(["unoengine", *words, path, *options])
            with contextlib.suppress(OSError):  # The window was closed.
                echo(terminal.words.say(Message(saved, command=command)))
    if (state := game.state).is_over:
        who = every(state.players[seat] for seat in state.winners)
        verdict = Message.counted("{names} wins the match!", "{names} share the match!", len(state.winners), names=who)
        if game.seconds_left == 0:
            verdict = Message("Time is up. {verdict}", verdict=verdict)
        places = [text(f"{line.place}. {state.players[line.seat]} ({line.score})") for line in uno.standings(state)]
        below = [text(""), terminal.text(verdict, "bold green"), *flow(places, terminal.width, gap=3)]
        terminal.add(Desk(game, terminal).scene(None, since=state.step - 1).lines(terminal, below, full_size=True))
    return status


class Host:
    """For one human. The game stops whenever that seat could act, which tells the bots nothing."""

    def __init__(self, game: Game, terminal: Terminal, delay: float) -> None:
        self.game, self.terminal, self.delay = game, terminal, delay
        self.desk = Desk(game, terminal)
        self._declined: object = None
        # Whose view the screen has.
        self.viewer = game.humans[0] if len(game.humans) == 1 else None

    @property
    def state(self) -> State:
        return self.game.state

    def run(self) -> None:
        """Play until the match is over, unless `Quit` or `EOFError` is raised."""
        bot_moves = 0
        while not self.state.is_over:
            if self.game.seconds_left == 0:
                self.game.move(EndMatch())
            elif self.state.phase is Phase.ROUND_OVER:
                self._pause(Message("The round is over."), Message("Deal the next round"))
                self.game.move(EndMatch() if self.game.seconds_left == 0 else uno.default_action(self.state))
                bot_moves = 0
            elif bot_moves == _MOST_BOT_MOVES:
                news = Message("The bots have made {count} moves in a row.", count=bot_moves)
                self._pause(news, Message("Let them play on"))
                bot_moves = 0
            elif action := self.interruption():
                self.human_acts(action)
            elif self.game.seconds_left == 0:
                continue
            elif room := self.game.room.move_bot():
                self.bot_acts(room)
                bot_moves += 1
            else:
                self.turn()
                bot_moves = 0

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
            waiting = self.terminal.text(Message("{name} is to play.", name=self.state.players[self.state.turn]), "dim")
            self.terminal.show(self.desk.scene(self.viewer).lines(self.terminal, [waiting, Text(), Text()]))
            self.terminal.wait(self.delay)
        self.game.move(room)

    def choose(self, seat: int, chances: Sequence[Action] | None = None) -> Action | None:
        """Ask a seat for its move. If it is only offered `chances`, it may decline."""
        seen, name = uno.view(self.state, seat), self.state.players[seat]
        menu = Menu.of(seen, self.terminal, seen.legal_actions if chances is None else chances)
        if chances:
            question = Message("{name}, you may cut in, or press Enter to go on.", name=name)
        elif chances is not None:
            question = Message("{name}, you have no move now: press Enter to go on.", name=name)
        elif seen.prompt:
            question = Message("{name}: {question}", name=name, question=as_message(seen.prompt.question))
        else:
            question = Message("{name}, your move.", name=name)
        naming = Message("Name a color for {card}, or press Enter to go back.")
        if seen.rules.deck.has_suits:
            naming = Message("Name a suit for {card}, or press Enter to go back.")
        while True:
            action = self._ask(menu, question, optional=chances is not None)
            colors = menu.colors_for(action)
            if not (colors and colors.wild):
                return action
            if play := self._ask(colors, Message(naming, card=colors.wild.card)):
                return play

    def _ask(self, menu: Menu, question: Message, *, optional: bool = True) -> Action | None:
        def read(line: str) -> Action | None:
            return None if optional and name_key(line) in ("", *self.desk.words(_DECLINING)) else menu.read(line)

        lines = [self.terminal.text(question, "bold"), *menu.lines()]
        return self.desk.ask(menu.view.seat, lines, read, menu)

    def _pause(self, news: Message, go_on: Message) -> None:
        def read(line: str) -> None:
            if name_key(line) not in ("", "1") and "next" not in self._verbs(line):
                raise NotationError(Message("Press Enter to go on, or type quit."))

        self.desk.ask(self.viewer, self._enter_menu(news, go_on), read)

    def _enter_menu(self, title: Message, go_on: Message, *others: Message) -> list[Text]:
        """A title over a menu whose first entry Enter picks."""
        labels = map(self.terminal.text, [Message("{entry} (Enter)", entry=go_on), *others])
        return [self.terminal.text(title, "bold"), *numbered(enumerate(labels, 1), self.terminal.width)]

    def _verbs(self, line: str) -> set[str]:
        return parts_of(line, self.terminal.words).get("verb", set())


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
        may_cut_in = self._may_cut_in() and set(self.game.humans) & set(state.in_play)
        if state.turn not in self.game.humans and not may_cut_in:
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
        nobody_cuts_in = not self._may_cut_in() or (mid_move and state.exposed is None)
        if state.is_round_live and state.turn == seat and nobody_cuts_in:
            return
        if state.is_round_live and any(seat in (event.audience or ()) for event in state.events):
            with contextlib.suppress(Hide):
                self._pause(Message("For {name} only.", name=state.players[seat]), Message("Hide the hand"))
        self._cover()

    def bot_acts(self, room: Room) -> None:
        if self.viewer is not None:
            self._cover()
        super().bot_acts(room)

    def _cover(self) -> None:
        self.viewer = None
        self.terminal.cover()

    def _may_cut_in(self) -> bool:
        """Whether somebody might act out of turn, for all that the table knows."""
        state = self.state
        return state.exposed is not None or state.rules.offers_off_turn

    def _cover_screen(self) -> Action | int | None:
        """An action taken in the open, a seat that wants to see its hand first, or `None` to go on."""
        state, humans = self.state, self.game.humans
        names, on_turn = state.players, state.players[state.turn]
        others = [seat for seat in humans if seat != state.turn and seat in state.in_play]
        seats = {str(key): seat for key, seat in enumerate([state.turn, *others], 1)}
        seats = {name_key(names[seat]): seat for seat in seats.values()} | seats

        def read(line: str) -> Action | int | None:
            typed = name_key(line)
            if not typed or typed in seats:
                return None if seats.get(typed, state.turn) == state.turn else seats[typed]
            if typed.isdecimal():
                raise no_entry(typed)
            return self._open_action(line)

        title, go_on = Message("{name} is next.", name=on_turn), Message("Let {name} play", name=on_turn)
        if state.turn in humans:
            title = Message("Pass the keyboard to {name}.", name=on_turn)
            go_on = Message("Show {name}'s hand", name=on_turn)
        cutting_in = [Message("{name}, out of turn", name=names[seat]) for seat in others if self._may_cut_in()]
        lines = self._enter_menu(title, go_on, *cutting_in)
        if state.exposed is not None:
            silent = names[state.exposed]
            catchers = [names[seat] for seat in humans if seat != state.exposed and seat in state.in_play]
            ways = [f"'{silent} {state.rules.call.lower()}'"] * (state.exposed in humans)
            ways += [Message("'{name} catch {other}'", name=name, other=silent) for name in catchers[:2]]
            lines.append(self.terminal.text(Message("Be quick! Type {items}.", items=either(ways)), "bold magenta"))
        return self.desk.ask(None, lines, read, words=[word for word in seats if not word.isdecimal()])

    def _open_action(self, line: str) -> Action:
        state = self.state
        action = read_action(uno.view(state, None), line, self.terminal.language)
        if self._verbs(line) == {"uno"} and state.exposed is not None and state.exposed in self.game.humans:
            action = CallUno(state.exposed)
        seat = getattr(action, "seat", None)
        if seat not in self.game.humans:
            raise NotationError(Message("Start with your own name, or press Enter to go on."))
        name = state.players[seat]
        if seat == state.turn and not isinstance(action, CallUno | Catch):
            key = Message("Press Enter to see {name}'s hand. Anyone else starts with their own name.")
            raise NotationError(Message(key, name=name))
        if action not in legal_actions(state, seat):
            # The refusal itself could reveal that seat's cards, and everyone is watching.
            raise NotationError(Message("{name} can't do that now.", name=name))
        return action
