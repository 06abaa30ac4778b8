"""The hub's end of MQTT: its broker, its own link to that, and which tables may join."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack

from bunco.messages import HUB, topic_from
from bunco.model import Frozen
from hub.access.address import listen, local_name, on_this_computer
from hub.access.keys import Pairings, lasting_secret
from hub.mqtt.broker import Broker, own_broker
from hub.mqtt.link import LoopLink
from hub.settings import Settings
from plumbing import TroubleError
from plumbing.link import Connected, Login, News, Received, Refused

CONNECT_S = 20


class Network:
    def __init__(self, settings: Settings, receive: Callable[[str, bytes], None]) -> None:
        self.pairings = Pairings(settings.data)
        self.refusal: TroubleError | None = None  # of the hub's own password, by a broker that runs elsewhere
        self._settings, self._receive = settings, receive
        self._broker: Broker | None = None
        self._connected = asyncio.Event()

    @property
    def trouble(self) -> str | None:
        return None if self._link.connected else "The hub cannot reach its broker, so no table can report."

    async def open(self, stack: AsyncExitStack) -> None:
        settings = self._settings
        self.pairings.refresh()
        if settings.broker in (None, "embedded", "mosquitto"):
            with listen(settings.bind, settings.mqtt_port, "--mqtt-port") as probe:
                port = probe.getsockname()[1]
            password = lasting_secret(settings.data / "hub-password")
            self._login = Login(on_this_computer(settings.bind), port, HUB, password)
            self._broker = own_broker(settings.broker, settings.bind, port, settings.data)
            self._tell_broker()
            stack.push_async_callback(self._broker.stop)
            await self._broker.start()
        else:
            self._login = Login.parse(settings.broker or "")
        self._link = LoopLink(self._login, [topic_from("+", "+")], self._hear)
        stack.callback(self._link.close)
        if self._broker:
            await asyncio.wait_for(self._connected.wait(), CONNECT_S)

    def send(self, topic: str, message: Frozen) -> None:
        self._link.send(topic, message)

    def admit_tables(self) -> None:
        """Take up the pairings that have been added or removed since the last time."""
        if self.pairings.refresh():
            self._tell_broker()

    def announce(self, host: str) -> None:
        """Record, for pairing codes, where tables will find the broker now that the hub is at `host`."""
        if self._broker:
            self.pairings.announce(f"{host}:{self._login.port}", local_name(self._settings.bind))
        else:
            self.pairings.announce(self._login.place, None)

    def _tell_broker(self) -> None:
        if self._broker:
            self._broker.admit({HUB: self._login.password} | self.pairings.passwords)

    def _hear(self, news: News) -> None:
        match news:
            case Received(topic, payload):
                self._receive(topic, payload)
            case Connected():
                self._connected.set()
            case Refused(reason):
                self.refusal = TroubleError(reason)
