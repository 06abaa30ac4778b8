"""Rows of text out of a pasted list, a CSV file or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from plumbing import TroubleError

MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 40_000_000
MAX_ROWS, MAX_COLUMNS, MAX_SHEETS = 20_000, 100, 30
MAX_CELL = 250_000  # letters: room for every address of a large event on one line
_ROWS_IN_EXCEL = 2**20


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]
    fault: str = ""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class Sheet(NamedTuple):
    title: str
    rows: list[Row]  # those that are not empty


class Decoded(NamedTuple):
    text: str
    guessed: bool  # the file does not say how its accents are written


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decoded(data: bytes) -> Decoded:
    from chardet import EncodingEra, detect  # late, as is openpyxl: most nights need neither

    encoding = detect(data, encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC, max_bytes=MAX_BYTES)[
        "encoding"
    ]
    if encoding is None or data.startswith((b"%PDF", b"{\\rtf")):
        raise TroubleError("That file is not a guest list that the hub can read. Save it as CSV or XLSX.")
    text = re.sub(r"[\0-\x08]", "\ufffd", data.decode(encoding, "replace"))
    return Decoded(text, guessed=not encoding.lower().startswith(("utf", "ascii")))


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n\v\f\u2028\u2029]", text.removeprefix("\ufeff").rstrip("\x1a"))


def rows_in(lines: list[str], separator: str | None) -> list[Row]:
    """With no separator, each line is one cell."""
    if separator:
        return _filled(_records(lines, separator))
    return _filled(_row(number, [line]) for number, line in enumerate(lines, 1))


def _records(lines: list[str], separator: str) -> Iterator[Row]:
    """A line with a stray quotation mark is read by itself, so that it cannot swallow the ones below."""
    at = 0
    while at < len(lines):
        rest = (f"{lines[later]}\n" for later in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row, taken = _row(at + 1, next(reader)), reader.line_num
        except csv.Error:
            row, taken = _row(at + 1, lines[at].replace('"', "").split(separator), "It has a stray quotation mark."), 1
        if taken > 1 and all(line.count(separator) >= len(row.cells) - 1 > 0 for line in lines[at : at + taken]):
            row = row._replace(fault=f"Quotation marks join it to the lines below, down to line {at + taken}.")
        yield row
        at += taken


def _row(number: int, values: Iterable[object], fault: str = "") -> Row:
    cells = [_text(value) for value in islice(values, MAX_COLUMNS)]
    while cells and not cells[-1]:
        cells.pop()
    if any(len(cell) > MAX_CELL for cell in cells):
        return Row(number, [cell[:MAX_CELL] for cell in cells], f"Only its first {MAX_CELL:,} letters were read.")
    return Row(number, cells, fault)


def _filled(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice((row for row in rows if row.cells), MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise TroubleError(f"That list is too long: the limit is {MAX_ROWS:,} rows.")
    return kept


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return "" if cell is None else str(cell).replace("\ufeff", "").replace("\u200b", "").strip()


def workbook(data: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TroubleError(
                    f"That workbook is too large: the limit is {MAX_UNPACKED_BYTES // 1_000_000} MB unpacked."
                )
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if len(book.worksheets) > MAX_SHEETS:
                raise TroubleError(f"That workbook has too many sheets: the limit is {MAX_SHEETS}.")
            sheets = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # some programs state them wrongly
                values = enumerate(islice(sheet.iter_rows(values_only=True), _ROWS_IN_EXCEL), 1)
                sheets.append(Sheet(sheet.title, _filled(_row(number, cells) for number, cells in values)))
            return [sheet for sheet in sheets if sheet.rows]
    except TroubleError:
        raise
    except Exception:  # zipfile, each way of packing, the XML parser and openpyxl all have errors of their own
        raise TroubleError("That workbook is damaged, or is not an XLSX file. Save it again as CSV or XLSX.") from None
