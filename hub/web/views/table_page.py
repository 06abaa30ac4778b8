"""What a table's own page is told."""

from typing_extensions import TypedDict

from bunco.messages import Move, Summons
from bunco.rules import RollKind
from bunco.score import Scored
from hub.night import winnings
from hub.night.look import Look
from hub.night.moves import moves_from
from hub.night.stages import Act
from hub.night.table_round import PHONE, TableRound
from hub.room.room import Room
from hub.room.service import Hub
from hub.web.views import common
from hub.web.views.tables import TableView, table_view


class LastRoll(TypedDict):
    id: str
    seat: int
    dice: tuple[int, ...]
    kind: RollKind
    points: int


class Scoring(TypedDict):
    """What a phone needs in order to score the table, or to help its camera."""

    lease: str
    phone: str | None
    wipeout: bool
    dice: int | None
    by_die: bool
    unsure: str | None
    picture: bool
    last_throw: str | None
    last: LastRoll | None
    bell: str | None  # the id under which to mark a bell that the sheet does not have yet
    summons: Summons | None


class TablePageView(TypedDict):
    now: common.Now
    look: Look
    moves: tuple[Move, ...]
    table: TableView | None
    sheet: Scoring | None


def _last_roll(roll: Scored) -> LastRoll:
    return {"id": roll.id, "seat": roll.seat, "dice": roll.dice, "kind": roll.kind, "points": roll.points}


def _scoring(room: Room, table: TableRound) -> Scoring:
    night, now = room.night, table.score
    return {
        "lease": table.lease,
        "phone": table.device.removeprefix(PHONE) if table.device and table.by_phone else None,
        "wipeout": table.terms.rules.wipes_out(table.terms.target),
        "dice": now.dice,
        "by_die": now.by_die,
        "unsure": now.unsure,
        "picture": now.unsure is not None and room.throw_pictures.has(table, now.unsure),
        "last_throw": now.to_undo,
        "last": _last_roll(now.rolls[-1]) if now.rolls else None,
        "bell": night.bell if night.may(Act.FINISH) and night.bell not in table.lines else None,
        "summons": winnings.summons(night) if table.number == 1 else None,
    }


def table_page(hub: Hub, number: int, phone: str | None = None) -> TablePageView:
    room = hub.room
    table = room.night.table(number)
    return {
        "now": common.now(room),
        "look": room.night.look,
        "moves": moves_from(room.night, number),
        "table": table_view(room, number),
        "sheet": _scoring(room, table) if table else None,
    }
