"""The forms that requests and answers take."""

from pathlib import PurePath
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from pydantic_core import to_json

from bunco.model import Frozen, first_fault
from hub.commands.told import MovesError
from hub.store.log import NotSavedError
from plumbing import TroubleError

Form = TypeVar("Form", bound=Frozen)

# Not from `mimetypes`, which on Windows says whatever some program has put in the registry.
_KINDS = {
    ".csv": "text/csv",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def answer(body: object = None) -> web.Response:
    return web.json_response(body=to_json(body or {}))


def refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


def attachment(name: str, body: bytes) -> web.Response:
    """`name` is always the hub's own, never a user's words."""
    kind = _KINDS.get(PurePath(name).suffix, "application/octet-stream")
    return web.Response(body=body, content_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


async def upload(request: web.Request, most_bytes: int) -> bytes:
    if (request.content_length or 0) > most_bytes:
        raise TroubleError(f"That file is too large: the limit is {most_bytes // 10**6} MB.")
    return await request.clone(client_max_size=most_bytes).read()


def query(request: web.Request, form: type[Form]) -> Form:
    """Whatever follows the ? in the address."""
    return form.model_validate(dict(request.query))


@web.middleware
async def troubles_in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ValidationError as error:
        return refusal(400, first_fault(error))
    except NotSavedError as trouble:  # pages send a tap again after this, and after no other refusal
        return refusal(507, str(trouble))
    except MovesError as trouble:  # the page names them, and asks
        return web.json_response({"error": str(trouble), "moves": trouble.moves, "yes": trouble.yes}, status=428)
    except TroubleError as trouble:
        return refusal(409, str(trouble))
    except web.HTTPRequestEntityTooLarge:
        return refusal(413, f"That is too much at once: the limit is {request.client_max_size // 1000:,} kB.")
    except ConnectionError:
        return refusal(400, "The request was cut off.")
    except OSError as error:
        return refusal(507, f"The hub cannot save: {error.strerror}.")
