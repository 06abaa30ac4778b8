"""How far the giving of the prizes has got, and what each of its facts does to that."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from bunco.stakes import PrizeKind
from hub.night import facts


class RollOffDie(NamedTuple):
    kind: PrizeKind
    figure: int | None  # on which she was tied
    player: int
    pips: int


@dataclass(frozen=True)
class Ceremony:
    revealed: int | None = None  # None until the host begins it
    draw: tuple[int, ...] = ()
    throws: tuple[RollOffDie, ...] = ()
    step: int = 0  # the revision of its latest fact
    step_s: float = -math.inf

    def after(self, fact: facts.Drawn | facts.RolledOff | facts.Revealed, revision: int, at_s: float) -> "Ceremony":
        stepped = replace(self, step=revision, step_s=at_s)
        if isinstance(fact, facts.Drawn):
            return replace(stepped, draw=fact.players)
        if isinstance(fact, facts.Revealed):
            return replace(stepped, revealed=fact.count)
        if fact.throw is None:
            return replace(stepped, throws=self.throws[:-1])
        kind, player, pips = fact.throw
        return replace(stepped, throws=(*self.throws, RollOffDie(kind, fact.figure, player, pips)))
