"""A table that counts each team's points taps no blanks, so its sheet loses track of the turn.

The sheet says so itself. Whatever needs the turn again, a camera or a scorer who taps every throw, waits until a person
has named the next roller. The counters go on meanwhile, so no throw is lost or guessed at.
"""

from bunco.model import opposite, team_of
from bunco.rules import RollKind
from bunco.score import Scored
from bunco.sheet import MAX_ENTRIES, MAX_RULED, Counting, Ruling
from hub.commands import corrections
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.table_round import TableRound

BY_NAME: tuple[RollKind, ...] = ("bunco", "triple", "wipeout")  # a counter asks who threw these


def let_turns_go(night: Night) -> list[Fact]:
    """Mark each sheet on which play has begun with counters, or has gone over to them."""
    tables = (table for number in sorted(night.counters) if (table := night.table(number)))
    return [
        fact
        for table in tables
        if _is_in_play(night, table) and _claims_to_know_the_turn(table) and len(table.lines) < MAX_ENTRIES
        for fact in corrections.written(table, Counting(breaks_tie=table.score.breaking_tie), "table")
    ]


def asks_for_a_roller(night: Night, table: TableRound) -> bool:
    return table.number not in night.counters and _is_in_play(night, table) and not table.score.turn_is_known


def _is_in_play(night: Night, table: TableRound) -> bool:
    return table.round == night.started and not (table.finished or table.abandoned or table.winner)


def _claims_to_know_the_turn(table: TableRound) -> bool:
    """In a tie-break by one die, it does know."""
    return table.score.turn_is_known and not table.score.by_die


def following_the_players(table: TableRound, order: tuple[int, ...]) -> list[Fact]:
    """Counters bear names, so what was tapped on them goes with its players when they turn out to sit elsewhere."""
    counted = (roll for roll in table.score.rolls if roll.counted)
    moved = [(roll.id, seat) for roll in counted if (seat := _true_seat(roll, order)) != roll.seat]
    rulings = [
        Ruling(seats=tuple(moved[first : first + MAX_RULED]), follows_players=True)
        for first in range(0, len(moved), MAX_RULED)
    ]
    return corrections.all_written(table, rulings, "table")


def _true_seat(roll: Scored, order: tuple[int, ...]) -> int:
    """The points of a pair who were not partners after all stay on their side of the table."""
    hers, her_partners = (order.index(given) + 1 for given in (roll.seat, opposite(roll.seat)))
    is_hers = roll.kind in BY_NAME and not roll.unnamed
    return hers if is_hers or team_of(hers) == team_of(her_partners) else roll.seat
