"""A real hub, broker and tables on a clock that the test moves. Only pins and camera frames are made up."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from functools import partial

from gpiozero.pins.mock import MockFactory

from hub.commands import roster
from hub.commands.referee import SETTLE_S
from hub.night import facts
from hub.room.service import open_hub
from hub.settings import Settings
from hub.web.feed import parts_of
from hub.web.views.board import board
from hub.web.views.console import console
from pi_node.station import Station
from plumbing.files import private_folder
from plumbing.link import Link
from plumbing.pins import PINS
from simulator.parts import DisplayBus, is_high, press
from simulator.party import NAMES, Clock, in_step
from simulator.throwing import Thrower
from tests.helpers.host import AtTheRoom
from tests.helpers.pencil import rules
from tests.helpers.programs import free_port

FPS = 15
BUTTONS = {"bell": PINS.table_bell, "undo": PINS.table_undo, "pass": PINS.table_pass}


class TablePi:
    def __init__(self, kit, login, folder=None):
        self.folder = kit.folder / (folder or login.user)
        self.kit, self.login, self.thrower = kit, login, Thrower(random.Random(login.user), FPS)
        self.switch_on()

    def switch_on(self):
        self.pins, self.bus = MockFactory(), DisplayBus()
        self.station = Station(
            private_folder(self.folder),
            self.login.user,
            partial(Link, self.login),
            self.pins,
            lambda: self.bus,
            switch_off=lambda: self.kit.switched_off.append(self.login.user),
        )
        self.station.look(next(self.thrower.wait(0)), self.kit.clock())

    def switch_off(self):
        self.station.close()
        self.station = None

    @property
    def score(self):
        return self.station.table.score

    @property
    def lit(self):
        return [seat for seat, pin in enumerate(PINS.seat_lamps, 1) if is_high(self.pins, pin)]

    def film(self, frames):
        for frame in frames:
            self.kit.clock.now_s += 1 / FPS
            self.station.look(frame, self.kit.clock())
            self.kit.settle()

    def throw(self, *throws, rest_s=0.4):
        for dice in throws:
            self.film(self.thrower.gather())
            self.film(self.thrower.reach_in())
            self.film(self.thrower.throw(dice))
            self.film(self.thrower.wait(rest_s))

    def press(self, button):
        press(self.pins, BUTTONS[button])
        self.kit.settle(0.05)


class Kit(AtTheRoom):
    def __init__(self, folder, broker="embedded"):
        self.folder, self.clock, self.tables = folder, Clock(), []
        self.settings = Settings(folder / "hub", "127.0.0.1", 0, free_port(), broker)
        self._runner, self.switched_off = asyncio.Runner(), []
        self.start_hub()

    def start_hub(self):
        self.pins, self._stack = MockFactory(), AsyncExitStack()
        self.hub = self._runner.run(self._stack.enter_async_context(open_hub(self.settings, self.pins, self.clock)))
        self.hub.switch_off = lambda: self.switched_off.append("hub")
        self.settle()

    def stop_hub(self):
        self._runner.run(self._stack.aclose())
        self.hub = None
        self.settle(0.1)

    def close(self):
        for table in self.tables:
            if table.station:
                table.switch_off()
        self._runner.run(self._stack.aclose())
        self._runner.close()

    @property
    def room(self):
        return self.hub.room

    def commit(self, new_facts):
        super().commit(new_facts)
        self.settle()

    def type_results(self, *winners):
        number = self.night.round
        for table, winner in enumerate(winners, 1):
            self.do("type_result", round=number, table=table, result={"winner": winner})

    def play_round(self, *winners):
        self.wait(5)
        self.ring()
        self.ring()
        self.type_results(*winners)

    @property
    def board(self):
        return parts_of(board(self.hub))

    @property
    def console(self):
        return parts_of(console(self.hub))

    def seat(self, people, pis, preset="classic", **options):
        self.commit([facts.RulesChosen(rules=rules(preset, **options))])
        self.commit(roster.add(self.night, "\n".join(NAMES[:people])))
        return [self.add_pi() for _ in range(pis)]

    def add_pi(self):
        self.tables.append(TablePi(self, self.hub.pair().login))
        self.settle()
        return self.tables[-1]

    def ring(self):
        if self.night.phase == "playing":  # so soon after the start, it would be a second press of that bell
            self.clock.now_s += max(0, self.night.started_s + SETTLE_S + 0.01 - self.night.clock())
        press(self.pins, PINS.hub_bell)
        self.settle(0.02)

    def wait(self, seconds):
        for _ in range(int(seconds * 2)):
            self.clock.now_s += 0.5
            self.settle(0.002)

    def blasts(self):
        """How many times the buzzer has come on, counted once it has been quiet for a moment."""
        states = self.pins.pin(PINS.hub_buzzer).states
        while True:
            seen = len(states)
            time.sleep(0.25)
            if len(states) == seen:
                return sum(state.state for state in states)

    def settle(self, at_least_s=0):
        """Let every message arrive."""
        began, pause_s = time.monotonic(), 0
        stations = {table.login.user: table.station for table in self.tables if table.station}
        while time.monotonic() < began + 20:
            if self.hub:
                self.hub.tick()
            for station in stations.values():
                station.step(self.clock)
            self._runner.run(asyncio.sleep(pause_s))
            agreed = not self.hub or all(in_step(station, self.room) for station in stations.values())
            if agreed and time.monotonic() >= began + at_least_s:
                return
            pause_s = 0.001
        raise TimeoutError("the tables and the hub never agreed")
