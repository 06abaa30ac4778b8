"""Play drills under the present watcher, fit the odds to what it saw, and write them as JSON."""

import argparse
import multiprocessing
from pathlib import Path

import cv2
import torch

from benchmarks.sitting import THROWS_IN_A_SITTING
from pi_node.vision.nets import MODELS
from pi_node.vision.watching.odds import FILE
from training.odds.drill import Drill, Lesson
from training.odds.fitting import fitted


def _lessons_of(seed: str) -> list[Lesson]:
    cv2.setNumThreads(1)
    drill = Drill(seed)
    list(drill.play())
    return drill.lessons


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.odds", description=__doc__)
    parser.add_argument("--throws", type=int, default=15_000, help="each takes an eighth of a second on one core")
    parser.add_argument("--seed", type=int, default=1, help="another one gives other play")
    parser.add_argument("--out", type=Path, default=MODELS, metavar="DIR", help="the folder of the model")
    args = parser.parse_args()
    if args.throws < THROWS_IN_A_SITTING:
        parser.error(f"--throws must be at least {THROWS_IN_A_SITTING}")
    args.out.mkdir(parents=True, exist_ok=True)
    seeds = [f"drill-{args.seed}-{number}" for number in range(args.throws // THROWS_IN_A_SITTING)]
    with multiprocessing.Pool() as pool:
        lessons = [lesson for drilled in pool.imap(_lessons_of, seeds) for lesson in drilled]
    torch.set_num_threads(1)
    (args.out / FILE).write_text(fitted(lessons, args.seed).model_dump_json() + "\n")
    print(f"odds: fitted to {len(lessons)} sets of clues, {sum(lesson.thrown for lesson in lessons)} of them of throws")


if __name__ == "__main__":
    main()
