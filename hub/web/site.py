"""What every route can reach."""

import asyncio

from aiohttp import web

from hub.access.allowance import Allowance
from hub.reports.history import History
from hub.room.service import Hub
from hub.web.feed import Feeds

MOST_TAPS = 200  # in ten seconds, from one table or one volunteer
MOST_FRAMES, MOST_FRAME_BYTES = 400, 8_000_000  # in ten seconds, from one table's camera


class Site:
    def __init__(self, hub: Hub) -> None:
        self.hub, self.room = hub, hub.room
        self.feeds, self.history = Feeds(), History(hub.room)
        self.taps = Allowance(MOST_TAPS, 10)
        self.frames, self.frame_bytes = Allowance(MOST_FRAMES, 10), Allowance(MOST_FRAME_BYTES, 10)
        self.copying = asyncio.Lock()  # or a backup could be read partly before a restore and partly after


SITE = web.AppKey("site", Site)
