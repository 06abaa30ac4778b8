"""The host's two commands that need the club's history."""

from aiohttp import web
from pydantic import BaseModel

from hub.commands import catalogue
from hub.reports import roster_past
from hub.web.answers import answer
from hub.web.site import SITE

routes = web.RouteTableDef()


class _About(BaseModel):
    id: int


@routes.post("/api/merge")
async def merge(request: web.Request) -> web.Response:
    site, body = request.app[SITE], await request.read()
    attendances = await roster_past.attendances(site.history)
    site.room.commit(catalogue.MERGE.decide(body, site.room.night, attendances))
    return answer()


@routes.post("/api/separate")
async def separate(request: web.Request) -> web.Response:
    room, body = request.app[SITE].room, await request.read()
    earlier = await roster_past.earlier_merge(room, _About.model_validate_json(body).id)
    room.commit(catalogue.SEPARATE.decide(body, room.night, earlier))
    return answer()
