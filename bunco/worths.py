"""What each prize is worth, and where that is probably not what the host meant."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from bunco.money import NOTHING, divided
from bunco.stakes import Prize, Stakes


def purse(stakes: Stakes, fees: int) -> Decimal:
    """What the prizes share, with this many fees. With no kitty carried in, a club goes by tonight's fees."""
    match stakes.fees_go:
        case "cause":
            return NOTHING
        case "kitty":
            return stakes.carried_in or stakes.for_prizes_a_head * fees
        case "pot":
            return stakes.for_prizes_a_head * fees + stakes.added


def amounts(stakes: Stakes, fees: int) -> list[Decimal]:
    """Fixed amounts come first, then percentages of the whole purse, and the shares divide what is left."""
    whole = purse(stakes, fees)
    fixed = [(prize.amount or NOTHING) if prize.paid_as == "amount" else NOTHING for prize in stakes.prizes]
    left = whole - sum(fixed)
    if left <= 0:
        return fixed
    *parts, _unclaimed = divided(left, _claims(stakes.prizes, Fraction(whole), Fraction(left)), stakes.round_to)
    return [amount + part for amount, part in zip(fixed, parts, strict=True)]


def _claims(prizes: Sequence[Prize], whole: Fraction, left: Fraction) -> list[Fraction]:
    """Each prize's claim on what the fixed amounts leave, and then what none of them claims.

    Percentages may claim more than there is, and are then cut down in proportion.
    """
    percentages = [whole * Fraction(prize.percent or 0) / 100 * (prize.paid_as == "percent") for prize in prizes]
    shares = [prize.share * (prize.paid_as == "share") for prize in prizes]
    rest = max(Fraction(0), left - sum(percentages))
    if not any(shares):
        return [*percentages, rest]
    claims = [percentage + rest * share / sum(shares) for percentage, share in zip(percentages, shares, strict=True)]
    return [*claims, Fraction(0)]


def _in_the_money(stakes: Stakes, worths: Sequence[Decimal], whole: Decimal) -> list[tuple[Prize, Decimal]]:
    """Until there is something in the purse, only the fixed amounts are known."""
    listed = [(prize, worth) for prize, worth in zip(stakes.prizes, worths, strict=True) if stakes.pays_money(prize)]
    return [(prize, worth) for prize, worth in listed if whole or prize.paid_as == "amount"]


def left_with_nothing(stakes: Stakes, worths: Sequence[Decimal], whole: Decimal) -> list[Prize]:
    """Prizes that should have had a part of a purse of `whole`."""
    return [prize for prize, worth in _in_the_money(stakes, worths, whole) if not worth]


def outdone(stakes: Stakes, worths: Sequence[Decimal], whole: Decimal) -> dict[str, Prize]:
    """By its id, each prize that is worth less than one which it should outrank, with the dearest of those."""
    listed = _in_the_money(stakes, worths, whole)
    found = {}
    for place, (higher, worth) in enumerate(listed):
        dearer = [(lower, more) for lower, more in listed[place + 1 :] if more > worth and _outranks(higher, lower)]
        if dearer:
            found[higher.id], _ = max(dearer, key=lambda each: each[1])
    return found


def _outranks(higher: Prize, lower: Prize) -> bool:
    """Prizes for different things have no rank, unless the lower is paid first and so squeezes the higher."""
    order = ("amount", "percent", "share")
    return higher.kind == lower.kind or order.index(lower.paid_as) < order.index(higher.paid_as)
