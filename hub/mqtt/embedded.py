"""amqtt inside the hub's process, with the same passwords and topic rights as Mosquitto gets."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from bunco.messages import HUB, MAX_BYTES
from hub.access.keys import same
from hub.mqtt.rights import TABLE_READS, TABLE_WRITES, USER
from plumbing.link import in_a_url

MAX_CALLERS = 80  # it shares the process's descriptors with the pages; a larger room needs Mosquitto
LOGIN_S = 5.0


class Passwords(BaseAuthPlugin):
    """amqtt's own plugin reads its file only once, and takes 0.3 s over each login."""

    @dataclass
    class Config:
        broker: Any = None

    async def authenticate(self, *, session: Session) -> bool:
        return bool(self.config.broker.knows(session))


class _Bounded(StreamReaderAdapter):
    """amqtt would read a packet of any size."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        super().__init__(reader)
        self._transport = writer.transport

    async def read(self, n: int = -1) -> bytes:
        if not 0 <= n <= MAX_BYTES + 1000:
            self._transport.abort()
            raise ConnectionResetError
        return bytes(await super().read(n))


class _Forgetful(Broker):
    def __init__(self, config: dict[str, Any], allows: Callable[[Session, str, Action], bool]) -> None:
        super().__init__(config)
        self._allows, self._closing = allows, False
        self.callers: dict[tuple[str, int], asyncio.StreamWriter] = {}

    async def retain_message(self, *_: object, **__: object) -> None:
        """Keep nothing: amqtt hands retained messages to every client, whatever its rights."""

    async def stream_connected(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, listener_name: str
    ) -> None:
        peer = (writer.get_extra_info("peername") or ("", 0))[:2]
        if len(self.callers) < MAX_CALLERS and not self._closing:
            self.callers[peer] = writer
            login = asyncio.get_running_loop().call_later(
                LOGIN_S, lambda: None if peer in self.logged_in() else writer.close()
            )
            with suppress(Exception, asyncio.CancelledError):  # amqtt raises all sorts for what is not MQTT
                await self.external_connected(_Bounded(reader, writer), StreamWriterAdapter(writer), listener_name)
            login.cancel()
            del self.callers[peer]
        writer.transport.abort()

    async def shutdown(self) -> None:
        """amqtt overlooks a caller who is logging in, and since Python 3.12 a server waits for every caller to go."""
        self._closing = True
        for writer in self.callers.values():
            writer.transport.abort()
        await super().shutdown()

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """No plugin: amqtt awaits those while it walks its subscriptions, and loses the message if they change."""
        return self._allows(session, topic, action)

    def logged_in(self) -> dict[tuple[str, int], Session]:
        return {(session.remote_address, session.remote_port): session for session, _ in self.sessions.values()}


class Embedded:
    def __init__(self, bind: str, port: int) -> None:
        self.passwords: Mapping[str, str] = {}
        for noisy in ("amqtt", "transitions"):  # they log a traceback for every dropped connection
            logging.getLogger(noisy).setLevel(logging.CRITICAL)
        listener = {"type": "tcp", "bind": f"{in_a_url(bind)}:{port}"}
        plugins = {f"{__name__}.Passwords": {"broker": self}}
        self._broker = _Forgetful({"listeners": {"default": listener}, "plugins": plugins}, self.allows)

    def admit(self, passwords: Mapping[str, str]) -> None:
        self.passwords = passwords
        for peer, session in self._broker.logged_in().items():
            if peer in self._broker.callers and not self.knows(session):
                self._broker.callers[peer].close()

    def knows(self, session: Session) -> bool:
        password = self.passwords.get(session.username or "")
        return password is not None and same(session.password or "", password)

    def allows(self, session: Session, topic: str, action: Action) -> bool:
        patterns, user = TABLE_WRITES if action == Action.PUBLISH else TABLE_READS, session.username or ""
        own = user == HUB or topic in [pattern.replace(USER, user) for pattern in patterns]
        return own and self.knows(session)  # it may have been revoked since it logged in

    async def start(self) -> None:
        await self._broker.start()

    async def stop(self) -> None:
        if self._broker.transitions.state == "started":
            await self._broker.shutdown()
