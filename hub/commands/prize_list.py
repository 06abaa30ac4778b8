"""Changes to the list of prizes. Each names its prize by id, so a page that is out of date cannot touch another."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bunco.model import Token, new_token
from bunco.stakes import MAX_PRIZES, Prize, Stakes
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError

Place = Annotated[int, Field(ge=0, le=MAX_PRIZES)]  # in the list, from 0

_WORTHS = ("amount", "percent", "gift")


def prize_with(night: Night, id_: str) -> Prize:
    for prize in night.stakes.prizes:
        if prize.id == id_:
            return prize
    raise TroubleError("That prize has been removed.")


def add(night: Night, /, prize: Prize, place: Place = MAX_PRIZES) -> list[Fact]:
    """Adding a prize that was removed brings its winner back with it."""
    prizes = list(night.stakes.prizes)
    if any(other.id == prize.id for other in prizes):
        return []
    if len(prizes) == MAX_PRIZES:
        raise TroubleError(f"A night can have {MAX_PRIZES} prizes at most.")
    prizes.insert(place, prize.model_copy(update={"id": prize.id or new_token()}))
    return _listing(night, prizes)


def change(night: Night, /, id: Token, **changes: object) -> list[Fact]:
    """An amount, a percentage or a gift takes the place of whichever of them the prize had."""
    displaced = dict.fromkeys(_WORTHS) if any(changes.get(name) is not None for name in _WORTHS) else {}
    changed = Prize.model_validate(dict(prize_with(night, id)) | displaced | changes)
    return _listing(night, [changed if prize.id == id else prize for prize in night.stakes.prizes])


def move(night: Night, /, id: Token, place: Place) -> list[Fact]:
    prizes = _without(night, id)
    prizes.insert(place, prize_with(night, id))
    return _listing(night, prizes)


def remove(night: Night, /, id: Token) -> list[Fact]:
    return _listing(night, _without(night, id))


def identified(night: Night, listed: Sequence[Prize]) -> list[Prize]:
    """In a whole list, a prize without an id is tonight's of that kind and name, or of that kind and place, or new."""
    ids = [prize.id for prize in listed]
    tonight = list(enumerate(night.stakes.prizes))
    for by_name in (True, False):
        for place, prize in enumerate(listed):
            free = [(at, old) for at, old in tonight if old.kind == prize.kind and old.id not in ids]
            alike = (old.id for at, old in free if (old.name == prize.name if by_name else at == place))
            ids[place] = ids[place] or next(alike, "")
    return [prize.model_copy(update={"id": id_ or new_token()}) for prize, id_ in zip(listed, ids, strict=True)]


def _without(night: Night, id_: str) -> list[Prize]:
    return [prize for prize in night.stakes.prizes if prize.id != id_]


def _listing(night: Night, prizes: Sequence[Prize]) -> list[Fact]:
    stakes = Stakes.model_validate(dict(night.stakes) | {"prizes": prizes})
    return [] if stakes == night.stakes else [facts.StakesChosen(stakes=stakes)]
