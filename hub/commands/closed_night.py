"""Keeps a night whose prizes have been given from being changed by someone who is thinking of the next one."""

from collections.abc import Iterable

from bunco.players import Player
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError

_SETTLED_AFTERWARDS = {"next_host", "donations"}


class ClosedError(TroubleError):
    def __init__(self) -> None:
        super().__init__("That night is over, and its prizes are given. The host must start a new night first.")


def refuse_to_change_a_closed_night(night: Night, new: Iterable[Fact]) -> None:
    if night.may(Act.SET_UP):
        return
    for fact in new:
        if isinstance(fact, facts.Opened):
            return  # the rest belong to the next night
        if _is_setting_up(night, fact):
            raise ClosedError


def _is_setting_up(night: Night, fact: Fact) -> bool:
    """Late payments, names, the rota and corrections to a round are not: they belong to the days after a night."""
    match fact:
        case facts.RulesChosen() | facts.PresetChosen() | facts.Dressed():
            return True
        case facts.StakesChosen():
            before, after = (stakes.model_dump(exclude=_SETTLED_AFTERWARDS) for stakes in (night.stakes, fact.stakes))
            return before != after
        case facts.PlayersSet():
            return any(_comes_or_goes(night, player) for player in fact.players)
        case _:
            return False


def _comes_or_goes(night: Night, player: Player) -> bool:
    before = night.players.get(player.id)
    return before is None or before.present != player.present
