"""A hub's whole history as one file: a zip of every fact, one to a line, with the logo and slides.

It holds no password, code or lease, so it is safe to send by e-mail, though it does hold names and birthdays.
"""

import io
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from hub import facts
from hub.log import FACT, FORMAT, Log
from plumbing import TroubleError

MAX_BYTES, MAX_UNPACKED_BYTES = 60_000_000, 300_000_000  # some 400 club nights
MAX_LINE = 8_000_000

Rows = list[tuple[float, str, str]]  # when, what kind, and the fact


@dataclass(frozen=True)
class Held:
    """One night, as far as is needed to tell whether a backup has all of it."""

    id: str
    day: date | None
    facts: int
    matters: bool


@dataclass
class Backup:
    rows: Rows
    pictures: dict[str, bytes]

    @classmethod
    def of(cls, log: Log) -> "Backup":
        with log.reading():
            rows = log.database.execute("SELECT at_s, kind, fact FROM facts ORDER BY seq").fetchall()
            return cls(rows, dict(log.database.execute("SELECT name, picture FROM pictures")))

    def packed(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr("format", str(FORMAT))
            archive.writestr("facts", "".join(f"{at_s} {_portable(kind, fact)}\n" for at_s, kind, fact in self.rows))
            for name, picture in self.pictures.items():
                archive.writestr(f"pictures/{name}", picture, zipfile.ZIP_STORED)
        return file.getvalue()

    @classmethod
    def unpacked(cls, data: bytes) -> "Backup":
        """Every night is replayed first, so that a damaged file can never take the place of a good history."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise TroubleError(
                        f"That backup is too large: the limit is {MAX_UNPACKED_BYTES // 10**6} MB unpacked."
                    )
                if int(archive.open("format").read(9)) > FORMAT:
                    raise TroubleError("That backup was made by a newer release. Upgrade this hub first.")
                lines = archive.open("facts")
                parts = (line.decode().partition(" ") for line in iter(lambda: lines.readline(MAX_LINE), b""))
                rows = [(float(at_s), FACT.validate_json(fact).kind, fact.strip()) for at_s, _, fact in parts]
                names = [name for name in archive.namelist() if name.startswith("pictures/")]
                backup = cls(list(rows), {name.removeprefix("pictures/"): archive.read(name) for name in names})
            if not backup._replays():
                raise ValueError
        except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, EOFError, RuntimeError, sqlite3.Error):
            raise TroubleError(
                "That file is not a backup from a Bunco hub, or is damaged. Nothing was changed."
            ) from None
        return backup

    def _replays(self) -> bool:
        with TemporaryDirectory() as folder, closing(Log(Path(folder, "trial"))) as trial, suppress(TroubleError):
            self.replace(trial)
            cards = [trial.replay(span, lambda: 0).cards for span in trial.spans()]
            return bool(cards) and self.rows[0][1] == "opened"
        return False

    def nights(self) -> list[Held]:
        held: list[Held] = []
        for _, kind, text in self.rows:
            fact = FACT.validate_json(text) if kind in ("opened", "dated") else None
            if isinstance(fact, facts.Opened):
                held.append(Held(fact.night, None, 0, matters=False))
            elif kind not in ("leased", "numbered", "phone", "revoked"):  # these belong to a hub, not to the night
                night = held[-1]
                day = fact.day if isinstance(fact, facts.Dated) else night.day
                matters = (
                    night.matters or kind == "phased" or (kind == "players" and (night.facts > 4 or len(held) == 1))
                )
                held[-1] = Held(night.id, day, night.facts + (kind != "dated"), matters)
        return held

    def lacks(self, present: "Backup") -> list[Held]:
        """The nights that restoring this backup would cut short or remove."""
        mine = {night.id: night.facts for night in self.nights()}
        return [night for night in present.nights() if night.matters and night.facts > mine.get(night.id, -1)]

    def replace(self, log: Log) -> None:
        with log.writing():
            log.database.execute("DELETE FROM facts")
            log.database.execute("DELETE FROM pictures")
            log.database.executemany("INSERT INTO facts (at_s, kind, fact) VALUES (?, ?, ?)", self.rows)
            log.database.executemany("INSERT INTO pictures VALUES (?, ?)", self.pictures.items())


def _portable(kind: str, text: str) -> str:
    """Facts about this hub's own Pis and phones are blanked but keep their places, by which others are numbered."""
    if kind in ("leased", "numbered", "phone", "revoked"):
        return facts.Numbered(devices={}).model_dump_json()
    return text
