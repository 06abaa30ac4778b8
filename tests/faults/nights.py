"""Whole nights on a bad network, on the real table and hub: `python -m tests.faults.nights [HOW_MANY] [FIRST_SEED]`.

Messages are lost, repeated, delayed and reordered. Hub and tables restart, and a card is copied. Phones go
out of reach across bells and are replaced, and the host corrects, and restores backups. Only the network, the camera
and the phones' pages are made up; the databases are real.
"""

import heapq
import json
import multiprocessing
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from bunco.messages import ALIVE_TOPIC, topic_to
from bunco.model import new_token
from bunco.rules import PRESETS
from bunco.sheet import Roll
from hub.room.room import Room
from hub.store.log import FACT, Log
from pi_node.station import Sight, Station
from pi_node.vision.reading.dice import Die
from pi_node.vision.throws import Throw
from plumbing import TroubleError
from plumbing.files import private_folder
from plumbing.link import Connected, Received
from tests.faults.phones import ScoringPhone
from tests.helpers.host import AtTheRoom
from tests.helpers.lone_room import restore_own_backup

STEP_S = 0.5
MISHAPS = [
    *"hub restore table table away away spare copy".split(),
    *"phone phone phone_away phone_away back".split(),
    *"fix void insert result take_back".split(),
]
MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class Wire:
    """In a table's place of the MQTT link."""

    connected = True

    def __init__(self, night, device):
        self.send = lambda topic, message: night.carry(device, "hub", topic, message)

    def close(self):
        pass


class BadNight(AtTheRoom):
    def __init__(self, seed, folder):
        self.chance, self.folder, self.now_s, self.stormy = random.Random(seed), folder, 0.0, True
        self.flying, self.order, self.cut_off = [], count(), {}
        self.confirmed = {}  # each throw that a table showed as counted: its lease, and the roll
        self.stations, self.room, self.phones, self.counts = {}, None, [], Counter()
        self.copies, self.copies_throws = {}, set()
        self.stored, self.rows_read = [], 0  # the facts so far, since a restore rewrites those about leases
        self.loss = self.chance.uniform(0, 0.3)
        self.start_hub()
        tables = self.chance.randint(1, 3)
        self.do("choose_preset", preset=self.chance.choice(list(PRESETS)))
        self.do("change_rules", goal=5, round_ends="head_goal", hub_rings=self.chance.random() < 0.3)
        self.do(
            "add_players",
            names="\n".join(f"Player {'ABCDEFGHIJKL'[n]}" for n in range(4 * tables - self.chance.randint(0, 2))),
        )
        self.do("last_round", round=3)
        for number in range(1, tables + 2):  # one is a spare
            self.start_table(f"table-{number}")

    def clock(self):
        return self.now_s

    def start_hub(self):
        self.log = Log(self.folder / "nights.sqlite")
        self.room = Room(self.log, self.clock)
        self.room.send = lambda topic, message: [
            self.carry("hub", to, topic, message)
            for to, station in (self.stations | self.copies).items()
            if topic in (ALIVE_TOPIC, topic_to(station.device))
        ]

    def stop_hub(self):
        self.room.close()
        self.log.close()

    def start_table(self, device):
        self.stations[device] = self.station(device, device)

    def station(self, name, device):
        station = Station(private_folder(self.folder / name), device, lambda *_: Wire(self, name))
        station.inbox.put(Connected())
        return station

    def start_a_copy(self, device):
        name = f"copy-{self.counts['copy']}"
        shutil.copytree(self.folder / device, self.folder / name)
        self.copies[name] = self.station(name, device)

    def switch_the_copies_off(self):
        """Before and after a night's play, whichever Pi is on by itself may be the table."""
        fingerprints = [station.fingerprint.encode() for station in self.copies.values()]
        self.flying = [each for each in self.flying if not any(pi in each[-1] for pi in fingerprints)]
        heapq.heapify(self.flying)
        while self.copies:
            self.copies.popitem()[1].close()

    def read_the_log(self):
        rows = self.log.database.execute("SELECT fact FROM facts ORDER BY seq LIMIT -1 OFFSET ?", [self.rows_read])
        new = [FACT.validate_json(text) for (text,) in rows]
        self.rows_read += len(new)
        return new

    def restore(self):
        """What it stores about leases is left out of the judging: they must all be as they were."""
        self.stored += self.read_the_log()
        restore_own_backup(self.room)
        self.stored += [fact for fact in self.read_the_log() if fact.kind != "leased"]

    def carry(self, sender, receiver, topic, message):
        chance, away = self.chance, max(self.cut_off.get(sender, 0), self.cut_off.get(receiver, 0)) > self.now_s
        copies = 1 if not self.stormy else 0 if away or chance.random() < self.loss else chance.choice([1, 1, 1, 2])
        for _ in range(copies):
            delay_s = chance.choice([0, 0, 0, 1, 8]) * chance.random() * self.stormy
            heapq.heappush(
                self.flying,
                (self.now_s + delay_s, next(self.order), receiver, topic, message.model_dump_json().encode()),
            )

    def _command(self, table, body):
        """On such a night a refusal is nothing unusual."""
        self.refused = True
        with suppress(TroubleError):
            super()._command(table, body)
            self.refused = False

    def step(self):
        self.now_s += STEP_S
        if self.copies and (self.night.ended or not self.night.started):
            self.switch_the_copies_off()
        for _ in range(2):
            while self.flying and self.flying[0][0] <= self.now_s:
                _, _, receiver, topic, payload = heapq.heappop(self.flying)
                if receiver == "hub":
                    self.room.receive(topic, payload)
                elif station := (self.stations | self.copies).get(receiver):
                    station.inbox.put(Received(topic, payload))
            for station in (self.stations | self.copies).values():
                station.step(self.clock)
        self.room.tick()

    def play_at(self, station):
        table, chance = station.table, self.chance
        if table.must_ring or (table.briefing and table.briefing.phase == "seating" and table.briefing.terms.head):
            station.inbox.put("bell")
        elif table.in_play and table.score.dice and chance.random() < 0.6:
            if chance.random() < 0.06:
                station.inbox.put(chance.choice(["undo", "pass"]))
                return
            dice = tuple(Die(0, 0, 30, chance.randint(1, 6), True, (0, 0), 1, False) for _ in range(table.score.dice))
            before, lease = len(table.sheet), table.briefing.lease
            station.inbox.put(Sight(Throw(dice, "A die is cocked" if chance.random() < 0.05 else None), "still", None))
            station.step(self.clock)
            thrown = {entry.id: (lease, entry) for entry in table.sheet[before:] if isinstance(entry, Roll)}
            if station in self.copies.values():
                self.copies_throws.update(thrown)
            else:
                self.confirmed |= thrown

    def play_on_phones(self):
        for phone in self.phones:
            phone.step()
        for table in self.night.tables:
            if table.by_phone and table.calls_for_bell and self.night.phase == "playing":
                self.at_table(table.number, "ring", round=table.round, does="end")
        if self.chance.random() < 0.2:
            self.place_held_taps()

    def place_held_taps(self):
        """By someone who remembers. If the hub says that some came after play had closed, she leaves them all out."""
        made_in = {id_: tap.made_in for phone in self.phones for id_, tap in phone.made.items()}
        for number in self.night.held.tables:
            rounds = {tap.id: made_in[tap.id] for tap in self.night.held.at(number)}
            self.do("place_taps", table=number, id=new_token(), rounds=rounds)
            self.counts["left_out" if self.refused else "placed"] += len(rounds)
            if self.refused:
                self.do("place_taps", table=number, id=new_token(), rounds=dict.fromkeys(rounds))

    def mishap(self):
        chance, night = self.chance, self.room.night
        device, round_number = chance.choice(list(self.stations)), chance.randint(1, night.round)
        table = chance.choice(night.rounds[round_number - 1])
        at = {"round": round_number, "table": table.number, "id": new_token()}
        kind = chance.choice(MISHAPS)
        self.counts[kind] += 1
        if kind == "hub":
            self.stop_hub()
            self.cut_off["hub"] = self.now_s + chance.uniform(0, 8)
            self.start_hub()
        elif kind == "table":
            self.stations[device].close()
            self.start_table(device)
        elif kind == "away":
            self.cut_off[device] = self.now_s + chance.uniform(2, 20)
        elif kind == "spare":
            self.do("number_device", device=device, number=table.number)
        elif kind == "phone":
            self.phones.append(ScoringPhone(self, table.number))
        elif kind == "phone_away":
            for phone in self.phones[-2:]:
                phone.away_until_s = self.now_s + chance.uniform(2, 60)
        elif kind == "restore":
            self.restore()
        elif kind == "copy":
            if night.started and device in night.claims:
                self.start_a_copy(device)
        elif kind == "back":
            self.do("release_phone", table=table.number)
        elif kind == "result":
            self.do("type_result", round=round_number, table=table.number, result={"winner": "them"})
        elif kind == "take_back":
            if night.started:
                self.do("take_back", round=night.started, what=chance.choice(["ring", "start"]))
        elif table.score.rolls:
            entry = chance.choice(table.score.rolls).id
            details = {
                "fix": {"entry": entry, "call": "one"},
                "void": {"entry": entry},
                "insert": {"before": entry, "call": "blank", "shift": True},
            }
            self.do(kind, **at, **details[kind])

    def play(self):
        for steps in count():
            night = self.room.night
            if night.phase == "prizes":
                break
            assert steps < 4000, "the night has stalled"
            self.stormy = steps < 500
            if self.stormy and self.chance.random() < 0.08:
                self.mishap()
            if self.chance.random() < 0.03:  # the host loses patience
                self.room.press_bell()
            if self.chance.random() < 0.03 and any(table.by_phone for table in night.tables):
                self.do("go_on", round=night.round)
            for table in night.tables if night.phase == "finishing" else ():
                if not table.device and self.room.night is night:
                    self.do("type_result", round=table.round, table=table.number, result={"winner": "us"})
            for station in (self.stations | self.copies).values():
                self.play_at(station)
            self.play_on_phones()
            self.step()
        self.stormy = False
        for _ in range(40):
            self.play_on_phones()
            self.step()
        self.place_held_taps()

    def judge(self):
        """From the stored facts alone, by a reading of leases that shares no code with the hub's."""
        held, stored, rounds = {}, Counter(), [0, 0]
        tapped = {id_: tap for phone in self.phones for id_, tap in phone.made.items() if tap.is_a_throw}
        for fact in self.stored + self.read_the_log():
            if fact.kind == "seated":
                rounds[0] = fact.round
            elif fact.kind == "phased" and fact.phase == "playing":
                rounds[1] = rounds[0]
            elif fact.kind == "taken_back":
                rounds = [rounds[1], rounds[1] - (fact.what == "start")]
            elif fact.kind == "leased":
                held[rounds[0], fact.table] = fact.lease
            elif fact.kind == "held":
                stored[fact.tap.id] += 1
            elif fact.kind == "entered":
                assert self.copies_throws.isdisjoint(entry.id for entry in fact.entries), "a copy's throw was taken"
                for id_ in (entry.id for entry in fact.entries if entry.id in tapped):
                    stored[id_] += 1
                    assert fact.round == tapped[id_].made_in, "a tap landed in another round"
                    assert held[fact.round, fact.table] == tapped[id_].lease, "a replaced scorer's tap was taken"
                for entry in (entry for entry in fact.entries if entry.id in self.confirmed):
                    stored[entry.id] += 1
                    assert self.confirmed[entry.id] == (held[fact.round, fact.table], entry), (
                        "a replaced scorer's throw was taken"
                    )
        assert max(stored.values(), default=1) == 1, "a throw is there twice"
        standing = [id_ for id_, (lease, _) in self.confirmed.items() if lease in held.values()]
        assert all(stored[id_] for id_ in standing), "a throw was lost"
        assert all(stored[id_] or tap.was_refused_at_once for id_, tap in tapped.items()), "a tap was lost"

        live, replayed = self.room.night, self.log.replay(self.log.spans()[-1], self.clock)
        assert (live.cards, live.seating) == (replayed.cards, replayed.seating), "a restart would change the standings"
        for device, station in self.stations.items():
            table = live.table_of(device)
            assert station.table.score == (table and table.score), "table and hub disagree"
            assert not station.table.report([]).late, "a table still holds a sheet"
        overruled = sum(not stored[id_] for id_ in self.confirmed)
        self.counts.update(throws=len(self.confirmed), overruled=overruled, taps=len(tapped))
        self.counts.update(copies_throws=len(self.copies_throws))
        return self.counts

    def close(self):
        for station in (self.stations | self.copies).values():
            station.close()
        self.stop_hub()


def bad_night(seed):
    with tempfile.TemporaryDirectory(dir=MEMORY) as folder, closing(BadNight(seed, Path(folder))) as night:
        try:
            night.play()
            return night.judge()
        except Exception as error:
            error.add_note(f"in the night of seed {seed}")
            raise


def main(nights=2000, first_seed=0):
    with multiprocessing.Pool() as pool:
        counts = sum(pool.imap_unordered(bad_night, range(first_seed, first_seed + nights), 10), Counter())
    print(json.dumps({"nights": nights, **counts}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
