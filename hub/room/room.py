"""The one owner of the night. Buttons, MQTT and pages hand it values on the event loop; it commits, then tells."""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bunco import messages
from bunco.messages import MalformedError, Report, Ring, Snapshot
from bunco.model import Frozen, Phase
from hub.commands import ceremony, referee, scorers, setup
from hub.mqtt.table_pis import Devices
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.store.log import Log, NotSavedError
from hub.store.throw_pictures import Pictures
from plumbing import TroubleError

log = logging.getLogger(__name__)

CELEBRATION_S = 7.0  # the Bunco, then the clothespin changing hands
EVENING_S = 12 * 3600


@dataclass(frozen=True)
class Celebration:
    roll: str
    table: TableRound
    player: int | None
    until_s: float


class Room:
    night: Night
    _offset_s: float

    def __init__(self, record: Log, clock: Callable[[], float]) -> None:
        # The ways out. Whoever puts the hub together replaces them.
        self.send: Callable[[str, Frozen], object] = lambda _topic, _message: None
        self.announce: Callable[[Phase], None] = lambda _phase: None
        self.changed: Callable[[], None] = lambda: None
        self.is_paired: Callable[[str], bool] = lambda _device: True

        self.record, self.pictures = record, Pictures(record.path.with_name("pictures"))
        self.devices = Devices(lambda topic, message: self.send(topic, message))
        self.celebration: Celebration | None = None
        self.sounded: tuple[Phase, float] | None = None  # the latest bell, and when
        self.trouble: str | None = None
        self._complaints: dict[str, str] = {}
        self._clock = clock
        if not record.spans():
            record.append(setup.first_night(), 0)
        self._take_up_latest_night()
        self.pictures.keep_only(self.night.id, over=self.night.phase == "prizes")
        self.tick()

    @property
    def now_s(self) -> float:
        return self._clock() + self._offset_s

    @property
    def begun_today(self) -> bool:
        """Whether round 1 started a short while ago, whatever date the night was given when it was set up."""
        return self.now_s - self._begun_s < EVENING_S

    def commit(self, new: Sequence[Fact]) -> None:
        """Store facts and all that follows from them. Nothing is shown or sounded that was not saved."""
        before, sheets = (self.night, self.night.shape), set[TableRound]()
        try:
            while new := new or referee.follow_up(self.night, self.devices.question_at):
                written = {self.night.sheet(f.round, f.table) for f in new if isinstance(f, facts.OnASheet)}
                self._store(new)
                sheets, new = sheets | written, []
                if before == (self.night, self.night.shape) and not any(t.winner or t.calls_for_bell for t in written):
                    break  # an ordinary throw, from which nothing follows
        except NotSavedError as error:
            if self.trouble is None:
                log.error("%s", error)
                self.trouble = str(error)
                self.changed()
            raise
        finally:
            reshaped = before != (self.night, self.night.shape)
            if reshaped or sheets:
                self.devices.tell_news(self.night, None if reshaped else [table.device for table in sheets])
                self.changed()

    def tick(self) -> None:
        with suppress(NotSavedError):
            self.commit([])
        over = self.celebration is not None and self.now_s > self.celebration.until_s
        if over:
            self.celebration = None
        if self.devices.beat(self.now_s, self.pictures.watched(self.now_s)) or over:
            self.changed()

    def press_bell(self) -> None:
        night = self.night
        with suppress(TroubleError):  # a bell has no way to answer; it just does not ring
            if night.phase == "prizes":
                self.commit(ceremony.press_bell(night))
            else:
                self.commit(referee.ring(night, night.round, "start" if night.phase == "seating" else "end"))

    def receive(self, topic: str, payload: bytes) -> None:
        device, _, subject = topic.removeprefix("bunco/from/").partition("/")
        if not self.is_paired(device):
            return
        try:
            if device not in self.night.numbers:  # only now, so that a code which nobody used claims no table
                self.commit(scorers.welcome(self.night, [device]))
            if subject == "report":
                self._take_report(device, messages.decode(Report, payload))
            elif subject == "ring":
                self.commit(referee.device_rings(self.night, device, messages.decode(Ring, payload)))
            elif subject == "picture":
                self._take_picture(device, messages.decode(Snapshot, payload))
        except MalformedError as error:
            if self._complaints.get(device) != str(error):  # a broken table repeats itself every two seconds
                self._complaints[device] = str(error)
                log.warning("Ignored a malformed message from %s: %s.", device, error)
        except TroubleError:
            pass  # a ring that came too soon, or entries that were not saved and will be sent again

    def restore(self, other_log: Path) -> None:
        """Its history takes the place of this hub's, whose tables keep their scorers."""
        before = self.night
        self.record.become(other_log)
        self._take_up_latest_night()
        phones = before.phones.items() if before.id == self.night.id else ()
        self.commit([facts.Numbered(devices=before.numbers), *(facts.PhoneScores(table=n, phone=p) for n, p in phones)])

    def close(self) -> None:
        self.pictures.keep_only(self.night.id, over=self.night.phase == "prizes")
        self.pictures.close()

    def _take_up_latest_night(self) -> None:
        self._begun_s = -math.inf  # how long the hub was off, nobody knows
        self._offset_s = self.record.latest_s() - self._clock()  # the night's clock stops while the hub is off
        self.night, self.celebration = self.record.replay(self.record.spans()[-1], lambda: self.now_s), None
        self.pictures.keep_only(self.night.id)

    def _take_report(self, device: str, report: Report) -> None:
        night = self.night
        asks_anew = self.devices.note_question(device, report)
        for written in (*report.late, report.current):
            if written and (new := scorers.enter(night, device, written)):
                self.commit(new)
        at_the_head = report.roll_off and night.tables and night.table_of(device) is night.tables[0]
        if report.roll_off and at_the_head and (new := ceremony.roll_off(night, *report.roll_off)):
            self.commit(new)
        if self.devices.hear(night, device, report) or asks_anew:
            self.changed()

    def _take_picture(self, device: str, snapshot: Snapshot) -> None:
        if snapshot.of is None:
            self.pictures.take_live(device, snapshot.jpeg)
        elif (
            (table := self.night.leases.get(snapshot.of[0]))
            and table.device == device
            and snapshot.of[1] in table.lines
        ):
            self.pictures.keep(table, snapshot.of[1], snapshot.jpeg)
            self.changed()

    def _store(self, new: Sequence[Fact]) -> None:
        now_s = self.now_s
        self.record.append(new, now_s)
        self.trouble = None
        if new[0].kind == "opened":
            self._take_up_latest_night()
            return
        for fact in new:
            self.night.apply(fact, now_s, self.night.revision + 1)
            self._mark(fact, now_s)

    def _mark(self, fact: Fact, now_s: float) -> None:
        """Sound and celebrate what has just happened, which neither a replay nor a correction does."""
        if fact.kind == "phased" and fact.phase in ("playing", "finishing"):
            self.sounded = fact.phase, now_s
            self._begun_s = now_s if (fact.phase, self.night.round) == ("playing", 1) else self._begun_s
            self.announce(fact.phase)
        elif fact.kind == "entered" and fact.round == self.night.round:
            table, party = self.night.tables[fact.table - 1], self.celebration
            roll = table.score.rolls[-1] if table.score.rolls else None
            thrown = {entry.entry if entry.kind == "fix" else entry.id for entry in fact.entries}
            if roll and roll.kind == "bunco" and roll.id in thrown and fact.by != "host":
                player = table.roller_of(roll.id, roll.seat)
                self.celebration = Celebration(roll.id, table, player, now_s + CELEBRATION_S)
            elif party and party.table is table:
                stands = any(each.id == party.roll and each.kind == "bunco" for each in table.score.rolls)
                self.celebration = party if stands else None
