"""A host on a bad night: each slip is harmless, or can be taken back."""

import pytest

from bunco.rules import PRESETS
from hub.commands import check_in
from plumbing import TroubleError
from plumbing.pins import PINS
from simulator.parts import press


def tick(kit, player, present):
    kit.do("change_player", id=player, present=present)


def roll_off(kit, *dice):
    for pips in dice:
        kit.do("roll_off", summons_id=kit.console["prizes"]["summons"].id, pips=pips)


def winners(kit):
    return [prize["winner"] for prize in kit.console["prizes"]["prizes"]]


def test_the_starting_bell_pressed_twice_does_not_end_the_round(kit):
    kit.seat(4, 0)
    for _ in range(2):
        press(kit.pins, PINS.hub_bell)
        kit.wait(0.5)
    with pytest.raises(TroubleError, match="only just begun"):
        kit.do("ring", round=1, does="end")
    assert kit.night.phase == "playing"


def test_whoever_comes_or_goes_after_the_bell_changes_nothing_in_that_round(kit):
    kit.seat(7, 0)
    kit.play_round()
    tick(kit, 1, False)
    kit.do("add_players", names="Late Lil")
    kit.type_results("us", "them")
    assert (kit.night.cards[1].rounds, kit.night.cards[8].rounds) == ({1: True}, {})
    assert (1 in kit.night.places, 8 in kit.night.places) == (False, True)


@pytest.mark.parametrize("in_play", [False, True])
@pytest.mark.parametrize("people", [13, 14, 16])
def test_the_wrong_person_is_unticked_and_ticked_again_and_nobody_moves(kit, people, in_play):
    kit.seat(people, 0)
    kit.play_round("us", "them", "us", "us")
    if in_play:
        kit.wait(5)
        kit.ring()
    seating = kit.night.seating
    for player in range(1, people + 1):
        tick(kit, player, False)
        tick(kit, player, True)
        assert kit.night.seating == seating


@pytest.mark.parametrize("bells", [0, 1, 2])
@pytest.mark.parametrize("back", [(1, 5, 3), (3, 5, 1)])
def test_several_are_unticked_and_ticked_again_in_any_order_even_across_the_bell(kit, bells, back):
    kit.seat(8 + (not bells), 0)
    kit.do("swap", round=1, places=[(1, 1), (2, 1)], sitters=[1, 5])
    if bells:
        kit.ring()
        kit.do("add_players", names="Waiting Wanda")
    seating = kit.night.seating
    for player in (1, 5, 3):
        tick(kit, player, False)
    if bells == 2:
        kit.ring()
    for player in back:
        tick(kit, player, True)
    assert kit.night.seating == seating


def test_a_late_arrival_who_has_played_keeps_her_record_when_she_leaves(kit):
    kit.seat(7, 0)
    kit.ring()
    kit.do("add_players", names="Late Lil")
    kit.do("type_result", round=1, table=2, result={"winner": "them", "buncos": [0, 0, 0, 1]})
    tick(kit, 8, False)
    assert (kit.night.cards[8].wins, len(kit.night.cards[8].buncos)) == (1, 1)


def test_taking_back_a_bell_or_a_start_seats_those_who_are_here_now(kit):
    kit.seat(7, 0)
    kit.play_round()
    kit.do("add_players", names="Late Lil")
    tick(kit, 1, False)
    kit.do("take_back", round=1, what="ring")
    assert kit.night.seating == ((None, 2, 3, 4), (5, 6, 7, 8))
    kit.do("add_players", names="Nan, Tess, Lou")
    kit.do("take_back", round=1, what="start")
    assert (len(kit.night.tables), sorted(kit.night.places)) == (3, kit.night.present)
    kit.ring()
    kit.tap(3, "one")
    for player in (2, 3):
        tick(kit, player, False)
    kit.do("take_back", round=1, what="start")
    assert (len(kit.night.tables), sorted(kit.night.places)) == (2, kit.night.present)


def test_a_volunteers_untick_moves_nobody_who_has_been_told_her_table(kit):
    kit.seat(8, 0)
    kit.commit(check_in.walk_in(kit.night, "Ida", 0))
    kit.commit(check_in.check_in(kit.night, 2, present=False))
    assert kit.night.places[9][0] == 3
    kit.ring()
    assert (len(kit.night.tables), sorted(kit.night.places)) == (2, kit.night.present)


def test_people_can_be_moved_again_when_the_last_result_was_typed_the_wrong_way_round(kit):
    kit.seat(8, 0)
    kit.play_round("us", "us")
    assert (kit.night.places[5][0], kit.console["can_move_again"]) == (1, False)
    kit.do("type_result", round=1, table=2, result={"winner": "them"})
    assert (kit.night.places[5][0], kit.console["can_move_again"]) == (1, True)
    kit.do("move_again", round=2)
    assert (kit.night.places[5][0], kit.night.places[6][0], kit.console["can_move_again"]) == (2, 1, False)


def test_a_pi_that_a_spare_has_replaced_does_not_get_the_next_table_that_opens(kit):
    kit.seat(4, 2)
    kit.do("number_device", device="table-2", number=1)
    kit.do("add_players", names="Nan\nTess")
    assert [table.device for table in kit.night.tables] == ["table-2", None]


def test_a_swap_is_not_undone_by_a_tick(kit):
    kit.seat(8, 0)
    tick(kit, 8, False)
    kit.do("swap", round=1, places=[(1, 1), (2, 1)], sitters=[1, 5])
    tick(kit, 8, True)
    assert kit.night.seating == ((5, 2, 3, 4), (1, 6, 7, 8))


def test_another_round_that_is_never_played_leaves_the_prizes_as_they_were(kit):
    kit.seat(4, 0)
    kit.do("change_stakes", prizes=[{"kind": "wins", "name": "First"}])
    kit.do("last_round", round=1)
    kit.play_round("us")
    kit.do("reveal", count=0)
    roll_off(kit, 2, 5)
    for played in (False, True):
        kit.do("play_on", round=kit.night.round)
        kit.wait(5)
        kit.ring()
        if played:
            kit.ring()
            kit.type_results("us")
        else:
            kit.do("take_back", round=2, what="start")
        kit.do("end_night", id=kit.night.id)
        assert winners(kit) == [None if played else "Rosa"]


def test_a_night_that_was_ended_or_cut_short_by_mistake_gets_its_full_time_back(kit):
    kit.seat(4, 0, "club")
    kit.ring()
    kit.do("end_night", id=kit.night.id)
    kit.do("play_on", round=1)
    assert (kit.night.phase, kit.night.last_round, kit.console["cut_short"]) == ("playing", None, False)
    kit.do("last_round", round=1)
    assert kit.console["cut_short"]
    kit.do("last_round", round=None)
    kit.ring()
    kit.type_results("us")
    assert (kit.night.phase, kit.night.round) == ("seating", 2)


def test_a_die_from_the_roll_off_for_a_lower_prize_does_not_count_for_a_higher_one(kit):
    kit.seat(8, 0)
    kit.do("change_stakes", prizes=[{"kind": "wins", "name": name} for name in "ABC"])
    kit.play_round("us")
    kit.do("go_on", round=1)
    kit.play_round("us", "us")
    kit.do("end_night", id=kit.night.id)
    kit.do("reveal", count=0)
    while kit.console["prizes"]["summons"]:
        roll_off(kit, 1 + kit.console["prizes"]["thrown"] % 6)
    thrown = {player for _, _, player, _ in kit.night.ceremony.throws}
    kit.do("type_result", round=1, table=2, result={"winner": "us"})
    risen = [id_ for id_ in (5, 7) if id_ in thrown and kit.night.cards[id_].wins == 2]
    first = {player["name"]: player["dice"] for player in kit.console["prizes"]["roll_offs"][0]["players"]}
    assert risen and [first[kit.night.name(id_)] for id_ in risen] == [()] * len(risen)


def test_late_taps_that_overturn_a_finished_round_are_put_to_the_host(kit):
    kit.seat(4, 0)
    kit.ring()
    kit.tap(1, "one")
    lease = kit.night.tables[0].lease
    kit.ring()
    kit.do("go_on", round=1)
    assert kit.console["unsettled"] == []
    for call in ("blank", "bunco"):
        kit.at_table(1, "throw", lease=lease, id=call, call=call)
    assert kit.console["unsettled"] == [{"round": 1, "number": 1, "winner": "them"}]
    kit.do("type_result", round=1, table=1, result={"winner": "us"})
    assert kit.console["unsettled"] == []


def test_a_club_that_holds_a_fundraiser_gets_its_own_game_back_next_month(kit):
    kit.seat(4, 0, "club", wipeout=True)
    kit.do("change_stakes", fee=15, prizes=[{"kind": "wins", "name": "The tiara"}])
    ours = kit.night.rules, kit.night.stakes
    kit.do("choose_preset", preset="charity")
    assert (kit.night.rules.wipeout, kit.night.stakes.fee) == (False, 0)
    kit.do("end_night", id=kit.night.id)
    kit.do("new_night", id=kit.night.id)
    kit.do("choose_preset", preset="classic")
    assert kit.night.rules == PRESETS["classic"]
    kit.do("choose_preset", preset="club")
    assert (kit.night.rules, kit.night.stakes) == ours
    kit.do("choose_preset", preset="club")
    assert (kit.night.rules, kit.night.stakes) == ours
    kit.do("usual_rules")
    assert (kit.night.rules, kit.night.stakes) == (PRESETS["club"], ours[1])
