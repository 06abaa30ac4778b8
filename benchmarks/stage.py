"""A hub's data after some nights of play, and the real command running on it."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from bunco.rules import Rules
from bunco.sheet import Result, Roll
from hub.commands import roster, scorers, setup
from hub.night import facts
from hub.night.applying import apply
from hub.room.room import Room
from hub.store.log import Log
from plumbing.files import private_folder

THROWS_IN_A_ROUND = 60


def command(name: str, *arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def any_name(chance: random.Random) -> str:
    return " ".join("".join(chance.choices("aéiounrstlm", k=chance.randint(3, 9))).title() for _ in range(2))


def any_roll(chance: random.Random) -> Roll:
    return Roll(seat=chance.randint(1, 4), dice=tuple(chance.choices(range(1, 7), k=3)))


def _play(room: Room, rounds: int, chance: random.Random) -> None:
    """Up to the middle of the last of them."""
    night = room.night
    room.commit([facts.LastRound(round=99)])
    for number in range(1, rounds + 1):
        room.commit([facts.Phased(phase="playing")])
        tables = night.tables * (THROWS_IN_A_ROUND // (2 if number == rounds else 1))
        throws = [facts.Entered(round=number, table=table.number, entries=(any_roll(chance),)) for table in tables]
        for throw in throws:  # past the room, which would score the sheet after each
            apply(night, throw, night.clock(), night.revision + 1)
        room.record.append(throws, night.clock())
        if number < rounds:
            room.commit([facts.Phased(phase="finishing")])
            results = [Result(winner=table.score.leader or "us") for table in night.tables]
            room.commit([facts.Typed(round=number, table=at, result=result) for at, result in enumerate(results, 1)])


@contextmanager
def room_in_play(data: Path, tables: int, rounds: int, nights: int = 1) -> Iterator[Room]:
    chance = random.Random(f"{tables} {rounds}")
    with closing(Log(private_folder(data) / "nights.sqlite")) as log, closing(Room(log, time.monotonic)) as room:
        room.commit([facts.RulesChosen(rules=Rules(round_ends="host"))])
        room.commit(roster.add(room.night, "\n".join(any_name(chance) for _ in range(4 * tables))))
        room.commit(scorers.welcome(room.night, [f"table-{number + 1}" for number in range(tables)]))
        for number in range(nights):
            if number:
                room.commit(setup.next_night(room.night))
            _play(room, rounds, chance)
        yield room


class Running(NamedTuple):
    url: str
    code: str
    start_ms: float  # from the command to the board's first view
    pid: int


@contextmanager
def running_hub(data: Path) -> Iterator[Running]:
    line = command("bunco-hub", "--data", data, "--bind=127.0.0.1", "--port=0", "--mqtt-port=0")
    began = time.perf_counter()
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as hub:
        try:
            assert hub.stdout
            url, code = re.findall(r"(http\S+)/host#(\w+)", hub.stdout.readline() + hub.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(f"{url}/api/board") as feed:
                feed.readline()
            yield Running(url, code, 1000 * (time.perf_counter() - began), hub.pid)
        finally:
            hub.terminate()
