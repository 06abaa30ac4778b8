"""Serves the pages, with each connection in one of the hub's places."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from ssl import SSLContext
from typing import cast

from aiohttp import web

from hub.access.descriptors import accept_on, raise_limit
from hub.access.places import Places

IDLE_S = 3.0  # after which a connection that is no feed is closed
HANDSHAKE_S = 5.0

PLACES = web.AppKey("places", Places)  # they know a connection by its `request.protocol`


class _Counted(asyncio.Protocol):
    """Holds a place for as long as its connection lasts, and leaves all else to aiohttp."""

    def __init__(self, server: web.Server, places: Places) -> None:
        self._handler = server()
        self._places = places

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._handler.connection_made(transport)
        self._places.enter(self._handler, cast(asyncio.Transport, transport).abort)

    def connection_lost(self, error: Exception | None) -> None:
        self._places.leave(self._handler)
        self._handler.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()


@asynccontextmanager
async def serve(listener: socket.socket, app: web.Application, secure: SSLContext | None = None) -> AsyncIterator[None]:
    complaints = logging.getLogger("aiohttp.server")
    # Whatever is not HTTP would otherwise put a traceback in the log, with the sender's own words in it.
    complaints.addFilter(
        lambda record: not (record.exc_info and "http_exceptions" in type(record.exc_info[1]).__module__)
    )
    places = app.get(PLACES) or Places(raise_limit())
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=0.2,
        keepalive_timeout=IDLE_S,
        handler_cancellation=True,
        auto_decompress=False,
    )
    await runner.setup()
    assert runner.server
    start = partial(asyncio.get_running_loop().create_server, partial(_Counted, runner.server, places))
    if secure:  # until the handshake is over, a connection has no place
        start = partial(start, ssl=secure, ssl_handshake_timeout=HANDSHAKE_S, ssl_shutdown_timeout=IDLE_S)
    try:
        with closing(await accept_on(listener, start)):
            yield
    finally:
        await runner.cleanup()
