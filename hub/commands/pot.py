"""A pot that has been paid out stays as it was, whoever pays afterwards, unless the host shares it out again."""

from hub.night import facts, fees, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.facts import Fact
from hub.night.night import Night


def share_again(night: Night, /) -> list[Fact]:
    """Work the prizes' amounts out afresh, from the fees that are ticked now. The winners stay."""
    return [facts.SharedAgain(fees=fees.number_paid(night))] if winnings.can_share_again(night) else []


def take_back_sharing(night: Night, /, sharings: int) -> list[Fact]:
    """`sharings` is how many times it has been shared out again."""
    return [facts.SharedAgain(fees=None)] if 0 < sharings == len(ceremony_of(night).sharings) else []
