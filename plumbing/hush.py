"""Switches a program's lamps and sounders off: `python -m plumbing.hush table|hub`.

systemd runs this whenever that program ends, because a Pi's kernel leaves an output as a crashed program left it.
"""

import sys

from gpiozero import DigitalOutputDevice, Factory

from plumbing import cli, settings
from plumbing.gpio import pi_pins
from plumbing.pins import Pins, Where


def hush(factory: Factory | None, pins: Pins, where: Where) -> int:
    if factory is None:
        return 0
    for _, part, pin in pins.parts(where):
        if part.circuit != "button":
            DigitalOutputDevice(pin, initial_value=False, pin_factory=factory).close()
    return 0


if __name__ == "__main__":
    cli.run("hush", lambda: hush(pi_pins(), settings.load(None).pins, "hub" if "hub" in sys.argv else "table"))
