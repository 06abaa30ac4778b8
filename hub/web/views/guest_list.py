"""The preview of a guest list: what becomes of every line, and what would change."""

from typing_extensions import TypedDict

from hub.commands.importing import ChangeKind, Plan
from hub.guest_lists.asking import Either, Sorting
from hub.guest_lists.guests import GuestList
from hub.guest_lists.lines import Line
from hub.guest_lists.table import Column
from hub.night.night import Night


class ListLine(TypedDict):
    key: str
    place: str
    text: str
    guests: list[str]
    as_named: list[str]  # with those who are left out
    heading: bool
    left_out: str  # the reason
    doubt: str
    mended: bool


class ChangeView(TypedDict):
    kind: ChangeKind
    name: str
    detail: str
    key: str
    overruled: bool


class ImportPreview(TypedDict):
    plain: bool
    lines: list[ListLine]
    columns: list[Column]
    sortings: list[Sorting]
    eithers: list[Either]
    notes: list[str]
    changes: list[ChangeView]
    changes_something: bool
    known: int
    all_paid: bool | None
    listed: int  # afterwards
    paid: int


def _line(line: Line) -> ListLine:
    return {
        "key": line.key,
        "place": line.place,
        "text": line.shown,
        "guests": [guest.name for guest in line.guests],
        "as_named": [guest.name for guest in line.named],
        "heading": line.heading,
        "left_out": line.left_out,
        "doubt": line.doubt,
        "mended": line.mended,
    }


def import_preview(night: Night, found: GuestList, plan: Plan) -> ImportPreview:
    afterwards = [player for player in {**night.players, **plan.players}.values() if not player.retired]
    return {
        "plain": found.is_plain,
        "lines": [_line(line) for line in found.lines],
        "columns": found.columns,
        "sortings": found.asker.sortings,
        "eithers": found.asker.eithers,
        "notes": found.asker.notes,
        "changes": [
            {"kind": kind, "name": name, "detail": detail, "key": key, "overruled": overruled}
            for kind, name, detail, key, overruled in plan.changes
        ],
        "changes_something": any(player != night.players.get(id_) for id_, player in plan.players.items()),
        "known": plan.known,
        "all_paid": plan.all_paid,
        "listed": len(afterwards),
        "paid": sum(player.paid for player in afterwards),
    }
