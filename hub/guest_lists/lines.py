"""What a list is read into. Each line that is not empty is a heading, or guests, or left out for a reason."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bunco import contacts
from bunco.players import Keys, Mend, guest_of
from hub.guest_lists.sheets import Row

MAX_QUANTITY = 100
LONGEST_SHOWN = 300


class Guest(NamedTuple):
    name: str
    birthday: tuple[int, int] | None = None
    paid: bool | None = None  # None if the list does not say
    keys: Keys = Keys()
    brought_by: str = ""  # whoever bought her ticket, if that is someone else
    why_not: str = ""  # she is named, but is not coming
    mend: Mend | None = None

    def plus_one(self) -> "Guest":
        bringer = self.brought_by or self.name
        return self._replace(name=guest_of(bringer), birthday=None, brought_by=bringer)


@dataclass
class Line:
    number: int
    text: str
    gist: str  # those of its words that say who is coming
    named: list[Guest] = field(default_factory=list)
    heading: bool = False
    unread: str = ""  # why it names nobody
    doubts: list[str] = field(default_factory=list)  # what the host should look at
    repeats: str = ""  # where else one of its names is
    mended: bool = False
    sheet: str = ""
    key: str = ""  # the same in a newer copy of the list, unless the gist has changed

    @classmethod
    def of(cls, row: Row, gist: str | None = None, unread: str = "", heading: bool = False) -> "Line":
        text = ", ".join(filter(None, row.cells))
        doubts = [row.fault] if row.fault else []
        return cls(row.number, text, gist or text, heading=heading, unread=unread, doubts=doubts)

    @property
    def place(self) -> str:
        return f"{self.sheet}, line {self.number}" if self.sheet else f"Line {self.number}"

    @property
    def doubt(self) -> str:
        return " ".join([*self.doubts, self.repeats]).strip()

    @property
    def shown(self) -> str:
        return " ".join(contacts.masked(self.text).replace("\t", ", ").split())[:LONGEST_SHOWN]

    @property
    def guests(self) -> list[Guest]:
        return [guest for guest in self.named if not guest.why_not]

    @property
    def left_out(self) -> str:
        """The reason, if it is."""
        if self.heading or self.guests:
            return ""
        return self.named[0].why_not if self.named else self.unread

    def leave_out(self, reason: str) -> None:
        self.named = [guest._replace(why_not=reason) for guest in self.named]
        self.unread = reason


def quoted(text: str, longest: int = 40) -> str:
    """Some of a list's own words, for a message."""
    text = contacts.masked(text)
    return f'"{text[:longest]}…"' if len(text) > longest else f'"{text}"'
