"""A reverse proxy on loopback, whose line can be held up or left dead."""

import contextlib
import socket
import socketserver
import threading


class Proxy(socketserver.ThreadingTCPServer):
    """Forwards to a port, naming `client` in each connection's X-Forwarded-For.

    While `flowing` is clear, nothing passes and nothing is closed.
    """

    daemon_threads = True
    block_on_close = False

    def __init__(self, target, client="192.0.2.1"):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target, self.client = target, client
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.flowing = threading.Event()
        self.flowing.set()
        self.connections = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def go_dead(self):
        """The connections that are open now never pass anything again, and the others wait for `flowing`."""
        self.flowing.clear()
        for connection in self.connections:
            connection.dead = True


class _Connection(socketserver.BaseRequestHandler):
    dead = False

    def handle(self):
        self.server.connections.append(self)
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as upstream:
            threading.Thread(target=self._pump, args=(upstream, self.request), daemon=True).start()
            self._pump(self.request, upstream, f"X-Forwarded-For: {self.server.client}\r\n".encode())

    def _pump(self, source, sink, header=b""):
        with contextlib.suppress(OSError):
            while data := source.recv(65_536):
                self.server.flowing.wait()
                if not self.dead:
                    sink.sendall(data.replace(b"\r\n", b"\r\n" + header, 1))
                header = b""
            if not self.dead:
                sink.shutdown(socket.SHUT_RDWR)
