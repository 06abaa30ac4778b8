"""The hub's routes, and who may use them. A route needs the host's sign-in unless it is marked public."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bunco.model import Frozen, first_fault
from hub.keys import same
from hub.service import Hub
from hub.web import views
from hub.web.commands import COMMAND
from hub.web.feed import Feed
from plumbing import TroubleError

STATIC = Path(__file__).with_name("static")
COOKIE = "bunco_host"
COOKIE_S = 400 * 24 * 3600  # the longest that browsers allow
MAX_BODY_BYTES = 256 * 1024
PUBLIC = web.AppKey("public", set[web.AbstractResource | None])
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class SignIn(Frozen):
    code: str


def page(path: Path) -> Callable[[web.Request], Awaitable[web.FileResponse]]:
    async def send(_request: web.Request) -> web.FileResponse:
        return web.FileResponse(path)

    return send


def open_to_all(app: web.Application, *routes: web.AbstractRouteDef) -> None:
    app[PUBLIC].update(route.resource for route in app.add_routes(routes))


def _refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


def application(hub: Hub) -> web.Application:
    def is_host(request: web.Request) -> bool:
        return hub.door.knows(request.cookies.get(COOKIE, ""))

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        known = request.match_info.http_exception is None
        if known and request.match_info.route.resource not in app[PUBLIC] and not is_host(request):
            return _refusal(401, "Only the host may do that. Sign in with the code from the hub.")
        # A browser asks before it sends JSON to another site, and the hub never says yes.
        if request.method == "POST" and request.content_type != "application/json":
            return _refusal(415, "The hub takes only JSON.")
        try:
            return await handler(request)
        except ValidationError as error:
            return _refusal(400, first_fault(error))
        except TroubleError as trouble:
            return _refusal(409, str(trouble))
        except web.HTTPRequestEntityTooLarge:
            return _refusal(413, f"That is too much at once: the limit is {MAX_BODY_BYTES // 1024} kB.")
        except OSError as error:
            return _refusal(507, f"The hub cannot save: {error.strerror}.")

    async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    async def host_page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / ("host.html" if is_host(request) else "sign-in.html"))

    async def sign_in(request: web.Request) -> web.Response:
        code = SignIn.model_validate_json(await request.read()).code
        response = web.json_response({})
        token = hub.door.sign_in(code, request.remote or "", hub.room.now_s)
        response.set_cookie(COOKIE, token, max_age=COOKIE_S, httponly=True, samesite="Lax")
        hub.pulse.beat()
        hub.code_changed()
        return response

    async def command(request: web.Request) -> web.Response:
        asked = COMMAND.validate_json(await request.read())
        hub.room.commit(asked.decide(hub.room.night, hub.room.now_s))
        return web.json_response({})

    async def pair(_request: web.Request) -> web.Response:
        return web.json_response({"code": hub.pair().url})

    screen_feed = Feed(hub.pulse, lambda: views.screen(hub))

    async def screen(request: web.Request) -> web.StreamResponse:
        if not same(request.query.get("key", ""), hub.door.screen_key):
            return _refusal(401, "Only the hub's own screen may see that.")
        return await screen_feed.stream(request)

    app = web.Application(middlewares=[guard], client_max_size=MAX_BODY_BYTES)
    app[PUBLIC] = set()
    app.on_response_prepare.append(add_headers)
    open_to_all(
        app,
        web.get("/", page(STATIC / "board.html")),
        web.get("/host", host_page),
        web.static("/static", STATIC),
        web.get("/api/board", Feed(hub.pulse, lambda: views.board(hub.room)).stream, allow_head=False),
        web.get("/api/screen", screen, allow_head=False),
        web.post("/api/sign-in", sign_in),
    )
    app.router.add_get("/api/host", Feed(hub.pulse, lambda: views.host(hub)).stream, allow_head=False)
    app.router.add_post("/api/command", command)
    app.router.add_post("/api/pair", pair)
    return app


@asynccontextmanager
async def serve(hub: Hub, app: web.Application | None = None) -> AsyncIterator[None]:
    runner = web.AppRunner(application(hub) if app is None else app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    await web.SockSite(runner, hub.listener).start()
    try:
        yield
    finally:
        hub.pulse.stop()
        await runner.cleanup()
