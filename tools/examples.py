"""The examples in the protocol pages, overheard from a real table and hub: `uv run python -m tools.examples`."""

import json
import re
import tempfile
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from bunco.messages import ALIVE_TOPIC
from bunco.model import Frozen
from firmware import patterns
from hub.devices.lamps import lamp_line
from hub.mqtt.rights import RIGHTS
from hub.room.room import Room
from hub.store.log import Log
from pi_node.station import Station
from plumbing.link import Connected, Login, Received
from plumbing.pairing import Pairing, Wifi
from simulator.party import NAMES, Clock
from tests.helpers.films import filmed_throw
from tests.helpers.host import AtTheRoom

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [DOCS / "mqtt.md", DOCS / "serial.md"]
LOGIN = Login("192.168.1.20", 1883, "table-1", "PASSWORD", "bunco.local")


class Wire:
    """Carries messages between one table and the hub, and remembers them."""

    connected = True

    def __init__(self) -> None:
        self.said: list[tuple[str, Frozen]] = []
        self.flying: list[tuple[str, bytes]] = []

    def send(self, topic: str, message: Frozen) -> None:
        self.said.append((topic, message))
        self.flying.append((topic, message.model_dump_json().encode()))

    def close(self) -> None:
        pass

    def first(self, topic: str, having: Callable[[Any], object] = lambda _message: True) -> str:
        """As JSON with one line for each field, or for each field of a long one."""
        message = next(message for sent_on, message in self.said if sent_on.endswith(topic) and having(message))
        return _laid_out(json.loads(message.model_dump_json()))


def _laid_out(value: object, indent: str = "") -> str:
    if isinstance(value, dict) and "keep_dice" in value:  # the other rules have a page of their own
        return f'{{"keep_dice": {json.dumps(value["keep_dice"])}, …}}'
    if isinstance(value, str) and len(value) > 80:
        return json.dumps(f"{value[:24]}…", ensure_ascii=False)
    if len(line := json.dumps(value)) <= 100 or not isinstance(value, dict):
        return line
    fields = (f'{indent}  "{name}": {_laid_out(field, indent + "  ")}' for name, field in value.items())
    return "{\n" + ",\n".join(fields) + f"\n{indent}}}"


def _play(room: Room, station: Station, wire: Wire, clock: Clock) -> dict[str, str]:
    """Round 1 at two tables, the second on paper. Returns the line for the lamps at each stage."""

    def settle() -> str:
        clock.now_s += 2
        room.tick()
        station.step(clock)
        while wire.flying:
            topic, payload = wire.flying.pop(0)
            if "/from/" in topic:
                room.receive(topic, payload)
            else:
                station.inbox.put(Received(topic, payload))
            station.step(clock)
        return lamp_line(room.night)

    def do(what: str, **details: object) -> str:
        AtTheRoom(room).do(what, **details)
        return settle()

    station.inbox.put(Connected())
    do("add_players", names="\n".join(NAMES[:8]))
    lines = {"Linda rolls at table 1": do("ring", round=1, does="start")}
    for frame, frame_s in filmed_throw([1, 1, 1]):
        station.look(frame, frame_s)
    lines["Her Bunco wins it"] = settle()
    station.inbox.put("bell")
    settle()
    lines["Everyone moves"] = do("type_result", round=1, table=2, result={"winner": "them"})
    return lines


def examples() -> dict[str, str]:
    wire, clock, tokens = Wire(), Clock(), (f"token-{number}" for number in count(1))
    with (
        patch("secrets.token_urlsafe", lambda _length: next(tokens)),
        patch("pi_node.station.fingerprint", lambda _data: "5c1e07a9b3f2"),
        tempfile.TemporaryDirectory() as folder,
        closing(Log(Path(folder, "log"))) as log,
        closing(Room(log, clock)) as room,
        closing(Station(Path(folder), LOGIN.user, lambda *_: wire)) as station,
    ):
        room.send = wire.send
        lines = _play(room, station, wire, clock)
    assert all(map(patterns.parse, lines.values()))
    return {
        "alive": wire.first(ALIVE_TOPIC),
        "report": wire.first("report", lambda report: report.current and report.current.entries),
        "assignment": wire.first("to/table-1", lambda assignment: assignment.briefing.sheet),
        "ring": wire.first("ring"),
        "picture": wire.first("picture"),
        "pairing": Pairing(LOGIN, Wifi(name="Our Wi-Fi", key="ITS PASSWORD")).code,
        "rights": RIGHTS.strip(),
        "lamps": "\n".join(f"{line:20}# {words}" for words, line in lines.items()),
    }


def filled(page: str, made: dict[str, str]) -> str:
    """The page with each example written afresh in the code block below its mark."""
    return re.sub(r"(?s)(<!-- made: (\w+) -->\n```\w*\n).*?```", lambda at: f"{at[1]}{made[at[2]]}\n```", page)


if __name__ == "__main__":
    made = examples()
    for path in PAGES:
        path.write_text(filled(path.read_text(encoding="utf-8"), made), encoding="utf-8")
