"""Where people go between two rounds."""

from bunco.cards import credited
from bunco.messages import Move
from bunco.model import team_of
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound


def tables_being_left(night: Night) -> tuple[TableRound, ...]:
    """Those of the round before, for as long as people are on their way from them. A mere bell cannot tell."""
    return night.tables_before if night.may(Act.START) and not night.on_paper else ()


def first_to_throw(table: TableRound) -> int | None:
    """The player, while a round has yet to start."""
    return credited(table.seats, table.score.roller or table.terms.first)


def moves_from(night: Night, number: int) -> tuple[Move, ...]:
    left = tables_being_left(night)
    if number > len(left):
        return ()
    table, places = left[number - 1], night.places
    return tuple(
        Move(
            name=night.short_names[sitter],
            table=places[sitter].table,
            seat=places[sitter].seat,
            won=team_of(seat) == table.outcome.winner,
            first=sitter == first_to_throw(night.tables[places[sitter].table - 1]),
        )
        for seat, sitter in enumerate(table.seats, 1)
        if sitter is not None and sitter in places
    )
