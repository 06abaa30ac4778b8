"""The preview of a guest list."""

from typing_extensions import TypedDict

from bunco.players import Player
from hub.guest_lists.columns import ColumnSample, samples
from hub.guest_lists.guests import GuestList

SAMPLE_NAMES = 12
MOST_NOTES = 20


class ImportPreview(TypedDict):
    columns: list[ColumnSample]
    new: int
    known: int
    names: list[str]
    notes: list[str]
    more_notes: int


def import_preview(found: GuestList, new: list[Player]) -> ImportPreview:
    return {
        "columns": samples(found.rows, found.columns),
        "new": len(new),
        "known": len(found.guests) - len(new),
        "names": [player.name for player in new[:SAMPLE_NAMES]],
        "notes": found.notes[:MOST_NOTES],
        "more_notes": len(found.notes[MOST_NOTES:]),
    }
