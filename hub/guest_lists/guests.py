"""Who is on a guest list. Of each guest only the name, the birthday and whether she has paid are kept."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bunco.players import GUEST_OF, MAX_NAME, tidy_name
from hub.guest_lists import columns as guessing
from hub.guest_lists.columns import Columns, Role
from hub.guest_lists.sheets import Rows, rows_in, sheets_in
from plumbing import TroubleError

MAX_LISTED = 10_000
MAX_QUANTITY = 100
_NUMBERING = re.compile(r"^(\(?#?\d{1,4}(\s*[.):-]+\s*|\s+)|[-*•·▪◦–—☐☑✓]\s+|•)(?=\D)")
_NOT_COMING = re.compile(
    r"refund|cancel|not (attending|coming|going)|declin|deleted|void|wait ?list|transferred|^no?$|^false$"
)
_YES = ("yes", "y", "x", "true", "paid", "✓", "✔", "☑")
_NOBODY = {"", *"-|–|—|n/a|na|null|none|#n/a|tbd|tba|?|info requested|total|totals|grand total".split("|")}
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|md|phd|rn|esq)\.?", re.IGNORECASE)


class Guest(NamedTuple):
    name: str
    birthday: tuple[int, int] | None = None
    paid: bool = False


@dataclass
class GuestList:
    rows: Rows
    columns: Columns
    guests: list[Guest] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, and why

    def some(self) -> list[Guest]:
        if not self.guests:
            raise TroubleError("There are no names there. Give one name to a line, or a column headed Name.")
        return self.guests


def typed(text: str) -> list[Guest]:
    """Names as a host types or pastes them: one to a line, or all on one line with commas."""
    line = text.strip()
    if len(line.splitlines()) == 1 and len(parts := re.split(r"\s*[,;\t]\s*(?:and |& )?", line.rstrip(",;"))) > 1:
        if len(parts) == 2 and "," in line and all(" " not in part for part in parts):
            raise TroubleError(f'Is "{line[:50]}" one person or two? Put each on a line of her own, first name first.')
        text = line if len(parts) == 2 and _SUFFIX.fullmatch(parts[1]) else "\n".join(parts)
    return _read([rows_in(text, guessing.separator_for)], None).some()


def read(data: bytes, roles: Sequence[Role] | None = None) -> GuestList:
    """`roles` are the host's word on the columns, in place of the guess."""
    return _read(sheets_in(data, guessing.separator_for), roles)


def _read(sheets: list[Rows], roles: Sequence[Role] | None) -> GuestList:
    headed = [(rows, columns) for rows in sheets if (columns := guessing.by_headings(rows))]
    rows = next((rows for rows in sheets if any(map(any, rows))), [])
    rows, columns = headed[0] if headed else (rows, guessing.by_contents(rows))
    found = GuestList(rows, columns._replace(roles=list(roles)) if roles else columns)
    if len(headed) > 1:
        found.notes.append("Only the first sheet with names was read.")
    _add_guests(found)
    return found


def _add_guests(found: GuestList) -> None:
    heading_row, roles = found.columns
    start = 0 if heading_row is None else heading_row + 1
    headings = found.rows[start - 1] if start else []
    records = [
        (number, row, dict(zip(roles, row, strict=False)))
        for number, row in enumerate(found.rows[start:], start + 1)
        if any(row) and row != headings and not (row[0].startswith("# ") and not any(row[1:]))
    ]
    day_first = _day_first(found, [record.get("birthday", "") for _, _, record in records])
    orders = Counter((record.get("order"), record.get("quantity")) for _, _, record in records)
    for number, row, record in records:
        try:
            if not (name := _name(record)):
                continue
            if status := _refusal(roles, headings, row):
                found.notes.append(f"Row {number}: {name} is left out ({status[:40]}).")
                continue
            quantity = _quantity(record.get("quantity", ""))
        except ValueError as error:
            raise TroubleError(f"Line {number}: {error}" if len(records) > 1 else str(error)) from None
        if record.get("order") and orders[record["order"], record.get("quantity")] == quantity:
            quantity = 1  # each attendee has a row, and the quantity is the whole order's
        paid = record.get("paid", "").lower() in _YES or bool(re.search("[1-9]", record.get("paid", "")))
        bringing = Guest(f"{GUEST_OF}{name}"[:MAX_NAME].strip(), paid=paid)
        party = [Guest(name, _birthday(found, number, record, day_first), paid), *[bringing] * quantity]
        found.guests += party[:quantity]
        if len(found.guests) > MAX_LISTED:
            raise TroubleError(f"The list can hold {MAX_LISTED:,} people at most.")


def _name(record: dict[Role, str]) -> str | None:
    parts = [record.get("name", "")] if record.get("name") else [record.get("first", ""), record.get("last", "")]
    text = _NUMBERING.sub("", " ".join(part for part in parts if part.lower().rstrip(":") not in _NOBODY)).strip(" ,;")
    if record.get("name") and text.count(",") == 1:
        last, first = (part.strip() for part in text.split(","))
        text = text if _SUFFIX.fullmatch(first) else f"{first} {last}"
    return None if re.fullmatch(r"[\d.)\s=_-]*|.*:", text) else tidy_name(text)


def _refusal(roles: list[Role], headings: list[str], row: list[str]) -> str | None:
    for at, (role, cell) in enumerate(zip(roles, row, strict=False)):
        if role == "status":
            heading = headings[at].lower() if at < len(headings) else ""
            if re.search("refunded|cancell?ed", heading):
                if cell.lower() in _YES or re.search("[1-9]", cell):
                    return heading
            elif _NOT_COMING.search(" ".join(cell.lower().replace("_", " ").split())) and "partial" not in cell.lower():
                return cell
    return None


def _quantity(text: str) -> int:
    if text.lower() in _NOBODY:
        return 1
    with suppress(ValueError):
        if (number := float(text.split()[0].lstrip("'").replace(",", "."))) in range(MAX_QUANTITY + 1):
            return int(number)
    raise ValueError(f'"{text[:20]}" is not a number of tickets from 0 to {MAX_QUANTITY}.')


def _day(text: str, day_first: bool) -> tuple[int, int] | None:
    from dateutil import parser

    try:
        day, other = (  # with two defaults, so that a missing day or month shows
            parser.parse(text[:40], default=default, dayfirst=day_first and not re.match(r"\d{4}", text), ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2000, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    return (day.month, day.day) if day == other else None


def _day_first(found: GuestList, birthdays: list[str]) -> bool | None:
    """None if the column does not show whether 01/02 is in January or February."""
    pairs = [(int(m[1]), int(m[2])) for text in birthdays if (m := re.match(r"(\d\d?)[-/.](\d\d?)\b", text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    if len(orders) == 1 or all(first == second for first, second in pairs):
        return orders == {True}
    found.notes.append(
        "Birthdays such as 01/02 are left out. Say in the column's box whether the day or the month is first."
    )
    return None


def _birthday(found: GuestList, number: int, record: dict[Role, str], day_first: bool | None) -> tuple[int, int] | None:
    text = record.get("birthday") or record.get("day_month") or record.get("month_day") or ""
    if text.lower() in _NOBODY:
        return None
    day_first = day_first if record.get("birthday") else bool(record.get("day_month"))
    days = {_day(text, order) for order in ((True, False) if day_first is None else (day_first,))}
    if days == {None}:
        found.notes.append(f'Row {number}: the birthday "{text[:20]}" is not a day, and is left out.')
    return days.pop() if len(days) == 1 else None
