"""Rows of results as a CSV file or a workbook."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | None


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe first. The mark at the start is for Excel."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell for cell in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: dict[str, list[list[Cell]]]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            sheet.set_column(1, 1, 28)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if cell is not None:  # text is written as text, whatever it looks like
                        (sheet.write_string if isinstance(cell, str) else sheet.write_number)(down, across, cell)
    return file.getvalue()
