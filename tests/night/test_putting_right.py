"""The host corrects throws, takes bells back and moves people about, on the real hub and table code."""

import cv2
import numpy as np
import pytest

from bunco.model import new_token
from hub.web.views import sheet
from pi_node.vision.snapshots import BEYOND
from plumbing import TroubleError

BLANK, ONE, BUNCO = [2, 3, 4], [1, 3, 4], [1, 1, 1]


def correct(kit, what, table=1, round=1, **details):
    """Each is sent twice, as by a double tap."""
    for _ in range(2):
        kit.do(what, round=round, table=table, **(details := {"id": new_token()} | details))
    return details["id"]


def throws(kit, table=1):
    return [roll.id for roll in kit.night.rounds[0][table - 1].score.rolls]


def history(kit):
    return sheet.sheet(kit.hub, 1, 1)["sheet"]["history"]


def test_a_correction_moves_standings_and_clothespin_without_a_sound_and_skips_nobodys_turn(kit):
    (head,) = kit.seat(4, 1, round_ends="host")
    kit.ring()
    head.throw(ONE, BLANK, BLANK)
    fixed = correct(kit, "fix", entry=throws(kit)[0], call="bunco")
    assert (kit.board["clothespin"]["name"], kit.board["standings"][0]["buncos"], head.score.us) == ("Linda", 1, 21)
    assert (kit.board["bunco"], kit.blasts(), head.lit) == (None, 3, [3])

    undone = correct(kit, "void", entry=fixed)
    assert (kit.board["clothespin"], head.score.us, head.lit) == (None, 1, [3])
    assert [(change["kind"], change["was"], change["undone_by"]) for change in history(kit)] == [
        ("fix", (1, 3, 4), undone)
    ]
    correct(kit, "void", entry=undone)
    correct(kit, "fix", entry=throws(kit)[-1], call="bunco")
    assert (head.score.them, head.lit, kit.board["bunco"]) == (21, [2], None)


def test_a_missed_blank_is_inserted_and_the_later_points_go_to_the_right_team(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(BLANK, ONE, ONE)
    correct(kit, "insert", before=throws(kit)[1], call="blank", shift=True)
    assert (head.score.us, head.score.them, head.lit) == (2, 0, [3])
    correct(kit, "set_roller", seat=4)
    correct(kit, "void", entry=throws(kit)[-1])
    assert (head.score.us, head.lit, len(history(kit))) == (1, [4], 3)


def test_an_old_round_is_corrected_after_a_restart_and_a_level_one_asks_for_a_winner(kit):
    kit.seat(4, 0, "club")
    kit.ring()
    kit.tap(1, "one", "blank", "two")
    kit.ring()
    kit.at_table(1, "mark_bell", lease=kit.night.tables[0].lease, id=kit.night.bell)
    kit.play_round("us")
    kit.play_round("us")
    kit.stop_hub()
    kit.start_hub()
    seating = kit.night.seating
    assert kit.night.cards[2].rounds[1] is True
    correct(kit, "fix", entry=throws(kit)[-1], call="one")
    kit.stop_hub()
    kit.start_hub()
    assert (kit.console["unsettled"], 1 in kit.night.cards[2].rounds) == (
        [{"round": 1, "number": 1, "winner": None}],
        False,
    )
    kit.do("type_result", round=1, table=1, result={"winner": "us"})
    assert (kit.console["unsettled"], kit.night.cards[1].rounds[1], kit.night.seating) == ([], True, seating)


@pytest.mark.parametrize("last_round", [1, 6])
def test_an_accidental_bell_is_taken_back_although_the_move_was_already_on_the_board(kit, last_round):
    head, second = kit.seat(8, 2, "club")
    kit.do("last_round", round=last_round)
    kit.ring()
    head.throw(ONE)
    second.throw(BLANK, ONE)
    seating = kit.night.seating
    kit.ring()
    kit.wait(1)
    assert kit.night.rounds[0][0].finished
    for _ in range(2):
        kit.do("take_back", round=1, what="ring")
    assert (kit.night.round, kit.night.phase, kit.night.seating, kit.night.cards[1].wins) == (1, "playing", seating, 0)
    second.throw([1, 5])
    kit.ring()
    kit.wait(1)
    assert [table.points for table in kit.night.rounds[0]] == [(1, 0), (0, 2)]
    assert kit.night.cards[1].wins == 1


def test_a_bell_that_a_table_reports_after_it_was_taken_back_does_not_close_that_table(kit):
    (head,) = kit.seat(4, 1, "club")
    kit.ring()
    head.throw(ONE)
    tumble = head.thrower.throw([1, 2])
    head.film(next(tumble) for _ in range(2))
    kit.ring()
    kit.stop_hub()
    head.film(tumble)
    head.film(head.thrower.wait(1))
    assert head.score.winner == "us"
    head.switch_off()
    kit.start_hub()
    kit.do("take_back", round=1, what="ring")
    head.switch_on()
    kit.settle(0.2)
    assert (head.score.winner, head.score.us, kit.night.tables[0].winner) == (None, 2, None)


def test_an_accidental_start_is_taken_back_with_what_was_thrown_and_the_clock(kit):
    (head,) = kit.seat(4, 1, "club")
    head.press("pass")
    kit.ring()
    head.throw(BUNCO)
    kit.wait(65)
    kit.do("take_back", round=1, what="start")
    assert (kit.night.phase, kit.board["clothespin"], kit.night.seconds_left) == ("seating", None, 7200)
    kit.ring()
    head.throw(ONE)
    assert kit.night.tables[0].points == (0, 1)


def test_a_break_begins_when_the_round_ends_and_stops_the_clock(kit):
    kit.seat(4, 0, "club")
    kit.ring()
    kit.do("call_break", on=True)
    kit.clock.now_s += 60
    kit.ring()
    kit.type_results("us")
    kit.clock.now_s += 900
    assert (kit.night.on_break, kit.night.seconds_left) == (True, 7140)
    kit.ring()
    kit.clock.now_s += 40
    assert (kit.night.on_break, kit.night.seconds_left) == (False, 7100)


def test_a_night_that_is_ended_in_mid_round_gives_nobody_that_round_and_can_be_taken_up_again(kit):
    kit.seat(8, 0)
    kit.ring()
    kit.tap(1, "bunco")
    kit.do("end_night", id=kit.night.id)
    assert (kit.night.cards[1].wins, len(kit.night.cards[1].buncos)) == (0, 1)
    kit.do("play_on", round=1)
    assert (kit.night.phase, kit.night.cards[1].wins, kit.night.last_round) == ("playing", 1, 24)


def test_the_room_goes_on_without_a_table_whose_result_comes_later(kit):
    kit.seat(8, 0)
    kit.play_round("them")
    kit.do("go_on", round=1)
    assert (kit.night.round, kit.console["unsettled"]) == (2, [{"round": 1, "number": 2, "winner": None}])


def test_a_swap_sent_twice_swaps_once_outlasts_a_newcomer_and_never_pairs_two_ghosts(kit):
    kit.seat(6, 0)
    for _ in range(2):
        kit.do("swap", round=1, places=[(1, 1), (2, 1)], sitters=[1, 5])
    assert kit.night.seating == ((5, 2, 3, 4), (1, 6, None, None))
    with pytest.raises(TroubleError, match="two ghosts"):
        kit.do("swap", round=1, places=[(2, 1), (2, 4)], sitters=[1, None])
    kit.do("add_players", names="Nan")
    assert kit.night.seating[0] == (5, 2, 3, 4)


def test_a_table_opens_for_late_arrivals_and_closes_when_four_have_left(kit):
    kit.seat(8, 0)
    kit.ring()
    kit.do("add_players", names="Nan, Tess, Lou")
    assert len(kit.night.tables) == 2
    kit.ring()
    kit.type_results("us", "us")
    assert len(kit.night.tables) == 3
    for player in (1, 2, 3):
        kit.do("change_player", id=player, present=False)
    assert (len(kit.night.tables), sorted(kit.night.places), kit.night.cards[1].wins) == (2, list(range(4, 12)), 1)


def test_two_lindas_are_two_players_and_one_who_comes_back_is_not_a_third(kit):
    kit.do("add_players", names="Linda\nlinda\nPat")
    assert [player["label"] for player in kit.console["players"]] == ["Linda", "linda (2)", "Pat"]
    with pytest.raises(TroubleError, match="Pat is already here"):
        kit.do("add_players", names="Pat")
    kit.do("change_player", id=3, present=False)
    kit.do("add_players", names="pat")
    assert kit.night.present == [1, 2, 3]


def test_a_throws_picture_shows_only_the_tray_and_is_deleted_after_the_night(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(ONE)
    kit.settle(0.2)
    jpeg = kit.hub.room.throw_pictures.get(kit.night.tables[0], throws(kit)[0])
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture.max() > 200
    assert np.abs(picture[[0, -1]].astype(int) - BEYOND).mean() < 3
    for pictures_left, then in ((1, lambda: None), (0, lambda: kit.do("end_night", id=kit.night.id))):
        then()
        kit.stop_hub()
        assert len(list((kit.settings.data / "pictures").iterdir())) == pictures_left
        kit.start_hub()
