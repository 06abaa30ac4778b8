"""A table whose camera is a phone. The hub runs it as `python -m pi_node.hosted FOLDER DEVICE`.

It is the same station as a Pi's. The phone's frames and the hub's messages come on standard input, its own messages go
to standard output, and it ends when its input does.
"""

import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import cv2
import psutil

from bunco import film
from bunco.model import Frozen
from bunco.troubles import Trouble
from pi_node.station import Station
from pi_node.vision.phone import PhoneCamera
from plumbing import cli, pipe
from plumbing.files import private_folder
from plumbing.link import Connected, News

STEP_S = 0.1
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # Windows' name for it, or else a niceness
STALLED_S = 1.2  # with no frame. A phone sends some four times a second, even when nothing moves.
STALLED = Trouble.of("phone_stalled")


class _LineToTheHub:
    connected = True

    def __init__(self, camera: PhoneCamera, tell: Callable[[News], object]) -> None:
        self._output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # or a library's chatter would garble the messages
        tell(Connected())
        Thread(target=self._listen, args=(camera, tell), daemon=True).start()

    def send(self, topic: str, message: Frozen) -> None:
        with suppress(OSError):  # the hub has gone, which ends the input too
            self._output.write(pipe.packed(topic, message.model_dump_json().encode()))
            self._output.flush()

    def close(self) -> None:
        with suppress(OSError):
            self._output.close()

    def _listen(self, camera: PhoneCamera, tell: Callable[[News], object]) -> None:
        with closing(camera), os.fdopen(os.dup(sys.stdin.fileno()), "rb") as from_the_hub:
            for message in pipe.messages_in(from_the_hub):
                if message.topic in (film.NEW_TAKE, film.SAME_TAKE):
                    camera.take(message.payload, begins_a_take=message.topic == film.NEW_TAKE)
                else:
                    tell(message)


def _give_way_to_the_hub() -> None:
    """On a computer with few cores, the board and the bell come first."""
    with suppress(psutil.AccessDenied):  # the hub itself has been given less
        psutil.Process().nice(LOW_PRIORITY)


def _play(folder: Path, device: str) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the hub, which then ends this
    _give_way_to_the_hub()
    cv2.setNumThreads(1)
    camera = PhoneCamera()
    station = Station(private_folder(folder), device, lambda _topics, tell: _LineToTheHub(camera, tell))
    began_s = time.monotonic()
    with closing(station), ThreadPoolExecutor(1) as eyes, closing(camera):
        watching = eyes.submit(station.watch, camera.frames(station.lookout.lose_sight))
        while not watching.done():
            has_stalled = time.monotonic() - max(station.seen_s, began_s) > STALLED_S
            station.step(time.monotonic, STEP_S, STALLED if has_stalled else None)
        watching.result()
    return 0


if __name__ == "__main__":
    cli.run(sys.argv[2], lambda: _play(Path(sys.argv[1]), sys.argv[2]))
