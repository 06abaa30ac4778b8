"""A group that keeps score on paper cards. The hub is at most its bell, and takes each card's totals at the end."""

from bunco.totals import Totals
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError


def keep_on_paper(night: Night, /, on: bool) -> list[Fact]:
    return [] if on == night.on_paper else [facts.KeptOnPaper(on=on)]


def type_totals(night: Night, /, player: int, totals: Totals | None) -> list[Fact]:
    """None takes hers back."""
    if not night.may(Act.TYPE_TOTALS):
        raise TroubleError("The game is still on. End the night, and then type the totals.")
    if player not in night.players or night.players[player].retired:
        raise TroubleError("That player is not on the list.")
    typed = facts.TotalsTyped(player=player, totals=totals, rounds=night.started)
    is_news = night.totals.get(player) != typed if totals else player in night.totals
    return [typed] if is_news else []
