"""Preparing an event: its guest list, artwork and printouts."""

import hashlib
from asyncio import to_thread
from importlib import import_module
from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator

from bunco.model import Frozen, TableNumber
from bunco.rotation import destinations
from hub.commands import roster
from hub.guest_lists import guests
from hub.guest_lists import sheets as spreadsheets
from hub.guest_lists.columns import Role, samples
from hub.store.throw_pictures import JPEG
from hub.web.access import anyone, open_to
from hub.web.answers import answer, query, upload
from hub.web.qr import qr
from hub.web.site import SITE
from plumbing import TroubleError

MAX_ARTWORK_BYTES = 3_000_000
PNG = b"\x89PNG\r\n\x1a\n"
SAMPLE_NAMES, MOST_NOTES = 12, 20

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
    found = await to_thread(guests.read, await upload(request, spreadsheets.MAX_BYTES), asked.roles)
    listed = [guest._replace(paid=True) for guest in found.guests] if asked.paid else found.guests
    new = roster.newcomers(room.night, listed, present=False, from_a_list=True)
    if asked.add and new:
        room.commit(roster.set_players(room.night, new))
    return answer(
        {
            "columns": samples(found.rows, found.columns),
            "new": len(new),
            "known": len(listed) - len(new),
            "names": [player.name for player in new[:SAMPLE_NAMES]],
            "notes": found.notes[:MOST_NOTES],
            "more_notes": len(found.notes[MOST_NOTES:]),
        }
    )


@routes.post("/api/artwork")
async def take_artwork(request: web.Request) -> web.Response:
    """Stores a logo or a slide, and drops those that the board no longer uses."""
    room, picture = request.app[SITE].room, await upload(request, MAX_ARTWORK_BYTES)
    if not picture.startswith((JPEG, PNG)):
        raise TroubleError("A picture must be a JPEG or a PNG.")
    name, look = hashlib.sha256(picture).hexdigest()[:24], room.night.look
    room.record.keep_picture(name, picture, others=[look.logo or "", *look.slides])
    return answer({"name": name})


@routes.get("/picture/{name}")
@open_to(anyone)
async def artwork(request: web.Request) -> web.Response:
    if (picture := request.app[SITE].room.record.picture(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.Response(body=picture, content_type="image/png" if picture.startswith(PNG) else "image/jpeg")


@routes.get("/api/printouts")
async def printouts(request: web.Request) -> web.Response:
    hub, tables = request.app[SITE].hub, query(request, Signs).tables
    night = hub.room.night

    def sign(number: int) -> dict[str, object]:
        code = hub.door.code_for(str(number))
        winners, losers = (index + 1 for index in destinations(night.rules, number - 1, tables))
        return {
            "number": number,
            "code": code,
            "qr": qr(f"{hub.url}/join#{code}"),
            "winners": winners,
            "losers": losers,
        }

    signs = await to_thread(list, map(sign, range(1, tables + 1)))
    return answer({"look": night.look, "rules": night.rules, "url": hub.url, "signs": signs})
