"""Preparing an event: its artwork and printouts."""

from asyncio import to_thread

from aiohttp import web

from bunco.model import Frozen, TableNumber
from hub.commands.preparing import being_prepared, looks_in_use
from hub.store.log import artwork_name
from hub.store.throw_pictures import JPEG
from hub.web.access import anyone, open_to
from hub.web.answers import answer, query, upload
from hub.web.site import SITE
from hub.web.views import event
from plumbing import TroubleError

MAX_ARTWORK_BYTES = 3_000_000
PNG = b"\x89PNG\r\n\x1a\n"

routes = web.RouteTableDef()


class Signs(Frozen):
    tables: TableNumber | None = None  # as many as the hall has


@routes.post("/api/artwork")
async def take_artwork(request: web.Request) -> web.Response:
    """Stores a logo or a slide, and drops those that the board no longer uses."""
    room, picture = request.app[SITE].room, await upload(request, MAX_ARTWORK_BYTES)
    if not picture.startswith((JPEG, PNG)):
        raise TroubleError("A picture must be a JPEG or a PNG.")
    name, looks = artwork_name(picture), looks_in_use(room.night)
    room.record.keep_artwork(name, picture, others=[each for look in looks for each in (look.logo or "", *look.slides)])
    return answer({"name": name})


@routes.get("/picture/{name}")
@open_to(anyone)
async def artwork(request: web.Request) -> web.Response:
    if (picture := request.app[SITE].room.record.artwork(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.Response(body=picture, content_type="image/png" if picture.startswith(PNG) else "image/jpeg")


@routes.get("/api/printouts")
async def printouts(request: web.Request) -> web.Response:
    hub = request.app[SITE].hub
    night = being_prepared(hub.room.night)
    tables = query(request, Signs).tables or event.tables_to_print(night)
    return answer(await to_thread(event.printouts, hub, night, tables))
