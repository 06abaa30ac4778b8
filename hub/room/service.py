"""A hub put together: log, network, buttons, buzzer and lamps around one room."""

import asyncio
import gc
import logging
import math
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import TYPE_CHECKING, Final

from bunco.messages import ALIVE_TOPIC, Alive
from bunco.model import Frozen
from bunco.troubles import Trouble
from hub.access.address import NOWHERE, Address, best_of, listen, on_this_computer, own_addresses
from hub.access.pairings import Pairings
from hub.access.sign_in import SignIn
from hub.devices.lamps import lamp_line, lamps
from hub.mqtt.network import Network
from hub.night import facts
from hub.room.cameras import Cameras
from hub.room.room import Room
from hub.room.safekeeping import Safekeeping, open_room
from hub.settings import Settings
from hub.tracking import Derived, Tracked
from plumbing import VERSION, TroubleError
from plumbing.files import LateWrites
from plumbing.link import in_a_url
from plumbing.output import Output
from plumbing.pairing import Pairing
from plumbing.systemd import Watchdog
from plumbing.wifi import Rejoiner

if TYPE_CHECKING:
    from gpiozero import Factory

log = logging.getLogger(__name__)

TICK_S = 0.25
CODE_SHOWN_S = 120.0
ADDRESS_S = 5.0  # how often the hub looks whether its address has changed
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # Python's own 700 slows the replay of a large night
GOODBYES = 6  # ticks for which the tables are told to switch off


class Hub(Tracked):
    # The ways out. The command replaces them.
    switch_off: Callable[[], None]
    code_changed: Callable[[], None]
    wifi: Rejoiner | None = None

    settings: Final[Settings]
    room: Final[Room]
    listener: Final[socket.socket]
    late_writes: Final[LateWrites]
    safekeeping: Final[Safekeeping]
    sign_in: Final[SignIn]
    network: Final[Network]
    pairings: Final[Pairings]
    cameras: Final[Cameras]
    lamps: Final[Output[str]]
    url: str = ""
    addresses: tuple[Address, ...] = ()  # this computer's, the best first
    reached_at: frozenset[str] = frozenset()  # those of them at which another device has asked for a page
    has_pins: bool = False
    goodbyes: int = 0
    awaited: frozenset[str] = frozenset()  # Pis that have a number from before, and have yet to use a new code
    _device_troubles: tuple[Trouble, ...] = ()  # copied at each tick from the threads that meet them
    _address_s: float = -math.inf
    _lamp_line: Final[Derived[str]]

    def __init__(self, settings: Settings, room: Room, listener: socket.socket) -> None:
        self.switch_off = self.code_changed = lambda: None
        self.settings = settings
        self.room = room
        self.listener = listener
        self.late_writes = LateWrites()
        self.safekeeping = Safekeeping(settings.data, room)
        self.sign_in = SignIn(settings.data, self.late_writes)
        self.network = Network(settings, room.receive)
        self.pairings = self.network.pairings
        self.cameras = Cameras(settings.data / "cameras", room)
        self.lamps = lamps(settings.lamp_port)
        soon = partial(asyncio.get_running_loop().call_soon, self.show_lamps)
        self._lamp_line = Derived(lambda: lamp_line(room.night), on_doubt=soon)
        room.send = self._send
        room.is_paired = lambda device: device in self.pairings.passwords or self.cameras.is_known(device)

    @property
    def shows_code(self) -> bool:
        return self.room.now_s < self.sign_in.code_shown_until_s

    @property
    def troubles(self) -> tuple[Trouble, ...]:
        return (self.room.trouble, *self._device_troubles) if self.room.trouble else self._device_troubles

    def pair(self, again: str | None = None) -> Pairing:
        """A code for one more table; the same as last time for a device that has not used it yet."""
        numbers = self.room.night.numbers
        unused = again in self.pairings.passwords and (again not in numbers or again in self.awaited)
        pairing = self.pairings.code_of(again) if again and unused else self.pairings.add()
        if pairing.login.user in numbers:
            self.awaited |= {pairing.login.user}
        self.network.admit_tables()
        return pairing

    def revoke(self, device: str) -> None:
        self.pairings.remove(device)
        self.network.admit_tables()
        if device in self.room.night.numbers:
            self.room.commit([facts.Revoked(device=device)])

    def tick(self) -> None:
        self.room.tick()
        self.cameras.tick()
        self.safekeeping.tick()
        self.late_writes.catch_up()
        self.awaited = frozenset(device for device in self.awaited if not self.room.pis.condition(device))
        if self.goodbyes:
            self.say_goodbye()
        self._device_troubles = tuple(filter(None, [self.network.trouble, self.lamps.trouble]))

    async def keep_ticking(self) -> None:
        """Runs until cancelled, or until the broker refuses the hub."""
        complaint, watchdog = None, Watchdog()
        gc.freeze()  # or each full collection would walk every module's objects, and hold a bell up
        while not self.network.refusal:
            try:
                self.network.admit_tables()
                self.look_at_address()
            except (TroubleError, OSError) as trouble:
                if str(trouble) != complaint:
                    log.error("Cannot admit new tables. %s", trouble)
                complaint = str(trouble)
            self.tick()
            self.safekeeping.back_up_if_due()
            watchdog.feed()
            await asyncio.sleep(TICK_S)
        raise self.network.refusal

    def show_code(self) -> None:
        self.sign_in.code_shown_until_s = max(self.sign_in.code_shown_until_s, self.room.now_s + CODE_SHOWN_S)

    def look_at_address(self) -> None:
        """The hub may be up before its network is, and a router may give it another address at any time."""
        if time.monotonic() - self._address_s >= ADDRESS_S:
            self._address_s = time.monotonic()
            self.addresses = own_addresses(self.reached_at)
            host = best_of(self.addresses, self.settings.bind)
            if self.url != (url := f"http://{host}:{self.listener.getsockname()[1]}"):
                self.url = url
                self.network.announce(host)
            if self.wifi:
                self.wifi.note(host == NOWHERE and self.settings.bind != NOWHERE, self._address_s)

    def note_reached(self, address: str) -> None:
        if address not in self.reached_at:
            self.reached_at |= {address}
            self._address_s = -math.inf  # it may be a better one to hand out

    def url_at(self, address: str) -> str:
        return f"http://{in_a_url(address)}:{self.listener.getsockname()[1]}"

    def own_page(self, name: str = "") -> str:
        """With the key that lets this computer's own screen show the host's code."""
        return f"{self.url_at(on_this_computer(self.settings.bind))}/{name}#{self.sign_in.screen_key}"

    def say_goodbye(self) -> None:
        """Several times, because nothing is acknowledged. Then the hub goes too."""
        self.goodbyes += 1
        if self.goodbyes <= GOODBYES:
            self.network.send(ALIVE_TOPIC, Alive(version=VERSION, switch_off=True))
        elif self.goodbyes == GOODBYES + 1:
            self.switch_off()
        elif self.goodbyes > 60 / TICK_S:  # it was not allowed to
            self.goodbyes = 0

    def show_lamps(self) -> None:
        """After the first time, this is called by itself whenever they may have changed."""
        self.lamps.show(self._lamp_line.get())

    def _send(self, topic: str, message: Frozen) -> None:
        self.network.send(topic, message)
        self.cameras.send(topic, message)


@asynccontextmanager
async def open_hub(
    settings: Settings, pins: "Factory | None", clock: Callable[[], float] = time.monotonic
) -> AsyncIterator[Hub]:
    """Everything but the pages, which `hub.web.server.serve` adds on the port claimed here."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.bind, settings.port, "--port"))
        room = stack.enter_context(open_room(settings.data, clock))
        hub = Hub(settings, room, listener)
        stack.callback(hub.safekeeping.close)
        stack.push_async_callback(asyncio.to_thread, hub.lamps.close)
        await hub.network.open(stack)
        stack.push_async_callback(hub.cameras.close)
        hub.look_at_address()
        if pins:
            from hub.devices.panel import Panel  # a laptop is spared loading gpiozero

            later = asyncio.get_running_loop().call_soon_threadsafe
            acts = (partial(later, act) for act in (room.press_bell, hub.show_code, hub.say_goodbye))
            room.announce = stack.enter_context(closing(Panel(pins, settings.pins, *acts))).announce
            hub.has_pins = True
        hub.late_writes.write(settings.data / "screen.url", f"{hub.own_page()}\n")
        hub.safekeeping.look_for_notices()
        hub.show_lamps()
        yield hub
