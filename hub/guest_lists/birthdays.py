"""A column of birthdays. Only the month and the day are kept."""

import re
from datetime import datetime

from hub.guest_lists.asking import Asker

Day = tuple[int, int]
_BOTH_WAYS = (True, False)


def days_in(cells: list[str], day_first: bool | None, asker: Asker) -> dict[str, Day | None]:
    """Each cell that is a day. It is None where day and month could be either way round."""
    day_first = _shown_order(cells) if day_first is None else day_first
    if day_first is None:
        asker.notes.append(
            'Birthdays such as 01/02 are left out. Under "The columns", say whether the day or the month is first.'
        )
    orders = _BOTH_WAYS if day_first is None else (day_first,)
    readings = {cell: {_day(cell, order) for order in orders} - {None} for cell in set(cells)}
    return {cell: days.pop() if len(days) == 1 else None for cell, days in readings.items() if days}


def _shown_order(cells: list[str]) -> bool | None:
    """Whether the day is first, or None if the column does not show it."""
    pairs = [(int(found[1]), int(found[2])) for cell in cells if (found := re.match(r"(\d\d?)[-/.](\d\d?)\b", cell))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    if len(orders) == 1 or all(first == second for first, second in pairs):
        return orders == {True}
    return None


def _day(text: str, day_first: bool) -> Day | None:
    from dateutil import parser

    try:
        day, other = (  # with two defaults, so that a missing day or month shows
            parser.parse(text[:40], default=default, dayfirst=day_first and not re.match(r"\d{4}", text), ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2000, 3, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return (day.month, day.day) if day == other else None
