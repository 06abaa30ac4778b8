"""The host's routes for before and after a night: guest lists, artwork, printouts, exports, history and backups.

Whatever is slow and needs no state runs on another thread, so that it never holds up a throw.
"""

import hashlib
from asyncio import to_thread
from datetime import date
from functools import partial
from importlib import import_module
from itertools import count

from aiohttp import web
from pydantic import Field, TypeAdapter

from bunco.model import MAX_TABLES, Frozen
from bunco.rotation import destinations
from hub import backup, facts, guests, results, roster, spreadsheets
from hub.backup import Backup
from hub.columns import Role
from hub.history import History, Season
from hub.pictures import JPEG
from hub.service import Hub
from hub.web.answers import answer, attachment, upload
from hub.web.views import host
from hub.web.views.parts import Parts, qr
from plumbing import TroubleError
from plumbing.files import write_private

MAX_ARTWORK_BYTES = 3_000_000
PNG = b"\x89PNG\r\n\x1a\n"
SAMPLE_ROWS, SAMPLE_NAMES, MOST_NOTES = 3, 12, 20
_ROLES = TypeAdapter(list[Role])


class Query(Frozen):
    """Whatever follows the ? in these routes' addresses."""

    night: str | None = None
    year: int | None = None
    tables: int = Field(1, ge=1, le=MAX_TABLES)
    roles: str | None = None
    add: bool = False
    paid: bool = False
    losing: int | None = None  # how many nights the host has agreed to lose; None only asks


def _query(request: web.Request) -> Query:
    return Query.model_validate(dict(request.query))


class Office:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._room, self._history = hub, hub.room, History(hub.room)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/spreadsheets", self.load_spreadsheets),
            web.post("/api/guest-list", self.guest_list),
            web.post("/api/artwork", self.take_artwork),
            web.get("/api/printouts", self.printouts),
            web.get("/api/summary", self.summary),
            web.get("/api/results.{kind:csv|xlsx}", self.results),
            web.get("/api/season", self.season),
            web.get("/api/season.{kind:csv|xlsx}", self.season_sheet),
            web.get("/api/backup", self.backup),
            web.post("/api/restore", self.restore),
        ]

    async def load_spreadsheets(self, _request: web.Request) -> web.Response:
        """These take longer to load than to use, so a page that offers an import or export asks as it opens."""
        await to_thread(list, map(import_module, ("charset_normalizer", "dateutil.parser", "openpyxl", "xlsxwriter")))
        return answer()

    async def guest_list(self, request: web.Request) -> web.Response:
        """Shows what a list would add, and with `add` adds it."""
        asked = _query(request)
        roles = None if asked.roles is None else _ROLES.validate_python(asked.roles.split(","))
        found = await to_thread(guests.read, await upload(request, spreadsheets.MAX_BYTES), roles)
        night, (heading_row, roles) = self._room.night, found.columns
        listed = [guest._replace(paid=True) for guest in found.guests] if asked.paid else found.guests
        new = roster.newcomers(night, listed, present=False, from_a_list=True)
        if asked.add and new:
            self._room.commit(roster.set_players(night, new))
        body = [row for row in found.rows[0 if heading_row is None else heading_row + 1 :] if any(row)][:SAMPLE_ROWS]
        headings = [] if heading_row is None else found.rows[heading_row]
        columns = [
            {
                "role": [*roles, *[""] * at, ""][at],
                "heading": "".join(headings[at : at + 1]),
                "cells": [c for row in body for c in row[at : at + 1] if c],
            }
            for at in range(
                max((at + 1 for row in [headings, *body] for at, cell in enumerate(row) if cell), default=0)
            )
        ]
        names = [player.name for player in new[:SAMPLE_NAMES]]
        left_out = {"notes": found.notes[:MOST_NOTES], "more_notes": len(found.notes[MOST_NOTES:])}
        return answer(
            {"columns": columns, "new": len(new), "known": len(listed) - len(new), "names": names, **left_out}
        )

    async def take_artwork(self, request: web.Request) -> web.Response:
        """Stores a logo or a slide, and drops those that the board no longer uses."""
        picture = await upload(request, MAX_ARTWORK_BYTES)
        if not picture.startswith((JPEG, PNG)):
            raise TroubleError("A picture must be a JPEG or a PNG.")
        name, look = hashlib.sha256(picture).hexdigest()[:24], self._room.night.look
        self._room.record.keep_picture(name, picture, others=[look.logo or "", *look.slides])
        return answer({"name": name})

    async def artwork(self, request: web.Request) -> web.Response:
        if (picture := self._room.record.picture(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=picture, content_type="image/png" if picture.startswith(PNG) else "image/jpeg")

    async def printouts(self, request: web.Request) -> web.Response:
        night, tables, url = self._room.night, _query(request).tables, self._hub.url

        def sign(number: int) -> dict[str, object]:
            code, (winners, losers) = (
                self._hub.door.code_for(str(number)),
                destinations(night.rules, number - 1, tables),
            )
            return {
                "number": number,
                "code": code,
                "qr": qr(f"{url}/join#{code}"),
                "winners": winners + 1,
                "losers": losers + 1,
            }

        signs = await to_thread(lambda: [sign(number) for number in range(1, tables + 1)])
        return answer({"look": night.look, "rules": night.rules, "url": url, "signs": signs})

    async def summary(self, request: web.Request) -> web.Response:
        return answer(host.summary(Parts(self._hub, await self._history.night(_query(request).night))))

    async def results(self, request: web.Request) -> web.Response:
        night = await self._history.night(_query(request).night)
        sheets = {"Players": results.players(night), "Prizes": results.prizes(night)}
        return await _spreadsheet(request, f"bunco-{night.day or 'results'}", sheets)

    async def season(self, request: web.Request) -> web.Response:
        evenings = await self._history.evenings()
        season = Season(evenings, self._room.night, _query(request).year)
        years = sorted({each.day.year for each in evenings if each.day})
        return answer(
            {
                "years": years,
                "table": season.table(),
                "records": season.records(),
                "nights": season.nights(),
                "ledger": season.ledger(),
            }
        )

    async def season_sheet(self, request: web.Request) -> web.Response:
        year = _query(request).year
        rows = results.season(Season(await self._history.evenings(), self._room.night, year).table())
        return await _spreadsheet(request, f"bunco-season-{year or 'all'}", {"Season": rows})

    async def backup(self, _request: web.Request) -> web.Response:
        day = self._room.night.day or date.today()
        return attachment(f"bunco-backup-{day}.zip", await to_thread(Backup.of(self._room.record).packed))

    async def restore(self, request: web.Request) -> web.Response:
        """Nothing is replaced until the host has seen which nights she would lose, and even those are set aside."""
        offered = await to_thread(Backup.unpacked, await upload(request, backup.MAX_BYTES))
        room, present = self._room, Backup.of(self._room.record)
        lost = offered.lacks(present)
        agreed = _query(request).losing == len(lost)
        if agreed:
            if lost:
                aside = next(
                    p for n in count(1) if not (p := self._hub.settings.data / f"before-restore-{n}.zip").exists()
                )
                write_private(aside, present.packed())
            numbers = room.night.numbers
            offered.replace(room.record)
            self._history.forget()
            room.take_up_latest_night()
            room.commit([facts.Numbered(devices=numbers)])
        nights = [night.day for night in offered.nights() if night.matters]
        return answer({"restored": agreed, "nights": nights, "lost": [night.day for night in lost]})


async def _spreadsheet(request: web.Request, name: str, sheets: dict[str, results.Rows]) -> web.Response:
    kind, first = request.match_info["kind"], next(iter(sheets.values()))
    make = partial(spreadsheets.as_csv, first) if kind == "csv" else partial(spreadsheets.as_xlsx, sheets)
    return attachment(f"{name}.{kind}", await to_thread(make))
