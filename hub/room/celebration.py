"""Which Bunco the board is celebrating, if any."""

from dataclasses import dataclass

from bunco.sheet import Fix, Named
from hub.night import facts
from hub.night.night import Night

CELEBRATION_S = 7.0  # the Bunco, then the clothespin changing hands


@dataclass(frozen=True)
class Celebration:
    roll: str
    round: int
    table: int
    player: int | None
    until_s: float


def after_entries(going_on: Celebration | None, night: Night, fact: facts.Entered, now_s: float) -> Celebration | None:
    """A Bunco that has just been thrown or named begins one, and a correction does not. Striking it out ends it."""
    if fact.round != night.round or night.on_paper:
        return going_on
    table = night.sheet(fact.round, fact.table)
    rolls = table.score.rolls
    thrown = {entry.entry if isinstance(entry, Fix | Named) else entry.id for entry in fact.entries}
    is_news = rolls and rolls[-1].id in thrown and not rolls[-1].unnamed and fact.by != "host"
    if is_news and rolls[-1].kind == "bunco":
        player = table.credits.roller_of(rolls[-1].id, rolls[-1].seat)
        return Celebration(rolls[-1].id, table.round, table.number, player, now_s + CELEBRATION_S)
    if going_on and (going_on.round, going_on.table) == (table.round, table.number):
        stands = any(roll.id == going_on.roll and roll.kind == "bunco" for roll in rolls)
        return going_on if stands else None
    return going_on
