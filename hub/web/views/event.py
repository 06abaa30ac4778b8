"""What the pages that prepare an event are told: the preview of a guest list, and the printouts."""

from typing_extensions import TypedDict

from bunco.players import Player
from bunco.rotation import destinations
from bunco.rules import Rules
from hub.guest_lists.columns import ColumnSample, samples
from hub.guest_lists.guests import GuestList
from hub.night.look import Look
from hub.room.service import Hub
from hub.web.qr import qr

SAMPLE_NAMES = 12
MOST_NOTES = 20


class ImportPreview(TypedDict):
    columns: list[ColumnSample]
    new: int
    known: int
    names: list[str]
    notes: list[str]
    more_notes: int


class TableSign(TypedDict):
    number: int
    code: str
    qr: str
    winners: int  # the table that they go to
    losers: int


class PrintoutsView(TypedDict):
    look: Look
    rules: Rules
    url: str
    signs: list[TableSign]


def import_preview(found: GuestList, new: list[Player]) -> ImportPreview:
    return {
        "columns": samples(found.rows, found.columns),
        "new": len(new),
        "known": len(found.guests) - len(new),
        "names": [player.name for player in new[:SAMPLE_NAMES]],
        "notes": found.notes[:MOST_NOTES],
        "more_notes": len(found.notes[MOST_NOTES:]),
    }


def _sign(hub: Hub, rules: Rules, number: int, tables: int) -> TableSign:
    code = hub.sign_in.code_for(str(number))
    winners, losers = (index + 1 for index in destinations(rules, number - 1, tables))
    return {"number": number, "code": code, "qr": qr(f"{hub.url}/join#{code}"), "winners": winners, "losers": losers}


def printouts(hub: Hub, tables: int) -> PrintoutsView:
    """It asks for nothing derived, so it can be made on another thread."""
    night = hub.room.night
    signs = [_sign(hub, night.rules, number, tables) for number in range(1, tables + 1)]
    return {"look": night.look, "rules": night.rules, "url": hub.url, "signs": signs}
