"""Guest lists, and importing them as the route does."""

import io

import openpyxl

from hub.commands import importing
from hub.commands.preparing import being_prepared, stored_for
from hub.guest_lists import guests
from hub.guest_lists.guests import Corrections
from tests.helpers.places import DATA

LISTS = DATA / "guest-lists"
SAMPLES = sorted(path for path in LISTS.iterdir() if path.suffix != ".expected")
HEADINGS = "Order #,Attendee #,First Name,Last Name,Email,Buyer name,Quantity,Attendee Status"
_FIRST = "Alma Beth Carol Donna Edith Fiona Greta Helen Irene Joyce".split()
_LAST = "Abbott Barnes Castro Dalton Ellis Foster Garcia Hughes Ingram Jensen".split()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ticket(order, number, name, buyer=None, status="Attending"):
    first, _, last = name.partition(" ")
    return f"{order},{number},{first},{last},order{order}@example.org,{buyer or name},1,{status}"


def export(rows):
    return "\n".join([HEADINGS, *rows]).encode()


def older_and_newer():
    """Of 102 tickets, the newer names two plus-ones, corrects a spelling and refunds one."""
    names = [f"{first} {last}" for first in _FIRST for last in _LAST][:97]
    same = [ticket(100 + at, 1000 + at, name) for at, name in enumerate(names)]
    same.append(ticket(1, 1, "Fay Lund"))
    older = [
        ticket(1, 2, "", "Fay Lund"),
        ticket(1, 3, "", "Fay Lund"),
        ticket(2, 4, "Ada Prak"),
        ticket(3, 5, "Dot Reyes"),
    ]
    newer = [
        ticket(1, 2, "Mina Lund", "Fay Lund"),
        ticket(1, 3, "Una Stone", "Fay Lund"),
        ticket(2, 4, "Ada Park"),
        ticket(3, 5, "Dot Reyes", status="Refunded"),
    ]
    return export(same + older), export(newer + same)


def previewed(room, data, answers=(), mends=()):
    night = being_prepared(room.night)
    earlier = importing.remembered(night)
    said = Corrections({**earlier.answers, **dict(answers)}, {**earlier.mends, **dict(mends)})
    found = guests.read(data if isinstance(data, bytes) else data.encode(), said)
    return found, importing.planned(night, found)


def imported(room, data, answers=(), mends=(), paid=False):
    """Returns the changes, as pairs of a kind and a name."""
    _, plan = previewed(room, data, dict(answers) | ({importing.ALL_PAID: "yes"} if paid else {}), mends)
    room.commit(stored_for(room.night, importing.carry_out(being_prepared(room.night), plan)))
    return [(change.kind, change.name) for change in plan.changes]
