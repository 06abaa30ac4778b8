"""Which Pi scores which table, and taking in what it wrote."""

from collections.abc import Iterable
from itertools import count

from bunco.messages import Written
from bunco.model import TableNumber
from bunco.sheet import MAX_ENTRIES
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError


def welcome(night: Night, devices: Iterable[str]) -> list[Fact]:
    """Each newly paired device gets the lowest free table number."""
    taken = set(night.numbers.values())
    free = (number for number in count(1) if number not in taken)
    new: dict[str, int | None] = {device: next(free) for device in devices if device not in night.numbers}
    return [facts.Numbered(devices=new)] if new else []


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


def release_phone(night: Night, /, table: TableNumber) -> list[Fact]:
    return [facts.PhoneScores(table=table, phone=None)] if table in night.phones else []


def enter(night: Night, device: str, written: Written) -> list[Fact]:
    """The entries that are new, if this device still holds the lease that they were written under."""
    table = night.leases.get(written.lease)
    if not (table and table.device == device and written.entries):
        return []
    new = list({entry.id: entry for entry in written.entries if entry.id not in table.lines}.values())
    new = new[: max(0, MAX_ENTRIES - len(table.lines))]
    return [facts.Entered(round=table.round, table=table.number, entries=tuple(new))] if new else []
