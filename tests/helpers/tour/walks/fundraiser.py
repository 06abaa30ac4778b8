"""A fundraiser for 600, from the guest list to round 2."""

import cv2
import numpy as np

from tests.helpers.browsing import PHONE, tap
from tests.helpers.tour.props import at, console, crowd, ticket_list, upload


def artwork(words, size, colour):
    picture = np.full((size[1], size[0], 3), 255, np.uint8)
    scale = 0.85 * size[0] / cv2.getTextSize(words, 0, 1, 1)[0][0]
    cv2.putText(picture, words, (size[0] // 14, int(size[1] / 2 + 10 * scale)), 0, scale, colour, 2, cv2.LINE_AA)
    return {"name": "picture.png", "mimeType": "image/png", "buffer": cv2.imencode(".png", picture)[1].tobytes()}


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
