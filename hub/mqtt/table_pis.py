"""The hub's side of the conversation with the tables' Pis: who is there, and what each must be told."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bunco.messages import (
    ALIVE_TOPIC,
    HEARTBEAT_S,
    SILENCE_S,
    UNKNOWN_NAMES,
    Alive,
    Assignment,
    Briefing,
    Report,
    topic_to,
)
from bunco.model import Frozen
from bunco.questions import Question
from bunco.troubles import Trouble
from hub.night import winnings
from hub.night.moves import moves_from
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.tracking import Derived, TrackedDict
from plumbing import VERSION

CROSSING_S = 1.0
COPY_NAMED_S = 120.0  # for how long the host is told of a Pi that was refused


class Condition(NamedTuple):
    ready: bool
    troubles: tuple[Trouble, ...]
    practice: tuple[int, ...] | None


class _Asked(NamedTuple):
    lease: str
    question: Question


class _Due(NamedTuple):
    """What a Pi should hold now."""

    night: str
    briefing: Briefing | None


class _Copy(NamedTuple):
    pi: str
    heard_s: float


@dataclass
class _Conversation:
    due: Derived[_Due]
    heard_s: float = -math.inf
    told: _Due | None = None
    revision: int = 0  # the highest that the Pi is known to have been given
    told_s: float = -math.inf

    def has_reached(self, night: str | None, revision: int) -> bool:
        return self.told is not None and (night, revision) == (self.told.night, self.revision)


class TablePis:
    def __init__(
        self, tonight: Callable[[], Night], clock: Callable[[], float], send: Callable[[str, Frozen], object]
    ) -> None:
        self._tonight = tonight
        self._clock = clock
        self._send = send
        self._conversations: dict[str, _Conversation] = {}
        self._may_have_news: set[str] = set()
        self._conditions = TrackedDict[str, Condition]()
        self._questions = TrackedDict[str, _Asked]()
        self._have_reported: set[str] = set()  # since the hub started
        self._started_s = clock()
        self._beat_s = -math.inf
        self._alive: Alive | None = None
        self._copies = TrackedDict[str, _Copy]()  # the latest of each device

    def condition(self, device: str | None) -> Condition | None:
        """None for a Pi that is away."""
        return self._conditions.get(device) if device else None

    def has_a_copy(self, device: str) -> bool:
        return device in self._copies

    def refuse_copy(self, device: str, pi: str) -> None:
        """It is told with the next heartbeat, which then comes at once."""
        self._copies[device] = _Copy(pi, self._clock())

    def question_at(self, table: TableRound) -> Question | None:
        """What a table's Pi is asking its players, unless that has been settled meanwhile."""
        asked = self._questions.get(table.device) if table.device else None
        if not asked or asked.lease != table.lease:
            return None
        settled = table.finished or table.result or asked.question.id in table.lines
        return None if settled else asked.question

    def may_be_asking(self, table: TableRound) -> bool:
        """The hub does not know until the Pi has reported since the latest answer, or since the hub started."""
        if table.device and not (table.by_phone or table.result or table.device in self._have_reported):
            return self._clock() - self._started_s <= SILENCE_S
        asked = self._questions.get(table.device) if table.device else None
        return asked is not None and asked.lease == table.lease and not (table.finished or table.result)

    def note_question(self, device: str, report: Report) -> bool:
        """Whether one has closed. Call this before a report's entries are stored, which may end the round."""
        self._have_reported.add(device)
        if report.question and report.current:
            self._questions[device] = _Asked(report.current.lease, report.question)
            return False
        return self._questions.pop(device, None) is not None

    def answer(self, device: str, report: Report) -> None:
        """Call this after a report's entries are stored."""
        night = self._tonight()
        conversation = self._conversations.get(device) or self._begin_conversation(device)
        conversation.heard_s = self._clock()
        if report.night == night.id and report.revision > conversation.revision:
            # It was told that before a restart or a restore, so nobody knows what it holds.
            conversation.revision = report.revision
            conversation.told = None
        up_to_date = conversation.has_reached(report.night, report.revision)
        self._conditions[device] = _condition(report, night.table_of(device), up_to_date)
        # A report that crossed an assignment on the way gets no second one, or a busy hub would never catch up.
        crossed = conversation.told is not None and conversation.heard_s - conversation.told_s < CROSSING_S
        if report.first or report.late or not (up_to_date or crossed):
            self._tell(device, filed=tuple(written.lease for written in report.late))

    def tell_news(self) -> None:
        """Send an assignment to each Pi whose last one is out of date."""
        while self._may_have_news:
            device = self._may_have_news.pop()
            conversation = self._conversations[device]
            if conversation.due.get() is not conversation.told:
                self._tell(device)

    def in_step(self, device: str, held: Assignment) -> bool:
        return device in self._conversations and self._conversations[device].has_reached(held.night, held.revision)

    def beat(self, watched: tuple[str, ...]) -> None:
        """Say that the hub is alive, and give up on the Pis that have fallen silent."""
        now_s = self._clock()
        for device in [device for device, copy in self._copies.items() if now_s - copy.heard_s > COPY_NAMED_S]:
            del self._copies[device]
        copies = tuple((device, copy.pi) for device, copy in self._copies.items() if now_s - copy.heard_s <= SILENCE_S)
        alive = Alive(version=VERSION, watched=watched, copies=copies)
        if now_s - self._beat_s >= HEARTBEAT_S or alive != self._alive:
            self._beat_s = now_s
            self._alive = alive
            self._send(ALIVE_TOPIC, alive)
        for device, conversation in list(self._conversations.items()):
            if now_s - conversation.heard_s > SILENCE_S:
                self._end_conversation(device)

    def _begin_conversation(self, device: str) -> _Conversation:
        due = Derived(lambda: _due(self._tonight(), device), on_doubt=partial(self._may_have_news.add, device))
        self._conversations[device] = _Conversation(due)
        return self._conversations[device]

    def _end_conversation(self, device: str) -> None:
        self._conversations.pop(device).due.release()
        self._may_have_news.discard(device)
        self._conditions.pop(device, None)
        self._questions.pop(device, None)

    def _tell(self, device: str, filed: tuple[str, ...] = ()) -> None:
        night, conversation = self._tonight(), self._conversations[device]
        due = conversation.due.get()
        if due is not conversation.told:  # a repeat keeps its revision
            conversation.told = due
            conversation.revision = max(night.revision, conversation.revision + 1)
        conversation.told_s = self._clock()
        assignment = Assignment(night=due.night, revision=conversation.revision, briefing=due.briefing, filed=filed)
        self._send(topic_to(device), assignment)


def _condition(report: Report, table: TableRound | None, up_to_date: bool) -> Condition:
    troubles = list(report.troubles)
    on_its_sheet = table is not None and report.current is not None and report.current.lease == table.lease
    all_acknowledged = up_to_date and report.current is not None and not report.current.entries
    if table and all_acknowledged and report.points != (table.score.us, table.score.them):
        troubles.append(Trouble.of("score_differs"))
    if report.version != VERSION:
        troubles.append(Trouble.of("other_version", report.version))
    return Condition(report.ready and on_its_sheet, tuple(troubles), report.practice)


def _due(night: Night, device: str) -> _Due:
    table = night.table_of(device)
    if table is None:
        return _Due(night.id, None)
    briefing = Briefing(
        lease=table.lease,
        table=table.number,
        round=table.round,
        phase=night.phase,
        terms=table.terms,
        names=UNKNOWN_NAMES if night.on_paper else night.names_at(table),
        sheet=table.entries,
        result=table.result,
        moves=moves_from(night, table.number),
        bell=night.bell,
        summons=winnings.summons(night) if table.number == 1 else None,
    )
    return _Due(night.id, briefing)
