"""Walks every page through every state. Each stop yields its name and the page, to be checked or photographed."""

from contextlib import closing

import cv2
import numpy as np
from playwright.sync_api import expect

from pi_node.vision.throws import THROWN_OR_PUT_DOWN
from plumbing.pins import PINS
from simulator.parts import press
from simulator.party import NAMES
from tests.helpers.browsing import PHONE, TABLET, tab, tap
from tests.helpers.wifi import Wifi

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


def prizes_in_doubt(venue, devices):
    """Paper tables, whose results have no order and no points, and a correction after an announcement."""
    venue.seat(8)
    kinds = {"Most wins": "wins", "Most points": "points", "Clothespin": "clothespin", "Most Buncos": "buncos"}
    venue.do("change_stakes", fee=5, prizes=[{"kind": kind, "name": name, "share": 1} for name, kind in kinds.items()])
    venue.ring("start")
    venue.do("type_result", round=1, table=1, result={"winner": "us", "points": [42, 21], "buncos": [2, 1, 0, 0]})
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    yield at("host-clothespin-in-doubt", host, "Who holds the clothespin?")
    tap(host, "Who holds the clothespin?")
    yield at("host-clothespin", host, "Typed results do not say")
    tap(host, "Close")
    venue.finish_round()
    venue.do("end_night", id=venue.now["night"])
    venue.do("reveal", count=0)
    for pips in (6, 1, 2, 3):
        venue.do("roll_off", summons_id=venue.host.view("host")["prizes"]["summons"]["id"], pips=pips)
    tap(host, "Reveal: Most Buncos")
    yield at("board-waiting", board, "The host has a question")
    yield at("host-questions", host, "Go by the other tables' figures?")
    tap(host, "Pat", exact=True)
    tap(host, "No, nobody wins it")
    venue.do("reveal", count=4)
    venue.do("type_result", round=1, table=2, result={"winner": "them", "buncos": [3, 0, 0, 0]})
    yield at("host-disputed", host, "would now go to Mei")


def pot_night(venue, devices):
    """Fees with cents are paid out the same night, a tie is split, and somebody pays late."""
    venue.seat(9)
    prizes = [("First prize", "wins", 50), ("Second prize", "wins", 30), ("Third prize", "wins", 20)]
    listed = [{"name": name, "kind": kind, "percent": percent} for name, kind, percent in prizes]
    listed.append({"name": "Booby prize", "kind": "booby", "gift": "A candle"})
    venue.do("change_stakes", fees_go="pot", fee=7.5, held_back=1, saved=20, ties="split", prizes=listed)
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    tab(host, "Set-up")
    yield at("host-pot-setup", host, "once everyone has paid")
    tap(host, "Third prize")
    host.get_by_label("Amount in $").fill("25")
    host.get_by_label("Amount in $").blur()
    yield at("host-prize-warning", host, "is worth less than Third prize")
    tap(host, "Close")
    for player in range(2, 10):
        venue.do("change_player", id=player, paid=True)
    venue.do("change_player", id=9, present=False)
    venue.ring("start")
    venue.finish_round()
    venue.do("end_night", id=venue.now["night"])
    tab(host, "Play")
    yield at("host-pot-unpaid", host, "So the pot has only $52.")
    tap(host, "Start the roll-offs")
    for pips in (6, 6, 2, 3, 1, 4):
        venue.do("roll_off", summons_id=venue.host.view("host")["prizes"]["summons"]["id"], pips=pips)
    venue.do("reveal", count=2)
    expect(board.locator(".worth")).to_have_css("opacity", "1")
    yield at("board-split", board, "$13 each")
    tap(host, "Show all the winners")
    yield at("board-split-winners", board, "Tonight's winners")
    tap(host, "Everyone has paid")
    yield at("host-pot-late", host, "Share $58.50 among the winners")
    tap(host, "Share $58.50")
    expect(host.locator(".toast")).to_contain_text("new amounts")
    host.reload()
    tab(host, "More")
    tap(host, "Members and kitty", "link")
    host.get_by_text("paid out").click()
    yield at("host-pot-ledger", host, "$58.50 paid out, $29 saved")
    host.goto(f"{venue.url}/summary")
    yield at("summary-pot", host, "did not play a whole round")


def club_night(venue, devices):
    unanimated = {"reduced_motion": "reduce"}
    board = devices.open((venue.settings.data / "screen.url").read_text().strip(), **unanimated)
    yield at("board-welcome", board, "Welcome")
    press(venue.pins, PINS.hub_code)
    yield at("board-code", board, "Host, scan this")
    host = devices.open(f"{venue.url}/host", PHONE, **unanimated)
    yield at("sign-in", host, "Are you the host?")
    host.get_by_role("textbox").fill(venue.hub.sign_in.code)
    tap(host, "Sign in")
    yield at("host-empty", host, "Who is playing?")
    host.get_by_role("textbox").fill("\n".join(NAMES[:11]))
    tap(host, "Add players")
    head = venue.add_camera()
    yield at("host-ready", host, "11 players at 3 tables")
    head.throw([2, 5, 6], practice=True)
    yield at("board-seats", board, "Take your seats")
    tab(host, "Players")
    tap(host, "Linda has paid")
    yield at("host-players", host, "1 paid")
    tap(host, "Pat Table 1")
    yield at("host-player", host, "Birthday month")
    tap(host, "Close")
    tab(host, "Set-up")
    host.get_by_text("House rules").click()
    yield at("host-setup", host, "Break a tie with")
    tap(host, "Booby prize")
    yield at("host-prize", host, "Or a gift")
    tap(host, "Close")
    tap(host, "Add a prize")
    tap(host, "Door-prize draw")
    tab(host, "Tables")
    yield at("host-tables", host, "The camera is working")
    tap(host, "See the camera")
    host.locator("canvas.live").wait_for()
    yield at("host-camera", host, "It reads")
    tap(host, "Close")
    tap(host, "Add a table")
    host.get_by_text("which Wi-Fi").click()
    yield at("host-pairing", host, "Lay this phone")
    tap(host, "Close")
    tap(host, "Score by phone")
    yield at("host-table-code", host, "A phone for table 2")
    tap(host, "Close")
    tab(host, "Play")

    mirror, scorer = (
        devices.open(venue.link_for(1), TABLET, **unanimated),
        devices.open(venue.link_for(2), PHONE, **unanimated),
    )
    paper, card = (
        devices.open(venue.link_for(3), PHONE, **unanimated),
        devices.open(f"{venue.url}/me", PHONE, **unanimated),
    )
    yield at("table-choose", scorer, "Who keeps the score?")
    tap(scorer, "Tap each throw")
    yield at("card-who", card, "Who are you?")
    tap(card, "Mei")
    yield at("card-seat", card, "Table 2")
    tap(host, "Start round 1")
    head.throw([1, 3, 4], [2, 6], BLANK, [1, 1, 5])
    tap(scorer, "One 1")
    yield at("table-scorer", scorer, "Mei rolls 2 dice")
    yield at("table-mirror", mirror, "Rosa rolls 1 die")
    yield at("table-paper", paper, "Enter the final result")
    yield at("board-play", board, "Round 1")
    yield at("host-play", host, "Ring the bell")
    head.throw([3], BLANK)
    head.throw([5, 6], rest_s=1.3)
    mirror.locator("img.throw").wait_for()
    yield at("table-unsure", mirror, "What did Linda throw?")
    tap(mirror, "No points")
    tap(host, "Table 1", "link")
    tap(host, "Pat No points")
    yield at("host-throw", host, "What was it really?")
    tap(host, "Three of another")
    yield at("host-sheet", host, "History of changes")
    tap(host, "Bev No points")
    tap(host, "Add a throw before it")
    yield at("host-missed", host, "Move the later throws")
    tap(host, "Close")
    tab(host, "Play")

    tap(scorer, "No points")
    tap(scorer, "Bunco!")
    venue.wind(8)
    lively = devices.open(venue.url)
    head.throw([1, 1, 1])
    lively.locator("#bunco").wait_for()
    lively.evaluate("document.getAnimations().forEach((a) => { a.pause(); a.currentTime = 2000; })")
    yield at("board-bunco", lively, "BUNCO!")
    lively.evaluate("document.getAnimations().forEach((a) => (a.currentTime = 6000))")
    yield at("board-clothespin", lively, "changes hands")
    lively.close()
    venue.wind(8)
    yield at("board-ring", board, "ring the bell!")
    tap(mirror, "Ring the bell!")
    yield at("table-bell", scorer, "The bell!")
    yield at("board-finishing", board, "Waiting for")
    yield at("host-finishing", host, "Go on without them")
    tap(scorer, "No points")
    tap(paper, "Enter the final result")
    yield at("table-result", paper, "Who won?")
    tap(paper, paper.locator(".winners"))
    yield at("board-move", board, "Time to move")
    yield at("table-move", scorer, "Where you go")
    yield at("host-move", host, "Start round 2")
    venue.do("type_result", round=1, table=3, result={"winner": "them"})
    yield at("host-move-again", host, "A result has changed")
    venue.do("type_result", round=1, table=3, result={"winner": "us"})
    tap(host, "Take a break")
    yield at("board-break", board, "Break time")
    venue.ring("start")
    venue.ring("end")
    tap(scorer, "No throw was in the air")
    yield at("table-tie-break", scorer, "Tie-break")
    venue.do("last_round", round=3)
    venue.finish_round()
    venue.ring("start")
    venue.tap(2, "bunco", "one")
    venue.wind(8)
    yield at("card", card, "rolling 3s")
    yield at("board-phone", devices.open(venue.url, PHONE, **unanimated), "Last round")
    yield at("table-taken", scorer, "Another phone is scoring")
    venue.finish_round(lambda number: "us" if number == 2 else "them")

    yield at("board-over", board, "Prizes are next")
    yield at("host-over", host, "Start the roll-offs")
    tap(host, "Everyone has paid")
    host.get_by_label("The next host is").select_option("Rosa")
    tap(host, "Start the roll-offs")
    head.throw([5])
    yield at("table-roll-off", mirror, "Roll-off")
    yield at("host-roll-off", host, "Take back the last")
    yield at("board-roll-off", board, "one die")
    for pips in [3, 6, 1, 2, 4] * 6:
        if summons := venue.host.view("host")["prizes"]["summons"]:
            venue.do("roll_off", summons_id=summons["id"], pips=pips)
    yield at("board-settled", board, "All settled")
    tap(host, "Reveal: Door prize")
    yield at("host-reveal", host, "Draw again")
    venue.do("reveal", count=7)
    expect(board.locator(".worth")).to_contain_text("3 wins")
    expect(board.locator(".worth")).to_have_css("opacity", "1")
    yield at("board-reveal", board, "First prize")
    tap(host, "Show all the winners")
    yield at("board-winners", board, "The kitty of")
    yield at("card-over", card, "Mei")
    tab(host, "Set-up")
    host.get_by_label("Each player pays").fill("15")
    host.get_by_label("Each player pays").blur()
    yield at("host-next-night", host, "for the next night")
    tap(host, "Charity")
    host.get_by_label("Tonight's name").fill("For the Library")
    host.get_by_label("Tonight's name").blur()
    expect(host.locator("h1")).to_have_text("For the Library")
    tap(host, "Club", exact=True)
    yield at("host-night-waiting", host, "For the Library is waiting")
    tab(host, "More")
    tap(host, "A fundraiser", "link")
    yield at("host-event-waiting", host, "until you open the fundraiser")
    yield at("check-in-next-night", devices.open(venue.link_for("V"), PHONE), "The last night is over")
    tab(host, "Set-up")
    tap(host, "Tap to correct", "link")
    expect(host.get_by_label("Each player pays")).to_have_value("10")
    yield at("host-correcting", host, "You are correcting")
    tab(host, "Play")
    tap(host, "Print or share", "link")
    yield at("summary", host, "The kitty of")
    tap(host, "Share")
    yield at("summary-share", host, "Text message")


def questions(venue, devices):
    """A camera table doubts a throw, meets an idle one, and misses a blank just before the bell."""
    venue.seat(["Linda", "Pat", LONG_NAMES[0], "Bev", *NAMES[4:8]])
    head = venue.add_camera()
    host, mirror = console(venue, devices), devices.open(venue.link_for(1), PHONE, reduced_motion="reduce")
    board = devices.open(venue.url, reduced_motion="reduce")
    venue.ring("start")
    for chair in [1, 2, 3, 4] * 3:
        head.sees(chair, BLANK)
    head.sees(1, [1, 1, 5], doubt=THROWN_OR_PUT_DOWN)
    yield at("table-put-down", mirror, "Thrown or put down?")
    tap(mirror, "Thrown")
    expect(mirror.locator(".points").first).to_have_text("2")
    head.sees(1, BLANK, [2, 2, 6])
    head.sees(2, [1, 4, 6])
    yield at("table-extra-throw", mirror, "an extra throw by Linda?")
    tap(mirror, "Yes, put it right")
    expect(mirror.locator(".points").last).to_have_text("1")
    head.sees(3, [5, 5, 5], BLANK)
    yield at("table-whose-throw", mirror, "not Pat?")
    venue.ring("end")
    venue.do("type_result", round=1, table=2, result={"winner": "us"})
    yield at("board-question", board, "Whose throw?")
    yield at("host-question", host, "Waiting for table 1")
    tap(host, "not Pat?", "link")
    yield at("host-sheet-question", host, "Turns put right")
    tap(host, "Yes, put it right")
    expect(board.locator("body")).to_contain_text("Time to move")


def out_of_reach(venue, devices):
    """Table 1's phone loses the Wi-Fi across the bell. At table 2 a player leaves, and the night is ended early."""
    venue.seat([*NAMES[:2], LONG_NAMES[0], *NAMES[3:7]], "club")
    host, board = console(venue, devices), devices.open(venue.url, reduced_motion="reduce")
    paper = devices.open(venue.link_for(2), PHONE, reduced_motion="reduce")
    with closing(Wifi(venue.url)) as wifi:
        phone = devices.open(venue.link_for(1).replace(venue.url, wifi.url), PHONE, reduced_motion="reduce")
        tap(phone, "Tap each throw")
        yield at("table-seats", phone, "Tap another name")
        tap(phone, "We sat differently")
        tap(phone, "Pat")
        yield at("table-sat-differently", phone, "Who is in seat 2?")
        tap(phone, "Close")
        venue.ring("start")
        tap(phone, "Three of another")
        expect(phone.locator(".points").first).to_have_text("5")
        wifi.cut()
        for key in ("No points", "One 1", "No points", "Two 1s", "No points"):
            tap(phone, key)
        yield at("table-out-of-reach", phone, "5 taps saved")
        venue.do("add_players", names="Late Lil\nWaiting Wanda")
        venue.do("change_player", id=6, present=False)
        venue.wind(7)
        venue.ring("end")
        yield at("host-phone-gone", host, "Give table 1 to")
        yield at("board-phone-gone", board, "Phone out of reach")
        tap(paper, "Enter the final result")
        yield at("table-result-leaver", paper, "has left")
        tap(paper, paper.locator(".winners"))
        venue.do("go_on", round=1)
        yield at("table-just-played", paper, "Where you go")
        tab(host, "Players")
        tap(host, "Carol is here")
        yield at("host-was-away", host, "here all along?")
        tap(host, "Close")
        tab(host, "Play")
        venue.ring("start")
        tap(phone, "Round 2 has begun")
        tap(phone, "Bunco!")
        yield at("table-gone-on", phone, "Seat 1")
        wifi.mend()
        yield at("table-taps-held", phone, "Place 6 taps")
        tap(phone, "Place 6 taps")
        yield at("table-place-taps", phone, "Place them as shown")
        tap(host, "place 6 taps", "link")
        yield at("host-place-taps", host, "Place them as shown")
        tap(host, "Place them as shown")
        phone.close()
    venue.do("end_night", id=venue.now["night"])
    host.goto(f"{venue.url}/host#sheet/2/1")
    yield at("host-sheet-cut-short", host, "only its Buncos count")
    tap(host, "Type its Buncos")
    yield at("host-type-buncos", host, "Any Buncos?")


def full_rooms(venue, devices, sizes=(1, 2, 4, 6, 9, 12)):
    """The board at each size of room, with long names."""
    board, seated = devices.open(venue.url, reduced_motion="reduce"), 0
    venue.do("choose_preset", preset="classic")
    venue.do("change_rules", length={"count": 9, "unit": "sets"})
    for tables in sizes:
        venue.do("add_players", names="\n".join(crowd(4 * tables)[seated:]))
        seated = 4 * tables
        expect(board.locator(".moves li, .seat")).to_have_count(seated)
        yield f"board-{tables}-moving", board
        venue.ring("start")
        for number in range(1, tables + 1):
            venue.tap(number, "two", "blank", *["triple"] * (number % 4), *["bunco"] * (number == 2))
        venue.do("type_result", round=venue.now["round"], table=tables, result={"winner": "them"})
        venue.wind(8)
        expect(board.locator(".badge")).to_have_count(1)
        expect(board.locator("#bunco")).to_have_count(0)
        yield f"board-{tables}-playing", board
        venue.finish_round(lambda number: "them" if number % 3 else "us")
    venue.do("end_night", id=venue.now["night"])
    yield at("board-full-over", board, "Prizes are next")
    venue.do("change_stakes", prizes=[{"kind": "wins", "name": f"Prize {place}"} for place in range(1, 21)])
    venue.do("reveal", count=0)
    yield at("board-full-roll-off", board, "one die")


def ticket_list(people):
    rows = (
        f"{500 + n},{name.rpartition(' ')[0]},{name.rpartition(' ')[2]},g{n}@example.org,1,Attending"
        for n, name in enumerate(crowd(people + 3)[3:])
    )
    return "\n".join(
        ["Order #,First Name,Last Name,Email,Quantity,Attendee Status", *rows, "77,Dot,Gone,d@example.org,1,Refunded"]
    )


def artwork(words, size, colour):
    picture = np.full((size[1], size[0], 3), 255, np.uint8)
    scale = 0.85 * size[0] / cv2.getTextSize(words, 0, 1, 1)[0][0]
    cv2.putText(picture, words, (size[0] // 14, int(size[1] / 2 + 10 * scale)), 0, scale, colour, 2, cv2.LINE_AA)
    return {"name": "picture.png", "mimeType": "image/png", "buffer": cv2.imencode(".png", picture)[1].tobytes()}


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


def fundraiser(venue, devices, people=600):
    venue.do("choose_preset", preset="charity")
    venue.do("change_stakes", fee=25, goal=20_000, donations=1850)
    venue.do("change_rules", group_size=6)
    venue.do("change_look", title="Bunco for the Library", colours="pink")
    host = console(venue, devices)
    host.goto(f"{venue.url}/host#guests")
    yield at("host-import", host, "Or paste it")
    upload(host, "Choose a file", {"name": "list.csv", "mimeType": "text/csv", "buffer": ticket_list(people).encode()})
    yield at("host-preview", host, f"{people} new guests")
    tap(host, "They have all paid")
    tap(host, f"Add {people} guests")
    upload(host, "Add a logo", artwork("LOGO", (400, 240), (120, 30, 160)))
    host.get_by_text("The logo", exact=True).wait_for()
    upload(host, "Add a sponsor slide", artwork("A sponsor's slide", (1600, 900), (120, 80, 20)))
    yield at("host-event", host, "Slide 1")
    tap(host, "Import a list", "link")
    odd_rows = "\n78,Una,Listed,u@example.org,lots,Perhaps"
    newer = ticket_list(people - 1).replace(",g0@", "e,g0@") + odd_rows
    upload(host, "Choose a file", {"name": "newer.csv", "mimeType": "text/csv", "buffer": newer.encode()})
    yield at("host-update", host, "Gone from the list")
    tap(host, "Change line")
    yield at("host-line", host, "Who is on it?")
    host.goto(f"{venue.url}/host#players")
    host.get_by_label("Type or paste names").fill("Guests:\nBea, Cat")
    tap(host, "Add players")
    yield at("host-names", host, "one person or two")
    host.goto(f"{venue.url}/host#event")

    door = devices.open(venue.link_for("V"), PHONE)
    door.get_by_role("searchbox").fill("zoe mo")
    tap(door, "Zoë Moss is here")
    tap(door, "Next")
    tap(door, "Seat friends together")
    for friend in ("Bev Moss", "Deb Moss"):
        door.get_by_role("searchbox").fill(friend)
        tap(door, f"Pick {friend}", exact=True)
    yield at("check-in-friends", door, "Bev Moss and Deb Moss")
    tap(door, "Seat them")
    door.get_by_role("searchbox").fill("zoe mo")
    yield at("check-in", door, "Table 1")
    door.close()
    venue.do("add_players", names="\n".join(crowd(people + 3)[3:]))
    board = devices.open(f"{venue.url}/me", reduced_motion="reduce")
    board.clock.install()
    board.goto(venue.url)
    yield at("board-hall-welcome", board, f"{people} players")
    board.clock.run_for(8000)
    yield at("board-hall-slide", board, "sponsors")
    for what, words in (("signs", "Head table"), ("cards", "Score card"), ("tally", "Who rolled")):
        host.goto(f"{venue.url}/print?what={what}&tables=3")
        yield at(f"print-{what}", host, words)
    host.goto(f"{venue.url}/host")
    yield at("host-hall-seats", host, "Swap two seats")

    venue.ring("start")
    venue.tap(3, "two", "blank", "bunco")
    venue.wind(8)
    venue.ring("end")
    for table in range(4, people // 4 - 8):
        venue.do("type_result", round=1, table=table, result={"winner": "us"})
    yield at("board-hall-waiting", board, "Waiting for 11 tables")
    yield at("host-hall-waiting", host, "Waiting for 11 tables")
    tap(host, "Type their results", "link")
    yield at("host-paper", host, "11 tables to go")
    venue.do("go_on", round=1)
    yield at("board-hall-move", board, "sign says")
    venue.ring("start")
    yield at("board-hall-play", board, "Page 1 of")
    board.clock.run_for(16_000)
    yield at("board-hall-leaders", board, "The leaders")
    card = devices.open(f"{venue.url}/me", PHONE)
    card.get_by_role("searchbox").fill("pri nak")
    yield at("card-find", card, "Priya Nakamura")


def at_the_door(venue, devices):
    door = devices.open(venue.link_for("V"), PHONE)
    door.get_by_role("searchbox").fill(LONG_NAMES[0])
    tap(door, "as a walk-in")
    yield at("check-in-first", door, "Table 1")
    venue.do("add_players", names="\n".join(NAMES[:8]))
    tap(door, "Seat friends together")
    for friend in (LONG_NAMES[0], NAMES[7]):
        door.get_by_role("searchbox").fill(friend)
        tap(door, f"Pick {friend}", exact=True)
    tap(door, "Seat them")
    yield at("check-in-move", door, "from table 1 to table 3")
    venue.do("set_out_tables", tables=4)
    venue.press_bell()
    host = console(venue, devices)
    yield at("host-moved", host, "Moved at the start")
    yield at("board-moved", devices.open(venue.url, reduced_motion="reduce"), "These guests change tables")
    host.goto(f"{venue.url}/host#paper")
    host.get_by_label("Table number").press_sequentially("31u")
    yield at("host-paper-not-saved", host, "Not saved: 31U")


def damage(venue, devices):
    data = venue.settings.data
    venue.seat(8)
    venue.do("set_day", day="2027-03-11")
    venue.ring("start")
    venue.tap(1, "one", "two")
    venue.stop_hub()
    for backup in sorted((data / "backups").iterdir())[1:]:
        backup.unlink()
    for file in ("nights.sqlite", "code-seed"):
        (data / file).write_bytes(b"")
    venue.start_hub()
    host = console(venue, devices)
    yield at("host-damage", host, "Print new signs")
    tap(host, "Restore a backup")
    yield at("host-automatic-backups", host, "The hub made these by itself")


TOURS = [
    club_night,
    pot_night,
    prizes_in_doubt,
    questions,
    out_of_reach,
    full_rooms,
    club_year,
    fundraiser,
    at_the_door,
    damage,
]
