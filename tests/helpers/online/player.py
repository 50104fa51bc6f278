"""A person at a real browser."""

import json

from helpers.online.harness import PATIENCE


class Player:
    """A browser of its own, with every frame that it got and `sent`."""

    def __init__(self, chromium, viewport, locale):
        self.context = chromium.new_context(viewport=viewport, locale=locale, has_touch=True, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.game = self.context.new_page()
        self.sockets, self.frames, self.sent, self.errors = [], [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("websocket", self._listen)

    def _listen(self, socket):
        self.sockets.append(socket)
        socket.on("framereceived", lambda text: self.frames.append(json.loads(text)))
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def __call__(self, selector):
        return self.game.locator(selector)

    @property
    def room(self):
        return next(frame["room"] for frame in reversed(self.frames) if frame["type"] == "seated")

    def sit_at(self, server, state, url=None, **options):
        """Take the first seat at this state. Returns a client for each other person."""
        room, tokens = server.lay(state, **options)
        # Not the game's own page, which would race to take back an earlier seat.
        self.page.goto(f"{url or server.url}icon.svg")
        self.page.evaluate("seat => history.replaceState(seat, '', './')", {"room": room, "token": tokens[0]})
        self.page.reload()
        self("#table").wait_for()
        others = [
            token for seat, token in enumerate(tokens) if token != tokens[0] and seat not in options.get("bots", ())
        ]
        return [server.enter("resume", room=room, token=token) for token in others]

    def hand(self):
        return self("#hand .card").evaluate_all("cards => cards.map(card => card.title)")

    def wait_for_step(self, step):
        self.game.wait_for_function("step => document.getElementById('table').dataset.step >= step", arg=step)

    def move(self):
        """Click a playable card or else a button, and wait for the table to change."""
        step = int(self("#table").get_attribute("data-step"))
        classes = self("#hand .playable").evaluate_all("cards => cards.map(card => card.className)")
        if not classes:
            self("#buttons button").first.click()
        else:
            if self("#uno").get_attribute("aria-disabled") == "false":
                self("#uno").click()
            self("#hand .playable").first.click()
            if "wild" in classes[0]:
                self("#colors button").nth(step % 4).click()
        self.wait_for_step(step + 1)
