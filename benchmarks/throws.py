"""How often the table reads a simulated throw right, over many dice, trays, lights and mishaps.

Each sitting draws a look, a frame rate and a way of playing from its seed. The last line is the result, as JSON.
"""

import argparse
import json
import multiprocessing
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import get_args

import cv2

from bunco.rules import Rules, worth
from pi_node.vision.optics import CAMERAS
from pi_node.vision.throws import Due, Throw
from pi_node.vision.watcher import Watcher
from simulator.looks import any_look, under
from simulator.throwing import Foul, Frames, Mishap, Thrower

THROWS_IN_A_SITTING = 25
FOULS: tuple[Foul, ...] = get_args(Foul)


def _fidget(thrower: Thrower, chance: random.Random) -> Frames:
    """What may happen to dice between coming to rest and being picked up."""
    kind = chance.random()
    if kind < 0.1:
        yield from thrower.hover(chance.uniform(0, 0.8), push=kind < 0.05)
    elif kind < 0.14:
        yield from thrower.bump()
    elif kind < 0.18:
        thrower.daylight = chance.uniform(0.7, 1.15)
    if kind < 0.18:
        yield from thrower.wait(0.5)


def _verdict(values: tuple[int, ...], foul: bool, reports: list[Throw]) -> str:
    sure = [report.values for report in reports if not report.doubt]
    if foul:
        return "foul_scored" if sure else "foul_caught" if reports else "foul_ignored"
    if len(sure) != 1:
        return "doubled" if sure else "unsure" if reports else "missed"
    return "right" if sure == [values] else "wrong"


def sitting(seed: str, camera: str | None = None) -> Iterator[tuple[str, str]]:
    """Each throw's verdict, with a description."""
    chance = random.Random(seed)
    look, fps, style = any_look(chance), chance.choice([15, 30]), chance.choice(["plain", "plain", "leave", "lift"])
    look = under(CAMERAS[camera], look) if camera else look
    thrower, frames_seen = Thrower(chance, fps, look), 0
    watcher = Watcher(next(thrower.wait(0)), 0)

    def watch(frames: Frames, due: Due) -> Iterator[Throw]:
        nonlocal frames_seen
        for frame in frames:
            frames_seen += 1
            if throw := watcher.see(frame, frames_seen / fps, due):
                yield throw

    due, target, values, fair = Due(), chance.randint(1, 6), tuple[int, ...](), 0
    list(watch(thrower.wait(0.5), due))
    while fair < THROWS_IN_A_SITTING:
        thrower.seat, thrower.person = chance.randint(1, 4), chance.randrange(12)
        if len(values) != due.dice or chance.random() > 0.1:  # now and then the same values come up again
            values = tuple(sorted(chance.randint(1, 6) for _ in range(due.dice)))
        luck = chance.random()
        mishap: Mishap | None = "late" if luck < 0.05 else "spins" if luck < 0.1 else None
        if luck > 0.95 and due.dice == 3:
            mishap = chance.choice([foul for foul in FOULS if look.wood or foul != "outside"])
        foul, kept = mishap in FOULS, list(thrower.lying)
        rest_s = 1.2 if foul else chance.uniform(0.34, 0.8)
        frames = chain(
            thrower.reach_in(), thrower.throw(chance.sample(values, len(values)), mishap), thrower.wait(rest_s)
        )
        reports = list(watch(frames, due))

        if not foul:
            again = worth(Rules(keep_dice=style != "plain"), target, values).again
            after = Due(again or chance.choice([3] * 12 + [1]), 3 - (again or 3), target)  # one die is a tie-break
            if due.dice == 1 and not due.kept:
                after = Due(chance.choice([1, 3]), 0, target)
            kept = [die for die in thrower.lying if die.value == target][: after.kept]
        read = any(not report.doubt for report in reports)
        waiting = after if read and not foul else due
        reports += watch(
            chain(() if foul else _fidget(thrower, chance), thrower.gather(kept if style == "leave" else ())), waiting
        )
        reports += watch(thrower.wait(0.1), waiting)
        said = [(report.values, report.doubt) for report in reports]
        yield (
            _verdict(values, foul, reports),
            f"{seed} at {frames_seen / fps:.1f} s, {style}, {mishap}: {values} as {said}",
        )
        if not foul:
            due, fair = after, fair + 1


def _play(seed: str, camera: str | None) -> list[tuple[str, str]]:
    cv2.setNumThreads(1)
    return list(sitting(seed, camera))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.throws", description=__doc__)
    parser.add_argument("--throws", type=int, default=10_000, help="fair throws; fouls come on top")
    parser.add_argument("--seed", default="measure", help="the reader was developed on the seed `develop`")
    parser.add_argument("--camera", choices=CAMERAS, help="use the kit's own tray and mast under this camera")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    with multiprocessing.Pool() as pool:
        seeds = [f"{args.seed}-{number}" for number in range(-(-args.throws // THROWS_IN_A_SITTING))]
        for verdict, story in chain.from_iterable(pool.imap(partial(_play, camera=args.camera), seeds)):
            tally[verdict] += 1
            if verdict not in ("right", "foul_caught"):
                print(f"{verdict}: {story}", flush=True)
    kinds = ("right", "unsure", "missed", "wrong", "doubled", "foul_caught", "foul_ignored", "foul_scored")
    print(json.dumps({"throws": len(seeds) * THROWS_IN_A_SITTING} | {kind: tally[kind] for kind in kinds}))


if __name__ == "__main__":
    main()
