"""A camera that was blind for a while asks what it missed, and the answers go where the throws were made."""

from dataclasses import replace

import pytest

from hub.commands import mirror
from pi_node.station import Sight, Timing
from pi_node.table import CAMERA_WAITS_S
from pi_node.vision.throws import LAPSE, TOO_MANY
from plumbing import TroubleError
from tests.helpers.lone_table import BLANK, ONE, TWO, seen
from tests.helpers.programs import until


def see(pi, *throws):
    for throw in throws:
        pi.station.inbox.put(Sight(throw if throw is LAPSE else seen(throw, None), "still", None))
        pi.kit.settle(0.01)


def asked(kit):
    return kit.console["table-1"]["question"]


def tap_missed(kit, id_, call):
    lapse = asked(kit)["lapse"]
    kit.at_table(1, "missed_throw", round=1, id=id_, lapse=lapse["id"], after=len(lapse["tapped"]), call=call)


@pytest.fixture
def pi(kit):
    (made,) = kit.seat(4, 1)
    kit.ring()
    return made


def test_missed_throws_go_before_those_that_the_camera_saw_afterwards(kit, pi):
    see(pi, ONE, LAPSE, TWO)  # unseen, the first roller scored again and then lost the dice
    assert (pi.score.us, pi.score.them) == (3, 0)
    assert asked(kit)["words"] == "The camera was blind.\nDid it miss a throw?"
    tap_missed(kit, "slip", "triple")
    kit.at_table(1, "take_back", round=1, id="undo", entry="slip")
    tap_missed(kit, "first", "one")
    tap_missed(kit, "first", "one")
    with pytest.raises(TroubleError, match="another phone"):
        kit.at_table(1, "missed_throw", round=1, id="hers", lapse=asked(kit)["lapse"]["id"], after=0, call="one")
    pi.press("pass")
    assert [each["points"] for each in asked(kit)["lapse"]["tapped"]] == [1, 0]
    lapse = asked(kit)["lapse"]["id"]
    pi.press("undo")
    assert (pi.score.us, pi.score.them, pi.score.roller, asked(kit)) == (2, 2, 2, None)
    with pytest.raises(TroubleError, match="answered"):
        kit.at_table(1, "missed_throw", round=1, id="late", lapse=lapse, after=2, call="two")


def test_the_bell_waits_for_late_frames_and_then_the_round_waits_for_the_players(kit, pi):
    see(pi, ONE, BLANK)
    pi.station.watch([])  # a live camera from which no frame comes
    kit.ring()
    kit.wait(CAMERA_WAITS_S - 1)
    assert not pi.score.rung
    kit.wait(2)
    assert (pi.score.rung, kit.night.phase) == (True, "finishing")
    tap_missed(kit, "first", "two")
    tap_missed(kit, "second", "blank")
    pi.press("undo")
    assert (kit.night.phase, kit.night.rounds[0][0].points) == ("seating", (1, 2))


def test_a_gap_in_the_frames_is_asked_about_unless_the_dice_lie_as_they_did(kit, pi):
    def with_a_gap(before, after):
        pi.station.watch([(before, kit.clock()), (before, kit.clock() + 0.1), (after, kit.clock() + 5)])
        kit.settle(0.01)

    pi.throw((1, 2, 3), rest_s=1)
    lying = next(pi.thrower.wait(0))
    with_a_gap(lying, lying)
    assert asked(kit) is None
    for frames in (pi.thrower.gather(), pi.thrower.reach_in(), pi.thrower.throw((1, 1, 4)), pi.thrower.wait(1)):
        *_, latest = frames
    with_a_gap(lying, latest)
    assert (asked(kit)["status"], pi.score.us) == ("A missed throw?", 1)


def test_where_dice_are_kept_a_turn_that_ended_unseen_costs_the_next_roller_nothing(kit):
    (pi,) = kit.seat(4, 1, "club")
    kit.ring()
    see(pi, (1, 3, 4), LAPSE)
    pi.station.inbox.put(Sight(replace(seen((1, 3, 4), None), doubt=TOO_MANY), "still", None))
    see(pi, (1, 5), (6,), (1, 2, 3))
    tap_missed(kit, "first", "blank")
    pi.press("undo")
    assert (pi.score.us, pi.score.them, pi.score.roller) == (2, 2, 3)


def test_the_round_waits_for_each_of_two_lapses(kit, pi):
    see(pi, ONE, LAPSE, BLANK, LAPSE)
    kit.ring()
    assert asked(kit)["words"] == "Was a throw missed\nbefore the bell?"
    question = kit.room.pis.question_at(kit.night.tables[0])
    kit.commit(mirror.answer(kit.night, 1, question, question.id, yes=False))
    until(lambda: kit.settle() or asked(kit))
    tap_missed(kit, "missed", "bunco")
    pi.press("undo")
    assert (kit.night.phase, kit.night.rounds[0][0].points) == ("seating", (1, 21))


def test_undo_brings_the_question_back_once(kit, pi):
    see(pi, ONE, LAPSE)
    states = []
    for _ in range(4):
        pi.press("undo")
        states.append((pi.score.us, asked(kit) is not None))
    assert states == [(1, False), (1, True), (1, False), (0, False)]


def test_a_practice_throw_does_not_count_because_its_frames_came_late(kit):
    (pi,) = kit.seat(4, 1)
    thrown_s = kit.clock()
    kit.wait(1)
    kit.ring()
    for throw, taken_s in ((LAPSE, thrown_s), (seen(TWO, None), thrown_s), (seen(ONE, None), kit.clock())):
        pi.station.inbox.put(Sight(throw, "still", None, timing=Timing(taken_s, taken_s)))
        kit.settle(0.01)
    assert (pi.score.us, asked(kit)) == (1, None)


def test_a_camera_that_is_in_the_dark_at_the_bell_holds_the_round_too(kit, pi):
    def in_time(frames):
        for frame in frames:
            kit.clock.now_s += 0.1
            yield frame, kit.clock()
            kit.settle()

    def lights_out_and_the_bell():
        yield from pi.thrower.wait(0.5)
        dark = next(pi.thrower.wait(0)) // 20
        yield from [dark] * 15
        kit.ring()
        yield from [dark] * round(10 * CAMERA_WAITS_S + 5)

    pi.throw((1, 2, 3), (2, 3, 4), rest_s=1)
    pi.station.watch(in_time(lights_out_and_the_bell()))
    assert (kit.night.phase, asked(kit)["status"]) == ("finishing", "A missed throw?")
