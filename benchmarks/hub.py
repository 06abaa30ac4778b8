"""A real hub and broker under load: tables that each throw every 3 s, with a board and guests' phones watching.

Then the head table rings a number of times in mid-play, and the host takes each ring back. The bare broker's round
trip is measured first, as the floor. The last line is the result, as JSON.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1])  # run as a file, this one would otherwise hide the package `hub`

import aiohttp
import psutil

from benchmarks.crowd import Json, Table, connect, run_hub, watch
from bunco.model import MAX_TABLES
from hub.access.descriptors import raise_limit
from hub.access.pairings import Pairings
from hub.mqtt.mosquitto import mosquitto_program
from hub.settings import Settings
from hub.store.log import Log
from plumbing import cli
from plumbing.link import Login

THROW_S, PHONES, ON_THE_BOARD, BELLS = 3.0, 100, 20, 10


def p99_ms(seconds: list[float]) -> float:
    return round(1000 * sorted(seconds)[int(0.99 * len(seconds))], 1)


def guests_pages(guests: int, players: int) -> list[str]:
    """Twenty of them follow the board, and the rest a card."""
    cards = [f"/api/card/{1 + n * 7 % players}" for n in range(guests - ON_THE_BOARD)]
    return cards + ["/api/board?each_second"] * ON_THE_BOARD


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def floor_ms(login: Login) -> float:
    """From a client to the broker and back."""
    trips, back = list[float](), asyncio.Queue[bytes]()
    client = connect(login, "bunco/floor", back.put_nowait)
    await asyncio.sleep(0.3)
    for _ in range(300):
        began = time.monotonic()
        client.publish("bunco/floor", b"x" * 200)
        await back.get()
        trips.append(time.monotonic() - began)
    client.disconnect()
    return round(1000 * sorted(trips)[296], 2)


class Load:
    def __init__(self, session: aiohttp.ClientSession, tables: list[Table]) -> None:
        self.session, self.tables = session, tables
        self.delays: list[float] = []
        self._shown: dict[int, int] = {}
        self._by_number: dict[int, Table] = {}

    async def do(self, what: str, /, **details: object) -> None:
        await self.session.post("/api/command", json={"do": what, **details}, raise_for_status=True)

    def board_shows(self, parts: Json) -> None:
        now = time.monotonic()
        self._by_number = self._by_number or {table.post["table"]: table for table in self.tables}
        for part in (part for key, part in parts.items() if key.startswith("table-")):
            before, self._shown[part["number"]] = self._shown.get(part["number"], 0), part["points"][0]
            self.delays += [
                now - sent_s for sent_s in self._by_number[part["number"]].thrown_s[before : part["points"][0]]
            ]

    async def heartbeats(self) -> None:
        while True:
            for start in range(20):
                for table in self.tables[start::20]:
                    table.beat()
                await asyncio.sleep(0.005)

    async def throw_for(self, seconds: float) -> None:
        async def play(table: Table, chance: random.Random) -> None:
            due_s = began + chance.uniform(0, THROW_S)
            while due_s < began + seconds:
                await asyncio.sleep(due_s - time.monotonic())
                table.throw(chance)
                due_s += THROW_S

        began = time.monotonic()
        await asyncio.gather(*(play(table, random.Random(seed)) for seed, table in enumerate(self.tables)))

    async def ring(self) -> tuple[float, float]:
        """When the bell was pressed, and when the last table heard it."""
        head = next(table for table in self.tables if table.post["table"] == 1)
        bell, pressed_s = head.post["bell"], time.monotonic()
        head.ring()
        await until(lambda: all(bell in table.rung_s for table in self.tables))
        await asyncio.sleep(1.6)  # the blast
        await self.do("take_back", round=1, what="ring")
        await until(lambda: all(table.post["phase"] == "playing" for table in self.tables))
        return pressed_s, max(table.rung_s[bell] for table in self.tables)


async def measure(settings: Settings, count: int, seconds: int, bells: int, phones: list[str]) -> Json:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=run_hub, args=(settings, theirs), daemon=True)
    process.start()
    url, code = ours.recv()
    hub, logins = psutil.Process(process.pid), [Pairings(settings.data).add().login for _ in range(count)]
    await asyncio.sleep(1)
    probe = Login(logins[0].host, logins[0].port, "hub", (settings.data / "hub-password").read_text())
    if settings.broker == "mosquitto":  # it lets only one client of a name stay, and the probe has the hub's
        hub.suspend()
    floor = await floor_ms(probe)
    hub.resume()
    await asyncio.sleep(2)
    jar, unlimited = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(limit=0, force_close=True)
    async with aiohttp.ClientSession(
        url, cookie_jar=jar, connector=unlimited, read_bufsize=2**22, timeout=aiohttp.ClientTimeout()
    ) as session:
        await session.post("/api/sign-in", json={"code": code}, raise_for_status=True)
        load = Load(session, [Table(login) for login in logins])
        tasks = [asyncio.create_task(load.heartbeats())]
        await load.do("change_rules", round_ends="host", keep_dice=False, after_bell="finish_turn")
        await load.do("add_players", names="\n".join(f"Player {chr(65 + n % 26)}{n}" for n in range(4 * count)))
        await load.do("ring", round=1, does="start")
        await until(lambda: all(table.post.get("phase") == "playing" for table in load.tables))
        tasks += [asyncio.create_task(watch(session, path)) for path in [*phones, "/api/host"]]
        tasks.append(asyncio.create_task(watch(session, "/api/board", load.board_shows)))
        await asyncio.sleep(1.5)

        hub.cpu_percent()
        await load.throw_for(seconds)
        cpu = hub.cpu_percent()
        rings = []
        for _ in range(bells):
            await load.throw_for(THROW_S)
            while ours.poll():
                ours.recv()
            rings.append((*await load.ring(), ours.recv()))
        megabytes = hub.memory_info().rss / 1e6
        for task in tasks:
            if not task.cancel():
                task.result()
    ours.send("stop")
    await asyncio.to_thread(process.join)

    with closing(Log(settings.data / "nights.sqlite")) as log:
        stored = log.database.execute("SELECT fact FROM facts WHERE kind = 'entered'")
        recorded = [
            entry["id"] for (fact,) in stored for entry in json.loads(fact)["entries"] if entry["kind"] == "roll"
        ]
    thrown = {id_ for table in load.tables for id_ in table.thrown}
    return {
        "tables": count,
        "broker": settings.broker,
        "phones": len(phones),
        "throws": len(thrown),
        "lost": len(thrown - set(recorded)),
        "doubled": len(recorded) - len(set(recorded)),
        "not_shown": len(thrown) - len(load.delays),
        "board_p99_ms": p99_ms(load.delays),
        "bell_p99_ms": p99_ms([heard_s - pressed_s for pressed_s, heard_s, _ in rings]),
        "buzzer_p99_ms": p99_ms([blast_s - pressed_s for pressed_s, _, blast_s in rings]),
        "broker_p99_ms": floor,
        "board_over_broker": round(p99_ms(load.delays) / floor),
        "hub_cpu_percent": cpu,
        "hub_mb": round(megabytes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/hub.py", description=__doc__)
    parser.add_argument("--tables", metavar="N", type=cli.whole_number(1, MAX_TABLES), default=MAX_TABLES)
    parser.add_argument("--seconds", metavar="S", type=cli.whole_number(3, 3600), default=60, help="of throwing")
    parser.add_argument("--bells", metavar="N", type=cli.whole_number(1, 200), default=BELLS)
    parser.add_argument("--phones", metavar="N", type=cli.whole_number(ON_THE_BOARD, 1500), default=PHONES)
    parser.add_argument("--table-pages", action="store_true", help="a phone at each table follows its page too")
    parser.add_argument(
        "--broker", choices=["embedded", "mosquitto"], default="mosquitto" if mosquitto_program() else "embedded"
    )
    args = parser.parse_args()
    phones = guests_pages(args.phones, players=4 * args.tables)
    if args.table_pages:
        phones += [f"/api/table/{number}" for number in range(1, args.tables + 1)]
    raise_limit()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder), "127.0.0.1", 0, 0, args.broker)
        print(json.dumps(asyncio.run(measure(settings, args.tables, args.seconds, args.bells, phones))))


if __name__ == "__main__":
    main()
