"""A phone that follows its owner from table to table. Its pass lets it in at her table, and at the one before."""

from aiohttp import web

from bunco.model import Frozen, Token
from hub.commands import following
from hub.night.facts import Fact
from hub.web.access import at_the_table, follower_of, give_a_pass, has_the_tables_code, is_host, open_to
from hub.web.answers import answer, refusal
from hub.web.routes import TABLE, number
from hub.web.site import SITE
from plumbing import TroubleError

routes = web.RouteTableDef()


class _Following(Frozen):
    phone: Token
    player: int | None  # None stops it


def _commit(request: web.Request, new: list[Fact]) -> None:
    site = request.app[SITE]
    if not site.taps.allows(number(request), site.room.now_s):
        raise TroubleError("That is too many taps at once.")
    site.room.commit(new)


@routes.post(f"/api/table/{TABLE}/follow")
@open_to(at_the_table)
async def follow(request: web.Request) -> web.Response:
    """A pass cannot be made over to another player, or one table's code would lead to every table in turn."""
    asked = _Following.model_validate_json(await request.read())
    night, table = request.app[SITE].room.night, number(request)
    has_the_code = has_the_tables_code(request) or is_host(request)
    if asked.player is None and (has_the_code or follower_of(request) == asked.phone):
        _commit(request, following.stop(night, table, asked.phone))
        return answer()
    if asked.player is None or not has_the_code:
        return refusal(403, "Scan this table's code first. Then this phone can follow someone who sits here.")
    _commit(request, following.follow(night, table, asked.phone, asked.player))
    return give_a_pass(request, answer(), asked.phone)


@routes.post(f"/api/table/{TABLE}/go-along")
@open_to(at_the_table)
async def go_along(request: web.Request) -> web.Response:
    """The answer is the table whose page the phone should now show."""
    night, table, phone = request.app[SITE].room.night, number(request), follower_of(request)
    if phone is None:
        return refusal(403, "This phone follows nobody.")
    _commit(request, following.go_along(night, table, phone))
    return answer({"table": following.owners_table(night, phone) or table})
