"""What the hub makes of a table's taps."""

import pytest

from bunco.sheet import Result
from plumbing import TroubleError

BLANK, ONE = [2, 3, 4], [1, 3, 4]


def test_taps_score_the_worked_round_of_the_club_rules(kit):
    kit.seat(8, 0, "club")
    kit.ring()
    kit.tap(2, "one", "one", "blank", "blank", "bunco", "blank", "triple", "one", "blank")
    now = kit.night.tables[1].score
    assert (now.us, now.them, now.roller, kit.board["bunco"]["name"]) == (23, 6, 1, "Zoë")
    assert (kit.night.cards[8].triples, kit.night.cards[7].triples) == (1, 0)


def test_a_tap_that_the_dice_due_cannot_make_is_refused_in_words(kit):
    kit.seat(4, 0, "club")
    with pytest.raises(TroubleError, match="play had closed"):
        kit.tap(1, "one")
    kit.ring()
    for call in ("bunco", "triple", "two", 5):
        with pytest.raises(TroubleError, match="cannot be made with 1 die"):
            kit.tap(1, *["two"] * (call == "bunco"), call)
    assert kit.night.tables[0].points == (2, 0)


def test_a_tap_sent_twice_counts_once_and_an_undo_names_its_throw(kit):
    kit.seat(4, 0)
    kit.ring()
    kit.tap(1, "two")
    lease = kit.night.tables[0].lease
    for _ in range(2):
        kit.at_table(1, "throw", lease=lease, id="a", call="one")
    assert kit.night.tables[0].points == (3, 0)
    for undo in "bc":
        kit.at_table(1, "undo", lease=lease, id=undo, entry="a")
    assert kit.night.tables[0].points == (2, 0)


def test_taps_made_before_the_bell_count_although_they_arrive_after_it(kit):
    kit.seat(4, 0, "club")
    kit.ring()
    kit.tap(1, "one")
    kit.ring()
    kit.wait(30)
    kit.tap(1, "blank", "one")
    kit.at_table(1, "mark_bell", lease=kit.night.tables[0].lease, id=kit.night.bell)
    kit.tap(1, 3, 3, 2, 6)
    assert (kit.night.rounds[0][0].points, kit.night.rounds[0][0].winner, kit.night.round) == ((1, 1), "them", 2)


def test_a_phone_takes_over_from_a_dead_pi_in_mid_round_and_hands_back(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(BLANK, ONE)
    old_lease = kit.night.tables[0].lease
    head.switch_off()
    kit.tap(1, "two")
    head.switch_on()
    kit.settle(0.1)
    assert (kit.night.tables[0].points, head.station.table.briefing) == ((0, 3), None)
    with pytest.raises(TroubleError, match="another scorer"):
        kit.at_table(1, "throw", lease=old_lease, id="a", call="blank")
    kit.do("release_phone", table=1)
    head.throw(ONE)
    assert kit.night.tables[0].points == (0, 4)


def test_a_mirror_settles_an_unsure_throw_once_and_cannot_add_points_of_its_own(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw([1, 1], rest_s=1.2)
    table = kit.night.tables[0]
    unsure = table.score.unsure
    for tap in "ab":
        kit.at_table(1, "settle", round=1, id=tap, entry=unsure, call="two")
    assert (head.score.us, head.score.unsure) == (2, None)
    with pytest.raises(TroubleError, match="another scorer"):
        kit.at_table(1, "throw", lease=table.lease, id="c", call="bunco")
    with pytest.raises(TroubleError, match="camera is scoring"):
        kit.at_table(1, "type_result", round=1, result={"winner": "them"})


def test_two_phones_submit_the_same_result_and_it_counts_once(kit):
    kit.seat(4, 0)
    kit.ring()
    kit.ring()
    for _ in range(2):
        kit.at_table(1, "type_result", round=1, result={"winner": "them", "buncos": [0, 1, 0, 0]})
    assert (kit.night.round, kit.night.cards[2].wins, len(kit.night.cards[2].buncos)) == (2, 1, 1)
    assert len(kit.night.rounds[0][0].typed) == 1


def test_a_table_cannot_overrule_the_host_use_another_tables_lease_or_ring_out_of_turn(kit):
    kit.seat(8, 0)
    kit.ring()
    kit.tap(1)
    kit.do("type_result", round=1, table=2, result={"winner": "us"})
    with pytest.raises(TroubleError, match="Only the host"):
        kit.at_table(2, "type_result", round=1, result={"winner": "them"})
    with pytest.raises(TroubleError, match="another scorer"):
        kit.at_table(2, "throw", lease=kit.night.tables[0].lease, id="a", call="bunco")
    kit.at_table(2, "ring", round=1, does="end")
    assert (kit.night.phase, kit.night.tables[1].result) == ("playing", Result(winner="us"))
