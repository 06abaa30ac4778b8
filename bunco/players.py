"""The people at the party, and who of them rolls first."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated

from pydantic import AfterValidator

from bunco.model import MAX_TABLES, SEATS, Frozen
from bunco.rules import Rules

MAX_PLAYERS = 4 * MAX_TABLES
MAX_NAME = 40
SHORT_NAME = 12
GUEST_OF = "Guest of "


def tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).replace("\ufeff", "").replace("\u200b", "").split())
    if len(name) > MAX_NAME:
        raise ValueError(f'"{name[:20]}…" is too long: a name can have {MAX_NAME} letters.')
    if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("A name must be made of letters that can be shown.")
    return name


def _real_day(birthday: tuple[int, int]) -> tuple[int, int]:
    try:
        date(2000, *birthday)
    except (ValueError, OverflowError):
        raise ValueError(f"There is no day {birthday[1]} in month {birthday[0]}.") from None
    return birthday


Name = Annotated[str, AfterValidator(tidy_name)]
Birthday = Annotated[tuple[int, int], AfterValidator(_real_day)]  # month and day


class Player(Frozen):
    id: int
    name: Name
    birthday: Birthday | None = None
    present: bool = True
    paid: bool = False
    member: bool = True  # or a substitute
    retired: bool = False  # off the list, but still in the history
    same_as: int | None = None  # she was merged into this player
    listed_as: Name | None = None  # her name on the list that she came from, so that a renamed guest is not added twice


def labels(players: Iterable[Player]) -> dict[int, str]:
    """What each player is called. The second Linda is "Linda (2)" until someone gives her an initial."""
    seen: Counter[str] = Counter()
    called = {}
    for player in players:
        seen[key := player.name.casefold()] += not player.retired
        called[player.id] = player.name if seen[key] == 1 or player.retired else f"{player.name} ({seen[key]})"
    return called


def shortened(called: Mapping[int, str]) -> dict[int, str]:
    """For a TV or a small display: a long name keeps only its last word's initial, if that still tells her apart."""

    def cut(name: str) -> str:
        first, *rest = name.split()
        return f"{first} {rest[-1][0]}." if len(name) > SHORT_NAME and rest and rest[-1][0].isupper() else name

    short = {player: name if name.startswith(GUEST_OF) else cut(name) for player, name in called.items()}
    uses = Counter(short.values())
    return {player: name if uses[name] == 1 else called[player] for player, name in short.items()}


def _days_from_new_year(month: int, day: int) -> float:
    """Counted in a common year, with 29 February between its neighbours."""
    days = (date(2001, month, 1) - date(2001, 1, 1)).days + day - (1.5 if (month, day) == (2, 29) else 1)
    return min(days, 365 - days)


def first_roller(rules: Rules, seated: Sequence[Player | None]) -> int:
    if rules.first_roller == "scorekeeper":
        return 1
    known = [
        (_days_from_new_year(*player.birthday), seat)
        for seat, player in zip(SEATS, seated, strict=True)
        if player and player.birthday
    ]
    return min(known, default=(0, 1))[1]
