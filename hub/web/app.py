"""The hub's web application: every route, behind one guard."""

from aiohttp import web

from hub.room.service import Hub
from hub.web.access import guard, keep_place
from hub.web.answers import troubles_in_words
from hub.web.routes import (
    backups,
    camera,
    codes,
    event,
    feeds,
    followers,
    guest_list,
    pages,
    play,
    records,
    roster,
    start,
    tables,
)
from hub.web.secure import SECURE_PORT, SecurePort, only_for_cameras
from hub.web.server import PLACES
from hub.web.site import SITE, Site

MAX_BODY_BYTES = 256_000
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _end_feeds(app: web.Application) -> None:
    app[SITE].feeds.stop()


def _application(site: Site, secure_port: SecurePort) -> web.Application:
    middlewares = start.note_other_devices, guard, only_for_cameras, keep_place, troubles_in_words
    app = web.Application(middlewares=middlewares, client_max_size=MAX_BODY_BYTES)
    app[SITE] = site
    app[SECURE_PORT] = secure_port
    app[PLACES] = site.hub.network.places
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_end_feeds)
    for module in (
        pages,
        codes,
        feeds,
        play,
        followers,
        tables,
        camera,
        event,
        guest_list,
        records,
        roster,
        backups,
        start,
    ):
        app.add_routes(module.routes)
    return app


def application(hub: Hub) -> web.Application:
    """The plain one. A second, on the same site, is served to camera phones over HTTPS."""
    site = Site(hub)
    secure_port = SecurePort(hub, lambda: _application(site, secure_port))
    app = _application(site, secure_port)
    app.cleanup_ctx.append(secure_port.lifetime)
    return app
