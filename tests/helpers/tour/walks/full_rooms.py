"""The board at each size of room, with long names."""

from playwright.sync_api import expect

from tests.helpers.tour.props import at, crowd


def full_rooms(venue, devices, sizes=(1, 2, 4, 6, 9, 12)):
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
