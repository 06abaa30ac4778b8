"""A live table's memory over many frames, joined to a real hub, with its buttons, lamps and display working.

The table runs in a process of its own, fed with frames as fast as it takes them. The last line is the result, as JSON.
"""

import argparse
import json
import multiprocessing
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import cv2
import psutil

from plumbing.link import Login

FPS = 30


def _table(folder: Path, login: Login, frames: int) -> dict[str, float]:
    from gpiozero.pins.mock import MockFactory

    import pi_node.live  # noqa: F401 - for all that `bunco-table` would load
    from pi_node.station import Station
    from pi_node.vision.camera import video
    from plumbing.link import Link
    from simulator.parts import DisplayBus

    cv2.setNumThreads(1)
    station, seen, sizes_mb = Station(folder, login.user, partial(Link, login), MockFactory(), DisplayBus), 0, []
    while not station.table.in_play:
        station.step(lambda: 0, 0.1)
    while seen < frames:
        for frame, _ in video(folder / "throws.avi"):
            seen += 1
            station.look(frame, seen / FPS)
            station.step(lambda: seen / FPS)  # noqa: B023
            if seen % 100 == 0:
                sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    throws = len(station.table.sheet)
    station.close()
    return {
        "frames": seen,
        "throws": throws,
        "mb_at_a_tenth": sizes_mb[len(sizes_mb) // 10],
        "mb_at_end": sizes_mb[-1],
        "mb_peak": max(sizes_mb),
    }


async def _measure(folder: Path, frames: int) -> dict[str, float]:
    import asyncio

    from bunco.rules import Rules
    from hub.commands import roster
    from hub.night import facts
    from hub.room.service import open_hub
    from hub.settings import Settings
    from simulator.throwing import Thrower

    chance = random.Random(0)
    thrower, film = (
        Thrower(chance, FPS),
        cv2.VideoWriter(str(folder / "throws.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 480)),
    )
    for _ in range(20):
        dice = [chance.randint(1, 6) for _ in range(3)]
        for frame in chain(
            thrower.wait(0.8), thrower.reach_in(), thrower.throw(dice), thrower.wait(0.8), thrower.gather()
        ):
            film.write(frame)
    film.release()
    async with open_hub(Settings(folder / "hub", "127.0.0.1", 0, 0), None) as hub:
        login, room = hub.pair().login, hub.room
        room.commit([facts.RulesChosen(rules=Rules(round_ends="host"))])
        room.commit(roster.add(room.night, "Linda\nPat\nRosa\nBev"))
        room.press_bell()
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return await asyncio.get_running_loop().run_in_executor(pool, _table, folder, login, frames)


def main() -> None:
    import asyncio  # not at the top, where the table's process would load it too, as a real table does not

    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        result = asyncio.run(_measure(Path(folder), parser.parse_args().frames))
    print(json.dumps({name: round(figure) for name, figure in result.items()}))


if __name__ == "__main__":
    main()
