"""`bunco-table read` and `watch`: the live table's reader, run on files."""

import json
import logging
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from bunco.rules import Rules, worth
from pi_node.vision.camera import video
from pi_node.vision.dice import read_still
from pi_node.vision.throws import Due, Throw, Watcher
from plumbing import TroubleError

log = logging.getLogger(__name__)

Findings = Iterator[tuple[float | None, Throw]]


def read(path: Path) -> Findings:
    if not path.is_file():
        raise TroubleError(f"Cannot read {path}: there is no such file.")
    try:
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise TroubleError(f"Cannot read {path}: it is not a picture, or is damaged or too large.")
    dice = read_still(np.asarray(picture))
    yield None, Throw(tuple(dice), None if all(die.sure for die in dice) else "Cannot read a die")


def watch(path: Path, dice: int, keep: int | None) -> Findings:
    watcher, due, rules = Watcher(), Due(dice), Rules(keep_dice=True)
    for frame, now in video(path):
        if throw := watcher.see(frame, now, due):
            yield now, throw
            if keep and not throw.doubt:
                again = worth(rules, keep, throw.values).again or 3
                due = Due(again, 3 - again, keep)


def report(files: list[str], examine: Callable[[Path], Findings], as_json: bool) -> int:
    """Print the findings in each file. A bad file is named, and does not stop the others."""
    status = 0
    for file in files:
        try:
            for now, throw in examine(Path(file)):
                when = {} if now is None else {"t": round(now, 3)}
                facts = {"file": file, **when, "dice": throw.values, "sure": not throw.doubt}
                print(json.dumps(facts) if as_json else _in_words(file, now, throw), flush=True)
        except (TroubleError, PermissionError) as trouble:
            log.error("%s", trouble)
            status = 1
    return status


def _in_words(file: str, now: float | None, throw: Throw) -> str:
    place = file if now is None else f"{file} at {now:.2f} s"
    values = " ".join(map(str, throw.values)) or "no dice"
    return f"{place}: unsure. {throw.doubt}; it may be {values}" if throw.doubt else f"{place}: {values}"
