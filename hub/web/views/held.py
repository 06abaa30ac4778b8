"""A table's held taps, as they are shown to whoever is to place them."""

from typing import Literal

from typing_extensions import TypedDict

from bunco.calls import Call
from hub.commands.placing import came_after_the_end, known_rounds
from hub.night.night import Night
from hub.night.tap import CountTap, RollerTap, Tap, ThrowTap
from hub.tracking import derived
from hub.web.views.throwers import counted_for


class HeldTapView(TypedDict):
    id: str
    does: Literal["throw", "count", "all_thrown", "set_roller", "mark_bell", "undo"]
    call: Call | None
    seat: int | None
    who: str | None  # it was counted for, in the round that its scorer believed to be on
    at_ms: int | None
    round: int | None  # where that is known
    too_late: bool  # its round was over, so it is left out unless somebody says otherwise


class HeldView(TypedDict):
    table: int
    rounds: list[int]  # those that the taps could be from
    another_scored: bool  # in one of them, so the same throws may be on its sheet already
    taps: list[HeldTapView]


def _tap(night: Night, number: int, tap: Tap, round_number: int | None) -> HeldTapView:
    sheet = night.table_in(tap.round or 0, number)
    return {
        "id": tap.id,
        "does": tap.does,
        "call": tap.call if isinstance(tap, ThrowTap | CountTap) else None,
        "seat": tap.seat if isinstance(tap, RollerTap | CountTap) else None,
        "who": counted_for(tap.call, tap.seat, night.names_at(sheet), tap.unnamed)
        if sheet and isinstance(tap, CountTap)
        else None,
        "at_ms": tap.at_ms,
        "round": round_number,
        "too_late": came_after_the_end(night, number, tap),
    }


@derived
def held_at(night: Night, number: int) -> HeldView | None:
    taps = night.held.at(number)
    if not taps:
        return None
    earliest = min(night.started, *(tap.round or 1 for tap in taps))
    sheets = [sheet for each in range(earliest, night.started + 1) if (sheet := night.table_in(each, number))]
    return {
        "table": number,
        "rounds": [sheet.round for sheet in sheets],
        "another_scored": any(not sheet.is_scored_by(tap.phone) for sheet in sheets for tap in taps),
        "taps": [_tap(night, number, tap, known) for tap, known in zip(taps, known_rounds(night, number), strict=True)],
    }


def all_held(night: Night) -> list[HeldView]:
    return [view for number in night.held.tables if (view := held_at(night, number))]
