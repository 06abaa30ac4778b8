"""Walks a builder through a kit's parts, and says where to look when one fails."""

from collections.abc import Callable
from contextlib import closing

from gpiozero import Button, DigitalOutputDevice, Factory

from plumbing import TroubleError
from plumbing.gpio import BOUNCE_S
from plumbing.pins import Part, Pins, Where, named

PATIENCE_S = 10.0
_HINTS = {
    "led": "its resistor, and that the LED's long leg is on that side",
    "lamp": "the transistor's legs, and the lamp's plus at 5 V",
    "piezo": "the transistor's legs, and the piezo's plus at 5 V",
    "buzzer": "the transistor's legs, the diode's band, and the buzzer's plus at 5 V",
}


class Checks:
    def __init__(
        self, ask: Callable[[str], str] = input, say: Callable[[str], object] = print, patience_s: float = PATIENCE_S
    ) -> None:
        self.faults: list[str] = []
        self.say, self.patience_s, self._ask = say, patience_s, ask

    def confirm(self, question: str) -> bool:
        try:
            while (answer := self._ask(f"{question} [y/n] ").strip().lower()[:1]) not in ("y", "n"):
                pass
        except EOFError:
            raise TroubleError("The check asks questions, so run it in a terminal.") from None
        return answer == "y"

    def note(self, part: str, fault: str | None) -> None:
        self.say(f"  FAULT  {part}: {fault}" if fault else f"  ok     {part}")
        self.faults += [f"{part}: {fault}"] if fault else []

    def wiring(self, factory: Factory | None, pins: Pins, where: Where) -> None:
        if factory is None:
            self.note("buttons, lamps and sounds", "There are no pins to use. On a Pi, run the installer again.")
            return
        parts = pins.parts(where)
        for _, part, pin in parts:
            try:
                if part.circuit == "button":
                    fault = self._button(factory, part, pin, [n for _, p, n in parts if p.circuit == "button"])
                else:
                    fault = self._output(factory, part, pin)
            except Exception as error:  # lgpio's own class, which cannot be named where lgpio is missing
                if isinstance(error, TroubleError):
                    raise
                fault = f"Cannot use {named(pin)}: {error}. Is bunco-{where} running, or SPI switched on?"
            self.note(part.name, fault)

    def verdict(self) -> int:
        self.say(
            "\nTo put right:\n" + "\n".join(f"- {fault}" for fault in self.faults) if self.faults else "\nAll is well."
        )
        return int(bool(self.faults))

    def _button(self, factory: Factory, part: Part, pin: int, others: list[int]) -> str | None:
        buttons = {number: Button(number, bounce_time=BOUNCE_S, pin_factory=factory) for number in others}
        try:
            if buttons[pin].is_pressed:
                return (
                    f"It reads as pressed already. Look for a short to ground at {named(pin)}, or use its NO contact."
                )
            pressed: list[int] = []
            for number, button in buttons.items():
                button.when_pressed = lambda *, number=number: pressed.append(number)
            self.say(f"Press the {part.name}.")
            if pin in pressed or buttons[pin].wait_for_press(self.patience_s):
                buttons[pin].wait_for_release(self.patience_s)
                return None
            if pressed:
                return f"The press came on {named(pressed[0])}. Move that wire to {named(pin)}."
            return f"No press came. Check its wires to {named(pin)} and to ground."
        finally:
            for button in buttons.values():
                button.close()

    def _output(self, factory: Factory, part: Part, pin: int) -> str | None:
        sounds = part.circuit in ("piezo", "buzzer")
        with closing(DigitalOutputDevice(pin, pin_factory=factory)) as device:
            on_s, off_s = (0.1, 0.9) if sounds else (0.4, 0.4)
            device.blink(on_s, off_s)
            works = self.confirm(f"Is the {part.name} {'beeping' if sounds else 'blinking, and no other'}?")
        return None if works else f"Check the wire from {named(pin)}, {_HINTS[part.circuit]}."
