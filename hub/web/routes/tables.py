"""The tables' Pis: pairing and revoking them, and what their cameras see."""

from aiohttp import web

from bunco.model import Frozen
from hub.web.access import at_the_table, open_to
from hub.web.answers import answer, refusal
from hub.web.qr import qr
from hub.web.routes import ROUND, TABLE, number
from hub.web.site import SITE
from plumbing.pairing import Wifi

routes = web.RouteTableDef()


class Pair(Frozen):
    device: str | None = None
    wifi: Wifi | None = None


def _jpeg(picture: bytes | None) -> web.Response:
    return web.Response(status=204) if picture is None else web.Response(body=picture, content_type="image/jpeg")


@routes.post("/api/pair")
async def pair(request: web.Request) -> web.Response:
    hub, asked = request.app[SITE].hub, Pair.model_validate_json(await request.read())
    if "wifi" in asked.model_fields_set:
        hub.pairings.set_wifi(asked.wifi)
    pairing = hub.pair(asked.device)
    return answer({"device": pairing.login.user, "code": pairing.code, "qr": qr(pairing.code), "wifi": pairing.wifi})


@routes.post("/api/revoke")
async def revoke(request: web.Request) -> web.Response:
    request.app[SITE].hub.revoke(Pair.model_validate_json(await request.read()).device or "")
    return answer()


@routes.get("/api/live-view/{device}")
async def live_view(request: web.Request) -> web.Response:
    room = request.app[SITE].room
    if (device := request.match_info["device"]) not in room.night.numbers:
        return refusal(404, "That table is not paired with this hub.")
    room.throw_pictures.watch(device, room.now_s)
    return _jpeg(room.throw_pictures.live.get(device))


@routes.get(f"/api/table/{TABLE}/picture/{ROUND}/{{entry}}")
@open_to(at_the_table)
async def picture(request: web.Request) -> web.Response:
    room = request.app[SITE].room
    played = room.night.sheet(number(request, "round"), number(request))
    return _jpeg(room.throw_pictures.get(played, request.match_info["entry"]))
