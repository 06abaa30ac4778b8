"""A table's question, as the hub, its pages and the rest of the room meet it."""

import pytest

from hub.commands import mirror
from pi_node.station import Sight
from pi_node.table import QUESTION_WAITS_S
from pi_node.vision.throws import THROWN_OR_PUT_DOWN
from plumbing import TroubleError
from tests.helpers.lone_table import BEV, BLANK, BUNCO, LINDA, ONE, PAT, ROSA, TWO, seen
from tests.helpers.programs import until


def throw(pi, chair, *throws, **how):
    for values in throws:
        pi.station.inbox.put(Sight(seen(values, chair, **how), "still", None))
        pi.kit.settle(0.01)


def asked(kit):
    return kit.console["table-1"]["question"]


def answer_on_a_phone(kit, id_, yes):
    question = kit.hub.room.pis.question_at(kit.night.tables[0])
    kit.commit(mirror.answer(kit.night, 1, question, id_, yes))


@pytest.fixture
def slipped(kit):
    """The camera has missed Linda's blank, and given Pat's two points to her."""
    (pi,) = kit.seat(4, 1)
    kit.ring()
    for chair in [LINDA, PAT, ROSA, BEV] * 3:
        throw(pi, chair, BLANK)
    throw(pi, PAT, TWO, BLANK)
    return pi


def test_the_round_waits_for_the_answer_and_people_move_by_it(kit, slipped):
    kit.ring()
    assert (kit.night.phase, kit.board["table-1"]["winner"]) == ("finishing", None)
    assert asked(kit)["words"] == "Was this thrown by\nPat, not Linda?"
    answer_on_a_phone(kit, asked(kit)["id"], yes=True)
    until(lambda: kit.settle() or kit.night.round == 2)  # once the table has said that it has no other question
    assert (kit.night.phase, kit.night.rounds[0][0].moved_as.winner) == ("seating", "them")


def test_the_room_does_not_wait_for_ever(kit, slipped):
    kit.ring()
    kit.wait(QUESTION_WAITS_S + 2)
    until(lambda: kit.settle() or kit.night.phase != "finishing", seconds=10)  # no sheet changes, so none is awaited
    assert (kit.night.phase, kit.night.rounds[0][0].points) == ("seating", (2, 0))


def test_a_hub_that_restarts_while_it_waits_for_an_answer_goes_on_waiting(kit, slipped):
    kit.ring()
    kit.stop_hub()
    kit.start_hub()
    assert (kit.night.phase, asked(kit) is not None) == ("finishing", True)
    slipped.press("pass")
    assert (kit.night.phase, kit.night.rounds[0][0].points) == ("seating", (0, 2))


def test_the_room_does_not_wait_for_a_table_that_has_died(kit, slipped):
    kit.ring()
    slipped.switch_off()
    kit.wait(8)
    assert kit.night.phase == "seating"


def test_panel_and_phone_answer_together_and_it_counts_once(kit, slipped):
    question = asked(kit)
    slipped.press("pass")
    answer_on_a_phone(kit, question["id"], yes=True)
    assert (kit.night.tables[0].points, asked(kit)) == ((0, 2), None)
    slipped.press("undo")
    assert (kit.night.tables[0].points, asked(kit)["words"]) == ((2, 0), question["words"])


def test_a_no_on_the_phone_quiets_the_table_and_a_stale_one_is_refused(kit, slipped):
    stale = asked(kit)["id"]
    throw(slipped, ROSA, ONE)
    with pytest.raises(TroubleError, match="moved on"):
        answer_on_a_phone(kit, stale, yes=False)
    answer_on_a_phone(kit, asked(kit)["id"], yes=False)
    assert (slipped.station.table.question, kit.night.tables[0].points) == (None, (2, 1))


def test_an_answer_given_with_no_hub_reaches_it_later_and_outlives_a_restart(kit, slipped):
    kit.stop_hub()
    slipped.press("pass")
    kit.start_hub()
    assert kit.night.tables[0].points == (0, 2)
    kit.stop_hub()
    kit.start_hub()
    assert (kit.night.tables[0].points, kit.night.tables[0].score.roller) == ((0, 2), ROSA)


def test_a_bunco_that_was_thrown_after_all_is_celebrated(kit):
    (pi,) = kit.seat(4, 1)
    kit.ring()
    throw(pi, LINDA, BUNCO, doubt=THROWN_OR_PUT_DOWN)
    assert kit.board["table-1"]["question"]["status"] == "Was it thrown?"
    answer_on_a_phone(kit, asked(kit)["id"], yes=True)
    assert (kit.board["bunco"]["name"], pi.score.us) == ("Linda", 21)


def test_taking_back_the_start_leaves_no_correction_to_undo(kit, slipped):
    slipped.press("pass")
    throw(slipped, LINDA, BUNCO)
    throw(slipped, ROSA, BLANK)
    assert "extra" in asked(kit)["words"]
    slipped.press("pass")
    kit.do("take_back", round=1, what="start")
    kit.ring()
    slipped.press("undo")
    assert (slipped.score.rolls, slipped.score.to_undo, asked(kit)) == ((), None, None)
