"""The hub's routes."""

from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bunco.model import Frozen
from hub.door import HOST, VOLUNTEER, Allowance
from hub.keys import same
from hub.service import Hub
from hub.web import commands
from hub.web.access import COOKIE_S, OPENED, anyone, cookie, guard, has_role, open_to
from hub.web.answers import answer, refusal
from hub.web.office import Office
from hub.web.views import host, public, sheet, table
from hub.web.views.parts import Parts, qr
from plumbing.pairing import Wifi

STATIC = Path(__file__).with_name("static")
MAX_BODY_BYTES = 256_000
MOST_TAPS = 200  # in ten seconds, from one table or one volunteer
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
TABLE, ROUND = "{table:[1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|250}", "{round:[1-9][0-9]{0,3}}"

feed = partial(web.get, allow_head=False)


class SignIn(Frozen):
    code: str


class Pair(Frozen):
    device: str | None = None
    wifi: Wifi | None = None


def page(path: Path) -> Handler:
    async def send(_request: web.Request) -> web.FileResponse:
        return web.FileResponse(path)

    return send


def number(request: web.Request, name: str = "table") -> int:
    return int(request.match_info[name])


def _jpeg(picture: bytes | None) -> web.Response:
    if picture is None:
        return web.Response(status=204)
    return web.Response(body=picture, content_type="image/jpeg")


class Pages:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._room, self._parts, self._stream = hub, hub.room, Parts(hub), hub.feeds.stream
        self._taps = Allowance(MOST_TAPS, 10)

    def at_the_table(self, request: web.Request) -> bool:
        return has_role(self._hub.door, request, request.match_info["table"])

    def at_the_door(self, request: web.Request) -> bool:
        return has_role(self._hub.door, request, VOLUNTEER)

    def on_the_hubs_screen(self, request: web.Request) -> bool:
        return same(request.query.get("key", ""), self._hub.door.screen_key)

    def behind_a_code(self, name: str, role: str | None = None) -> Handler:
        """A page that is the sign-in page for anyone without its role, which by default is the table in its address."""

        async def send(request: web.Request) -> web.Response:
            admitted = any(has_role(self._hub.door, request, r) for r in (HOST, role or request.match_info["table"]))
            # Both pages have this address, so neither may carry a date for the browser to check its copy by.
            return web.Response(
                text=(STATIC / (name if admitted else "sign-in.html")).read_text("utf-8"), content_type="text/html"
            )

        return send

    async def sign_in(self, request: web.Request) -> web.Response:
        code = SignIn.model_validate_json(await request.read()).code
        role, token = self._hub.door.sign_in(code, request.remote or "", self._room.now_s)
        response = answer({"page": "/host" if role == HOST else f"/table/{role}" if role.isdecimal() else "/check-in"})
        response.set_cookie(cookie(role), token, max_age=COOKIE_S, httponly=True, samesite="Lax")
        if role == HOST:
            self._hub.feeds.beat()
            self._hub.code_changed()
        return response

    async def board(self, request: web.Request) -> web.StreamResponse:
        calm = "calm" in request.query
        return await self._stream(request, ("board", calm), lambda: public.board(self._parts), calm=calm)

    async def screen(self, request: web.Request) -> web.StreamResponse:
        return await self._stream(request, "screen", lambda: public.screen(self._parts))

    async def names(self, request: web.Request) -> web.StreamResponse:
        parts = self._parts
        return await self._stream(
            request, "names", lambda: public.names(parts), lambda: (parts.night, parts.night.shape), calm=True
        )

    async def card(self, request: web.Request) -> web.StreamResponse:
        of = self._parts, number(request, "player")
        return await self._stream(
            request, ("card", of), partial(public.card, *of), partial(public.card_stamp, *of), calm=True
        )

    async def table(self, request: web.Request) -> web.StreamResponse:
        of = self._parts, number(request)
        return await self._stream(request, ("table", of), partial(table.view, *of), partial(table.stamp, *of))

    async def tap(self, request: web.Request) -> web.Response:
        body = await request.read()
        if not self._taps.allows(number(request), self._room.now_s):
            return refusal(429, "That is too many taps at once.")
        self._room.commit(commands.TABLE.decide(body, self._room.night, number(request)))
        return answer()

    async def picture(self, request: web.Request) -> web.Response:
        played = self._room.night.sheet(number(request, "round"), number(request))
        return _jpeg(self._room.pictures.get(played, request.match_info["entry"]))

    async def console(self, request: web.Request) -> web.StreamResponse:
        return await self._stream(request, "console", lambda: host.console(self._parts))

    async def command(self, request: web.Request) -> web.Response:
        body = await request.read()
        self._room.commit(commands.HOST.decide(body, self._room.night))
        return answer()

    async def sheet(self, request: web.Request) -> web.StreamResponse:
        of = self._parts, number(request, "round"), number(request)
        return await self._stream(request, ("sheet", of), partial(sheet.view, *of))

    async def guests(self, request: web.Request) -> web.StreamResponse:
        parts = self._parts
        return await self._stream(
            request, "guests", lambda: host.guests(parts), lambda: (parts.night, parts.night.shape)
        )

    async def check_in(self, request: web.Request) -> web.Response:
        body = await request.read()
        if not self._taps.allows(request.remote, self._room.now_s):
            return refusal(429, "That is too many taps at once.")
        self._room.commit(commands.VOLUNTEER.decide(body, self._room.night))
        return answer()

    async def live_view(self, request: web.Request) -> web.Response:
        if (device := request.match_info["device"]) not in self._room.night.numbers:
            return refusal(404, "That table is not paired with this hub.")
        self._room.pictures.watch(device, self._room.now_s)
        return _jpeg(self._room.pictures.live.get(device))

    async def code(self, request: web.Request) -> web.Response:
        """For one more phone: a table's, a volunteer's or a second host's."""
        role, door = request.match_info["role"], self._hub.door
        code = door.code if role == HOST else door.code_for(role)
        return answer({"code": code, "url": f"{self._hub.url}/join", "qr": qr(f"{self._hub.url}/join#{code}")})

    async def renew_codes(self, request: web.Request) -> web.Response:
        self._hub.door.renew(request.cookies[cookie(HOST)])
        self._hub.feeds.hang_up()
        return answer()

    async def pair(self, request: web.Request) -> web.Response:
        asked = Pair.model_validate_json(await request.read())
        if "wifi" in asked.model_fields_set:
            self._hub.pairings.set_wifi(asked.wifi)
        pairing = self._hub.pair(asked.device)
        return answer(
            {"device": pairing.login.user, "code": pairing.code, "qr": qr(pairing.code), "wifi": pairing.wifi}
        )

    async def revoke(self, request: web.Request) -> web.Response:
        self._hub.revoke(Pair.model_validate_json(await request.read()).device or "")
        return answer()


def application(hub: Hub) -> web.Application:
    async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    app, pages = web.Application(middlewares=[guard(hub.door)], client_max_size=MAX_BODY_BYTES), Pages(hub)
    app[OPENED], office = {}, Office(hub)
    app.on_response_prepare.append(add_headers)
    open_to(
        app,
        anyone,
        web.get("/", page(STATIC / "board.html")),
        web.get("/me", page(STATIC / "card.html")),
        web.get("/join", page(STATIC / "sign-in.html")),
        web.get("/host", pages.behind_a_code("host.html", HOST)),
        web.get("/summary", pages.behind_a_code("summary.html", HOST)),
        web.get(f"/table/{TABLE}", pages.behind_a_code("table.html")),
        web.get("/print", pages.behind_a_code("print.html", HOST)),
        web.get("/check-in", pages.behind_a_code("check-in.html", VOLUNTEER)),
        web.get("/picture/{name}", office.artwork),
        web.static("/static", STATIC),
        web.post("/api/sign-in", pages.sign_in),
        feed("/api/board", pages.board),
        feed("/api/names", pages.names),
        feed("/api/card/{player:[0-9]{1,9}}", pages.card),
    )
    open_to(app, pages.at_the_door, feed("/api/guests", pages.guests), web.post("/api/check-in", pages.check_in))
    open_to(app, pages.on_the_hubs_screen, feed("/api/screen", pages.screen))
    open_to(
        app,
        pages.at_the_table,
        feed(f"/api/table/{TABLE}", pages.table),
        web.post(f"/api/table/{TABLE}/tap", pages.tap),
        web.get(f"/api/table/{TABLE}/picture/{ROUND}/{{entry}}", pages.picture),
    )
    app.add_routes(
        [
            feed("/api/host", pages.console),
            feed(f"/api/sheet/{ROUND}/{TABLE}", pages.sheet),
            web.post("/api/command", pages.command),
            *office.routes(),
            web.get("/api/live-view/{device}", pages.live_view),
            web.get("/api/code/{role:host|V|[1-9][0-9]{0,2}}", pages.code),
            web.post("/api/renew-codes", pages.renew_codes),
            web.post("/api/pair", pages.pair),
            web.post("/api/revoke", pages.revoke),
        ]
    )
    return app
