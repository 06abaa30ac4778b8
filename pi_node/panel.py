"""A table's buttons, lamps and piezo."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from gpiozero import LED, Buzzer, Factory

from bunco.model import SEATS, team_of
from pi_node.table import Press, Sound, Table
from plumbing.gpio import button
from plumbing.pins import Pins

Glow = Literal["off", "on", "blink", "flicker"]

FLASHES_S: dict[Glow, float] = {"blink": 0.2, "flicker": 0.07}  # on, and as long off

BEEPS: dict[Sound, tuple[float, float, int]] = {  # seconds on, seconds off, how many
    "tick": (0.02, 0, 1),
    "score": (0.03, 0.05, 2),
    "bunco": (0.06, 0.04, 8),
    "unsure": (0.3, 0.12, 2),
    "undo": (0.18, 0, 1),
    "question": (0.12, 0.2, 3),
}

Gesture = Press | Literal["pair", "switch_off"]


def glows(table: Table) -> list[Glow]:
    """The four seat lamps, then the bell's. The roller's lamp is lit; once play has closed, the winners' are.

    While the table asks a question, the lamps of the seats that it names flicker.
    """
    briefing, now = table.briefing, table.score
    if not (briefing and now) or briefing.phase == "prizes":
        return ["off"] * 5
    winner = table.winner
    lit = [seat for seat in SEATS if (team_of(seat) == winner if winner else seat == now.roller)]
    glow: Glow = "blink" if now.unsure and not winner else "on"
    awaited = briefing.phase == "seating" and (briefing.terms.head or not table.ready)
    bell: Glow = "on" if awaited else "off"
    if table.must_ring:
        bell = "blink"
    seats: dict[int, Glow] = dict.fromkeys(lit, glow)
    if question := table.question:
        seats = {seat: "flicker" for seat in (question.due, question.thrower) if seat}
    return [*(seats.get(seat, "off") for seat in SEATS), bell]


class Panel:
    """Undo and pass act as they are let go, so that holding both to switch off changes no score."""

    def __init__(self, factory: Factory, pins: Pins, made: Callable[[Gesture], object]) -> None:
        self._made, self._both, self._down = made, False, set[Press]()
        self._buttons = [button(factory, pins.table_bell, partial(made, "bell"), held=partial(made, "pair"))]
        for name, pin in dict[Press, int]({"undo": pins.table_undo, "pass": pins.table_pass}).items():
            self._buttons.append(button(factory, pin, partial(self._pressed, name), held=self._held))
            self._buttons[-1].when_released = lambda *, name=name: self._released(name)
        self._lamps = [LED(pin, pin_factory=factory) for pin in (*pins.seat_lamps, pins.table_bell_lamp)]
        self._piezo = Buzzer(pins.table_piezo, pin_factory=factory)
        self._shown: list[Glow] = ["off"] * 5

    def show(self, table: Table) -> None:
        wanted = glows(table)
        for lamp, glow, shown in zip(self._lamps, wanted, self._shown, strict=True):
            if glow == shown:
                continue
            if glow in FLASHES_S:
                lamp.blink(FLASHES_S[glow], FLASHES_S[glow])
            else:
                lamp.value = glow == "on"
        self._shown = wanted

    def sound(self, sound: Sound) -> None:
        self._piezo.beep(*BEEPS[sound])

    def close(self) -> None:
        for device in (*self._buttons, *self._lamps, self._piezo):
            device.close()

    def _pressed(self, name: Press) -> None:
        self._both = bool(self._down - {name})
        self._down.add(name)

    def _released(self, name: Press) -> None:
        if name in self._down and not self._both:
            self._made(name)
        self._down.discard(name)

    def _held(self) -> None:
        if all(each.is_held for each in self._buttons[1:]):
            self._made("switch_off")
