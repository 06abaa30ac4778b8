"""Rows of text out of a pasted list, a CSV file or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import islice

from plumbing import TroubleError

MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 40_000_000
MAX_ROWS, MAX_COLUMNS = 20_000, 100
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what spreadsheets write

Rows = list[list[str]]


def sheets_in(data: bytes, separator_for: Callable[[str], str | None]) -> list[Rows]:
    if len(data) > MAX_BYTES:
        raise TroubleError(f"That file is too large: the limit is {MAX_BYTES // 1_000_000} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    from charset_normalizer import from_bytes  # late, as is openpyxl: most nights need neither

    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None or re.search(r"[\0-\x08]|^%PDF", str(text)):
        raise TroubleError("That file is not a guest list that the hub can read. Save it as CSV or XLSX.")
    return [rows_in(str(text), separator_for)]


def rows_in(text: str, separator_for: Callable[[str], str | None]) -> Rows:
    """`separator_for` says what parts the columns of a text, or None if each line is one cell."""
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    if not (separator := separator_for(text)):
        return _limited([line] for line in text.splitlines())
    try:
        return _limited(
            csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error as error:
        raise TroubleError(
            f"That list cannot be read ({error}). Look for a quotation mark that is not closed."
        ) from None


def _limited(rows: Iterable[Sequence[object]]) -> Rows:
    kept = [[_text(cell) for cell in row[:MAX_COLUMNS]] for row in islice(rows, MAX_ROWS + 1)]
    if len(kept) > MAX_ROWS and any(map(any, kept[-100:])):
        raise TroubleError(f"That list is too long: the limit is {MAX_ROWS:,} rows.")
    return kept


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return "" if cell is None else str(cell).replace("\ufeff", "").replace("\u200b", "").strip()


def _workbook(data: bytes) -> list[Rows]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise TroubleError(
                    f"That workbook is too large: the limit is {MAX_UNPACKED_BYTES // 1_000_000} MB unpacked."
                )
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:10]
            for sheet in shown:
                sheet.reset_dimensions()  # some programs state them wrongly
            return [_limited(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)) for sheet in shown]
    except TroubleError:
        raise
    except Exception:  # zipfile, each way of packing, the XML parser and openpyxl all have errors of their own
        raise TroubleError("That workbook is damaged, or is not an XLSX file. Save it again as CSV or XLSX.") from None
