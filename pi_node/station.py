"""A table put together: frames, presses and MQTT come in from their threads, and one loop acts on them."""

import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from gpiozero import Factory

from bunco import messages
from bunco.messages import (
    ALIVE_TOPIC,
    HEARTBEAT_S,
    SILENCE_S,
    Alive,
    Assignment,
    MalformedError,
    Report,
    Ring,
    Snapshot,
)
from bunco.model import Frozen
from bunco.troubles import Trouble
from pi_node.display import display
from pi_node.fingerprint import fingerprint
from pi_node.journal import open_journal
from pi_node.panel import Gesture, Panel
from pi_node.screen import screen
from pi_node.table import Sound, Table
from pi_node.vision import snapshots
from pi_node.vision.lookout import Lookout
from pi_node.vision.nets import Picture
from pi_node.vision.throws import Throw
from pi_node.vision.watching.watcher import Activity
from plumbing.link import Connected, News, Received, Refused
from plumbing.pins import PINS, Pins

log = logging.getLogger(__name__)

LIVE_VIEW_S = 0.5
LONGEST_GAP_S = 1.0  # between two frames. A longer one could hide a whole throw.

Scene = tuple[Picture, list[tuple[float, float]]]  # a frame, and the tray's outline in it


class Line(Protocol):
    """To the hub: MQTT from a Pi, or a pipe from a table that the hub runs itself."""

    @property
    def connected(self) -> bool: ...

    def send(self, topic: str, message: Frozen) -> None: ...

    def close(self) -> None: ...


Connect = Callable[[list[str], Callable[[News], None]], Line]  # given the topics to hear, and whom to tell


class Timing(NamedTuple):
    """Of a live camera's frame, which may be looked at long after it was taken."""

    taken_s: float
    told_all_s: float  # up to when every earlier throw had been reported


@dataclass(frozen=True)
class Sight:
    throw: Throw | None
    activity: Activity
    trouble: Trouble | None
    scene: Scene | None = field(default=None, compare=False)
    timing: Timing | None = field(default=None, compare=False)


def _is_news(report: Report, sent: Report | None) -> bool:
    """That the hub's answer has arrived is no news to the hub, and can wait for the next heartbeat."""
    if not (sent and sent.current and report.current) or not set(report.current.entries) <= set(sent.current.entries):
        return report != sent
    answered = {"revision": sent.revision, "points": sent.points, "current": sent.current}
    return report.current.lease != sent.current.lease or report.model_copy(update=answered) != sent


class Station:
    def __init__(
        self,
        data: Path,
        device: str,
        connect: Connect,
        pins: Factory | None = None,
        bus: Callable[[], object] | None = None,
        clips: Path | None = None,
        wiring: Pins = PINS,
        switch_off: Callable[[], None] | None = None,
    ) -> None:
        self.inbox: SimpleQueue[Sight | Gesture | News] = SimpleQueue()
        self._journal, self._damage = open_journal(data / "journal.sqlite")
        self.device = device
        self.fingerprint = fingerprint(data)
        self.lookout = Lookout(clips)
        self._rings: list[Ring] = []
        self.table = Table(self._journal, self._sound, self._rings.append)
        self.admitted = False  # the broker has accepted its password
        self.refusal: str | None = None
        self.is_a_copy = False  # of a table that the hub knows, so its pairing is of no use
        self.hub_is_there = self.wants_pairing = False
        self.seen_s = math.inf  # when a live camera took the latest frame that has been looked at
        self._told_all_s = math.inf  # and the latest up to which it has reported every throw
        self._switch_off = switch_off
        self._due = self.table.due  # for the camera's thread
        self._sight = self._told = Sight(None, "still", None)  # as the loop knows it, and as that thread last told it
        self._hub_heard = self._reported = self._viewed = self._play_began_s = -math.inf
        self._state: object = None  # what may change with no event to say so
        self._watched = False
        self._frame: Picture | None = None
        self._scenes: list[tuple[tuple[str, str], Scene, Throw]] = []  # to send once their entries have gone
        self._report: Report | None = None
        self._made_s: dict[str, float] = {}  # when each entry that the hub may lack was first reported
        self._panel = Panel(pins, wiring, self.inbox.put) if pins else None
        self._display = display(bus) if bus else None
        self._link = connect([ALIVE_TOPIC, messages.topic_to(device)], self.inbox.put)

    def watch(self, frames: Iterable[tuple[Picture, float]]) -> None:
        """Follow a live camera, on its thread. It has missed whatever happened before its first frame."""
        self.seen_s = self._told_all_s = -math.inf
        for frame, frame_s in frames:
            if frame_s - self.seen_s > LONGEST_GAP_S:
                self.lookout.lose_sight()
            self.look(frame, frame_s, Timing(frame_s, self._told_all_s))
            self.seen_s = frame_s
            if self.lookout.has_told_all:
                self._told_all_s = frame_s

    def look(self, frame: Picture, frame_s: float, timing: Timing | None = None) -> None:
        """Called on the camera's thread."""
        throw, watcher = self.lookout.see(frame, frame_s, self._due), self.lookout.watcher
        assert watcher
        self._frame = frame
        if (sight := Sight(throw, watcher.activity, self.lookout.trouble)) != self._told or throw:
            self._told = sight
            scene = (frame, watcher.floor.outline) if throw else None
            self.inbox.put(replace(sight, scene=scene, timing=timing))

    def step(self, clock: Callable[[], float], wait_s: float = 0, camera_trouble: Trouble | None = None) -> None:
        """Act on all that has come in, waiting up to `wait_s` for the first, then show and report the result."""
        stirred, told_all_s = False, self._told_all_s
        try:
            while True:
                event, wait_s, stirred = self.inbox.get(timeout=wait_s), 0, True
                self._handle(event, clock())
        except Empty:
            now = clock()
        self.hub_is_there = self._link.connected and now - self._hub_heard < SILENCE_S
        self.table.mark_bell(now, self._sight.activity, told_all_s)
        self.table.mind_question(now)
        display_trouble = self._display and self._display.trouble
        state = self.hub_is_there, camera_trouble, display_trouble, len(self.table.sheet), self.table.question
        if stirred or state != self._state or now - self._reported >= HEARTBEAT_S:
            self._state, self._due = state, self.table.due
            self._show(camera_trouble)
            self._report_at(now, camera_trouble)
        self._send_pictures(now, live=self._watched and self.hub_is_there and not camera_trouble)

    def close(self) -> None:
        for part in (self._link, self.lookout, self._panel, self._display, self._journal):
            if part:
                part.close()

    def _handle(self, event: Sight | Gesture | News, now: float) -> None:
        match event:
            case Sight():
                self._take_in(event, now)
            case Connected() | Received() if self.is_a_copy:
                pass
            case Connected():
                self.admitted, self.refusal, self._report, self._hub_heard = True, None, None, now
            case Refused(reason):
                self.refusal = reason
            case Received(topic, payload):
                self._hub_heard = now
                was_in_play = self.table.in_play
                self._hear(topic, payload)
                if self.table.in_play and not was_in_play:
                    self._play_began_s = now
            case "pair":
                self.wants_pairing = not self.hub_is_there
            case "switch_off":
                self._go_off()
            case _:
                self.table.press(event, self.hub_is_there)
                if event == "undo":
                    self.lookout.save()

    def _take_in(self, sight: Sight, now: float) -> None:
        throw, timing = sight.throw, sight.timing
        if timing:  # the bell may have rung before this frame
            self.table.mark_bell(now, self._sight.activity, timing.told_all_s)
        self._sight = sight
        is_from_before_the_round = timing is not None and timing.taken_s < self._play_began_s
        if not throw or is_from_before_the_round:
            return
        self._damage = None if self.table.in_play else self._damage
        if (entry := self.table.see(throw)) and self.table.briefing and sight.scene:
            self._scenes.append(((self.table.briefing.lease, entry), sight.scene, throw))

    def _hear(self, topic: str, payload: bytes) -> None:
        try:
            if topic == ALIVE_TOPIC:
                alive = messages.decode(Alive, payload)
                self._watched = self.device in alive.watched
                if (self.device, self.fingerprint) in alive.copies:
                    self._stand_down()
                if alive.switch_off:
                    self._go_off()
            else:
                self.table.hear(messages.decode(Assignment, payload))
        except MalformedError as error:
            log.warning("Ignored a malformed message from the hub: %s.", error)

    def _stand_down(self) -> None:
        self.is_a_copy = True
        self.refusal = f"Another Pi is paired as {self.device}, and this one has a copy of its card or its code."
        self.table.stand_down()

    def _go_off(self) -> None:
        switch_off, self._switch_off = self._switch_off, None
        if switch_off:
            self._sound("undo")
            switch_off()

    def _sound(self, sound: Sound) -> None:
        if self._panel:
            self._panel.sound(sound)

    def _show(self, camera_trouble: Trouble | None) -> None:
        if self._panel:
            self._panel.show(self.table)
        if self._display:
            self._display.show(screen(self.table, self._worst_trouble(camera_trouble)))

    def _worst_trouble(self, camera_trouble: Trouble | None) -> Trouble | None:
        """The display has room for one."""
        refused = Trouble.of("not_paired") if self.refusal else None
        cut_off = None if self.hub_is_there else Trouble.of("no_hub")
        return self.table.trouble or refused or camera_trouble or self._sight.trouble or cut_off

    def _report_at(self, now: float, camera_trouble: Trouble | None) -> None:
        troubles = [camera_trouble or self._sight.trouble, self.table.trouble or self._damage]
        troubles.append(self._display.trouble if self._display else None)
        report = self.table.report([trouble for trouble in troubles if trouble], self.fingerprint)
        ages_s = self._ages_s(report, now)
        if _is_news(report, self._report) or now - self._reported >= HEARTBEAT_S:
            self._send("report", report.model_copy(update={"first": self._report is None, "ages_s": ages_s}))
            self._report, self._reported = report, now
        while self._rings:  # the hub judges a ring by the sheet, so the sheet goes first
            self._send("ring", self._rings.pop(0).model_copy(update={"pi": self.fingerprint}))

    def _ages_s(self, report: Report, now: float) -> dict[str, float]:
        """Of the entries that have had to wait, so that the hub can tell who sat where when they were made."""
        sheets = (written for written in (report.current, *report.late) if written)
        self._made_s = {entry.id: self._made_s.get(entry.id, now) for written in sheets for entry in written.entries}
        return {entry: round(now - made_s, 1) for entry, made_s in self._made_s.items() if now - made_s >= HEARTBEAT_S}

    def _send_pictures(self, now: float, live: bool) -> None:
        while self._scenes:
            of, (frame, outline), throw = self._scenes.pop(0)
            self._send("picture", Snapshot(of=of, jpeg=snapshots.of_throw(frame, outline, throw)))
        if live and self._frame is not None and now - self._viewed >= LIVE_VIEW_S:
            self._viewed = now
            self._send("picture", Snapshot(of=None, jpeg=snapshots.jpeg(self._frame)))

    def _send(self, subject: str, message: Frozen) -> None:
        if not self.is_a_copy:
            self._link.send(messages.topic_from(self.device, subject), message)
