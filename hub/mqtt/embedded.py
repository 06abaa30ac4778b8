"""amqtt inside the hub's process, with the same passwords and topic rights as Mosquitto gets."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from bunco.messages import HUB, MAX_BYTES
from hub.access.address import listen
from hub.access.descriptors import accept_on
from hub.access.keys import same
from hub.access.places import Places, Rank
from hub.mqtt.rights import MAX_UNREAD_BYTES, TABLE_READS, TABLE_WRITES, USER
from plumbing.link import in_a_url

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


class _Caller(StreamWriterAdapter):
    """amqtt would wait for ever on one that has stopped reading, and keep every later message in memory."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        super().__init__(writer)
        self.session: Session | None = None  # once it has logged in
        self._transport = writer.transport

    def hang_up(self) -> None:
        self._transport.abort()

    def hang_up_unless_logged_in(self) -> None:
        if not self.session:
            self.hang_up()

    def write(self, data: bytes) -> None:
        if self._transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.hang_up()
        if not self._transport.is_closing():
            self._transport.write(data)

    async def drain(self) -> None:
        pass

    async def close(self) -> None:
        self.hang_up()


class _Forgetful(Broker):
    def __init__(self, config: dict[str, Any], rules: "Embedded", places: Places) -> None:
        super().__init__(config)
        self.callers: set[_Caller] = set()
        self._rules = rules
        self._places = places
        self._closing = False

    async def retain_message(self, *_: object, **__: object) -> None:
        """Keep nothing: amqtt hands retained messages to every client, whatever its rights."""

    async def _create_server_instance(
        self, listener_name: str, _kind: object, address: str, port: int, _ssl: object
    ) -> asyncio.Server:
        with listen(address, port, "--mqtt-port") as claimed:
            connected = partial(self.stream_connected, listener_name=listener_name)
            return await accept_on(claimed, partial(asyncio.start_server, connected))

    async def stream_connected(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, listener_name: str
    ) -> None:
        caller = _Caller(writer)
        if not self._closing:
            self.callers.add(caller)
            self._places.enter(caller, caller.hang_up)
            login = asyncio.get_running_loop().call_later(LOGIN_S, caller.hang_up_unless_logged_in)
            with suppress(Exception, asyncio.CancelledError):  # amqtt raises all sorts for what is not MQTT
                await self.external_connected(_Bounded(reader, writer), caller, listener_name)
            login.cancel()
            self._places.leave(caller)
            self.callers.remove(caller)
        caller.hang_up()

    async def _handle_client_session(
        self, reader: _Bounded, caller: _Caller, session: Session, handler: object, *rest: object
    ) -> None:
        if self._rules.knows(session):
            caller.session = session
            self._places.move(caller, Rank.TABLE_PI, session.username)
        try:
            await super()._handle_client_session(reader, caller, session, handler, *rest)
        finally:  # amqtt would remember for ever a caller whom it has refused
            if not self._closing and handler in self._sessions.get(session.client_id, ()):
                await self._cleanup_session(session.client_id)

    async def shutdown(self) -> None:
        """amqtt overlooks a caller who is logging in, and since Python 3.12 a server waits for every caller to go."""
        self._closing = True
        for caller in self.callers:
            caller.hang_up()
        await super().shutdown()

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """No plugin: amqtt awaits those while it walks its subscriptions, and loses the message if they change."""
        return self._rules.allows(session, topic, action)


class Embedded:
    def __init__(self, bind: str, port: int, places: Places) -> None:
        self.passwords: Mapping[str, str] = {}
        for noisy in ("amqtt", "transitions"):  # they log a traceback for every dropped connection
            logging.getLogger(noisy).setLevel(logging.CRITICAL)
        listener = {"type": "tcp", "bind": f"{in_a_url(bind)}:{port}"}
        plugins = {f"{__name__}.Passwords": {"broker": self}}
        self._broker = _Forgetful({"listeners": {"default": listener}, "plugins": plugins}, self, places)

    def admit(self, passwords: Mapping[str, str]) -> None:
        self.passwords = passwords
        for caller in self._broker.callers:
            if caller.session and not self.knows(caller.session):
                caller.hang_up()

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
