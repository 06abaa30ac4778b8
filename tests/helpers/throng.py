"""More pages and tables than there could be browsers and threads for: bare sockets, all on loopback."""

import socket
from contextlib import ExitStack
from functools import partial

from bunco.messages import topic_from, topic_to
from hub.access.descriptors import raise_limit
from tests.helpers.programs import RunningHub

ROUTER = "127.0.0.7"  # the one address that a hall's phones share


def hub_with_descriptors(start, folder, limits, broker="embedded"):
    """`limits` is soft:hard."""
    return RunningHub(partial(start, before=["prlimit", f"--nofile={limits}"]), folder / "hub", broker)


def packet(kind, *parts):
    body = b"".join(parts)
    assert len(body) < 128
    return bytes([kind, len(body)]) + body


def string(text):
    return len(text).to_bytes(2) + text.encode()


class Line:
    """One connection, and all that it has heard."""

    def __init__(self, connection):
        self.connection, self.heard = connection, b""

    def hears(self, words):
        """Reads on until it hears them, or the hub hangs up."""
        while words not in self.heard and (more := self._read()):
            self.heard += more
        return words in self.heard

    def _read(self):
        try:
            return self.connection.recv(1 << 16)
        except ConnectionError:
            return b""

    def report(self, login):
        """As a table does, which the hub answers with an assignment."""
        self.connection.sendall(packet(0x30, string(topic_from(login.user, "report")), b'{"version":"1"}'))


class Throng(ExitStack):
    def __init__(self, port):
        super().__init__()
        raise_limit()
        self._port = port

    def says(self, words, source=ROUTER, port=None):
        connection = self.enter_context(socket.create_connection(("127.0.0.1", port or self._port), 30, (source, 0)))
        connection.sendall(words)
        return Line(connection)

    def page(self, path, cookie="", source=ROUTER):
        return self.says(f"GET {path} HTTP/1.1\r\nHost: hub\r\nCookie: {cookie}\r\n\r\n".encode(), source)

    def dawdlers(self, count):
        """Connections from many addresses that say nothing, or stop in the middle of a request."""
        post = (
            b"POST /api/sign-in HTTP/1.1\r\nHost: hub\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{"
        )
        for n in range(count):
            self.says((b"", b"GET /me HT", post)[n % 3], f"127.0.0.{7 + n % 50}")

    def table(self, login, client_id=""):
        """Logged in, and subscribed to its assignments."""
        hello = [string("MQTT"), b"\4\xc2\0\0", *map(string, (client_id, login.user, login.password))]
        line = self.says(packet(0x10, *hello), port=login.port)
        assert line.hears(b"\x20\2\0\0"), f"{login.user} was not admitted"
        line.connection.sendall(packet(0x82, b"\0\1", string(topic_to(login.user)), b"\0"))
        assert line.hears(b"\x90\3\0\1\0")
        return line
