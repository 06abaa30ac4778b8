"""The pages, in Chromium, served by real processes."""

import json
import re

import pytest
from playwright.sync_api import expect

from bunco.score import score
from tests.films import film
from tests.pencil import play, rules, terms
from tests.programs import BROKERS, SHARED, measuring_data

PHONE = 390, 844
expect.set_options(timeout=20_000)


def start_round_with(hub, start, tmp_path, clip, **options):
    host = hub.host()
    host.do("add_players", names="Linda\nPat\nRosa\nBev")
    host.do("choose_rules", rules=rules(**options).model_dump())
    table = start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "table", "--camera", clip)
    table.wait_for("Joined")
    host.do("start", round=1)
    return host, table


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_dice_under_a_camera_reach_the_board(hub, start, tmp_path, open_page):
    board = open_page(hub.url)
    host, _ = start_round_with(hub, start, tmp_path, film(tmp_path / "a.avi", [[1, 2, 5], [2, 4, 6], [1, 1, 1]]))
    expect(board.locator("#bunco")).to_contain_text("Pat")
    expect(board.locator(".points")).to_have_text(["1", "21"])
    expect(board.locator(".holder")).to_have_text("Pat")
    expect(board.locator(".news")).to_have_text("Table 1: ring the bell!")
    host.do("end", round=1)
    expect(board.locator(".news")).to_have_text("Time to move")
    expect(board.locator("aside .name").first).to_have_text("Pat")


@measuring_data
@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_a_clip_from_another_generator_puts_the_right_score_on_the_board(hub, start, tmp_path, open_page):
    clip, board = SHARED / "dice-clips" / "frantic-01.mp4", open_page(hub.url)
    throws = [roll["dice"] for roll in json.loads(clip.with_suffix(".json").read_text())["rolls"]]
    truth = score(terms(round_ends="host"), play(terms(round_ends="host"), *throws))
    _, table = start_round_with(hub, start, tmp_path, clip, round_ends="host")
    table.wait_for("The video has ended")
    assert truth.us and truth.them
    expect(board.locator(".points")).to_have_text([str(truth.us), str(truth.them)])
    expect(board.locator(".rolls")).to_have_text(["Linda", "Pat", "Rosa", "Bev"][truth.roller - 1])


def test_a_host_signs_in_seats_her_friends_and_plays_to_the_final_results(hub, open_page):
    names = ["<b>Jo</b>", "=1+1", "O'Neil", "Zoë", "李娜"]
    screen, board = open_page((hub.data / "screen.url").read_text().strip()), open_page(hub.url)
    expect(screen.locator(".code")).to_contain_text(hub.code)
    expect(board.locator(".lobby")).to_be_visible()
    assert hub.code not in board.content()

    host = open_page(f"{hub.url}/host#{hub.code}", *PHONE)
    typed = host.get_by_label("Names")
    typed.fill("Pat\n" + "x" * 200)
    host.get_by_role("button", name="Add players").click()
    expect(host.get_by_role("alert")).to_contain_text("too long")
    expect(typed).to_have_value(re.compile("Pat"))
    expect(screen.locator(".code")).to_have_count(0)

    typed.fill("\r\n\r\n".join(f" {name}\t" for name in names))
    host.get_by_role("button", name="Add players").click()
    expect(board.locator("aside li .name")).to_have_text(names)
    expect(board.locator(".ghost")).to_have_count(3)
    host.get_by_role("button", name="Charity").click()
    host.get_by_label("Month of Zoë's birthday").select_option("Dec")
    host.get_by_label("Day of Zoë's birthday").select_option("30")
    host.get_by_text("House rules").click()
    host.get_by_label("Three ones").select_option("Yes")
    expect(host.get_by_role("button", name="Charity")).to_have_attribute("aria-pressed", "false")
    expect(host.get_by_label("Month of Zoë's birthday")).to_have_value("Dec")

    host.get_by_role("button", name="Start round 1").click()
    host.get_by_role("button", name="Make this the last round").click()
    host.get_by_role("button", name="Ring the bell").click()
    expect(board.locator(".news")).to_have_text("Waiting for table 1, 2")
    for table in (1, 2):
        result = host.locator(f"#result-1-{table}")
        result.locator("summary").click()
        result.get_by_role("button").first.click()
        expect(result.locator("summary")).to_contain_text("won")
    expect(board.locator("h1")).to_have_text("Final results")
    expect(board.locator(".award").first).to_contain_text("<b>Jo</b>")

    hub.program.stop()
    expect(board.locator("#lost")).to_be_visible()
    hub.start()
    host.get_by_role("button", name="New night").click()
    expect(board.locator(".news")).to_have_text("Take your seats")


def test_the_demo_shows_the_kit_and_its_bell_works(start, open_page, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    demo = start("bunco-demo", "--tables", 2)
    page = open_page(demo.wait_for(r"http://127\.0\.0\.1:\d+/demo")[0], 1440, 810)
    page.get_by_role("button", name="Start the round").click(force=True)
    expect(page.frame_locator("iframe").locator(".dice .die").first).to_be_visible()
    expect(page.locator(".read").first).to_be_visible()
    page.get_by_role("button", name="Ring the bell").click(force=True)
    expect(page.locator("#buzzer")).to_have_class("on")
    assert demo.stop() == 130
