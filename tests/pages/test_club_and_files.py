"""Mending a club's roster, and the files that its host saves, in Chromium."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.helpers.browsing import CHROMIUM, UNHURRIED, tab, tap
from tests.helpers.programs import until
from tests.helpers.tour import club_months, console, upload

pytestmark = pytest.mark.long


def test_a_merge_is_refused_or_undone_and_so_is_the_end_of_a_rota(venue, devices):
    club_months(venue)
    host = console(venue, devices)
    host.goto(f"{venue.url}/host#club")

    def merge(name, into):
        tap(host, host.locator(".actions").get_by_role("button", name=name, exact=True))
        host.get_by_label("Same person as").select_option(into)
        tap(host, "Merge them")

    merge("Linda", "Pat")
    expect(host.locator(".toast")).to_contain_text("Linda and Pat both played on December 10, 2026")
    tap(host, "Close")
    before = venue.host.get("/api/season")["table"]
    merge("Lil", "Lilian")
    expect(host.locator("main")).to_contain_text("1 substitute")
    order = host.locator(".rota button").all_text_contents()
    tap(host, "End the rota")
    tap(host, "Undo")
    expect(host.locator(".rota button")).to_have_text(order)
    tap(host, "End the rota")
    expect(host.locator(".rota")).to_have_count(0)

    venue.do("end_night", id=venue.now["night"])
    venue.do("new_night", id=venue.now["night"])
    for words in ("Bring the old rota back", "Lilian", "Separate", "Separate them"):
        tap(host, words, exact=True)
    expect(host.locator("main")).to_contain_text("2 substitutes")
    expect(host.locator(".rota button")).to_have_text(order)
    assert venue.host.get("/api/season")["table"] == before


def test_the_season_shows_all_years_once_a_restore_has_removed_the_chosen_one(venue, devices):
    club_months(venue, ["2026-12-10"])
    backup = {"name": "b.zip", "mimeType": "application/zip", "buffer": venue.host.fetch("/api/backup")}
    venue.do("set_day", day="2027-01-14")
    venue.ring("start")
    venue.finish_round()
    host = console(venue, devices)
    host.goto(f"{venue.url}/host#season")
    host.get_by_label("Year").select_option("2027")
    tab(host, "More")
    upload(host, "Restore one", backup)
    tap(host, "Restore, and lose those")
    expect(host.locator(".toast")).to_contain_text("restored")
    tap(host, "The season", "link")
    expect(host.locator("table.season tbody tr")).to_have_count(8)


@pytest.fixture
def on_the_wifi(browser, venue, tmp_path):
    """A console and its downloads folder. Chromium trusts a loopback address, but not a name that leads to one."""
    profile, downloads = tmp_path / "profile", tmp_path / "downloads"
    (profile / "Default").mkdir(parents=True)
    downloads.mkdir()
    (profile / "Default/Preferences").write_text(json.dumps({"download": {"default_directory": str(downloads)}}))
    arguments = ["--host-resolver-rules=MAP bunco.local 127.0.0.1", "--no-proxy-server"]
    launch = browser.browser_type.launch_persistent_context
    with closing(launch(profile, executable_path=CHROMIUM, args=arguments)) as context:
        page = context.new_page()
        page.add_init_script(UNHURRIED)
        page.taps = 0
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        page.goto(f"{venue.url.replace('127.0.0.1', 'bunco.local')}/host#{venue.hub.sign_in.code}")
        yield page, downloads


def test_over_plain_http_a_backup_is_saved_outright_and_a_workbook_says_what_to_tap(venue, on_the_wifi):
    host, downloads = on_the_wifi
    club_months(venue, ["2026-12-10"])
    tab(host, "More")
    tap(host, "Save a backup", "link")
    until(lambda: list(downloads.glob("bunco-backup-*.txt")))
    (backup,) = downloads.iterdir()
    expect(host.locator(".toast")).to_contain_text(backup.name)
    text = backup.read_bytes()
    for file, words in ((text[:-200], "damaged"), (text.replace(b"\n", b"\r\n"), "nothing is lost")):
        upload(host, "Restore one", {"name": backup.name, "mimeType": "text/plain", "buffer": file})
        expect(host.locator("body")).to_contain_text(words)
    tap(host, "Restore", exact=True)
    expect(host.locator(".toast")).to_contain_text("restored")

    tap(host, "The season", "link")
    tap(host, "Save as XLSX", "link")
    expect(host.locator("dialog")).to_contain_text("find bunco-season-all.xlsx and tap Keep")
    tap(host, "OK")
    tap(host, "Save as CSV", "link")
    until(lambda: list(downloads.glob("*.csv")))

    tab(host, "More")
    venue.stop_hub()
    tap(host, "Save a backup", "link")
    expect(host.locator(".toast")).to_contain_text("Nothing was saved. The hub does not answer")
