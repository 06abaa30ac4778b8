"""How far one table's code reaches, once a phone follows its owner."""


def tables_open_to(phone):
    return [number for number in (1, 2, 3) if phone.request(f"/api/table/{number}/here", {"phone": "a"})[0] == 200]


def test_a_pass_opens_only_the_tables_that_its_owner_takes_it_to(venue):
    venue.seat(12, round_ends="host", rotation="circle")
    phone = venue.signed_in(venue.hub.sign_in.code_for("1"))
    first, _, third = venue.hub.room.night.seating

    def follow(table, player, id_="a"):
        return phone.request(f"/api/table/{table}/follow", {"phone": id_, "player": player})[0]

    def play_and_move(table):
        seat = venue.hub.room.night.places[first[1]].seat
        venue.ring("start")
        venue.finish_round(lambda _number: "us" if table == 1 or seat % 2 else "them")
        return phone.post(f"/api/table/{table}/go-along", {})["table"]

    assert phone.request("/api/table/1/go-along", {})[0] == 403
    assert (follow(1, third[0]), follow(1, first[1]), tables_open_to(phone)) == (409, 200, [1])
    assert (play_and_move(1), tables_open_to(phone)) == (2, [1, 2])
    neighbour = next(sitter for sitter in venue.hub.room.night.seating[1] if sitter != first[1])
    assert (follow(2, neighbour), follow(2, neighbour, "b"), follow(2, None, "b")) == (403, 403, 403)

    venue.stop_hub()
    venue.start_hub()
    assert (play_and_move(2), play_and_move(3), tables_open_to(phone)) == (3, 1, [1, 3])
    venue.do("end_night", id=venue.now["night"])
    venue.do("new_night", id=venue.now["night"])
    assert tables_open_to(phone) == [1]

    first = venue.hub.room.night.seating[0]
    assert (follow(1, first[1]), play_and_move(1)) == (200, 2)
    venue.host.post("/api/renew-codes", {})
    assert tables_open_to(phone) == []
