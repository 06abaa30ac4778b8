"""Every state of every page can be read, reached and tapped."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bunco.rules import Rules
from tests.helpers import tour

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((node) => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 44)
  .map((node) => node.outerHTML.slice(0, 80))"""
ZOOMED_INTO = """() => [...document.querySelectorAll("input:not([type=file]), select, textarea")]
  .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
  .map((node) => `an iPhone would zoom in on ${node.outerHTML.slice(0, 80)}`)"""
SPILLED = """() => [...document.querySelectorAll("#app *")]
  .filter((node) => !node.closest(".confetti") && node.checkVisibility())
  .filter((node) => {
    const box = node.getBoundingClientRect();
    const frame = node.parentElement.closest(".table, aside, .award, .roll-off, #app").getBoundingClientRect();
    const beyond = [box.right - frame.right, box.bottom - frame.bottom, frame.left - box.left, frame.top - box.top];
    return box.width && Math.max(...beyond) > 2;
  }).map((node) => node.outerHTML.slice(0, 80))"""
NAME_SIZES = """() => [...document.querySelectorAll("main .name")].filter((node) => node.checkVisibility())
  .map((node) => (100 * parseFloat(getComputedStyle(node).fontSize)) / innerHeight)"""
SMALLEST_NAME = 2.4  # percent of the screen's height: 16 mm on a 55-inch TV
NAMELESS_BOARDS = {
    "board-welcome",
    "board-code",
    "board-break",
    "board-only-a-bell",
    "board-over",
    "board-full-over",
    "board-hall-welcome",
    "board-hall-slide",
    "board-hall-waiting",
    "board-hall-move",
}
SCREENS = [(3840, 2160), (1920, 1080), (1280, 720)]


def serious_problems(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found if rule["impact"] in ("serious", "critical")]


def name_problems(state, page):
    sizes = page.evaluate(NAME_SIZES)
    if not sizes:
        return [] if state in NAMELESS_BOARDS else ["it shows no names"]
    return ["a name is too small"] if min(sizes) < SMALLEST_NAME else []


@pytest.mark.long
@pytest.mark.parametrize("walk", tour.TOURS)
def test_every_state_passes_axe_has_large_targets_and_fits_its_screen(venue, devices, walk):
    faults = []
    for name, page in walk(venue, devices):
        found = [*serious_problems(page), *page.evaluate(SMALL_TARGETS), *page.evaluate(ZOOMED_INTO)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("it scrolls sideways")
        if name.startswith("board") and name != "board-phone":
            for width, height in SCREENS if name.startswith(("board-1", "board-play")) else SCREENS[-1:]:
                page.set_viewport_size({"width": width, "height": height})
                found += page.evaluate(SPILLED)
                found += name_problems(name, page)
        faults += [(name, fault) for fault in found]
    assert faults == []


def test_the_set_up_page_offers_every_house_rule(venue, devices):
    venue.seat(4)
    host = tour.console(venue, devices)
    host.goto(f"{venue.url}/host#setup")
    expect(host.locator("details label")).to_have_count(len(Rules.model_fields) - 1)  # the length stands above them
