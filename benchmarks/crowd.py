"""The load for `benchmarks.hub`: tables on MQTT, pages on HTTP, and the hub itself in a process of its own."""

import asyncio
import json
import random
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import aiohttp
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from bunco.messages import HEARTBEAT_S, topic_from, topic_to
from bunco.model import new_token
from hub.settings import Settings
from plumbing import VERSION
from plumbing.link import Login

ANSWER_S = 0.15

Json = dict[str, Any]


def run_hub(settings: Settings, pipe: Connection) -> None:
    """The real hub on mock pins. It sends its code, and then the time at which each blast of the buzzer begins."""
    from gpiozero.pins.mock import MockFactory, MockPin

    from hub.room.service import open_hub
    from hub.web.app import application
    from hub.web.server import serve

    class Pin(MockPin):
        def _change_state(self, value: bool) -> bool:
            if value and self.info.name == f"GPIO{settings.pins.hub_buzzer}":
                pipe.send(time.monotonic())
            return bool(super()._change_state(value))

    async def main() -> None:
        async with open_hub(settings, MockFactory(pin_class=Pin)) as hub, serve(hub.listener, application(hub)):
            pipe.send((hub.url, hub.sign_in.code))
            ticking = asyncio.create_task(hub.keep_ticking())
            asyncio.get_running_loop().add_reader(pipe.fileno(), ticking.cancel)
            with suppress(asyncio.CancelledError):
                await ticking

    asyncio.run(main())


def connect(login: Login, topic: str, heard: Callable[[bytes], None]) -> Client:
    """A client on this thread's event loop, because 250 threads would measure only themselves."""
    client, loop = Client(CallbackAPIVersion.VERSION2, login.user), asyncio.get_running_loop()
    client.username_pw_set(login.user, login.password)
    client.on_message = lambda _client, _data, message: heard(bytes(message.payload))

    def closed(_client: Client, _data: object, connection: Any) -> None:
        loop.remove_reader(connection.fileno())

    client.on_socket_close = closed
    client.connect(login.host, login.port, keepalive=3600)
    client.subscribe(topic)
    connection = client.socket()
    assert isinstance(connection, socket.socket)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    loop.add_reader(connection.fileno(), client.loop_read)
    return client


class Table:
    """Talks as a table's Pi does: a report for each new entry or lease, and at least every two seconds."""

    def __init__(self, login: Login) -> None:
        self.thrown: list[str] = []
        self.thrown_s: list[float] = []
        self.rung_s: dict[str, float] = {}  # when it heard each bell
        self.assignment: Json = {}
        self._name, self._reported_s, self._waiting = login.user, 0.0, list[Json]()
        self.client = connect(login, topic_to(login.user), self._hear)

    @property
    def post(self) -> Json:
        return self.assignment.get("post") or {}

    def throw(self, chance: random.Random) -> None:
        """Each scores a point, so that the board's total says how many throws it has heard of."""
        self.thrown.append(new_token())
        self.thrown_s.append(time.monotonic())
        dice = [
            self.post["terms"]["target"],
            *chance.sample([n for n in range(1, 7) if n != self.post["terms"]["target"]], 2),
        ]
        self._waiting.append({"kind": "roll", "id": self.thrown[-1], "seat": 1, "dice": dice})
        self.report()

    def beat(self) -> None:
        if time.monotonic() - self._reported_s >= HEARTBEAT_S:
            self.report()

    def ring(self) -> None:
        self.client.publish(topic_from(self._name, "ring"), json.dumps({"lease": self.post["lease"], "does": "end"}))

    def report(self) -> None:
        self._reported_s = time.monotonic()
        report = {"version": VERSION, "points": [len(self.thrown), 0]} | {
            key: self.assignment[key] for key in ("night", "revision") if self.assignment
        }
        current = {"current": {"lease": self.post["lease"], "entries": self._waiting}} if self.post else {}
        self.client.publish(topic_from(self._name, "report"), json.dumps(report | current))

    def _hear(self, payload: bytes) -> None:
        """It is timed now and read later, or this one process would be measuring its own work for 250 tables."""
        asyncio.get_running_loop().call_later(ANSWER_S, self._read, payload, time.monotonic())

    def _read(self, payload: bytes, heard_s: float) -> None:
        lease, self.assignment = self.post.get("lease"), json.loads(payload)
        news = lease != self.post.get("lease")
        if self.post.get("phase") == "finishing" and self.post["bell"] not in self.rung_s:
            self.rung_s[self.post["bell"]] = heard_s
            self._waiting.append({"kind": "bell", "id": self.post["bell"]})
            news = True
        official = {entry["id"] for entry in self.post.get("sheet", ())}
        self._waiting = [entry for entry in self._waiting if entry["id"] not in official]
        if news:
            self.report()


async def watch(session: aiohttp.ClientSession, path: str, shown: Callable[[Json], None] | None = None) -> None:
    async with session.get(path, raise_for_status=True) as feed:
        async for line in feed.content:
            if shown and line.startswith(b"data: {"):
                shown(json.loads(line[6:]))
