"""Has Chromium play labelled clips as a phone's camera, in real time. The last line is the result, as JSON."""

import argparse
import json
import logging
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from benchmarks.phone_camera import six_phones
from benchmarks.phone_camera.clips import Clip
from benchmarks.phone_camera.marking import Marks
from benchmarks.phone_camera.playing import Played, play


def _traffic(played: list[Played]) -> str:
    return (
        f"Traffic for one table, both ways: {mean(each.mean_mbit for each in played):.2f} Mbit/s in play,"
        f" {max(each.busiest_mbit for each in played):.2f} in the busiest 5 s of any clip,"
        f" and at most {max(each.still_mbit for each in played):.2f} when nothing moves."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone_camera", description=__doc__)
    parser.add_argument("folder", metavar="CLIP_FOLDER", type=Path, help="holds NAME.mp4 and NAME.json for each clip")
    parser.add_argument("--at-once", metavar="N", type=int, default=2, help="phones, each with a hub (default: 2)")
    parser.add_argument("--only", metavar="PATTERN", default="*", help="such as 'plain-*'")
    args = parser.parse_args()
    if not (clips := [Clip.at(path) for path in sorted(args.folder.glob(f"{args.only}.mp4"))]):
        parser.error(f"there is no such .mp4 file in {args.folder}")
    marks, played = Marks(), []
    with ProcessPoolExecutor(args.at_once, get_context("spawn"), logging.disable, (logging.WARNING,)) as phones:
        for clip, result in zip(clips, phones.map(play, clips), strict=True):
            marks.add(clip, result.said)
            played.append(result)
    print(f"The slowest clip played at {min(each.pace for each in played):.0%} of its true speed.")
    print(_traffic(played))
    with_three_dice = [(clip, result) for clip, result in zip(clips, played, strict=True) if not clip.target]
    if with_three_dice and sys.platform == "linux":
        clip, busiest = max(with_three_dice, key=lambda each: each[1].mean_mbit)
        print(
            f"The busiest clip is {clip.path.name}, of which one phone read {sum(s.sure for s in busiest.said)} throws."
        )
        six_phones.measure(busiest.batches)
    print(json.dumps(marks.summary()))


if __name__ == "__main__":
    main()
