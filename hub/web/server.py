"""Serves the pages, to no more connections than the hub can carry, and to no one phone more than its share."""

import asyncio
import html
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from ipaddress import ip_address
from typing import cast

from aiohttp import web

from hub.service import Hub, Settings
from plumbing.system import Watchdog

MAX_CONNECTIONS = 900  # most systems give a process 1,024 descriptors
MAX_FROM_ONE = 24  # a browser opens 6; the hub's own screen is not counted
IDLE_S = 3.0  # after which a connection that is no feed is closed
APOLOGY_S = 30  # after which the hub tries to start again
_APOLOGY = """<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="10">
<meta name="viewport" content="width=device-width"><title>Bunco</title>
<body style="margin: 8vmin; font: 5vmin sans-serif; background: #1d0b36; color: #fff; overflow-wrap: anywhere">
<h1>The hub cannot start</h1><p>{}</p><p>It will try again in half a minute.</p>"""


class _Gate(asyncio.Protocol):
    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        address = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        others = [(handler.peername or ("",))[0] for handler in self._server.connections if handler.transport]
        greedy = others.count(address) >= MAX_FROM_ONE and not ip_address(address).is_loopback
        if greedy or len(others) >= MAX_CONNECTIONS:
            cast(asyncio.Transport, transport).abort()
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


@asynccontextmanager
async def serve(hub: Hub, app: web.Application) -> AsyncIterator[None]:
    complaints = logging.getLogger("aiohttp.server")
    # Whatever is not HTTP would otherwise put a traceback in the log, with the sender's own words in it.
    complaints.addFilter(
        lambda record: not (record.exc_info and "http_exceptions" in type(record.exc_info[1]).__module__)
    )
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=0.2,
        keepalive_timeout=IDLE_S,
        handler_cancellation=True,
        auto_decompress=False,
    )
    await runner.setup()
    server = runner.server
    assert server
    try:
        with closing(await asyncio.get_running_loop().create_server(lambda: _Gate(server), sock=hub.listener)):
            yield
    finally:
        hub.feeds.stop()
        await runner.cleanup()


async def apologise(settings: Settings, words: str) -> None:
    """For a while, answer every request with why the hub could not start."""

    async def page(_request: web.BaseRequest) -> web.Response:
        return web.Response(status=503, text=_APOLOGY.format(html.escape(words)), content_type="text/html")

    server, watchdog = web.Server(page, access_log=None), Watchdog()
    with (
        suppress(OSError),
        closing(await asyncio.get_running_loop().create_server(server, settings.bind, settings.port)),
    ):
        for _ in range(APOLOGY_S):
            watchdog.feed()
            await asyncio.sleep(1)
