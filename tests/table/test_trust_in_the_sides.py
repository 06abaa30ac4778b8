"""A camera table learns which side is which seat and how far to trust that, and learns it again after a restart."""

import random

import pytest

from pi_node.slips import PROOF
from tests.helpers.lone_table import BEV, BLANK, LINDA, ONE, PAT, ROSA, TRIPLE, TWO
from tests.table.scenes import ANY_WAY_ROUND, TURNED, lindas_blank_is_missed


def test_at_a_table_with_a_clean_record_an_idle_point_is_asked_about(sit):
    table = sit(laps=10)
    table.throw(ROSA, ONE)
    table.blanks(LINDA)
    assert (table.asks, table.standing) == ("Was this an extra throw by Rosa?", (1, 0, PAT))
    table.press("pass")
    assert table.standing == (0, 0, PAT)


def test_where_odd_sides_are_common_another_is_put_down_to_the_camera(sit):
    table = sit()
    for _ in range(4):
        table.blanks(LINDA, PAT, BEV, BEV)
        table.laps(5)
    table.throw(ROSA, ONE)
    table.laps()
    assert "question" not in table.sounds


def test_one_odd_side_on_a_blank_is_put_down_to_the_camera(sit):
    table = sit(laps=10)
    table.blanks(LINDA, PAT, BEV, None, LINDA, PAT)
    assert "question" not in table.sounds


def test_a_tray_that_is_turned_costs_one_no_and_slips_are_noticed_again(sit):
    table = sit()
    table.layout = TURNED[1]
    table.throw(LINDA, ONE, BLANK)
    table.press("undo")
    assert (table.asks, table.standing) == (None, (1, 0, PAT))
    table.laps()
    table.next_round()
    table.laps()
    assert table.sounds.count("question") == 1
    lindas_blank_is_missed(table)
    assert table.asks == "Was this thrown by Pat, not Linda?"


@pytest.mark.parametrize("seed", range(4))
def test_a_table_whose_sides_mean_little_keeps_quiet(sit, seed):
    table, chance = sit(laps=0), random.Random(seed)
    for _ in range(120):
        due = table.table.score.roller
        table.throw(chance.choice([due, due % 4 + 1]), chance.choice([BLANK, ONE]))  # everyone sits at a corner
    assert "question" not in table.sounds


def test_a_restart_asks_the_same_question(sit):
    table = sit()
    lindas_blank_is_missed(table)
    question = table.table.question
    table.restart()
    assert question and table.table.question == question
    table.press("undo")
    table.restart()
    assert table.asks is None


@pytest.mark.parametrize("layout", ANY_WAY_ROUND)
def test_a_table_restarted_in_mid_evening_keeps_its_score_and_learns_its_sides_again_in_silence(sit, layout):
    table = sit(layout=layout)
    table.next_round()
    table.throw(LINDA, TWO, BLANK)
    table.restart()
    assert table.standing == (2, 0, PAT)
    table.throw(PAT, TRIPLE, ONE, BLANK)
    table.laps()
    assert ("question" in table.sounds, table.standing) == (False, (2, 6, ROSA))
    table.throw(BEV, TWO, BLANK)
    assert table.asks == "Was this thrown by Bev, not Rosa?"


def test_a_restart_early_in_a_round_puts_off_a_question_until_the_sides_have_proved_themselves_again(sit):
    table = sit()
    table.next_round()
    table.blanks(LINDA, PAT, ROSA, BEV)
    lindas_blank_is_missed(table)
    asked, sheet = table.asks, table.table.sheet
    table.restart()
    assert (table.asks, table.table.sheet) == (None, sheet)
    table.blanks(*[ROSA, BEV, LINDA, PAT, ROSA, BEV][: PROOF - len(sheet)])
    assert asked and table.asks
    assert table.standing[:2] == (2, 0)
    table.press("pass")
    assert table.standing[:2] == (0, 2)
