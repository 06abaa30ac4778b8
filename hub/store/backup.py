"""A hub's whole history as one file: a zip of every fact, one to a line, with the logo and slides.

It holds no password, code or lease, so it is safe to send by e-mail, though it does hold names and birthdays.
"""

import asyncio
import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from pathlib import Path

from hub.night import facts
from hub.store.log import FACT, Log, Row
from hub.store.migrations import FORMAT, OLDEST_FORMAT, rewritten
from plumbing import TroubleError
from plumbing.files import DamagedError

MAX_BYTES, MAX_UNPACKED_BYTES = 60_000_000, 300_000_000  # some 400 club nights
MAX_LINE = 8_000_000
_LINE = re.compile(r'([-+.\de]+) (\{"kind": ?"(\w+)".*)')
# Facts about the hub's Pis, phones and days, and not about a night.
_HUBS_OWN = {"claimed", "leased", "left_behind", "numbered", "phone", "revoked"}
_BLANK = facts.Numbered(devices={}).model_dump_json()  # stands in their places, by which other facts are numbered


@dataclass
class Held:
    """One night, as far as is needed to tell whether a backup has all of it."""

    id: str
    day: date | None = None
    played: bool = False
    facts: list[str] = field(default_factory=list)  # its own, without those that it inherited


@dataclass
class Backup:
    rows: list[Row]
    artwork: dict[str, bytes]
    nights: list[Held] = field(init=False)

    def __post_init__(self) -> None:
        firsts = [at for at, (_, kind, _) in enumerate(self.rows) if kind == "opened"]
        self.nights = [_held(self.rows[first:after]) for first, after in pairwise([*firsts, len(self.rows)])]

    @classmethod
    async def of(cls, log: Log) -> "Backup":
        """Read a little at a time, so that a long history holds up no throw. It is up to date when it returns."""
        rows: list[Row] = []
        for more in log.rows():
            rows += more
            await asyncio.sleep(0)
        return cls(rows, log.all_artwork())

    def packed(self) -> bytes:
        lines = (f"{at_s} {_BLANK if kind in _HUBS_OWN else fact}\n" for at_s, kind, fact in self.rows)
        return pack(["".join(lines).encode()], self.artwork)

    @classmethod
    def unpacked(cls, data: bytes) -> "Backup":
        with _damage_in_words(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TroubleError(f"That backup is too large: the limit is {MAX_UNPACKED_BYTES // 10**6} MB unpacked.")
            found_format = _format_of(archive)
            rows = _migrated(found_format, _rows_in(archive))
            names = [name for name in archive.namelist() if name.startswith("pictures/")]
            return cls(rows, {name.removeprefix("pictures/"): archive.read(name) for name in names})

    def lacks(self, present: "Backup") -> list[Held]:
        """The nights that restoring this backup would change, cut short or remove."""
        mine = {night.id: night.facts for night in self.nights}
        return [night for night in present.nights if night.facts != mine.get(night.id, [])[: len(night.facts)]]

    def make_log(self, path: Path) -> None:
        """Every night is replayed from it, so that a damaged file can never take the place of a good history."""
        with closing(Log(path)) as trial, _damage_in_words():
            if any(FACT.validate_json(fact).kind != kind for _, kind, fact in self.rows):
                raise ValueError
            trial.fill(self.rows, self.artwork)
            for span in trial.spans():
                _ = trial.replay(span, lambda: 0).cards


def pack(lines: Iterable[bytes], artwork: Mapping[str, bytes], label: bytes = b"") -> bytes:
    """`lines` are the facts, any number at a time. Nothing is dated, since a zip knows no year before 1980."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = label
        archive.writestr(zipfile.ZipInfo("format"), str(FORMAT))
        with archive.open("facts", "w") as member:
            member.writelines(lines)
        for name, picture in artwork.items():
            archive.writestr(zipfile.ZipInfo(f"pictures/{name}"), picture)
    return file.getvalue()


def _held(rows: list[Row]) -> Held:
    opened = facts.Opened.model_validate_json(rows[0][2])
    night = Held(opened.night)
    for _, kind, text in rows[1 + opened.inherited :]:
        if kind == "dated":
            night.day = facts.Dated.model_validate_json(text).day
        elif kind not in _HUBS_OWN:
            night.played |= kind == "phased"
            night.facts.append(text)
    return night


def _format_of(archive: zipfile.ZipFile) -> int:
    found = int(archive.open("format").read(9))
    if found > FORMAT:
        raise TroubleError("That backup was made by a newer release. Upgrade this hub first.")
    if found < OLDEST_FORMAT:
        raise TroubleError("That backup was made before the first release. Restore and save it with release 0.1.0.")
    return found


def _rows_in(archive: zipfile.ZipFile) -> list[Row]:
    text, rows = io.TextIOWrapper(archive.open("facts"), "utf-8"), list[Row]()
    while line := text.readline(MAX_LINE):
        if not (parts := _LINE.match(line)) or not math.isfinite(float(parts[1])):
            raise ValueError
        rows.append((float(parts[1]), parts[3], parts[2]))
    if rows[0][1] != "opened":
        raise ValueError
    return rows


def _migrated(found_format: int, rows: list[Row]) -> list[Row]:
    outline = {at: text for at, (_, kind, text) in enumerate(rows) if kind != "entered"}
    for at, text in rewritten(found_format, outline).items():
        at_s, kind, _ = rows[at]
        rows[at] = at_s, kind, text
    return rows


@contextmanager
def _damage_in_words() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each of zipfile's ways of packing has errors of its own
        if isinstance(error, TroubleError) and not isinstance(error, DamagedError):
            raise
        raise TroubleError("That file is not a backup from a Bunco hub, or is damaged. Nothing was changed.") from None
