"""Live views as server-sent events. A page gets the whole view on connecting, and then the parts that change.

Nothing is queued: a slow page misses views in between, gets the whole again, and never holds up the game. When
there are more pages than places they take turns, and each turn begins with a whole view.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any

from aiohttp import web
from pydantic_core import to_json

from hub.tracking import Derived
from hub.web.chores import Chores
from hub.web.server import PLACES

log = logging.getLogger(__name__)

KEEP_ALIVE_S = 2.0  # a page that hears nothing for twice this long says so, and connects again
FAREWELL_S = 0.25
COME_BACK_LATER = b"event: later\ndata:\n\n"  # to a page whose place is wanted; it asks again in a moment

MakeView = Callable[[], Mapping[str, Any]]


class Pace(Enum):
    """The least time between two views, in seconds."""

    AT_ONCE = 0.06  # so that a burst of throws costs one
    EACH_SECOND = 1.0  # for pages that many guests have open, and that nobody needs at once


def parts_of(view: Mapping[str, Any]) -> dict[str, Any]:
    """Each of a view's `tables` travels as a part of its own, so that a throw sends only one. `link.js` joins them."""
    parts = dict(view)
    for table in parts.pop("tables", ()):
        parts[f"table-{table['number']}"] = table
    return parts


class _Watcher:
    """One page's end of a feed."""

    def __init__(self, request: web.Request) -> None:
        self.sent_away = False
        self._transport = request.transport
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    def send_away(self) -> None:
        self.sent_away = True
        self.wake()
        asyncio.get_running_loop().call_later(FAREWELL_S, self._hang_up_unless_reading)

    def _hang_up_unless_reading(self) -> None:
        if self._transport and self._transport.get_write_buffer_size():
            self._transport.abort()

    async def wait(self) -> None:
        """Until there is news, or it is time to say that there is none."""
        keep_alive = asyncio.get_running_loop().call_later(KEEP_ALIVE_S, self.wake)
        try:
            await self._woken.wait()
        finally:
            keep_alive.cancel()
        self._woken.clear()


class _Channel:
    """One view, made once however many pages watch it."""

    def __init__(self, key: Hashable, make: MakeView, pace: Pace, on_doubt: Callable[["_Channel"], None]) -> None:
        self.key = key
        self.view = Derived(make, partial(on_doubt, self))
        self.pace = pace
        self.watchers: set[_Watcher] = set()
        self.views_sent = 0
        self.closed = False
        self._latest: Mapping[str, Any] | None = None
        self._parts: dict[str, Any] = {}
        self._whole: bytes | None = None
        self._patch: bytes | None = None  # from the view before

    def event_after(self, seen: int) -> bytes:
        """For a page that has seen so many of the views."""
        if seen == self.views_sent:
            return b"event: same\ndata:\n\n"
        if seen == self.views_sent - 1 and self._patch:
            return self._patch
        self._whole = self._whole or b"data: %b\n\n" % to_json(self._parts)
        return self._whole

    def refresh(self) -> bool:
        """Returns whether there was anything to send."""
        view = self.view.get()
        if view is self._latest:
            return False
        before, self._parts = self._parts, parts_of(view)
        self._latest = view
        self._whole = self._patch = None
        if before.keys() == self._parts.keys():
            news = {key: part for key, part in self._parts.items() if part is not before[key] and part != before[key]}
            self._patch = b"event: patch\ndata: %b\n\n" % to_json(news)
        self.views_sent += 1
        return True


class Feeds:
    def __init__(self) -> None:
        self._channels: dict[Hashable, _Channel] = {}
        self._in_doubt: dict[Pace, list[_Channel]] = {pace: [] for pace in Pace}  # a refresh is on its way for these
        self._refreshed_s = dict.fromkeys(Pace, -math.inf)
        self._chores = Chores()
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        self.hang_up()

    def hang_up(self) -> None:
        """End every feed. Pages that are still allowed theirs open them again."""
        for channel in list(self._channels.values()):
            self._close(channel)

    async def stream(
        self, request: web.Request, key: Hashable, make: MakeView, pace: Pace = Pace.AT_ONCE
    ) -> web.StreamResponse:
        """Requests with the same `key` share one view."""
        channel = self._channels.get(key) or _Channel(key, make, pace, self._refresh_soon)
        self._bring_up_to_date(channel)
        self._channels[key] = channel
        watcher = _Watcher(request)
        channel.watchers.add(watcher)
        request.app[PLACES].send_away_by(request.protocol, watcher.send_away)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        response.force_close()  # a feed's place ends with it
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await self._send_views(channel, watcher, response)
        finally:
            channel.watchers.remove(watcher)
            if not channel.watchers:
                self._close(channel)
        return response

    async def _send_views(self, channel: _Channel, watcher: _Watcher, response: web.StreamResponse) -> None:
        seen = -1
        while not (channel.closed or self._stopped):
            event = channel.event_after(seen)
            seen = channel.views_sent
            if watcher.sent_away:
                await response.write(event + COME_BACK_LATER)
                return
            await response.write(event)
            await watcher.wait()

    def _close(self, channel: _Channel) -> None:
        if not channel.closed:
            channel.closed = True
            del self._channels[channel.key]
            channel.view.release()
            for watcher in channel.watchers:
                watcher.wake()

    def _refresh_soon(self, channel: _Channel) -> None:
        pace = channel.pace
        if not self._in_doubt[pace]:
            asyncio.get_running_loop().call_at(max(0, self._refreshed_s[pace] + pace.value), self._refresh, pace)
        self._in_doubt[pace].append(channel)

    def _refresh(self, pace: Pace) -> None:
        channels, self._in_doubt[pace] = self._in_doubt[pace], []
        began_s = asyncio.get_running_loop().time()
        if pace is Pace.EACH_SECOND:
            self._refreshed_s[pace] = began_s
            for channel in channels:
                self._chores.add(partial(self._refresh_or_close, channel))
        elif sum(map(self._refresh_or_close, channels)):  # a tick that changed nothing must not make a throw wait
            self._refreshed_s[pace] = began_s

    def _refresh_or_close(self, channel: _Channel) -> bool:
        """A view that cannot be made, as of a damaged sheet, must not keep the others from their pages."""
        try:
            return not channel.closed and self._bring_up_to_date(channel)
        except Exception:
            log.exception("A page's view could not be made.")
            self._close(channel)
            return False

    def _bring_up_to_date(self, channel: _Channel) -> bool:
        """Returns whether there was anything to send."""
        if not channel.refresh():
            return False
        for watcher in channel.watchers:
            if channel.pace is Pace.AT_ONCE:
                watcher.wake()
            else:
                self._chores.add(watcher.wake)
        return True
