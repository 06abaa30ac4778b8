"""Who may use which route. A route is the host's alone until it is opened to someone else."""

import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import ValidationError

from bunco.model import first_fault
from hub.door import HOST, Door
from hub.log import NotSavedError
from hub.web.answers import refusal
from plumbing import TroubleError

May = Callable[[web.Request], bool]

OPENED = web.AppKey("opened", dict[web.AbstractResource | None, May])
COOKIE_S = 400 * 24 * 3600  # the longest that browsers allow
_HOME_NAME = re.compile(r"[^.]+(\.(local|lan|home|internal|home\.arpa|localdomain|localhost))?\.?")


def open_to(app: web.Application, may: May, *routes: web.AbstractRouteDef) -> None:
    app[OPENED].update((route.resource, may) for route in app.add_routes(routes))


def anyone(_request: web.Request) -> bool:
    return True


def cookie(role: str) -> str:
    return f"bunco_{role}"


def has_role(door: Door, request: web.Request, role: str) -> bool:
    token = request.cookies.get(cookie(role))
    return token is not None and door.admits(role, token)


def _called_by_a_home_name(request: web.Request) -> bool:
    """A site on the internet can point its own name at the hub, and so pass for the hub's own pages."""
    with suppress(ValueError):
        host = request.url.host or ""
        return bool(_HOME_NAME.fullmatch(host) or ip_address(host))
    return False


def _from_another_site(request: web.Request) -> bool:
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "none")
    return site not in ("none", "same-origin") or origin not in (None, f"{request.scheme}://{request.host}")


def guard(door: Door) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _called_by_a_home_name(request):
            return refusal(421, "Open the hub by its numeric address, or by its .local name.")
        if "/api/" in request.path and _from_another_site(request):
            return refusal(403, "Only the hub's own pages may ask that.")
        if request.match_info.http_exception is None:
            may = request.app[OPENED].get(request.match_info.route.resource)
            if not ((may and may(request)) or has_role(door, request, HOST)):
                return refusal(401, "This phone is not signed in for that. Ask the host for the code.")
        # A browser asks before it sends these to another site, and the hub never says yes.
        if request.method == "POST" and request.content_type not in ("application/json", "application/x-bunco-file"):
            return refusal(415, "The hub takes only JSON and files.")
        try:
            return await handler(request)
        except ValidationError as error:
            return refusal(400, first_fault(error))
        except NotSavedError as trouble:  # pages send a tap again after this, and after no other refusal
            return refusal(507, str(trouble))
        except TroubleError as trouble:
            return refusal(409, str(trouble))
        except web.HTTPRequestEntityTooLarge:
            return refusal(413, f"That is too much at once: the limit is {request.client_max_size // 1000:,} kB.")
        except ConnectionError:
            return refusal(400, "The request was cut off.")
        except OSError as error:
            return refusal(507, f"The hub cannot save: {error.strerror}.")

    return check
