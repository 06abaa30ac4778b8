"""The hub's own buttons and its buzzer."""

from collections.abc import Callable

from gpiozero import Buzzer, Factory

from bunco.model import Phase
from plumbing import pins as wiring

BLASTS: dict[Phase, tuple[float, float, int]] = {  # on entering a phase: seconds on, seconds off, how many
    "playing": (0.15, 0.12, 3),
    "finishing": (1.5, 0, 1),
}


class Panel:
    def __init__(self, pins: Factory, bell: Callable[[], object], code: Callable[[], object]) -> None:
        self._buttons = [wiring.button(pins, wiring.HUB_BELL, bell), wiring.button(pins, wiring.HUB_CODE, code)]
        self._buzzer = Buzzer(wiring.HUB_BUZZER, pin_factory=pins)

    def announce(self, phase: Phase) -> None:
        if phase in BLASTS:
            self._buzzer.beep(*BLASTS[phase])

    def close(self) -> None:
        self._buzzer.off()
        for device in (*self._buttons, self._buzzer):
            device.close()
