"""The command that starts the server."""

import argparse
import contextlib
import socket
import sqlite3
import sys
from collections.abc import Mapping
from pathlib import Path

try:
    import attrs
    import uvicorn
    import websockets  # noqa: F401  # Without it uvicorn starts, and then refuses every socket.

    import unoengine as uno

    from .app import create_app
    from .settings import Settings
    from .store import Store
except ModuleNotFoundError as error:
    sys.exit(f'{error.name} is missing. In a clone of unoengine, run: pip install ".[online]"')

# Up to here an oversized message gets its error. Past it, uvicorn closes the socket without reading on.
_MAX_FRAME_BYTES = 65_536
# The open files that aren't players' sockets: the database, requests for the page, and sockets being refused.
_SPARE_FILES = 128


def main(rulesets: Mapping[str, uno.Ruleset] = uno.PRESETS) -> None:
    """Read the command line and serve. Pass `rulesets` to offer house rules of your own."""
    options = vars(_parser().parse_args())
    host, port, files, proxies = map(options.pop, ("host", "port", "rules", "forwarded_allow_ips"))
    options["max_connections"] = _sockets_allowed(options["max_connections"])
    try:
        extra = {Path(file).stem: uno.load_rules(file) for file in files}
        settings = Settings(rulesets={**rulesets, **extra}, **options)
        Store(settings).close()
    except ValueError as error:
        sys.exit(str(error))
    except sqlite3.Error as error:
        sys.exit(f"{options['database']} can't be used ({error}): name another file with --database.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        sys.exit(f"Can't listen on {host} port {port} ({error}): try another --port.")
    # Accepted sockets inherit this. Without it, the table that follows an acknowledgment waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    config = uvicorn.Config(
        create_app(settings),
        ws="websockets-sansio",
        ws_max_size=_MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        forwarded_allow_ips=proxies,
        log_level="warning",
        timeout_graceful_shutdown=2,
        headers=[("Cache-Control", "no-cache")],
    )
    print(f"Play at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _sockets_allowed(wanted: int) -> int:
    """A socket past the system's limit on open files would hang, so raise that limit, or else lower ours."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted + _SPARE_FILES if hard == resource.RLIM_INFINITY else min(wanted + _SPARE_FILES, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    if (allowed := min(wanted, max(files - _SPARE_FILES, files // 2))) < wanted:
        print(f"ulimit -n is {files:,}, so the server is full at {allowed:,} sockets.", file=sys.stderr)
    return allowed


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description="Serve the web game.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free port (%(default)s)")
    parser.add_argument("--database", default=Settings().database, metavar="FILE", help="the rooms (%(default)s)")
    parser.add_argument("--rules", action="append", default=[], metavar="FILE", help="a rule file to add to the menu")
    parser.add_argument("--forwarded-allow-ips", metavar="LIST", help="proxies trusted to name the client (loopback)")
    for field in attrs.fields(Settings):
        if doc := field.metadata.get("doc"):
            flag = "--" + field.name.replace("_", "-")
            parser.add_argument(
                flag, type=type(field.default), default=field.default, metavar="N", help=doc + " (%(default)g)"
            )
    return parser


if __name__ == "__main__":
    main()
