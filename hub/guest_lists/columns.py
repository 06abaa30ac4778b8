"""Works out what the columns of a guest list hold, from their headings or else from their contents."""

import csv
import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from hub.guest_lists.sheets import Rows

Role = Literal["name", "first", "last", "quantity", "status", "paid", "birthday", "day_month", "month_day", "order", ""]
ROLE_WORDS: dict[Role, str] = {  # as the host chooses among them
    "": "Not needed",
    "name": "Whole name",
    "first": "First name",
    "last": "Last name",
    "quantity": "Number of tickets",
    "status": "Status",
    "paid": "Paid",
    "birthday": "Birthday",
    "month_day": "Birthday, month first",
    "day_month": "Birthday, day first",
    "order": "Order number",
}
REPEATABLE_ROLES: tuple[Role, ...] = ("status",)  # any other is one column's alone

HEADING_ROWS = 30  # a title and notes may come first
SAMPLE_ROWS = 3
_OTHERS = (
    r"buyer|purchaser|billing|card|event|ticket|team|table|company|organi[sz]|venue|host|user|file|item|contact|nick"
)
_HEADINGS: dict[Role, str] = {  # a column gets the first that fits
    "name": r"(first (and )?last|last first) name",
    "first": r"\b(first ?name|given name|forename|fname)\b|^(attendee |guest )?first$",
    "last": r"\b(last ?name|surname|family name|lname)\b|^(attendee |guest )?last$",
    "quantity": r"\b(qty|quantity)\b|^((number|no) (of )?)?(tickets|seats)$|^number of (guests|players)$|^how many",
    "status": r"\b(status|rsvp|refunded|cancell?ed)\b|^(are you |will you be )?(attending|coming)$",
    "paid": r"^(has |fee )?paid$",
    "birthday": r"\b(birth ?day|birth ?date|date of birth|dob|b ?day)\b",
    "order": r"^order( id| number| no)?$",
}
_PERSON = "attendee|guest|player|member|participant"
_NAME = rf"^((what is |what s )?your |full |({_PERSON}) )*(s )?(names?|fullname)\b|^({_PERSON})s?$"
_WORDS = re.compile(r"[^\W\d_]+(?:[ .'’-]+[^\W\d_]+)*\.?")
_NO_NAMES = {"yes", "no", "x", "y", "n", "paid", "true", "false"}


class Columns(NamedTuple):
    heading_row: int | None
    roles: list[Role]


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200]).lower()))


def _roles(headings: Sequence[str]) -> list[Role]:
    """Attendees count, not buyers: a buyer's name is used only on a list that names nobody else."""
    plain = [_plain(heading) for heading in headings]
    for wanted in (False, True):
        roles: list[Role] = []
        for words in plain:
            if wanted:
                words = re.sub(r"^(buyer|purchaser|billing|contact) ", "", words)
            role = next((role for role, form in _HEADINGS.items() if re.search(form, words)), None)
            role = role or ("name" if re.search(_NAME, words) else "")
            unwanted = role in ("name", "first", "last") and re.search(_OTHERS, words)
            roles.append("" if unwanted or (role in roles and role not in REPEATABLE_ROLES) else role)
        if "first" in roles:
            return ["" if role == "name" else role for role in roles]
        if "name" in roles or "last" in roles:
            return ["first" if role == "name" and "last" in roles else role for role in roles]
    return []


def by_headings(rows: Rows) -> Columns | None:
    """Of rows that could be headings, such as a title with "Name" in it, the one that explains most."""
    found = [Columns(at, roles) for at, row in enumerate(rows[:HEADING_ROWS]) if (roles := _roles(row))]
    return max(found, key=lambda columns: sum(map(bool, columns.roles)), default=None)


def by_contents(rows: Rows) -> Columns:
    """The first column of words holds the names, with the next one if both hold single words."""
    filled = [row for row in rows[:200] if any(row)]
    width = max((at + 1 for row in filled for at, cell in enumerate(row) if cell), default=1)
    columns = [[row[at] for row in filled if at < len(row) and row[at]] for at in range(width)]

    def mostly(cells: list[str], spaces: int) -> bool:
        words = [c for c in cells if _WORDS.fullmatch(c.replace(",", "")[:80]) and c.lower() not in _NO_NAMES]
        return sum(cell.count(" ") <= spaces for cell in words) > len(filled) / 2

    roles: list[Role] = [""] * width
    if (at := next((at for at, cells in enumerate(columns) if width == 1 or mostly(cells, 9)), None)) is None:
        return Columns(None, roles)
    split = at + 1 < width and mostly(columns[at], 0) and mostly(columns[at + 1], 1)
    roles[at : at + 1 + split] = ["first", "last"] if split else ["name"]
    return Columns(None, roles)


def separator_for(text: str) -> str | None:
    lines = [line[:5000] for line in text[:200_000].splitlines() if line.strip()][:HEADING_ROWS]
    if stated := re.fullmatch(r'"?sep=(.)"?', lines[0].strip() if lines else ""):
        return stated[1]

    def explains(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator)) for line in lines]
        columns = by_headings(rows)
        return (sum(map(bool, columns.roles)), len(columns.roles)) if columns else (0, 0)

    best = max("\t;,|", key=explains)
    if explains(best)[1] > 1:
        return best
    # Without headings, "Park, Ada" is one name, and "Ada,Park" is two columns.
    for separator, form in (("\t", r"\S\t+\S"), (";", ";"), (",", r",(?! )")):
        if len(lines) > 1 and sum(bool(re.search(form, line)) for line in lines) > len(lines) / 2:
            return separator
    return "\t" if any(line.startswith('"') for line in lines) else None


class ColumnSample(TypedDict):
    role: Role
    heading: str
    cells: list[str]


def samples(rows: Rows, columns: Columns) -> list[ColumnSample]:
    """Each column's role, heading and first cells, for the host to check the guess by."""
    start = 0 if columns.heading_row is None else columns.heading_row + 1
    headings = rows[start - 1] if start else []
    first_rows = list(islice(filter(any, rows[start:]), SAMPLE_ROWS))
    found: list[ColumnSample] = [
        {
            "role": columns.roles[at] if at < len(columns.roles) else "",
            "heading": heading,
            "cells": list(filter(None, cells)),
        }
        for at, (heading, *cells) in enumerate(zip_longest(headings, *first_rows, fillvalue=""))
    ]
    while found and not (found[-1]["heading"] or found[-1]["cells"]):
        found.pop()
    return found
