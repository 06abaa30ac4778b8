"""What each page is told. The board is public, so birthdays, leases and codes stay out of it."""

import math
from functools import lru_cache

import segno

from bunco.cards import clothespin, standings
from bunco.rules import PRESETS, target_of
from hub.night import Night, TableRound
from hub.room import Room
from hub.service import Hub

View = dict[str, object]


def _table(room: Room, table: TableRound) -> View:
    now, presence = table.score, room.devices.present.get(table.device or "")
    return {
        "number": table.number,
        "names": [room.night.name(sitter) for sitter in table.seats],
        "points": table.points,
        "roller": now.roller if table.device and not table.winner else None,
        "dice": now.rolls[-1].dice if now.rolls else (),
        "winner": table.winner,
        "unsure": now.unsure is not None,
        "ended": now.ended,
        "tie_break": now.breaking_tie,
        "link": "none" if not table.device else "away" if not presence else "trouble" if presence.troubles else "good",
        "ready": bool(presence and presence.ready),
    }


def _standings(night: Night) -> list[View]:
    cards = night.cards
    return [
        {
            "place": place,
            "name": night.name(player),
            "wins": cards[player].wins,
            "losses": cards[player].losses,
            "buncos": len(cards[player].buncos),
        }
        for place, player in standings(cards)
    ]


def board(room: Room) -> View:
    night, party = room.night, room.celebration
    pin, left_s = clothespin(night.cards), night.seconds_left(room.now_s)
    before = night.rounds[-2] if night.phase == "seating" and night.round > 1 else []
    return {
        "phase": night.phase,
        "round": night.round,
        "played": night.started,
        "last_round": night.last_round,
        "target": target_of(night.round),
        "minutes_left": None if left_s is None else math.ceil(left_s / 60),
        "tables": [_table(room, table) for table in night.tables],
        "came_from": {
            night.name(sitter): table.number for table in before for sitter in table.seats if sitter is not None
        },
        "standings": _standings(night),
        "clothespin": pin and night.name(pin.player),
        "bunco": party
        and {"id": party.roll, "name": party.name, "table": party.table.number, "target": party.table.terms.target},
        "held": room.trouble is not None,
    }


def _result(night: Night, table: TableRound) -> View:
    return {
        "round": table.round,
        "number": table.number,
        "names": [night.name(sitter) for sitter in table.seats],
        "winner": table.winner,
        "typed": table.result is not None,
        "buncos": (table.result and table.result.buncos) or table.score.buncos,
    }


def host(hub: Hub) -> View:
    room, night = hub.room, hub.room.night
    recent = night.rounds[max(night.started - 2, 0) : night.started]
    return {
        "night": night.id,
        "phase": night.phase,
        "round": night.round,
        "played": night.started,
        "last_round": night.last_round,
        "target": target_of(night.round),
        "table_count": len(night.tables),
        "rules": night.rules,
        "presets": PRESETS,
        "players": list(night.players.values()),
        "results": [_result(night, table) for tables in reversed(recent) for table in tables],
        "devices": [
            {"name": device, "number": number, "troubles": presence.troubles if presence else ["It is not connected."]}
            for device, number in night.numbers.items()
            for presence in [room.devices.present.get(device)]
        ],
        "troubles": hub.troubles,
    }


@lru_cache(1)
def _qr(text: str) -> str:
    return str(segno.make(text, micro=False).svg_data_uri(border=3, light="white"))


def screen(hub: Hub) -> View:
    """For the hub's own screen alone."""
    if not hub.shows_code:
        return {}
    return {"code": hub.door.code, "url": f"{hub.url}/host", "qr": _qr(f"{hub.url}/host#{hub.door.code}")}
