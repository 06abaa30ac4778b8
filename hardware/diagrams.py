"""The wiring diagrams, drawn from the pin map: one small circuit for each part."""

import schemdraw
from schemdraw import elements as parts

from plumbing.pins import I2C_CLOCK, I2C_DATA, Part, Pins, Where, named

ACROSS, CELL = 3, 10
Point = tuple[float, float]


def _start(title: str, pin: str, at: Point, drop: float) -> None:
    parts.Label().at((at[0] - 2.6, at[1])).label(
        title[0].upper() + title[1:], fontsize=17, halign="left", color="#8a1552"
    )
    parts.Dot(open=True).at((at[0], at[1] - drop)).label(pin.replace(" (", "\n("), loc="left")


def _switched(part: Part) -> None:
    """A low-side transistor, held off by a resistor while nothing drives the pin."""
    base = parts.Resistor().right().label("470 Ω" if part.circuit == "buzzer" else "1 kΩ").dot()
    parts.Line().right(0.7)
    transistor = parts.BjtNpn(circle=True).anchor("base").label("PN2222A", loc="right")
    parts.Resistor().at(base.end).down().length(2).label("10 kΩ", loc="top")
    parts.Ground()
    parts.Ground().at(transistor.emitter)
    parts.Line().at(transistor.collector).up(0.3)
    if part.circuit == "lamp":
        parts.Lamp().up().length(2.2).label("5 V LED, with\nits own resistor", loc="top")
    else:
        load = parts.RBox().up().length(2.2).label(f"Active {part.circuit},\n+ to 5 V", loc="top").dot().idot()
        parts.Line().at(load.start).right(1)
        parts.Diode().up().length(2.2).label("1N4148", loc="bottom")
        parts.Line().left(1)
    parts.Vdd().label("5 V (pin 2)", ofst=(0, 0.15))


def _circuit(part: Part, pin: int, at: Point) -> None:
    _start(part.name, named(pin), at, 1.3 if part.circuit in ("button", "led") else 5)
    if part.circuit == "button":
        parts.Button().right()
    elif part.circuit == "led":
        parts.Resistor().right().length(2.4).label("330 Ω")
        parts.LED().right().length(2).label("long leg to\nthe resistor", loc="bottom", fontsize=9, ofst=(-0.5, -0.5))
    else:
        _switched(part)
        return
    parts.Ground()


def _display(at: Point) -> None:
    wires = {"VCC": "3.3 V (pin 1)", "GND": "Ground (pin 9)", "SDA": named(I2C_DATA), "SCL": named(I2C_CLOCK)}
    parts.Label().at((at[0] - 2.6, at[1])).label("Display", fontsize=17, halign="left", color="#8a1552")
    for row, (leg, pin) in enumerate(wires.items()):
        parts.Dot(open=True).at((at[0] + 1, at[1] - 1 - 0.65 * row)).label(pin, loc="left")
        parts.Line().right(2).label(leg, loc="right")


def _strip(pin: int) -> None:
    _start("rotation lamps", f"Pico GP{pin}", (0, 0), 3.4)
    node = parts.Line().right(1.2).dot()
    parts.Resistor().down().length(2.2).label("10 kΩ", loc="top")
    parts.Ground()
    legs = [
        ("2", "left", "1/1"),
        ("3", "right", "1/1"),
        ("14", "top", "1/1"),
        ("1", "bottom", "1/2"),
        ("7", "bottom", "2/2"),
    ]
    wire = parts.Line().at(node.end).right(1.2)
    chip = parts.Ic(
        pins=[parts.IcPin(pin=leg, side=side, slot=slot, anchorname=f"leg{leg}") for leg, side, slot in legs],
        size=(3.4, 2.2),
    )
    chip.at(wire.end).anchor("leg2").label("74AHCT125")
    for leg in ("leg1", "leg7"):
        parts.Ground().at(getattr(chip, leg))
    parts.Vdd().at(chip.leg14).label("VBUS (Pico pin 40)", ofst=(0, 0.15))
    resistor = parts.Resistor().at(chip.leg3).right().label("330 Ω")
    ends = [("DIN", "left"), ("5V", "top"), ("GND", "bottom")]
    strip = parts.Ic(
        pins=[
            parts.IcPin(name=name if side == "left" else "", side=side, anchorname=f"at{name}") for name, side in ends
        ],
        size=(5, 2.2),
    )
    strip.at(resistor.end).anchor("atDIN").label("WS2812B")
    parts.Vdd().at(strip.at5V).label("VBUS to its 5 V", ofst=(0, 0.15))
    parts.Line().at(strip.at5V).right(3.6).idot()
    parts.Capacitor(polar=True).down().toy(strip.atGND).label("1000 µF", loc="bottom")
    parts.Line().tox(strip.atGND).dot()
    parts.Ground().label("Pico pin 38", loc="right", ofst=(0.1, -0.3))


def diagram(pins: Pins, where: Where) -> str:
    schemdraw.use("svg")
    schemdraw.svgconfig.text = "text"
    with schemdraw.Drawing(show=False) as drawing:
        drawing.config(fontsize=13, inches_per_unit=0.42, margin=0.6)
        low = [(part, pin) for _, part, pin in pins.parts(where) if part.circuit in ("button", "led")]
        tall = [(part, pin) for _, part, pin in pins.parts(where) if part.circuit in ("lamp", "piezo", "buzzer")]
        for at, (part, pin) in enumerate(low):
            _circuit(part, pin, (at % ACROSS * CELL, -(at // ACROSS) * 3.4))
        below = -((len(low) + ACROSS - 1) // ACROSS) * 3.4 - 0.4
        for at, (part, pin) in enumerate(tall):
            _circuit(part, pin, (at * CELL, below))
        if where == "table":
            _display((2 * CELL, below))
            _start("light over the tray", "5 V (pin 4)", (2 * CELL, below - 4.6), 1.4)
            parts.Lamp().right().label("LED strip", loc="bottom", ofst=(0, -0.45))
            parts.Ground()
        if where == "pico":
            _strip(pins.pico_data)
    svg: str = drawing.get_imagedata("svg").decode()
    return svg.replace(">", '><rect x="-5000" y="-5000" width="9999" height="9999" fill="white"/>', 1)
