"""Which rolls, besides Buncos, a night has a use for. Forms and printed cards ask for those, and for no others."""

from typing import Literal

from bunco.rules import RollKind, Rules
from bunco.score import Terms
from bunco.stakes import Stakes

SideCount = Literal["triples", "wipeouts"]

ROLL_KINDS: dict[SideCount, RollKind] = {"triples": "triple", "wipeouts": "wipeout"}


def for_the_night(rules: Rules, stakes: Stakes) -> list[SideCount]:
    """Triples where they have a prize, and wipeouts where the house plays them."""
    is_wanted = {"triples": stakes.has_a_prize_for("triples"), "wipeouts": rules.wipeout}
    return [count for count in ROLL_KINDS if is_wanted[count]]


def can_be_rolled(count: SideCount, terms: Terms) -> bool:
    return count == "triples" or terms.rules.wipes_out(terms.target)


def for_a_round(terms: Terms, stakes: Stakes) -> list[SideCount]:
    return [count for count in for_the_night(terms.rules, stakes) if can_be_rolled(count, terms)]
