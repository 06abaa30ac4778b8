"""The build guide's tables, worked out from the parts list, the pin map and the cameras."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from pi_node.vision.optics import CAMERAS, DIE_MM, PIP_MM
from plumbing.pins import I2C_CLOCK, I2C_DATA, Pins, named

ROUTER_USD, ROUTER_FROM_TABLES = 35, 6
_THROUGH = {
    "button": "To ground",
    "led": "330 Ω, LED, ground",
    "lamp": "1 kΩ to a PN2222A",
    "piezo": "1 kΩ to a PN2222A",
    "buzzer": "470 Ω to a PN2222A",
    "strip": "74AHCT125, then 330 Ω",
}


def cost(per: str) -> float:
    with Path(__file__).with_name("parts.csv").open(encoding="utf-8", newline="") as file:
        return sum(float(part["usd_each"]) * int(part[per]) for part in csv.DictReader(file))


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [headings, ["---"] * len(headings), *rows])


def _costs() -> str:
    table, hub = cost("per_table"), cost("per_hub")
    rows = [
        [count, *(f"${usd:,.0f}" for usd in (count * table, hub, router, count * table + hub + router))]
        for count in (1, 3, 12)
        for router in [ROUTER_USD * (count >= ROUTER_FROM_TABLES)]
    ]
    return _table(["Tables", "Their parts", "The hub", "A router", "In all"], rows)


def _pins(pins: Pins) -> str:
    rows = [
        [
            part.where.title(),
            part.name.capitalize(),
            f"GP{pin}" if part.where == "pico" else named(pin),
            _THROUGH[part.circuit],
            f"`{key}`",
        ]
        for key, part, pin in pins.parts("table", "hub", "pico")
    ]
    display = ["Table", "Display", f"SDA {named(I2C_DATA)}, SCL {named(I2C_CLOCK)}", "3.3 V and ground", "fixed"]
    return _table(["Where", "Part", "Pin", "Then", "Setting"], [display, *rows])


def _cameras() -> str:
    rows = [
        [
            o.name,
            f"`{key}`",
            "{:g}° by {:g}°".format(*o.view_deg),
            "{} by {}".format(*o.size),
            f"{o.height_mm} mm",
            f"{o.pixels(DIE_MM):.0f}",
            f"{o.pixels(PIP_MM):.1f}",
        ]
        for key, o in CAMERAS.items()
    ]
    return _table(
        ["Camera", "Name", "View", "Picture", "Lens above the felt", "Pixels across a die", "Across a pip"], rows
    )


def filled(guide: str, pins: Pins) -> str:
    """The guide with each table written afresh below its mark."""
    for name, table in {"costs": _costs(), "pins": _pins(pins), "cameras": _cameras()}.items():
        guide = re.sub(rf"(<!-- made: {name} -->\n)(\|.*\n)*", rf"\g<1>{table}\n", guide)
    return guide
