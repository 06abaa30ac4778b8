"""The hub's end of MQTT: its broker, its own link to that, and which tables may join."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import AsyncExitStack

from bunco.messages import HUB, topic_from
from bunco.model import Frozen
from bunco.troubles import Trouble
from hub.access.address import listen, local_name, on_this_computer
from hub.access.descriptors import raise_limit
from hub.access.keys import lasting_secret
from hub.access.pairings import Pairings
from hub.access.places import Places
from hub.mqtt.broker import Broker, own_broker
from hub.settings import Settings
from plumbing import TroubleError
from plumbing.link import Connected, Link, Login, News, Received, Refused

CONNECT_S = 20
SHORTAGE_SHOWN_S = 30
MAX_WAITING = 32  # messages that the link's thread may be ahead of the loop; any more wait in the broker
PATIENCE_S = 1.0  # after which one is dropped instead. Tables repeat all that matters.


class Network:
    def __init__(self, settings: Settings, receive: Callable[[str, bytes], None]) -> None:
        self.pairings = Pairings(settings.data)
        self.places = Places(raise_limit())  # which the pages share with an embedded broker
        self.refusal: TroubleError | None = None  # of the hub's own password, by a broker that runs elsewhere
        self._settings, self._receive = settings, receive
        self._broker: Broker | None = None
        self._connected = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._places_in_the_queue = threading.Semaphore(MAX_WAITING)
        self._closed = False

    @property
    def trouble(self) -> Trouble | None:
        if time.monotonic() - self.places.short_s < SHORTAGE_SHOWN_S:
            return Trouble.of("few_connections", f"{self.places.capacity:,}")
        return None if self._link.connected else Trouble.of("no_broker")

    async def open(self, stack: AsyncExitStack) -> None:
        settings = self._settings
        self.pairings.refresh()
        if settings.broker in (None, "embedded", "mosquitto"):
            with listen(settings.bind, settings.mqtt_port, "--mqtt-port") as probe:
                port = probe.getsockname()[1]
            password = lasting_secret(settings.data / "hub-password")
            self._login = Login(on_this_computer(settings.bind), port, HUB, password)
            self._broker = own_broker(settings.broker, settings.bind, port, settings.data, self.places)
            self._tell_broker()
            stack.push_async_callback(self._broker.stop)
            await self._broker.start()
        else:
            self._login = Login.parse(settings.broker or "")
        self._link = Link(self._login, [topic_from("+", "+")], self._hand_over)
        stack.callback(self._close)
        if self._broker:
            try:
                await asyncio.wait_for(self._connected.wait(), CONNECT_S)
            except TimeoutError:
                raise TroubleError("The hub's own broker has started, but does not answer.") from None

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
            self._broker.admit({HUB: self._login.password, **self.pairings.passwords})

    def _close(self) -> None:
        self._closed = True
        self._link.close()

    def _hand_over(self, news: News) -> None:
        """Called on the link's thread."""
        if not self._closed and self._places_in_the_queue.acquire(timeout=PATIENCE_S):
            self._loop.call_soon_threadsafe(self._hear, news)

    def _hear(self, news: News) -> None:
        self._places_in_the_queue.release()
        if self._closed:
            return
        match news:
            case Received(topic, payload):
                self._receive(topic, payload)
            case Connected():
                self._connected.set()
            case Refused(reason):
                self.refusal = TroubleError(reason)
