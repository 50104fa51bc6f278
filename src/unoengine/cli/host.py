"""Who is asked when: against bots, or with several people at one keyboard.

Before the seat on turn moves, the humans get their chance to act out of turn, and then the bots.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from rich.text import Text

from unoengine import (
    Action,
    CallUno,
    Catch,
    Color,
    EndMatch,
    IllegalAction,
    NotationError,
    Phase,
    Play,
    State,
    default_action,
    legal_actions,
    view,
    why_not,
)
from unoengine.cli.desk import Desk, Hide
from unoengine.cli.game import Game
from unoengine.cli.menu import Menu, normal, numbered, read_action
from unoengine.cli.saves import SaveFile
from unoengine.cli.screen import card_name, color_name
from unoengine.cli.terminal import Terminal, text
from unoengine.model.errors import listing

# Some rounds never end, so bots that are left to themselves stop for a human now and then.
_LONGEST_RUN = 2_000


def host(game: Game, terminal: Terminal, file: SaveFile, *, delay: float) -> None:
    """Play until the match is over, unless `Quit` or `EOFError` is raised."""
    (_Solo if len(game.humans) == 1 else _PassAndPlay)(game, terminal, file, delay).run()


def result(game: Game, terminal: Terminal, file: SaveFile) -> list[Text]:
    """The last screen of a finished match."""
    state = game.state
    winners = listing((state.players[seat] for seat in state.winners), "and")
    verdict = f"{winners} {'share' if len(state.winners) > 1 else 'wins'} the match!"
    scene = Desk(game, terminal, file).scene(
        None, [Text(), text("Time is up. " * (game.seconds_left == 0) + verdict, "bold green")], since=state.step - 1
    )
    return scene.lines(terminal)


class _Host:
    def __init__(self, game: Game, terminal: Terminal, file: SaveFile, delay: float) -> None:
        self.game = game
        self.terminal = terminal
        self.desk = Desk(game, terminal, file)
        self.delay = delay
        # Whose view the screen has.
        self.viewer: int | None = None

    @property
    def state(self) -> State:
        return self.game.state

    def run(self) -> None:
        run = 0
        while not self.state.is_over:
            if self.game.seconds_left == 0:
                self.game.act(EndMatch())
            elif self.state.phase is Phase.ROUND_OVER:
                self._pause("The round is over.", "Deal the next round")
                self.game.act(EndMatch() if self.game.seconds_left == 0 else default_action(self.state))
                run = 0
            elif run == _LONGEST_RUN:
                self._pause(f"The bots have made {run:,} moves in a row.", "Let them play on")
                run = 0
            elif action := self.interruption():
                self.human_acts(action)
            elif self.game.seconds_left == 0:
                continue
            elif action := self.game.bot_action():
                self.bot_acts(action)
                run += 1
            else:
                self.turn()
                run = 0

    def interruption(self) -> Action | None:
        """Give the humans their chance to act before the seat on turn, and before the bots."""
        raise NotImplementedError

    def turn(self) -> None:
        if action := self.choose(self.state.turn):
            self.human_acts(action)

    def human_acts(self, action: Action) -> None:
        self.game.act(action)

    def bot_acts(self, action: Action) -> None:
        if self.terminal.live and self.delay:
            waiting = text(f"{self.state.players[self.state.turn]} is to play…", "dim")
            self.terminal.show(self.desk.scene(self.viewer, [waiting, Text(), Text()]).lines(self.terminal))
            self.terminal.wait(self.delay)
        self.game.act(action)

    def choose(self, seat: int, chances: Sequence[Action] | None = None) -> Action | None:
        """Ask a seat for its move. If it is only offered `chances`, it may decline."""
        seen = view(self.state, seat)
        menu = Menu.of(seen, seen.legal_actions if chances is None else chances)

        def read(line: str) -> Action | None:
            if chances is not None and normal(line) in ("", "no", "n"):
                return None
            action = menu.read(line)
            refusal = why_not(self.state, action)
            if refusal and not menu.colorings(action):
                raise IllegalAction(refusal, action)
            return action

        name = seen.players[seat]
        if chances is None:
            question = f"{name}: {seen.prompt.question}" if seen.prompt else f"{name}, your move."
        else:
            question = f"{name}, {'you may cut in, or' if chances else 'you have no move now:'} press Enter to go on."
        lines = [text(question, "bold"), *menu.lines(self.terminal.width)]
        while True:
            action = self.desk.ask(seat, lines, read, keys=menu.keys)
            if not (isinstance(action, Play) and (ways := menu.colorings(action))):
                return action
            if play := self._name_color(action, ways):
                return play

    def _name_color(self, play: Play, ways: dict[Color, Play]) -> Play | None:
        seen = view(self.state, play.seat)
        entries = [(str(key), color_name(seen, color)) for key, color in enumerate(ways, 1)]

        def read(line: str) -> Play | None:
            typed = normal(line)
            if typed in ("", "back"):
                return None
            word = typed.removesuffix("!").removesuffix(" uno")
            named = dict(zip((key for key, _ in entries), ways, strict=True)).get(word, word)
            try:
                action = read_action(seen, f"play {play.card} {named}{' uno' * (play.uno or word != typed)}")
            except NotationError:
                raise NotationError(f"Type {listing(ways)}, or its menu number.") from None
            if refusal := why_not(self.state, action):
                raise IllegalAction(refusal, action)
            assert isinstance(action, Play)
            return action

        question = Text.assemble(("Name a color for ", "bold"), card_name(play.card), ", or press Enter to go back.")
        lines = [question, *numbered(entries, self.terminal.width)]
        return self.desk.ask(play.seat, lines, read, words=map(str, ways), follow_up=True)

    def _pause(self, news: str, go_on: str) -> None:
        def read(line: str) -> None:
            if normal(line) not in ("", "1", "next", "deal"):
                raise NotationError("Press Enter to go on, or type quit.")

        menu = numbered([("1", text(f"{go_on} (Enter)"))], self.terminal.width)
        self.desk.ask(self.viewer, [text(news, "bold"), *menu], read)


class _Solo(_Host):
    """One human. The game stops whenever that seat could act, which tells the bots nothing."""

    def __init__(self, game: Game, terminal: Terminal, file: SaveFile, delay: float) -> None:
        super().__init__(game, terminal, file, delay)
        self.viewer = self.seat = game.humans[0]
        self._declined: object = None

    def interruption(self) -> Action | None:
        state = self.state
        chances = legal_actions(state, self.seat)
        if state.turn == self.seat:
            # The turn's own menu has these too, but by then a bot may have been quicker.
            chances = tuple(a for a in chances if state.exposed is not None and isinstance(a, CallUno | Catch))
        if not chances:
            self._declined = None
        elif (offer := (chances, state.discard_pile)) != self._declined:
            if action := self.choose(self.seat, chances):
                return action
            self._declined = offer
        return None


class _PassAndPlay(_Host):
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
        if self.game.bots[state.turn] and not (self._is_open() and set(self.game.humans) & set(state.in_play)):
            return None
        while True:
            answer = self._cover_screen()
            if not isinstance(answer, int):
                return answer
            with contextlib.suppress(Hide):
                self.viewer = answer
                if action := self.choose(answer, legal_actions(state, answer)):
                    return action
            self._cover()

    def turn(self) -> None:
        self.viewer = self.state.turn
        try:
            super().turn()
        except Hide:
            self._cover()

    def human_acts(self, action: Action) -> None:
        before, seat = self.state, self.viewer
        self.game.act(action)
        state = self.state
        if seat is None:
            return
        if not state.is_round_live:
            self._cover()
            return
        mid_move = state.decision == before.decision or state.phase in (Phase.DRAWN, Phase.CHOOSE)
        if state.turn == seat and (not self._is_open() or (mid_move and state.exposed is None)):
            return
        if any(seat in (event.audience or ()) for event in state.events):
            with contextlib.suppress(Hide):
                self._pause(f"For {state.players[seat]} only.", "Hide the hand")
        self._cover()

    def bot_acts(self, action: Action) -> None:
        if self.viewer is not None:
            self._cover()
        super().bot_acts(action)

    def _cover(self) -> None:
        self.viewer = None
        self.terminal.cover()

    def _is_open(self) -> bool:
        """Whether somebody might act out of turn, for all that the table knows."""
        state = self.state
        return state.exposed is not None or state.rules.offers_off_turn

    def _cover_screen(self) -> Action | int | None:
        """An action taken in the open, a seat that wants to see its hand first, or `None` to go on."""
        state, bots = self.state, self.game.bots
        names, is_open = state.players, self._is_open()
        on_turn = names[state.turn]
        others = [seat for seat in self.game.humans if seat != state.turn and seat in state.in_play]
        seats = {str(key): seat for key, seat in enumerate([state.turn, *others], 1)}
        seats = {normal(names[seat]): seat for seat in seats.values()} | seats

        def read(line: str) -> Action | int | None:
            typed = normal(line)
            if not typed or typed in seats:
                return None if seats.get(typed, state.turn) == state.turn else seats[typed]
            if typed.isdecimal():
                raise NotationError(f"The menu has no [{typed}].")
            return self._open_action(line)

        go_on = f"Let {on_turn} play" if bots[state.turn] else f"Show {on_turn}'s hand"
        entries = [("1", text(f"{go_on} (Enter)"))]
        entries += [(str(key), text(f"{names[seat]}, out of turn")) for key, seat in enumerate(others, 2) if is_open]
        title = f"{on_turn} is next." if bots[state.turn] else f"Pass the keyboard to {on_turn}."
        lines = [text(title, "bold"), *numbered(entries, self.terminal.width)]
        if state.exposed is not None:
            catchers = [seat for seat in self.game.humans if seat != state.exposed and seat in state.in_play]
            ways = [f"{names[state.exposed]} uno"] * (not bots[state.exposed])
            ways += [f"{names[seat]} catch" for seat in catchers[:2]]
            lines.append(text(f"Be quick! Type {listing(map(repr, ways))}.", "bold magenta"))
        return self.desk.ask(None, lines, read, words=[word for word in seats if not word.isdecimal()])

    def _open_action(self, line: str) -> Action:
        state = self.state
        action = read_action(view(state, None), line)
        if normal(line).rstrip("!") == "uno" and state.exposed is not None and not self.game.bots[state.exposed]:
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
