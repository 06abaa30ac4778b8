"""A night's money: what the prizes share, what looks amiss with them, and the accounts."""

from decimal import Decimal

from typing_extensions import TypedDict

from bunco import worths
from bunco.money import NOTHING, as_number
from hub.night import fees, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.night import Night
from hub.reports.statement import Figures, LineView, figures, for_a_page, statement
from hub.tracking import derived


class PurseView(TypedDict):
    amount: float
    fees: int  # how many it is made of
    unpaid: int  # how many of those are still to be paid
    left: float  # once the prizes have theirs; less than nothing if they come to more
    percent: float  # all the percentages together
    with_nothing: list[str]  # the ids of prizes
    outdone: dict[str, str]  # by a prize's id, the name of a lower one that is worth more


class Statement(TypedDict):
    currency: str
    lines: list[LineView]


class AccountsView(Figures, Statement):
    owing: list[str]
    pot: float
    pot_now: float | None  # if sharing it out again would change the prizes
    sharings: int  # how many times it has been shared out again


def _fees_planned_for(night: Night) -> int:
    """Until the night ends, a pot is planned as if everyone had paid."""
    is_a_plan = night.stakes.fees_go == "pot" and not (night.ended or winnings.announced(night))
    return fees.number_expected(night) if is_a_plan else winnings.fees_in_the_purse(night)


def _planned(night: Night) -> list[Decimal]:
    return winnings.worths_with(night, _fees_planned_for(night))


def planned_worths(night: Night) -> list[float]:
    return [as_number(worth) for worth in _planned(night)]


@derived
def purse(night: Night) -> PurseView:
    stakes, counted, planned = night.stakes, _fees_planned_for(night), _planned(night)
    whole = worths.purse(stakes, counted)
    percentages = [prize.percent or NOTHING for prize in stakes.prizes if prize.paid_as == "percent"]
    return {
        "amount": as_number(whole),
        "fees": counted,
        "unpaid": max(0, counted - fees.number_paid(night)),
        "left": as_number(whole - sum(planned)),
        "percent": as_number(sum(percentages, NOTHING)),
        "with_nothing": [prize.id for prize in worths.left_with_nothing(stakes, planned, whole)],
        "outdone": {id_: lower.name for id_, lower in worths.outdone(stakes, planned, whole).items()},
    }


def statement_of(night: Night) -> Statement:
    lines = statement(night.stakes, fees.number_paid(night), winnings.accounts(night))
    return {"currency": night.stakes.currency, "lines": for_a_page(lines)}


@derived
def accounts(night: Night) -> AccountsView | None:
    """For the host alone, since it names who owes."""
    if not night.ended:
        return None
    stakes = night.stakes
    pot_now = as_number(worths.purse(stakes, fees.number_paid(night)))
    return {
        **figures(winnings.accounts(night)),
        **statement_of(night),
        "owing": [night.names[id_] for id_ in fees.owing(night)] if stakes.fee else [],
        "pot": as_number(worths.purse(stakes, winnings.fees_in_the_purse(night))),
        "pot_now": pot_now if winnings.can_share_again(night) else None,
        "sharings": len(ceremony_of(night).sharings),
    }
