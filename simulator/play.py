"""Plays the demo: at full speed with a verdict at the end, or in real time for a visitor."""

import asyncio
import time
from contextlib import closing
from pathlib import Path

from bunco.cards import standings
from hub.night import holders
from hub.night.night import Night
from hub.store.log import Log
from hub.web.server import serve
from plumbing import TroubleError
from plumbing.laptop import open_in_browser
from simulator.page import Showcase
from simulator.party import Plan, open_party
from simulator.players import Thrown

LONGEST_ROUND_S = 3 * 3600  # simulated; reached only if the game has stalled


def differences(night: Night, thrown: dict[tuple[int, int], Thrown]) -> list[str]:
    lines = []
    for table in (table for tables in night.rounds for table in tables):
        recorded, truth = (
            [(roll.seat, roll.dice) for roll in table.score.rolls],
            thrown.get((table.round, table.number), []),
        )
        if recorded != truth:
            at = next(n for n in range(len(truth) + 1) if recorded[n : n + 1] != truth[n : n + 1])
            lines.append(
                f"Round {table.round}, table {table.number}, throw {at + 1}: "
                f"thrown {truth[at : at + 1]}, but recorded {recorded[at : at + 1]}."
            )
    return lines


def _print_standings(night: Night) -> None:
    holder = holders.clothespin(night)
    print(f"\n    {'Player':12}Wins  Losses  Buncos")
    for place, player in standings(night.cards):
        card, mark = night.cards[player], "  clothespin" if player == holder else ""
        print(f"{place:2}  {night.players[player].name:12}{card.wins:4}{card.losses:8}{len(card.buncos):8}{mark}")


async def headless(plan: Plan, data: Path) -> int:
    async with open_party(plan, data) as party:
        night = party.hub.room.night
        for number in range(1, plan.rounds + 1):
            while night.round == number and not night.ended:
                await party.advance()
                if party.clock.now_s > number * LONGEST_ROUND_S:
                    raise TroubleError(f"Round {number} has stalled.")
            scores = ", ".join(f"{table.score.us} to {table.score.them}" for table in night.rounds[number - 1])
            print(f"Round {number}: {scores}", flush=True)
        for _ in range(3 * plan.fps):  # the last players pick their dice up
            await party.advance()
    with closing(Log(data / "hub" / "nights.sqlite")) as record:
        night = record.replay(record.spans()[-1], party.clock)  # judged as it comes back from the disk
        _print_standings(night)
        wrong = differences(night, party.thrown)
    if wrong:
        print("", *wrong, sep="\n")
        raise TroubleError("The hub's record differs from the dice thrown.")
    throws, again = sum(map(len, party.thrown.values())), sum(table.players.rethrows for table in party.tables)
    print(f"\nThe hub's record equals all {throws} throws. Another {again} were fouls or unsure, and thrown again.")
    return 0


async def live(plan: Plan, data: Path) -> int:
    async with open_party(plan, data) as party:
        hub, showcase = party.hub, Showcase(party)
        async with serve(hub.listener, showcase.app):
            print(
                f"The demo is at {hub.url}/demo\nHost's page: {hub.url}/host#{hub.sign_in.code}\nCtrl-C stops it.",
                flush=True,
            )
            open_in_browser(f"{hub.url}/demo")
            due_s = time.monotonic()
            while True:
                await party.advance()
                due_s = max(due_s + 1 / plan.fps / showcase.speed, time.monotonic())
                await asyncio.sleep(due_s - time.monotonic())
