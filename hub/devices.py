"""The hub's side of the conversation with table Pis: who is there, and what each must be told."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bunco.messages import ALIVE_TOPIC, HEARTBEAT_S, SILENCE_S, Alive, Assignment, Move, Post, Report, topic_to
from bunco.model import Frozen
from hub import ceremony
from hub.night import Night
from hub.table_round import TableRound
from plumbing import VERSION


class Condition(NamedTuple):
    ready: bool
    troubles: tuple[str, ...]
    practice: tuple[int, ...] | None


@dataclass
class Presence:
    heard_s: float
    condition: Condition
    told: tuple[str, int] | None = None  # the night and revision last sent
    lead: int = 0  # added to revisions, for a table that holds one which this hub's log has lost


class Devices:
    def __init__(self, send: Callable[[str, Frozen], object]) -> None:
        self.present: dict[str, Presence] = {}
        self.edition = 0  # changes with any device's condition
        self._send = send
        self._beat_s, self._watched = -math.inf, tuple[str, ...]()

    def condition(self, device: str | None) -> Condition | None:
        """None for a device that is away."""
        presence = self.present.get(device or "")
        return presence.condition if presence else None

    def hear(self, night: Night, device: str, report: Report, now_s: float, just_told: bool) -> bool:
        """Answer a report whose entries have been stored. Returns whether the pages have anything new to show."""
        before, table, troubles = self.present.get(device), night.table_of(device), report.troubles
        lead, revision = before.lead if before else 0, night.revision_for(device)
        if report.night == night.id and report.revision > revision + lead:
            lead = report.revision - revision + 1
        up_to_date = (report.night, report.revision) == (night.id, revision + lead)
        if (
            table
            and up_to_date
            and not (report.current and report.current.entries)
            and report.points != (table.score.us, table.score.them)
        ):
            troubles += ("Its score differs from the hub's. The hub's counts.",)
        if report.version != VERSION:
            troubles += (f"It runs version {report.version}, and the hub {VERSION}.",)
        ready = report.ready and bool(table and report.current and report.current.lease == table.lease)
        condition = Condition(ready, troubles, report.practice)
        self.present[device] = Presence(now_s, condition, before.told if before else None, lead)
        if report.late or not (up_to_date or just_told):
            self._tell(night, device, tuple(written.lease for written in report.late))
        changed = not before or before.condition != condition
        self.edition += changed
        return changed

    def tell_news(self, night: Night, devices: Iterable[str | None] | None) -> None:
        """Send an assignment to each of these devices, or of all, whose last one is out of date."""
        for device in self.present if devices is None else devices:
            if device in self.present and self.present[device].told != (night.id, night.revision_for(device)):
                self._tell(night, device)

    def beat(self, now_s: float, watched: tuple[str, ...]) -> bool:
        """Say that the hub is alive. Returns whether any table has fallen silent."""
        if now_s - self._beat_s >= HEARTBEAT_S or watched != self._watched:
            self._beat_s, self._watched = now_s, watched
            self._send(ALIVE_TOPIC, Alive(version=VERSION, watched=watched))
        silent = [device for device, presence in self.present.items() if now_s - presence.heard_s > SILENCE_S]
        for device in silent:
            del self.present[device]
        self.edition += bool(silent)
        return bool(silent)

    def _tell(self, night: Night, device: str, filed: tuple[str, ...] = ()) -> None:
        table, revision, presence = night.table_of(device), night.revision_for(device), self.present[device]
        presence.told = night.id, revision
        post = _post(night, table) if table else None
        self._send(
            topic_to(device), Assignment(night=night.id, revision=revision + presence.lead, post=post, filed=filed)
        )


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
