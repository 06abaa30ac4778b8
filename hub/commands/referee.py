"""Moves the night from stage to stage: at the bell, at the host's word, or by itself.

A request names the round or night that it is about, so one that comes twice or late does nothing.
"""

from collections.abc import Callable
from typing import Literal

from bunco.messages import Ring
from bunco.model import RoundNumber, new_token
from hub.commands import counters, following, moving, paper_cards, preparing, seats
from hub.night import facts, stages
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act, Stage
from hub.night.table_round import TableRound
from plumbing import TroubleError

BREATHER_S = 5.0  # so that a second press of the closing bell cannot start the next round
SETTLE_S = 1.5  # and a second press of the starting bell cannot end this one
SECOND_THOUGHTS_S = 30.0  # nobody has sat down yet, so a table that puts its last tap right changes the moves too


def ring(night: Night, /, round: RoundNumber, does: Literal["start", "end"]) -> list[Fact]:
    if round != night.round:
        return []
    return _start(night) if does == "start" else _end(night)


def _start(night: Night) -> list[Fact]:
    if not night.may(Act.START):
        return []
    if len(night.places) < 2:
        raise TroubleError("A game needs two people. Add their names first.")
    if has_only_just_finished(night):
        raise TroubleError("The last round has only just ended. Give everyone a moment to move.")
    return [*seats.at_the_bell(night), facts.Phased(phase="playing")]


def _end(night: Night) -> list[Fact]:
    if not night.may(Act.RING):
        return []
    if night.clock() - night.started_s < SETTLE_S and not _calls_for_bell(night):
        raise TroubleError("The round has only just begun. Ring again to end it.")
    return [facts.Phased(phase="finishing")]


def has_only_just_finished(night: Night) -> bool:
    return night.finished_s is not None and night.clock() - night.finished_s < BREATHER_S


def _calls_for_bell(night: Night) -> bool:
    return any(table.calls_for_bell for table in night.tables)


def table_rings(night: Night, table: TableRound, does: Literal["start", "end"]) -> list[Fact]:
    may = table.terms.head or (does == "end" and table.calls_for_bell)
    return ring(night, table.round, does) if may else []


def device_rings(night: Night, device: str, message: Ring) -> list[Fact]:
    table = night.leases.get(message.lease)
    return table_rings(night, table, message.does) if table and table.device == device else []


def call_break(night: Night, /, on: bool) -> list[Fact]:
    return [facts.BreakCalled(on=on)] if on != night.break_called else []


def set_last_round(night: Night, /, round: RoundNumber | None) -> list[Fact]:
    """Calls the last round, or adds rounds. With None the night has its full length again."""
    if round is not None and round < night.round:
        raise TroubleError(f"Round {round} is already over.")
    return [facts.LastRound(round=round)]


def go_on(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Finish a round without the tables that are holding it up. Their results can be typed later."""
    return [facts.Finished()] if round == night.round and night.may(Act.FINISH) else []


def end_night(night: Night, /, id: str) -> list[Fact]:
    may_end = night.may(Act.END_EARLY) or night.may(Act.END_AS_PLANNED)
    return [facts.Phased(phase="prizes")] if id == night.id and may_end else []


def play_on(night: Night, /, round: RoundNumber) -> list[Fact]:
    """Take the night up again from the prizes: the round that was cut short, or one more."""
    if round != night.round or not night.may(Act.PLAY_ON):
        return []
    assert night.ended_at
    if night.ended_at is Stage.SCORED:
        return [facts.LastRound(round=max(round + 1, night.last_round or 0)), moving.to_the_next_round(night)]
    resumed = facts.Phased(phase=stages.PHASES[night.ended_at])
    if resumed.phase == "seating":  # people may have come or gone meanwhile
        return [resumed, facts.Seated(round=round, seating=seats.filled(night, night.seating))]
    return [*paper_cards.reopen_the_round_cut_short(night), resumed]


def follow_up(night: Night, may_be_asking: Callable[[TableRound], bool]) -> list[Fact]:
    """The next thing that happens by itself. The room asks again until there is nothing."""
    if not night.ended and night.last_round is None and night.seconds_left == 0:
        return [facts.LastRound(round=night.round)]
    if night.may(Act.RING) and night.tables[0].terms.rules.hub_rings and _calls_for_bell(night):
        return [facts.Phased(phase="finishing")]
    if night.may(Act.FINISH) and night.on_paper:
        return [facts.Finished()]
    # A round is not over while a table has a question open, because the answer may change who moves.
    if night.may(Act.FINISH) and all(table.winner and not may_be_asking(table) for table in night.tables):
        return [facts.Finished()]
    if night.may(Act.SEAT_THE_NEXT_ROUND):
        return _after_a_round(night)
    return (
        _moves_on_second_thoughts(night)
        or following.tables_left(night)
        or _new_leases(night)
        or counters.let_turns_go(night)
        or preparing.follow_corrections(night)
    )


def _after_a_round(night: Night) -> list[Fact]:
    contradicted = frozenset(table.number for table in night.tables if table.result and table.overturned)
    tallied = facts.Tallied(outcomes=tuple(table.outcome for table in night.tables), contradicted=contradicted)
    if night.last_round is not None and night.round >= night.last_round:
        return [tallied, facts.Phased(phase="prizes")]
    return [tallied, moving.to_the_next_round(night)]


def _moves_on_second_thoughts(night: Night) -> list[Fact]:
    if not (night.may(Act.MOVE_AGAIN) and night.finished_s is not None):
        return []
    if night.clock() - night.finished_s > SECOND_THOUGHTS_S:
        return []
    return moving.move_again(night, night.round) if any(map(_was_put_right_on_its_page, night.tables_before)) else []


def _was_put_right_on_its_page(table: TableRound) -> bool:
    if table.result:
        return table.typed[-1].by == "table" and table.moved_as != (table.seats, table.result.winner)
    return table.by_phone and table.overturned and table.score.winner is not None


def _new_leases(night: Night) -> list[Fact]:
    """For each table whose scorer has changed. A phone goes before a Pi, and a Pi waits to be told whose turn it is."""
    pis = {number: device for device, number in night.numbers.items() if number}
    scorers = {**pis, **night.phones}
    return [
        facts.Leased(table=table.number, device=scorers.get(table.number), lease=new_token())
        for table in night.tables
        if table.device != scorers.get(table.number)
        and (table.number in night.phones or table.number not in pis or not counters.asks_for_a_roller(night, table))
    ]
