"""A camera that was blind for a while asks what it missed, and the answers go where the throws were made."""

import pytest

from pi_node.station import Sight
from pi_node.table import CAMERA_WAITS_S
from pi_node.vision.throws import LAPSE
from plumbing import TroubleError
from tests.helpers.lone_table import BLANK, ONE, TWO, seen


def see(pi, *throws):
    for throw in throws:
        pi.station.inbox.put(Sight(throw if throw is LAPSE else seen(throw, None), "still", None))
        pi.kit.settle(0.01)


def asked(kit):
    return kit.console["table-1"]["question"]


def tap_missed(kit, id_, call):
    kit.at_table(1, "missed_throw", round=1, id=id_, lapse=asked(kit)["lapse"]["id"], call=call)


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
    pi.press("pass")
    assert [each["points"] for each in asked(kit)["lapse"]["tapped"]] == [1, 0]
    lapse = asked(kit)["lapse"]["id"]
    pi.press("undo")
    assert (pi.score.us, pi.score.them, pi.score.roller, asked(kit)) == (2, 2, 2, None)
    with pytest.raises(TroubleError, match="answered"):
        kit.at_table(1, "missed_throw", round=1, id="late", lapse=lapse, call="two")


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
