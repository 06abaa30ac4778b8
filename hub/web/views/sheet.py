"""One table's round as the host reviews it: every throw, and the history of what was changed."""

from bunco.sheet import Entry, Fix, Insert, Roll, Roller, Ruling, Unsure, Void, corrected
from hub.night.table_round import TableRound
from hub.web.feed import View
from hub.web.views.parts import Parts


def _undoers(entries: tuple[Entry, ...]) -> dict[str, str]:
    """For each entry that is struck out, the void that does it."""
    undoers: dict[str, str] = {}
    for entry in reversed(entries):
        if isinstance(entry, Void) and entry.id not in undoers:
            undoers[entry.entry] = entry.id
    return undoers


def _history(table: TableRound) -> list[View]:
    undoers, changes = _undoers(table.entries), list[tuple[int, View]]()
    for entry, by, revision, _ in table.lines.values():
        line = table.lines.get(entry.entry) if isinstance(entry, Fix | Void) else None
        about = line.entry if line else entry
        # A void of a correction shows as that correction being undone.
        if isinstance(entry, Fix | Insert | Roller) or (isinstance(entry, Void) and isinstance(about, Roll | Unsure)):
            change: View = {
                "id": entry.id,
                "kind": entry.kind,
                "by": by,
                "seat": getattr(about, "seat", None),
                "was": getattr(about, "dice", None) if line else None,
                "dice": getattr(entry, "dice", None),
                "shift": isinstance(entry, Insert) and entry.shift,
                "undone_by": undoers.get(entry.id),
            }
            changes.append((revision, change))
        elif isinstance(entry, Ruling) and entry.changes_anything:
            ruled: View = {"moved": len(entry.seats), "struck": len(entry.struck), "undone_by": undoers.get(entry.id)}
            changes.append((revision, {"id": entry.id, "kind": entry.kind, "by": by, **ruled}))
    for before, typed in zip([None, *table.typed], table.typed, strict=False):
        latest = typed is table.typed[-1]
        change = {
            "kind": "result",
            "by": typed.by,
            "result": typed.result,
            "was": before and before.result,
            "latest": latest,
        }
        changes.append((typed.revision, change))
    return [change for _, change in sorted(changes, key=lambda change: change[0])][::-1]


def view(parts: Parts, round_number: int, number: int) -> View:
    night = parts.night
    if round_number > night.round or number > len(night.rounds[round_number - 1]):
        return {"sheet": None}
    table = night.sheet(round_number, number)
    now, rules = table.score, table.terms.rules
    scored = {roll.id: roll for roll in now.rolls}
    plays = [
        {
            "id": play.id,
            "kind": scored[play.id].kind if play.id in scored else play.kind,
            "seat": getattr(play, "seat", None),
            "dice": getattr(play, "dice", None),
            "points": scored[play.id].points if play.id in scored else None,
            "by_die": table.terms.by_die(play),
            "picture": parts.room.pictures.has(table, play.id),
        }
        for play in corrected(rules, table.entries)
    ]
    return {
        "sheet": {
            "round": round_number,
            "number": number,
            "started": round_number <= night.started,
            "finished": table.finished,
            "target": table.terms.target,
            "wipeout": rules.wipes_out(table.terms.target),
            "names": [night.name(sitter, short=True) for sitter in table.seats],
            "points": table.points if table.has_points else None,
            "winner": table.winner,
            "roller": None if table.finished or table.winner else now.roller,
            "by_die": now.by_die,
            "result": table.result,
            "buncos": now.buncos,
            "plays": plays,
            "history": _history(table),
        }
    }
