"""A table put together: frames, presses and MQTT come in from their threads, and one loop acts on them."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

from gpiozero import Factory

from bunco import messages
from bunco.messages import ALIVE_TOPIC, HEARTBEAT_S, SILENCE_S, Assignment, MalformedError, Report, Ring
from pi_node.display import display, screen
from pi_node.journal import Journal
from pi_node.panel import Panel
from pi_node.table import Press, Sound, Table
from pi_node.vision.nets import Picture
from pi_node.vision.recording import Lookout
from pi_node.vision.umpire import Throw
from pi_node.vision.watcher import Activity
from plumbing import TroubleError
from plumbing.link import Connected, Link, Login, News, Received, Refused

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    throw: Throw | None
    activity: Activity
    trouble: str | None


class Station:
    def __init__(
        self,
        data: Path,
        login: Login,
        pins: Factory | None,
        bus: Callable[[], object] | None,
        clips: Path | None = None,
    ) -> None:
        self._inbox: SimpleQueue[Sight | Press | News] = SimpleQueue()
        self._journal = Journal(data / "journal.sqlite")
        self.device = login.user
        self.lookout = Lookout(clips)
        self.table = Table(self._journal, self._sound, self._ring)
        self.admitted = False  # the broker has accepted its password
        self.hub_is_there = False
        self._due = self.table.due  # for the camera's thread
        self._sight = self._told = Sight(None, "still", None)  # as the loop knows it, and as that thread last told it
        self._hub_heard = self._reported = -math.inf
        self._report: Report | None = None
        self._panel = Panel(pins, self._inbox.put) if pins else None
        self._display = display(bus) if bus else None
        self._link = Link(login, [ALIVE_TOPIC, messages.topic_to(login.user)], self._inbox.put)

    def look(self, frame: Picture, frame_s: float) -> None:
        """Called on the camera's thread."""
        throw, watcher = self.lookout.see(frame, frame_s, self._due), self.lookout.watcher
        assert watcher
        if (sight := Sight(throw, watcher.activity, watcher.health.trouble)) != self._told:
            self._told = sight
            self._inbox.put(sight)

    def step(self, clock: Callable[[], float], wait_s: float = 0, camera_trouble: str | None = None) -> None:
        """Act on all that has come in, waiting up to `wait_s` for the first, then show and report the result."""
        try:
            while True:
                event, wait_s = self._inbox.get(timeout=wait_s), 0
                self._handle(event, clock())
        except Empty:
            now = clock()
        self.hub_is_there = self._link.connected and now - self._hub_heard < SILENCE_S
        self.table.mark_bell(now, self._sight.activity)
        self._due = self.table.due
        if self._panel:
            self._panel.show(self.table)
        troubles = [
            camera_trouble or self._sight.trouble,
            self.table.trouble,
            self._display.trouble if self._display else None,
        ]
        report = self.table.report([trouble for trouble in troubles if trouble])
        if report != self._report or now - self._reported >= HEARTBEAT_S:
            self._link.send(messages.topic_from(self.device, "report"), report)
            self._report, self._reported = report, now
        if self._display:
            self._display.show(
                screen(self.table, self.hub_is_there, "No camera" if camera_trouble else self._sight.trouble)
            )

    def close(self) -> None:
        for part in (self._link, self.lookout, self._panel, self._display, self._journal):
            if part:
                part.close()

    def _handle(self, event: Sight | Press | News, now: float) -> None:
        match event:
            case Sight(throw):
                self._sight = event
                if throw:
                    self.table.see(throw)
            case Connected():
                self.admitted, self._report, self._hub_heard = True, None, now
            case Refused(reason):
                raise TroubleError(f"{reason} Pair this table again.")
            case Received(topic, payload):
                self._hub_heard = now
                if topic != ALIVE_TOPIC:
                    self._hear(payload)
            case _:
                self.table.press(event, self.hub_is_there)
                if event == "undo":
                    self.lookout.save()

    def _hear(self, payload: bytes) -> None:
        try:
            self.table.hear(messages.decode(Assignment, payload))
        except MalformedError as error:
            log.warning("Ignored a malformed message from the hub: %s.", error)

    def _sound(self, sound: Sound) -> None:
        if self._panel:
            self._panel.sound(sound)

    def _ring(self, ring: Ring) -> None:
        # The hub judges a ring by the sheet, so the sheet goes first.
        self._link.send(messages.topic_from(self.device, "report"), self.table.report([]))
        self._link.send(messages.topic_from(self.device, "ring"), ring)
        self._report = None
