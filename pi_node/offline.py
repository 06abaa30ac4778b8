"""`bunco-table read` and `watch`: the live table's reader, run on files."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from bunco.rules import Rules, worth
from pi_node.vision.camera import video
from pi_node.vision.lookout import Lookout
from pi_node.vision.marking import marked
from pi_node.vision.nets import Picture
from pi_node.vision.reading.dice import read_still
from pi_node.vision.recording import replay
from pi_node.vision.throws import THROWN_OR_PUT_DOWN, TOO_MANY, UNREADABLE, Due, Throw
from plumbing import TroubleError

log = logging.getLogger(__name__)

Findings = Iterator[tuple[Picture, float | None, Throw | None]]  # each frame, its time, and what was found in it
WIPE = "\r\x1b[K"


def read(path: Path) -> Findings:
    try:
        picture = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise TroubleError(f"Cannot read {path}: it is not a picture, or is damaged or too large.")
    dice = read_still(still := np.asarray(picture, np.uint8))
    yield still, None, Throw(tuple(dice), None if all(die.sure for die in dice) else UNREADABLE)


def watch(path: Path, dice: int, keep: int | None) -> Findings:
    if path.suffix.lower() == ".zip":
        yield from replay(path)
        return
    lookout, due = Lookout(), Due(dice)

    def wanted(now: float) -> bool:
        return lookout.watcher is None or lookout.watcher.wants(now, due)

    for frame, now in video(path, wanted):
        throw = lookout.see(frame, now, due)
        yield frame, now, throw
        # Players in a video cannot hear the table, so they have played on from any dice that they could read.
        if keep and throw and throw.doubt in (None, THROWN_OR_PUT_DOWN, TOO_MANY):
            again = worth(Rules(keep_dice=True), keep, throw.values[:3]).again or 3
            due = Due(again, 3 - again, keep)


def report(files: list[str], examine: Callable[[Path], Findings], as_json: bool, pictures: Path | None) -> int:
    """Print the findings in each file. A bad file is named, and does not stop the others."""
    status, wipe = 0, WIPE if sys.stderr.isatty() else ""
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(files, 1):
        try:
            if not Path(file).is_file():
                raise TroubleError(f"Cannot read {file}: there is no such file.")
            for frames, (frame, now, throw) in enumerate(examine(Path(file))):
                if throw:
                    print(end=wipe, file=sys.stderr, flush=True)
                    print(_as_json(file, now, throw) if as_json else _in_words(file, now, throw), flush=True)
                if throw and pictures:
                    name = f"{number:03}-{Path(file).stem}{'' if now is None else f'-{now:07.2f}s'}.jpg"
                    (pictures / name).write_bytes(
                        cv2.imencode(".jpg", marked(frame, throw, _verdict(throw)))[1].tobytes()
                    )
                if wipe and now is not None and frames % 100 == 0:
                    print(
                        f"{wipe}Video {number} of {len(files)}: {now:.0f} s watched",
                        end="",
                        file=sys.stderr,
                        flush=True,
                    )
        except (TroubleError, PermissionError) as trouble:
            log.error("%s", trouble)
            status = 1
        finally:
            print(end=wipe, file=sys.stderr, flush=True)
    return status


def _as_json(file: str, now: float | None, throw: Throw) -> str:
    reading = {"dice": throw.values, "sure": not throw.doubt}
    if now is None:
        return json.dumps({"file": file, **reading})
    return json.dumps({"file": file, "t": round(now, 3), **reading, "from": throw.side})


def _in_words(file: str, now: float | None, throw: Throw) -> str:
    return f"{file}{'' if now is None else f' at {now:.2f} s'}: {_verdict(throw)}"


def _verdict(throw: Throw) -> str:
    values = ", ".join(sorted(str(die.value) if die.sure else "?" for die in throw.dice)) or "no dice"
    return f"unsure. {throw.doubt.rstrip('?')}: {values}" if throw.doubt else values
