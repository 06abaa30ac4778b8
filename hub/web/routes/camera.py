"""A phone that is a table's camera: its way to the secure page, its start, and its frames."""

from aiohttp import web
from pydantic import NonNegativeInt

from bunco import film
from bunco.messages import MalformedError
from bunco.model import Frozen, Token
from hub.access.sign_in import camera_role
from hub.web.access import films_the_table, open_to
from hub.web.answers import answer, query, refusal
from hub.web.routes import TABLE, number
from hub.web.secure import SECURE_PORT
from hub.web.site import SITE
from hub.web.views.camera import aim

routes = web.RouteTableDef()


class _Phone(Frozen):
    phone: Token


class _Batch(_Phone):
    number: NonNegativeInt
    begins_a_take: bool = False


@routes.get(f"/api/table/{TABLE}/camera")
@open_to(films_the_table)
async def way_in(request: web.Request) -> web.Response:
    """The code goes along, because a browser may keep the secure page's cookies apart."""
    code = request.app[SITE].hub.sign_in.code_for(camera_role(number(request)))
    return answer({"port": await request.app[SECURE_PORT].number(), "code": code})


@routes.post(f"/api/table/{TABLE}/camera")
@open_to(films_the_table)
async def start(request: web.Request) -> web.Response:
    phone = _Phone.model_validate_json(await request.read()).phone
    site, table = request.app[SITE], number(request)
    if not site.taps.allows(table, site.room.now_s):
        return refusal(429, "That is too many taps at once.")
    site.hub.cameras.start(table, phone)
    return answer()


@routes.post(f"/api/table/{TABLE}/frames")
@open_to(films_the_table)
async def frames(request: web.Request) -> web.Response:
    site, table, said = request.app[SITE], number(request), query(request, _Batch)
    batch = await request.clone(client_max_size=film.MAX_BATCH_BYTES).read()
    try:
        count = len(film.frames_in(batch))
    except MalformedError as error:
        return refusal(400, f"That is no batch of frames: {error}.")
    now_s = site.room.now_s
    if not (site.frames.allows(table, now_s, count) and site.frame_bytes.allows(table, now_s, len(batch))):
        return refusal(429, "That is more frames than a camera needs.")
    taken = site.hub.cameras.take(table, said.phone, said.number, said.begins_a_take, batch)
    return answer(aim(site.room, table, taken))
