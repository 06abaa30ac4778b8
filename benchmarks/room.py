"""How the hub's work grows with the room and with the night, as ratios to 3 tables in round 1.

It times the hub's own code and its database, without broker or browser. The last line is the result, as JSON.
"""

import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bunco.messages import Report, Written, topic_from
from bunco.rules import Rules
from bunco.sheet import Entry, Result
from hub import facts, roster, scorers
from hub.log import Log
from hub.room import Room
from plumbing import VERSION

THROWS_IN_A_ROUND = 40


def measure(tables: int, rounds: int, path: Path) -> dict[str, float]:
    """Median milliseconds for each kind of work in the last round."""
    taken: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(work: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        taken[work].append(1000 * (time.perf_counter() - began))

    chance = random.Random(tables)
    with closing(Log(path)) as log:
        room = Room(log, time.monotonic)
        room.send = lambda _topic, message: message.model_dump_json()
        night = room.night
        room.commit([facts.RulesChosen(rules=Rules(round_ends="host")), facts.LastRound(round=99)])
        room.commit(roster.add(night, "\n".join(f"Player {number}" for number in range(4 * tables))))
        room.commit(scorers.welcome(night, [f"table-{number}" for number in range(tables)]))
        for _ in range(rounds):
            taken.clear()
            room.commit([facts.Phased(phase="playing")])
            for _throw in range(THROWS_IN_A_ROUND):
                for table in night.tables:
                    roll = table.score.roll([chance.randint(1, 6) for _ in range(3)])
                    entries: list[Entry] = [*table.entries, *filter(None, [roll])]
                    report = Report(version=VERSION, current=Written(lease=table.lease, entries=tuple(entries)))
                    payload = report.model_dump_json().encode()
                    with timing("throw"):
                        room.receive(topic_from(str(table.device), "report"), payload)
            with timing("bell"):
                room.press_bell()
            results = [facts.Typed(round=night.round, table=t.number, result=Result(winner="us")) for t in night.tables]
            with timing("reseat"):
                room.commit(results)
    with closing(Log(path)) as log, timing("restart"):
        assert Room(log, time.monotonic).night.cards
    return {work: statistics.median(times) for work, times in taken.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = {
            (t, r): measure(t, r, Path(folder, f"{t}-{r}")) for t, r in [(3, 1), (3, 24), (30, 1), (250, 1), (250, 24)]
        }
    for (tables, rounds), ms in times.items():
        print(
            f"{tables:3} tables, round {rounds:2}:", ", ".join(f"{work} {figure:.2f} ms" for work, figure in ms.items())
        )
    ratios = {
        f"{t} tables, round {r}": {work: round(ms[work] / times[3, 1][work], 1) for work in ms}
        for (t, r), ms in times.items()
    }
    print(json.dumps(ratios))


if __name__ == "__main__":
    main()
