"""The demo's page: the real board, and beside it the kit itself."""

import base64
from pathlib import Path
from typing import Literal, TypedDict

import cv2
from aiohttp import web

from bunco.model import Frozen, Phase
from bunco.rules import Preset
from firmware import patterns
from hub.web.access import anyone, open_to
from hub.web.app import application
from hub.web.feed import Feeds
from pi_node.vision.nets import Picture
from plumbing.pins import PINS
from simulator.parts import is_high, press
from simulator.party import Party, VirtualTable

STATIC = Path(__file__).with_name("static")
TABLES_SHOWN = 4


class Touch(Frozen):
    what: Literal["bell", "speed"]


class StationView(TypedDict):
    number: int | None
    camera: str
    display: str
    read: list[tuple[float, float, int]]  # each sure die's place, as shares of the picture, and its value
    doubt: str | None
    seats: list[bool]
    bell: bool


class DemoView(TypedDict):
    time_s: float
    rules: Preset
    phase: Phase
    over: bool
    speed: int
    must_ring: bool
    buzzer: bool
    letters: str
    lamps: list[tuple[int, int, int]]
    stations: list[StationView]


def _data_url(picture: Picture, kind: str) -> str:
    encoded = cv2.imencode(f".{kind}", picture, [cv2.IMWRITE_JPEG_QUALITY, 75] if kind == "jpeg" else [])[1]
    return f"data:image/{kind};base64,{base64.b64encode(encoded.tobytes()).decode()}"


def _table(table: VirtualTable) -> StationView:
    watcher, throw = table.station.lookout.watcher, table.station.table.last_throw
    briefing = table.station.table.briefing
    return {
        "number": briefing.table if briefing else None,
        "camera": _data_url(table.frame, "jpeg"),
        "display": _data_url(table.bus.pixels() * 255, "png"),
        "read": [
            (die.x / table.frame.shape[1], die.y / table.frame.shape[0], die.value)
            for die in (watcher.resting_dice if watcher else [])
            if die.sure
        ],
        "doubt": throw.doubt if throw else None,
        "seats": [is_high(table.pins, pin) for pin in PINS.seat_lamps],
        "bell": is_high(table.pins, PINS.table_bell_lamp),
    }


@open_to(anyone)
async def _page(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "demo.html")


class Showcase:
    def __init__(self, party: Party) -> None:
        self.speed, self.feeds, self._party = 1, Feeds(), party
        self.app = application(party.hub)
        self.app.add_routes(
            [
                web.get("/demo", _page),
                web.static("/demo-static", STATIC),
                web.get("/demo/feed", self._feed, allow_head=False),
                web.post("/demo/touch", self._touch),
            ]
        )

    @open_to(anyone)
    async def _feed(self, request: web.Request) -> web.StreamResponse:
        return await self.feeds.stream(request, "demo", self._view)

    def _view(self) -> DemoView:
        party = self._party
        lamps = min(4 * len(party.tables), patterns.LAMPS)
        return {
            "time_s": party.hub.room.now_s,  # which also has the view made again for each frame
            "rules": party.plan.preset,
            "phase": party.hub.room.night.phase,
            "over": self._all_prizes_shown(),
            "speed": self.speed,
            "must_ring": any(table.station.table.must_ring for table in party.tables),
            "buzzer": is_high(party.pins, PINS.hub_buzzer),
            "letters": (party.pico.letters or "")[:lamps],
            "lamps": party.pico.colours(lamps),
            "stations": [_table(table) for table in party.tables[:TABLES_SHOWN]],
        }

    def _all_prizes_shown(self) -> bool:
        return self._party.hub.room.night.ceremony.all_shown

    @open_to(anyone)
    async def _touch(self, request: web.Request) -> web.Response:
        if Touch.model_validate_json(await request.read()).what == "speed":
            self.speed = 3 if self.speed == 1 else 1
        elif self._all_prizes_shown():
            self._party.play_again()
        else:
            press(self._party.pins, PINS.hub_bell)
        return web.json_response({})
