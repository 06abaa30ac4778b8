"""Reads the rows of a table, as ticket sites, forms and spreadsheets write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import starmap, zip_longest

from bunco import contacts
from bunco.players import Keys
from hub.guest_lists import birthdays, columns, meanings, names, written
from hub.guest_lists.asking import Asker, Guess, digest
from hub.guest_lists.columns import NAME_ROLES, Role
from hub.guest_lists.lines import MAX_QUANTITY, Guest, Line, quoted
from hub.guest_lists.sheets import Row
from hub.guest_lists.table import Table

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()
_FOR_SEVERAL = re.compile(r"\b(table (of|for)|(full|whole) table|pair|couple|group|for (two|four|\d))\b", re.IGNORECASE)
_DAY_FIRST: dict[Role, bool | None] = {"birthday": None, "day_month": True, "month_day": False}


@dataclass
class _Entry:
    """A row that names somebody, or is a ticket that somebody bought."""

    row: Row
    line: Line
    buyer: str = ""
    order: str = ""  # its number, or else its buyer
    why_not: str = ""


def read(table: Table, asker: Asker) -> list[Line]:
    lines = _lines(table, table.rows)
    sections = _mark_headings(table, lines)
    entries = [_Entry(row, line) for row, line in zip(table.rows, lines, strict=True) if not line.heading]
    entries = _name_attendees(table, entries, asker)
    entries = _only_seats(table, entries, asker)
    _ask_who_is_coming(table, entries, asker)
    _name_the_unnamed(entries)
    _count_tickets(table, entries)
    _add_details(table, entries, asker)
    written.heed_headings(lines, sections, asker)
    return [*_top_lines(table), *lines]


def _lines(table: Table, rows: list[Row]) -> list[Line]:
    telling = table.with_role(*NAME_ROLES, "quantity", "extra", "kind", "order")
    lines = [Line.of(row, gist="|".join(map(row.cell, telling))) for row in rows]
    if table.heading_row and telling != [0]:
        for row, line in zip(rows, lines, strict=True):
            if len(row.cells) > len(table.heading_row.cells):
                line.doubts.append("It has more cells than there are headings.")
    return lines


def _top_lines(table: Table) -> list[Line]:
    above = [Line.of(row, unread="It is above the headings.") for row in table.above]
    return [*above, Line.of(table.heading_row, heading=True)] if table.heading_row else above


def _mark_headings(table: Table, lines: list[Line]) -> list[str]:
    """Finds repeated headings and those of sections. Returns the section that each line is in."""
    headings = [cell.lower() for cell in table.heading_row.cells] if table.heading_row else []
    sections, section = [], ""
    for row, line in zip(table.rows, lines, strict=True):
        if len(row.cells) == 1 and not names.is_nobody(line.text) and written.is_heading(line.text):
            line.heading, section = True, line.text.rstrip(":")
        elif [cell.lower() for cell in row.cells] == headings:
            line.heading = True
        sections.append(section)
    return sections


def _name_text(table: Table, row: Row, whole: Role, first: Role, last: Role) -> tuple[str, bool]:
    """The name, and whether it was in one cell."""
    in_one, parts = table.cell(row, whole), (table.cell(row, first), table.cell(row, last))
    if not names.is_nobody(in_one) and not all(parts):
        return in_one.replace("\t", " "), True
    return " ".join(names.whole_name(*parts).split()), False


def _name_attendees(table: Table, entries: list[_Entry], asker: Asker) -> list[_Entry]:
    """Returns the rows that have a name, a buyer or an order with one."""
    attendees = [_name_text(table, entry.row, "name", "first", "last") for entry in entries]
    one_each = not any(re.search(r"names|\(s\)|who", table.heading(at).lower()) for at in table.with_role("name"))
    surname_first = names.asks_if_surname_first([text for text, in_one in attendees if in_one], asker, one_each)
    has_companions, has_buyers = (table.with_role(*roles) for roles in (columns.COMPANION_ROLES, columns.BUYER_ROLES))
    for entry, (text, _) in zip(entries, attendees, strict=True):
        found = names.people_in(text, surname_first)
        entry.line.named, entry.line.unread = found.guests, found.unread
        entry.line.doubts += found.doubts
        if one_each and sum(not guest.brought_by for guest in found.guests) > 1:
            entry.line.doubts.append("It was taken for more than one person.")
        if found.guests and text == table.cell(entry.row, "last"):
            entry.line.doubts.append("It has no first name.")
        if has_companions:
            _add_companions(table, entry)
        if found.guests or not contacts.removed(text):
            entry.buyer = _buyer(table, entry.row) if has_buyers else ""
            entry.order = table.cell(entry.row, "order") or entry.buyer
    first_named = {entry.order: entry.line.named[0].name for entry in reversed(entries) if entry.line.named}
    for entry in entries:
        if entry.order and not entry.buyer:
            entry.buyer = first_named.get(entry.order, "")
        if not (entry.line.named or entry.buyer) and "@" in entry.line.text:
            entry.line.doubts.append("If she is coming, give her a name.")
    return [entry for entry in entries if entry.line.named or entry.buyer]


def _buyer(table: Table, row: Row) -> str:
    text, _ = _name_text(table, row, *columns.BUYER_ROLES)
    buyers = names.people_in(text, surname_first=True).guests
    return buyers[0].name if buyers else ""


def _add_companions(table: Table, entry: _Entry) -> None:
    line = entry.line
    whole, firsts, lasts = (map(entry.row.cell, table.with_role(role)) for role in columns.COMPANION_ROLES)
    for cell in (*whole, *starmap(names.whole_name, zip_longest(firsts, lasts, fillvalue=""))):
        if (more := _extra(cell)) is not None:
            line.named += [guest.plus_one() for guest in line.named[:1]] * more
            continue
        found = names.people_in(cell, surname_first=False)
        already = {guest.name.casefold() for guest in line.named}
        bringer = line.named[0].name if line.named else ""
        line.named += [
            guest._replace(brought_by=bringer) for guest in found.guests if guest.name.casefold() not in already
        ]
        line.doubts += found.doubts if found.guests else [f"{quoted(cell)} was taken for a note."]


def _sorted(
    table: Table, at: int, entries: list[_Entry], asker: Asker, meaning: str, guess: Callable[[str], Guess]
) -> list[bool]:
    cells = [entry.row.cell(at) for entry in entries]
    meant = asker.sort(f'Under "{table.heading(at)}", which of these {meaning}?', cells, guess)
    return [meant[cell] for cell in cells]


def _because(table: Table, at: int, row: Row) -> str:
    cell = row.cell(at)
    return f'Under "{table.heading(at)}" it says {quoted(cell) if cell else "nothing"}.'


def _only_seats(table: Table, entries: list[_Entry], asker: Asker) -> list[_Entry]:
    """A donation or a raffle ticket says nothing about whether its buyer is coming."""
    for at in table.with_role("kind"):
        kinds = {entry.row.cell(at) for entry in entries}
        if len(kinds - {""}) <= 1 and all(meanings.seat(kind).yes for kind in kinds):
            continue
        are_seats = _sorted(table, at, entries, asker, "are for a player", meanings.seat)
        for entry, is_seat in zip(entries, are_seats, strict=True):
            if not is_seat:
                entry.line.named, entry.line.unread = [], _because(table, at, entry.row)
        entries = [entry for entry, is_seat in zip(entries, are_seats, strict=True) if is_seat]
    return entries


def _ask_who_is_coming(table: Table, entries: list[_Entry], asker: Asker) -> None:
    for at in table.with_role("status"):
        if not any(entry.row.cell(at) for entry in entries):
            continue
        is_reversed = columns.means_withdrawn(table.heading(at))
        guess = meanings.coming_unless_ticked if is_reversed else meanings.coming
        for entry, coming in zip(entries, _sorted(table, at, entries, asker, "mean coming", guess), strict=True):
            if not (coming or entry.why_not):
                entry.why_not = _because(table, at, entry.row)
    for at in table.with_role("paid"):
        refunds = set(filter(meanings.is_refund, {entry.row.cell(at) for entry in entries}))
        for entry in entries:
            if entry.row.cell(at) in refunds:
                entry.why_not = _because(table, at, entry.row)


def _name_the_unnamed(entries: list[_Entry]) -> None:
    """A ticket without a name is its buyer's own, or her guest's if she has one already."""
    seated = {guest.name.casefold() for entry in entries if not entry.why_not for guest in entry.line.named}
    for entry in sorted(entries, key=lambda entry: bool(entry.why_not)):
        if not entry.line.named:
            buyer = Guest(entry.buyer)
            entry.line.named = [buyer.plus_one() if buyer.name.casefold() in seated else buyer]
            seated.add(buyer.name.casefold())


def _number(text: str) -> int | None:
    if (seats := meanings.seats_among_items(text)) is not None:
        return seats
    word = text.lower().lstrip("'").partition(" ")[0]
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word)
    with suppress(ValueError):
        if (number := float(word.replace(",", "."))) in range(MAX_QUANTITY + 1) and not re.search(r"[.,]\d{3}$", word):
            return int(number)
    return None


def _extra(text: str) -> int | None:
    """How many more a cell such as "2", "Yes" or "No" stands for."""
    if names.is_nobody(text):
        return int(text.lower() in ("tbd", "tba", "tbc", "guest", "+1"))
    if (number := _number(text)) is not None:
        return number
    return {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}.get(text.lower().partition(",")[0])


def _quantity(table: Table, entry: _Entry) -> int | None:
    text = table.cell(entry.row, "quantity")
    number = _number(text)
    if number is None and text:
        entry.line.doubts.append(f"{quoted(text)} is not a number of tickets from 0 to {MAX_QUANTITY}.")
    return number


def _count_tickets(table: Table, entries: list[_Entry]) -> None:
    """Each ticket beyond those who are named is a guest's."""
    orders = defaultdict[str | int, list[_Entry]](list)
    for entry in entries:
        orders[entry.order or entry.row.number].append(entry)
    for order in orders.values():
        quantities = [_quantity(table, entry) for entry in order]
        if (total := _whole_orders(table, order, quantities)) is not None:
            _bring(order[0], total - sum(len(entry.line.named) for entry in order))
            continue
        for entry, quantity in zip(order, quantities, strict=True):
            if quantity == 0:
                entry.why_not = entry.why_not or "It is for 0 tickets."
            _bring(entry, (quantity or 0) - len(entry.line.named))
    for entry in entries:
        text = table.cell(entry.row, "extra")
        if (more := _extra(text)) is None:
            entry.line.doubts.append(f"{quoted(text)} is not a number of guests.")
        _bring(entry, 1 + (more or 0) - len(entry.line.named))
        if len(entry.line.named) == 1 and _FOR_SEVERAL.search(_kind(table, entry)):
            entry.line.doubts.append("This kind of ticket may be for more than one.")


def _kind(table: Table, entry: _Entry) -> str:
    return " ".join(map(entry.row.cell, table.with_role("kind")))


def _whole_orders(table: Table, order: list[_Entry], quantities: list[int | None]) -> int | None:
    """The order's quantity, if its rows each repeat that, and do not each have their own."""
    stated = {quantity for quantity in quantities if quantity is not None}
    kinds = {_kind(table, entry) for entry in order}
    named = {entry.line.named[0].name for entry in order}
    if len(order) == 1 or len(stated) != 1 or (len(kinds) > 1 and len(named) == 1):
        return None
    return total if (total := stated.pop()) >= len(order) else None


def _bring(entry: _Entry, more: int) -> None:
    entry.line.named += [entry.line.named[0].plus_one()] * more


def _add_details(table: Table, entries: list[_Entry], asker: Asker) -> None:
    payments = _payments(table, entries, asker)
    numbers = [_ticket_number(table, entry.row) for entry in entries]
    uses = Counter(numbers)
    for entry, paid, number in zip(entries, payments, numbers, strict=True):
        order, address = table.cell(entry.row, "order"), table.cell(entry.row, "address")
        keys = Keys(
            number=number if uses[number] == 1 else "",
            order=order and digest(order),
            address=digest(address) if "@" in address else "",
        )
        entry.line.named = [
            guest._replace(
                paid=guest.paid if paid is None else paid,
                keys=keys,
                brought_by=guest.brought_by or ("" if entry.buyer == guest.name else entry.buyer),
                why_not=entry.why_not or guest.why_not,
            )
            for guest in entry.line.named
        ]
    _add_birthdays(table, entries, asker)


def _ticket_number(table: Table, row: Row) -> str:
    number = table.cell(row, "number")
    return number and digest(table.cell(row, "order"), number)


def _payments(table: Table, entries: list[_Entry], asker: Asker) -> list[bool | None]:
    for at in table.with_role("paid"):
        if any(entry.row.cell(at) for entry in entries):
            return [
                *_sorted(
                    table, at, entries, asker, "mean paid", meanings.paid_among(entry.row.cell(at) for entry in entries)
                )
            ]
    return [None] * len(entries)


def _add_birthdays(table: Table, entries: list[_Entry], asker: Asker) -> None:
    for at in table.with_role(*_DAY_FIRST)[:1]:
        dated = [entry for entry in entries if not names.is_nobody(entry.row.cell(at))]
        days = birthdays.days_in([entry.row.cell(at) for entry in dated], _DAY_FIRST[table.roles[at]], asker)
        for entry in dated:
            cell = entry.row.cell(at)
            entry.line.named[0] = entry.line.named[0]._replace(birthday=days.get(cell))
            if cell not in days:
                entry.line.doubts.append(f"The birthday {quoted(cell)} is not a day, and is left out.")
