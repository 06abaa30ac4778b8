"""Six phones at a real hub that has one core, readers and all. They send again what the real page sent for a clip."""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import aiohttp
import numpy as np
import psutil

from benchmarks.phone_camera.playing import Batch
from benchmarks.stage import Running, running_hub
from bunco.model import new_token

PHONES = 6
BY_HAND = PHONES + 1  # the table whose changes are timed on their way to the board
APART_S = 0.4  # between the phones' starts, so that they do not all throw as one
QUIET_S = 15.0
BETWEEN_TAPS_S = 0.05

View = dict[str, Any]


class _Hall:
    def __init__(self, hub: Running, session: aiohttp.ClientSession) -> None:
        self._hub, self._session = hub, session

    async def post(self, path: str, body: object) -> None:
        async with self._session.post(self._hub.url + path, json=body):
            pass

    async def do(self, what: str, **details: object) -> None:
        await self.post("/api/command", {"do": what, **details})

    async def get(self, path: str) -> View:
        async with self._session.get(self._hub.url + path) as answer:
            return dict(json.loads((await answer.content.readline()).removeprefix(b"data: ")))

    async def set_up(self) -> None:
        await self.post("/api/sign-in", {"code": self._hub.code})
        await self.do("change_rules", round_ends="host", keep_dice=False)
        await self.do("add_players", names="\n".join(f"Player {number}" for number in range(4 * BY_HAND)))
        await self.do("ring", round=1, does="start")
        await self.post(f"/api/table/{BY_HAND}/tap", {"do": "take_over", "phone": "by-hand"})

    async def start_cameras(self) -> None:
        for table in range(1, PHONES + 1):
            await self.post(f"/api/table/{table}/camera", {"phone": "a"})
        while not all(device["connected"] for device in (await self.get("/api/host"))["devices"]):
            await asyncio.sleep(0.2)

    async def film(self, table: int, batches: list[Batch]) -> None:
        port = (await self.get(f"/api/table/{table}/camera"))["port"]
        url, kind = f"https://127.0.0.1:{port}/api/table/{table}/frames", {"Content-Type": "application/x-bunco-file"}
        late_s = time.time() + APART_S * table - batches[0].sent_at
        for number, batch in enumerate(batches):
            await asyncio.sleep(batch.sent_at + late_s - time.time())
            said = {"phone": "a", "number": str(number), "begins_a_take": str(batch.begins_a_take)}
            async with self._session.post(url, params=said, data=batch.body, headers=kind, ssl=False) as answer:
                assert (await answer.json())["taken"], "a reader fell too far behind"

    async def board_delays_ms(self, go_on: Callable[[], bool]) -> list[float]:
        delays_ms, seats = [], cycle((2, 3))
        async with self._session.get(f"{self._hub.url}/api/board") as board:
            await board.content.readline()
            while go_on():
                await asyncio.sleep(BETWEEN_TAPS_S)
                began = time.perf_counter()
                await self.do("set_roller", round=1, table=BY_HAND, id=new_token(), seat=next(seats))
                while f'"table-{BY_HAND}"'.encode() not in await board.content.readline():
                    pass
                delays_ms.append(1000 * (time.perf_counter() - began))
        await self.do("set_roller", round=1, table=BY_HAND, id=new_token(), seat=1)
        return delays_ms

    async def throws_read(self) -> list[int]:
        sheets = [(await self.get(f"/api/sheet/1/{table}"))["sheet"] for table in range(1, PHONES + 1)]
        return [sum(play["dice"] is not None for play in sheet["plays"]) for sheet in sheets]

    async def until_the_last_is_said_to_have_stopped(self) -> None:
        while not any("stopped" in words for words in (await self.get("/api/host"))["devices"][-1]["troubles"]):
            await asyncio.sleep(0.02)


def _processor_s(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _delays(delays_ms: list[float]) -> str:
    return "{:.1f} ms, and {:.1f} at the 99th percentile".format(*np.percentile(delays_ms, [50, 99]))


async def _measure(running: Running, hub: psutil.Process, batches: list[Batch]) -> None:
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True) as session:
        hall = _Hall(running, session)
        await hall.set_up()
        quiet_until = time.monotonic() + QUIET_S
        delays_ms = await hall.board_delays_ms(lambda: time.monotonic() < quiet_until)
        print(f"With no camera, a change reaches the board in {_delays(delays_ms)}.")
        await hall.start_cameras()
        processes = [hub, *hub.children()]
        used_s, began = _processor_s(processes), time.monotonic()
        filming = asyncio.gather(*(hall.film(table, batches) for table in range(1, PHONES + 1)))
        delays_ms = await hall.board_delays_ms(lambda: not filming.done())
        await filming
        stopped = time.monotonic()
        share = (_processor_s(processes) - used_s) / (stopped - began)
        await hall.until_the_last_is_said_to_have_stopped()
        told_s = time.monotonic() - stopped
        memory_mb = sum(process.memory_full_info().pss for process in processes) / 10**6
        print(f"With {PHONES} camera phones on the hub's one core, it takes {_delays(delays_ms)}.")
        print(f"Hub and readers use {share:.0%} of that core and {memory_mb:.0f} MB.")
        print(f"At each table they read this many throws: {await hall.throws_read()}.")
        print(f"The console says that a phone has stopped after {told_s:.1f} s.")


def measure(batches: list[Batch]) -> None:
    """It needs Linux, to keep the hub to one core."""
    this = psutil.Process()
    first, *others = cores = this.cpu_affinity()
    this.cpu_affinity([first])  # which the hub and its children inherit
    with tempfile.TemporaryDirectory() as data, running_hub(Path(data)) as running:
        this.cpu_affinity(others or cores)
        asyncio.run(_measure(running, psutil.Process(running.pid), batches))
    this.cpu_affinity(cores)
