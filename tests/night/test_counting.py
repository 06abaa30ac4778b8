"""What the hub makes of a table that counts each team's points."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from bunco.model import new_token
from hub.devices.lamps import lamp_line
from hub.web.views.sheet import sheet
from hub.web.views.table_page import table_page
from pi_node.screen import screen
from plumbing import TroubleError
from tests.helpers.lone_room import LoneRoom, restore_own_backup


@pytest.fixture
def lone(tmp_path):
    with closing(LoneRoom(tmp_path / "log")) as made:
        yield made


def begin(lone, people=4, preset="classic", **options):
    lone.seat(people, preset, **options)
    lone.at_table(1, "take_over", phone="a", way="counters")
    lone.ring("start")


def press(hub, what, **details):
    hub.at_table(1, what, **{"lease": hub.night.table(1).lease, "id": new_token(), **details})


def count(hub, *taps, **details):
    for seat, call in taps:
        press(hub, "count", seat=seat, call=call, **details)


def page(hub):
    return table_page(SimpleNamespace(room=hub.room), 1, "a")


def plays(hub, round_number=1):
    return sheet(SimpleNamespace(room=hub.room), round_number, 1)["sheet"]["plays"]


def test_nothing_claims_to_know_the_turn_and_the_cards_get_what_was_named(lone):
    begin(lone, round_ends="host", wipeout=True)
    assert (page(lone)["table"]["roller"], page(lone)["sheet"]["roller"], lamp_line(lone.night)) == (
        None,
        None,
        "lamps ....",
    )
    count(lone, (1, "two"), (1, "one"), (4, "bunco"), (3, "triple"))
    assert [play["name"] for play in plays(lone)] == [None, "Linda & Rosa", "Linda & Rosa", "Bev", "Rosa"]
    lone.ring("end")
    press(lone, "mark_bell")
    press(lone, "all_thrown")
    lone.restart()
    cards = lone.night.cards
    assert (lone.buncos(), cards[3].triples, cards[1].points, cards[2].wins) == ({"Bev": 1}, 1, 8, 1)
    assert [card.turns for card in cards.values()] == [[]] * 4, "nobody knows whose turn was the longest"
    assert lone.night.sheet(1, 1).outcome.unrecorded == ()


def test_after_the_bell_the_round_waits_for_the_last_turn_and_undo_opens_it_again(lone):
    begin(lone)
    count(lone, (1, "two"))
    lone.ring("end")
    press(lone, "mark_bell")
    count(lone, (2, "one"))
    assert lone.night.phase == "finishing"
    press(lone, "all_thrown", id="done")
    assert lone.night.phase == "seating"
    lease = lone.night.sheet(1, 1).lease
    press(lone, "undo", entry=page(lone)["just_played"]["sheet"]["to_undo"], lease=lease)
    count(lone, (2, "two"), lease=lease)
    press(lone, "all_thrown", lease=lease)
    assert (lone.night.sheet(1, 1).points, lone.night.cards[2].wins) == ((2, 3), 1)


def test_a_bell_that_is_taken_back_takes_the_last_word_with_it(lone):
    begin(lone)
    count(lone, (1, "two"))
    lone.ring("end")
    press(lone, "mark_bell")
    press(lone, "all_thrown")
    lone.do("take_back", round=1, what="ring")
    lone.ring("end")
    press(lone, "mark_bell")
    assert page(lone)["sheet"]["awaits_all_thrown"]


def test_a_start_that_is_taken_back_knows_its_first_roller_again(lone):
    begin(lone)
    count(lone, (2, "two"))
    lone.do("take_back", round=1, what="start")
    assert page(lone)["table"]["roller"] == 1
    lone.ring("start")
    restore_own_backup(lone.room)
    assert (page(lone)["table"]["roller"], page(lone)["way"]) == (None, "counters")


def test_tapping_each_throw_again_waits_for_a_name_which_undo_does_not_lose(lone):
    begin(lone, preset="club")
    lone.at_table(1, "take_over", phone="a", way="throws")
    with pytest.raises(TroubleError, match="first say whose turn"):
        press(lone, "throw", call="one")
    count(lone, (2, "two"), id="counted")
    press(lone, "set_roller", seat=3)
    assert (page(lone)["sheet"]["to_undo"], page(lone)["sheet"]["dice"]) == ("counted", 3)
    press(lone, "throw", call="one")
    assert lone.night.table(1).points == (1, 2)


def test_a_camera_takes_the_table_back_only_once_it_is_told_whose_turn_it_is(kit):
    (pi,) = kit.seat(4, 1)
    kit.ring()
    pi.throw([1, 3, 4])
    kit.at_table(1, "take_over", phone="a", way="counters")
    kit.do("release_phone", table=1)
    count(kit, (2, "two"))
    assert (pi.score, kit.board["table-1"]["asks_roller"]) == (None, True)
    kit.at_table(1, "resume_turns", round=1, id="next", seat=4)
    pi.throw([1, 1, 5])
    assert (kit.night.table(1).points, pi.lit) == ((1, 4), [4])


def test_the_host_says_whose_a_counted_throw_was_when_she_corrects_it(lone):
    begin(lone, round_ends="host")
    count(lone, (1, "one"), id="slip")
    where = {"round": 1, "table": 1}
    with pytest.raises(TroubleError, match="Say whose throw"):
        lone.do("fix", **where, id="a", entry="slip", call="bunco")
    with pytest.raises(TroubleError, match="Say whose throw"):
        lone.do("insert", **where, id="a", before="slip", call="blank", shift=True)
    lone.do("fix", **where, id="a", entry="slip", call="bunco", seat=4)
    lone.do("insert", **where, id="b", before="slip", call="two", seat=1)
    assert (lone.night.table(1).points, lone.buncos()) == ((2, 21), {"Bev": 1})
    assert page(lone)["sheet"]["cue"]["sound"] is None
    lone.do("void", **where, id="c", entry="a")
    assert lone.night.table(1).points == (3, 0)


@pytest.mark.parametrize(
    ("order", "points"), [((3, 2, 1, 4), (23, 1)), ((2, 1, 4, 3), (1, 23)), ((2, 1, 3, 4), (2, 22))]
)
def test_what_was_counted_by_name_goes_with_players_who_sat_differently(lone, order, points):
    begin(lone, round_ends="host")
    count(lone, (1, "two"), (1, "bunco"))
    count(lone, (2, "one"), id="latest")
    lone.do("sat_differently", round=1, table=1, seen=[1, 2, 3, 4], order=order)
    assert (lone.night.table(1).points, lone.buncos()) == (points, {"Linda": 1})
    assert page(lone)["sheet"]["to_undo"] == "latest"


def test_counts_from_a_phone_that_was_away_across_the_bell_are_placed_in_their_rounds(lone):
    begin(lone, round_ends="host")
    away = {"lease": lone.night.table(1).lease, "waited": True, "phone": "a"}
    lone.ring("end")
    lone.do("go_on", round=1)
    lone.ring("start")
    count(lone, (2, "two"), round=1, **away)
    press(lone, "mark_bell", round=1, **away)
    press(lone, "all_thrown", round=1, **away)
    count(lone, (3, "bunco"), round=2, **away)
    held = page(lone)["held"]["taps"]
    assert held[0]["who"] == "Pat & Bev"
    lone.do("place_taps", table=1, id="p", rounds={tap["id"]: tap["round"] for tap in held})
    lone.restart()
    assert [lone.night.sheet(each, 1).points for each in (1, 2)] == [(0, 2), (21, 0)]
    assert lone.night.sheet(1, 1).score.winner == "them"


def test_a_replaced_phones_throws_go_before_the_counters_that_took_over(lone):
    lone.seat(4, round_ends="host")
    lone.ring("start")
    lone.tap(1, "one")
    replaced = {"lease": lone.night.table(1).lease, "round": 1}
    lone.at_table(1, "take_over", phone="b", way="counters")
    count(lone, (1, "two"))
    press(lone, "throw", id="x", call="blank", **replaced)
    press(lone, "throw", id="y", call="triple", **replaced)
    lone.do("place_taps", table=1, id="p", rounds={"x": 1, "y": 1})
    assert lone.night.table(1).points == (3, 5)


def owed(hub, round_number=1):
    asked = sheet(SimpleNamespace(room=hub.room), round_number, 1)["sheet"]["unnamed"]
    return [(each["entry"], each["call"], each["side"]) for each in asked]


def test_three_alike_score_at_once_and_reach_a_card_when_the_host_names_them_rounds_later(lone):
    begin(lone, preset="club")
    count(lone, (1, "one"))
    count(lone, (2, "bunco"), id="whose", unnamed=True)
    assert (lone.night.table(1).points, lone.buncos(), lone.room.celebration) == ((1, 21), {}, None)
    lone.ring("end")
    press(lone, "mark_bell")
    lone.play_round("us")
    restore_own_backup(lone.room)
    lone.restart()
    assert (lone.night.sheet(1, 1).outcome.unnamed, owed(lone)) == (1, [("whose", "bunco", 1)])
    with pytest.raises(TroubleError, match="other team"):
        lone.do("name_thrower", round=1, table=1, id="a", entry="whose", seat=3)
    lone.do("name_thrower", round=1, table=1, id="a", entry="whose", seat=4)
    lone.at_table(1, "name_thrower", round=1, id="b", entry="whose", seat=2)
    assert (lone.buncos(), owed(lone), lone.night.sheet(1, 1).outcome.unnamed) == ({"Bev": 1}, [], 0)
    lone.do("void", round=1, table=1, id="c", entry="a")
    assert (lone.buncos(), len(owed(lone))) == ({}, 1)


@pytest.mark.parametrize(("typed", "buncos"), [([0, 0, 0, 0], {"Bev": 1}), ([0, 1, 0, 0], {"Pat": 1})])
def test_a_typed_result_neither_loses_nor_doubles_a_bunco_that_had_no_name(lone, typed, buncos):
    begin(lone, round_ends="host")
    count(lone, (2, "bunco"), id="whose", unnamed=True)
    lone.type_result(1, 1, "them", buncos=typed)
    assert len(owed(lone)) == 1 - sum(typed)
    lone.at_table(1, "name_thrower", round=1, id="a", entry="whose", seat=4)
    assert (lone.buncos(), owed(lone)) == (buncos, [])


def test_a_tap_from_after_the_goal_is_left_out_and_does_not_hold_up_the_next_round(lone):
    begin(lone)
    count(lone, (1, "bunco"))
    count(lone, (2, "two"), round=1, waited=True)
    lone.ring("end")
    lone.ring("start")
    count(lone, (1, "one"), (1, "two"), round=2)
    lone.restart()
    assert lone.night.table(1).points == (3, 0)
    assert [(tap["round"], tap["too_late"]) for tap in page(lone)["held"]["taps"]] == [(1, True)]


def test_as_only_a_bell_the_hub_tells_no_table_a_name_or_a_move(kit):
    (pi,) = kit.seat(8, 1)
    kit.at_table(2, "take_over", phone="a", way="counters")
    kit.do("keep_on_paper", on=True)
    kit.ring()
    kit.ring()
    view = table_page(SimpleNamespace(room=kit.room), 2, "a")
    assert (view["now"]["round"], view["table"], view["just_played"], view["moves"]) == (2, None, None, ())
    assert [name for name, _ in screen(pi.station.table, None).rows] == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]
