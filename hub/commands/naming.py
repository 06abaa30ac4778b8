"""Three alike on a counter score for their team at once. They reach a card when somebody says who threw them."""

from bunco.model import RoundNumber, Seat, TableNumber, Token, team_of
from bunco.sheet import Named
from hub.commands import corrections
from hub.night import facts
from hub.night.facts import Author, Fact
from hub.night.night import Night
from hub.night.tap import CountTap
from plumbing import TroubleError


def by_the_host(
    night: Night, /, round: RoundNumber, table: TableNumber, id: Token, entry: Token, seat: Seat
) -> list[Fact]:
    return _named(night, round, table, Named(id=id, entry=entry, seat=seat), "host")


def at_the_table(
    night: Night, number: int, /, round: RoundNumber, id: Token, entry: Token, seat: Seat, **_tap: object
) -> list[Fact]:
    """It changes no score, so it needs no lease and is never held."""
    return _named(night, round, number, Named(id=id, entry=entry, seat=seat), "table")


def unnamed_and_held(night: Night, number: int) -> list[CountTap]:
    return [tap for tap in night.held.at(number) if isinstance(tap, CountTap) and tap.unnamed]


def _named(night: Night, round_number: int, number: int, named: Named, by: Author) -> list[Fact]:
    """The first answer stands. A roll that has been undone needs none."""
    if tap := next((tap for tap in unnamed_and_held(night, number) if tap.id == named.entry), None):
        _refuse_the_other_team(tap.seat, named)
        return [facts.Held(table=number, tap=tap.model_copy(update={"seat": named.seat, "unnamed": False}))]
    table = night.table_in(round_number, number)
    roll = next((roll for roll in table.unnamed if roll.id == named.entry), None) if table else None
    if not (table and roll):
        return []
    _refuse_the_other_team(roll.seat, named)
    return corrections.written(table, named, by)


def _refuse_the_other_team(seat: int, named: Named) -> None:
    if team_of(seat) != team_of(named.seat):
        raise TroubleError("That throw was counted for the other team.")
