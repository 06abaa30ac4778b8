"""A table's buttons, lamps and piezo."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from gpiozero import LED, Buzzer, Factory

from bunco.model import SEATS, team_of
from pi_node.table import Press, Sound, Table
from plumbing import pins as wiring

Glow = Literal["off", "on", "blink"]

BEEPS: dict[Sound, tuple[float, float, int]] = {  # seconds on, seconds off, how many
    "tick": (0.02, 0, 1),
    "score": (0.03, 0.05, 2),
    "bunco": (0.06, 0.04, 8),
    "unsure": (0.3, 0.12, 2),
    "undo": (0.18, 0, 1),
}
BUTTONS: dict[Press, int] = {"bell": wiring.TABLE_BELL, "undo": wiring.TABLE_UNDO, "pass": wiring.TABLE_PASS}


def glows(table: Table) -> list[Glow]:
    """The four seat lamps, then the bell's. The roller's lamp is lit; once play has closed, the winners' are."""
    post, now = table.post, table.score
    if not (post and now) or post.phase == "prizes":
        return ["off"] * 5
    winner = table.winner
    lit = [seat for seat in SEATS if (team_of(seat) == winner if winner else seat == now.roller)]
    glow: Glow = "blink" if now.unsure and not winner else "on"
    awaited = post.phase == "seating" and (post.terms.head or not table.ready)
    bell: Glow = "blink" if table.must_ring else "on" if awaited else "off"
    return [*(glow if seat in lit else "off" for seat in SEATS), bell]


class Panel:
    def __init__(self, pins: Factory, pressed: Callable[[Press], object]) -> None:
        self._buttons = [wiring.button(pins, pin, partial(pressed, name)) for name, pin in BUTTONS.items()]
        self._lamps = [LED(pin, pin_factory=pins) for pin in (*wiring.TABLE_SEAT_LAMPS, wiring.TABLE_BELL_LAMP)]
        self._piezo = Buzzer(wiring.TABLE_PIEZO, pin_factory=pins)
        self._shown: list[Glow] = ["off"] * 5

    def show(self, table: Table) -> None:
        wanted = glows(table)
        for lamp, glow, shown in zip(self._lamps, wanted, self._shown, strict=True):
            if glow == shown:
                continue
            if glow == "blink":
                lamp.blink(0.2, 0.2)
            else:
                lamp.value = glow == "on"
        self._shown = wanted

    def sound(self, sound: Sound) -> None:
        self._piezo.beep(*BEEPS[sound])

    def close(self) -> None:
        for device in (*self._buttons, *self._lamps, self._piezo):
            device.close()
