"""Where a night's money came from and where it went, whichever way the house handles its fees."""

from decimal import Decimal
from typing import NamedTuple

from bunco.money import NOTHING
from bunco.stakes import Stakes


class Accounts(NamedTuple):
    """What came in equals what went out plus what is held."""

    # What came in.
    carried_in: Decimal = NOTHING  # the kitty
    saved_before: Decimal = NOTHING
    fees: Decimal = NOTHING
    donations: Decimal = NOTHING
    host_added: Decimal = NOTHING  # to buy the prizes, where no pot pays for them
    short: Decimal = NOTHING  # paid out beyond the pot and the savings, so somebody made it up

    # What went out.
    prizes: Decimal = NOTHING
    spent: Decimal = NOTHING
    raised: Decimal = NOTHING  # for the cause

    # What is held.
    handed_on: Decimal = NOTHING  # the next night's kitty
    saved: Decimal = NOTHING

    @property
    def came_in(self) -> Decimal:
        return self.carried_in + self.saved_before + self.fees + self.donations + self.host_added + self.short


def raised(stakes: Stakes, paid: int) -> Decimal:
    return stakes.fee * paid + stakes.donations


def accounts_of(stakes: Stakes, paid: int, prizes: Decimal) -> Accounts:
    """For a night on which so many paid, and whose prizes cost so much."""
    begun = Accounts(carried_in=stakes.carried_in, saved_before=stakes.saved, fees=stakes.fee * paid, prizes=prizes)
    match stakes.fees_go:
        case "cause":  # the club's own money passes by untouched
            for_the_cause = begun._replace(donations=stakes.donations, host_added=prizes, raised=raised(stakes, paid))
            return for_the_cause._replace(handed_on=stakes.carried_in, saved=stakes.saved)
        case "kitty":  # the host buys the prizes before any fee is paid, so the fees never pay for them
            spare = stakes.carried_in - prizes
            handed_on = stakes.for_prizes_a_head * paid + max(NOTHING, spare)
            return _saving_the_rest(begun._replace(host_added=max(NOTHING, -spare), handed_on=handed_on), stakes)
        case "pot":  # nothing is handed on, so a kitty from before joins the savings
            return _saving_the_rest(begun, stakes)


def _saving_the_rest(so_far: Accounts, stakes: Stakes) -> Accounts:
    rest = so_far.came_in - so_far.prizes - so_far.handed_on - stakes.spent
    return so_far._replace(spent=stakes.spent, saved=max(NOTHING, rest), short=max(NOTHING, -rest))
