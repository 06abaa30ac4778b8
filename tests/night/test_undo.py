"""Undo takes back exactly the last thing done. The prizes' part of that is in `test_ceremony.py`."""

import random
from contextlib import closing, suppress

import pytest

from bunco.model import new_token
from hub.commands import moving, taps
from hub.commands.referee import SECOND_THOUGHTS_S
from plumbing import TroubleError
from tests.helpers.lone_room import LoneRoom


def on_the_sheet(room, table, what, **details):
    room.at_table(table.number, what, lease=table.lease, id=new_token(), **details)


def undo(room, table):
    on_the_sheet(room, table, "undo", entry=taps.to_undo(room.night, table))


def test_undo_after_a_stray_tap_on_a_name_gives_the_dice_back_and_keeps_the_throw(room):
    room.seat(4, "club")
    room.ring()
    room.tap(1, "two")
    table = room.night.tables[0]
    on_the_sheet(room, table, "set_roller", seat=4)
    undo(room, table)
    room.restart()
    now = room.night.tables[0].score
    assert (now.us, now.roller, now.dice) == (2, 1, 1)


def test_undo_passes_over_the_dice_of_a_tie_break_that_was_taken_back_with_the_bell(room):
    room.seat(8, "club")
    room.ring()
    room.tap(1, "one", "blank", "one")
    table = room.night.tables[0]
    room.ring()
    on_the_sheet(room, table, "mark_bell")
    room.tap(1, 4)
    room.do("take_back", round=1, what="ring")
    undo(room, table)
    assert table.points == (1, 0)


def test_a_tables_own_undo_button_takes_back_the_hosts_change_of_roller_and_no_throw(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw([1, 3, 4])
    kit.do("set_roller", round=1, table=1, id="stray", seat=4)
    head.press("undo")
    assert (head.score.us, head.lit) == (1, [1])


@pytest.mark.parametrize("after_s", [2, SECOND_THOUGHTS_S + 1])
def test_the_last_table_to_finish_puts_its_last_tap_right(room, after_s):
    room.seat(8, "club")
    room.ring()
    room.tap(2, "one", "blank")
    room.ring()
    room.type_results("us")
    table = room.night.tables[1]
    for right_call in ("blank", "triple"):
        on_the_sheet(room, table, "throw", call=right_call)
        on_the_sheet(room, table, "mark_bell", bell=room.night.bell)
        assert room.night.round == 2
        if right_call == "blank":
            room.wait(after_s)
            undo(room, table)
    room.restart()
    moved_by_itself = after_s < SECOND_THOUGHTS_S
    assert (room.night.sheet(1, 2).points, room.night.cards[6].wins) == ((1, 5), 1)
    assert (room.night.places[6].table == 1, not moving.move_again(room.night, 2)) == (moved_by_itself,) * 2


def test_a_paper_table_that_tapped_the_wrong_winners_last_changes_them_and_the_moves(room):
    room.seat(8)
    room.ring()
    room.ring()
    room.type_results("us")
    for winner in ("us", "them"):
        room.at_table(2, "type_result", round=1, result={"winner": winner})
    assert (room.night.places[5].table, room.night.places[6].table) == (2, 1)


def test_people_who_were_moved_by_a_correction_can_be_moved_back_and_the_hosts_swap_stays(room):
    room.seat(16)
    room.ring()
    room.ring()
    room.type_results("us", "us", "us", "us")
    room.do("swap", round=2, places=[(1, 1), (1, 2)], sitters=room.night.seating[0][:2])
    seatings = [room.night.seating]
    for winner in ("them", "us"):
        room.do("type_result", round=1, table=4, result={"winner": winner})
        room.restart()
        room.do("move_again", round=2)
        assert moving.move_again(room.night, 2) == []
        seatings.append(room.night.seating)
    assert (seatings[0] == seatings[2] != seatings[1], seatings[1][0]) == (True, seatings[0][0])


def how_things_stand(room):
    night = room.night
    sheets = [
        (table.seats, table.points, table.winner, table.score.roller, table.score.dice, table.score.rung)
        for tables in night.rounds
        for table in tables
    ]
    cards = {id_: (card.rounds, len(card.buncos), card.points) for id_, card in night.cards.items()}
    order_of_buncos = [bunco.player for bunco in night.buncos]
    return sheets, cards, order_of_buncos, [night.held.at(number) for number in night.held.tables]


def a_tap(room, table, chance):
    what, details = chance.choice(
        [
            *(("throw", {"call": call}) for call in ("blank", "one", "two", "triple", "bunco", chance.randint(1, 6))),
            ("set_roller", {"seat": chance.randint(1, 4)}),
            ("mark_bell", {"bell": room.night.bell}) if room.night.phase == "playing" else ("throw", {"call": "one"}),
        ]
    )
    lines = len(table.lines)
    on_the_sheet(room, table, what, **details)
    return lambda: len(table.lines) > lines and undo(room, table)


def a_correction(room, table, chance):
    at, id_ = {"round": table.round, "table": table.number}, new_token()
    entry = chance.choice([roll.id for roll in table.score.rolls] or ["none"])
    what, details = chance.choice(
        [
            ("fix", {"entry": entry, "call": "bunco"}),
            ("void", {"entry": entry}),
            ("insert", {"before": entry, "call": chance.choice(["blank", "bunco"]), "shift": True}),
        ]
    )
    room.do(what, id=id_, **at, **details)
    return lambda: room.do("void", id=new_token(), entry=id_, **at)


def a_typed_result(room, table, chance):
    at, was = {"round": table.round, "table": table.number}, table.result
    room.do("type_result", result={"winner": chance.choice(["us", "them"]), "buncos": [0, 1, 0, 0]}, **at)
    return lambda: room.do("type_result", result=was and was.model_dump(), **at)


def other_chairs(room, table, chance):
    at, order = {"round": table.round, "table": table.number}, chance.sample([1, 2, 3, 4], 4)
    room.do("sat_differently", seen=table.seats, order=order, **at)
    back = [order.index(seat) + 1 for seat in (1, 2, 3, 4)]
    return lambda: room.do("sat_differently", seen=table.seats, order=back, **at)


def an_untick(room, _table, chance):
    player = chance.choice(room.night.present)
    room.tick(player, False)
    return lambda: room.tick(player, True)


def a_placing(room, table, _chance):
    id_, held = new_token(), {tap.id: table.round for tap in room.night.held.at(table.number)}
    room.do("place_taps", table=table.number, id=id_, rounds=held or {"none": None})
    return lambda: room.do("unplace_taps", table=table.number, id=id_)


def move_if_offered(room):
    room.do("move_again", round=room.night.round)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_and_undone_leaves_every_sheet_card_and_seat_as_it_was(tmp_path, seed):
    chance, undone = random.Random(seed), set()
    with closing(LoneRoom(tmp_path / "nights")) as room:
        room.seat(11, ["club", "classic", "charity"][seed % 3], round_ends="host", length={"count": 9, "unit": "sets"})
        for number in (1, 2, 3):
            room.tap(number)
        room.ring()
        for step in range(1, 200):
            if step % 20 == 0:
                room.ring()
                room.do("go_on", round=room.night.round)
            table = chance.choice(room.night.rounds[room.night.started - 1])
            if chance.random() < 0.15:
                room.at_table(table.number, "throw", id=new_token(), lease="gone", round=table.round, call="one")
            act = chance.choice([a_tap] * 5 + [a_correction, a_typed_result, other_chairs, an_untick, a_placing])
            before = how_things_stand(room)
            with suppress(TroubleError):
                take_back = act(room, table, chance)
                move_if_offered(room)
                if act is an_untick or chance.random() < 0.6:
                    take_back()
                    move_if_offered(room)
                    assert how_things_stand(room) == before, act.__name__
                    undone.add(act)
        before = how_things_stand(room)
        room.restart()
        assert (how_things_stand(room), len(undone) >= 5) == (before, True)
