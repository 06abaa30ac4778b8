"""Which Pi or phone scores which table, and taking in what a Pi wrote."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count

from bunco.messages import Written
from bunco.model import TableNumber
from bunco.sheet import MAX_ENTRIES, Bell
from hub.commands import corrections
from hub.night import facts
from hub.night.camera_phones import camera_of
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound
from plumbing import TroubleError


def welcome(night: Night, devices: Iterable[str]) -> list[Fact]:
    """Each newly paired device gets the lowest free table number."""
    taken = set(night.numbers.values())
    free = (number for number in count(1) if number not in taken)
    new: dict[str, int | None] = {device: next(free) for device in devices if device not in night.numbers}
    return [facts.Numbered(devices=new)] if new else []


def is_a_copy(night: Night, device: str, pi: str, the_known_one_is_there: bool) -> bool:
    """Between nights a card may move to another Pi. Once play has begun, the known one may only be out of reach."""
    if night.claims.get(device, pi) == pi:
        return False
    return the_known_one_is_there or (night.started > 0 and not night.ended)


def claim(night: Night, device: str, pi: str) -> list[Fact]:
    return [] if night.claims.get(device) == pi else [facts.Claimed(device=device, pi=pi)]


def number_device(night: Night, /, device: str, number: TableNumber | None) -> list[Fact]:
    """The device that had the number takes this one's in exchange, or becomes a spare. A phone there stands down."""
    if device not in night.numbers:
        raise TroubleError("That table is not paired with this hub.")
    own = night.numbers[device]
    if number is None:
        return [facts.Numbered(devices={device: None})]
    stands_in = own is not None and own > len(night.tables) >= number  # for another, which may be dead
    displaced = {other: None if stands_in else own for other, held in night.numbers.items() if held == number}
    return [facts.Numbered(devices=displaced | {device: number}), *release_phone(night, number)]


def film_with_a_phone(night: Night, table: int) -> list[Fact]:
    """A Pi at that table becomes a spare, and a phone that scores it by hand stands down."""
    displaced: dict[str, int | None] = {other: None for other, held in night.numbers.items() if held == table}
    return [facts.Numbered(devices=displaced | {camera_of(table): table}), *release_phone(night, table)]


def release_phone(night: Night, /, table: TableNumber) -> list[Fact]:
    return [facts.PhoneScores(table=table, phone=None)] if table in night.phones else []


def enter(night: Night, device: str, written: Written, ages_s: Mapping[str, float]) -> list[Fact]:
    """The entries that are new, if this device still holds the lease that they were written under."""
    table = night.leases.get(written.lease)
    if not (table and table.device == device and written.entries):
        return []
    new = list({entry.id: entry for entry in written.entries if entry.id not in table.lines}.values())
    new = new[: max(0, MAX_ENTRIES - len(table.lines))]
    made_at = {entry.id: night.revision_before(ages_s[entry.id]) for entry in new if entry.id in ages_s}
    return corrections.all_written(table, new, "scorer", made_at)


def bells_for_sleepers(night: Night, has_dozed_off: Callable[[TableRound], bool]) -> list[Fact]:
    """The hub marks the bell for a phone that went to sleep with all of its taps handed in."""
    if not night.may(Act.FINISH):
        return []
    unmarked = (table for table in night.tables if table.by_phone and not (table.winner or table.score.rung))
    asleep = (table for table in unmarked if has_dozed_off(table) and not night.held.at(table.number))
    return [fact for table in asleep for fact in corrections.written(table, Bell(), "table")]


def carried_over(before: Night, restored: Night) -> list[Fact]:
    """A restored night is scored by this hub's own Pis and phones, and not by those that its backup knew.

    If it is the night that was being played, each keeps its lease, and so can hand in what it has not sent yet.
    """
    same_night = before.id == restored.id
    phones = before.phones if same_night else {}
    new: list[Fact] = [facts.Revoked(device=device) for device in restored.numbers]
    new.append(facts.Numbered(devices=dict(before.numbers)))
    new += [facts.Claimed(device=device, pi=pi) for device, pi in before.claims.items()]
    new += [
        facts.PhoneScores(table=table, phone=phones.get(table), counters=table in phones and table in before.counters)
        for table in {*restored.phones, *phones}
    ]
    nothing_taken_back_since = before.bell == restored.bell  # or a lease might be for a round that began afresh
    if same_night and nothing_taken_back_since:
        new += _leases_that_differ(before, restored)
    return new


def _leases_that_differ(before: Night, restored: Night) -> list[Fact]:
    return [
        facts.Leased(round=table.round, table=table.number, device=table.device, lease=lease)
        for lease, table in before.leases.items()
        if (sheet := restored.table_in(table.round, table.number)) and sheet.lease != lease
    ]
