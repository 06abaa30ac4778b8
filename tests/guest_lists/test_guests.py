"""Guest lists as ticket sites export them and as people type them."""

import io
import random
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest

from hub.guest_lists import guests, sheets
from hub.guest_lists.guests import Corrections
from hub.reports import spreadsheets
from plumbing import TroubleError
from tests.helpers.lists import LISTS, SAMPLES, workbook
from tests.helpers.programs import run


def read(data, answers=()):
    return guests.read(data if isinstance(data, bytes) else data.encode(), Corrections(dict(answers)))


def names(data, answers=()):
    return [guest.name for guest in read(data, answers).guests]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_sample_gives_its_expected_names(path):
    assert names(path.read_bytes()) == path.with_suffix(".expected").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("text", "expected", "remark"),
    [
        ("Team,Captain,Player 2\nDivas,Ann Lee,Bo Kim", {"Ann Lee": None, "Bo Kim": None}, '"Captain" a column of'),
        ("Student Name,Parent Name\nTim Lee,Ann Lee", {"Tim Lee": None}, '"Parent Name" a column of'),
        ("Name,Paid,,Name,Paid\nAnn,yes,,Bo,no\nCy,no", {"Ann": True, "Cy": False, "Bo": False}, ""),
        ("PAID\nAnn\nBo\nDi\nAT THE DOOR\nCy", {"Ann": True, "Bo": True, "Di": True, "Cy": None}, "AT THE DOOR"),
        ("Paid\nAnn\n\nStill owe\nCy", {"Ann": True, "Cy": None}, "Still owe"),
        ("Ann Lee 12 Maple St\nBo Kim, 4 Oak Ave, Dayton OH 45402", {"Ann Lee": None, "Bo Kim": None}, "for a note"),
        ("Ann Lee\nBo Kim ❌", {"Ann Lee": None}, "Bo Kim is left out"),
        ("Name,Waitlist\nAnn,\nBo,Y", {"Ann": None}, "Bo is left out"),
        ("Name,Paid\nAnn,25\nBo,$25.00\nCy,10.50", {"Ann": True, "Bo": True, "Cy": True}, 'For "10.50", yes was'),
        ("Hi Mary,\n\nAnn Lee\n\nHugs", {"Ann Lee": None, "Hugs": None}, "Line 5: It may be part of a signature"),
    ],
)
def test_an_unusual_list_is_read_rightly_or_remarked_on(text, expected, remark):
    found = read(text)
    assert {guest.name: guest.paid for guest in found.guests} == expected
    assert remark in " ".join(found.remarks())


@pytest.mark.installed
def test_the_command_prints_the_preview_and_a_bad_file_gets_one_line(tmp_path):
    result = run("bunco-hub", "guests", LISTS / "eventbrite-older.csv", "--data", tmp_path / "untouched")
    assert (result.stdout, result.stderr) == (
        "Cleo Vance\nEve Stone\n",
        'Line 3: Dot Reyes is left out. Under "Attendee Status" it says "Not Attending".\n',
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
        ("Ada\nBea\nGuest\nCat", ["Ada", "Bea", "Cat"]),
        ("Ada Park,Member\nBea Cox,Guest\nCat Roy,Member", ["Ada Park", "Bea Cox", "Cat Roy"]),
        ("Ann Lee\nBea, Cat\nDee", ["Ann Lee", "Bea", "Cat", "Dee"]),
        ("Ann Lee, Bea Cox, Cat\nRoy, Dee Fox", ["Ann Lee", "Bea Cox", "Cat Roy", "Dee Fox"]),
        ("Ann Lee\tBea Cox\nCat Roy\tDee Fox", ["Ann Lee", "Bea Cox", "Cat Roy", "Dee Fox"]),
        ("Na\nNull\nJohnny Cash\nMary-Ann de la Cruz", ["Na", "Null", "Johnny Cash", "Mary-Ann de la Cruz"]),
        ("Order,Name,Quantity\n1,Ada,3\n1,Bea,3", ["Ada", "Guest of Ada", "Bea"]),
        (
            "Order,Attendee name,Ticket tier,Ticket type,Guest\n1,Ada,,Seat,No\n1,Bea,,Seat,Yes\n2,Cat,,Raffle,No",
            ["Ada", "Bea"],
        ),
        (
            "First,Last,Guest first name,Guest last name\nAda,Park,Bea,Cox\nCat,Roy,,",
            ["Ada Park", "Bea Cox", "Cat Roy"],
        ),
        ("Team,Player 1,Player 2,Player 3\nDivas,Ada,Bea,TBD", ["Ada", "Bea", "Guest of Ada"]),
        ('Name,Details\nAda,"5 x Raffle, 2 x Player"\nBea,1 x Donation', ["Ada", "Guest of Ada"]),
        (
            "Ada Park <a@example.org>, Bea\n Cox <b@example.org>, Cat <c@example.org>\n3 players",
            ["Ada Park", "Bea Cox", "Cat"],
        ),
        ("Ann,Bea,Cat,Dee\nEve,Fay", ["Ann", "Bea", "Cat", "Dee", "Eve", "Fay"]),
        ('First name,Last name,Qty\n"Ada\tJo",Park,2E+00\n```', ["Ada Jo Park", "Guest of Ada Jo Park"]),
        ("Name,Check-in Status\nAda,No\nBea,No", ["Ada", "Bea"]),
        ("Given,Family,Email\nAda,Park,a@example.org\nBea,Cox,b@example.org", ["Ada Park", "Bea Cox"]),
        ("Your name,Guests you are bringing,Guest names\nAda,2,Bea\nCat,0,", ["Ada", "Bea", "Guest of Ada", "Cat"]),
        ("To: Park, Ada <a@example.org>; 'Bea Cox' <b@example.org>\nSubject: Friday", ["Ada Park", "Bea Cox"]),
        (
            "Ada Park - 555-123-4567\nBea (555) 123-4567\nCat, c@example.org\nDee: 555.1234",
            ["Ada Park", "Bea", "Cat", "Dee"],
        ),
        ("Hi all,\nSue +1\nAnn & Bob Lee\nLiz - can't come\nThanks, Jo", ["Sue", "Guest of Sue", "Ann Lee", "Bob Lee"]),
        ("Table 1: Ada, Bea and Cat\nNot coming:\nDee\nSubs:\nEve", ["Ada", "Bea", "Cat", "Eve"]),
    ],
)
def test_lists_of_other_shapes(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("mac_roman", ["Renée Dubé", "Zoë Marsh", "José Muñoz"]),
        ("cp1250", ["Łucja Żak", "Jiří Dvořák", "Zsófia Erdős"]),
    ],
)
def test_an_old_encoding_is_read_and_its_accents_are_shown_for_checking(encoding, people):
    found = read("\n".join(["Name", *people, "Ada Park"]).encode(encoding))
    assert [guest.name for guest in found.guests] == [*people, "Ada Park"]
    assert [line.number for line in found.lines if line.doubt] == [2, 3, 4]


def test_names_are_added_without_a_preview_only_if_nothing_is_in_doubt():
    assert [guest.name for guest in guests.typed("Linda, Pat M, and Rosa")] == ["Linda", "Pat M", "Rosa"]
    for text, words in (("Park, Ada", "one person or two"), ("Ada\nGuest", "left out"), ("x" * 200, "too long")):
        with pytest.raises(TroubleError, match=words):
            guests.typed(text)
    assert read("1. Ada\n\n2. <b>Jo</b>\n=1+1\n李娜\nAda").is_plain
    assert not any(read(text).is_plain for text in ("Ada, Bea, Cat", "Guests:\nAda", "Ada +1", "Ada 555-123-4567"))


def test_what_a_paid_column_means_is_guessed_and_the_doubtful_are_asked_about():
    cells = ["Cash", "Check", "No - owes $25", "$25.00", "0.00", "", "to Sue", "cash"]
    text = "Name,Paid\n" + "".join(f"Jo,{cell}\n" for cell in cells)
    found = read(text)
    assert [guest.paid for guest in found.guests] == [True, True, False, True, False, False, False, True]
    (asked,) = (value for value in found.asker.sortings[0]["values"] if not value["sure"])
    assert (asked["words"], read(text, {asked["key"]: "yes"}).guests[6].paid) == ("to Sue", True)


@pytest.mark.parametrize(
    ("row", "words"),
    [("Jo,lots", "not a number"), ('Jo,"1', "quotation mark"), (f"{'J' * 50},1", "too long"), ("J\x7f,1", "be shown")],
)
def test_one_odd_row_is_pointed_out_and_the_rest_are_read(row, words):
    found = read(f"Name,Qty\nAda,1\n{row}\nBea,1")
    assert [(line.number, words in line.doubt) for line in found.lines if line.doubt] == [(3, True)]
    assert {"Ada", "Bea"} <= {guest.name for guest in found.guests}


def test_another_sheet_is_left_out_until_the_host_asks_for_it():
    book = workbook(Online=[["Name"], ["Ada"]], Door=[["Name", "Paid"], ["Bea", "yes"]])
    found = read(book)
    assert [line.place for line in found.lines if line.left_out] == ["Door, line 1", "Door, line 2"]
    assert names(book, {found.asker.sortings[0]["values"][1]["key"]: "yes"}) == ["Ada", "Bea"]


ODDITIES = (
    "Guest|Guests:|Name|Not coming:|Total|n/a|Info Requested|Refunded|Sorry, can't make it|Donation|3|0|lots|+1|(paid)"
    '|ada@example.org|<bea@example.org>|555-123-4567|(555) 123 4567|and|&|,|;|-|:|"|1/2/2027|Cash|# note|?|\t'
).split("|")
HEADS = ["", "", "Name", "First name,Last name,Quantity", "Order,Guest name,Buyer name,Ticket type,Status,Paid,Email"]


def any_list(chance):
    """Its lines, and those of them that hold nothing but a name which no other line has."""
    head = chance.choice(HEADS)
    lines, plain = [head], {}
    for number in range(2, chance.randint(3, 14)):
        if chance.random() < 0.4:
            plain[number] = f"Una {chr(64 + number)}ye"
            lines.append("," * head.startswith("Order") + plain[number])
        else:
            cells = chance.choices([*ODDITIES, *["Ada Park", "Bea", "Na", ""] * 5], k=chance.randint(0, 6))
            lines.append(chance.choice([",", ", ", " "]).join(cells))
    return lines, plain


def test_every_line_is_a_heading_or_guests_or_left_out_for_a_reason_and_shows_no_address():
    chance = random.Random(0)
    for _ in range(600):
        lines, plain = any_list(chance)
        found = read("\n".join(lines))
        by_number = {line.number: line for line in found.lines}
        for line in found.lines:
            assert [line.heading, bool(line.guests), bool(line.left_out)].count(True) == 1, lines
        for number, text in enumerate(lines, 1):
            if re.search(r"\w", text) and number not in by_number:
                above = by_number[max(each for each in by_number if each < number)]
                assert "\n" in above.text or '"' in lines[above.number - 1], lines
        for number in plain.keys() & by_number.keys():
            assert by_number[number].left_out or plain[number] in by_number[number].guests[0].name, lines
        shown = [found.named, found.remarks(), found.columns, found.asker.sortings, found.asker.eithers]
        assert not re.search(r"example\.org|123.4567", repr([shown, [line.shown for line in found.lines]])), lines


def test_birthdays_are_read_unless_day_and_month_could_be_either_way_round():
    def birthdays(*days, role="birthday"):
        text = "Name,Birthday\n" + "".join(f"Jo {at},{day}\n" for at, day in enumerate(days))
        found = read(text, {read(text).columns[1]["key"]: role})
        return [guest.birthday for guest in found.guests], len(found.remarks())

    assert birthdays("30-Dec", "Jan 5", "1970-01-05", "29 February", "") == (
        [(12, 30), (1, 5), (1, 5), (2, 29), None],
        0,
    )
    assert birthdays("30/12/1970", "01/02/1970") == ([(12, 30), (2, 1)], 0)
    assert birthdays("01/02", "June") == ([None, None], 2)
    assert birthdays("01/02", role="day_month") == ([(2, 1)], 0)
    book = workbook(Notes=[["Bring snacks"]], Guests=[["Name", "Birthday", "Paid"], ["Jo", datetime(1970, 1, 2), True]])
    assert [guest[:3] for guest in read(book).guests] == [("Jo", (1, 2), True)]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.MAX_UNPACKED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"a" * (sheets.MAX_BYTES + 1), "limit is 5 MB"),
        (lambda: b"Jo\n" * (sheets.MAX_ROWS + 1), "20,000 rows"),
        (lambda: b"Name,Qty\n" + b"Jo,100\n" * 101, "10,000 people"),
        (lambda: (LISTS / "form.xlsx").read_bytes()[:900], "damaged"),
        (bomb, "unpacked"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_in_words(make, words):
    with pytest.raises(TroubleError, match=words):
        names(make())


def test_an_exported_name_is_never_a_formula():
    awkward = ["=1+1", "+Jo", "-Jo", "@Jo", "#N/A", "李娜", 'O"Neil, Jo']
    lines = spreadsheets.as_csv({"A": [[name] for name in awkward]}).decode("utf-8-sig").splitlines()
    assert lines == ["'=1+1", "'+Jo", "'-Jo", "'@Jo", "#N/A", "李娜", '"O""Neil, Jo"']
    sheet = openpyxl.load_workbook(io.BytesIO(spreadsheets.as_xlsx({"A": [[name] for name in awkward]})))["A"]
    assert [(cell.value, cell.data_type) for (cell,) in sheet] == [(name, "s") for name in awkward]
