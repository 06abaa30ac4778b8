"""One round, with a camera phone, a camera Pi, a phone that counts and a table on paper."""

import random
from contextlib import closing
from itertools import chain

import pytest
from playwright.sync_api import expect, sync_playwright

from simulator.throwing import Thrower
from tests.helpers.browsing import CHROMIUM, PHONE, Devices, tab, tap
from tests.helpers.camera_phone import ACROSS_THE_ROOM, phone_filming, write_film
from tests.helpers.films import throw
from tests.helpers.programs import until
from tests.helpers.tour import console

pytestmark = [pytest.mark.long, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")]


@pytest.fixture
def spare_phone(tmp_path):
    """Its camera sees a hand throw two ones and a four, again and again."""
    thrower = Thrower(random.Random(0), 30)
    frames = chain(thrower.wait(1), throw(thrower, (1, 1, 4), rest_s=2), thrower.gather(), thrower.wait(1))
    with sync_playwright() as playwright, phone_filming(playwright, write_film(tmp_path / "f.y4m", frames, 30)) as page:
        page.taps = 0
        yield page


@pytest.fixture
def devices(spare_phone):
    with closing(Devices(spare_phone.context.browser)) as made:
        yield made
    assert not made.faults


def stand_it_over_table_2(venue, host, phone):
    tab(host, "Tables")
    tap(host, host.locator(".card", has_text="Table 2").get_by_role("button", name="Use a phone as the camera"))
    phone.goto(f"{venue.url.replace('127.0.0.1', ACROSS_THE_ROOM)}/join#{host.locator('dialog .code').inner_text()}")
    tap(host, "Close")
    expect(phone.get_by_text("your browser will warn")).to_be_visible()
    tap(phone, "Go on")
    tap(phone, "Start the camera")
    assert phone.url.startswith(f"https://{ACROSS_THE_ROOM}:")
    expect(phone.locator(".guidance").get_by_role("img")).to_have_count(3)
    assert [die.get_attribute("aria-label") for die in phone.locator(".guidance .die").all()] == ["1", "1", "4"]


def test_a_round_with_every_kind_of_table(venue, devices, spare_phone):
    venue.seat(16, round_ends="host", after_bell="stop")
    pi, host = venue.add_camera(), console(venue, devices)
    stand_it_over_table_2(venue, host, spare_phone)
    counters, paper = (devices.open(venue.link_for(number), PHONE) for number in (3, 4))
    tap(counters, "Count points")
    tab(host, "Play")
    tap(host, "Start round 1")

    pi.throw((2, 3, 4), (1, 5, 6))
    for key in (0, 0, -1):
        tap(counters, counters.get_by_role("button", name="+2 for").nth(key))
    expect(counters.locator(".points")).to_have_text(["4", "2"])
    night = venue.hub.room.night
    until(lambda: len(night.table(2).entries) >= 2)
    tap(host, "Ring the bell")
    tap(paper, "Enter the final result")
    tap(paper, paper.locator("dialog .winners").last)
    until(lambda: venue.now["round"] == 2)

    by_pi, by_phone, by_counters, on_paper = night.rounds[0]
    filmed = [roll.dice for roll in by_phone.score.rolls]
    assert len(filmed) >= 2 and set(filmed) == {(1, 1, 4)}
    assert [table.points for table in (by_pi, by_phone, by_counters)] == [(0, 1), (2 * len(filmed), 0), (4, 2)]
    assert [table.winner for table in (by_pi, by_phone, by_counters, on_paper)] == ["them", "us", "us", "them"]
    expect(spare_phone.locator("#app")).to_contain_text("Next")
