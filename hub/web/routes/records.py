"""A night's summary and the season, for a page or as a spreadsheet."""

from asyncio import to_thread

from aiohttp import web

from bunco.model import Frozen
from hub.commands.preparing import being_prepared
from hub.reports import results, spreadsheets
from hub.reports.season import Season
from hub.web.answers import answer, attachment, query
from hub.web.site import SITE
from hub.web.views.summary import summary

routes = web.RouteTableDef()


class Which(Frozen):
    night: str | None = None  # tonight by default
    year: int | None = None  # and every year


async def _season(request: web.Request) -> Season:
    site = request.app[SITE]
    return Season(await site.history.evenings(), being_prepared(site.room.night), query(request, Which).year)


async def _spreadsheet(request: web.Request, name: str, sheets: dict[str, results.Rows]) -> web.Response:
    kind = request.match_info["kind"]
    make = spreadsheets.as_csv if kind == "csv" else spreadsheets.as_xlsx
    return attachment(f"{name}.{kind}", await to_thread(make, sheets))


@routes.get("/api/summary")
async def one_summary(request: web.Request) -> web.Response:
    site = request.app[SITE]
    night = await site.history.night(query(request, Which).night)
    return answer(summary(night, is_tonight=night is site.room.night))


@routes.get("/api/results.{kind:csv|xlsx}")
async def results_sheet(request: web.Request) -> web.Response:
    night = await request.app[SITE].history.night(query(request, Which).night)
    return await _spreadsheet(request, f"bunco-{night.day or 'results'}", results.of_a_night(night))


@routes.get("/api/season")
async def season(request: web.Request) -> web.Response:
    return answer((await _season(request)).view())


@routes.get("/api/season.{kind:csv|xlsx}")
async def season_sheet(request: web.Request) -> web.Response:
    nights = await _season(request)
    sheets = {"Season": results.season(nights.table()), "Ledger": results.ledger(nights.ledger())}
    return await _spreadsheet(request, f"bunco-season-{query(request, Which).year or 'all'}", sheets)
