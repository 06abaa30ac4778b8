"""Live views as server-sent events. A page gets the whole view on connecting and after each change.

Nothing is queued: a slow page misses views in between and never holds up the game.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from pydantic_core import to_json

KEEP_ALIVE_S = 5.0  # pages reconnect when they hear nothing for three times this long
PAUSE_S = 0.03  # between views, so that a burst of throws costs one


class Pulse:
    """Tells every waiting feed that something has changed."""

    def __init__(self) -> None:
        self.next = asyncio.Event()
        self.stopped = False

    def beat(self) -> None:
        self.next.set()
        self.next = asyncio.Event()

    def stop(self) -> None:
        self.stopped = True
        self.beat()


class Feed:
    def __init__(self, pulse: Pulse, view: Callable[[], object]) -> None:
        self._pulse, self._view = pulse, view
        self._event, self._good_until = b"", asyncio.Event()
        self._good_until.set()

    async def stream(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        sent = None
        with suppress(ConnectionError):
            while not self._pulse.stopped:
                if self._good_until.is_set():  # made once, however many pages watch
                    self._event, self._good_until = b"data: %b\n\n" % to_json(self._view()), self._pulse.next
                event, changed = self._event, self._good_until
                await response.write(event if event != sent else b"event: same\ndata:\n\n")
                sent = event
                await asyncio.sleep(PAUSE_S)
                with suppress(TimeoutError):
                    async with asyncio.timeout(KEEP_ALIVE_S):
                        await changed.wait()
        return response
