"""A camera table asks about dice that may only have been put down, and one press answers."""

from bunco.messages import Summons
from pi_node.vision.throws import COCKED, THROWN_OR_PUT_DOWN
from tests.helpers.lone_table import BLANK, BUNCO, LINDA, ONE, PAT, TWO

PUT_DOWN = {"doubt": THROWN_OR_PUT_DOWN}


def test_dice_that_were_thrown_after_all_score_for_the_roller(sit):
    table = sit(laps=0)
    table.throw(LINDA, BUNCO, **PUT_DOWN)
    table.restart()
    assert (table.standing, table.screen.dice) == ((0, 0, LINDA), BUNCO)
    assert table.asks == "Thrown or put down? It is Linda's turn."
    table.press("pass")
    assert (table.asks, table.standing, table.sounds[-1]) == (None, (21, 0, LINDA), "bunco")


def test_dice_that_were_put_down_leave_no_trace_even_on_a_foul_before_them(sit):
    table = sit("club", laps=0)
    table.throw(LINDA, ONE)
    table.throw(LINDA, (2, 3), doubt=COCKED)
    before = table.table.score
    table.throw(LINDA, (1, 3), **PUT_DOWN)
    table.throw(LINDA, (1, 3), settles=True)
    table.press("undo")
    assert (table.asks, table.table.score) == (None, before)


def test_left_unanswered_they_score_nothing_and_undo_passes_over_them(sit):
    table = sit(laps=0)
    table.throw(LINDA, TWO)
    table.throw(LINDA, BLANK, **PUT_DOWN)
    table.throw(LINDA, ONE)
    assert (table.asks, table.standing) == (None, (3, 0, LINDA))
    table.press("undo")
    table.press("undo")
    assert (table.asks, table.standing) == (None, (0, 0, LINDA))


def test_dice_that_may_have_been_put_down_earn_no_throw_after_the_bell_but_count_if_thrown(sit):
    table = sit("club", laps=0)
    table.throw(LINDA, ONE, (2, 3))
    table.throw(PAT, TWO, **PUT_DOWN)
    table.ring()
    table.throw(PAT, BUNCO)
    table.throw(PAT, BUNCO, **PUT_DOWN)
    table.press("pass")
    assert (table.standing, table.table.winner) == ((1, 2, None), "them")


def test_dice_put_down_during_seating_disturb_nothing(sit):
    table = sit(laps=0)
    table.hear(phase="seating")
    before = table.screen
    table.throw(LINDA, ONE, **PUT_DOWN)
    assert (table.screen, table.sounds, table.table.sheet) == (before, [], [])


def test_a_die_put_down_does_not_answer_a_roll_off(sit):
    table = sit(laps=0)
    table.hear(phase="prizes", summons=Summons(id="summons", name="Pat"))
    table.throw(PAT, (6,), **PUT_DOWN)
    table.throw(PAT, (6,), settles=True)
    table.throw(PAT, (2,))
    assert table.table.report([]).roll_off == ("summons", 2)


def test_nobody_waits_after_the_bell_for_dice_that_would_change_nothing(sit):
    table = sit(laps=0)
    table.throw(LINDA, ONE, BLANK)
    table.throw(PAT, BLANK, **PUT_DOWN)
    table.ring()
    assert (table.asks, table.table.winner) == (None, "us")
