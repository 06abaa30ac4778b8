"""Marks what a phone showed against a clip's labels."""

from collections import Counter

import numpy as np

from benchmarks.phone_camera.clips import Clip, Labelled
from benchmarks.phone_camera.playing import Said

LATEST_S = 0.2  # after the dice were picked up, until which a score still belongs to them
COUNTED = "right unsure missed wrong doubled foul_caught needless_doubts side_right side_wrong".split()


def _verdict(roll: Labelled, said: list[Said]) -> str:
    match [each.dice for each in said if each.sure]:
        case [] if roll.foul:
            return "foul_caught" if said else "foul_ignored"
        case []:
            return "unsure" if said else "missed"
        case _ if roll.foul:
            return "foul_scored"
        case [dice]:
            return "right" if dice == roll.dice else "wrong"
        case _:
            return "doubled"


class Marks:
    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._delays_ms: list[float] = []

    def add(self, clip: Clip, said: list[Said]) -> None:
        """Each miss is printed."""
        unmarked = list(said)
        for roll in clip.rolls:
            about_it = [each for each in unmarked if each.t <= roll.until + LATEST_S]
            unmarked = unmarked[len(about_it) :]
            verdict = _verdict(roll, about_it)
            self._counts.update([verdict, "fouls" if roll.foul else "throws"])
            if verdict == "right":
                self._add_a_right_one(roll, about_it)
            elif verdict != "foul_caught":
                print(f"{verdict}: {clip.path.name} has {roll}, and the phone showed {about_it}", flush=True)
        for extra in (each for each in unmarked if each.sure):
            self._counts["doubled"] += 1
            print(f"doubled: {clip.path.name} has no more throws, and the phone showed {extra}", flush=True)

    def summary(self) -> dict[str, float | None]:
        median, slowest = np.percentile(self._delays_ms, [50, 99]).round().tolist() if self._delays_ms else (None, None)
        counts = {name: self._counts[name] for name in ("throws", "fouls", *COUNTED)}
        return counts | {"delay_ms": median, "delay_p99_ms": slowest}

    def _add_a_right_one(self, roll: Labelled, said: list[Said]) -> None:
        (score,) = (each for each in said if each.sure)
        self._delays_ms.append(1000 * (score.t - roll.t))
        self._counts["needless_doubts"] += len(said) - 1
        if score.side and roll.side:
            self._counts["side_right" if score.side == roll.side else "side_wrong"] += 1
