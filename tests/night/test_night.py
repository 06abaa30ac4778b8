"""Scenes from a party, played on the real hub and table code."""

import pytest

from bunco.sheet import Result
from hub.commands import corrections, roster, scorers
from hub.devices.lamps import lamp_line
from pi_node.panel import glows
from pi_node.screen import screen

BLANK, ONE, BUNCO = [2, 3, 4], [1, 3, 4], [1, 1, 1]


def holder(kit):
    return kit.board["clothespin"] and kit.board["clothespin"]["name"]


def leave(kit, player):
    kit.do("change_player", id=player, present=False)


def test_a_round_from_the_first_bell_to_the_move(kit):
    head, second = kit.seat(8, 2, "club")
    second.press("bell")
    assert (kit.night.phase, kit.hub.room.pis.condition("table-2").ready) == ("seating", True)
    head.press("bell")
    assert (kit.night.phase, kit.blasts()) == ("playing", 3)

    second.throw(BLANK, ONE, [1, 6])
    assert (kit.night.tables[1].points, second.lit) == ((0, 2), [2])
    second.press("bell")
    assert kit.night.phase == "playing", "its bell was not flashing"
    head.throw(BUNCO)
    assert (glows(head.station.table)[-1], kit.board["bunco"]["name"]) == ("blink", "Linda")

    head.press("bell")
    kit.wait(1)
    assert (kit.night.round, kit.night.phase, kit.blasts()) == (2, "seating", 4)
    assert lamp_line(kit.night) == "lamps s>s> s<s<"
    assert [row[1].split(",")[0] for row in screen(second.station.table, None).rows] == ["stay", "to 1"] * 2
    assert [kit.night.cards[player].wins for player in range(1, 9)] == [1, 0, 1, 0, 0, 1, 0, 1]
    assert holder(kit) == "Linda"
    assert second.bus.pixels().any()


def test_a_bell_pressed_twice_rings_once_and_does_not_start_the_next_round(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(BUNCO)
    for _ in range(2):
        head.press("bell")
        kit.ring()
    assert (kit.night.round, kit.night.phase) == (2, "seating")
    kit.wait(5)
    head.press("bell")
    assert kit.night.phase == "playing"


def test_two_tables_roll_a_bunco_and_one_round_ends(kit):
    tables = kit.seat(8, 2, "charity")
    kit.ring()
    for table in tables:
        table.throw(BUNCO)
    for table in reversed(tables):
        table.press("bell")
    assert (kit.night.round, kit.night.phase, holder(kit)) == (2, "seating", "Mei")
    assert sum(len(card.buncos) for card in kit.night.cards.values()) == 2


def test_dice_thrown_during_seating_or_after_play_has_closed_count_for_nothing(kit):
    (head,) = kit.seat(4, 1)
    head.throw(BUNCO)
    assert head.station.table.last_throw.values == (1, 1, 1)
    kit.ring()
    head.throw(BUNCO, ONE)
    assert [roll.dice for roll in kit.night.tables[0].score.rolls] == [(1, 1, 1)]


def test_undo_takes_throws_back_one_by_one_and_the_clothespin_follows(kit):
    _, second = kit.seat(8, 2)
    kit.ring()
    second.throw(BUNCO, BLANK, BUNCO)
    assert holder(kit) == "Carol"
    second.press("undo")
    assert (holder(kit), kit.hub.room.celebration, second.lit) == ("Mei", None, [2])
    second.press("undo")
    assert (kit.night.tables[1].points, second.lit, kit.hub.room.celebration) == ((21, 0), [1], None)


def test_pass_chooses_the_first_roller_and_later_moves_the_turn(kit):
    (head,) = kit.seat(4, 1, "club")
    head.press("pass")
    kit.ring()
    head.throw(ONE)
    assert (head.score.them, head.score.dice) == (1, 2)
    head.press("pass")
    assert (head.lit, head.score.dice) == ([3], 3)


@pytest.mark.parametrize(("then", "points", "roller"), [("rethrow", 1, 1), ("pass", 0, 2), ("undo", 0, 1)])
def test_a_missing_die_holds_the_turn(kit, then, points, roller):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw([1, 1], rest_s=1.2)
    assert (head.score.us, glows(head.station.table)[0]) == (0, "blink")
    if then == "rethrow":
        head.throw(ONE)
    else:
        head.press(then)
    now = kit.night.tables[0].score
    assert (now.us, now.roller, now.unsure) == (points, roller, None)


def test_a_throw_that_is_tumbling_at_the_bell_counts(kit):
    (head,) = kit.seat(4, 1, "club")
    kit.ring()
    tumble = head.thrower.throw(ONE)
    head.film(next(tumble) for _ in range(2))
    kit.ring()
    head.film(tumble)
    head.film(head.thrower.wait(0.6))
    assert (kit.night.rounds[0][0].points, kit.night.rounds[0][0].winner) == ((1, 0), "us")


def test_a_round_with_no_throws_is_settled_by_a_tie_break(kit):
    (head,) = kit.seat(4, 1, "club")
    kit.ring()
    kit.ring()
    kit.wait(1)
    head.throw([4], [4], [2], [5])
    assert (kit.night.rounds[0][0].points, kit.night.rounds[0][0].winner) == ((0, 0), "them")


def test_the_hub_can_ring_by_itself_and_there_is_no_round_seven_of_six(kit):
    (head,) = kit.seat(4, 1, "charity", hub_rings=True)
    for target in range(1, 7):
        kit.wait(5)
        kit.ring()
        head.throw([target] * 3)
    kit.wait(5)
    kit.ring()
    assert (kit.night.phase, kit.night.round) == ("prizes", 6)
    kit.do("play_on", round=6)
    assert (kit.night.phase, head.station.table.briefing.terms.target) == ("seating", 1)


def test_when_the_minutes_run_out_during_seating_the_next_round_is_the_last(kit):
    kit.seat(4, 0, length={"count": 1, "unit": "minutes"})
    kit.wait(70)
    for number in (1, 2):
        kit.ring()
        kit.ring()
        assert kit.night.phase == "finishing"
        kit.commit(corrections.type_result(kit.night, number, 1, Result(winner="us")))
        kit.wait(61)
    assert (kit.night.phase, kit.night.round) == ("prizes", 2)


def test_correcting_an_old_winner_changes_the_cards_but_not_the_seats(kit):
    kit.seat(8, 0)
    kit.ring()
    kit.ring()
    for table in (1, 2):
        kit.commit(corrections.type_result(kit.night, 1, table, Result(winner="us")))
    seating = kit.night.seating
    kit.commit(corrections.type_result(kit.night, 1, 1, Result(winner="them", buncos=(0, 2, 0, 0))))
    assert (kit.night.cards[2].wins, len(kit.night.cards[2].buncos), kit.night.seating) == (1, 2, seating)


def test_a_late_arrival_takes_the_ghosts_seat_but_not_its_record(kit):
    _, second = kit.seat(7, 2)
    kit.ring()
    second.throw(BUNCO, BLANK, BLANK, BLANK, BUNCO)
    kit.commit(roster.add(kit.night, "Late Lil"))
    leave(kit, 5)
    assert second.station.table.briefing.names == (None, "Carol", "Zoë", "Late Lil")
    assert [len(kit.night.cards[player].buncos) for player in (5, 6, 7, 8)] == [1, 1, 0, 0]


def test_the_host_can_make_any_table_the_head(kit):
    first, second = kit.seat(8, 2)
    kit.commit(scorers.number_device(kit.night, "table-2", 1))
    first.press("bell")
    assert kit.night.phase == "seating"
    second.press("bell")
    assert kit.night.phase == "playing"


def test_the_public_board_holds_no_birthday_or_lease(kit):
    kit.seat(4, 1, "charity")
    kit.do("change_player", id=3, birthday=(12, 31))
    shown = repr(kit.board)
    assert "'roller': 3" in shown
    assert not any(
        secret in shown for secret in ("birthday", "12, 31", kit.night.tables[0].lease, kit.hub.sign_in.code)
    )
