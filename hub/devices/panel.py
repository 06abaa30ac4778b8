"""The hub's own buttons and its buzzer."""

from collections.abc import Callable

from gpiozero import Buzzer, Factory

from bunco.model import Phase
from plumbing.gpio import button
from plumbing.pins import Pins

Act = Callable[[], object]

BLASTS: dict[Phase, tuple[float, float, int]] = {  # on entering a phase: seconds on, seconds off, how many
    "playing": (0.15, 0.12, 3),
    "finishing": (1.5, 0, 1),
}


class Panel:
    def __init__(self, factory: Factory, pins: Pins, bell: Act, code: Act, switch_off: Act) -> None:
        self._buttons = [button(factory, pins.hub_bell, bell), button(factory, pins.hub_code, code, held=switch_off)]
        self._buzzer = Buzzer(pins.hub_buzzer, pin_factory=factory)

    def announce(self, phase: Phase) -> None:
        if phase in BLASTS:
            self._buzzer.on()  # at once, because the pattern's thread must wait while every table is told
            self._buzzer.beep(*BLASTS[phase])

    def close(self) -> None:
        self._buzzer.off()
        for device in (*self._buttons, self._buzzer):
            device.close()
