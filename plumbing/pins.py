"""The kit's wiring, in BCM numbers, and the way to a Pi's pins.

GPIO 9 to 27 are pulled down at boot, so nothing on them lights or sounds by itself. A table and the hub share no pin.
"""

import logging
from collections.abc import Callable
from pathlib import Path

from gpiozero import Button, Factory

log = logging.getLogger(__name__)

TABLE_BELL, TABLE_UNDO, TABLE_PASS = 5, 6, 7
TABLE_BELL_LAMP, TABLE_PIEZO = 12, 13
TABLE_SEAT_LAMPS = (16, 19, 20, 21)
HUB_BELL, HUB_CODE, HUB_BUZZER = 23, 24, 25

BOUNCE_S = 0.01  # with lgpio a level must hold this long, so a longer time would swallow quick presses
BOARD_MODEL = Path("/proc/device-tree/model")


def pi_pins() -> Factory | None:
    """The real pins, or None where there are none. Left to choose, gpiozero quietly falls back to a worse driver."""
    if not BOARD_MODEL.exists():
        return None
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory()
    except Exception as error:  # lgpio has its own error class, which cannot be named when lgpio is missing
        log.warning("Buttons, lamps and sounds are off: %s. See docs/devices.md.", error)
        return None


def button(pins: Factory, pin: int, pressed: Callable[[], object]) -> Button:
    made = Button(pin, bounce_time=BOUNCE_S, pin_factory=pins)
    made.when_pressed = lambda: pressed()  # gpiozero inspects the signature, and is misled by partials
    return made
