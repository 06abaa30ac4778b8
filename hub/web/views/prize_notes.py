"""What only the host is told about each prize: its questions, and where the cards disagree with an announcement."""

from itertools import groupby

from typing_extensions import TypedDict

from bunco.bunco_order import End
from bunco.prizes import Takers
from bunco.stakes import Prize
from hub.night import contenders, winnings
from hub.night.contenders import Question
from hub.night.counted_ceremony import ceremony_of
from hub.night.holders import holder
from hub.night.night import Night
from hub.tracking import derived
from hub.web.views.prizes import named


class Somebody(TypedDict):
    """Or nobody."""

    id: int | None
    name: str | None


class Whoever(Somebody):
    """Or several, who split a tie. The name is then of them all."""

    split_with: list[int]


class HolderView(Somebody):
    in_doubt: list[Somebody]
    said: int  # how many times the host has named one


class TableWithGaps(TypedDict):
    number: int
    rounds: list[int]


class NewTie(TypedDict):
    names: list[str]
    called: bool


class PrizeNote(TypedDict):
    question: Question | None
    gaps: list[TableWithGaps]
    cards_without: list[str]  # the players whose typed totals lack its figure
    agreed: bool | None
    instead: Whoever | None  # to whom the cards now give it
    tie: NewTie | None
    changes: int  # of winner
    before: Whoever | None  # who had it before the latest of them


class PrizeNotes(TypedDict):
    clothespin: HolderView
    first_bunco: HolderView
    by_prize: dict[str, PrizeNote]


def _somebody(night: Night, player: int | None) -> Somebody:
    return {"id": player, "name": night.name(player)}


def _whoever(night: Night, takers: Takers) -> Whoever:
    return {"id": next(iter(takers), None), "name": named(night, takers), "split_with": list(takers[1:])}


def _holder(night: Night, end: End) -> HolderView:
    player, in_doubt = holder(night, end)
    return {
        **_somebody(night, player),
        "in_doubt": [_somebody(night, each) for each in in_doubt],
        "said": len(ceremony_of(night).words.get(end, ())),
    }


def _gaps(night: Night, prize: Prize) -> list[TableWithGaps]:
    by_table = groupby(contenders.gaps(night, prize.kind), lambda gap: gap.table)
    return [{"number": number, "rounds": [gap.round for gap in gaps]} for number, gaps in by_table]


def _new_tie(night: Night, prize: Prize) -> NewTie | None:
    if prize.id not in winnings.announced(night):
        return None
    roll_off = winnings.by_the_cards(night).hanging.get(prize.id)
    if roll_off is None:
        return None
    names = [night.names[player] for player in roll_off.tie.players]
    return {"names": names, "called": roll_off.tie.id in ceremony_of(night).called}


def _note(night: Night, prize: Prize) -> PrizeNote:
    disputed = winnings.disputed(night)
    earlier = ceremony_of(night).history_of(prize.id)[:-1]
    return {
        "question": contenders.question_about(night, prize),
        "gaps": _gaps(night, prize),
        "cards_without": [night.names[player] for player in contenders.cards_without(night, prize.kind)],
        "agreed": contenders.agreement(night, prize),
        "instead": _whoever(night, disputed[prize.id]) if prize.id in disputed else None,
        "tie": _new_tie(night, prize),
        "changes": len(earlier),
        "before": _whoever(night, earlier[-1].takers) if earlier else None,
    }


@derived
def prize_notes(night: Night) -> PrizeNotes:
    return {
        "clothespin": _holder(night, "clothespin"),
        "first_bunco": _holder(night, "first_bunco"),
        "by_prize": {prize.id: _note(night, prize) for prize in night.stakes.prizes} if night.ended else {},
    }
