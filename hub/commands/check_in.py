"""All that a volunteer at the door can do, and the size of the hall that she sends guests into."""

import unicodedata
from typing import Annotated

from pydantic import Field

from bunco.model import TableNumber
from bunco.players import PersonsName, Player
from hub.commands import roster
from hub.night import facts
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
    if not present and (night.card_of(id).finished or night.card_of(id).buncos):
        raise TroubleError(f"{guest.name} has played already. Only the host can take her out of the game.")
    return roster.set_players(night, [guest.model_copy(update={"present": present})], at_check_in=True)


def mark_paid(night: Night, /, id: int, paid: bool) -> list[Fact]:
    return roster.set_players(night, [_listed(night, id).model_copy(update={"paid": paid})], at_check_in=True)


def walk_in(night: Night, /, name: PersonsName, namesakes: Annotated[int, Field(ge=0, le=99)]) -> list[Fact]:
    """`namesakes` is how many of that name the volunteer saw on the list, so that a double tap adds one guest."""
    wanted = _as_searched(name)
    of_that_name = [each for each in night.players.values() if _as_searched(each.name) == wanted and not each.same_as]
    if sum(not each.retired for each in of_that_name) > namesakes:
        return []
    taken_off = [each for each in of_that_name if each.retired]
    guest = _brought_back(taken_off[-1]) if taken_off else _stranger(night, name)
    return roster.set_players(night, [guest], at_check_in=True)


def _as_searched(name: str) -> str:
    """Without capitals, accents or apostrophes, just as the door's page compares names."""
    letters = unicodedata.normalize("NFD", name)
    return "".join(each for each in letters if each not in "'’" and unicodedata.category(each)[0] != "M").lower()


def _brought_back(player: Player) -> Player:
    """She has her history again, but only the host makes her a member again."""
    return player.model_copy(update={"retired": False, "present": True, "member": False})


def _stranger(night: Night, name: str) -> Player:
    return Player(id=night.ids_used + 1, name=name, member=False, listed_as=name)


def seat_together(night: Night, /, ids: Annotated[frozenset[int], Field(min_length=2, max_length=4)]) -> list[Fact]:
    if not night.may(Act.ARRANGE_FREELY):
        raise TroubleError("Friends can be seated together only before the first round.")
    friends = [_listed(night, id_).model_copy(update={"present": True}) for id_ in sorted(ids)]
    return roster.set_players(night, friends, at_check_in=True, together=True)


def set_out_tables(night: Night, /, tables: TableNumber | None) -> list[Fact]:
    """The host's own command. With None the hall has as many as the list needs."""
    return [] if tables == night.door.tables_set_out else [facts.TablesSetOut(tables=tables)]
