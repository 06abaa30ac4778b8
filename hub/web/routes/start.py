"""The start page's feed, and the evidence for it that other devices can reach the hub."""

from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from hub.web.access import from_this_computer, on_the_hubs_screen, open_to
from hub.web.site import SITE
from hub.web.views.start import start

routes = web.RouteTableDef()


def _at_this_computers_screen(request: web.Request) -> bool:
    """The key keeps out other websites and this computer's other users. It is of no use from anywhere else."""
    return from_this_computer(request) and on_the_hubs_screen(request)


@routes.get("/api/start", allow_head=False)
@open_to(_at_this_computers_screen)
async def start_feed(request: web.Request) -> web.StreamResponse:
    site = request.app[SITE]
    return await site.feeds.stream(request, start, partial(start, site.hub))


@web.middleware
async def note_other_devices(request: web.Request, handler: Handler) -> web.StreamResponse:
    if (own_end := request.get_extra_info("sockname")) and not from_this_computer(request):
        request.app[SITE].hub.note_reached(own_end[0])
    return await handler(request)
