"""A whole kit in one process, on simulated time: a real hub, real tables and a real broker between them."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from bunco.players import Player
from bunco.rules import Preset
from hub.commands import roster, scorers, setup
from hub.night import facts
from hub.room.room import Room
from hub.room.service import Hub, open_hub
from hub.settings import Settings
from pi_node.station import Station
from plumbing import TroubleError
from plumbing.files import private_folder
from plumbing.link import Login
from simulator.parts import DisplayBus, Pico
from simulator.players import Players, Thrown
from simulator.post import CountedLink, Post

NAMES = "Linda Pat Rosa Bev Mei Carol Zoë Deb Aisha Joyce Nan Gloria Tess Priya Wanda Lou".split()
NETWORK_PATIENCE_S = 30


@dataclass(frozen=True)
class Plan:
    preset: Preset
    tables: int
    rounds: int
    seed: int
    fps: int
    patience_s: float  # how long players leave a flashing bell for a visitor to press
    bind: str = "127.0.0.1"
    port: int = 0
    broker: str | None = None


class Clock:
    def __init__(self) -> None:
        self.now_s = 0.0

    def __call__(self) -> float:
        return self.now_s


class VirtualTable:
    def __init__(self, data: Path, login: Login, plan: Plan, post: Post) -> None:
        self.pins, self.bus = MockFactory(), DisplayBus()
        self.station = Station(
            private_folder(data / login.user),
            login.user,
            partial(CountedLink, post, login),
            self.pins,
            lambda: self.bus,
        )
        self.players = Players(self.station.table, self.pins, f"{plan.seed} {login.user}", plan.fps, plan.patience_s)
        self._frames = self.players.frames()
        self.frame = next(self._frames)

    def film(self, now_s: float) -> None:
        self.frame = next(self._frames)
        self.station.look(self.frame, now_s)


def in_step(station: Station, room: Room) -> bool:
    """Whether no message about a table's sheet is still on the way."""
    table, held = station.table, station.table.assignment
    if not (station.hub_is_there and held and room.pis.in_step(station.device, held)):
        return False
    return len(table.sheet) == len(held.briefing.sheet if held.briefing else ())


class Party:
    def __init__(self, plan: Plan, hub: Hub, clock: Clock, pins: MockFactory, pico: Pico) -> None:
        self.plan, self.hub, self.clock, self.pins, self.pico = plan, hub, clock, pins, pico
        self.tables: list[VirtualTable] = []
        self.post = Post(hub.room)

    @property
    def thrown(self) -> dict[tuple[int, int], Thrown]:
        return {key: throws for table in self.tables for key, throws in table.players.thrown.items()}

    def invite(self) -> None:
        room, chance = self.hub.room, random.Random(self.plan.seed)
        room.commit([*setup.choose_preset(room.night, self.plan.preset), facts.LastRound(round=self.plan.rounds)])
        guests = []
        for number in range(4 * self.plan.tables):
            lap, place = divmod(number, len(NAMES))
            name = f"{NAMES[place]} {chr(ord('A') + lap)}" if lap else NAMES[place]
            guests.append(
                Player(id=number + 1, name=name, birthday=(chance.randint(1, 12), chance.randint(1, 28)), paid=True)
            )
        room.commit(roster.set_players(room.night, guests))

    def play_again(self) -> None:
        self.hub.room.commit([*setup.next_night(self.hub.room.night), facts.LastRound(round=self.plan.rounds)])

    async def advance(self) -> None:
        """Film one frame at every table. Simulated time then waits for the network, which runs on real time."""
        self.clock.now_s += 1 / self.plan.fps
        for table in self.tables:
            table.film(self.clock.now_s)
        self.hub.tick()
        give_up_s, pause_s = time.monotonic() + NETWORK_PATIENCE_S, 0.0
        while time.monotonic() < give_up_s:
            for table in self.tables:
                table.station.step(self.clock)
            await asyncio.sleep(pause_s)
            if self.post.has_all_arrived() and all(in_step(table.station, self.hub.room) for table in self.tables):
                return
            pause_s = 0.001
        raise TroubleError("The tables and the hub have stopped hearing each other.")


@asynccontextmanager
async def open_party(plan: Plan, data: Path) -> AsyncIterator[Party]:
    clock, pins, pico = Clock(), MockFactory(), Pico()
    async with AsyncExitStack() as stack:
        settings = Settings(data / "hub", plan.bind, plan.port, 0, plan.broker, pico.port)
        party = Party(plan, await stack.enter_async_context(open_hub(settings, pins, clock)), clock, pins, pico)
        party.invite()
        logins = [party.hub.pair().login for _ in range(plan.tables)]
        party.hub.room.commit(scorers.welcome(party.hub.room.night, [login.user for login in logins]))
        await asyncio.sleep(0.3)  # Mosquitto takes up new passwords within a tenth of a second
        for login in logins:
            party.tables.append(VirtualTable(data, login, plan, party.post))
            stack.callback(party.tables[-1].station.close)
        yield party
