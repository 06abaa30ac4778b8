"""A hub put together: log, broker, MQTT link, buttons, lamps and pages around one room."""

import asyncio
import gc
import logging
import math
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gpiozero import Factory

from bunco.messages import ALIVE_TOPIC, HUB, Alive, topic_from
from hub import facts
from hub.address import EVERYWHERE, local_name, reachable_at
from hub.broker import Broker, listen, own_broker
from hub.door import Door
from hub.keys import Pairings, lasting_secret
from hub.lamps import lamp_line, lamps
from hub.link import LoopLink
from hub.log import Log
from hub.panel import Panel
from hub.room import Room
from hub.web.feed import Feeds
from plumbing import VERSION, TroubleError, system
from plumbing.files import private_folder, write_private
from plumbing.link import Connected, Login, News, Received, Refused
from plumbing.pairing import Pairing
from plumbing.pins import PINS, Pins

log = logging.getLogger(__name__)

TICK_S = 0.25
CODE_SHOWN_S = 120.0
ADDRESS_S = 5.0  # how often the hub looks whether its address has changed
GOODBYES = 6  # ticks for which the tables are told to switch off


@dataclass(frozen=True)
class Settings:
    data: Path
    bind: str
    port: int  # 0 takes any free one, as does mqtt_port
    mqtt_port: int
    broker: str | None = None  # embedded, mosquitto or a URL; None takes Mosquitto if it is installed
    lamp_port: str | None = None
    pins: Pins = PINS


class Hub:
    def __init__(self, settings: Settings, room: Room, listener: socket.socket, stack: AsyncExitStack) -> None:
        self.settings, self.room, self.listener = settings, room, listener
        self.door, self.pairings, self.feeds = Door(settings.data), Pairings(settings.data), Feeds()
        self.lamps = lamps(settings.lamp_port)
        stack.push_async_callback(asyncio.to_thread, self.lamps.close)
        self.url, self._address_s = "", -math.inf
        self.goodbyes = 0
        self.switch_off: Callable[[], None] = lambda: None
        self.code_changed: Callable[[], None] = lambda: None
        self.has_buzzer = False
        self._stack = stack
        self._broker: Broker | None = None
        self._connected, self._failed = asyncio.Event(), asyncio.Queue[TroubleError]()
        self._noticed: object = None
        room.changed, room.is_paired = self._changed, lambda device: device in self.pairings.passwords

    @property
    def shows_code(self) -> bool:
        return self.room.now_s < self.door.code_shown_until_s

    @property
    def troubles(self) -> list[str]:
        no_broker = None if self._link.connected else "The hub cannot reach its broker, so no table can report."
        return [trouble for trouble in (self.room.trouble, no_broker, self.lamps.trouble) if trouble]

    def pair(self, again: str | None = None) -> Pairing:
        """A code for one more table; the same as last time for a device that has not used it yet."""
        unused = again in self.pairings.passwords and again not in self.room.night.numbers
        pairing = self.pairings.code_of(again) if again and unused else self.pairings.add()
        self._admit_tables()
        return pairing

    def revoke(self, device: str) -> None:
        self.pairings.remove(device)
        self._admit_tables()
        if device in self.room.night.numbers:
            self.room.commit([facts.Revoked(device=device)])

    def tick(self) -> None:
        self.room.tick()
        if self.goodbyes:
            self._say_goodbye()
        left_s = self.room.night.seconds_left
        noticed = (
            self.troubles,
            self.shows_code,
            self.url,
            bool(self.goodbyes),
            left_s and left_s // 60,
        )  # what changes with no fact to say so
        if noticed != self._noticed:
            self._noticed = noticed
            self.feeds.beat()

    async def keep_ticking(self) -> None:
        """Runs until cancelled, or until the broker refuses the hub."""
        complaint, watchdog = None, system.Watchdog()
        gc.freeze()  # or each full collection would walk every module's objects, and hold a bell up
        while self._failed.empty():
            try:
                self._admit_tables()
                self._look_at_address()
            except (TroubleError, OSError) as trouble:
                if complaint != (complaint := str(trouble)):
                    log.error("Cannot admit new tables. %s", complaint)
            self.tick()
            watchdog.feed()
            await asyncio.sleep(TICK_S)
        raise self._failed.get_nowait()

    async def connect(self) -> None:
        settings = self.settings
        if settings.broker in (None, "embedded", "mosquitto"):
            with listen(settings.bind, settings.mqtt_port, "--mqtt-port") as probe:
                port = probe.getsockname()[1]
            host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.bind, settings.bind)
            self._login = Login(host, port, HUB, lasting_secret(settings.data / "hub-password"))
            self._broker = own_broker(settings.broker, settings.bind, port, settings.data)
            self._broker.admit({HUB: self._login.password})
            self._admit_tables()
            await self._broker.start()
            self._stack.push_async_callback(self._broker.stop)
        else:
            self._login = Login.parse(settings.broker or "")
            self._admit_tables()
        self._look_at_address()
        self._link = LoopLink(self._login, [topic_from("+", "+")], self._hear)
        self._stack.callback(self._link.close)
        self.room.send = self._link.send
        if self._broker:
            await asyncio.wait_for(self._connected.wait(), 20)

    def wire(self, pins: Factory) -> None:
        later = asyncio.get_running_loop().call_soon_threadsafe
        panel = Panel(
            pins,
            self.settings.pins,
            *(partial(later, act) for act in (self.room.press_bell, self._show_code, self._say_goodbye)),
        )
        self.room.announce = self._stack.enter_context(closing(panel)).announce
        self.has_buzzer = True

    def _show_code(self) -> None:
        self.door.code_shown_until_s = max(self.door.code_shown_until_s, self.room.now_s + CODE_SHOWN_S)
        self.tick()

    def _admit_tables(self) -> None:
        if self.pairings.refresh() and self._broker:
            self._broker.admit({HUB: self._login.password} | self.pairings.passwords)

    def _look_at_address(self) -> None:
        """The hub may be up before its network is, and a router may give it another address at any time."""
        if time.monotonic() - self._address_s >= ADDRESS_S:
            self._address_s, bind = time.monotonic(), self.settings.bind
            host = reachable_at(bind)
            if self.url != (url := f"http://{host}:{self.listener.getsockname()[1]}"):
                self.url = url
                place, name = (
                    (f"{host}:{self._login.port}", local_name(bind)) if self._broker else (self._login.place, None)
                )
                self.pairings.announce(place, name)

    def _say_goodbye(self) -> None:
        """Several times, because nothing is acknowledged. Then the hub goes too."""
        self.goodbyes += 1
        if self.goodbyes <= GOODBYES:
            self.room.send(ALIVE_TOPIC, Alive(version=VERSION, switch_off=True))
        elif self.goodbyes == GOODBYES + 1:
            self.switch_off()
        elif self.goodbyes > 60 / TICK_S:  # it was not allowed to
            self.goodbyes = 0

    def _changed(self) -> None:
        self.lamps.show(lamp_line(self.room.night))
        self.feeds.beat()

    def _hear(self, news: News) -> None:
        match news:
            case Received(topic, payload):
                self.room.receive(topic, payload)
            case Connected():
                self._connected.set()
            case Refused(reason):
                self._failed.put_nowait(TroubleError(reason))


@asynccontextmanager
async def open_hub(
    settings: Settings, pins: Factory | None, clock: Callable[[], float] = time.monotonic
) -> AsyncIterator[Hub]:
    """Everything but the pages, which `hub.web.server.serve` adds on the port claimed here."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.bind, settings.port, "--port"))
        record = stack.enter_context(closing(Log(private_folder(settings.data) / "nights.sqlite")))
        hub = Hub(settings, stack.enter_context(closing(Room(record, clock))), listener, stack)
        await hub.connect()
        if pins:
            hub.wire(pins)
        local = "127.0.0.1" if settings.bind in EVERYWHERE else reachable_at(settings.bind)
        write_private(
            settings.data / "screen.url", f"http://{local}:{listener.getsockname()[1]}/#{hub.door.screen_key}\n"
        )
        hub.room.changed()
        yield hub
