"""The HTTPS port, which only camera phones use. It opens when the first of them needs it."""

import asyncio
import logging
import re
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from hub.access.address import listen
from hub.room.service import Hub
from hub.web.server import serve
from hub.web.site import SITE
from plumbing import TroubleError

log = logging.getLogger(__name__)

ABOVE_THE_PAGES = 363  # so 8443 goes with 8080
CERTIFICATE = "certificate"
_FOR_CAMERAS = re.compile(r"/join|/api/sign-in|/table/\d+/camera|/(static|picture|api/table)/.+")


class SecurePort:
    def __init__(self, hub: Hub, make_app: Callable[[], web.Application]) -> None:
        self._hub, self._make_app = hub, make_app
        self._stack, self._opening = AsyncExitStack(), asyncio.Lock()
        self._number: int | None = None

    async def number(self) -> int:
        async with self._opening:
            self._number = self._number or await self._open()
        return self._number

    async def lifetime(self, _plain: web.Application) -> AsyncIterator[None]:
        """That of the plain pages. Phones that were filming before a restart carry on by themselves."""
        async with self._stack:
            if self._hub.cameras.known:
                try:
                    await self.number()
                except (TroubleError, OSError) as trouble:
                    log.error("Camera phones cannot reach the hub: %s", trouble)
            yield

    async def _open(self) -> int:
        from hub.access.certificate import secure_context  # most nights need none of it

        hub = self._hub
        context = secure_context(hub.settings.data / CERTIFICATE, URL(hub.url).host or "localhost")
        listener = self._stack.enter_context(self._claim())
        await self._stack.enter_async_context(serve(listener, self._make_app(), context))
        return int(listener.getsockname()[1])

    def _claim(self) -> socket.socket:
        bind, usual = self._hub.settings.bind, self._hub.listener.getsockname()[1] + ABOVE_THE_PAGES
        with suppress(TroubleError, OverflowError):
            return listen(bind, usual, "--port")
        return listen(bind, 0, "--port")


SECURE_PORT = web.AppKey("secure_port", SecurePort)


@web.middleware
async def only_for_cameras(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.secure and not _FOR_CAMERAS.fullmatch(request.path):
        plain_port = request.app[SITE].hub.listener.getsockname()[1]
        raise web.HTTPSeeOther(request.url.with_scheme("http").with_port(plain_port))
    return await handler(request)
