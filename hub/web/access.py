"""Who may use which route. A route is the host's alone until it is opened to someone else."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from hub.access.keys import same
from hub.access.places import Rank
from hub.access.sign_in import HOST, VOLUNTEER, camera_role
from hub.web.answers import refusal
from hub.web.server import PLACES
from hub.web.site import SITE

May = Callable[[web.Request], bool]
Route = TypeVar("Route", bound=Callable[..., object])

COOKIE_S = 400 * 24 * 3600  # the longest that browsers allow
PASS_COOKIE = "bunco_pass"
QUEUE_COOKIE = "bunco_queue"
QUEUES = [str(number) for number in range(100)]  # so few that making cookies up gains a guesser little
_HOME_NAME = re.compile(r"[^.]+(\.(local|lan|home|internal|home\.arpa|localdomain|localhost))?\.?")


def open_to(may: May) -> Callable[[Route], Route]:
    def mark(handler: Route) -> Route:
        vars(handler)["may"] = may
        return handler

    return mark


def cookie(role: str) -> str:
    return f"bunco_{role}"


def join_a_queue(request: web.Request, response: web.Response) -> None:
    """Behind some routers every phone has one address, and one guest's wrong codes must not make them all wait."""
    if request.cookies.get(QUEUE_COOKIE) not in QUEUES:
        response.set_cookie(QUEUE_COOKIE, secrets.choice(QUEUES), httponly=True, samesite="Lax")


def queue_of(request: web.Request) -> tuple[str | None, str | None]:
    """Those who share a ration of wrong codes."""
    queue = request.cookies.get(QUEUE_COOKIE)
    return request.remote, queue if queue in QUEUES else None


def _has_role(request: web.Request, role: str) -> bool:
    token = request.cookies.get(cookie(role))
    return token is not None and request.app[SITE].hub.sign_in.admits(role, token)


def anyone(_request: web.Request) -> bool:
    return True


def is_host(request: web.Request) -> bool:
    return _has_role(request, HOST)


def films_the_table(request: web.Request) -> bool:
    return _has_role(request, camera_role(request.match_info["table"]))


def has_the_tables_code(request: web.Request) -> bool:
    return _has_role(request, request.match_info["table"])


def give_a_pass(request: web.Request, response: web.Response, phone: str) -> web.Response:
    hub = request.app[SITE].hub
    its_pass = f"{phone}.{hub.sign_in.pass_for(hub.room.night.id, phone)}"
    response.set_cookie(PASS_COOKIE, its_pass, max_age=COOKIE_S, httponly=True, samesite="Lax")
    return response


def follower_of(request: web.Request) -> str | None:
    """The id of the phone, if it has a pass for following its owner tonight."""
    hub = request.app[SITE].hub
    phone, _, token = request.cookies.get(PASS_COOKIE, "").partition(".")
    return phone if token and same(token, hub.sign_in.pass_for(hub.room.night.id, phone)) else None


def _has_followed_to_the_table(request: web.Request) -> bool:
    phone, followers = follower_of(request), request.app[SITE].room.night.followers
    return phone is not None and followers.lets_in(phone, int(request.match_info["table"]))


def at_the_table(request: web.Request) -> bool:
    return has_the_tables_code(request) or films_the_table(request) or _has_followed_to_the_table(request)


def at_check_in(request: web.Request) -> bool:
    return _has_role(request, VOLUNTEER)


def from_this_computer(request: web.Request) -> bool:
    return bool(request.remote == request.get_extra_info("sockname", ("",))[0])


def on_the_hubs_screen(request: web.Request) -> bool:
    return same(request.query.get("key", ""), request.app[SITE].hub.sign_in.screen_key)


_RANKS: dict[May, Rank] = {
    at_the_table: Rank.TABLE_PHONE,
    films_the_table: Rank.TABLE_PHONE,
    at_check_in: Rank.VOLUNTEER,
    on_the_hubs_screen: Rank.BOARD,
    is_host: Rank.HOST,
}


def _who_may(request: web.Request) -> May:
    match = request.match_info
    if match.http_exception or isinstance(match.route.resource, web.StaticResource):
        return anyone
    return getattr(match.handler, "may", is_host)


def _is_admitted(request: web.Request) -> bool:
    return _who_may(request)(request) or is_host(request)


def _called_by_a_home_name(request: web.Request) -> bool:
    """A site on the internet can point its own name at the hub, and so pass for the hub's own pages."""
    with suppress(ValueError):
        host = request.url.host or ""
        return bool(_HOME_NAME.fullmatch(host) or ip_address(host))
    return False


def _from_another_site(request: web.Request) -> bool:
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    return site not in ("none", "same-origin") or origin not in (None, f"{request.scheme}://{request.host}")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _called_by_a_home_name(request):
        return refusal(421, "Open the hub by its numeric address, or by its .local name.")
    if "/api/" in request.path and _from_another_site(request):
        return refusal(403, "Only the hub's own pages may ask that.")
    if not _is_admitted(request):
        return refusal(401, "This phone is not signed in for that. Ask the host for the code.")
    # A browser asks before it sends these to another site, and the hub never says yes.
    if request.method == "POST" and request.content_type not in ("application/json", "application/x-bunco-file"):
        return refusal(415, "The hub takes only JSON and files.")
    return await handler(request)


@web.middleware
async def keep_place(request: web.Request, handler: Handler) -> web.StreamResponse:
    """While an admitted request lasts, its connection has the rank of those whom its route is for."""
    places = request.app[PLACES]
    if rank := _RANKS.get(_who_may(request)):
        places.move(request.protocol, rank, request.path)
    try:
        return await handler(request)
    finally:
        places.move(request.protocol, Rank.CALLER)
