"""Which view each live page follows."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from aiohttp import web

from bunco.model import Frozen, Token
from hub.access.places import Rank
from hub.web.access import (
    anyone,
    at_check_in,
    at_the_table,
    follower_of,
    from_this_computer,
    on_the_hubs_screen,
    open_to,
)
from hub.web.answers import query
from hub.web.feed import Pace
from hub.web.routes import ROUND, TABLE, number
from hub.web.server import PLACES
from hub.web.site import SITE
from hub.web.views import board, card, check_in, console, follower, sheet, table_page

TVS, TVS_AT_ONE_ADDRESS = 32, 8

routes = web.RouteTableDef()
feed = partial(routes.get, allow_head=False)


class _AtTable(Frozen):
    phone: Token | None = None


async def _follow(
    request: web.Request, view: Callable[..., Mapping[str, object]], *of: Hashable, pace: Pace = Pace.AT_ONCE
) -> web.StreamResponse:
    site = request.app[SITE]
    return await site.feeds.stream(request, (view, of, pace), partial(view, site.hub, *of), pace)


async def _follow_as_guest(
    request: web.Request, view: Callable[..., Mapping[str, object]], *of: Hashable
) -> web.StreamResponse:
    request.app[PLACES].move(request.protocol, Rank.GUEST, request.remote)
    return await _follow(request, view, *of, pace=Pace.EACH_SECOND)


def _has_room_for_a_tv(request: web.Request) -> bool:
    """Anyone may ask for the board at full pace, which the hub can afford for only a few."""
    places = request.app[PLACES]
    within_its_share = places.held_by(Rank.BOARD, request.remote) < TVS_AT_ONE_ADDRESS
    return within_its_share and (from_this_computer(request) or places.held(Rank.BOARD) < TVS)


@feed("/api/board")
@open_to(anyone)
async def the_board(request: web.Request) -> web.StreamResponse:
    if "each_second" in request.query or not _has_room_for_a_tv(request):
        return await _follow_as_guest(request, board.board)
    request.app[PLACES].move(request.protocol, Rank.BOARD, request.remote)
    return await _follow(request, board.board)


@feed("/api/names")
@open_to(anyone)
async def names(request: web.Request) -> web.StreamResponse:
    return await _follow_as_guest(request, card.names)


@feed("/api/card/{player:[0-9]{1,9}}")
@open_to(anyone)
async def one_card(request: web.Request) -> web.StreamResponse:
    return await _follow_as_guest(request, card.card, number(request, "player"))


@feed("/api/screen")
@open_to(on_the_hubs_screen)
async def screen(request: web.Request) -> web.StreamResponse:
    return await _follow(request, board.screen)


@feed(f"/api/table/{TABLE}")
@open_to(at_the_table)
async def one_table(request: web.Request) -> web.StreamResponse:
    return await _follow(request, table_page.table_page, number(request), query(request, _AtTable).phone)


@feed(f"/api/table/{TABLE}/follower")
@open_to(at_the_table)
async def one_follower(request: web.Request) -> web.StreamResponse:
    return await _follow(request, follower.follower, number(request), follower_of(request))


@feed("/api/guests")
@open_to(at_check_in)
async def guests(request: web.Request) -> web.StreamResponse:
    return await _follow(request, check_in.check_in)


@feed("/api/host")
async def the_console(request: web.Request) -> web.StreamResponse:
    return await _follow(request, console.console)


@feed(f"/api/sheet/{ROUND}/{TABLE}")
async def one_sheet(request: web.Request) -> web.StreamResponse:
    return await _follow(request, sheet.sheet, number(request, "round"), number(request))
