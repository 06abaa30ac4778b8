"""The sound for the latest thing that happened at a table, as its Pi's piezo would make it."""

from typing import Literal

from typing_extensions import TypedDict

from bunco.sheet import Entry
from hub.night.table_round import TableRound

Sound = Literal["tick", "score", "bunco", "unsure", "undo"]


class Cue(TypedDict):
    id: str  # a page sounds it when this changes, so a sheet that is sent again is silent
    sound: Sound | None


def cue(table: TableRound) -> Cue | None:
    """The bell may arrive together with a throw, and has a sound of its own. The host's corrections have none."""
    lines = (line for line in reversed(list(table.lines.values())) if line.entry.kind != "bell")
    if not (line := next(lines, None)):
        return None
    return {"id": line.entry.id, "sound": None if line.by == "host" else _sound_of(table, line.entry)}


def _sound_of(table: TableRound, entry: Entry) -> Sound | None:
    match entry.kind:
        case "roll" | "insert":
            return _sound_of_a_throw(table, entry.id)
        case "fix":
            return _sound_of_a_throw(table, entry.entry)
        case "unsure":
            return None if entry.lying or entry.lapse else "unsure"  # those are heard as questions
        case "ruling" if not entry.follows_players:
            return "score" if entry.changes_anything else "undo"
        case "void":
            return "undo"
        case "roller" | "all_thrown":
            return "tick"
    return None


def _sound_of_a_throw(table: TableRound, entry: str) -> Sound:
    roll = next((roll for roll in reversed(table.score.rolls) if roll.id == entry), None)
    if roll and roll.kind == "bunco":
        return "bunco"
    return "score" if roll and roll.points else "tick"
