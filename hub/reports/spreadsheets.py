"""Rows of results as a CSV file or a workbook."""

import csv
import io

Cell = str | int | float | None  # only money with cents is a float
Sheets = dict[str, list[list[Cell]]]

_NARROW, _WIDE = 8, 32  # columns, in letters


def as_csv(sheets: Sheets) -> bytes:
    """The first sheet, and under it each other that has more than its heading. The mark at the start is for Excel."""
    first, *others = sheets.values()
    rows = [*first, *(row for sheet in others if len(sheet) > 1 for row in [[], *sheet])]
    file = io.StringIO()
    csv.writer(file).writerows([_for_csv(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _for_csv(cell: Cell) -> Cell:
    """Text that a spreadsheet would run as a formula gets an apostrophe first."""
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def as_xlsx(sheets: Sheets) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        cents = book.add_format({"num_format": "0.00"})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for across in {across for row in rows[1:] for across, cell in enumerate(row) if _is_long(cell)}:
                sheet.set_column(across, across, _WIDE)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):  # text is written as text, whatever it looks like
                        sheet.write_string(down, across, cell)
                    elif cell is not None:
                        sheet.write_number(down, across, cell, cents if isinstance(cell, float) else None)
    return file.getvalue()


def _is_long(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) > _NARROW
