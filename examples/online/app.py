"""The Starlette application: the page, its menu, and the socket."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import unoengine as uno

from .browser import Browser
from .lobby import Lobby
from .menu import menu
from .messages import Problem
from .session import Session
from .settings import Settings
from .store import Store

_SECONDS_TO_TAKE_A_SEAT = 30


def create_app(settings: Settings) -> Starlette:
    browsers: set[Browser] = set()

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Lobby]]:
        with contextlib.closing(Store(settings)) as store:
            lobby = Lobby(store, settings)
            sweeper = asyncio.create_task(lobby.sweep())
            yield {"lobby": lobby}
            sweeper.cancel()

    async def get_room(request: Request) -> JSONResponse:
        """Whether a link leads anywhere, so that the page can say so before it asks for a name."""
        try:
            request.state.lobby.find_private(request.query_params.get("room", ""))
        except Problem as error:
            return JSONResponse({"code": error.code, "message": str(error)}, 404)
        return JSONResponse({})

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        language = next((tag for tag in uno.LANGUAGES if tag == socket.query_params.get("language")), "en")
        browser = Browser(socket.client.host if socket.client else "", language, settings.max_messages_per_second)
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
        Route("/menu.json", JSONResponse(menu(settings)), methods=["GET"]),
        Route("/room.json", get_room),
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
