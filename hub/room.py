"""The one owner of the night. Buttons, MQTT and pages hand it values on the event loop; it commits, then tells."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bunco import messages
from bunco.cards import credited
from bunco.messages import MalformedError, Report, Ring
from bunco.model import Frozen, Phase
from hub import facts, referee
from hub.devices import Devices
from hub.facts import Fact
from hub.log import Log, NotSavedError
from hub.night import Night, TableRound
from plumbing import TroubleError

log = logging.getLogger(__name__)

CELEBRATION_S = 4.0


@dataclass(frozen=True)
class Celebration:
    roll: str
    table: TableRound
    name: str | None
    until_s: float


class Room:
    night: Night

    def __init__(self, record: Log, clock: Callable[[], float]) -> None:
        # The ways out. Whoever puts the hub together replaces them.
        self.send: Callable[[str, Frozen], object] = lambda _topic, _message: None
        self.announce: Callable[[Phase], None] = lambda _phase: None
        self.changed: Callable[[], None] = lambda: None

        self.devices = Devices(lambda topic, message: self.send(topic, message))
        self.celebration: Celebration | None = None
        self.trouble: str | None = None
        self._record, self._clock = record, clock
        self._complaints: dict[str, str] = {}
        at_s = None
        for fact, at_s in record.latest_night():
            self._apply(fact, at_s)
        self._offset_s = (at_s or 0) - clock()  # the night's clock stands still while the hub is off
        self.commit(referee.open_night(None) if at_s is None else [])

    @property
    def now_s(self) -> float:
        return self._clock() + self._offset_s

    def commit(self, new: Sequence[Fact]) -> None:
        """Store facts and all that follows from them. Nothing is shown or sounded that was not saved."""
        stored = False
        try:
            while new := new or referee.follow_up(self.night, self.now_s):
                now_s = self.now_s
                self._record.append(new, now_s)
                stored, self.trouble = True, None
                for fact in new:
                    self._apply(fact, now_s)
                    self._mark(fact)
                new = []
        except NotSavedError as error:
            if self.trouble is None:
                log.error("%s", error)
                self.trouble = str(error)
                self.changed()
            raise
        finally:
            if stored:
                self.devices.tell_news(self.night)
                self.changed()

    def tick(self) -> None:
        with suppress(NotSavedError):
            self.commit([])
        over = self.celebration is not None and self.now_s > self.celebration.until_s
        if over:
            self.celebration = None
        if self.devices.beat(self.now_s) or over:
            self.changed()

    def press_bell(self) -> None:
        with suppress(TroubleError):  # a bell has no way to answer; it just does not ring
            night = self.night
            self.commit(referee.ring(night, night.round, "start" if night.phase == "seating" else "end", self.now_s))

    def receive(self, topic: str, payload: bytes) -> None:
        device, _, subject = topic.removeprefix("bunco/from/").partition("/")
        if device not in self.night.numbers:
            return
        try:
            if subject == "report":
                self._take_report(device, messages.decode(Report, payload))
            elif subject == "ring":
                self.commit(referee.table_rings(self.night, device, messages.decode(Ring, payload), self.now_s))
        except MalformedError as error:
            if self._complaints.get(device) != str(error):  # a broken table repeats itself every two seconds
                self._complaints[device] = str(error)
                log.warning("Ignored a malformed message from %s: %s.", device, error)
        except TroubleError:
            pass  # a ring that came too soon, or entries that were not saved and will be sent again

    def _take_report(self, device: str, report: Report) -> None:
        revision = self.night.revision
        for written in (*report.late, report.current):
            if written and (new := referee.enter(self.night, device, written)):
                self.commit(new)
        just_told = self.night.revision != revision and device in self.devices.present
        if self.devices.hear(self.night, device, report, self.now_s, just_told):
            self.changed()

    def _apply(self, fact: Fact, at_s: float) -> None:
        if isinstance(fact, facts.Opened):
            self.night = Night(fact)
        self.night.apply(fact, at_s)

    def _mark(self, fact: Fact) -> None:
        """Sound and celebrate what has just happened, which a replay never does."""
        if isinstance(fact, facts.Phased):
            self.announce(fact.phase)
        elif isinstance(fact, facts.Entered) and fact.round == self.night.round:
            table, latest = self.night.tables[fact.table - 1], fact.entries[-1]
            roll = table.score.rolls[-1] if table.score.rolls else None
            thrown = {entry.entry if entry.kind == "fix" else entry.id for entry in fact.entries}
            if roll and roll.kind == "bunco" and roll.id in thrown:
                name = self.night.name(credited(table.seats, roll.seat))
                self.celebration = Celebration(roll.id, table, name, self.now_s + CELEBRATION_S)
            elif self.celebration and latest.kind == "void" and latest.entry == self.celebration.roll:
                self.celebration = None
