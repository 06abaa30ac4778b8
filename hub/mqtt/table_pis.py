"""The hub's side of the conversation with table Pis: who is there, and what each must be told."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bunco.messages import ALIVE_TOPIC, HEARTBEAT_S, SILENCE_S, Alive, Assignment, Move, Post, Report, topic_to
from bunco.model import Frozen
from bunco.questions import Question
from hub.commands import ceremony
from hub.night.night import Night
from hub.night.table_round import TableRound
from plumbing import VERSION

CROSSING_S = 1.0
DIFFERS = "Its score differs from the hub's. The hub's counts."


class Condition(NamedTuple):
    ready: bool
    troubles: tuple[str, ...]
    practice: tuple[int, ...] | None


@dataclass
class Presence:
    heard_s: float
    condition: Condition
    checked: tuple[str, int] | None = None  # the night and revision at which `sent` was last found to be right
    sent: Assignment | None = None
    sent_s: float = -math.inf
    lead: int = 0  # added to revisions, for a table that holds one which this hub's log has lost


class Devices:
    def __init__(self, send: Callable[[str, Frozen], object]) -> None:
        self.present: dict[str, Presence] = {}
        self.edition = 0  # changes with any device's condition
        self._send = send
        self._questions: dict[str, tuple[str, Question]] = {}  # by device, each with the lease of its sheet
        self._beat_s, self._watched = -math.inf, tuple[str, ...]()

    def condition(self, device: str | None) -> Condition | None:
        """None for a device that is away."""
        presence = self.present.get(device or "")
        return presence.condition if presence else None

    def question_at(self, table: TableRound) -> Question | None:
        """What a table's Pi is asking its players, unless that has been settled meanwhile."""
        lease, question = self._questions.get(table.device or "", (None, None))
        if not question or lease != table.lease or table.finished or table.result or question.id in table.lines:
            return None
        return question

    def note_question(self, device: str, report: Report) -> bool:
        """Call this before a report's entries are stored, which may end the round. Returns whether it is news."""
        before = self._questions.pop(device, None)
        if report.question and report.current:
            self._questions[device] = report.current.lease, report.question
        changed = before != self._questions.get(device)
        self.edition += changed
        return changed

    def hear(self, night: Night, device: str, report: Report) -> bool:
        """Answer a report whose entries have been stored. Returns whether the pages have anything new to show."""
        now_s, table, troubles, known = night.clock(), night.table_of(device), report.troubles, device in self.present
        presence = self.present[device] = self.present[device] if known else Presence(now_s, Condition(False, (), None))
        if report.night == night.id and report.revision > night.revision_for(device) + presence.lead:
            presence.lead, presence.sent = report.revision - night.revision_for(device) + 1, None
        up_to_date = presence.sent and (report.night, report.revision) == (presence.sent.night, presence.sent.revision)
        if up_to_date and table and report.current and not report.current.entries:
            troubles += (DIFFERS,) if report.points != (table.score.us, table.score.them) else ()
        if report.version != VERSION:
            troubles += (f"It runs version {report.version}, and the hub {VERSION}.",)
        ready = report.ready and bool(table and report.current and report.current.lease == table.lease)
        before, presence.condition = presence.condition, Condition(ready, troubles, report.practice)
        presence.heard_s = now_s
        # A report that crossed an assignment on the way gets no second one, or a busy hub would never catch up.
        if report.late or report.first or not presence.sent or not (up_to_date or now_s - presence.sent_s < CROSSING_S):
            self._tell(night, device, filed=tuple(written.lease for written in report.late))
        changed = not known or before != presence.condition
        self.edition += changed
        return changed

    def tell_news(self, night: Night, devices: Iterable[str | None] | None) -> None:
        """Send an assignment to each of these devices, or of all, whose last one is out of date."""
        for device in self.present if devices is None else devices:
            if device in self.present and self.present[device].checked != (night.id, night.revision_for(device)):
                self._tell(night, device, only_news=True)

    def in_step(self, device: str, held: Assignment) -> bool:
        sent = self.present[device].sent if device in self.present else None
        return sent is not None and (sent.night, sent.revision) == (held.night, held.revision)

    def beat(self, now_s: float, watched: tuple[str, ...]) -> bool:
        """Say that the hub is alive. Returns whether any table has fallen silent."""
        if now_s - self._beat_s >= HEARTBEAT_S or watched != self._watched:
            self._beat_s, self._watched = now_s, watched
            self._send(ALIVE_TOPIC, Alive(version=VERSION, watched=watched))
        silent = [device for device, presence in self.present.items() if now_s - presence.heard_s > SILENCE_S]
        for device in silent:
            del self.present[device]
            self._questions.pop(device, None)
        self.edition += bool(silent)
        return bool(silent)

    def _tell(self, night: Night, device: str, filed: tuple[str, ...] = (), only_news: bool = False) -> None:
        table, revision, presence = night.table_of(device), night.revision_for(device), self.present[device]
        post, sent, presence.checked = _post(night, table) if table else None, presence.sent, (night.id, revision)
        if not (only_news and sent and (sent.night, sent.post) == (night.id, post)):
            presence.sent = Assignment(night=night.id, revision=revision + presence.lead, post=post, filed=filed)
            presence.sent_s = night.clock()
            self._send(topic_to(device), presence.sent)


def moves_from(night: Night, number: int) -> tuple[Move, ...]:
    """During seating, where those go who sat at a table in the round before."""
    moves = []
    if night.phase == "seating" and night.round > 1 and number <= len(night.rounds[-2]):
        places = night.places
        for sitter in night.rounds[-2][number - 1].seats:
            if sitter in places:
                moves.append(
                    Move(name=night.name(sitter, short=True) or "", table=places[sitter][0], seat=places[sitter][1])
                )
    return tuple(moves)


def _post(night: Night, table: TableRound) -> Post:
    a, b, c, d = (night.name(sitter, short=True) for sitter in table.seats)
    return Post(
        lease=table.lease,
        table=table.number,
        round=table.round,
        phase=night.phase,
        terms=table.terms,
        names=(a, b, c, d),
        sheet=table.entries,
        result=table.result,
        moves=moves_from(night, table.number),
        bell=night.bell,
        summons=ceremony.summons(night) if table.number == 1 else None,
    )
