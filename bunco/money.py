"""Exact amounts in a currency's own units, and how one is divided so that no cent is lost."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer

MAX_MONEY = 10_000_000
MAX_SUM = 10**13  # sums gather night after night; up to here a JSON number holds every cent

NOTHING = Decimal(0)
CENT = Decimal("0.01")
WHOLE = Decimal(1)


def as_number(amount: Decimal) -> int | float:
    """For JSON and spreadsheets, which read it back exactly. Nothing is ever added up in this form."""
    return int(amount) if amount == int(amount) else float(amount)


def _to_the_cent(amount: Decimal) -> Decimal:
    if amount != amount.quantize(CENT):
        raise ValueError("An amount can have two figures after the point at most.")
    return amount


Sum = Annotated[Decimal, Field(ge=0, le=MAX_SUM), AfterValidator(_to_the_cent), PlainSerializer(as_number)]
Money = Annotated[Decimal, Field(ge=0, le=MAX_MONEY), AfterValidator(_to_the_cent), PlainSerializer(as_number)]
Percent = Annotated[Decimal, Field(ge=0, le=100), AfterValidator(_to_the_cent), PlainSerializer(as_number)]


def divided(total: Decimal, weights: Sequence[Fraction | int], unit: Decimal) -> list[Decimal]:
    """Parts in proportion to the weights, which add up to the total exactly.

    Each is rounded down to the unit. What that leaves goes, a unit at a time, to those that lost most by it, and among
    equals to the earlier. So only one part can have the total's odd cents.
    """
    units_for_each = Fraction(total) / Fraction(unit) / sum(weights)
    rounded = [divmod(units_for_each * weight, 1) for weight in weights]
    parts = [units * unit for units, _ in rounded]
    left = total - sum(parts)
    for at in sorted(range(len(parts)), key=lambda at: -rounded[at][1]):
        parts[at] += min(unit, left)
        left -= min(unit, left)
    return parts
