"""Previewing and importing a guest list. The hub keeps no copy, so the page sends the file each time."""

from asyncio import to_thread
from importlib import import_module
from typing import Annotated

from aiohttp import web
from pydantic import Field

from bunco.model import Frozen
from bunco.players import PersonsName
from hub.commands import importing, told
from hub.commands.preparing import being_prepared, stored_for
from hub.guest_lists import guests, sheets
from hub.guest_lists.asking import YES
from hub.guest_lists.guests import Corrections
from hub.night.night import Night
from hub.web.answers import answer, query, upload
from hub.web.site import SITE
from hub.web.views.guest_list import import_preview

MAX_CHOICES_BYTES = 500_000

routes = web.RouteTableDef()


class _Asked(Frozen):
    add: bool = False
    paid: bool = False  # they all have
    choices: Annotated[int, Field(ge=0, le=MAX_CHOICES_BYTES)] = 0  # how many bytes of those come before the file
    agreed: str | None = None


class _Choices(Frozen):
    answers: dict[str, Annotated[str, Field(max_length=20)]] = Field(default_factory=dict)
    mends: dict[str, tuple[PersonsName, ...] | None] = Field(default_factory=dict)  # None takes an earlier one back
    typed: bool = False  # they are names from the console's box, of people who are here
    correcting: bool = False

    def added_to(self, earlier: Corrections) -> Corrections:
        mends = {line: names for line, names in {**earlier.mends, **self.mends}.items() if names is not None}
        return Corrections({**earlier.answers, **self.answers}, mends)


@routes.get("/api/spreadsheets")
async def load_spreadsheets(_request: web.Request) -> web.Response:
    """These take longer to load than to use, so a page that offers an import or export asks as it opens."""
    await to_thread(list, map(import_module, ("chardet", "dateutil.parser", "openpyxl", "xlsxwriter")))
    return answer()


@routes.post("/api/guest-list")
async def guest_list(request: web.Request) -> web.Response:
    """Shows what a list would change, and with `add` changes it."""
    room, asked = request.app[SITE].room, query(request, _Asked)
    body = await upload(request, sheets.MAX_BYTES + asked.choices)
    choices, file = _Choices.model_validate_json(body[: asked.choices] or b"{}"), body[asked.choices :]
    if asked.paid:
        choices.answers[importing.ALL_PAID] = YES

    def its_night() -> Night:
        return room.night if choices.correcting else being_prepared(room.night)

    earlier = guests.UNCORRECTED if choices.typed else importing.remembered(its_night())
    found = await to_thread(guests.read, file, choices.added_to(earlier))
    night = its_night()  # as it is now that the file has been read
    plan = importing.seating_plan(night, found) if choices.typed else importing.planned(night, found)
    preview = import_preview(night, found, plan)
    if asked.add:
        new = importing.seat(night, plan) if choices.typed else importing.carry_out(night, plan)
        told.refuse_moves_not_agreed(night, new, asked.agreed)
        room.commit(new if choices.correcting else stored_for(room.night, new))
    return answer(preview)
