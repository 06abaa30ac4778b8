"""How often the table reads a simulated throw right, over many dice, trays, lights, habits and mishaps.

Each sitting draws a look, a frame rate and a way of playing from its seed. The last line is the result, as JSON.
"""

import argparse
import json
import multiprocessing
import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.sitting import PHONE, THROWS_IN_A_SITTING, Outcome, Sitting
from pi_node.vision.nets import Picture
from pi_node.vision.optics import CAMERAS

VERDICTS = ("right", "unsure", "missed", "wrong", "doubled", "foul_caught", "foul_ignored", "foul_scored")
TILTS = {15: "0 to 15", 25: "15 to 25", 35: "25 to 35"}


class Played(NamedTuple):
    outcomes: list[Outcome]
    frames: int
    simulating_s: float  # processor time
    watching_s: float
    kinds: list[str]  # of view, by which a phone's figures are also given


def sitting(seed: str, camera: str | None = None) -> Iterator[tuple[str, str]]:
    """Each throw's verdict, with a description."""
    return ((outcome.verdict, outcome.story) for outcome in Sitting(seed, camera).play())


def _play(seed: str, camera: str | None) -> Played:
    cv2.setNumThreads(1)
    began_s = time.process_time()
    table = Sitting(seed, camera)
    outcomes = list(table.play())
    simulating_s = time.process_time() - began_s - table.watching_s
    return Played(outcomes, table.frames, simulating_s, table.watching_s, _kinds(table))


def _kinds(table: Sitting) -> list[str]:
    if not table.stand:
        return []
    tilt = next(name for most_deg, name in TILTS.items() if table.stand.tilt_deg <= most_deg)
    return [f"tilt {tilt}", f"cloth {table.look.cloth}"]


def _side_verdict(outcome: Outcome) -> str | None:
    if outcome.verdict != "right":
        return None
    side = outcome.scored[0].throw.side
    if side is None:
        return "none"
    return "right" if side == outcome.side else "wrong"


def _faults(outcome: Outcome) -> list[str]:
    faults = [] if outcome.verdict in ("right", "foul_caught") else [outcome.verdict]
    if outcome.needless_doubts:
        faults.append("needless doubt")
    if _side_verdict(outcome) == "wrong":
        faults.append("wrong side")
    return faults + sorted(outcome.alarms)


def _reported(sittings: Iterable[Played]) -> Iterator[Played]:
    for played in sittings:
        for outcome in played.outcomes:
            if faults := _faults(outcome):
                print(f"{', '.join(faults)}: {outcome.story}", flush=True)
        yield played


def _by_kind(sittings: list[Played]) -> dict[str, Counter[str]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for played in sittings:
        for kind in played.kinds:
            tallies[kind].update(outcome.verdict for outcome in played.outcomes)
    return dict(sorted(tallies.items()))


def _result(sittings: list[Played]) -> dict[str, object]:
    outcomes = [outcome for played in sittings for outcome in played.outcomes]
    verdicts, sides = Counter(each.verdict for each in outcomes), Counter(map(_side_verdict, outcomes))
    doubts = Counter(move for each in outcomes for move in each.needless_doubts)
    habits = Counter(habit for each in outcomes for move in each.moves for habit in move.split(", "))
    delays_ms = [1000 * (each.scored[0].at_s - each.rested_s) for each in outcomes if each.verdict == "right"]
    median_ms, slow_ms = np.percentile(delays_ms or [0], [50, 95])
    throws, frames = len(sittings) * THROWS_IN_A_SITTING, sum(played.frames for played in sittings)
    simulating_s = sum(played.simulating_s for played in sittings)
    return {
        "throws": throws,
        **{verdict: verdicts[verdict] for verdict in VERDICTS},
        "by_view": _by_kind(sittings),
        "throws_with_alarms": Counter(alarm for each in outcomes for alarm in each.alarms),
        "needless_doubts": doubts.total(),
        "needless_doubts_by_handling": dict(doubts.most_common()),
        "handling_scored": dict(Counter(said.handling for each in outcomes for said in each.scored if said.handling)),
        "side": {verdict: sides[verdict] for verdict in ("right", "wrong", "none")},
        "delay_ms": {"median": round(median_ms), "p95": round(slow_ms)},
        "habits": dict(habits.most_common()),
        "frames": frames,
        "simulator_ms_a_frame": round(1000 * simulating_s / frames, 2),
        "simulator_ms_a_throw": round(1000 * simulating_s / throws, 1),
        "watcher_ms_a_frame": round(1000 * sum(played.watching_s for played in sittings) / frames, 2),
    }


def _replay(seed: str, camera: str | None, video: Path | None) -> None:
    writer = cv2.VideoWriter()

    def film(frame: Picture, caption: str) -> None:
        captioned = frame.copy()
        captioned[:18] = 0
        cv2.putText(captioned, caption, (4, 13), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 255))
        writer.write(captioned)

    table = Sitting(seed, camera, film if video else None)
    if video and not writer.open(str(video), cv2.VideoWriter.fourcc(*"MJPG"), table.fps, table.look.rig.picture_size):
        raise SystemExit(f"Cannot write {video}. Name an .avi file in a folder that exists.")
    for outcome in table.play():
        print(f"{', '.join(_faults(outcome)) or outcome.verdict}: {outcome.story}", flush=True)
    writer.release()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.throws", description=__doc__)
    parser.add_argument("--throws", type=int, default=10_000, help="fair throws; fouls come on top")
    parser.add_argument("--seed", default="measure", help="the reader was developed on the seed `develop`")
    parser.add_argument(
        "--camera", choices=[*CAMERAS, PHONE], help="the kit's tray under this camera, or a cloth under a phone"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one for each core)")
    parser.add_argument("--replay", metavar="SITTING", help="tell every throw of one sitting, such as `measure-12`")
    parser.add_argument("--video", metavar="FILE.avi", type=Path, help="with --replay, save what the camera saw")
    args = parser.parse_args()
    if args.video and not args.replay:
        parser.error("--video needs --replay")
    if args.throws < 1 or args.jobs < 1:
        parser.error("--throws and --jobs must be at least 1")
    if args.replay:
        _replay(args.replay, args.camera, args.video)
        return
    seeds = [f"{args.seed}-{number}" for number in range(-(-args.throws // THROWS_IN_A_SITTING))]
    with multiprocessing.Pool(args.jobs) as pool:
        sittings = list(_reported(pool.imap(partial(_play, camera=args.camera), seeds)))
    print(json.dumps(_result(sittings)))


if __name__ == "__main__":
    main()
