"""All that a volunteer at the door can do. Nobody who has been told her table is moved by a later arrival."""

from typing import Annotated

from pydantic import Field

from bunco.players import Name, Player
from hub.commands import roster
from hub.guest_lists.guests import Guest
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError


def _listed(night: Night, id_: int) -> Player:
    if id_ not in night.players or night.players[id_].retired:
        raise TroubleError("That guest is not on the list.")
    return night.players[id_]


def check_in(night: Night, /, id: int, present: bool) -> list[Fact]:
    guest = _listed(night, id)
    if not present and (night.card_of(id).rounds or night.card_of(id).buncos):
        raise TroubleError(f"{guest.name} has played already. Only the host can take her out of the game.")
    return roster.set_players(night, [guest.model_copy(update={"present": present})], at_check_in=True)


def mark_paid(night: Night, /, id: int, paid: bool) -> list[Fact]:
    return roster.set_players(night, [_listed(night, id).model_copy(update={"paid": paid})])


def walk_in(night: Night, /, name: Name, namesakes: Annotated[int, Field(ge=0, le=99)]) -> list[Fact]:
    """`namesakes` is how many of that name the volunteer saw on the list, so that a double tap adds one guest."""
    new = roster.newcomers(night, [Guest(name)] * (namesakes + 1), present=True, from_a_list=True)[:1]
    return roster.set_players(night, new, at_check_in=True) if new else []


def seat_together(night: Night, /, ids: Annotated[frozenset[int], Field(min_length=2, max_length=4)]) -> list[Fact]:
    if not night.may(Act.ARRANGE_FREELY):
        raise TroubleError("Friends can be seated together only before the first round.")
    friends = [_listed(night, id_).model_copy(update={"present": True}) for id_ in sorted(ids)]
    return roster.set_players(night, friends, at_check_in=True, together=True)
