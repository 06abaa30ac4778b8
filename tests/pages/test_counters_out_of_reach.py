"""A scoring phone with no hub, or in hasty hands, comes to the same score as the hub, in Chromium."""

import json
import random
import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from bunco.model import new_token
from hub.web.views.table_page import table_page
from tests.helpers.browsing import PHONE, tap
from tests.helpers.lone_room import LoneRoom
from tests.helpers.programs import until
from tests.helpers.tour import console

pytestmark = pytest.mark.long

RECKON = """async (cases) => {
  const { reckon } = await import("/static/table/reckon.js");
  return JSON.parse(cases).map(([reckoning, taps]) => reckon(reckoning, taps, false));
}"""
TAP_TWICE = """async (key) => {
  const { x, y, width, height } = key.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true };
  const start = performance.now();
  for (const detail of [1, 2]) {
    const click = new MouseEvent("click", { ...at, detail });
    Object.defineProperty(click, "timeStamp", { value: start + (detail - 1) * 330 });
    document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(click);
  }
}"""
RIGHT_END_OF_ITS_WORDS = """(node) => {
  const words = new Range();
  words.selectNodeContents(node);
  return words.getBoundingClientRect().right;
}"""
IS_CUT_OFF = "(lines) => lines.map((line) => line.scrollWidth > line.clientWidth)"


def taps(page, *keys):
    for key in keys:
        tap(page, key)


def points(page):
    return expect(page.locator(".points"))


def begin(venue, devices, way="Count points", size=PHONE):
    page = devices.open(venue.link_for(1), size)
    tap(page, way)
    page.get_by_text("Who keeps the score?").wait_for(state="detached")
    venue.ring("start")
    page.locator(".keypad").first.wait_for()
    return page


def cut_off(page):
    expect(page.locator(".waiting li")).to_have_count(0)
    page.route(re.compile("/api/"), lambda route: route.abort())
    page.reload()


def reconnect(page):
    page.unroute_all(behavior="ignoreErrors")
    until(lambda: page.evaluate("localStorage['/api/table/1/tap?phone=' + localStorage.phone]") == "[]")


def sheet(venue, *parts):
    return [venue.host.view("sheet/1/1")["sheet"][part] for part in parts]


def overlap(page, one, other):
    a, b = (page.locator(each).first.bounding_box() for each in (one, other))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


@pytest.mark.parametrize(
    ("way", "before", "after"),
    [
        ("Count points", ["+1 for Linda"], ["+2 for Pat", "That was all"]),
        ("Tap each", ["One 1", "No points"], ["Two 1s"]),
    ],
)
def test_the_throw_in_the_air_counts_after_the_bell_has_gone(venue, devices, way, before, after):
    venue.seat(4, "club")
    phone = begin(venue, devices, way)
    taps(phone, *before)
    cut_off(phone)
    venue.ring("end")
    taps(phone, "The bell has gone", *after)
    expect(phone.locator(".turn")).to_have_text("Pat & Bev win!")
    reconnect(phone)
    assert sheet(venue, "points", "winner", "finished") == [[1, 2], "them", True]


def test_undo_goes_back_five_taps_and_play_ends_at_the_goal(venue, devices):
    venue.seat(4)
    phone = begin(venue, devices, size=(375, 667))
    taps(phone, *["+1 for Pat"] * 6)
    cut_off(phone)
    taps(phone, *["Undo"] * 6)
    points(phone).to_have_text(["0", "1"])
    expect(phone.locator(".toast")).to_contain_text("further back once the hub answers")
    assert not any(overlap(phone, ".toast", keys) for keys in (".desk", ".one"))
    assert phone.locator("h1 small").evaluate(RIGHT_END_OF_ITS_WORDS) < phone.locator("#lost").bounding_box()["x"]
    taps(phone, "Bunco for Linda")
    expect(phone.locator(".turn")).to_have_text("Linda & Rosa win! Have the host ring the bell.")
    expect(phone.locator(".one")).to_have_count(0)
    tap(phone, "Rosa")
    reconnect(phone)
    assert sheet(venue, "points", "buncos") == [[21, 1], [0, 0, 1, 0]]


def test_a_tie_is_announced_and_played_off(venue, devices):
    venue.seat(4)
    phone = begin(venue, devices)
    tap(phone, "+2 for Linda")
    cut_off(phone)
    venue.ring("end")
    taps(phone, "The bell has gone", "+2 for Pat", "That was all")
    expect(phone.locator(".turn")).to_contain_text("Level! Everyone takes one more turn")
    taps(phone, "+1 for Pat", "That was all")
    reconnect(phone)
    assert sheet(venue, "points", "winner") == [[2, 3], "them"]


def test_a_bunco_counts_at_once_and_its_name_is_asked_until_the_table_or_the_host_gives_it(venue, devices):
    venue.seat(["Christina Park", "Stephanie Jones", "Christina Ross", "Stephanie Kim"], "club", round_ends="host")
    phone, host = begin(venue, devices, size=(667, 375)), console(venue, devices)
    taps(phone, "Bunco for Christina", "Bunco for Stephanie")
    phone.reload()
    points(phone).to_have_text(["21", "21"])
    expect(phone.locator(".them .hers .line:last-child")).to_have_text(["J.", "K."])
    assert phone.locator(".hers .line:last-child").evaluate_all(IS_CUT_OFF) == [False] * 4
    tap(phone, phone.locator(".plate", has_text="Stephanie K"))
    tap(phone, "+1 for Stephanie")
    venue.ring("end")
    tap(phone, "That was all")
    expect(phone.locator(".desk")).to_contain_text("Round 1Whose Bunco?")
    tap(host, "say who threw", "link")
    tap(host, host.locator(".hers", has_text="Christina R"))
    expect(phone.locator(".whose")).to_have_count(0)
    assert sheet(venue, "points", "buncos") == [[21, 22], [0, 0, 1, 1]]


def test_a_double_tap_is_one_bunco_and_names_nobody_but_is_two_points(venue, devices):
    venue.seat(3, round_ends="host")
    phone = begin(venue, devices)
    hasty = phone.context.new_page()  # whose taps keep their own times
    hasty.goto(phone.url)
    phone.close()
    for key in (".them .one", ".them .bunco", ".us .bunco"):
        hasty.locator(key).evaluate(TAP_TWICE)
    points(hasty).to_have_text(["21", "23"])
    expect(hasty.locator(".whose")).to_have_text("Whose Bunco?")


def test_as_only_a_bell_the_page_shows_the_target_and_no_names(venue, devices):
    venue.seat(4)
    phone = begin(venue, devices)
    venue.do("keep_on_paper", on=True)
    venue.ring("end")
    expect(phone.locator("main")).to_contain_text("Find your seats")
    expect(phone.locator("main")).not_to_contain_text("Linda")
    venue.do("end_night", id=venue.now["night"])
    expect(phone.locator("main")).to_contain_text("That's the night!")


def scorers_sheet(room):
    view = table_page(SimpleNamespace(room=room.room), 1, "a")
    return (view["just_played"] or view)["sheet"]


def any_tap(chance, sheet):
    now = sheet["reckoning"]["now"]
    if now["stage"] == "die":
        return {"do": "throw", "call": chance.randint(1, 2)}
    if now["stage"] != "open" and chance.random() < 0.5:
        return {"do": "all_thrown"}
    if now["stage"] == "open" and chance.random() < 0.25:
        return {"do": "mark_bell"}
    return {"do": "count", "seat": chance.randint(1, 2), "call": chance.choice(["one"] * 6 + ["triple", "bunco"])}


def a_round_out_of_reach(room, chance):
    """Each case is what the phone was last told, the taps since, and how the hub has play after them."""
    room.seat(
        4,
        round_ends=chance.choice(["head_goal", "any_bunco", "host"]),
        after_bell=chance.choice(["stop", "finish_turn", "everyone_rolls"]),
        tie_break=chance.choice(["die", "circuit"]),
        goal=chance.choice([3, 21]),
    )
    room.at_table(1, "take_over", phone="a", way="counters")
    room.ring("start")
    told = []
    while (sheet := scorers_sheet(room))["reckoning"]["now"]["stage"] != "over":
        made = {"id": new_token(), **any_tap(chance, sheet)}
        told = [(reckoning, [*since, made]) for reckoning, since in (*told, (sheet["reckoning"], []))]
        room.at_table(1, made["do"], lease=sheet["lease"], **{name: made[name] for name in made if name != "do"})
        yield from ((each, scorers_sheet(room)["reckoning"]["now"]) for each in told)


def test_the_pages_reckoning_is_the_hubs_under_any_rules(venue, devices, tmp_path):
    cases = []
    for seed in range(60):
        with closing(LoneRoom(tmp_path / f"log-{seed}")) as room:
            cases += a_round_out_of_reach(room, random.Random(seed))
    reckoned = devices.open(venue.url).evaluate(RECKON, json.dumps([case for case, _ in cases]))
    hubs = [(list(now["points"]), now["stage"], now["winner"]) for _, now in cases]
    assert [(now["points"], now["stage"], now["winner"]) for now in reckoned] == hubs
    assert {stage for _, stage, _ in hubs} == {"open", "last_turns", "circuit", "die", "over"}
