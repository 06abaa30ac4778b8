"""Live views as server-sent events. A page gets the whole view on connecting, and then the parts that change.

Nothing is queued: a slow page misses views in between, gets the whole again, and never holds up the game.
"""

import asyncio
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from pydantic_core import to_json

KEEP_ALIVE_S = 5.0  # pages reconnect when they hear nothing for three times this long
PAUSE_S = 0.06  # between views, so that a burst of throws costs one
CALM_S = 1.0  # for pages that many guests have open, and that nobody needs at once

View = dict[str, object]


@dataclass
class _Channel:
    """One view, made once however many pages watch it."""

    view: Callable[[], View]
    stamp: Callable[[], object] | None  # cheap, and changes whenever the view may have
    calm: bool
    watchers: int = 0
    parts: View = field(default_factory=dict)
    edition: int = 0
    patch: bytes | None = None  # from the edition before
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    _stamped: object = None
    _whole: bytes | None = None

    @property
    def whole(self) -> bytes:
        self._whole = self._whole or b"data: %b\n\n" % to_json(self.parts)
        return self._whole

    def refresh(self) -> None:
        if self.stamp and self._stamped == (stamp := self.stamp()):
            return
        self._stamped = stamp if self.stamp else None
        before, self.parts = self.parts, self.view()
        same_parts = before.keys() == self.parts.keys()
        news = {key: part for key, part in self.parts.items() if (old := before.get(key)) is not part and old != part}
        if news or not same_parts:
            self.patch = b"event: patch\ndata: %b\n\n" % to_json(news) if same_parts else None
            self.edition, self._whole = self.edition + 1, None
            self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Feeds:
    def __init__(self) -> None:
        self._channels: dict[Hashable, _Channel] = {}
        self._due: set[bool] = set()  # whether a refresh is on its way, for calm channels and for the others
        self._refreshed_s = {True: -math.inf, False: -math.inf}
        self._stopped = False

    def beat(self) -> None:
        """Say that something may have changed."""
        for calm, pause_s in ((False, PAUSE_S), (True, CALM_S)) if self._channels else ():
            if calm not in self._due:
                self._due.add(calm)
                asyncio.get_running_loop().call_at(max(0, self._refreshed_s[calm] + pause_s), self._refresh, calm)

    def stop(self) -> None:
        self._stopped = True
        self.hang_up()

    def hang_up(self) -> None:
        """End every feed. Pages that are still allowed theirs open them again."""
        channels, self._channels = self._channels, {}
        for channel in channels.values():
            channel.wake()

    async def stream(
        self,
        request: web.Request,
        key: Hashable,
        view: Callable[[], View],
        stamp: Callable[[], object] | None = None,
        calm: bool = False,
    ) -> web.StreamResponse:
        channel = self._channels.get(key) or _Channel(view, stamp, calm)
        channel.refresh()
        self._channels[key], sent = channel, -1
        channel.watchers += 1
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while self._channels.get(key) is channel and not self._stopped:
                    behind, sent, changed = channel.edition - sent, channel.edition, channel.changed
                    await response.write(
                        b"event: same\ndata:\n\n" if not behind else (behind == 1 and channel.patch) or channel.whole
                    )
                    with suppress(TimeoutError):
                        async with asyncio.timeout(KEEP_ALIVE_S):
                            await changed.wait()
        finally:
            channel.watchers -= 1
            if not channel.watchers and self._channels.get(key) is channel:
                del self._channels[key]
        return response

    def _refresh(self, calm: bool) -> None:
        self._due.discard(calm)
        self._refreshed_s[calm] = asyncio.get_running_loop().time()
        for channel in self._channels.values():
            if channel.calm == calm:
                channel.refresh()
