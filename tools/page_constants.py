"""Writes the limits and lists that the pages share with the hub: `uv run python -m tools.page_constants`."""

import json
from pathlib import Path

from bunco import film
from bunco.model import MAX_TABLES
from bunco.money import MAX_MONEY, MAX_SUM
from bunco.rules import MAX_GOAL, MAX_LENGTH
from bunco.sheet import MAX_POINTS
from bunco.stakes import MAX_CURRENCY_LETTERS
from bunco.totals import MAX_TOTAL, MAX_TOTAL_POINTS
from hub.guest_lists.columns import REPEATABLE_ROLES, ROLE_WORDS
from hub.night.look import MAX_SLIDES

FILE = Path(__file__).parents[1] / "hub" / "web" / "static" / "constants.js"
CONSTANTS = {
    "CELL_PX": film.CELL_PX,
    "FRAME_PIXELS": film.FRAME_PIXELS,
    "MAX_BATCH_BYTES": film.MAX_BATCH_BYTES,
    "MAX_BATCH_FRAMES": film.MAX_BATCH_FRAMES,
    "MAX_CURRENCY_LETTERS": MAX_CURRENCY_LETTERS,
    "MAX_GOAL": MAX_GOAL,
    "MAX_LENGTH": MAX_LENGTH,
    "MAX_MONEY": MAX_MONEY,
    "MAX_POINTS": MAX_POINTS,
    "MAX_SLIDES": MAX_SLIDES,
    "MAX_SUM": MAX_SUM,
    "MAX_TABLES": MAX_TABLES,
    "MAX_TOTAL": MAX_TOTAL,
    "MAX_TOTAL_POINTS": MAX_TOTAL_POINTS,
    "REPEATABLE_ROLES": REPEATABLE_ROLES,
}


def script() -> str:
    lines = ["// Made by `python -m tools.page_constants`. Change the Python, and run that again."]
    lines += [f"export const {name} = {json.dumps(value)};" for name, value in CONSTANTS.items()]
    lines += ["export const ROLE_WORDS = [", *(f"  {json.dumps(pair)}," for pair in ROLE_WORDS.items()), "];"]
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    FILE.write_text(script(), encoding="utf-8")
