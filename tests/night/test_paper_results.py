"""A typed result's triples and wipeouts reach the cards, the prizes and the exports as a camera's do."""

import pytest

from hub.night import contenders, winnings
from hub.reports import results
from hub.web.views.tables import table_view
from plumbing import TroubleError

PRIZES = [{"kind": kind, "name": kind, "share": 10} for kind in ("triples", "wipeouts")]
NONE = {"seats": [0, 0, 0, 0]}


def counts(room, figure):
    return {id_: getattr(card, figure) for id_, card in room.night.cards.items() if getattr(card, figure)}


def asked_for(room):
    return [count["kind"] for count in table_view(room.room, 1)["side_counts"]]


def with_prizes(room, people=8):
    room.seat(people, round_ends="host", wipeout=True)
    room.do("change_stakes", prizes=PRIZES)


def test_a_form_asks_only_for_what_the_night_has_a_use_for(room):
    room.seat(4, round_ends="host")
    assert asked_for(room) == []
    room.do("change_stakes", prizes=PRIZES)
    room.do("change_rules", wipeout=True)
    assert asked_for(room) == ["triples"]  # three ones are a Bunco in round 1
    with pytest.raises(TroubleError, match="no wipeout in round 1"):
        room.play_round({"winner": "us", "wipeouts": {"seats": [1, 0, 0, 0]}})
    room.type_results("us")
    assert asked_for(room) == ["triples", "wipeouts"]


def test_typed_triples_and_wipeouts_win_their_prizes_with_no_question(room):
    with_prizes(room)
    room.play_round(*[{"winner": "us", "triples": NONE}] * 2)
    first, second, *_ = room.night.tables[0].seats
    typed = {"triples": {"seats": [2, 1, 0, 0]}, "wipeouts": {"seats": [0, 1, 0, 0]}}
    room.play_round({"winner": "us", **typed}, {"winner": "us", "triples": NONE, "wipeouts": NONE})
    room.do("end_night", id=room.night.id)
    room.restart()
    room.do("reveal", count=0)
    room.do("reveal", count=2)
    assert list(winnings.announced(room.night).values()) == [(first,), (second,)]
    heading, *rows = results.players(room.night)
    hers = dict(zip(heading, next(row for row in rows if row[1] == room.night.name(second)), strict=True))
    assert (hers["Triples"], hers["Wipeouts"]) == (1, 1)


def test_a_result_without_them_is_still_a_gap(room):
    with_prizes(room)
    room.play_round({"winner": "us", "triples": NONE}, "us")
    assert contenders.gaps(room.night, "triples") == [(2, 1)]
    assert contenders.gaps(room.night, "wipeouts") == []


def test_a_leaver_keeps_her_triples_and_a_ghosts_go_to_its_partner(room):
    with_prizes(room, 4)
    room.ring("start")
    leaver, _, partner, _ = room.night.tables[0].seats
    room.tap(1, "triple")
    room.tick(leaver, present=False)
    room.ring("end")
    assert table_view(room.room, 1)["side_counts"][0]["leavers"] == [(leaver, 1)]
    room.type_result(1, 1, "us", triples={"seats": [1, 0, 1, 0], "leavers": [[leaver, 3]]})
    room.restart()
    assert counts(room, "triples") == {leaver: 3, partner: 2}
    with pytest.raises(TroubleError, match="people at this table have changed"):
        room.type_result(1, 1, "us", triples={**NONE, "leavers": [[99, 1]]})


def test_a_form_left_at_none_gives_way_to_throws_that_come_late_and_a_typed_count_does_not(room):
    with_prizes(room)
    room.ring("start")
    for table, triples in ((1, NONE), (2, {"seats": [1, 0, 0, 0]})):
        room.type_result(1, table, "us", triples=triples)
        room.tap(table, "triple", "triple")
    assert counts(room, "triples") == {room.night.tables[0].seats[0]: 2, room.night.tables[1].seats[0]: 1}


def test_the_round_in_which_the_night_was_ended_takes_its_triples_too(room):
    with_prizes(room, 4)
    room.ring("start")
    room.do("end_night", id=room.night.id)
    room.do("type_buncos", round=1, table=1, counts=NONE, triples={"seats": [0, 2, 0, 0]})
    room.restart()
    assert counts(room, "triples") == {room.night.tables[0].seats[1]: 2}
