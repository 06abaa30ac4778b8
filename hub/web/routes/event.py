"""Preparing an event: its guest list, artwork and printouts."""

from asyncio import to_thread
from importlib import import_module
from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator

from bunco.model import Frozen, TableNumber
from hub.commands import roster
from hub.commands.closed_night import refuse_to_change_a_closed_night
from hub.guest_lists import guests, sheets
from hub.guest_lists.columns import Role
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


class Import(Frozen):
    roles: Annotated[list[Role] | None, BeforeValidator(lambda text: text.split(","))] = None
    add: bool = False
    paid: bool = False


class Signs(Frozen):
    tables: TableNumber = 1


@routes.get("/api/spreadsheets")
async def load_spreadsheets(_request: web.Request) -> web.Response:
    """These take longer to load than to use, so a page that offers an import or export asks as it opens."""
    await to_thread(list, map(import_module, ("charset_normalizer", "dateutil.parser", "openpyxl", "xlsxwriter")))
    return answer()


@routes.post("/api/guest-list")
async def guest_list(request: web.Request) -> web.Response:
    """Shows what a list would add, and with `add` adds it."""
    room, asked = request.app[SITE].room, query(request, Import)
    found = await to_thread(guests.read, await upload(request, sheets.MAX_BYTES), asked.roles)
    listed = [guest._replace(paid=True) for guest in found.guests] if asked.paid else found.guests
    new = roster.newcomers(room.night, listed, present=False, from_a_list=True)
    if asked.add and new:
        added = roster.set_players(room.night, new)
        refuse_to_change_a_closed_night(room.night, added)
        room.commit(added)
    return answer(event.import_preview(found, new))


@routes.post("/api/artwork")
async def take_artwork(request: web.Request) -> web.Response:
    """Stores a logo or a slide, and drops those that the board no longer uses."""
    room, picture = request.app[SITE].room, await upload(request, MAX_ARTWORK_BYTES)
    if not picture.startswith((JPEG, PNG)):
        raise TroubleError("A picture must be a JPEG or a PNG.")
    name, look = artwork_name(picture), room.night.look
    room.record.keep_artwork(name, picture, others=[look.logo or "", *look.slides])
    return answer({"name": name})


@routes.get("/picture/{name}")
@open_to(anyone)
async def artwork(request: web.Request) -> web.Response:
    if (picture := request.app[SITE].room.record.artwork(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.Response(body=picture, content_type="image/png" if picture.startswith(PNG) else "image/jpeg")


@routes.get("/api/printouts")
async def printouts(request: web.Request) -> web.Response:
    hub, tables = request.app[SITE].hub, query(request, Signs).tables
    return answer(await to_thread(event.printouts, hub, tables))
