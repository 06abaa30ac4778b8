"""What a table's own page is told. Only the phone that scores a sheet is sent its lease."""

from typing import Literal

from typing_extensions import TypedDict

from bunco.messages import Move, Summons
from bunco.rules import ROUNDS_IN_A_SET, RollKind, target_of
from bunco.sheet import AllThrown, Roll, Roller, Void
from hub.commands import taps
from hub.commands.at_table import Way, way_at
from hub.night import winnings
from hub.night.look import Look
from hub.night.moves import moves_from, tables_being_left
from hub.night.night import Night
from hub.night.stages import Stage
from hub.night.table_round import TableRound
from hub.room.room import Room
from hub.room.service import Hub
from hub.web.views import common
from hub.web.views.cue import Cue, cue
from hub.web.views.held import HeldView, held_at
from hub.web.views.reckoning import Reckoning, reckoning, stage
from hub.web.views.tables import TableView, table_view, view_of
from hub.web.views.throwers import Unnamed, thrower, unnamed


class LastPlay(TypedDict):
    id: str
    kind: RollKind | Literal["roller", "all_thrown", "none_missed"]
    name: str  # of whoever threw, or was given the dice
    dice: tuple[int, ...]
    points: int


class TroubleView(TypedDict):
    headline: str
    sentence: str


class Scoring(TypedDict):
    """What a phone needs in order to score one sheet, or to help its camera."""

    round: int
    targets: list[int]  # this round's, and those of the rounds that follow until they come round again
    lease: str | None
    wipeout: bool
    closed: bool  # no more throws can count
    roller: int | None  # where that is known
    counting: bool  # it is not, so points are tapped for a team
    awaits_all_thrown: bool
    last_turns: Literal["stop", "finish_turn", "everyone_rolls"]  # which are played after the bell
    dice: int | None
    by_die: bool
    unsure: str | None
    picture: bool
    to_undo: str | None
    last: LastPlay | None
    bell: str  # the id of the hub's next ring, or of the one that is due
    bell_is_due: bool  # the hub has rung, and the sheet does not show it yet
    rung: bool
    unnamed: list[Unnamed]
    waits_for_held_taps: bool  # so its scorer's next ones will be held too
    cue: Cue | None
    reckoning: Reckoning | None  # for its scorer


class Played(TypedDict):
    table: TableView
    sheet: Scoring


class TablePageView(TypedDict):
    now: common.Now
    look: Look
    moves: tuple[Move, ...]
    table: TableView | None
    sheet: Scoring | None
    just_played: Played | None  # until the next round or the ceremony begins
    way: Way  # of the phone that scores, if one does
    troubles: list[TroubleView]  # its camera's
    held: HeldView | None
    summons: Summons | None


def _last_play(night: Night, table: TableRound) -> LastPlay | None:
    now = table.score
    latest = table.lines.get(now.to_undo or "")
    if latest and isinstance(latest.entry, AllThrown):
        return {"id": latest.entry.id, "kind": "all_thrown", "name": "", "dice": (), "points": 0}
    if latest and isinstance(latest.entry, Void):
        return {"id": latest.entry.id, "kind": "none_missed", "name": "", "dice": (), "points": 0}
    if latest and isinstance(latest.entry, Roller):
        name = night.thrower_of(table, latest.entry.id, latest.entry.seat)
        return {"id": latest.entry.id, "kind": "roller", "name": name, "dice": (), "points": 0}
    if not now.rolls:
        return None
    roll = now.rolls[-1]
    name = thrower(
        night, table, Roll(id=roll.id, seat=roll.seat, dice=roll.dice, counted=roll.counted, unnamed=roll.unnamed)
    )
    dice = () if roll.counted else roll.dice
    return {"id": roll.id, "kind": roll.kind, "name": name, "dice": dice, "points": roll.points}


def _scoring(room: Room, table: TableRound, phone: str | None) -> Scoring:
    night, now = room.night, table.score
    to_undo = taps.to_undo(night, table) if table.by_phone else now.to_undo
    return {
        "round": table.round,
        "targets": [target_of(table.round + later) for later in range(ROUNDS_IN_A_SET)],
        "lease": table.lease if table.is_scored_by(phone) else None,
        "wipeout": table.terms.rules.wipes_out(table.terms.target),
        "closed": bool(table.result or now.winner),
        "roller": now.known_roller,
        "counting": not now.turn_is_known,
        "awaits_all_thrown": now.awaits_all_thrown and not table.result,
        "last_turns": table.terms.rules.after_bell,
        "dice": now.dice,
        "by_die": now.by_die,
        "unsure": now.unsure,
        "picture": now.unsure is not None and room.throw_pictures.has(table, now.unsure),
        "to_undo": to_undo,
        "last": _last_play(night, table),
        "bell": night.bell,
        "bell_is_due": stage(night, table, now) == "bell",
        "rung": now.rung,
        "unnamed": unnamed(night, table),
        "waits_for_held_taps": bool(taps.held_for_the_scorer(night, table)),
        "cue": cue(table),
        "reckoning": reckoning(night, table) if table.is_scored_by(phone) else None,
    }


def _just_played(room: Room, number: int, phone: str | None) -> Played | None:
    night = room.night
    tables = night.tables if night.stage is Stage.PLAYED_OUT else tables_being_left(night)
    if number > len(tables) or night.stage is Stage.SEATED_AGAIN or night.on_paper:
        return None
    table = tables[number - 1]
    return {"table": view_of(room, table), "sheet": _scoring(room, table, phone)}


def _troubles(room: Room, table: TableRound | None) -> list[TroubleView]:
    condition = room.pis.condition(table.device) if table else None
    return [
        {"headline": each.headline, "sentence": each.sentence} for each in (condition.troubles if condition else ())
    ]


def table_page(hub: Hub, number: int, phone: str | None = None) -> TablePageView:
    room, night = hub.room, hub.room.night
    table = night.table(number)
    scored = None if night.on_paper else table  # a mere bell does not know who sits there
    return {
        "now": common.now(room),
        "look": night.look,
        "moves": moves_from(night, number),
        "table": table_view(room, number) if scored else None,
        "sheet": _scoring(room, scored, phone) if scored else None,
        "just_played": _just_played(room, number, phone),
        "way": way_at(night, number),
        "troubles": _troubles(room, table),
        "held": held_at(night, number),
        "summons": winnings.summons(night) if number == 1 else None,
    }
