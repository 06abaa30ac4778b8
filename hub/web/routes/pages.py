"""The pages themselves, with their scripts and styles."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

from aiohttp import web

from hub.web.access import May, anyone, at_check_in, at_the_table, films_the_table, is_host, join_a_queue, open_to
from hub.web.routes import TABLE

STATIC = Path(__file__).parents[1] / "static"
KINDS = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
}
FILES = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.is_file()}
PAGES: dict[str, tuple[str, May]] = {
    "/": ("board", anyone),
    "/start": ("start", anyone),
    "/me": ("card", anyone),
    "/join": ("sign-in", anyone),
    f"/table/{TABLE}": ("table", at_the_table),
    f"/table/{TABLE}/camera": ("camera", films_the_table),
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
        response = web.Response(text=(STATIC / f"{shown}.html").read_text("utf-8"), content_type="text/html")
        if shown == "sign-in":
            join_a_queue(request, response)
        return response

    return web.get(path, send)


@lru_cache(maxsize=len(FILES))
def _content(path: Path, _changed_ns: int) -> tuple[bytes, str]:
    """With the tag by which a browser knows its own copy."""
    content = path.read_bytes()
    return content, f'"{crc32(content):x}"'


def _part_of(whole: web.Response, content: bytes, request: web.Request) -> web.Response:
    """An iPhone plays a film only from a server that sends the bytes that it asks for."""
    try:
        start, end, _ = request.http_range.indices(len(content))
    except ValueError:
        return whole
    if start >= end:
        return web.Response(status=416, headers={"Content-Range": f"bytes */{len(content)}"})
    headers = {**whole.headers, "Content-Range": f"bytes {start}-{end - 1}/{len(content)}"}
    return web.Response(status=206, body=content[start:end], headers=headers)


@open_to(anyone)
async def _static(request: web.Request) -> web.Response:
    """From memory. aiohttp's own way holds a file open for each request, and a crowd would use the descriptors up."""
    if not (path := FILES.get(request.match_info["file"])):
        raise web.HTTPNotFound
    content, tag = _content(path, path.stat().st_mtime_ns)
    if request.headers.get("If-None-Match") == tag:
        return web.Response(status=304, headers={"ETag": tag})
    whole = web.Response(body=content, content_type=KINDS.get(path.suffix, "text/plain"), headers={"ETag": tag})
    return _part_of(whole, content, request) if path.suffix == ".mp4" and "Range" in request.headers else whole


routes = [*(_page(path, *page) for path, page in PAGES.items()), web.get("/static/{file:.+}", _static)]
