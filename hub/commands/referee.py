"""Decides how the night moves on. Each function looks at the night and returns the facts to add, perhaps none.

A request names the round or night that it is about, so one that comes twice or late does nothing.
"""

from collections.abc import Callable
from typing import Literal

from bunco.messages import Ring
from bunco.model import RoundNumber, new_token
from bunco.questions import Question
from bunco.rotation import Seating, fill, rotate
from bunco.sheet import Bell, Entry, Roller, Ruling, Void, corrected
from hub.commands import seats
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.table_round import TableRound
from plumbing import TroubleError

BREATHER_S = 5.0  # so that a second press of the closing bell cannot start the next round
SETTLE_S = 1.5  # and a second press of the starting bell cannot end this one


def ring(night: Night, /, round: RoundNumber, does: Literal["start", "end"]) -> list[Fact]:
    if (round, night.phase) != (night.round, "playing" if does == "end" else "seating"):
        return []
    if does == "end":
        if night.clock() - night.started_s < SETTLE_S and not any(table.calls_for_bell for table in night.tables):
            raise TroubleError("The round has only just begun. Ring again to end it.")
        return [facts.Phased(phase="finishing")]
    if not night.tables:
        raise TroubleError("A game needs two people. Add their names first.")
    if night.finished_s is not None and night.clock() - night.finished_s < BREATHER_S:
        raise TroubleError("The last round has only just ended. Give everyone a moment to move.")
    return [*seats.even_out(night), facts.Phased(phase="playing")]


def table_rings(night: Night, table: TableRound, does: Literal["start", "end"]) -> list[Fact]:
    may = table.terms.head or (does == "end" and table.calls_for_bell)
    return ring(night, table.round, does) if may else []


def device_rings(night: Night, device: str, message: Ring) -> list[Fact]:
    table = night.leases.get(message.lease)
    return table_rings(night, table, message.does) if table and table.device == device else []


def can_take_back(night: Night) -> Literal["ring", "start"] | None:
    if night.phase == "playing":
        return "start"
    over = night.phase == "prizes" and (
        night.ceremony.revealed is not None or not night.tables or not night.tables[0].finished
    )
    return "ring" if night.rung and not over else None


def take_back(night: Night, /, round: RoundNumber, what: Literal["ring", "start"]) -> list[Fact]:
    if round != night.started or what != can_take_back(night):
        return []
    tables, new = night.rounds[round - 1], list[Fact]([facts.TakenBack(what=what)])
    ender = next((table for table in tables if table.calls_for_bell), None)
    if what == "ring" and ender and ender.terms.rules.hub_rings:
        raise TroubleError(f"The hub would ring again at once. Correct table {ender.number}'s last throw first.")
    for table in tables:
        plays = corrected(table.terms.rules, table.entries)
        if what == "ring":  # the bell that a table has yet to mark is voided in advance
            struck = {night.bell, *(play.id for play in plays if isinstance(play, Bell))}
        else:
            struck = {play.id for play in plays if not isinstance(play, Roller)} | _rulings_and_their_throws(table)
            new.append(facts.Leased(table=table.number, device=table.device, lease=new_token()))
            new += [facts.Typed(round=round, table=table.number, result=None)] if table.result else []
        voids: tuple[Entry, ...] = tuple(Void(entry=entry) for entry in sorted(struck))
        new += [facts.Entered(round=round, table=table.number, entries=voids, by="host")] if voids else []
    return new + seats.after_taking_back(night, what)


def _rulings_and_their_throws(table: TableRound) -> set[str]:
    """Voiding a ruling would bring back the throws that it struck out, so those are voided with it."""
    rulings = (entry for entry in table.entries if isinstance(entry, Ruling))
    return {id_ for ruling in rulings for id_ in (ruling.id, *ruling.struck)}


def call_break(night: Night, /, on: bool) -> list[Fact]:
    return [facts.BreakCalled(on=on)] if on != night.break_called else []


def set_last_round(night: Night, /, round: RoundNumber | None) -> list[Fact]:
    """Calls the last round, or adds rounds. With None the night has its full length again."""
    if round is not None and round < night.round:
        raise TroubleError(f"Round {round} is already over.")
    return [facts.LastRound(round=round)]


def play_on(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Take the night up again from the prizes: the round that was cut short, or one more."""
    if (round, night.phase) != (night.round, "prizes"):
        return []
    if night.started < round:
        seating = fill(night.seating, night.present, night.partnerships())
        return [facts.Phased(phase="seating"), facts.Seated(round=round, seating=seating)]
    if not night.tables[0].finished:
        return [facts.Phased(phase="finishing" if night.rung else "playing")]
    return [facts.LastRound(round=max(round + 1, night.last_round or 0)), _next_seating(night)]


def go_on(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Finish a round without the tables that are holding it up. Their results can be typed later."""
    return [facts.Finished()] if (round, night.phase) == (night.round, "finishing") else []


def move_again(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Seat the coming round afresh, if a correction has given a table other winners than those who moved as such."""
    before = night.rounds[-2] if (round, "seating") == (night.round, night.phase) and round > 1 else []
    if all((table.outcome.winner or "us") == (table.moved_as_winner or "us") for table in before):
        return []
    return seats.reseated(night, _moved_on(night, before))


def end_night(night: Night, /, id: str) -> list[Fact]:
    return [facts.Phased(phase="prizes")] if id == night.id and night.phase != "prizes" else []


def follow_up(night: Night, question_at: Callable[[TableRound], Question | None]) -> list[Fact]:
    """The next thing that happens by itself. The room asks again until there is nothing.

    A round is not over while a table has a question open, because the answer may change who moves.
    """
    tables, over = night.tables, night.last_round is not None and night.round >= night.last_round
    if night.phase != "prizes" and night.last_round is None and night.seconds_left == 0:
        return [facts.LastRound(round=night.round)]
    if night.phase == "playing" and tables[0].terms.rules.hub_rings and any(table.calls_for_bell for table in tables):
        return [facts.Phased(phase="finishing")]
    if night.phase == "finishing" and tables[0].finished:
        tallied = facts.Tallied(outcomes=tuple(table.outcome for table in tables))
        return [tallied, facts.Phased(phase="prizes") if over else _next_seating(night)]
    if night.phase == "finishing" and all(table.winner and not question_at(table) for table in tables):
        return [facts.Finished()]
    scorers = {number: device for device, number in night.numbers.items()} | night.phones
    return [
        facts.Leased(table=table.number, device=scorers.get(table.number), lease=new_token())
        for table in tables
        if table.device != scorers.get(table.number)
    ]


def _moved_on(night: Night, tables: list[TableRound]) -> Seating:
    past, seating = night.partnerships(), tuple(table.seats for table in tables)
    winners = [table.winner or "us" for table in tables]  # the room may have gone on without a table
    return fill(rotate(tables[0].terms.rules, seating, winners, past), night.present, past)


def _next_seating(night: Night) -> facts.Seated:
    return facts.Seated(round=night.round + 1, seating=_moved_on(night, night.tables))
