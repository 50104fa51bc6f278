"""The Starlette application: the page, its menu, and the socket."""

import asyncio
import contextlib
import functools
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from . import robots
from .browser import Browser
from .languages import Language, preferred
from .lobby import Lobby
from .menu import menu
from .messages import Problem
from .session import Session
from .settings import Settings
from .store import Store

_SECONDS_TO_TAKE_A_SEAT = 30
# On Windows, Python reads these from the registry, where they may be wrong. A browser then refuses the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> Starlette:
    browsers: set[Browser] = set()
    menu_in = functools.cache(functools.partial(menu, settings))
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Lobby]]:
        with contextlib.closing(Store(settings)) as store:
            lobby = Lobby(store, settings)
            sweeper = asyncio.create_task(lobby.sweep())
            # Not at once: after a restart, the players who are reconnecting come first.
            compiler = asyncio.get_running_loop().call_later(settings.compile_seconds, robots.compile_kernel)
            yield {"lobby": lobby}
            compiler.cancel()
            sweeper.cancel()

    async def get_menu(request: Request) -> JSONResponse:
        return JSONResponse(menu_in(_language(request)))

    async def get_room(request: Request) -> JSONResponse:
        """Whether a link leads to a free seat, so that the page can say so before it asks for a name."""
        try:
            request.state.lobby.find_private(request.query_params.get("room", "")).game.check_space()
        except Problem as error:
            answer = {"code": error.code, "message": _language(request).tell(error.message)}
            return JSONResponse(answer, 200 if error.code == "table_full" else 404)
        return JSONResponse({})

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        address = socket.client.host if socket.client else ""
        browser = Browser(address, _language(socket), settings.max_messages_per_second)
        if len(browsers) >= settings.max_connections:
            browser.refuse(Problem("server_full", "The server is full. Try again later."))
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
        Route("/room.json", get_room),
        WebSocketRoute("/socket", connect),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=routes, lifespan=lifespan)


def _language(connection: HTTPConnection) -> Language:
    return preferred(connection.query_params.getlist("language"))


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
