"""What merging and separating two entries need to know of earlier nights, which no command can see."""

import asyncio

from hub.commands.club import Attendance
from hub.commands.preparing import being_prepared
from hub.night.merges import Merge, of_another_night
from hub.reports.history import History
from hub.room.room import Room


async def attendances(history: History) -> list[Attendance]:
    return [Attendance(evening.day, frozenset(evening.cards)) for evening in await history.evenings()]


async def earlier_merge(room: Room, gone: int) -> Merge | None:
    """The latest by which that entry went, before the night that is being prepared."""
    tonight = room.night
    prepared = being_prepared(tonight)
    if gone in prepared.merges or gone not in prepared.players or not prepared.players[gone].same_as:
        return None
    merges, unread = tonight.merges, room.record.spans()[:-1]
    while unread and gone not in merges:
        merges = room.record.replay(unread.pop(), room.clock).merges
        await asyncio.sleep(0)  # a long history must not hold up a throw
        if room.night is not tonight:  # and may be replaced meanwhile
            return await earlier_merge(room, gone)
    return of_another_night(merges).get(gone)
