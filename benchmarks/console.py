"""Each of the host's actions over HTTP, from the middle of a long night to the start of a fundraiser.

An action's time runs until the hub has answered it and has told an open console, board and check-in page.
"""

import asyncio
import json
import random
import time

import aiohttp

from benchmarks.crowd import Json, watch
from benchmarks.stage import any_name
from hub.commands.referee import BREATHER_S, SETTLE_S
from hub.reports.spreadsheets import Cell, as_xlsx
from hub.web.feed import Pace

FILE = {"Content-Type": "application/x-bunco-file"}


def ticket_list(rows: int) -> bytes:
    chance = random.Random(rows)
    names = (any_name(chance).replace(" ", ",") for _ in range(rows))
    lines = (f"{n},2026-09-02 10:11,{name},g{n}@example.org,1,Player,Attending" for n, name in enumerate(names))
    return "\n".join(["Order #,Date,First Name,Last Name,Email,Quantity,Ticket Type,Attendee Status", *lines]).encode()


class Console:
    def __init__(self, session: aiohttp.ClientSession, tables: int) -> None:
        self.session, self.tables = session, tables
        self.view, self.slowest_ms = dict[str, Json](), dict[str, float]()

    async def ask(self, name: str, path: str, body: Json | bytes | None = None) -> bytes:
        began, data = time.perf_counter(), json.dumps(body).encode() if isinstance(body, dict) else body
        async with self.session.request("GET" if body is None else "POST", path, data=data, headers=FILE) as answer:
            said = await answer.read()
            assert answer.ok, f"{name}: {said!r}"
        await self.session.get("/nothing")  # answered once the pages have been told
        self.slowest_ms[name] = max(self.slowest_ms.get(name, 0), 1000 * (time.perf_counter() - began))
        await asyncio.sleep(1.2 * Pace.AT_ONCE.value)
        return said

    async def do(self, what: str, /, **details: object) -> None:
        await self.ask(what, "/api/command", {"do": what, **details})

    async def first_view(self, feed: str) -> Json:
        async with self.session.get(f"/api/{feed}") as answer:
            return dict(json.loads((await answer.content.readline()).removeprefix(b"data: ")))

    async def put_things_right(self) -> None:
        for number in (2, self.view["now"]["round"]):
            at = {"round": number, "table": self.tables}
            first, second, *_ = (await self.first_view(f"sheet/{number}/{self.tables}"))["sheet"]["plays"]
            await self.do("fix", **at, id="a", entry=first["id"], call="bunco")
            await self.do("insert", **at, id="b", before=second["id"], call="blank", shift=True)
            await self.do("void", **at, id="c", entry="a")
        await self.do("set_roller", **at, id="d", seat=2)
        await self.ask("take_over", "/api/table/1/tap", {"do": "take_over", "phone": "a"})
        throw = {"do": "throw", "lease": (await self.first_view("table/1?phone=a"))["sheet"]["lease"], "call": "bunco"}
        await self.ask("throw", "/api/table/1/tap", throw | {"id": "e"})
        await self.do("release_phone", table=1)
        await self.do("number_device", device="table-1", number=None)
        for present in (False, True):
            await self.do("change_player", id=2, present=present)
        await self.do("change_rules", wipeout=True)
        await self.do("change_stakes", fee=12)
        await self.do("change_look", title="Timed")

    async def finish_the_night(self) -> None:
        number = self.view["now"]["round"]
        await asyncio.sleep(SETTLE_S)
        await self.do("ring", round=number, does="end")
        await self.do("type_result", round=number, table=1, result={"winner": "us"})
        await self.do("go_on", round=number)
        await self.do("take_back", round=number, what="ring")
        await self.do("ring", round=number, does="end")
        await self.do("go_on", round=number)
        await self.do("swap", round=number + 1, places=[(1, 1), (1, 2)], sitters=self.view["table-1"]["seats"][:2])
        await self.do("change_player", id=3, present=False)
        await self.do("call_break", on=True)
        await self.do("last_round", round=number + 1)
        await asyncio.sleep(BREATHER_S)
        await self.do("ring", round=number + 1, does="start")
        await self.do("take_back", round=number + 1, what="start")
        await self.do("end_night", id=self.view["now"]["night"])
        await self.do("play_on", round=number + 1)
        await self.do("end_night", id=self.view["now"]["night"])
        await self.do("all_have_paid")
        await self.do("reveal", count=0)
        if summons := self.view["prizes"]["summons"]:
            await self.do("roll_off", summons_id=summons["id"], pips=3)

    async def keep_the_records(self) -> None:
        await self.session.get("/api/spreadsheets")  # as a page does on opening, without waiting for it
        for path in ("summary", "results.csv", "results.xlsx", "season", "season.xlsx"):
            await self.ask(path, f"/api/{path}")
        backup = await self.ask("backup", "/api/backup")
        await self.ask("restore: asking", "/api/restore", backup)
        await self.ask("restore", "/api/restore?losing=0", backup)
        await self.do("new_night", id=self.view["now"]["night"])

    async def open_a_fundraiser(self) -> None:
        listed = ticket_list(4 * self.tables)
        await self.do("choose_preset", preset="charity")
        await self.do("shuffle")
        rows: list[list[Cell]] = [list(line.split(",")) for line in listed.decode().splitlines()]
        await self.ask("preview.xlsx", "/api/guest-list", as_xlsx({"Guests": rows}))
        await self.ask("import.csv", "/api/guest-list?add=true", listed)
        for id_ in (1, 2, 3, 4):
            await self.ask("check_in", "/api/check-in", {"do": "check_in", "id": id_, "present": False})
        await self.ask("walk_in", "/api/check-in", {"do": "walk_in", "name": "Una Listed", "namesakes": 0})
        await self.ask("seat_together", "/api/check-in", {"do": "seat_together", "ids": [1, 4 * self.tables + 1]})
        await self.do("add_players", names="Late Lil")
        await self.ask("printouts", f"/api/printouts?tables={self.tables}")
        await self.do("clear_list")
        await self.ask("pair", "/api/pair", {})


async def time_actions(url: str, cookies: dict[str, str], tables: int) -> dict[str, float]:
    connector = aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(url, cookies=cookies, connector=connector, read_bufsize=2**23) as session:
        console = Console(session, tables)
        console.view.update(await console.first_view("host"))
        pages = watch(session, "/api/host", console.view.update), watch(session, "/api/board")
        tasks = [asyncio.create_task(page) for page in (*pages, watch(session, "/api/guests"))]
        await asyncio.sleep(0.5)
        await console.put_things_right()
        await console.finish_the_night()
        await console.keep_the_records()
        await console.open_a_fundraiser()
        for task in tasks:
            task.cancel()
        return console.slowest_ms
