"""Guest lists as ticket sites export them and as people type them."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from hub.guest_lists import guests, sheets
from hub.reports import spreadsheets
from plumbing import TroubleError
from tests.helpers.places import DATA
from tests.helpers.programs import run

LISTS = DATA / "guest-lists"
SAMPLES = sorted(path for path in LISTS.iterdir() if path.suffix != ".expected")


def names(data, roles=None):
    return [guest.name for guest in guests.read(data if isinstance(data, bytes) else data.encode(), roles).some()]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_sample_gives_its_expected_names(path):
    assert names(path.read_bytes()) == path.with_suffix(".expected").read_text(encoding="utf-8").splitlines()


@pytest.mark.installed
def test_the_command_prints_the_preview_and_a_bad_file_gets_one_line(tmp_path):
    result = run("bunco-hub", "guests", LISTS / "eventbrite-older.csv", "--data", tmp_path / "untouched")
    assert (result.stdout, result.stderr) == (
        "Cleo Vance\nEve Stone\n",
        "Row 3: Dot Reyes is left out (Not Attending).\n",
    )
    assert not (tmp_path / "untouched").exists()
    (tmp_path / "list.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    result = run("bunco-hub", "guests", tmp_path / "list.pdf")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_any_encoding_and_separator_gives_the_same_guests(encoding, separator):
    rows = [
        ["Our guests' names", "", ""],
        [],
        [" FIRST NAME", "last_name ", "Qty"],
        ["Zoë", "O’Neil", "2.0"],
        ["Renée", "Dubé", ""],
    ]
    text = "\r\n".join(separator.join(row) for row in rows)
    assert names(text.encode(encoding)) == ["Zoë O’Neil", "Guest of Zoë O’Neil", "Renée Dubé"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada\tPark\ta@example.org\nBea\tOrtiz\tb@example.org", ["Ada Park", "Bea Ortiz"]),
        ("1,Ada Park,yes\n2,Bea Ortiz,no", ["Ada Park", "Bea Ortiz"]),
        ("Park, Ada\nOrtiz, Bea\nJo Smith, Jr.", ["Ada Park", "Bea Ortiz", "Jo Smith, Jr."]),
        ("Coming tonight:\n• Ada\n- Bea\n(3) Cleo\n4.\n", ["Ada", "Bea", "Cleo"]),
        ("sep=;\nName;Refunded\nAda;\nBea;25.00\nName;Refunded\nTotal;1", ["Ada"]),
        ("Buyer name,Tickets\nAda Park,2\nBea Ortiz,0", ["Ada Park", "Guest of Ada Park"]),
        ("Order ID,Name,Quantity\n7,Ada,2\n7,Bea,2\n8,Cleo,2", ["Ada", "Bea", "Cleo", "Guest of Cleo"]),
        ("Attendee last name,Buyer first name,Buyer last name\nOrtiz,Tom,Moss", ["Ortiz"]),
        ("Event name,Name,RSVP\nBunco,Ada,Yes\nBunco,Bea,No", ["Ada"]),
    ],
)
def test_lists_of_other_shapes(text, expected):
    assert names(text) == expected


def test_names_typed_on_one_line_are_a_list_unless_that_is_unclear():
    assert [guest.name for guest in guests.typed("Linda, Pat M, and Rosa")] == ["Linda", "Pat M", "Rosa"]
    with pytest.raises(TroubleError, match="one person or two"):
        guests.typed("Park, Ada")


def test_birthdays_are_read_unless_day_and_month_could_be_either_way_round():
    def birthdays(*days, roles=None):
        found = guests.read(("Name,Birthday\n" + "".join(f"Jo,{day}\n" for day in days)).encode(), roles)
        return [guest.birthday for guest in found.guests], len(found.notes)

    assert birthdays("30-Dec", "Jan 5", "1970-01-05", "29 February", "") == (
        [(12, 30), (1, 5), (1, 5), (2, 29), None],
        0,
    )
    assert birthdays("30/12/1970", "01/02/1970") == ([(12, 30), (2, 1)], 0)
    assert birthdays("01/02", "June") == ([None, None], 2)
    assert birthdays("01/02", roles=["name", "day_month"]) == ([(2, 1)], 0)
    book = workbook(Notes=[["Bring snacks"]], Guests=[["Name", "Birthday", "Paid"], ["Jo", datetime(1970, 1, 2), True]])
    assert guests.read(book).guests == [guests.Guest("Jo", (1, 2), paid=True)]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.MAX_UNPACKED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "no names"),
        (lambda: b"a" * (sheets.MAX_BYTES + 1), "limit is 5 MB"),
        (lambda: b"Jo\n" * (sheets.MAX_ROWS + 1), "20,000 rows"),
        (lambda: b"Name,Qty\n" + b"Jo,100\n" * 101, "10,000 people"),
        (lambda: b"Name,Qty\nAda,1\nJo,lots", 'Line 3: "lots" is not a number'),
        (lambda: b'Name,Note\nAda,"never closed\nBea,\n', "quotation mark"),
        (lambda: (LISTS / "form.xlsx").read_bytes()[:900], "damaged"),
        (bomb, "unpacked"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_in_words(make, words):
    with pytest.raises(TroubleError, match=words):
        names(make())


def test_an_exported_name_is_never_a_formula():
    awkward = ["=1+1", "+Jo", "-Jo", "@Jo", "#N/A", "李娜", 'O"Neil, Jo']
    lines = spreadsheets.as_csv([[name] for name in awkward]).decode("utf-8-sig").splitlines()
    assert lines == ["'=1+1", "'+Jo", "'-Jo", "'@Jo", "#N/A", "李娜", '"O""Neil, Jo"']
    sheet = openpyxl.load_workbook(io.BytesIO(spreadsheets.as_xlsx({"A": [[name] for name in awkward]})))["A"]
    assert [(cell.value, cell.data_type) for (cell,) in sheet] == [(name, "s") for name in awkward]
