"""A night's summary. It is made to be shared, so it names nobody who owes."""

from datetime import date

from typing_extensions import TypedDict

from hub.night import holders
from hub.night.look import Look
from hub.night.night import Night
from hub.web.views import common, prizes


class SummaryView(TypedDict):
    look: Look
    day: date | None
    rounds: int
    prizes: prizes.CeremonyView | None
    cause: common.Cause | None
    standings: list[common.Standing]
    cards: dict[int, dict[int, bool]]
    clothespin: int | None


def summary(night: Night, is_tonight: bool) -> SummaryView:
    """Only tonight's logo is still stored."""
    return {
        "look": night.look if is_tonight else night.look.model_copy(update={"logo": None}),
        "day": night.day,
        "rounds": max((number for card in night.cards.values() for number in card.rounds), default=0),
        "prizes": prizes.ceremony(night, secret=True),
        "cause": common.cause(night),
        "standings": common.standings(night, None, short=False),
        "cards": {id_: card.rounds for id_, card in night.cards.items()},
        "clothespin": holders.clothespin(night),
    }
