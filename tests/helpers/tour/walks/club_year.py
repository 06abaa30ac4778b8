"""A club after three nights: its season, members and backups."""

from tests.helpers.browsing import tab, tap
from tests.helpers.tour.props import at, club_months, console, upload


def club_year(venue, devices):
    club_months(venue)
    host = console(venue, devices)
    tab(host, "More")
    yield at("host-more", host, "Save a backup")
    upload(
        host, "Restore one", {"name": "b.zip", "mimeType": "application/zip", "buffer": venue.host.fetch("/api/backup")}
    )
    yield at("host-restore", host, "Restore this backup?")
    tap(host, "Close")
    tap(host, "The season", "link")
    yield at("host-season", host, "Longest turn")
    host.evaluate("Object.defineProperty(window, 'isSecureContext', { value: false })")  # as on the Wi-Fi
    tap(host, "Save as XLSX", "link")
    yield at("host-keep-file", host, "It may not be saved yet")
    tap(host, "OK")
    tab(host, "More")
    tap(host, "Members and kitty", "link")
    host.locator("summary").first.click()
    yield at("host-club", host, "Goes to the next host")
    tap(host, "Lilian")
    yield at("host-member", host, "Same person as")
    host.get_by_label("Same person as").select_option("Lil")
    for words in ("Merge them", "End the rota"):
        tap(host, words)
    yield at("host-rota-ended", host, "Bring the old rota back")
    tap(host, "Lil", exact=True)
    yield at("host-merged", host, "Merged with Lilian")
    venue.ring("start")
    host.goto("about:blank")
    venue.do("set_day", day="2020-01-09")
    venue.stop_hub()
    venue.start_hub()
    host.goto(f"{venue.url}/host")
    host.get_by_text("Or go on with that night").click()
    yield at("host-left-over", host, "Ring the bell")
