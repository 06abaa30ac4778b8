"""Importing a guest list."""

from asyncio import to_thread
from importlib import import_module
from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator

from bunco.model import Frozen
from hub.commands import roster
from hub.commands.preparing import being_prepared, stored_for
from hub.guest_lists import guests, sheets
from hub.guest_lists.columns import Role
from hub.web.answers import answer, query, upload
from hub.web.site import SITE
from hub.web.views.guest_list import import_preview

routes = web.RouteTableDef()


class Import(Frozen):
    roles: Annotated[list[Role] | None, BeforeValidator(lambda text: text.split(","))] = None
    add: bool = False
    paid: bool = False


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
    night = being_prepared(room.night)
    new = roster.newcomers(night, listed, present=False, from_a_list=True)
    if asked.add and new:
        room.commit(stored_for(room.night, roster.set_players(night, new)))
    return answer(import_preview(found, new))
