"""A camera table learns which side is which seat and how far to trust that, and remembers it."""

import random

import pytest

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
def test_a_table_restarted_in_mid_evening_keeps_its_score_and_its_sides(sit, layout):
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


def test_a_restart_early_in_a_round_loses_no_question(sit):
    table = sit()
    table.next_round()
    lindas_blank_is_missed(table)
    asked = table.asks
    table.restart()
    assert asked and table.asks == asked


def test_a_table_that_has_found_its_sides_to_mean_little_is_still_quiet_after_a_restart(sit):
    table, chance = sit(laps=0), random.Random(0)
    for _ in range(60):
        table.blanks(chance.randint(1, 4))
    table.next_round()
    table.restart()
    table.sounds.clear()
    table.laps(1)
    lindas_blank_is_missed(table)
    assert "question" not in table.sounds


@pytest.mark.parametrize("quarters", range(4))
def test_on_the_next_night_a_tray_may_stand_any_way_round_and_wrong_chairs_show_in_its_first_lap(sit, quarters):
    def next_night(table):
        table.laps()
        table.next_round()
        table.restart()
        table.night = "next-month"
        table.next_round()
        table.layout = table.layout[quarters:] + table.layout[:quarters]
        return table

    well_seated = next_night(sit())
    well_seated.laps()
    assert "question" not in well_seated.sounds
    swapped = next_night(sit())
    swapped.blanks(PAT, LINDA, ROSA, BEV)
    assert swapped.asks
