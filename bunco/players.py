"""The people at the party, and who of them rolls first."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, Field

from bunco import contacts
from bunco.model import MAX_TABLES, SEATS, Frozen
from bunco.rules import Rules

MAX_PLAYERS = 4 * MAX_TABLES
MAX_NAME = 40
SHORT_NAME = 12
GUEST_OF = "Guest of "
UNNAMED = "Guest"
_UNSHOWABLE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]")  # control codes, and halves of a letter


def tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).replace("\ufeff", "").replace("\u200b", "").split())
    if len(name) > MAX_NAME:
        raise ValueError(f'"{name[:20]}…" is too long: a name can have {MAX_NAME} letters.')
    if not name or _UNSHOWABLE.search(name):
        raise ValueError("A name must be made of letters that can be shown.")
    return name


def persons_name(typed: str) -> str:
    name = contacts.removed(typed)
    if typed.strip() and not name:
        raise ValueError("Type her name. E-mail addresses and phone numbers are not kept.")
    return tidy_name(name)


def _stored_name(stored: str) -> str:
    """Release 0.1.0 took an address for a name, and what it stored must still open."""
    return tidy_name(contacts.removed(stored) or (stored and UNNAMED))


def guest_of(name: str) -> str:
    return f"{GUEST_OF}{name}"[:MAX_NAME].strip()


def _real_day(birthday: tuple[int, int]) -> tuple[int, int]:
    try:
        date(2000, *birthday)
    except (ValueError, OverflowError):
        raise ValueError(f"There is no day {birthday[1]} in month {birthday[0]}.") from None
    return birthday


Name = Annotated[str, AfterValidator(tidy_name)]
PersonsName = Annotated[str, AfterValidator(persons_name)]  # as somebody types one
_StoredName = Annotated[str, AfterValidator(_stored_name)]
Birthday = Annotated[tuple[int, int], AfterValidator(_real_day)]  # month and day


class Keys(Frozen):
    """Digests by which a ticket is known again under another name. Each is empty if the list does not give it."""

    number: str = ""  # the ticket's own
    order: str = ""
    address: str = ""


class Mend(Frozen):
    """The host's word on who is on one line of a list. With no names, she left it out."""

    line: str  # a digest
    names: tuple[_StoredName, ...]


class Ticket(Frozen):
    """What a list last said about a guest. A newer one changes her only where it says something else."""

    source: str = ""  # shared by the guests of one list, and of its newer copies
    name: _StoredName
    coming: bool = True
    paid: bool = False
    keys: Keys = Keys()
    mend: Mend | None = None
    answers: dict[str, str] = Field(default_factory=dict)  # the host's about that list, so that she is asked once


class Player(Frozen):
    id: int
    name: _StoredName
    birthday: Birthday | None = None
    present: bool = True
    paid: bool = False
    member: bool = True  # or a substitute
    retired: bool = False  # off the list, but still in the history
    same_as: int | None = None  # she was merged into this player
    listed_as: _StoredName | None = None  # the name under which a list or the door added her
    ticket: Ticket | None = None  # for tonight

    @property
    def has_a_paid_ticket(self) -> bool:
        return self.ticket is not None and self.ticket.paid


OF_THE_ROSTER = ("name", "birthday", "member", "retired", "same_as")  # a player's other fields are one night's


def without_ticket(player: Player) -> Player:
    """As she is handed on to another night: on no list, and yet to pay."""
    return player.model_copy(update={"ticket": None, "paid": False})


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
