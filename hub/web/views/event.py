"""What the page of printouts is told, and which signs no longer fit the room."""

from typing_extensions import TypedDict

from bunco.rotation import destinations
from bunco.rules import Rules
from hub.commands.seats import tables_for_the_list
from hub.night import side_counts
from hub.night.look import Look
from hub.night.night import Night
from hub.night.stages import Act
from hub.room.service import Hub
from hub.tracking import derived
from hub.web.qr import qr


class Ways(TypedDict):
    number: int
    winners: int  # the table that they go to
    losers: int


class TableSign(Ways):
    code: str
    qr: str


class SignsAmiss(TypedDict):
    printed_for: int  # tables
    right_ways: list[Ways]


class PrintoutsView(TypedDict):
    look: Look
    rules: Rules
    side_counts: list[side_counts.SideCount]
    points: bool  # whether they have a prize
    url: str
    signs: list[TableSign]


def tables_to_print(night: Night) -> int:
    return night.door.tables_set_out or tables_for_the_list(night)


def _ways(rules: Rules, number: int, tables: int) -> Ways:
    winners, losers = (index + 1 for index in destinations(rules, number - 1, tables))
    return {"number": number, "winners": winners, "losers": losers}


@derived
def signs_amiss(night: Night) -> SignsAmiss | None:
    """During the first round with another number of tables than was printed for, as when guests do not come."""
    if not (night.may(Act.RING) and (night.door.used or night.door.tables_set_out)):
        return None
    printed, tables, rules = tables_to_print(night), len(night.tables), night.rules
    if tables == len(night.tables_before):
        return None
    right = [_ways(rules, number, tables) for number in range(1, min(printed, tables) + 1)]
    amiss = [ways for ways in right if ways != _ways(rules, ways["number"], printed)]
    return {"printed_for": printed, "right_ways": amiss} if amiss else None


def _sign(hub: Hub, rules: Rules, number: int, tables: int) -> TableSign:
    code = hub.sign_in.code_for(str(number))
    return {**_ways(rules, number, tables), "code": code, "qr": qr(f"{hub.url}/join#{code}")}


def printouts(hub: Hub, night: Night, tables: int) -> PrintoutsView:
    """It asks for nothing derived, so it can be made on another thread."""
    signs = [_sign(hub, night.rules, number, tables) for number in range(1, tables + 1)]
    return {
        "look": night.look,
        "rules": night.rules,
        "side_counts": side_counts.for_the_night(night.rules, night.stakes),
        "points": night.stakes.has_a_prize_for("points"),
        "url": hub.url,
        "signs": signs,
    }
