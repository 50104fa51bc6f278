import os
import shutil

import pytest

from helpers.online.harness import PATIENCE, Server
from helpers.online.player import Player

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def common_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("online"), odd_rules=True, max_rooms_per_address=1_000)
    yield server
    server.kill()


@pytest.fixture
def server(common_server):
    """One server for all the tests that need no options of their own. It must log no error."""
    common_server.errors.write_text("")
    yield common_server
    common_server.sockets.close()
    assert common_server.errors.read_text() == ""


@pytest.fixture
def serve(tmp_path):
    """Starts a server for this test alone."""
    servers = []

    def start(**options):
        servers.append(Server(tmp_path, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


# Not for the session: while Playwright runs, its event loop is in the way of other tests' `asyncio.run`.
@pytest.fixture(scope="module")
def chromium():
    give_up = pytest.fail if os.environ.get("UNOENGINE_REQUIRE_BROWSER") == "1" else pytest.skip
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        give_up("Chromium isn't on PATH: install it to run the browser tests.")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up('Playwright is missing: run pip install ".[dev]" to run the browser tests.')
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def player(chromium):
    players = []

    def make(viewport=None, locale="en-US"):
        players.append(Player(chromium, viewport or {"width": 1000, "height": 680}, locale))
        return players[-1]

    yield make
    for each in players:
        each.context.close()
    assert [error for each in players for error in each.errors] == []


@pytest.fixture
def phone(player):
    return player({"width": 390, "height": 760})


@pytest.fixture
def still_phone(phone):
    """Its clock stands still, so that two taps are 150 ms apart however busy the machine is."""
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(3_600)
    return phone
