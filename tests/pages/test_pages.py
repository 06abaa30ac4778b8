"""The pages, in Chromium, served by real processes."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from bunco.score import score
from tests.helpers.films import film
from tests.helpers.pencil import play, rules, terms
from tests.helpers.places import SHARED
from tests.helpers.programs import BROKERS, BROKERS_IF_LONG, measuring_data, until


def start_round_with(hub, start, tmp_path, clip, **options):
    host = hub.host()
    host.do("add_players", names="Linda\nPat\nRosa\nBev")
    host.do("change_rules", **rules(**options).model_dump())
    table = start("bunco-table", "--hub", hub.pair(), "--data", tmp_path / "table", "--camera", clip)
    table.wait_for("Joined")
    host.do("ring", round=1, does="start")
    return host, table


@pytest.mark.parametrize("hub", BROKERS_IF_LONG, indirect=True)
@pytest.mark.installed
def test_dice_under_a_camera_reach_the_board(hub, start, tmp_path, devices):
    board = devices.open(hub.url)
    host, _ = start_round_with(hub, start, tmp_path, film(tmp_path / "a.avi", [[1, 2, 5], [2, 4, 6], [1, 1, 1]]))
    expect(board.locator("#bunco")).to_contain_text("Pat")
    expect(board.locator(".points")).to_have_text(["1", "21"])
    expect(board.locator(".holder")).to_have_text("Pat")
    expect(board.locator(".news")).to_have_text("Table 1: ring the bell!")
    host.do("ring", round=1, does="end")
    expect(board.locator(".news")).to_have_text("Time to move")
    expect(board.locator("aside li .name").first).to_have_text("Pat")


@pytest.mark.long
def test_a_table_that_is_run_from_a_copied_folder_is_refused_and_forgets_its_pairing(hub, start, tmp_path):
    clip = film(tmp_path / "a.avi", [[1, 2, 5]])
    host, _ = start_round_with(hub, start, tmp_path, clip)
    until(lambda: host.view("board")["table-1"]["points"] == [1, 0])
    shutil.copytree(tmp_path / "table", tmp_path / "copy")
    copy = start("bunco-table", "--data", tmp_path / "copy", "--camera", clip)
    copy.wait_for("Another Pi is paired as table-1.*Pair this table again")
    assert (copy.process.wait(20), (tmp_path / "copy" / "pairing").exists()) == (1, False)
    assert host.view("board")["table-1"]["points"] == [1, 0]


@measuring_data
@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_a_clip_from_another_generator_puts_the_right_score_on_the_board(hub, start, tmp_path, devices):
    clip, board = SHARED / "dice-clips" / "frantic-01.mp4", devices.open(hub.url)
    throws = [roll["dice"] for roll in json.loads(clip.with_suffix(".json").read_text())["rolls"]]
    truth = score(terms(round_ends="host"), play(terms(round_ends="host"), *throws))
    _, table = start_round_with(hub, start, tmp_path, clip, round_ends="host")
    table.wait_for("The video has ended")
    assert truth.us and truth.them
    expect(board.locator(".points")).to_have_text([str(truth.us), str(truth.them)])
    expect(board.locator(".rolls")).to_have_text(["Linda", "Pat", "Rosa", "Bev"][truth.roller - 1])


@pytest.mark.installed
@pytest.mark.long
def test_the_demo_shows_the_kit_and_its_bell_works(start, devices, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    demo = start("bunco-demo", "--tables", 2)
    page = devices.open(demo.wait_for(r"http://127\.0\.0\.1:\d+/demo")[0], (1440, 810))
    page.get_by_role("button", name="Start the round").click(force=True)
    expect(page.frame_locator("iframe").locator(".dice .die").first).to_be_visible()
    expect(page.locator(".read").first).to_be_visible()
    page.frame_locator("iframe").locator(".rolls", has_text="Pat").wait_for()
    page.get_by_role("button", name="Ring the bell").click(force=True)
    expect(page.frame_locator("iframe").locator(".news")).to_contain_text(re.compile("Waiting for|Time to move"))
    assert demo.stop() == 130
