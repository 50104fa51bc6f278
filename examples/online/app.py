"""The Starlette application: the page, its menu, and the socket."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from .browser import Browser
from .lobby import Lobby
from .menu import menu
from .session import Session
from .settings import Settings
from .store import Store

_SECONDS_TO_TAKE_A_SEAT = 30
_SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


def create_app(settings: Settings) -> Starlette:
    browsers: set[Browser] = set()
    choices = menu(settings)

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Lobby]]:
        with contextlib.closing(Store(settings.database, settings.plugins)) as store:
            lobby = Lobby(store, settings)
            sweeper = asyncio.create_task(_sweep(lobby))
            yield {"lobby": lobby}
            sweeper.cancel()

    async def get_menu(request: Request) -> JSONResponse:
        return JSONResponse(choices)

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        browser = Browser(socket.client.host if socket.client else "", settings.max_messages_per_second)
        if len(browsers) >= settings.max_connections:
            browser.refuse("server_full", "The server is full. Try again later.")
            browser.close()
        browsers.add(browser)
        session = Session(socket.state.lobby, browser)
        writer = asyncio.create_task(_write(socket, browser))
        try:
            await _read(socket, session, browser)
        finally:
            browsers.remove(browser)
            session.end()
            browser.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(writer, 5)

    routes = [
        Route("/menu.json", get_menu),
        WebSocketRoute("/socket", connect),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=routes, lifespan=lifespan)


async def _read(socket: WebSocket, session: Session, browser: Browser) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_TAKE_A_SEAT) as limit:
            while not browser.closed:
                event = await socket.receive()
                if event["type"] == "websocket.disconnect" or browser.closed:
                    return
                session.receive(event.get("text"))
                if session.host is not None:
                    limit.reschedule(None)
                await asyncio.sleep(0)  # A socket with many messages waiting takes turns with the others.


async def _write(socket: WebSocket, browser: Browser) -> None:
    # uvicorn raises RuntimeError for a send on a socket that it has just closed itself.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while (text := await browser.next_text()) is not None:
            await socket.send_text(text)
        await socket.close()


async def _sweep(lobby: Lobby) -> None:
    while True:
        try:
            lobby.sweep()
        except sqlite3.Error:
            log.exception("Old rooms couldn't be deleted.")
        await asyncio.sleep(min(_SWEEP_SECONDS, lobby.settings.expiry_seconds / 4))
