"""The pages themselves, with their scripts and styles."""

from pathlib import Path

from aiohttp import web

from hub.web.access import May, anyone, at_check_in, at_the_table, is_host, open_to
from hub.web.routes import TABLE

STATIC = Path(__file__).parents[1] / "static"
PAGES: dict[str, tuple[str, May]] = {
    "/": ("board", anyone),
    "/me": ("card", anyone),
    "/join": ("sign-in", anyone),
    f"/table/{TABLE}": ("table", at_the_table),
    "/check-in": ("check-in", at_check_in),
    "/host": ("host", is_host),
    "/summary": ("summary", is_host),
    "/print": ("print", is_host),
}


def _page(path: str, name: str, may: May) -> web.RouteDef:
    """Anyone who may not see it gets the sign-in page instead."""

    @open_to(anyone)
    async def send(request: web.Request) -> web.Response:
        shown = name if may(request) or is_host(request) else "sign-in"
        # Both pages have this address, so neither may carry a date for the browser to check its copy by.
        return web.Response(text=(STATIC / f"{shown}.html").read_text("utf-8"), content_type="text/html")

    return web.get(path, send)


routes = [*(_page(path, *page) for path, page in PAGES.items()), web.static("/static", STATIC)]
