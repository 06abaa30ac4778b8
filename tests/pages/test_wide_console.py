"""The console on a laptop, and on a tablet that is turned."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import tab
from tests.helpers.tour.walks.on_a_laptop import SMALL_LAPTOP, console_on

pytestmark = pytest.mark.long
SPAN_OF_THE_CARDS = """() => {
  const boxes = [...document.querySelectorAll("main :is(.card, button)")].map((node) => node.getBoundingClientRect());
  return (Math.max(...boxes.map((box) => box.right)) - Math.min(...boxes.map((box) => box.left))) / innerWidth;
}"""
FOCUSED = "document.activeElement.innerText.split('\\n')[0]"


@pytest.fixture
def host(venue, devices):
    venue.seat(12, round_ends="host")
    venue.ring("start")
    venue.finish_round()
    venue.ring("start")
    return console_on(SMALL_LAPTOP, venue, devices)


def test_every_tab_fills_the_width_and_play_needs_no_scrolling(host):
    for name in ("Players", "Tables", "Set-up", "More", "Play"):
        tab(host, name)
        expect(host.locator(".tabs [aria-current]")).to_have_text(name)
        assert host.evaluate(SPAN_OF_THE_CARDS) > 0.9, name
    expect(host.locator(".season tbody tr")).to_have_count(6)
    for shown in (host.get_by_text("Ring the bell"), host.locator("a.table").last, host.locator(".season")):
        expect(shown).to_be_in_viewport(ratio=1)


def test_the_keyboard_goes_through_the_tabs_to_the_bell_and_comes_back_from_a_dialog(host):
    order = []
    for _ in range(6):
        host.keyboard.press("Tab")
        order.append(host.evaluate(FOCUSED))
    assert order == ["Play", "Players", "Tables", "Set-up", "More", "Ring the bell"]
    host.get_by_role("button", name="End the night").press("Enter")
    host.locator("dialog").wait_for()
    host.keyboard.press("Escape")
    expect(host.get_by_role("button", name="End the night")).to_be_focused()


def test_turning_a_tablet_gives_one_column_and_keeps_what_was_being_typed(host):
    tab(host, "Players")
    names = host.get_by_label("Type or paste names")
    names.fill("Late Lil")
    host.set_viewport_size({"width": 768, "height": 1024})
    expect(host.locator("main + .tabs")).to_be_visible()
    expect(names).to_have_value("Late Lil")
    assert len({card.bounding_box()["x"] for card in host.locator(".card").all()}) == 1
