"""A sheet has one scorer, and a throw lands in its own round. `tests/faults/nights.py` tries the same by chance."""

import shutil

import pytest

from bunco.model import new_token
from hub.room.scoring_phones import DOZE_S, GRACE_S
from hub.web.views.held import held_at
from hub.web.views.table_page import table_page
from pi_node.screen import screen
from plumbing import TroubleError
from tests.helpers.kit import TablePi
from tests.helpers.lone_room import restore_own_backup

ONE, BUNCO = [1, 3, 4], [1, 1, 1]


class Scorer:
    """A phone, which knows only what it was last told."""

    def __init__(self, room, name, table=1):
        self.room, self.name, self.table = room, name, table
        room.at_table(table, "take_over", phone=name)
        self.catch_up()

    def catch_up(self):
        self.round, self.lease = self.room.night.round, self.room.night.table(self.table).lease

    def send(self, what, **details):
        """Twice, as when the first answer is lost."""
        tap = {"id": new_token(), "lease": self.lease, "round": self.round, "phone": self.name} | details
        for _ in range(2):
            self.room.at_table(self.table, what, **tap)
        return tap["id"]

    def taps(self, *calls, **more):
        return [self.send("throw", call=call, **more) for call in calls]


def place(room, *rounds, table=1):
    placing = new_token()
    taps = {tap.id: each for tap, each in zip(room.night.held.at(table), rounds, strict=True)}
    for _ in range(2):
        room.do("place_taps", table=table, id=placing, rounds=taps)
    return placing


def known_rounds(room):
    return [tap["round"] for tap in held_at(room.night, 1)["taps"]]


@pytest.fixture
def cut_off(room):
    """Table 1's phone has scored 8 to 4, and is out of reach at the bell."""
    room.seat(4, round_ends="host")
    room.ring()
    phone = Scorer(room, "a")
    phone.taps("triple", "two", "one", "blank", "two", "two", "blank")
    room.ring()
    return phone


def go_on_to_round_2(room):
    room.do("go_on", round=1)
    room.ring()


def test_a_replaced_phone_can_neither_name_a_roller_nor_save_a_result_and_is_not_sent_the_lease(kit):
    kit.seat(4, 0)
    kit.ring()
    old, new = Scorer(kit, "a"), Scorer(kit, "b")
    assert [table_page(kit.hub, 1, phone)["sheet"]["lease"] for phone in ("a", "b", None)] == [None, new.lease, None]
    for what, details in (
        ("set_roller", {"id": "x", "seat": 2, "lease": old.lease}),
        ("type_result", {"round": 1, "result": {"winner": "them"}, "lease": old.lease}),
        ("type_result", {"round": 1, "result": {"winner": "them"}}),
        ("sat_differently", {"round": 1, "seen": [1, 2, 3, 4], "order": [2, 1, 4, 3]}),
        ("give_dice", {"round": 1, "id": "y", "seat": 2}),
        ("pass_turn", {"round": 1, "id": "z"}),
    ):
        with pytest.raises(TroubleError, match="did not count"):
            kit.at_table(1, what, **details)
    old.send("set_roller", seat=2)
    new.taps("triple")
    assert (kit.night.tables[0].points, kit.night.tables[0].result) == ((5, 0), None)


def test_no_phone_is_sent_a_cameras_lease(kit):
    kit.seat(4, 1)
    assert table_page(kit.hub, 1, "a")["sheet"]["lease"] is None


@pytest.mark.parametrize("typed", [False, True])
def test_the_next_rounds_taps_are_held_and_placed_and_never_land_on_the_last(room, cut_off, typed):
    if typed:
        room.type_results("us")
    go_on_to_round_2(room)
    cut_off.taps("blank", "bunco", "one", waited=True)
    room.restart()
    assert (room.night.sheet(1, 1).points, room.buncos(), known_rounds(room)) == ((8, 4), {}, [None] * 3)

    cut_off.catch_up()
    cut_off.taps("blank", "two")
    assert (room.night.sheet(2, 1).points, known_rounds(room)) == ((0, 0), [None, None, None, 2, 2])
    place(room, 2, 2, 2, 2, 2)
    room.restart()
    second_seat = room.night.name(room.night.seating[0][1])
    assert (room.night.sheet(1, 1).points, room.night.sheet(2, 1).points) == ((8, 4), (2, 22))
    assert (room.buncos(), held_at(room.night, 1)) == ({second_seat: 1}, None)


def test_a_scorer_who_says_that_the_bell_has_gone_leaves_only_a_yes_to_be_said(room, cut_off):
    go_on_to_round_2(room)
    cut_off.taps("one", waited=True)
    cut_off.send("mark_bell", bell="bell-0")
    cut_off.taps("blank", waited=True)
    cut_off.taps("triple", round=2, waited=True)
    assert known_rounds(room) == [1, 1, 1, 2]
    placing = place(room, 1, 1, 1, 2)
    assert [room.night.sheet(each, 1).points for each in (1, 2)] == [(9, 4), (5, 0)]
    assert room.night.sheet(1, 1).score.winner == "us"

    room.do("unplace_taps", table=1, id=placing)
    room.restart()
    assert ([room.night.sheet(each, 1).points for each in (1, 2)], known_rounds(room)) == (
        [(8, 4), (0, 0)],
        [1, 1, 1, 2],
    )
    with pytest.raises(TroubleError, match="Round 1 was over before tap 4"):
        place(room, 1, 1, 1, 1)


def test_late_taps_count_at_once_while_no_later_round_has_started_even_under_a_typed_result(room, cut_off):
    room.type_results("us")
    cut_off.taps("bunco", waited=True)
    assert (room.night.sheet(1, 1).points, room.buncos(), room.night.held.at(1)) == ((29, 4), {"Rosa": 1}, ())


def test_taps_stranded_by_a_takeover_go_in_before_the_new_scorers_throws(room):
    room.seat(8, round_ends="host")
    room.ring()
    old = Scorer(room, "a")
    old.taps("one")
    new = Scorer(room, "b")
    new.send("set_roller", seat=3)
    new.taps("two")
    room.tap(2, "bunco")
    wrong = old.taps("blank", "bunco", "blank", "triple", waited=True)[-1]
    old.send("undo", entry=wrong)
    assert (room.night.tables[0].points, held_at(room.night, 1)["another_scored"]) == ((3, 0), True)
    with pytest.raises(TroubleError, match="scorer or the host"):
        room.at_table(1, "place_taps", lease=old.lease, id="p", rounds={room.night.held.at(1)[0].id: 1})
    place(room, 1, 1, 1)
    room.restart()
    now = room.night.tables[0].score
    assert (now.us, now.them, now.roller, room.buncos()) == (3, 21, 3, {"Pat": 1, "Mei": 1})
    assert room.night.name(room.night.buncos[-1].player) == "Mei"


def test_a_phone_that_takes_over_again_has_its_old_and_its_new_taps_each_in_their_place(room):
    room.seat(4, round_ends="host")
    room.ring()
    old, other = Scorer(room, "a"), Scorer(room, "b")
    other.taps("blank")
    again = Scorer(room, "a")
    old.taps("one", waited=True)
    again.taps("bunco")
    assert table_page(room, 1, "a")["sheet"]["to_undo"] == room.night.held.at(1)[-1].id
    place(room, 1, 1)
    assert (room.night.tables[0].points, room.buncos()) == ((1, 21), {"Pat": 1})


def test_undo_does_not_reach_the_held_taps_of_an_earlier_round(room, cut_off):
    go_on_to_round_2(room)
    cut_off.taps("bunco", waited=True)
    assert table_page(room, 1, "a")["sheet"]["to_undo"] is None


def test_late_taps_against_a_typed_winner_are_put_to_the_host(room, cut_off):
    room.type_results("us")
    assert not room.night.sheet(1, 1).overturned
    cut_off.taps("blank", "triple", waited=True)
    assert room.night.sheet(1, 1).overturned
    room.do("type_result", round=1, table=1, result={"winner": "us"})
    assert not room.night.sheet(1, 1).overturned


def test_a_finished_round_is_known_to_be_overturned_after_a_restart_without_reading_its_throws(room):
    room.seat(8, round_ends="host")
    room.ring()
    phone = Scorer(room, "a")
    phone.taps("one")
    room.do("type_result", round=1, table=1, result={"winner": "us"})
    phone.taps("blank", "triple", waited=True)
    room.ring()
    room.do("go_on", round=1)
    room.restart()
    queries = []
    room.log.database.set_trace_callback(queries.append)
    assert (room.night.sheet(1, 1).finished, room.night.sheet(1, 1).overturned, queries) == (True, True, [])


def test_a_throw_that_the_dice_due_cannot_make_is_not_placed(room):
    room.seat(4, "club")
    room.ring()
    Scorer(room, "a").taps("two", "bunco", waited=True)
    with pytest.raises(TroubleError, match="Tap 1 cannot be made"):
        place(room, 1)


def test_an_undo_that_waited_takes_back_its_own_tap_whatever_has_happened_since(room):
    room.seat(4, "club", round_ends="host")
    room.ring()
    phone = Scorer(room, "a")
    (wrong,) = phone.taps("bunco")
    room.do("set_roller", round=1, table=1, id="hosts", seat=2)
    room.ring()
    phone.send("undo", entry=wrong, waited=True)
    phone.send("undo", entry=phone.send("mark_bell", bell=room.night.bell))
    phone.send("undo", entry="on-its-way")
    phone.send("throw", id="on-its-way", call="triple")
    now = room.night.tables[0].score
    assert (now.us, now.them, now.roller, now.rung) == (0, 0, 2, False)


def test_a_tap_that_waited_is_held_and_not_dropped_when_it_cannot_count(room):
    room.seat(4)
    phone = Scorer(room, "a")
    room.ring()
    room.do("take_back", round=1, what="start")
    room.ring()
    phone.taps("bunco", waited=True)
    place(room, 1)
    phone.catch_up()
    phone.taps("one", waited=True)
    assert (room.night.tables[0].points, len(room.night.held.at(1))) == ((21, 0), 1)


def test_a_tap_that_was_overtaken_goes_back_into_its_place(room):
    room.seat(4)
    room.ring()
    phone = Scorer(room, "a")
    (later,) = phone.taps("triple")
    phone.taps("blank", before=later)
    assert (room.night.tables[0].points, room.night.tables[0].score.roller) == ((0, 5), 2)


@pytest.mark.parametrize(("asleep", "for_s", "finishes"), [(True, 10, True), (True, DOZE_S, False), (False, 10, False)])
def test_the_hub_marks_the_bell_only_for_a_phone_that_has_just_dozed_off(kit, asleep, for_s, finishes):
    kit.seat(4, 0, "club")
    kit.ring()
    kit.tap(1, "one")
    kit.room.phones.hear(1, "phone-a", asleep)
    kit.clock.now_s += for_s + 1
    kit.ring()
    assert kit.console["table-1"]["phone"] == ("asleep" if asleep else "away")
    kit.wait(GRACE_S + 1)
    assert kit.night.round == (2 if finishes else 1)


def test_taps_from_before_a_bell_that_the_hub_marked_go_in_before_it(kit):
    kit.seat(8, 0, "club")
    kit.ring()
    phone = Scorer(kit, "a")
    phone.taps("one")
    kit.room.phones.hear(1, "phone-a", asleep=True)
    kit.ring()
    kit.wait(GRACE_S + 1)
    phone.taps("blank", "triple", waited=True)
    place(kit, 1, 1)
    assert (kit.night.tables[0].points, kit.night.tables[0].winner) == ((1, 5), "them")


@pytest.mark.parametrize("the_first_is_on", [True, False])
def test_a_copy_of_a_tables_card_is_refused_and_asks_to_be_paired(kit, the_first_is_on):
    (first,) = kit.seat(4, 1)
    kit.ring()
    first.throw(ONE)
    first.switch_off()
    shutil.copytree(kit.folder / "table-1", kit.folder / "copy")
    kit.stop_hub()
    kit.start_hub()
    if the_first_is_on:
        first.switch_on()
    copy = TablePi(kit, first.login, "copy")
    while not copy.station.is_a_copy:
        copy.station.step(kit.clock)
        kit.settle(0.01)
    copy.station.step(kit.clock)
    copy.throw(BUNCO)
    copy.station.step(kit.clock)
    assert (copy.station.table.briefing, screen(copy.station.table, None).teams) == (None, ())
    assert "Another Pi is paired as table-1" in copy.station.refusal
    copy.switch_off()
    if not the_first_is_on:
        first.switch_on()
    first.throw(ONE)
    assert (kit.night.tables[0].points, "was refused" in kit.console["devices"][0]["troubles"][0]) == ((2, 0), True)


def test_between_nights_a_card_can_move_to_another_pi(kit):
    (table,) = kit.seat(4, 1)
    table.switch_off()
    kit.settle(0.3)  # or its last report could arrive after the clock has been put forward
    kit.wait(7)
    assert not kit.console["devices"][0]["connected"]
    (kit.folder / "table-1").rename(kit.folder / "elsewhere")
    kit.tables[0] = table = TablePi(kit, table.login, "elsewhere")
    kit.settle()
    kit.ring()
    table.throw(ONE)
    assert kit.night.tables[0].points == (1, 0)


@pytest.mark.parametrize("rounds_later", [0, 1])
def test_unsent_throws_and_taps_survive_a_restore(kit, rounds_later):
    (head,) = kit.seat(8, 1, round_ends="host")
    kit.ring()
    phone = Scorer(kit, "a", table=2)
    head.throw([1, 1, 2], ONE)
    kit.stop_hub()
    head.throw(ONE, BUNCO)
    head.switch_off()
    kit.start_hub()
    if rounds_later:
        kit.ring()
        kit.do("go_on", round=1)
    restore_own_backup(kit.room)
    kit.stop_hub()
    kit.start_hub()
    head.switch_on()
    kit.settle(0.2)
    phone.taps("bunco", waited=True)
    assert [table.points for table in kit.night.rounds[0]] == [(25, 0), (21, 0)]
