"""A group that keeps score on paper cards. The hub is at most its bell, and takes each card's totals at the end."""

from bunco.cards import Card
from bunco.totals import Totals, without_a_rounds_rolls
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


def reopen_the_round_cut_short(night: Night) -> list[Fact]:
    """Totals that were typed in mid-round stop standing for that round when it goes on, so that its result is added."""
    earlier = night.started - 1
    new: list[Fact] = []
    for player, typed in night.totals.items():
        assert typed.totals
        if typed.rounds > earlier and not _has_its_result_already(night, player, typed.totals):
            so_far = night.cards_after_round(earlier).get(player, Card())
            totals = without_a_rounds_rolls(typed.totals, night.card_by_the_rounds(player), so_far)
            new.append(facts.TotalsTyped(player=player, totals=totals, rounds=earlier))
    return new


def _has_its_result_already(night: Night, player: int, totals: Totals) -> bool:
    """Her card has just the rounds that she has sat down to, with the unfinished one."""
    return player in night.places and totals.wins + totals.losses == night.card_by_the_rounds(player).counted + 1
