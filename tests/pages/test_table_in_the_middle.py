"""The table's page as counters and as a camera's panel, in Chromium."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bunco.troubles import Trouble
from pi_node.station import Sight
from pi_node.vision.throws import THROWN_OR_PUT_DOWN
from tests.helpers.browsing import PHONE, tap
from tests.helpers.programs import until
from tests.helpers.tour import console
from tests.helpers.tour.props import BLANK, LONG_NAMES
from tests.helpers.wifi import Wifi

pytestmark = pytest.mark.long

NOTE_THE_PITCHES = """
  window.pitches = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    pitches.push(this.frequency.value);
    start.call(this, at);
  };
"""
TICK, SCORE, UNDO, UNSURE, QUESTION = [1320], [1320, 1760], [523], [622, 622], [880, 880, 1175]
TROUBLE = [988, 698] * 3
COVERED_OR_OFF_THE_SCREEN = """() => [...document.querySelectorAll("main button")].filter((key) => {
  const { left, top, right, bottom } = key.getBoundingClientRect();
  const [across, down] = [(left + right) / 2, (top + bottom) / 2];
  const edges = [[across, top + 2], [across, bottom - 2], [left + 2, down], [right - 2, down]];
  return edges.some(([x, y]) => !key.contains(document.elementFromPoint(x, y)));
}).map((key) => key.textContent)"""


def taps(page, *keys):
    for key in keys:
        tap(page, key)


def points(page):
    return expect(page.locator(".points"))


def counters(venue, devices, url=None):
    page = devices.open(venue.link_for(1).replace(venue.url, url or venue.url), PHONE)
    tap(page, "Count points")
    page.get_by_text("Who keeps the score?").wait_for(state="detached")
    return page


def wake_the_speaker(page):
    page.evaluate(f"() => {{ {NOTE_THE_PITCHES} }}")
    page.locator("h1").click()
    expect(page.locator("h1")).not_to_contain_text("Touch for sound")


def hears(page, pitches):
    """Those and no others, since this was last asked."""
    until(lambda: len(page.evaluate("pitches")) >= len(pitches))
    assert page.evaluate("pitches.splice(0)") == pitches


def test_counters_play_a_round_through_the_last_turn_and_a_tie_break(venue, devices):
    venue.seat(["Linda", "Pat", "<b>Jo</b>"], round_ends="host")
    phone = counters(venue, devices)
    venue.ring("start")
    taps(phone, "Triple for Linda", "Cancel", "Bunco for Linda", "<b>Jo</b>", "Bunco for Pat", "+1 for Pat")
    points(phone).to_have_text(["21", "22"])
    expect(phone.locator(".lit")).to_have_count(0)
    venue.ring("end")
    expect(phone.locator(".turn")).to_contain_text("finishes her turn")
    taps(phone, "+1 for Linda", "That was all")
    expect(phone.locator(".turn")).to_contain_text("Level! Everyone takes one more turn, from Linda")
    taps(phone, "+2 for Linda", "+1 for Pat", "That was all")
    expect(phone.locator("main")).to_contain_text("Round 1: Linda & <b>Jo</b> win!")
    taps(phone, "Undo", "+2 for Pat", "That was all")
    expect(phone.locator("main")).to_contain_text("Round 1: Pat & Ghost win!")
    assert venue.host.view("sheet/1/1")["sheet"]["buncos"] == [0, 1, 1, 0]


def test_where_the_bell_stops_play_counters_close_by_themselves_and_a_die_breaks_the_tie(venue, devices):
    venue.seat(4, "club")
    phone = counters(venue, devices)
    venue.ring("start")
    tap(phone, "Triple for Pat")
    venue.ring("end")
    tap(phone, "Cancel")
    expect(phone.locator(".turn")).to_contain_text("Count the throw that was in the air")
    expect(phone.locator(".turn")).to_have_text("Tie-break: Linda & Rosa throw one die")
    tap(phone, phone.locator(".pips button").nth(1))
    tap(phone, phone.locator(".pips button").nth(4))
    expect(phone.locator("main")).to_contain_text("Round 1: Pat & Bev win!")


def test_out_of_reach_the_score_goes_on_through_a_reload_and_into_the_next_round(venue, devices):
    venue.seat(4, round_ends="host", wipeout=True)
    phone = counters(venue, devices)
    venue.ring("start")
    taps(phone, "+2 for Linda", "+1 for Pat")
    expect(phone.locator(".shown")).to_contain_text("Pat & Bev1 point")
    phone.route(re.compile("/api/"), lambda route: route.abort())
    taps(phone, "Undo", "Bunco for Pat", "Bev", "+1 for Linda")
    points(phone).to_have_text(["3", "21"])
    phone.reload()
    points(phone).to_have_text(["3", "21"])
    expect(phone.locator(".waiting li")).to_have_text(["1 point for Linda & Rosa", "Bunco for Bev", "Undo"])
    venue.ring("end")
    venue.do("go_on", round=1)
    venue.ring("start")
    taps(phone, "The bell has gone", "That was all", "Round 2 has begun", "+2 for Seat 1", "+1 for Seat 2")
    taps(phone, "Wipeout for Seat 1", "Seat 3")
    points(phone).to_have_text(["0", "1"])
    phone.unroute_all(behavior="ignoreErrors")
    taps(phone, "Place 7 taps", "Place them as shown")
    expect(phone.locator(".toast")).to_contain_text("taps placed")
    points(phone).to_have_text(["0", "1"])
    assert venue.host.view("sheet/1/1")["sheet"]["points"] == [3, 21]


def test_out_of_reach_every_throw_keeps_its_turn_and_one_whose_answer_was_lost_shows_once(venue, devices):
    venue.seat(4, "club", round_ends="host", pass_to="right")
    venue.ring("start")
    with closing(Wifi(venue.url)) as wifi:
        phone = devices.open(venue.link_for(1).replace(venue.url, wifi.url), PHONE)
        tap(phone, "Tap each throw")
        phone.get_by_role("button", name="Two 1s").wait_for()
        phone.route(re.compile(r"/tap\?"), lambda route: (route.fetch(), route.abort()))
        tap(phone, "Two 1s")
        until(lambda: phone.evaluate("JSON.parse(localStorage['/api/table/1/view']).view.table.points[0]"))
        points(phone).to_have_text(["2", "0"])
        expect(phone.get_by_role("button", name="Bunco!")).to_be_disabled()
        phone.unroute_all(behavior="ignoreErrors")
        wifi.cut()
        taps(phone, "No points", "Three of another", "One 1")
        points(phone).to_have_text(["2", "6"])
        expect(phone.locator(".lit")).to_contain_text("Bev")
        wifi.mend()
        expect(phone.locator(".turn")).to_have_text("Bev rolls 2 dice")
        points(phone).to_have_text(["2", "6"])
        phone.close()


def test_the_host_corrects_a_count_and_hands_the_table_back_to_its_camera(venue, devices):
    venue.seat(4, round_ends="host")
    head, phone = venue.add_camera(), devices.open(venue.link_for(1), PHONE)
    venue.ring("start")
    taps(phone, "More", "Score on this phone", "Score on this phone", "+1 for Linda")
    host = console(venue, devices)
    tap(host, "Table 1", "link")
    taps(host, "Linda & Rosa 1 point", "Triple for Pat", "Bev")
    points(phone).to_have_text(["0", "5"])
    venue.do("release_phone", table=1)
    expect(phone.locator(".turn")).to_contain_text("As the next turn begins")
    tap(phone, "+1 for Pat")
    tap(phone, phone.locator("button.plate", has_text="Rosa"))
    until(lambda: head.station.table.score)
    head.sees(3, [1, 1, 4])
    points(phone).to_have_text(["2", "6"])


def test_the_page_alone_is_a_cameras_panel_and_sounds_only_news(venue, devices):
    venue.seat(8, round_ends="host")
    venue.add_camera()
    second, panel = venue.add_camera(), devices.open(venue.link_for(2), PHONE)
    tap(panel, "We are ready")
    until(lambda: venue.host.view("board")["table-2"]["ready"])
    venue.ring("start")
    second.sees(1, [1, 3, 4])
    panel.reload()
    points(panel).to_have_text(["1", "0"])
    wake_the_speaker(panel)

    second.sees(1, [1, 1, 4])
    hears(panel, SCORE)
    scoring = second.station.table.sheet[-1].id
    expect(panel.locator("[data-throw]")).to_have_attribute("data-throw", scoring)
    venue.do("fix", round=1, table=2, id="fixed", entry=scoring, call="bunco")
    points(panel).to_have_text(["22", "0"])
    tap(panel, "Pass")
    hears(panel, TICK)
    tap(panel, "Undo")
    hears(panel, UNDO)
    for dice, how, pitches in (([1, 1], {}, UNSURE), (BLANK, {"doubt": THROWN_OR_PUT_DOWN}, QUESTION)):
        until(lambda: second.station.table.score.roller == 1)
        second.sees(1, dice, **how)
        hears(panel, pitches)
        expect(panel.locator("[data-throw]")).to_have_attribute("data-throw", second.station.table.sheet[-1].id)
    second.station.inbox.put(Sight(None, "still", Trouble.of("dark")))
    hears(panel, TROUBLE)
    expect(panel.locator(".trouble")).to_have_text(Trouble.of("dark").sentence)


def test_every_key_of_the_counters_is_in_reach_on_any_screen_and_stays_put_at_the_bell(venue, devices):
    venue.seat([*LONG_NAMES[:2], "Rosa", "Bev"], wipeout=True, round_ends="host")
    venue.ring("start")
    venue.finish_round()
    phone = counters(venue, devices)
    venue.ring("start")
    key = phone.locator(".them .one")
    before = key.bounding_box()
    venue.ring("end")
    phone.get_by_role("button", name="That was all").wait_for()
    assert key.bounding_box() == before
    for width, height in ((375, 553), (375, 667), (667, 331), (390, 844), (1024, 768), (768, 1024)):
        phone.set_viewport_size({"width": width, "height": height})
        assert phone.evaluate(COVERED_OR_OFF_THE_SCREEN) == [], (width, height)
