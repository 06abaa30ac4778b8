"""Live views as server-sent events. A page gets the whole view on connecting, and then the parts that change.

Nothing is queued: a slow page misses views in between, gets the whole again, and never holds up the game.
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

log = logging.getLogger(__name__)

KEEP_ALIVE_S = 2.0  # a page that hears nothing for twice this long says so, and connects again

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


class _Channel:
    """One view, made once however many pages watch it."""

    def __init__(self, make: MakeView, pace: Pace, on_doubt: Callable[[], None]) -> None:
        self.view = Derived(make, on_doubt)
        self.pace = pace
        self.watchers = 0
        self.views_sent = 0
        self.changed = asyncio.Event()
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
        self.wake()
        return True

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Feeds:
    def __init__(self) -> None:
        self._channels: dict[Hashable, _Channel] = {}
        self._refreshing: set[Pace] = set()  # those for which a refresh is on its way
        self._refreshed_s = dict.fromkeys(Pace, -math.inf)
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        self.hang_up()

    def hang_up(self) -> None:
        """End every feed. Pages that are still allowed theirs open them again."""
        for key in list(self._channels):
            self._close(key)

    async def stream(
        self, request: web.Request, key: Hashable, make: MakeView, pace: Pace = Pace.AT_ONCE
    ) -> web.StreamResponse:
        """Requests with the same `key` share one view."""
        channel = self._channels.get(key) or _Channel(make, pace, partial(self._refresh_soon, pace))
        channel.refresh()
        self._channels[key] = channel
        channel.watchers += 1
        response, seen = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), -1
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while self._channels.get(key) is channel and not self._stopped:
                    event, changed = channel.event_after(seen), channel.changed
                    seen = channel.views_sent
                    await response.write(event)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(KEEP_ALIVE_S):
                            await changed.wait()
        finally:
            channel.watchers -= 1
            if not channel.watchers and self._channels.get(key) is channel:
                self._close(key)
        return response

    def _close(self, key: Hashable) -> None:
        channel = self._channels.pop(key)
        channel.view.release()
        channel.wake()

    def _refresh_soon(self, pace: Pace) -> None:
        if pace not in self._refreshing:
            self._refreshing.add(pace)
            asyncio.get_running_loop().call_at(max(0, self._refreshed_s[pace] + pace.value), self._refresh, pace)

    def _refresh(self, pace: Pace) -> None:
        self._refreshing.discard(pace)
        began_s = asyncio.get_running_loop().time()
        sent = [self._refresh_or_close(key) for key, channel in list(self._channels.items()) if channel.pace is pace]
        # A tick that changed nothing must not make the next throw wait. The slow pages are too many to ask each time.
        if any(sent) or pace is Pace.EACH_SECOND:
            self._refreshed_s[pace] = began_s

    def _refresh_or_close(self, key: Hashable) -> bool:
        """A view that cannot be made, as of a damaged sheet, must not keep the others from their pages."""
        try:
            return self._channels[key].refresh()
        except Exception:
            log.exception("A page's view could not be made.")
            self._close(key)
            return False
