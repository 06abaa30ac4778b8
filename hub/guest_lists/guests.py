"""Reads a whole list, and accounts for every line of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bunco.players import GUEST_OF, Mend
from hub.guest_lists import columns, names, sheets, tickets, written
from hub.guest_lists.asking import Asker, Guess, digest
from hub.guest_lists.lines import Guest, Line, quoted
from hub.guest_lists.sheets import Sheet
from hub.guest_lists.table import Column, Table
from plumbing import TroubleError

MAX_LISTED = 10_000
NO_NAMES = "There are no names there. Give one name to a line, or a column headed Name."
TOO_MANY = f"The list can hold {MAX_LISTED:,} people at most."


class Corrections(NamedTuple):
    """What the host has said about a list."""

    answers: Mapping[str, str] = {}
    mends: Mapping[str, Sequence[str]] = {}  # who is on each of these lines, by its key


UNCORRECTED = Corrections()


@dataclass
class GuestList:
    asker: Asker
    lines: list[Line] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    @property
    def named(self) -> list[Guest]:
        """With those who are not coming."""
        return [guest for line in self.lines for guest in line.named]

    @property
    def guests(self) -> list[Guest]:
        return [guest for line in self.lines for guest in line.guests]

    @property
    def is_plain(self) -> bool:
        """Whether it is one name to a line, and nothing else."""
        return all(
            not line.doubts and [guest.name for guest in line.guests] == [" ".join(names.unnumbered(line.text).split())]
            for line in self.lines
        )

    def remarks(self) -> list[str]:
        """All that was left out or assumed, in words."""
        said = self.asker.assumptions()
        for line in self.lines:
            if line.left_out:
                what = line.named[0].name if line.named else quoted(line.shown)
                said.append(f"{line.place}: {what} is left out. {line.left_out}")
            elif line.heading and not self.columns:
                said.append(f"{line.place}: {quoted(line.shown)} was taken for a heading.")
            elif line.doubts or (line.repeats and self.columns):
                said.append(f"{line.place}: {line.doubt}")
        return said


def read(data: bytes, corrections: Corrections = UNCORRECTED) -> GuestList:
    if len(data) > sheets.MAX_BYTES:
        raise TroubleError(f"That file is too large: the limit is {sheets.MAX_BYTES // 1_000_000} MB.")
    found = GuestList(Asker(corrections.answers))
    if sheets.is_workbook(data):
        _read_workbook(found, sheets.workbook(data))
    else:
        text, guessed = sheets.decoded(data)
        _read_text(found, text)
        _doubt_accents(found.lines, guessed)
    return _finished(found, corrections.mends)


def typed(text: str) -> list[Guest]:
    """Names that are added with no preview, and so must leave nothing in doubt."""
    found = GuestList(Asker({}))
    _read_text(found, text)
    if remarks := _finished(found, {}).remarks():
        raise TroubleError(f"{remarks[0]} Nobody was added. Give one name to a line.")
    if not found.guests:
        raise TroubleError(NO_NAMES)
    return found.guests


def _read_text(found: GuestList, text: str) -> None:
    lines = sheets.lines_of(text)
    if rows := sheets.rows_in(lines, columns.separator_for(lines)):
        found.lines += _lines_of(found, Sheet("", rows))


def _read_workbook(found: GuestList, book: list[Sheet]) -> None:
    if len(book) == 1:
        found.lines += _lines_of(found, book[0]._replace(title=""))
        return
    headed = [sheet.title for sheet in book if _has_headings(sheet)]
    likeliest = (headed or [sheet.title for sheet in book])[:1]
    titles = (sheet.title for sheet in book for _ in sheet.rows)
    wanted = found.asker.sort(
        "Which sheets list the guests?", titles, lambda title: Guess(title in likeliest, sure=len(headed) == 1)
    )
    for sheet in book:
        if wanted[sheet.title]:
            lines = _lines_of(found, sheet)
        else:
            lines = [Line.of(row, unread="Its sheet is not read.") for row in sheet.rows]
        for line in lines:
            line.sheet = sheet.title
        found.lines += lines


def _has_headings(sheet: Sheet) -> bool:
    return bool(columns.by_headings(sheet.rows)) or columns.is_name_heading(sheet.rows[0].cell(0))


def _lines_of(found: GuestList, sheet: Sheet) -> list[Line]:
    sheet = columns.stacked(sheet)
    guessed = columns.by_headings(sheet.rows)
    if guessed is None:
        if columns.are_only_names(sheet.rows):
            return written.read(sheet.rows, found.asker)
        key, options = digest("shape", sheet.rows[0].cells), ("One guest to a row", "Every cell is a guest")
        guess = Guess(not columns.may_be_first_names(sheet.rows), sure=False)
        if not found.asker.either(key, "No column is headed Name. How is this list laid out?", options, guess):
            return written.read(sheet.rows, found.asker)
    table = Table(sheet, guessed or columns.by_contents(sheet.rows), found.asker)
    found.columns += table.described()
    return tickets.read(table, found.asker)


def _doubt_accents(lines: list[Line], guessed: bool) -> None:
    for line in lines:
        spelled = ", ".join(guest.name for guest in line.guests)
        if "\ufffd" in spelled or (guessed and not spelled.isascii()):
            line.doubts.append(f"Check the spelling of {quoted(spelled)}. The file's accents had to be guessed.")


def _finished(found: GuestList, mends: Mapping[str, Sequence[str]]) -> GuestList:
    seen = Counter[str]()
    for line in found.lines:
        gist = digest(line.sheet, line.gist, line.left_out)
        seen[gist] += 1
        line.key = digest(gist, seen[gist])
        if line.guests:
            line.doubts += [f"{guest.name} is left out. {guest.why_not}" for guest in line.named if guest.why_not]
        elif line.named:
            line.doubts = []
    _doubt_repeats(found.lines)
    for line in found.lines:
        if line.key in mends:
            _mend(line, Mend(line=line.key, names=tuple(mends[line.key])))
    if len(found.guests) > MAX_LISTED:
        raise TroubleError(TOO_MANY)
    return found


def _doubt_repeats(lines: list[Line]) -> None:
    """A name that comes twice is two people, but it may be one who filled a form in twice."""
    first_seen: dict[tuple[str, str, str], Line] = {}
    for line in lines:
        for guest in line.named:
            first = first_seen.setdefault((guest.name.casefold(), guest.keys.address, guest.keys.order), line)
            if first is not line and not guest.name.startswith(GUEST_OF) and (line.guests or first.guests):
                doubted, other = (line, first) if line.guests else (first, line)
                doubted.repeats = f"{guest.name} is also on line {other.number}."


def _mend(line: Line, mend: Mend) -> None:
    """Those whom the host names take over the row's ticket and payment."""
    as_read = line.named
    if mend.names:
        model = as_read[0]._replace(birthday=None) if as_read else Guest("")
        same = {guest.name: guest for guest in as_read}
        like = [same.get(name, as_read[0] if as_read and at == 0 else model) for at, name in enumerate(mend.names)]
        line.named = [guest._replace(name=name, why_not="") for guest, name in zip(like, mend.names, strict=True)]
    else:
        line.leave_out("You left it out.")
    line.named = [guest._replace(mend=mend) for guest in line.named]
    line.heading, line.doubts, line.repeats, line.mended = False, [], "", True
