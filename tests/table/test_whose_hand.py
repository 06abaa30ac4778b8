"""A camera table asks when throws come from the wrong seat, and one press answers."""

import random

import pytest

from pi_node.panel import glows
from pi_node.slips import PATIENCE
from pi_node.table import QUESTION_WAITS_S
from pi_node.vision.throws import COCKED, MISSING, THROWN_OR_PUT_DOWN, TOO_MANY
from tests.helpers.lone_table import BEV, BLANK, BUNCO, LINDA, ONE, PAT, ROSA, TRIPLE, TWO
from tests.table.scenes import ANY_WAY_ROUND, TURNED, lindas_blank_is_missed


@pytest.mark.parametrize("layout", ANY_WAY_ROUND)
def test_a_missed_blank_is_asked_about_and_one_press_moves_the_points_and_the_turn(sit, layout):
    table = sit(layout=layout)
    assert "question" not in table.sounds
    lindas_blank_is_missed(table)
    assert (table.asks, table.sounds[-1]) == ("Was this thrown by Pat, not Linda?", "question")
    assert glows(table.table)[:4] == ["flicker", "flicker", "off", "off"]
    assert table.standing == (2, 0, PAT)
    assert ("PASS: yes, so 0-2", "") in table.screen.rows
    table.press("pass")
    assert (table.asks, table.standing) == (None, (0, 2, ROSA))


def test_the_dice_may_pass_to_the_right(sit):
    table = sit("charity")
    table.throw(BEV, TWO, BLANK)
    table.press("pass")
    assert table.standing == (0, 2, ROSA)


def test_play_goes_on_under_the_question_and_the_press_covers_all_of_it(sit):
    table = sit()
    lindas_blank_is_missed(table)
    table.throw(ROSA, BUNCO, BLANK)
    table.throw(BEV, ONE)
    assert table.sounds.count("question") == 1
    table.press("pass")
    assert (table.standing, table.table.score.buncos) == ((21, 3, BEV), (0, 0, 1, 0))


def test_undo_takes_back_the_correction_and_no_throw(sit):
    table = sit()
    lindas_blank_is_missed(table)
    before = table.table.score, table.asks
    table.press("pass")
    table.throw(ROSA, ONE)
    table.press("undo")
    assert table.standing == (0, 2, ROSA)
    table.press("undo")
    assert (table.table.score, table.asks) == before


def test_undo_can_still_take_back_throw_after_throw(sit):
    table = sit()
    lindas_blank_is_missed(table)
    table.throw(ROSA, ONE)
    for _ in range(4):  # the first says no
        table.press("undo")
    assert (table.asks, table.standing) == (None, (0, 0, LINDA))


def test_an_idle_throw_is_struck_out(sit):
    table = sit()
    table.blanks(LINDA, LINDA)
    table.throw(PAT, TRIPLE)
    assert (table.asks, table.standing) == ("Was this an extra throw by Linda?", (5, 0, ROSA))
    table.press("pass")
    assert table.standing == (0, 5, PAT)


def test_an_idle_bunco_is_asked_about_though_it_left_the_turn_alone(sit):
    table = sit()
    table.throw(BEV, BUNCO)
    table.throw(LINDA, BLANK)
    table.press("pass")
    assert table.standing == (0, 0, PAT)


def test_rosa_throws_before_pat(sit):
    table = sit()
    table.blanks(LINDA)
    table.throw(ROSA, TWO, BLANK)
    table.throw(PAT, ONE, BLANK)
    table.press("pass")
    assert table.standing == (2, 1, BEV)


def test_a_pass_pressed_by_mistake_is_taken_back(sit):
    table = sit()
    table.press("pass")
    table.throw(LINDA, TWO, ONE)
    assert table.asks == "Was Pass pressed by mistake?"
    table.press("pass")
    assert table.standing == (3, 0, LINDA)


def test_a_slip_that_the_players_have_put_right_themselves_raises_no_question(sit):
    table = sit()
    table.blanks(PAT)
    table.press("pass")
    table.laps(6)
    assert "question" not in table.sounds


def test_the_wrong_player_starts_a_round(sit):
    table = sit(layout=TURNED[2])
    for _ in range(2):
        table.next_round()
        table.laps()
    table.next_round()
    table.throw(BEV, TWO, BLANK)
    assert table.asks == "Was this thrown by Bev, not Linda?"
    table.press("pass")
    assert table.standing == (0, 2, LINDA)


def test_two_players_in_each_others_chairs_are_asked_once(sit):
    table = sit()
    table.next_round()
    table.blanks(LINDA, ROSA, PAT)
    assert table.asks == "Was this thrown by Pat, not Rosa?"
    table.press("undo")
    table.blanks(BEV, *[LINDA, ROSA, PAT, BEV] * 6)
    table.next_round()
    table.laps()
    assert table.sounds.count("question") == 1


def test_the_dice_go_round_the_wrong_way(sit):
    table = sit()
    table.next_round()
    table.blanks(LINDA)
    table.throw(BEV, BUNCO, BLANK)
    table.blanks(ROSA, PAT)
    table.press("pass")
    assert table.table.score.buncos == (0, 0, 0, 1)


def test_a_question_that_is_ignored_lapses_moves_nothing_and_does_not_come_back(sit):
    table = sit()
    lindas_blank_is_missed(table)
    table.blanks(*([ROSA, BEV, LINDA, PAT] * 3)[: PATIENCE - 2])
    assert table.asks
    table.blanks(*[LINDA, PAT, ROSA, BEV] * 5)
    assert (table.asks, table.standing[:2]) == (None, (2, 0))
    table.next_round()
    table.laps()
    assert table.sounds.count("question") == 1


def test_a_ghosts_partner_throws_from_her_own_side_also_just_before_a_latecomer_takes_the_seat(sit):
    table = sit(laps=0, names=("Linda", "Pat", None, "Bev"))
    for _ in range(5):
        table.blanks(LINDA, PAT)
        table.throw(LINDA, TRIPLE, BLANK)
        table.blanks(BEV)
    table.hear(names=("Linda", "Pat", "Rosa", "Bev"))
    table.laps()
    assert "question" not in table.sounds


def test_nobody_is_asked_whether_she_threw_in_her_own_place(sit):
    table = sit(laps=0, names=("Linda", "Pat", None, "Bev"))
    table.blanks(*[LINDA, PAT, LINDA, BEV] * 5)
    table.next_round()
    table.throw(ROSA, ONE, BLANK)  # Linda leans over to the empty side
    table.blanks(PAT, LINDA)
    assert "Linda, not Linda" not in (table.asks or "")


def test_anyone_throws_for_two_ghosts(sit):
    table = sit(laps=0, names=("Linda", None, "Rosa", None))
    table.blanks(*[LINDA, LINDA, ROSA, ROSA] * 3, *[LINDA, ROSA, ROSA, LINDA] * 3)
    assert "question" not in table.sounds


def test_with_kept_dice_the_next_player_is_given_all_three(sit):
    table = sit("club")
    table.throw(LINDA, ONE)
    table.throw(PAT, BLANK, BLANK)  # Linda's blank with two dice was missed
    assert table.asks == "Was this thrown by Pat, not Linda?"
    table.press("pass")
    assert (table.standing, table.table.due.dice) == ((1, 0, PAT), 3)


def test_with_kept_dice_an_idle_throw_gives_the_roller_her_dice_back(sit):
    table = sit("club")
    table.throw(BEV, ONE)
    table.throw(LINDA, BLANK)
    table.press("pass")
    assert (table.standing, table.table.due.dice) == ((0, 0, LINDA), 3)


def test_with_kept_dice_the_number_thrown_gives_away_an_idle_throw_that_showed_no_side(sit):
    table = sit("club")
    table.throw(None, ONE)
    table.throw(LINDA, BLANK, BLANK, doubt=TOO_MANY)
    assert table.asks == "Was this an extra throw?"
    table.press("pass")
    assert (table.standing, table.table.due.dice) == ((0, 0, LINDA), 3)


def test_with_kept_dice_an_odd_side_is_passed_over_if_the_roller_keeps_the_die(sit):
    table = sit("club", laps=10)
    table.throw(BEV, ONE)
    table.throw(LINDA, (2, 3))
    table.laps()
    assert "question" not in table.sounds


def test_with_kept_dice_fouls_and_one_forgotten_die_are_no_slip(sit):
    table = sit("club")
    table.throw(LINDA, ONE)
    table.throw(LINDA, BLANK, doubt=TOO_MANY)
    table.throw(LINDA, (2, 3), (2, 3), doubt=COCKED)
    table.throw(LINDA, (2,), (2,), doubt=MISSING)
    table.throw(LINDA, (2, 3))
    assert ("question" in table.sounds, table.standing) == (False, (1, 0, PAT))


def test_them_throw_first_in_a_tie_break_by_one_die(sit):
    table = sit("club")
    table.ring()
    table.throw(BEV, (6,))
    table.throw(ROSA, (2,))
    assert table.table.winner == "us"
    table.press("pass")
    assert table.table.winner == "them"


def test_either_partner_may_throw_the_die_of_a_tie_break(sit):
    table = sit("club")
    table.ring()
    table.throw(ROSA, (6,))
    table.throw(BEV, (2,))
    assert (table.asks, table.table.winner) == (None, "us")


def test_a_circuit_that_the_wrong_player_began_is_thrown_again(sit):
    table = sit()
    table.ring()
    table.throw(BEV, TWO, BLANK)
    table.press("pass")
    assert (table.standing, table.table.score.breaking_tie) == ((0, 0, LINDA), True)


def test_after_the_bell_a_question_is_sounded_again_and_then_lapses(sit):
    table = sit()
    lindas_blank_is_missed(table)
    table.ring()
    table.table.mind_question(100)
    table.table.mind_question(100 + QUESTION_WAITS_S - 1)
    assert (bool(table.asks), table.sounds.count("question")) == (True, 2)
    table.table.mind_question(100 + QUESTION_WAITS_S)
    table.hear(sheet=tuple(table.table.sheet))
    assert (table.asks, table.table.winner) == (None, "us")


@pytest.mark.parametrize("seed", range(12))
def test_in_any_muddle_a_no_changes_nothing_and_undo_takes_back_exactly_a_yes(sit, seed):
    chance = random.Random(seed)
    table = sit(chance.choice(["club", "charity", "classic"]), layout=chance.choice(ANY_WAY_ROUND), laps=5)
    ahead, answers = 0, 0  # how many seats the players are from the sheet
    for step in range(150):
        now, mishap = table.table.score, chance.random()
        dice = [chance.randint(1, 6) for _ in range(now.dice or 3)]
        chair = ((now.roller or 1) + ahead - 1) % 4 + 1
        if (question := table.table.question) and chance.random() < 0.6:
            answers += 1
            if question.kind != "put_down" and chance.random() < 0.8:
                table.press("pass")
                assert (table.table.score != now, table.table.question) == (True, None)
                table.press("undo")
                assert table.table.score == now
                table.press("pass")
                ahead = 0
            else:
                table.press("undo")
                assert table.table.score == now
        elif now.winner:
            table.next_round()
            ahead = 0
        elif step % 40 == 39:
            table.ring()
        elif mishap < 0.06:
            ahead = chance.randrange(4)
        elif mishap < 0.1:
            table.throw(chance.randint(1, 4), dice)
        elif mishap < 0.14:
            table.throw(chair, dice, doubt=chance.choice([COCKED, THROWN_OR_PUT_DOWN]))
        elif mishap < 0.18:
            table.press(chance.choice(["undo", "pass"]))
        else:
            table.throw(chair, dice)
    assert answers
