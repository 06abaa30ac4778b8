"""Where people go between two rounds."""

from bunco.messages import Move
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound


def tables_being_left(night: Night) -> tuple[TableRound, ...]:
    """Those of the round before, for as long as people are on their way from them."""
    return night.tables_before if night.may(Act.START) else ()


def moves_from(night: Night, number: int) -> tuple[Move, ...]:
    left = tables_being_left(night)
    if number > len(left):
        return ()
    places, names = night.places, night.short_names
    return tuple(
        Move(name=names[sitter], table=places[sitter].table, seat=places[sitter].seat)
        for sitter in left[number - 1].seats
        if sitter is not None and sitter in places
    )
