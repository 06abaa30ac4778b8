"""The host hears of damage on her console, and deals with it there."""

import random
import shutil

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.programs import until
from tests.helpers.spoiling import bad_page, empty, page_with


def console(venue, devices):
    return devices.open(venue.link_for("host"), PHONE)


def points(venue):
    return venue.host.view("board")["table-1"]["points"]


def backed_up(venue, rounds):
    return until(
        lambda: [each for each in venue.host.get("/api/automatic-backups")["backups"] if each["rounds"] == rounds]
    )


def test_after_a_loss_she_goes_on_with_what_is_left_or_restores_a_backup(venue, devices, tmp_path):
    data = venue.settings.data
    venue.seat(4, round_ends="host")
    venue.ring("start")
    backed_up(venue, 1)
    venue.tap(1, "two", "bunco")
    (own_file := tmp_path / "backup.zip").write_bytes(venue.host.fetch("/api/backup"))
    shutil.copytree(data, tmp_path / "at-the-cut")
    venue.stop_hub()
    shutil.rmtree(data)
    shutil.copytree(tmp_path / "at-the-cut", data)
    empty(data / "nights.sqlite-wal")
    venue.start_hub()

    host = console(venue, devices)
    expect(host.get_by_role("alert")).to_contain_text("throws or changes are missing")
    expect(host.get_by_role("heading", name="Round 1")).to_be_visible()
    tap(host, "Restore a backup")
    expect(host.locator("dialog")).to_contain_text("4 players, up to round 1")
    host.get_by_label("Choose a file of your own").set_input_files(own_file)
    tap(host, host.locator("dialog button.main"))
    expect(host.locator("body")).to_contain_text("The backup is restored.")
    expect(host.get_by_role("alert")).to_have_count(0)
    assert points(venue) == [23, 0]

    venue.stop_hub()
    (data / "nights.sqlite").rename(tmp_path / "moved-aside")
    venue.start_hub()
    expect(host.get_by_role("alert")).to_contain_text("nights.sqlite: it is missing")
    tap(host, host.locator("section.card:has([role=alert]) button").last)
    expect(host.get_by_role("alert")).to_have_count(0)
    venue.stop_hub()
    venue.start_hub()
    assert (points(venue), venue.hub.safekeeping.troubles) == ([23, 0], ())


@pytest.mark.long
def test_a_bad_page_in_a_long_history_is_mended_with_one_tap_and_an_automatic_backup_restores(
    venue, devices, monkeypatch
):
    monkeypatch.setattr("plumbing.database.CHECKED_AT_ONCE_BYTES", 0)
    log = venue.settings.data / "nights.sqlite"
    venue.seat([f"Guest {number}" for number in range(60)], round_ends="host")
    venue.do("end_night", id=venue.now["night"])
    venue.do("new_night", id=venue.now["night"])
    venue.ring("start")
    backed_up(venue, 1)
    venue.stop_hub()
    bad_page(log, random.Random(0), page_with(log, "Guest 40"))
    venue.start_hub()

    host = console(venue, devices)
    expect(host.get_by_role("alert")).to_contain_text("saved nights are damaged")
    venue.tap(1, "bunco")
    tap(host, "Mend them")
    expect(host.get_by_role("alert")).to_contain_text("Nothing seems to be missing")
    tap(host, "OK")
    venue.tap(1, "one")
    assert (points(venue), len(venue.hub.room.night.players)) == ([22, 0], 60)

    tab(host, "More")
    tap(host, "Automatic backups")
    tap(host, host.locator("dialog .row", has_text="up to round 1").last.get_by_role("button"))
    tap(host, "Restore, and lose those")
    expect(host.locator("body")).to_contain_text("The backup is restored.")
    assert points(venue) == [0, 0]
