"""What a table's own page is told."""

from hub.commands import ceremony
from hub.mqtt.table_pis import moves_from
from hub.night.table_round import PHONE
from hub.web.feed import View
from hub.web.views.parts import Parts


def stamp(parts: Parts, number: int) -> object:
    night = parts.night
    table = night.tables[number - 1] if number <= len(night.tables) else None
    question = table and parts.room.devices.question_at(table)
    return (
        (night, night.shape, parts.room.trouble, night.phase in ("seating", "prizes") and night.tally.edition),
        table and (table.revision, parts.room.devices.condition(table.device), question),
        table and table.score.unsure and parts.room.pictures.has(table, table.score.unsure),
    )


def view(parts: Parts, number: int) -> View:
    night = parts.night
    shown: View = {
        "now": parts.now(),
        "look": night.look,
        "moves": moves_from(night, number),
        "table": None,
        "sheet": None,
    }
    if number <= len(night.tables):
        table = night.tables[number - 1]
        now, last = table.score, table.score.rolls[-1] if table.score.rolls else None
        shown["table"] = parts.table(table)
        shown["sheet"] = {
            "lease": table.lease,
            "phone": table.device.removeprefix(PHONE) if table.device and table.by_phone else None,
            "wipeout": table.terms.rules.wipes_out(table.terms.target),
            "dice": now.dice,
            "by_die": now.by_die,
            "unsure": now.unsure,
            "picture": bool(now.unsure and parts.room.pictures.has(table, now.unsure)),
            "last_throw": now.last_throw,
            "last": last and last._asdict(),
            "bell": night.bell if night.phase == "finishing" and night.bell not in table.lines else None,
            "summons": ceremony.summons(night) if number == 1 else None,
        }
    return shown
