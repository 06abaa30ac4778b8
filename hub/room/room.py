"""The one owner of the night. Buttons, MQTT and pages hand it values on the event loop; it commits, then tells."""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from bunco import messages
from bunco.messages import MalformedError, Report, Ring, Snapshot
from bunco.model import Frozen, Phase
from bunco.troubles import Trouble
from hub.commands import ceremony, referee, scorers, setup
from hub.mqtt.table_pis import TablePis
from hub.night import facts
from hub.night.applying import apply
from hub.night.counted_ceremony import restated_before
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound
from hub.room.celebration import Celebration, after_entries
from hub.room.clock import RoomClock
from hub.room.scoring_phones import ScoringPhones
from hub.store.log import Log, NotSavedError
from hub.store.throw_pictures import ThrowPictures
from hub.tracking import Tracked, TrackedDict
from plumbing import TroubleError

log = logging.getLogger(__name__)

EVENING_S = 12 * 3600


class Sounded(NamedTuple):
    phase: Phase
    at_s: float


class Room(Tracked):
    # The ways out. Whoever puts the hub together replaces them.
    send: Callable[[str, Frozen], object]
    announce: Callable[[Phase], None]
    is_paired: Callable[[str], bool]

    record: Final[Log]
    clock: Final[RoomClock]
    pis: Final[TablePis]
    phones: Final[ScoringPhones]
    throw_pictures: Final[ThrowPictures]
    night: Night
    celebration: Celebration | None = None
    sounded: Sounded | None = None  # the latest bell
    trouble: Trouble | None = None
    _begun_s: float = -math.inf  # when round 1 started
    _complaints: Final[TrackedDict[str, str]]

    def __init__(self, record: Log, monotonic: Callable[[], float]) -> None:
        self.send = lambda _topic, _message: None
        self.announce = lambda _phase: None
        self.is_paired = lambda _device: True
        self.record = record
        self.clock = RoomClock(monotonic)
        self.pis = TablePis(lambda: self.night, self.clock, lambda topic, message: self.send(topic, message))
        self.phones = ScoringPhones(self.clock)
        self.throw_pictures = ThrowPictures(record.path.with_name("pictures"))
        self._complaints = TrackedDict()
        self.take_up_latest_night()
        self.throw_pictures.keep_only(self.night.id, over=self.night.ended)
        self.tick()

    @property
    def now_s(self) -> float:
        return self.clock()

    @property
    def begun_today(self) -> bool:
        """Whether round 1 started a short while ago, whatever date the night was given when it was set up."""
        return self.now_s - self._begun_s < EVENING_S

    def commit(self, new: Sequence[Fact]) -> None:
        """Store facts and all that follows from them. Nothing is shown or sounded that was not saved."""
        try:
            if new:
                self._store(restated_before(self.night, new))
            if not (new and all(map(self._is_an_ordinary_throw, new))):
                while following := referee.follow_up(self.night, self.pis.may_be_asking):
                    self._store(following)
        except NotSavedError as error:
            if self.trouble is None:
                log.error("%s", error)
            self.trouble = error.trouble
            raise
        finally:
            self.pis.tell_news()

    def tick(self) -> None:
        self.clock.tick()
        self.phones.give_up_on_the_silent()
        with suppress(TroubleError):  # the host is told in other ways, and the hub must go on
            self.commit(scorers.bells_for_sleepers(self.night, self._has_dozed_off))
        if self.celebration and self.now_s > self.celebration.until_s:
            self.celebration = None
        self.pis.beat(self.throw_pictures.watched(self.now_s))

    def press_bell(self) -> None:
        night = self.night
        with suppress(TroubleError):  # a bell has no way to answer; it just does not ring
            if night.may(Act.REVEAL):
                self.commit(ceremony.press_bell(night))
            else:
                self.commit(referee.ring(night, night.round, "start" if night.may(Act.START) else "end"))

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
                self._take_ring(device, messages.decode(Ring, payload))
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
        self.take_up_latest_night()
        self.commit(scorers.carried_over(before, self.night))

    def close(self) -> None:
        self.throw_pictures.keep_only(self.night.id, over=self.night.ended)
        self.throw_pictures.close()

    def take_up_latest_night(self) -> None:
        if not self.record.spans():
            self.record.append(setup.first_night(), 0)
        self._begun_s = -math.inf  # how long the hub was off, nobody knows
        self.night = self.record.replay(self.record.spans()[-1], self.clock.going_on_from(self.record.latest_s()))
        self.night.reseatings = ()  # its clock has stood still, so no age can be measured back beyond now
        self.celebration = None
        self.throw_pictures.keep_only(self.night.id)

    def _is_an_ordinary_throw(self, fact: Fact) -> bool:
        """Nothing follows from one, so the other tables need not be looked at."""
        if not isinstance(fact, facts.OnASheet):
            return False
        table = self.night.sheet(fact.round, fact.table)
        return not (table.winner or table.calls_for_bell)

    def _has_dozed_off(self, table: TableRound) -> bool:
        return self.sounded is not None and self.phones.has_dozed_off(table, self.sounded.at_s)

    def _admits(self, device: str, pi: str | None) -> bool:
        """A device is one Pi, however many have its pairing."""
        if pi is None:
            return True
        if scorers.is_a_copy(self.night, device, pi, the_known_one_is_there=self.pis.condition(device) is not None):
            self.pis.refuse_copy(device, pi)
            return False
        if claim := scorers.claim(self.night, device, pi):
            self.commit(claim)
        return True

    def _take_ring(self, device: str, ring: Ring) -> None:
        if self._admits(device, ring.pi):
            self.commit(referee.device_rings(self.night, device, ring))

    def _take_report(self, device: str, report: Report) -> None:
        if not self._admits(device, report.pi):
            return
        night = self.night
        has_stopped_asking = self.pis.note_question(device, report)
        for written in (*report.late, report.current):
            if written and (new := scorers.enter(night, device, written, report.ages_s)):
                self.commit(new)
        if has_stopped_asking:
            self.commit([])  # the round may have been waiting only for that
        if report.roll_off and (table := night.table_of(device)) and table.number == 1:
            self.commit(ceremony.roll_off(night, *report.roll_off))
        self.pis.answer(device, report)

    def _take_picture(self, device: str, snapshot: Snapshot) -> None:
        if snapshot.of is None:
            self.throw_pictures.take_live(device, snapshot.jpeg)
            return
        lease, entry = snapshot.of
        table = self.night.leases.get(lease)
        if table and table.device == device and entry in table.lines:
            self.throw_pictures.keep(table, entry, snapshot.jpeg)

    def _store(self, new: Sequence[Fact]) -> None:
        """Facts are applied before they are committed, so that none is stored which a restart could not apply."""
        night, celebration = self.night, self.celebration
        at_s, revision = night.clock(), night.revision
        try:
            self.record.append(new, at_s, partial(self._apply, at_s))
        except TroubleError:
            self.celebration = celebration
            if night.revision != revision:
                self.night = self.record.replay(self.record.spans()[-1], night.clock)
            raise
        self.trouble = None
        if any(isinstance(fact, facts.Opened) for fact in new):
            self.take_up_latest_night()
            return
        for fact in new:
            self._sound(fact, self.now_s)

    def _apply(self, at_s: float, new: Sequence[Fact]) -> None:
        night = self.night
        for fact in new:
            if isinstance(fact, facts.Opened):
                night = Night(fact, night.clock, lambda _round, _table: ())  # only a trial, until it is stored
            apply(night, fact, at_s, night.revision + 1)
            if isinstance(fact, facts.Entered):
                self.celebration = after_entries(self.celebration, night, fact, self.now_s)
        _ = night.cards  # sheets are scored only when something asks

    def _sound(self, fact: Fact, now_s: float) -> None:
        """Only what has just happened does, and never a replay."""
        if isinstance(fact, facts.Phased) and fact.phase in ("playing", "finishing"):
            self.sounded = Sounded(fact.phase, now_s)
            self.announce(fact.phase)
            if fact.phase == "playing" and self.night.round == 1:
                self._begun_s = now_s
