"""What the board is told. Anyone on the Wi-Fi may see it, except for the part that is for the hub's own screen."""

from typing_extensions import TypedDict

from bunco.rules import target_of
from hub.commands import told
from hub.night import holders
from hub.night.look import Look
from hub.night.moves import tables_being_left
from hub.night.night import Night
from hub.night.stages import Act
from hub.room.room import Room
from hub.room.service import Hub
from hub.tracking import derived
from hub.web.qr import qr
from hub.web.views import common, prizes
from hub.web.views.tables import TableView, all_tables

MOST_MOVES = 96  # two pages; in a larger room everyone follows her table's sign, or her phone
LEADERS = 48  # everyone, up to twelve tables


class Link(TypedDict):
    url: str
    qr: str


class Code(Link):
    code: str


class MoveView(common.Chair):
    id: int
    name: str
    from_table: int | None


class Holder(TypedDict):
    id: int
    name: str


class CelebrationView(TypedDict):
    id: str
    name: str | None
    table: int
    target: int
    takes_clothespin: bool
    taken_from: str | None


class BoardView(TypedDict):
    now: common.Now
    look: Look
    goodnight: bool
    sounds: bool
    cards_at: Link
    moves: list[MoveView]
    called_out: list[told.NamedMove]
    standings: list[common.Standing]
    clothespin: Holder | None
    bunco: CelebrationView | None
    prizes: prizes.CeremonyView | None
    cause: common.Cause | None
    tables: list[TableView]


class ScreenView(TypedDict):
    host: Code | None


@derived
def _moves(night: Night) -> list[MoveView]:
    if not night.may(Act.START) or len(night.places) > MOST_MOVES:
        return []
    before = {sitter: table.number for table in tables_being_left(night) for sitter in table.seats}
    return [
        {**common.chair(night, id_), "id": id_, "name": night.short_names[id_], "from_table": before.get(id_)}
        for id_ in night.places
    ]


def _celebration(room: Room) -> CelebrationView | None:
    night, party = room.night, room.celebration
    if party is None:
        return None
    held_before = holders.clothespin_before_the_latest_bunco(night)
    takes_it = party.player is not None and held_before != party.player == holders.clothespin(night)
    return {
        "id": party.roll,
        "name": night.name(party.player),
        "table": party.table,
        "target": target_of(party.round),
        "takes_clothespin": takes_it,
        "taken_from": night.name(held_before) if takes_it else None,
    }


def board(hub: Hub) -> BoardView:
    room, night = hub.room, hub.room.night
    holder = holders.clothespin(night)
    return {
        "now": common.now(room),
        "look": night.look,
        "goodnight": bool(hub.goodbyes),
        "sounds": not hub.has_pins if night.look.sound is None else night.look.sound,
        "cards_at": {"url": f"{hub.url}/me", "qr": qr(f"{hub.url}/me")},
        "moves": _moves(night),
        "called_out": told.called_out(night),
        "standings": common.standings(night, LEADERS, short=True),
        "clothespin": None if holder is None else {"id": holder, "name": night.short_names[holder]},
        "bunco": _celebration(room),
        "prizes": prizes.ceremony(night, secret=False),
        "cause": common.cause(night),
        "tables": all_tables(room),
    }


def screen(hub: Hub) -> ScreenView:
    """For the hub's own screen alone."""
    if not hub.shows_code:
        return {"host": None}
    code = hub.sign_in.code
    return {"host": {"code": code, "url": f"{hub.url}/host", "qr": qr(f"{hub.url}/host#{code}")}}
