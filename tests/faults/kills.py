"""SIGKILLs hub, table or broker at random moments of play: `python -m tests.faults.kills [HOW_MANY] [BROKER]`.

The table is a process with the real station, journal and link. Only its camera is made up: it sees a throw every
50 ms, and writes each to a file once the table has counted it.
"""

import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil

from tests.helpers.programs import Program, RunningHub, until

ROUND_THROWS = 400


def table(folder, code):
    from pi_node.station import Sight, Station
    from pi_node.vision.reading.dice import Die
    from pi_node.vision.throws import Throw
    from plumbing.files import private_folder
    from plumbing.link import Link, Login

    login = Login.parse(code)
    station = Station(private_folder(Path(folder, "table")), login.user, partial(Link, login))
    with Path(folder, "confirmed").open("a", buffering=1) as confirmed:
        while True:
            time.sleep(0.05)
            station.step(time.monotonic)
            if station.table.in_play and station.table.score.dice:
                values = [random.randint(1, 6) for _ in range(station.table.score.dice)]
                station.inbox.put(
                    Sight(Throw(tuple(Die(0, 0, 30, v, True, (0, 0), 1, False) for v in values)), "still", None)
                )
                known = {entry.id for entry in station.table.sheet}
                station.step(time.monotonic)
                confirmed.writelines(f"{e.id}\n" for e in station.table.sheet if e.kind == "roll" and e.id not in known)


class Victims:
    def __init__(self, folder, broker):
        self.folder, self.programs = folder, []
        self.hub = RunningHub(self._start, folder / "hub", broker)
        self.host, self.code = self.hub.host(), self.hub.pair()
        self.host.do("change_rules", round_ends="host", length={"count": 99, "unit": "sets"})
        self.host.do("add_players", names="Linda\nPat\nRosa\nBev")
        self.host.do("ring", round=1, does="start")
        self.start_table()

    def _start(self, name, *arguments):
        self.programs.append(Program(self.folder / f"output-{len(self.programs)}", name, *arguments))
        return self.programs[-1]

    def start_table(self):
        self.table = subprocess.Popen([sys.executable, "-m", "tests.faults.kills", "table", self.folder, self.code])

    @property
    def confirmed(self):
        with suppress(FileNotFoundError):
            return (self.folder / "confirmed").read_text().split("\n")[:-1]
        return []

    def sheet(self):
        number = self.host.view("board")["now"]["round"]
        return number, [play["id"] for play in self.host.view(f"sheet/{number}/1")["sheet"]["plays"]]

    def wait_for_play(self):
        """Until a throw made from now on has reached the hub."""
        before = len(self.confirmed)
        until(lambda: set(self.confirmed[before:]) & set(self.sheet()[1]))

    def kill(self, victim):
        """Returns the seconds from starting it again until play goes on."""
        if victim == "broker":
            (broker,) = psutil.Process(self.hub.program.process.pid).children()
            broker.kill()
        else:
            process = self.table if victim == "table" else self.hub.program.process
            process.kill()
            process.wait()
        began = time.monotonic()
        if victim == "table":
            self.start_table()
        elif victim == "hub":
            self.hub.start()
            assert self.host.view("board")["now"]["sounded"] is None, "the buzzer replayed"
        self.wait_for_play()
        return time.monotonic() - began

    def next_round_if_long(self):
        number, plays = self.sheet()
        if len(plays) > ROUND_THROWS:
            self.host.do("ring", round=number, does="end")
            self.host.do("go_on", round=number)
            until(
                lambda: (
                    self.host.request("/api/command", {"do": "ring", "round": number + 1, "does": "start"})[0] == 200
                )
            )
            self.wait_for_play()

    def close(self):
        self.table.kill()
        self.table.wait()
        for program in self.programs:
            program.stop()
            assert "Traceback" not in program.said, program.said


def kill_often(folder, kills, broker, seed=0):
    chance, resumed = random.Random(seed), []
    victims = ["hub", "table", "broker"] if broker == "mosquitto" else ["hub", "table"]
    with closing(Victims(folder, broker)) as kit:
        kit.wait_for_play()
        for number in range(kills):
            time.sleep(chance.uniform(0, 0.3))
            resumed.append(kit.kill(victims[number] if number < len(victims) else chance.choice(victims)))
            kit.next_round_if_long()
        confirmed = kit.confirmed
        kit.wait_for_play()
    with closing(sqlite3.connect(folder / "hub" / "nights.sqlite")) as database:
        facts = database.execute("SELECT fact FROM facts WHERE kind = 'entered'")
        stored = Counter(
            entry["id"] for (fact,) in facts for entry in json.loads(fact)["entries"] if entry["kind"] == "roll"
        )
    return {
        "kills": kills,
        "throws": len(confirmed),
        "lost": sum(not stored[id_] for id_ in confirmed),
        "doubled": sum(times > 1 for times in stored.values()),
        "slowest_resume_s": round(max(resumed), 1),
    }


if __name__ == "__main__":
    if sys.argv[1:2] == ["table"]:
        table(*sys.argv[2:])
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(kill_often(Path(scratch), int([*sys.argv, 200][1]), [*sys.argv[2:], "mosquitto"][0])))
