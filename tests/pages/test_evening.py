"""Whole evenings and their mishaps, in Chromium, on phones and a TV."""

import re

import pytest
from playwright.sync_api import expect

from simulator.party import NAMES
from tests.helpers.browsing import PHONE, TABLET, tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import console

BLANK = [2, 3, 4]
AWKWARD = ["<b>Jo</b>", "=1+1", "O'Neil", "Zoë", "李娜"]


def paste(host, names, button="Add players"):
    tap(host, host.get_by_label("Type or paste names"))
    host.get_by_label("Type or paste names").fill("\n".join(names))
    host.taps += 2  # a long press, and Paste
    tap(host, button)


def scorer_at(venue, devices, number):
    page = devices.open(venue.link_for(number), PHONE)
    tap(page, "Tap each throw")
    return page


def taps(page, *keys):
    for key in keys:
        tap(page, key)


def points(page, table=None):
    return expect(page.locator(f"#table-{table} .points" if table else ".points"))


def die(page, pips):
    """In a roll-off. The page then asks for someone else's, or for none."""
    asked = page.locator(".turn", has_text="one die").text_content()
    tap(page, page.locator(".pips button").nth(pips - 1))
    expect(page.get_by_text(asked)).to_have_count(0)


def test_a_club_night_from_an_empty_hub_to_the_prizes_and_on_to_next_month(venue, devices):
    board, host, head = devices.open(venue.url), console(venue, devices), venue.add_camera()
    paste(host, NAMES[:7])
    second = scorer_at(venue, devices, 2)
    tap(host, "Start round 1")
    head.throw([1, 3, 4], [2, 6], BLANK, [1, 1, 5], [4])
    taps(second, "One 1", "No points", "Three of another", "No points")
    points(board).to_have_text(["3", "0", "1", "5"])

    host.taps = 0  # the camera is said to have misread Pat's blank, which was a triple
    tab(host, "Play")
    tap(host, "Table 1", "link")
    tap(host, "Pat No points")
    expect(host.locator("dialog img")).to_have_js_property("naturalWidth", 320)
    tap(host, "Three of another")
    points(board, 1).to_have_text(["3", "5"])
    assert host.taps <= 4

    tab(host, "Players")
    paste(host, ["Late Lil"])
    expect(board.locator("#table-2")).to_contain_text("Late Lil")
    head.throw([1, 1, 1])
    expect(board.locator("#bunco")).to_contain_text("Bev")
    head.press("bell")
    expect(board.locator(".news")).to_have_text("Waiting for table 2")
    tap(second, "No points")
    expect(board.locator(".moves li", has_text=re.compile("^Late Lil"))).to_contain_text("table1seat 4with Pat")

    tab(host, "Play")
    tap(host, "Call the last round")
    venue.wind(8)
    tap(host, "Start round 2")
    taps(second, "Two 2s")
    head.throw([2, 2, 2])
    tap(host, "Ring the bell")
    expect(second.locator(".turn")).to_contain_text("The bell!")
    tap(second, "No points")

    tap(host, "Everyone has paid")
    host.get_by_label("The next host is").select_option("Mei")
    tap(host, "Start the roll-offs")
    expect(board.locator(".roll-off.open")).to_contain_text("First prize")
    head.throw([6])
    expect(board.locator(".roll-off.open .die")).to_have_count(1)
    thrown = 1
    while venue.host.view("host")["prizes"]["summons"]:
        die(host, 1 + thrown % 5)
        thrown += 1
        until(lambda thrown=thrown: venue.host.view("host")["prizes"]["thrown"] == thrown)
    for prize in ("Clothespin", "Booby", "Fourth", "Third", "Second", "First"):
        tap(host, f"Reveal: {prize}")
        expect(board.locator(".reveal h2")).to_contain_text(prize)
    expect(board.locator(".winner")).to_have_text("Bev")
    expect(board.locator(".worth")).to_have_text("2 wins · $27")
    tap(host, "Show all the winners")
    expect(board.locator(".kitty")).to_have_text("The kitty of $80 goes to Mei")
    assert venue.blasts() >= 4

    host.reload()
    host.taps = 0
    taps(host, "Start a new night", "Start a new night", "Start round 1")
    expect(board.locator("h1")).to_contain_text("Roll")
    assert host.taps <= 5
    assert venue.host.view("host")["setup"]["stakes"]["carried_in"] == 80


@pytest.mark.long
def test_a_charity_night_with_camera_phone_and_paper_tables(venue, devices):
    board, host, head = devices.open(venue.url, (1920, 1080)), console(venue, devices), venue.add_camera()
    tap(host, "Charity")
    paste(host, NAMES[:11])
    tab(host, "Players")
    tap(host, "Rosa Table 1")
    host.get_by_label("Birthday month").select_option("December")
    host.get_by_label("Birthday day").select_option("30")
    tap(host, "Close")
    tab(host, "Set-up")
    for words, figure in (("Each player pays", "25"), ("Other donations", "300"), ("Our goal", "1000")):
        host.get_by_label(words).fill(figure)
        host.get_by_label(words).blur()
    mirror, second = devices.open(venue.link_for(1), TABLET), scorer_at(venue, devices, 2)
    paper, card = devices.open(venue.link_for(3), PHONE), devices.open(f"{venue.url}/me", PHONE)
    tap(card, "Carol")
    expect(card.locator(".where")).to_contain_text("Table 2Seat 2, opposite Deb")

    tap(mirror, "Start round 1")
    head.throw([1, 1], rest_s=1.3)
    expect(mirror.locator(".turn")).to_have_text("What did Rosa throw?")
    tap(mirror, "Two 1s")
    head.throw(BLANK)
    taps(second, "No points", "No points", "One 1")
    points(second).to_have_text(["1", "0"])
    taps(second, "Undo", "No points", "Bunco!", "Ring the bell!")
    tap(paper, "Enter the final result")
    tap(paper, paper.locator(".winners.them"))
    expect(card.locator(".holder")).to_be_visible()
    expect(card.locator(".where")).to_contain_text("For round 2, go toTable 1")

    tab(host, "Players")
    paste(host, ["Late Lil"])
    tab(host, "Play")
    tap(host, "Earlier rounds", "link")
    host.get_by_role("combobox", name="Table").select_option("Table 3")
    tap(host, "Change the typed result")
    tap(host, "One more Bunco for Aisha")
    tap(host, host.locator(".winners.us"))
    expect(host.locator(".change").first).to_contain_text("Aisha & Nan won")
    tab(host, "Play")
    taps(host, "End the night", "Go to the prizes", "Everyone has paid", "Start the roll-offs")
    for pips in (1, 2, 3, 6, 4, 5, 2, 5):  # six with one win, and two with one Bunco
        die(mirror, pips)
    taps(host, "Reveal: Most Buncos", "Reveal: Most wins", "Show all the winners")
    expect(board.locator(".award h2 + p")).to_have_text(["Deb", "Aisha"])
    expect(board.locator(".raised")).to_have_text("$600 of $1,000")
    tap(host, "Print or share", "link")
    expect(host.locator("main")).to_contain_text("We raised $600")


def test_a_first_time_host_with_twelve_pasted_names_reaches_the_bell_in_ten_taps(venue, devices):
    host = console(venue, devices)
    paste(host, [f"{number}. {name} " for number, name in enumerate(NAMES[:12], 1)])
    taps(host, "Classic", "Start round 1")
    expect(host.locator("h1")).to_contain_text("Round 1 of 24")
    assert (host.taps, venue.blasts()) == (6, 3)


def test_a_night_left_unfinished_last_month_is_two_taps_from_the_first_bell(venue, devices):
    venue.seat(4)
    venue.ring("start")
    venue.do("set_day", day="2020-01-09")
    venue.stop_hub()
    venue.start_hub()
    host = console(venue, devices)
    expect(host.locator("main")).to_contain_text("January 9, 2020")
    taps(host, "Start a new night", "Start round 1")
    expect(host.get_by_role("button", name="Ring the bell")).to_be_visible()
    assert len(venue.host.view("host")["players"]) == 4


def test_a_guest_who_opens_the_hosts_or_another_tables_address_gets_the_sign_in_page(venue, devices):
    venue.seat(8)
    guest = devices.open(venue.link_for(2), PHONE)
    expect(guest.locator("h1")).to_contain_text("Table 2")
    for path in ("/host", "/table/1", "/summary"):
        guest.goto(venue.url + path)
        expect(guest.get_by_role("button", name="Sign in")).to_be_visible()
    guest.goto(f"{venue.url}/table/2")
    guest.get_by_text("Who keeps the score?").wait_for()
    venue.host.post("/api/renew-codes", {})
    expect(guest.get_by_role("button", name="Sign in")).to_be_visible()


def test_awkward_names_stay_text_on_every_page_and_an_overlong_one_gets_a_message(venue, devices):
    host = console(venue, devices)
    paste(host, ["Pat", "x" * 200])
    expect(host.locator(".card", has_text="1 line to check")).to_contain_text("too long")
    host.get_by_role("link", name="Back").click()
    expect(host.get_by_role("textbox")).to_have_value(re.compile("Pat"))
    paste(host, [f" {name}\t\r\n" for name in AWKWARD])
    expect(host.locator("main")).to_contain_text("5 players")
    for path, names in (
        ("/", ".seat .name:not(.ghost)"),
        ("/me", ".names button"),
        ("/summary", "tbody th"),
        ("/host#players", ".player .plain"),
    ):
        host.goto(venue.url + path)
        expect(host.locator(names)).to_have_count(5)
        assert sorted(text.split("Table")[0] for text in host.locator(names).all_text_contents()) == sorted(AWKWARD)


def test_a_tv_that_is_switched_on_late_or_idles_shows_the_night_awake_and_replays_no_bell(venue, devices):
    venue.seat(4, round_ends="host")
    venue.do("change_look", sound=True)
    venue.ring("start")
    venue.tap(1, "two")
    board = devices.open(f"{venue.url}/me")
    board.add_init_script("""window.locks = window.tones = 0;
        navigator.wakeLock.request = async () => locks++;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;""")
    board.clock.install()
    board.goto(venue.url)
    points(board).to_have_text(["2", "0"])
    board.mouse.click(5, 5)
    expect(board.locator(".sound")).to_have_count(0)
    board.clock.fast_forward("01:00:00")
    venue.tap(1, "one")
    points(board).to_have_text(["3", "0"])
    assert board.evaluate("[locks, tones]") == [1, 0]
    venue.ring("end")
    board.wait_for_function("() => tones > 0")
