"""Signing in, and the codes that do it."""

from aiohttp import web

from bunco.model import Frozen
from hub.access.sign_in import CAMERA, HOST, VOLUNTEER
from hub.web.access import COOKIE_S, anyone, cookie, open_to, queue_of
from hub.web.answers import answer
from hub.web.qr import qr
from hub.web.site import SITE

HOME_PAGES = {HOST: "/host", VOLUNTEER: "/check-in"}

routes = web.RouteTableDef()


class TypedCode(Frozen):
    code: str


def _home_page(role: str) -> str:
    if role.startswith(CAMERA):
        return f"/table/{role.removeprefix(CAMERA)}/camera"
    return HOME_PAGES.get(role, f"/table/{role}")


@routes.post("/api/sign-in")
@open_to(anyone)
async def sign_in(request: web.Request) -> web.Response:
    hub, code = request.app[SITE].hub, TypedCode.model_validate_json(await request.read()).code
    role, token = hub.sign_in.trade(code, queue_of(request), hub.room.now_s)
    response = answer({"page": _home_page(role)})
    response.set_cookie(cookie(role), token, max_age=COOKIE_S, httponly=True, samesite="Lax")
    if role == HOST:
        hub.code_changed()
    return response


@routes.get("/api/code/{role:host|V|C?[1-9][0-9]{0,2}}")
async def code(request: web.Request) -> web.Response:
    """For one more phone: a table's, a camera's, a volunteer's or a second host's."""
    hub, role = request.app[SITE].hub, request.match_info["role"]
    code = hub.sign_in.code if role == HOST else hub.sign_in.code_for(role)
    return answer({"code": code, "url": f"{hub.url}/join", "qr": qr(f"{hub.url}/join#{code}")})


@routes.post("/api/renew-codes")
async def renew_codes(request: web.Request) -> web.Response:
    site = request.app[SITE]
    site.hub.sign_in.renew(request.cookies[cookie(HOST)])
    site.feeds.hang_up()
    return answer()
