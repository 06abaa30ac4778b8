"""Guesses what the columns of a guest list hold, from their headings or else from their contents."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import Literal, NamedTuple

from bunco import contacts
from hub.guest_lists import meanings
from hub.guest_lists.sheets import Row, Sheet

Role = Literal[
    "",
    "name",
    "first",
    "last",
    "companions",
    "companion_first",
    "companion_last",
    "buyer",
    "buyer_first",
    "buyer_last",
    "quantity",
    "extra",
    "kind",
    "status",
    "paid",
    "birthday",
    "month_day",
    "day_month",
    "order",
    "number",
    "address",
]
ROLE_WORDS: dict[Role, str] = {  # as the host chooses among them
    "": "Not needed",
    "name": "Whole name",
    "first": "First name",
    "last": "Last name",
    "companions": "More guests' names",
    "companion_first": "Her guest's first name",
    "companion_last": "Her guest's last name",
    "buyer": "Buyer's name",
    "buyer_first": "Buyer's first name",
    "buyer_last": "Buyer's last name",
    "quantity": "Number of tickets",
    "extra": "How many she brings",
    "kind": "Kind of ticket",
    "status": "Coming or not",
    "paid": "Paid",
    "birthday": "Birthday",
    "month_day": "Birthday, month first",
    "day_month": "Birthday, day first",
    "order": "Order number",
    "number": "Ticket number",
    "address": "E-mail (not kept)",
}
_AS_BUYER: dict[Role, Role] = {"name": "buyer", "first": "buyer_first", "last": "buyer_last"}
_AS_COMPANION: dict[Role, Role] = {"name": "companions", "first": "companion_first", "last": "companion_last"}
BUYER_ROLES = tuple(_AS_BUYER.values())
COMPANION_ROLES = tuple(_AS_COMPANION.values())
NAME_ROLES: tuple[Role, ...] = (*_AS_BUYER, *BUYER_ROLES, *COMPANION_ROLES)
REPEATABLE_ROLES: tuple[Role, ...] = ("status", "kind", *COMPANION_ROLES)  # any other is one column's alone

HEADING_ROWS = 30  # a title and notes may come first
SAMPLED_ROWS = 200
FEW_VALUES = 8
_PERSON = r"(attendee|guest|player|member|participant|registrant|ticket ?holder)"
_BARE_NAME = rf"{_PERSON}s?( \d+)?|who|person|people"
_HEADINGS: dict[Role, str] = {  # a column gets the first that fits
    "": r"\bcheck(ed)? ?in|\b(marital|membership|member status|delivery|opt|raffle|drink|dinner|lunch|meal|policy)\b",
    "address": r"\be ?mail( address)?$",
    "name": r"(first (and )?last|last first) name",
    "first": rf"\b(first ?name|given name|forename|fname)\b|^({_PERSON} )?first$",
    "last": rf"\b(last ?name|surname|family name|lname)\b|^({_PERSON} )?last$",
    "buyer": r"^(buyer|purchaser|(purchased|ordered|bought) by)$",
    "companions": r"^(plus (one|1)|partner|spouse|friend)( s)?( name)?$|^who .*\b(bring|with you)",
    "extra": r"^(?!.*\b(names?|including)\b).*(\b(additional|extra) (guests|people)|\bplus ones|\bbring\w* (a )?guest"
    r"|\b(guests|people|friends) .*\bbring)",
    "quantity": r"\b(qty|quantity|party size)\b|^((number|no|total) (of )?)?(tickets|seats|spots|adults)$"
    r"|^(number|no) (of |in )?(guests|players|people|attendees|attending|party)\b|^how many",
    "paid": r"^(has |have you |fee |amount |total )?paid\b(?! (by|on|at|date))|^payment( status| received)?$",
    "birthday": r"\b(birth ?day|birth ?date|date of birth|dob|b ?day)\b",
    "order": r"^(order|booking|confirmation|transaction)( id| number| no| ref\w*)?$",
    "number": r"^(ticket|attendee|guest|registration|api) (id|number|no)$|^barcode",
    "kind": r"^(ticket|registration) (type|name|class|tier)$|^(ticket|item|item name|product|type|rate|rate title)$",
}
_NAME = rf"\b(names?|fullname)\b|^({_BARE_NAME})$|^who (is|s|will be) (coming|attending|playing)"
_STATUS = r"\b(status|rsvp|response|reply|attend(ing|ance)?|coming|going|make it|join(ing)? us)\b"
_WITHDRAWN = r"\b(refund(ed)?|cancell?ed|wait(ing)? ?list(ed)?)\b"
_BUYER = r"\b(buyer|purchaser|billing|payer|contact)\b"
_NOT_A_GUEST = (
    r"\b(card|event|ticket(?! ?holder)|team|table|company|organi[sz]\w+|venue|host|user|file|item|nick|middle"
    r"|emergency|group|campaign|form|business|school|street|tag)\b"
)
_WORDS = re.compile(r"[^\W\d_]+(?:[ .'’-]+[^\W\d_]+)*\.?")
_WHOLE_NAME = re.compile(r"[^\W\d_][\w'’.-]{0,30}( [^\W\d_][\w'’.-]{0,30}){1,2}")
_NO_NAMES = {"yes", "no", "x", "y", "n", "paid", "not paid", "true", "false"}


class Columns(NamedTuple):
    heading_at: int | None  # among the rows
    roles: list[Role]


def _plain(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200]).replace("#", " number ")
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def is_name_heading(text: str) -> bool:
    """Whether that is all that it is, as "Name" and "Our guests" are."""
    if len(text) > 40:
        return False
    return bool(re.fullmatch(rf"((our|your|full|first|last|{_PERSON}s?( s)?) )*(names?|{_PERSON}s?)", _plain(text)))


def means_withdrawn(heading: str) -> bool:
    """A yes under it says that she is not coming."""
    return bool(re.search(_WITHDRAWN, _plain(heading)))


def is_beside_the_point(heading: str) -> bool:
    """Whatever is under it, it does not say who is coming."""
    return bool(re.search(_HEADINGS[""], _plain(heading)))


def _role(words: str) -> Role:
    role = next((role for role, form in _HEADINGS.items() if re.search(form, words)), None)
    if role is None and re.search(_NAME, words):
        role = "name"
    if role is None:
        return "status" if re.search(f"{_STATUS}|{_WITHDRAWN}", words) else ""
    if role in _AS_BUYER and re.search(_NOT_A_GUEST, words):
        return ""
    return _AS_BUYER[role] if role in _AS_BUYER and re.search(_BUYER, words) else role


def _roles(headings: Sequence[str]) -> list[Role]:
    """Nothing, unless one of them heads names."""
    plain = ["" if re.search(r": \S|@", heading) else _plain(heading) for heading in headings]
    roles = [_role(words) for words in plain]
    of_guests = [bool(re.search(rf"{_PERSON}|people|attending|friend|^who|\d", words)) for words in plain]
    naming = [at for at, role in enumerate(roles) if role in _AS_BUYER]
    specific, general = ([at for at in naming if of_guests[at] == wanted] for wanted in (True, False))
    if (
        specific and general and {"order", "number", "kind"} & set(roles)
    ):  # a row is a ticket, bought by one for another
        for at in general:
            roles[at] = _AS_BUYER[roles[at]]
    else:  # a row is somebody's answer, and may name those whom she brings
        own = {roles[at]: at for at in reversed(specific)} if not general else {}
        for at in specific:
            is_hers = own.get(roles[at]) == at and (roles[at] != "name" or at == specific[0])
            roles[at] = roles[at] if is_hers else _AS_COMPANION[roles[at]]
    if "name" in roles and "last" in roles and "first" not in roles:
        roles[roles.index("name")] = "first"
    roles = ["" if role in roles[:at] and role not in REPEATABLE_ROLES else role for at, role in enumerate(roles)]
    return roles if set(roles) & set(NAME_ROLES) else []


def _may_be_headings(rows: Sequence[Row], at: int, roles: list[Role]) -> bool:
    """A lone "Guest" or "Member" is more often a cell than a heading, unless it is at the top and is not repeated."""
    cells = rows[at].cells
    if any(contacts.masked(cell) != cell for cell in cells):
        return False
    known = [column for column, role in enumerate(roles) if role]
    if not all(re.fullmatch(f"{_BARE_NAME}|paid|attending|coming|going", _plain(cells[column])) for column in known):
        return True
    repeated = any(row.cell(column) == cells[column] for row in rows[at + 1 :] for column in known)
    return not repeated and all(len(row.cells) < len(cells) for row in rows[:at])


def by_headings(rows: Sequence[Row]) -> Columns | None:
    """Of rows that could be headings, such as a title with "Name" in it, the one that explains most."""
    top = rows[:HEADING_ROWS]
    found = [
        Columns(at, roles)
        for at, row in enumerate(top)
        if len(row.cells) > 1 and (roles := _roles(row.cells)) and _may_be_headings(top, at, roles)
    ]
    return max(found, key=lambda columns: sum(map(bool, columns.roles)), default=None)


def _is_words(cell: str) -> bool:
    return bool(_WORDS.fullmatch(cell.replace(",", "")[:80])) and cell.lower() not in _NO_NAMES


def by_contents(rows: Sequence[Row]) -> Columns:
    """The first column of words holds the names, with the next one if both hold single words."""
    headed = [_role(_plain(cell)) if "@" not in cell else "" for cell in rows[0].cells]
    with_address = ["@" in "".join(row.cells) for row in rows[:SAMPLED_ROWS]]
    is_unlike_the_rest = not with_address[0] and all(with_address[1:]) and len(rows[0].cells) == len(rows[-1].cells)
    has_headings = len(rows) > 1 and (is_unlike_the_rest or bool({"address", "quantity", "order"} & set(headed)))
    sampled = rows[has_headings:SAMPLED_ROWS]
    width = max(len(row.cells) for row in rows[:SAMPLED_ROWS])
    roles: list[Role] = [*headed] if has_headings else []
    roles += [""] * (width - len(roles))

    def mostly_words(at: int, spaces: int) -> bool:
        cells = (row.cell(at) for row in sampled)
        return sum(_is_words(cell) and cell.count(" ") <= spaces for cell in cells) > len(sampled) / 2

    at = next((at for at in range(width) if not roles[at] and mostly_words(at, 9)), None)
    if at is not None and mostly_words(at, 0) and mostly_words(at + 1, 1):
        roles[at : at + 2] = ["first", "last"]
    elif at is not None:
        roles[at] = "name"
    return Columns(0 if has_headings else None, roles)


def by_telling_cells(cells: Sequence[str]) -> Role:
    """For a column whose heading says nothing that is known."""
    filled = [cell for cell in cells if cell]
    distinct = set(filled)
    if filled and all(contacts.EMAIL.fullmatch(cell) for cell in filled[:SAMPLED_ROWS]):
        return "address"
    if filled and all(meanings.seats_among_items(cell) is not None for cell in filled[:SAMPLED_ROWS]):
        return "quantity"
    if len(distinct) <= FEW_VALUES and any(map(meanings.stays_away, distinct)):
        return "status"
    if len(distinct) <= FEW_VALUES and {"paid", "unpaid", "not paid"} & {cell.lower() for cell in distinct}:
        return "paid"
    return ""


def holds_whole_names(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column that has no role may list people."""
    filled = [cell for cell in cells[:SAMPLED_ROWS] if cell]
    whole_names = {cell for cell in filled if _WHOLE_NAME.fullmatch(cell) and cell == cell.title()}
    return len(whole_names) > 0.75 * len(filled) and not re.search(_NOT_A_GUEST, _plain(heading))


def stacked(sheet: Sheet) -> Sheet:
    """A list that goes on to the right, under the same headings again, as if it went on below."""
    headed = by_headings(sheet.rows)
    if headed is None or headed.heading_at is None:
        return sheet
    headings, below = sheet.rows[headed.heading_at], sheet.rows[headed.heading_at + 1 :]
    first = next(filter(None, headings.cells))
    starts = [at for at, cell in enumerate(headings.cells) if cell == first]
    blocks = list(starmap(slice, pairwise([*starts, None])))
    has_a_margin = any(any(row.cells[: starts[0]]) for row in below)
    if len(blocks) == 1 or has_a_margin or len({tuple(filter(None, headings.cells[block])) for block in blocks}) > 1:
        return sheet
    parts = [row._replace(cells=row.cells[block]) for block in blocks for row in below]
    top = [*sheet.rows[: headed.heading_at], headings._replace(cells=headings.cells[blocks[0]])]
    return sheet._replace(rows=[*top, *(row for row in parts if any(row.cells))])


def are_only_names(rows: Sequence[Row]) -> bool:
    """Whether there are no columns to speak of: one cell to a row, or whole names side by side."""
    filled = [[cell for cell in row.cells if cell] for row in rows[:SAMPLED_ROWS]]
    several = [cells for cells in filled if len(cells) > 1]
    if not several:
        return True
    cells = [cell for cells in several for cell in cells]
    whole_names = {cell for cell in cells if " " in cell and _is_words(cell)}
    return len(whole_names) > 0.75 * len(cells)


def may_be_first_names(rows: Sequence[Row]) -> bool:
    """Whether it is rows of four or more words, all different, as a list of tables is."""
    cells = [cell for row in rows[:SAMPLED_ROWS] for cell in row.cells]
    return len(rows[0].cells) >= 4 and all(map(_is_words, cells)) and len(set(cells)) > 0.9 * len(cells)


def are_ticks(cells: Sequence[str]) -> bool:
    return {cell.lower() for cell in cells} <= {"", *_NO_NAMES}


def separator_for(lines: Sequence[str]) -> str | None:
    """None if the lines are not rows of a table."""
    top = [line[:5000] for line in lines[:SAMPLED_ROWS] if line.strip()][:HEADING_ROWS]
    if stated := re.fullmatch(r'"?sep=([^"\s]|\t)"?', top[0].strip(" ") if top else ""):
        return stated[1]

    def explains(separator: str) -> tuple[int, int]:
        rows = [Row(0, next(csv.reader([line], delimiter=separator, skipinitialspace=True))) for line in top]
        columns = by_headings(rows)
        if columns is None or columns.heading_at is None or _is_a_sentence(top[columns.heading_at], columns.roles):
            return 0, 0
        return sum(map(bool, columns.roles)), len(columns.roles)

    best = max("\t;,|", key=explains)
    if any(explains(best)):
        return best
    # Without headings, "Park, Ada" is written, and "Ada,Park" is two columns.
    for separator, form in (("\t", r"\S\t+\S"), (";", r";(?! |$)"), (",", r",(?! |$)")):
        if len(top) > 1 and sum(bool(re.search(form, line)) for line in top) > len(top) / 2:
            return separator
    return None


def _is_a_sentence(line: str, roles: list[Role]) -> bool:
    """As "Hi all, here are the names" and "Ada, guest, Bea" are."""
    is_one_known_word = sum(map(bool, roles)) == 1 and ", " in line
    return is_one_known_word and not re.match(r"(\w+ )?name, ", line, re.IGNORECASE)
