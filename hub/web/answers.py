"""The forms that requests and answers take."""

import mimetypes

from aiohttp import web
from pydantic_core import to_json

from plumbing import TroubleError


def answer(body: object = None) -> web.Response:
    return web.json_response(body=to_json(body or {}))


def refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


def attachment(name: str, body: bytes) -> web.Response:
    """`name` is always the hub's own, never a user's words."""
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return web.Response(body=body, content_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


async def upload(request: web.Request, most_bytes: int) -> bytes:
    if (request.content_length or 0) > most_bytes:
        raise TroubleError(f"That file is too large: the limit is {most_bytes // 10**6} MB.")
    return await request.clone(client_max_size=most_bytes).read()
