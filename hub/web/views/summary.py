"""A night's summary. It is made to be shared, so it names nobody who owes."""

from datetime import date

from typing_extensions import TypedDict

from hub.night import fees, holders, roll_offs
from hub.night.look import Look
from hub.night.night import Night
from hub.web.views import common, money, prizes


class Thrower(TypedDict):
    name: str
    dice: list[int]


class RollOffThrown(TypedDict):
    prize: str
    throwers: list[Thrower]  # from the highest down
    outdated: bool


class Payer(TypedDict):
    name: str
    played: bool


class SummaryView(TypedDict):
    look: Look
    day: date | None
    rounds: int
    prizes: prizes.CeremonyView | None
    cause: common.Cause | None
    standings: list[common.Standing]
    cards: dict[int, dict[int, bool]]
    clothespin: int | None
    roll_offs: list[RollOffThrown]
    money: money.Statement
    paid: list[Payer]


def _roll_off(night: Night, thrown: roll_offs.Thrown) -> RollOffThrown:
    throwers = [Thrower(name=night.names[player], dice=dice) for player, dice in thrown.dice.items()]
    return {"prize": thrown.prize, "throwers": throwers, "outdated": thrown.outdated}


def _paid(night: Night) -> list[Payer]:
    payers = fees.paid(night) if night.stakes.fee else []
    return [{"name": night.names[player], "played": player in night.cards} for player in payers]


def summary(night: Night, is_tonight: bool) -> SummaryView:
    """Only tonight's logo is still stored."""
    latest_result = max((number for card in night.cards.values() for number in card.rounds), default=0)
    return {
        "look": night.look if is_tonight else night.look.model_copy(update={"logo": None}),
        "day": night.day,
        "rounds": night.rounds_played if night.totals else latest_result,
        "prizes": prizes.ceremony(night, secret=True),
        "cause": common.cause(night),
        "standings": common.standings(night, None, short=False),
        "cards": {id_: card.rounds for id_, card in night.cards.items()},
        "clothespin": holders.clothespin(night),
        "roll_offs": [_roll_off(night, each) for each in roll_offs.thrown(night)],
        "money": money.statement_of(night),
        "paid": _paid(night),
    }
