"""`bunco-table check`: a table's buttons, lamps, piezo, display, camera and network, one after another."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from queue import Empty, SimpleQueue

from gpiozero import Factory

from bunco.messages import ALIVE_TOPIC
from pi_node.display import display
from pi_node.screen import Screen
from pi_node.vision.camera import HUNG_S, RESEAT, Frames
from pi_node.vision.throws import Due
from pi_node.vision.watching.watcher import Watcher
from plumbing import TroubleError
from plumbing.checks import Checks
from plumbing.files import DamagedError, read_checked
from plumbing.link import Link, News, Received, Refused
from plumbing.pairing import Pairing
from plumbing.pins import I2C_CLOCK, I2C_DATA, Pins, named


def _display(checks: Checks, bus: Callable[[], object]) -> str | None:
    with closing(display(bus)) as screen:
        screen.show(Screen(("Bunco", "check"), (("Hello!", ""),), (("Linda & Rosa", 21), ("Pat & Bev", 5)), (1, 2, 3)))
        time.sleep(0.3)
        if screen.trouble:
            wires = f"SDA at {named(I2C_DATA)}, SCL at {named(I2C_CLOCK)}, 3.3 V and ground"
            return f"{screen.trouble.sentence} Check {wires}."
        return (
            None
            if checks.confirm("Does the display say Hello, with three dice?")
            else "It answers but shows it wrongly. It must be an SSD1306 of 128 by 64, not an SH1106."
        )


def _camera(checks: Checks, source: Callable[[], Frames]) -> str | None:
    watcher, began_s, doubt = None, 0.0, None
    try:
        with closing(source()) as frames:
            for frame, now_s in frames:
                if watcher is None:
                    watcher, began_s = Watcher(frame, now_s), now_s
                    checks.say("Throw three dice into the tray.")
                elif throw := watcher.see(frame, now_s, Due()):
                    if not (doubt := throw.doubt):
                        right = checks.confirm(f"Do the dice show {', '.join(map(str, throw.values))}?")
                        return None if right else "It misread. Check the focus, the light and the camera's height."
                    checks.say(f"{doubt} Throw again." if doubt.endswith("?") else f"{doubt}. Throw again.")
                if watcher.health.trouble or now_s - began_s > 2 * checks.patience_s + HUNG_S:
                    break
    except TroubleError as trouble:
        return str(trouble)
    if watcher is None:
        return f"It sends no pictures. {RESEAT}"
    if watcher.health.trouble:
        return watcher.health.trouble.sentence
    return f"{doubt or 'It saw no throw'}. Check that the whole tray is in view, lit and in focus."


def _network(checks: Checks, stored: Path) -> str | None:
    try:
        pairing = read_checked(stored, Pairing.parse)
    except DamagedError as damage:
        return f"{damage} Pair this table again."
    if not pairing:
        return "This table is not paired yet. On the host's phone choose Tables, then Add a table."
    login, news = pairing.login, SimpleQueue[News]()
    with closing(Link(login, [ALIVE_TOPIC], news.put)):
        try:
            while not isinstance(heard := news.get(timeout=checks.patience_s), Received | Refused):
                pass
        except Empty:
            return f"No hub answers at {login.place}. Check that it is on, and that both are on the same Wi-Fi."
    return f"{heard.reason} Pair this table again." if isinstance(heard, Refused) else None


def check(
    checks: Checks,
    factory: Factory | None,
    pins: Pins,
    bus: Callable[[], object],
    camera: Callable[[], Frames],
    data: Path,
) -> int:
    checks.wiring(factory, pins, "table")
    checks.note("display", _display(checks, bus))
    checks.note("camera", _camera(checks, camera))
    checks.note("network", _network(checks, data / "pairing"))
    return checks.verdict()
