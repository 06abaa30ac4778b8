"""Taking back a bell that was rung, or a round that was started, by mistake."""

from collections.abc import Set
from typing import Literal

from bunco.model import RoundNumber, new_token
from bunco.sheet import Bell, Roller, Ruling, Void, corrected
from hub.commands import seats
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound
from plumbing import TroubleError

What = Literal["ring", "start"]


def can_take_back(night: Night) -> What | None:
    if night.may(Act.TAKE_BACK_THE_START if night.started > 1 else Act.TAKE_BACK_THE_FIRST_START):
        return "start"
    return "ring" if night.may(Act.TAKE_BACK_THE_RING) else None


def take_back(night: Night, /, round: RoundNumber, what: What) -> list[Fact]:
    if round != night.started or what != can_take_back(night):
        return []
    new: list[Fact] = [facts.TakenBack(what=what)]
    for table in night.rounds[round - 1]:
        new += _without_the_bell(table, night.bell) if what == "ring" else _started_afresh(table)
    return new + seats.after_taking_back(night, what)


def _without_the_bell(table: TableRound, bell: str) -> list[Fact]:
    """The bell that a table has yet to mark is voided in advance."""
    if table.terms.rules.hub_rings and table.calls_for_bell:
        raise TroubleError(f"The hub would ring again at once. Correct table {table.number}'s last throw first.")
    marked = {play.id for play in corrected(table.terms.rules, table.entries) if isinstance(play, Bell)}
    return _voided(table, marked | {bell})


def _started_afresh(table: TableRound) -> list[Fact]:
    """Only the choice of a first roller stands. A new lease keeps out throws that are still on their way."""
    new: list[Fact] = [facts.Leased(table=table.number, device=table.device, lease=new_token())]
    if table.result:
        new.append(facts.Typed(round=table.round, table=table.number, result=None))
    played = {play.id for play in corrected(table.terms.rules, table.entries) if not isinstance(play, Roller)}
    return new + _voided(table, played | _rulings_and_their_throws(table))


def _rulings_and_their_throws(table: TableRound) -> set[str]:
    """Voiding a ruling would bring back the throws that it struck out, so those are voided with it."""
    rulings = (entry for entry in table.entries if isinstance(entry, Ruling))
    return {id_ for ruling in rulings for id_ in (ruling.id, *ruling.struck)}


def _voided(table: TableRound, entries: Set[str]) -> list[Fact]:
    voids = tuple(Void(entry=entry) for entry in sorted(entries))
    return [facts.Entered(round=table.round, table=table.number, entries=voids, by="host")] if voids else []
