"""A real hub with its pages and camera tables, each on a thread of its own, for browsers to visit.

The clock runs in real time, and a test can also wind it on.
"""

import asyncio
import random
import threading
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial

from gpiozero.pins.mock import MockFactory

from hub.room.service import open_hub
from hub.settings import Settings
from hub.web.app import application
from hub.web.server import serve
from pi_node.station import Sight, Station
from plumbing.files import private_folder
from plumbing.link import Link, Login
from plumbing.pins import PINS
from simulator.parts import press
from simulator.party import NAMES
from simulator.throwing import Thrower
from tests.helpers.films import throw
from tests.helpers.host import Commanding
from tests.helpers.kit import BUTTONS, FPS
from tests.helpers.lone_table import seen
from tests.helpers.phone import Phone
from tests.helpers.programs import free_port, until


class CameraTable:
    def __init__(self, venue, login):
        self.pins, self.thrower, self._frames = MockFactory(), Thrower(random.Random(login.user), FPS), 0
        self._off, opened = threading.Event(), Future()

        def run():
            folder = private_folder(venue.folder / login.user)
            with closing(Station(folder, login.user, partial(Link, login), self.pins)) as station:
                opened.set_result(station)
                while not self._off.is_set():
                    station.step(venue.clock, 0.02)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        self.station = opened.result(20)
        self.film(self.thrower.wait(0.2))
        until(lambda: self.station.table.assignment)

    def film(self, frames):
        for frame in frames:
            self._frames += 1
            self.station.look(frame, self._frames / FPS)

    def throw(self, *throws, rest_s=0.5, practice=False):
        for dice in throws:
            until(lambda: self.station.table.in_play or self.station.table.due.dice == 1 or practice)
            time.sleep(0.05)  # for the table's loop to tell its camera what is due
            before = self.station.table.last_throw
            self.film(throw(self.thrower, dice, rest_s=rest_s))
            until(lambda before=before: self.station.table.last_throw is not before)

    def sees(self, chair, *throws, **how):
        """Throws from one chair, with no frames: as the watcher would report them."""
        for dice in throws:
            until(lambda: self.station.table.in_play)
            before = len(self.station.table.sheet)
            self.station.inbox.put(Sight(seen(dice, chair, **how), "still", None))
            until(lambda before=before: len(self.station.table.sheet) > before)

    def press(self, button):
        press(self.pins, BUTTONS[button])

    def switch_off(self):
        self._off.set()
        self._thread.join()


class Venue(Commanding):
    def __init__(self, folder):
        self.folder, self.tables, self._wound_s = folder, [], 0
        self.settings = Settings(folder / "hub", "127.0.0.1", free_port(), free_port(), "embedded")
        self.start_hub()
        self.host = self.signed_in(self.hub.sign_in.code)

    def clock(self):
        return time.monotonic() + self._wound_s

    def wind(self, seconds):
        """In steps, so that no table seems to have fallen silent."""
        for _ in range(0, int(seconds), 2) if self.tables else [None]:
            self._wound_s += 2 if self.tables else seconds
            time.sleep(0.06)

    def start_hub(self):
        self.pins, opened = MockFactory(), Future()

        async def run():
            async with open_hub(self.settings, self.pins, self.clock) as hub, serve(hub.listener, application(hub)):
                ticking = asyncio.create_task(hub.keep_ticking())
                opened.set_result((hub, ticking))
                with suppress(asyncio.CancelledError):
                    await ticking

        self._thread = threading.Thread(target=asyncio.run, args=[run()], daemon=True)
        self._thread.start()
        self.hub, self._ticking = opened.result(30)
        self.url = self.hub.url

    def stop_hub(self):
        if self._thread.is_alive():
            self._ticking.get_loop().call_soon_threadsafe(self._ticking.cancel)
            self._thread.join()

    def on_the_hubs_thread(self, act, *given):
        self._ticking.get_loop().call_soon_threadsafe(act, *given)

    def close(self):
        for table in self.tables:
            table.switch_off()
        self.stop_hub()

    def signed_in(self, code):
        return Phone(self.url).signed_in(code)

    def link_for(self, role):
        """What the QR code for a role holds."""
        return f"{self.url}/join#{self.host.get(f'/api/code/{role}')['code']}"

    def add_camera(self):
        self.tables.append(CameraTable(self, Login.parse(self.host.post("/api/pair", {})["code"])))
        return self.tables[-1]

    def press_bell(self):
        press(self.pins, PINS.hub_bell)

    def blasts(self):
        time.sleep(1)
        return sum(state.state for state in self.pins.pin(PINS.hub_buzzer).states)

    def _command(self, table, body):
        self.host._command(table, body)

    def _lease_of(self, number):
        return self.host._lease_of(number)

    @property
    def now(self):
        return self.host.view("board")["now"]

    def seat(self, people, preset="classic", **options):
        self.do("choose_preset", preset=preset)
        self.do("change_rules", **options)
        self.do("add_players", names="\n".join(NAMES[:people] if isinstance(people, int) else people))

    def ring(self, does):
        if does == "start" and self.now["played"]:
            self.wind(6)
        if does == "end":
            self.wind(2)
        self.do("ring", round=self.now["round"], does=does)

    def finish_round(self, winner_at=lambda _number: "us"):
        """Ring, and type a result for every table that has none."""
        board = self.host.view("board")
        self.ring("end")
        for table in (part for key, part in board.items() if key.startswith("table-") and not part["winner"]):
            result = {"winner": winner_at(table["number"])}
            self.do("type_result", round=board["now"]["round"], table=table["number"], result=result)
