"""What the host's page can ask for. Each command names what it expects to find, so a double tap counts once."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from bunco.model import Frozen, TableNumber
from bunco.players import Player
from bunco.rules import Rules
from bunco.sheet import Result
from hub import facts, referee, roster
from hub.facts import Fact
from hub.night import Night

RoundNumber = Annotated[int, Field(ge=1, le=9999)]


class AddPlayers(Frozen):
    do: Literal["add_players"]
    names: str

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        return roster.add(night, self.names)


class ChangePlayer(Frozen):
    do: Literal["change_player"]
    player: Player

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        return roster.change(night, self.player)


class ChooseRules(Frozen):
    do: Literal["choose_rules"]
    rules: Rules

    def decide(self, _night: Night, _now_s: float) -> list[Fact]:
        return [facts.RulesChosen(rules=self.rules)]


class RingBell(Frozen):
    do: Literal["start", "end"]
    round: RoundNumber

    def decide(self, night: Night, now_s: float) -> list[Fact]:
        return referee.ring(night, self.round, self.do, now_s)


class TypeResult(Frozen):
    do: Literal["type_result"]
    round: RoundNumber
    table: TableNumber
    result: Result | None

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        return referee.type_result(night, self.round, self.table, self.result)


class NumberDevice(Frozen):
    do: Literal["number_device"]
    device: str
    number: TableNumber | None

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        return referee.number_device(night, self.device, self.number)


class SetLastRound(Frozen):
    do: Literal["last_round"]
    round: RoundNumber

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        return referee.set_last_round(night, self.round)


class CloseNight(Frozen):
    do: Literal["end_night", "new_night"]
    night: str

    def decide(self, night: Night, _now_s: float) -> list[Fact]:
        if self.night != night.id:
            return []
        if self.do == "end_night":
            return referee.end_night(night)
        return referee.open_night(night) if night.phase == "prizes" else []


Command = AddPlayers | ChangePlayer | ChooseRules | RingBell | TypeResult | NumberDevice | SetLastRound | CloseNight
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])
