"""The console on a laptop: every tab and page of a club of 3 tables, and then of a hall of 30."""

from tests.helpers.browsing import tab, tap
from tests.helpers.tour.props import at, club_months, crowd, ticket_list, upload

SMALL_LAPTOP, LAPTOP = (1280, 720), (1440, 900)


def console_on(size, venue, devices):
    host = devices.open(f"{venue.url}/host#{venue.hub.sign_in.code}", size, reduced_motion="reduce")
    host.locator(".tabs").wait_for()
    return host


def a_round(venue, host, name):
    tab(host, "Players")
    yield at(f"{name}-players", host, "players here")
    tab(host, "Tables")
    yield at(f"{name}-tables", host, "Add a table")
    tab(host, "Play")
    yield at(f"{name}-seats", host, "Tap two names")
    venue.ring("start")
    venue.tap(2, "two", "blank", "triple", "blank", "bunco")
    yield at(f"{name}-play", host, "The leaders")
    venue.wind(8)
    venue.ring("end")
    yield at(f"{name}-finishing", host, "Go on without them")
    tap(host, "Type their results", "link")
    yield at(f"{name}-paper", host, "to go")
    venue.do("go_on", round=venue.now["round"])


def behind_more(host):
    tab(host, "More")
    yield at("wide-more", host, "Save a backup")
    for name, way, words in (
        ("season", "The season", "Longest turn"),
        ("club", "Members and kitty", "handed on"),
        ("event", "A fundraiser", "To print"),
    ):
        tab(host, "More")
        tap(host, way, "link")
        yield at(f"wide-{name}", host, words)
    tap(host, "Import a list", "link")
    yield at("wide-import", host, "Or paste it")
    upload(host, "Choose a file", {"name": "list.csv", "mimeType": "text/csv", "buffer": ticket_list(20).encode()})
    yield at("wide-preview", host, "20 new guests")


def on_a_laptop(venue, devices):
    host = console_on(SMALL_LAPTOP, venue, devices)
    yield at("wide-empty", host, "Who is playing?")
    host.goto("about:blank")  # or it would give the past nights today's date
    club_months(venue)
    host.goto(f"{venue.url}/host")
    venue.do("add_players", names="\n".join(crowd(3)))
    tab(host, "Set-up")
    yield at("wide-setup", host, "House rules")
    tap(host, "Booby prize")
    yield at("wide-prize", host, "Or a gift")
    tap(host, "Close")
    yield from behind_more(host)
    yield from a_round(venue, host, "wide-3")
    host.goto(f"{venue.url}/host#sheet/1/2")
    yield at("wide-sheet", host, "Throws, latest first")
    tap(host, "the result")
    yield at("wide-result", host, "Who won?")
    tap(host, "Close")

    host.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
    venue.do("add_players", names="\n".join(crowd(125)[16:]))
    yield from a_round(venue, host, "wide-30")
    venue.do("end_night", id=venue.now["night"])
    tab(host, "Play")
    yield at("wide-prizes", host, "Print or share")
