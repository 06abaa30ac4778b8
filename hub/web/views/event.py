"""What the page of printouts is told."""

from typing_extensions import TypedDict

from bunco.rotation import destinations
from bunco.rules import Rules
from hub.night.look import Look
from hub.night.night import Night
from hub.room.service import Hub
from hub.web.qr import qr


class TableSign(TypedDict):
    number: int
    code: str
    qr: str
    winners: int  # the table that they go to
    losers: int


class PrintoutsView(TypedDict):
    look: Look
    rules: Rules
    url: str
    signs: list[TableSign]


def _sign(hub: Hub, rules: Rules, number: int, tables: int) -> TableSign:
    code = hub.sign_in.code_for(str(number))
    winners, losers = (index + 1 for index in destinations(rules, number - 1, tables))
    return {"number": number, "code": code, "qr": qr(f"{hub.url}/join#{code}"), "winners": winners, "losers": losers}


def printouts(hub: Hub, night: Night, tables: int) -> PrintoutsView:
    """It asks for nothing derived, so it can be made on another thread."""
    signs = [_sign(hub, night.rules, number, tables) for number in range(1, tables + 1)]
    return {"look": night.look, "rules": night.rules, "url": hub.url, "signs": signs}
