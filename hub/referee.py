"""Decides how the night moves on. Each function looks at the night and returns the facts to add, perhaps none."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from bunco.messages import Ring, Written
from bunco.model import new_token
from bunco.rotation import Partnerships, fill, rotate
from bunco.rules import PRESETS
from bunco.sheet import MAX_ENTRIES, Result
from hub import facts
from hub.facts import Fact
from hub.night import Night
from plumbing import TroubleError

BREATHER_S = 5.0  # so that a second press of the closing bell cannot start the next round


def open_night(before: Night | None) -> list[Fact]:
    """A new night has the last one's rules, players and tables."""
    if before is None:
        return [facts.Opened(night=new_token(), rules=PRESETS["club"])]
    return [
        facts.Opened(night=new_token(), rules=before.rules),
        facts.PlayersSet(players=tuple(before.players.values())),
        facts.Numbered(devices=before.numbers),
        facts.Seated(round=1, seating=fill((), before.present, Partnerships())),
    ]


def ring(night: Night, round_number: int, does: Literal["start", "end"], now_s: float) -> list[Fact]:
    if round_number != night.round:
        return []
    if does == "end":
        return [facts.Phased(phase="finishing")] if night.phase == "playing" else []
    if night.phase != "seating":
        return []
    if not night.tables:
        raise TroubleError("A game needs two people. Add their names first.")
    if night.finished_s is not None and now_s - night.finished_s < BREATHER_S:
        raise TroubleError("The last round has only just ended. Give everyone a moment to move.")
    return [facts.Phased(phase="playing")]


def table_rings(night: Night, device: str, message: Ring, now_s: float) -> list[Fact]:
    table = night.leases.get(message.lease)
    if not table or table.device != device or not (table.terms.head or (message.does == "end" and table.score.ended)):
        return []
    return ring(night, table.round, message.does, now_s)


def enter(night: Night, device: str, written: Written) -> list[Fact]:
    """The entries that are new, if this device still holds the lease that they were written under."""
    table = night.leases.get(written.lease)
    if not table or table.device != device:
        return []
    new = list({entry.id: entry for entry in written.entries if entry.id not in table.arrivals}.values())
    new = new[: MAX_ENTRIES - len(table.entries)]
    return [facts.Entered(round=table.round, table=table.number, entries=tuple(new))] if new else []


def type_result(night: Night, round_number: int, table: int, result: Result | None) -> list[Fact]:
    if not (1 <= round_number <= night.started and 1 <= table <= len(night.rounds[round_number - 1])):
        raise TroubleError(f"Table {table} has not played round {round_number}.")
    same = night.rounds[round_number - 1][table - 1].result == result
    return [] if same else [facts.Typed(round=round_number, table=table, result=result)]


def number_device(night: Night, device: str, number: int | None) -> list[Fact]:
    """The device that had the number takes this one's in exchange."""
    if device not in night.numbers:
        raise TroubleError("That table is not paired with this hub.")
    swapped = {other: night.numbers[device] for other, held in night.numbers.items() if number and held == number}
    return [facts.Numbered(devices=swapped | {device: number})]


def welcome(night: Night, devices: Iterable[str]) -> list[Fact]:
    """Each newly paired device gets the lowest free table number."""
    taken = set(night.numbers.values())
    free = (number for number in count(1) if number not in taken)
    new: dict[str, int | None] = {device: next(free) for device in devices if device not in night.numbers}
    return [facts.Numbered(devices=new)] if new else []


def set_last_round(night: Night, last: int) -> list[Fact]:
    """Calls the last round or adds rounds. After the prizes, an added round takes the night up again."""
    if last < night.round:
        raise TroubleError(f"Round {last} is already over.")
    called: list[Fact] = [facts.LastRound(round=last)]
    if night.phase != "prizes":
        return called
    if night.started < night.round:
        seating = fill(night.seating, night.present, night.partnerships())
        return [*called, facts.Phased(phase="seating"), facts.Seated(round=night.round, seating=seating)]
    return [*called, _next_seating(night)] if last > night.round else []


def end_night(night: Night) -> list[Fact]:
    return [] if night.phase == "prizes" else [facts.Phased(phase="prizes")]


def follow_up(night: Night, now_s: float) -> list[Fact]:
    """The next thing that happens by itself. The room asks again until there is nothing."""
    if night.phase == "prizes":
        return []
    if night.last_round is None and night.seconds_left(now_s) == 0:
        return [facts.LastRound(round=night.round)]
    tables = night.tables
    if night.phase == "playing" and tables[0].terms.rules.hub_rings and any(table.score.ended for table in tables):
        return [facts.Phased(phase="finishing")]
    if night.phase == "finishing" and all(table.winner for table in tables):
        over = night.last_round is not None and night.round >= night.last_round
        return [facts.Finished(), facts.Phased(phase="prizes") if over else _next_seating(night)]
    scorers = {number: device for device, number in night.numbers.items()}
    return [
        facts.Leased(table=table.number, device=scorers.get(table.number), lease=new_token())
        for table in tables
        if table.device != scorers.get(table.number)
    ]


def _next_seating(night: Night) -> facts.Seated:
    past = night.partnerships()
    winners = [table.winner or table.score.leader or "us" for table in night.tables]  # a night may have ended mid-round
    moved = rotate(night.tables[0].terms.rules, night.seating, winners, past)
    return facts.Seated(round=night.round + 1, seating=fill(moved, night.present, past))
