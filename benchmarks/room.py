"""How the hub's work grows with the room and with the night.

It times the hub's own code and its database, without broker or browser, and then a real restart on that database.
The last line is the result, as JSON: ratios to 25 tables in round 1.
"""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.stage import THROWS_IN_A_ROUND, any_roll, room_in_play, running_hub
from bunco.messages import Report, Written, topic_from
from plumbing import VERSION


def measure(tables: int, rounds: int, data: Path) -> dict[str, float]:
    chance, throws = random.Random(0), []
    with room_in_play(data, tables, rounds) as room:
        night, room.send = room.night, lambda _topic, message: message.model_dump_json()
        for table in night.tables[:25] * (THROWS_IN_A_ROUND // 2):  # the same number on each sheet, whatever the room
            written = Written(lease=table.lease, entries=(any_roll(chance),))
            report = Report(version=VERSION, current=written).model_dump_json().encode()
            began = time.perf_counter()
            room.receive(topic_from(str(table.device), "report"), report)
            _ = night.cards  # as any open page would ask
            throws.append(1000 * (time.perf_counter() - began))
    with running_hub(data) as hub:
        return {"throw": statistics.median(throws), "restart": hub.start_ms}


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
