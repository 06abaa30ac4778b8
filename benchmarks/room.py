"""How the hub's work grows with the room and with the night.

It times the hub's own code and its database, without broker or browser, and then a real restart on that database.
The last line is the result, as JSON: ratios to 25 tables in round 1.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from bunco.messages import Report, Written, topic_from
from bunco.rules import Rules
from bunco.sheet import Result, Roll
from hub import facts, roster, scorers
from hub.log import Log
from hub.room import Room
from plumbing import VERSION

THROWS_IN_A_ROUND = 60


def _restart_ms(data: Path) -> float:
    """From starting `bunco-hub` to the first view of the board."""
    command = [
        Path(sys.executable).with_name("bunco-hub"),
        "--data",
        data,
        "--bind=127.0.0.1",
        "--port=0",
        "--mqtt-port=0",
    ]
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as hub:
        assert hub.stdout
        with build_opener(ProxyHandler({})).open(f"{hub.stdout.readline().split()[-1]}api/board") as feed:
            feed.readline()
        taken_ms = 1000 * (time.perf_counter() - began)
        hub.terminate()
    return taken_ms


def measure(tables: int, rounds: int, data: Path) -> dict[str, float]:
    chance = random.Random(tables)

    def roll() -> Roll:
        return Roll(seat=chance.randint(1, 4), dice=tuple(chance.choices(range(1, 7), k=3)))

    data.mkdir()
    with closing(Log(data / "nights.sqlite")) as log, closing(Room(log, time.monotonic)) as room:
        night, room.send = room.night, lambda _topic, message: message.model_dump_json()
        room.commit([facts.RulesChosen(rules=Rules(round_ends="host")), facts.LastRound(round=99)])
        room.commit(roster.add(night, "\n".join(f"Player {number}" for number in range(4 * tables))))
        room.commit(scorers.welcome(night, [f"table-{number}" for number in range(tables)]))
        for number in range(1, rounds + 1):
            room.commit([facts.Phased(phase="playing")])
            for _ in range(THROWS_IN_A_ROUND // (2 if number == rounds else 1)):
                room.commit(
                    [facts.Entered(round=number, table=table.number, entries=(roll(),)) for table in night.tables]
                )
            if number < rounds:
                room.press_bell()
                room.commit(
                    [facts.Typed(round=number, table=t.number, result=Result(winner="us")) for t in night.tables]
                )
        throws = []
        for table in night.tables[:25] * (THROWS_IN_A_ROUND // 2):  # the same number on each sheet, whatever the room
            report = (
                Report(version=VERSION, current=Written(lease=table.lease, entries=(roll(),)))
                .model_dump_json()
                .encode()
            )
            began = time.perf_counter()
            room.receive(topic_from(str(table.device), "report"), report)
            _ = night.tally.edition  # as any open page would ask
            throws.append(1000 * (time.perf_counter() - began))
    return {"throw": statistics.median(throws), "restart": _restart_ms(data)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = {(t, r): measure(t, r, Path(folder, f"{t}-{r}")) for t, r in [(25, 1), (25, 24), (250, 1), (250, 24)]}
    for (tables, rounds), ms in times.items():
        print(f"{tables:3} tables, round {rounds:2}: a throw {ms['throw']:.2f} ms, a restart {ms['restart']:.0f} ms")
    print(
        json.dumps(
            {
                f"{t} tables, round {r}": {work: round(ms[work] / times[25, 1][work], 2) for work in ms}
                for (t, r), ms in times.items()
            }
        )
    )


if __name__ == "__main__":
    main()
