"""Commands from the host, from a table's page and from the door."""

from collections.abc import Hashable

from aiohttp import web

from bunco.model import Frozen, Token
from hub.commands import catalogue
from hub.night.table_round import PHONE
from hub.web.access import at_check_in, at_the_table, open_to
from hub.web.answers import answer, query, refusal
from hub.web.routes import TABLE, number
from hub.web.site import SITE
from hub.web.views.table_page import table_page

routes = web.RouteTableDef()


class _Asker(Frozen):
    phone: Token | None = None


class _Here(Frozen):
    phone: Token
    asleep: bool = False


async def _obey(
    request: web.Request, known: catalogue.Commands, *given: object, rationed: Hashable = None
) -> web.Response:
    site, body = request.app[SITE], await request.read()
    if rationed and not site.taps.allows(rationed, site.room.now_s):
        return refusal(429, "That is too many taps at once.")
    site.room.commit(known.decide(body, site.room.night, *given))
    return answer()


@routes.post("/api/command")
async def command(request: web.Request) -> web.Response:
    return await _obey(request, catalogue.HOST)


@routes.post(f"/api/table/{TABLE}/tap")
@open_to(at_the_table)
async def tap(request: web.Request) -> web.Response:
    """A phone that names itself is answered with its page's view, so that a tap shows even if its feed has hung."""
    table, phone = number(request), query(request, _Asker).phone
    answered = await _obey(request, catalogue.TABLE, table, rationed=table)
    if phone is None or answered.status != web.HTTPOk.status_code:
        return answered
    _hear(request, _Here(phone=phone))
    return answer(table_page(request.app[SITE].hub, table, phone))


@routes.post(f"/api/table/{TABLE}/here")
@open_to(at_the_table)
async def here(request: web.Request) -> web.Response:
    _hear(request, _Here.model_validate_json(await request.read()))
    return answer()


def _hear(request: web.Request, said: _Here) -> None:
    room, table, device = request.app[SITE].room, number(request), f"{PHONE}{said.phone}"
    sheet = room.night.table(table)
    if device in (room.night.phones.get(table), sheet and sheet.device):
        room.phones.hear(table, device, said.asleep)


@routes.post(f"/api/table/{TABLE}/answer")
@open_to(at_the_table)
async def answer_question(request: web.Request) -> web.Response:
    await request.read()  # first, so that the question cannot change while the body is awaited
    room, table = request.app[SITE].room, number(request)
    question = room.pis.question_at(room.night.sheet(room.night.round, table))
    return await _obey(request, catalogue.QUESTION, table, question, rationed=table)


@routes.post("/api/check-in")
@open_to(at_check_in)
async def check_in(request: web.Request) -> web.Response:
    return await _obey(request, catalogue.VOLUNTEER, rationed=request.remote)
