"""A guest who has been told her table stays there, unless somebody has agreed to that very move.

The door's page shows the table of everyone who is here, so once it is in use they all count as told.
"""

import hashlib
from collections.abc import Sequence

from typing_extensions import TypedDict

from bunco.arrivals import TableChange, table_changes
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived
from plumbing import TroubleError


class NamedMove(TypedDict):
    name: str
    old: int
    new: int


class MovesError(TroubleError):
    """The same command goes ahead if it is sent again with `yes` as `agreed`, and would still make just these moves."""

    def __init__(self, moves: list[NamedMove], yes: str) -> None:
        first = moves[0]
        more = f", and {len(moves) - 1} more" if moves[1:] else ""
        super().__init__(f"That would move {first['name']} from table {first['old']} to table {first['new']}{more}.")
        self.moves, self.yes = moves, yes


def named(night: Night, changes: Sequence[TableChange]) -> list[NamedMove]:
    return [{"name": night.names[player], "old": old, "new": new} for player, old, new in changes]


def changes_of_table(night: Night, new: Sequence[Fact]) -> tuple[TableChange, ...]:
    """Those that these facts would bring to people who have been told."""
    turns_to_another_night = any(isinstance(fact, facts.Relisted) for fact in new)
    changes_the_list = any(isinstance(fact, facts.PlayersSet) for fact in new)
    comes_between_rounds = night.may(Act.RESEAT) and changes_the_list  # the game's own moves need no asking
    if turns_to_another_night or not (night.may(Act.ARRANGE_FREELY) or comes_between_rounds):
        return ()
    seatings = [fact.seating for fact in new if isinstance(fact, facts.Seated)]
    door_used = night.door.used or any(isinstance(fact, facts.DoorUsed) for fact in new)
    return table_changes(night.seating, seatings[-1]) if seatings and door_used else ()


def refuse_moves_not_agreed(night: Night, new: Sequence[Fact], agreed: str | None) -> None:
    if changes := changes_of_table(night, new):
        yes = hashlib.sha256(repr(changes).encode()).hexdigest()[:16]
        if agreed != yes:
            raise MovesError(named(night, changes), yes)


@derived
def called_out(night: Night) -> list[NamedMove]:
    """The moves that the first bell made. The hub's own bell can ask nobody, so they are shown while round 1 is on."""
    if not (night.round == 1 and night.may(Act.RING)):
        return []
    places = night.places
    due = [change for change in night.door.sent_over if change.player in places]
    return named(night, [change for change in due if places[change.player].table == change.new])
