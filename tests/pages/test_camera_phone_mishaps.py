"""A camera phone's real page, on bad Wi-Fi and through calls and restarts."""

import random
from contextlib import closing

import pytest
from playwright.sync_api import expect

from simulator.throwing import Thrower
from tests.helpers.browsing import PHONE, tap
from tests.helpers.camera_phone import show, with_a_drawn_camera
from tests.helpers.films import throw
from tests.helpers.programs import until
from tests.helpers.wifi import Wifi

pytestmark = pytest.mark.long


@pytest.fixture
def wifi(venue):
    with closing(Wifi(venue.url)) as made:
        yield made


def camera_on(venue, devices, url, thrower):
    phone = devices.open(venue.link_for("C1").replace(venue.url, url), PHONE)
    phone.wait_for_url("**/camera")
    show(with_a_drawn_camera(phone), thrower.wait(0.1))
    tap(phone, "Start the camera")
    expect(phone.get_by_text("Throw three dice into the picture")).to_be_visible()
    return phone


def table(venue):
    return venue.host.view("table/1")["table"]


def test_a_short_stall_loses_nothing_and_a_long_one_is_announced_and_asked_about(venue, devices, wifi):
    venue.seat(4)
    thrower = Thrower(random.Random(0), 15)
    phone = camera_on(venue, devices, wifi.url, thrower)
    venue.ring("start")
    frames = list(throw(thrower, (1, 1, 4), rest_s=0.4))
    show(phone, frames[:-12])
    wifi.cut()
    show(phone, frames[-12:])
    wifi.mend()
    until(lambda: table(venue)["points"] == [2, 0])
    assert table(venue)["question"] is None

    wifi.hang()
    expect(phone.get_by_text("No hub. Do not throw.")).to_be_visible()
    assert until(lambda: table(venue)["trouble"]) == "Camera stopped"
    show(phone, [*throw(thrower, (2, 3, 4)), *thrower.wait(3)])
    wifi.mend()
    tap(phone, "Yes, tap it in")
    tap(phone, "No points")
    tap(phone, "That was all")
    show(phone, throw(thrower, (1, 5, 6)))
    until(lambda: table(venue)["points"] == [2, 1])


def test_it_carries_on_after_a_restart_or_a_reload_and_says_when_another_phone_has_its_place(venue, devices):
    venue.seat(4)
    thrower = Thrower(random.Random(0), 15)
    phone = camera_on(venue, devices, venue.url, thrower)
    venue.ring("start")
    venue.stop_hub()
    venue.start_hub()
    tap(phone, "No, nobody threw")
    show(phone, throw(thrower, (1, 5, 6)))
    until(lambda: table(venue)["points"] == [1, 0])

    phone.reload()
    show(phone, thrower.wait(0.1))
    expect(phone.get_by_text("The camera is watching.")).to_be_visible()
    venue.tap(1)
    expect(phone.get_by_text("Not scoring until the host taps Back to the camera.")).to_be_visible()

    venue.host.post("/api/table/1/camera", {"phone": "another"})
    expect(phone.get_by_role("alert")).to_have_text("Another phone is this table's camera now.")
    assert phone.evaluate("lens.stream.active") is False


def test_a_phone_that_may_not_use_its_camera_says_why_and_takes_no_table(venue, devices):
    venue.seat(4)
    venue.tap(1)
    phone = devices.open(venue.link_for("C1"), PHONE)
    tap(phone, "Start the camera")
    expect(phone.locator("#camera").get_by_role("alert")).to_contain_text("camera")
    assert table(venue)["scorer"] == "phone"
