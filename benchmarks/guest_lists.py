"""Times guest lists of 600 and 6,000 rows, through `bunco-hub guests` and through a real hub's route.

The newer export corrects one name in ten, refunds one ticket in twenty and sells as many again. The last line is the
result, as JSON: how many times as much the longer list costs.
"""

import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.stage import any_name, command, running_hub

SIZES = (600, 6000)
RUNS = 5  # of which the quickest counts

Times = dict[str, float]


def exports(rows: int) -> tuple[bytes, bytes]:
    chance = random.Random(rows)
    names = [any_name(chance).replace(" ", ",") for _ in range(rows + rows // 20)]

    def export(tickets: range, is_newer: bool) -> bytes:
        lines = ["Order #,Attendee #,First Name,Last Name,Email,Quantity,Ticket Type,Attendee Status,Paid"]
        for at in tickets:
            name = names[at] + "e" * (is_newer and at % 10 == 1)
            status = "Refunded" if is_newer and at % 20 == 0 else "Attending"
            lines.append(f"{at // 2},{at},{name},g{at}@example.org,1,Player,{status},25.00")
        return "\n".join(lines).encode()

    return export(range(rows), is_newer=False), export(range(len(names)), is_newer=True)


def _ms(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - began)


def measure(rows: int, data: Path) -> Times:
    older, newer = exports(rows)
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with running_hub(data) as hub:

        def post(path: str, body: bytes, kind: str = "application/x-bunco-file") -> None:
            with phone.open(Request(hub.url + path, body, {"Content-Type": kind})) as answer:
                answer.read()

        post("/api/sign-in", json.dumps({"code": hub.code}).encode(), "application/json")
        post("/api/guest-list", b"Name\nAda")  # so that loading the readers is not timed
        times = {
            "preview": _ms(partial(post, "/api/guest-list", older)),
            "import": _ms(partial(post, "/api/guest-list?add=true", older)),
            "preview of an update": _ms(partial(post, "/api/guest-list", newer)),
            "update": _ms(partial(post, "/api/guest-list?add=true", newer)),
        }
    (file := data / "guests.csv").write_bytes(older)
    line = command("bunco-hub", "guests", file)
    return times | {"bunco-hub guests": _ms(partial(subprocess.run, line, check=True, capture_output=True))}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        runs = [[measure(rows, Path(folder, f"{rows}-{run}")) for rows in SIZES] for run in range(RUNS)]
    print(f"{'in ms, at rows:':24}{''.join(f'{rows:7}' for rows in SIZES)}")
    ratios = {}
    for name in runs[0][0]:
        short, long = (min(times[name] for times in of_one_size) for of_one_size in zip(*runs, strict=True))
        print(f"{name:24}{short:7.0f}{long:7.0f}")
        ratios[name] = round(long / short, 1)
    print(json.dumps(ratios))


if __name__ == "__main__":
    main()
