"""A table's question, answered in a real browser."""

from playwright.sync_api import expect

from tests.helpers import tour
from tests.helpers.browsing import PHONE, tap
from tests.helpers.lone_table import BEV, BLANK, LINDA, PAT, ROSA, TWO
from tests.helpers.programs import until


def lindas_blank_is_missed(venue, devices):
    venue.seat(["Linda", "<b>Jo</b>", "Rosa", "Bev"])
    head = venue.add_camera()
    phone = devices.open(venue.link_for(1), PHONE)
    venue.ring("start")
    for chair in [LINDA, PAT, ROSA, BEV] * 3:
        head.sees(chair, BLANK)
    head.sees(PAT, TWO, BLANK)
    expect(phone.get_by_role("alert")).to_contain_text("<b>Jo</b>, not Linda?")
    return head, phone


def test_one_tap_puts_it_right_and_the_table_or_the_host_can_take_that_back(venue, devices):
    head, phone = lindas_blank_is_missed(venue, devices)
    phone.get_by_role("button", name="Yes, put it right").dblclick()
    expect(phone.locator(".points")).to_have_text(["0", "2"])
    until(lambda: head.station.table.score.roller == ROSA)
    tap(phone, "Undo")
    expect(phone.locator(".points")).to_have_text(["2", "0"])
    tap(phone, "Yes, put it right")

    host = tour.console(venue, devices)
    tap(host, "Table 1", "link")
    expect(host.locator(".change").first).to_contain_text("2 throws given to another player")
    tap(host, "Undo")
    tap(phone, "No, the score is right")
    expect(phone.locator(".question")).to_have_count(0)
    expect(phone.locator(".points")).to_have_text(["2", "0"])


def test_the_question_outlives_the_hub_and_goes_when_a_phone_takes_over(venue, devices):
    _head, phone = lindas_blank_is_missed(venue, devices)
    venue.stop_hub()
    venue.start_hub()
    phone.reload()
    expect(phone.locator(".question")).to_have_count(1)
    venue.tap(1, "one")
    expect(phone.locator(".question")).to_have_count(0)
    expect(phone.locator(".points")).to_have_text(["2", "1"])
