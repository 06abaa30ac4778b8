"""What the walks share: people, lists, past nights and a signed-in console."""

from playwright.sync_api import expect

from simulator.party import NAMES
from tests.helpers.browsing import PHONE

BLANK = [2, 3, 4]
LONG_NAMES = [
    "Margaret-Anne Featherstonehaugh-Smythe",
    "Wolfeschlegelsteinhausenbergerdorff",
    "Maria de los Angeles Ruiz",
]
SURNAMES = ["Moss", "Ortiz", "Nakamura", "O'Neil", "Park", "Dubé", "Lindqvist", "Reyes", "Stone", "Vance", "Ito"]


def crowd(people):
    names = [
        f"{NAMES[n % 16]} {SURNAMES[n // 16 % 11]}{f'-{SURNAMES[n // 176 - 1]}' * (n >= 176)}" for n in range(people)
    ]
    return [*LONG_NAMES, *names[3:]][:people]


def at(name, page, words):
    expect(page.locator("body")).to_contain_text(words)
    return name, page


def ticket_list(people):
    rows = (
        f"{500 + n},{name.rpartition(' ')[0]},{name.rpartition(' ')[2]},g{n}@example.org,1,Attending"
        for n, name in enumerate(crowd(people + 3)[3:])
    )
    return "\n".join(
        ["Order #,First Name,Last Name,Email,Quantity,Attendee Status", *rows, "77,Dot,Gone,d@example.org,1,Refunded"]
    )


def upload(page, words, file):
    page.locator("label", has_text=words).locator("input").set_input_files(file)


def console(venue, devices):
    host = devices.open(f"{venue.url}/host#{venue.hub.sign_in.code}", PHONE, reduced_motion="reduce")
    host.locator(".tabs").wait_for()
    return host


def club_months(venue, days=("2026-10-08", "2026-11-12", "2026-12-10")):
    """Three nights of three rounds. Eight members come to the first, and then Bev's place is taken by a substitute."""
    venue.seat(8, "club")
    for month, day in enumerate(days):
        venue.do("set_day", day=day)
        if month == 0:
            venue.do("set_rota", order=[])
        else:
            venue.do("change_player", id=4, present=False)
            venue.do("add_players", names=["Lil", "Lilian"][month % 2])
        for number in range(3):
            venue.ring("start")
            venue.tap(2, *["blank"] * (month + number), *["triple"] * (month + number), "bunco")
            venue.finish_round(lambda table, number=number, month=month: ["us", "them"][(table + number * month) % 2])
        venue.do("all_have_paid")
        venue.do("end_night", id=venue.now["night"])
        venue.do("new_night", id=venue.now["night"])
