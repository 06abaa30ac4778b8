"""A closed night changes only by an explicit correction. Setting up is for the next one, or for a fundraiser."""

import random
from contextlib import closing, suppress

import pytest
from pydantic import ValidationError

from hub.commands import catalogue
from hub.commands.club import merge
from hub.commands.preparing import being_prepared
from hub.night import winnings
from hub.night.stages import Stage
from hub.web.views.summary import summary
from plumbing import TroubleError
from tests.helpers.anything import any_host_command
from tests.helpers.lists import imported, older_and_newer
from tests.helpers.lone_room import LoneRoom, restore_own_backup


def play_to_the_end(room):
    """Everyone pays, and the only prize goes to the only Bunco."""
    room.do("change_stakes", prizes=[{"kind": "buncos", "name": "Most Buncos", "share": 1}])
    room.do("all_have_paid")
    room.ring()
    room.tap(1, "bunco")
    room.do("end_night", id=room.night.id)
    room.do("reveal", count=0)
    room.do("reveal", count=1)
    assert room.night.stage is Stage.CLOSED


def books(night):
    return summary(night, is_tonight=True), winnings.accounts(night), night.rules, night.stakes, dict(night.players)


def paid(night):
    return [player.name for player in night.players.values() if player.paid]


@pytest.fixture
def march(room):
    room.seat(8, "club")
    room.do("set_day", day="2027-03-11")
    play_to_the_end(room)
    return room


def test_a_fee_that_is_raised_after_the_prizes_is_next_months(march):
    as_it_was = books(march.night)
    march.do("change_stakes", fee=15)
    march.do("change_player", id=2, paid=True)
    march.at_check_in("walk_in", name="Early Bird", namesakes=0, correcting=True)
    march.restart()
    assert (books(march.night), winnings.accounts(march.night).fees) == (as_it_was, 80)
    for _ in range(2):
        march.do("new_night", id=march.night.id)
    march.restart()
    april = march.night
    assert (april.stakes.fee, april.stakes.carried_in, paid(april), april.names[9]) == (15, 80, ["Pat"], "Early Bird")


def test_a_correction_to_the_closed_night_reaches_the_kitty_of_the_one_being_prepared(march):
    march.do("add_players", names="New in April")
    march.do("change_player", id=2, paid=False, correcting=True)
    march.do("add_players", names="Forgotten in March", correcting=True)
    assert being_prepared(march.night).stakes.carried_in == 70
    march.do("change_stakes", carried_in=500)
    march.do("change_player", id=2, paid=True, correcting=True)
    restore_own_backup(march.room)
    march.do("new_night", id=march.night.id)
    assert (march.night.stakes.carried_in, march.night.names[9], march.night.names[10]) == (
        500,
        "New in April",
        "Forgotten in March",
    )


def test_a_night_whose_prizes_were_never_given_closes_when_days_have_passed(room):
    room.seat(8, "club")
    room.do("all_have_paid")
    room.play_round("us", "us")
    room.do("leave_behind", today="2027-03-20")
    room.do("change_stakes", fee=15)
    assert (room.night.stakes.fee, being_prepared(room.night).stakes.fee) == (10, 15)
    room.ring()
    room.do("leave_behind", today="2027-03-20")
    assert being_prepared(room.night) is room.night


def prepare_a_fundraiser(room):
    room.do("choose_preset", preset="charity")
    room.do("change_stakes", fee=25, donations=300, goal=5000)
    room.do("change_look", title="For the Library")
    for name in ("Ada Park", "Bea Ortiz"):
        room.at_check_in("walk_in", name=name, namesakes=0)
    for guest in (1, 9):
        room.at_check_in("mark_paid", id=guest, paid=True)


def test_a_fundraiser_waits_with_its_guests_and_money_while_club_nights_go_on(march):
    march.do("change_player", id=3, paid=True)
    prepare_a_fundraiser(march)
    assert paid(being_prepared(march.night)) == ["Linda", "Ada Park"]
    march.do("choose_preset", preset="club")
    march.do("new_night", id=march.night.id)
    april = march.night
    assert (len(april.players), paid(april), april.stakes.fee, april.look.title) == (8, ["Rosa"], 10, None)
    march.do("change_player", id=1, name="Linda M")
    march.do("add_players", names="Sub Sue")
    play_to_the_end(march)
    march.restart()

    for _ in range(2):
        march.do("open_waiting", preset="charity")
    march.do("new_night", id=march.night.id)
    event = march.night
    assert (paid(event), event.names[10], event.names[11]) == (["Linda M", "Ada Park"], "Bea Ortiz", "Sub Sue")
    assert (event.stakes.fee, event.stakes.donations, event.look.title) == (25, 300, "For the Library")
    play_to_the_end(march)
    march.do("new_night", id=march.night.id)
    march.restart()
    may = march.night
    assert (may.preset, may.waiting, may.stakes.carried_in, may.stakes.donations) == ("club", None, 90, 0)
    assert (len(may.players), len(may.present), paid(may), may.look.title) == (9, 8, [], None)


def a_club_night_comes_between(room):
    room.do("choose_preset", preset="club")
    room.do("new_night", id=room.night.id)
    play_to_the_end(room)
    room.do("open_waiting", preset="charity")
    room.do("new_night", id=room.night.id)
    room.restart()


def guests_of(night):
    return {player.name: player.paid for player in night.players.values() if not (player.retired or player.member)}


def test_a_list_can_be_updated_and_cleared_after_a_club_night_has_come_between(march):
    older, newer = older_and_newer()
    march.do("choose_preset", preset="charity")
    imported(march, older, paid=True)
    a_club_night_comes_between(march)
    assert [kind for kind, _ in imported(march, newer)] == ["renamed", "renamed", "renamed", "refunded"]
    guests = guests_of(march.night)
    assert (len(guests), all(guests.values()), "Ada Park" in guests) == (101, True, True)
    march.do("clear_list")
    assert guests_of(march.night) == {}


def test_a_members_ticket_goes_with_the_fundraiser_when_the_list_came_before_the_choice_of_game(march):
    imported(march, "Name,Paid\nLinda,yes\nAda Park,yes")
    march.do("choose_preset", preset="charity")
    event = being_prepared(march.night)
    assert (paid(event), event.present) == (["Linda", "Ada Park"], [])
    march.do("choose_preset", preset="club")
    april = being_prepared(march.night)
    assert (paid(april), len(april.present), len(april.players)) == ([], 8, 8)


def test_a_first_list_is_not_added_to_a_night_that_only_awaits_its_prizes(room):
    room.seat(8, "club")
    room.play_round("us", "us")
    room.do("end_night", id=room.night.id)
    with pytest.raises(TroubleError, match="Give its prizes"):
        imported(room, "Ada Park\nBea Ortiz")


def test_a_list_is_not_added_to_the_clubs_night_while_its_fundraiser_waits(march):
    older, newer = older_and_newer()
    march.do("choose_preset", preset="charity")
    imported(march, older, paid=True)
    march.do("choose_preset", preset="club")
    with pytest.raises(TroubleError, match="Open it"):
        imported(march, newer)


def test_a_club_night_that_began_with_the_fundraiser_open_leaves_it_whole(march):
    march.do("new_night", id=march.night.id)
    march.do("change_player", id=3, paid=True)
    march.do("choose_preset", preset="charity")
    march.do("change_stakes", fee=25, donations=300)
    imported(march, "Name,Paid\nLinda,yes\nAda Park,yes\nBea Ortiz,no")
    for member in range(1, 9):
        march.do("change_player", id=member, present=True, paid=member in (1, 2))
    march.ring()
    march.do("choose_preset", preset="club")
    march.restart()
    assert (paid(march.night), len(march.night.players), winnings.accounts(march.night).fees) == (
        ["Pat", "Rosa"],
        8,
        20,
    )
    march.do("end_night", id=march.night.id)
    march.do("new_night", id=march.night.id)
    march.do("open_waiting", preset="charity")
    event = march.night
    assert (paid(event), guests_of(event)) == (["Linda", "Ada Park"], {"Ada Park": True, "Bea Ortiz": False})
    assert (event.stakes.fee, event.stakes.donations, event.present) == (25, 300, [])


def test_a_correction_to_the_roster_reaches_the_next_night_unless_she_has_typed_there(march):
    march.do("change_player", id=1, name="Linda for April")
    for id_, changes in ((1, {"name": "Lynda"}), (2, {"name": "Patty"}), (3, {"member": False})):
        march.do("change_player", id=id_, correcting=True, **changes)
        march.restart()
    march.do("new_night", id=march.night.id)
    april = march.night
    assert (april.names[1], april.names[2], april.players[3].member) == ("Linda for April", "Patty", False)


def test_a_members_club_fee_outlasts_a_list_that_also_has_her_as_paid(march):
    march.do("change_player", id=1, paid=True)
    imported(march, "Name,Paid\nLinda,yes\nAda Park,yes")
    for preset in ("charity", "club"):
        march.do("choose_preset", preset=preset)
    assert paid(being_prepared(march.night)) == ["Linda"]


@pytest.mark.parametrize("undone", [True, False])
def test_a_ticket_that_is_taken_back_no_longer_pays_for_the_member_who_turned_out_to_hold_it(march, undone):
    march.do("new_night", id=march.night.id)
    march.do("choose_preset", preset="charity")
    imported(march, "Name,Paid\nPatricia Moss,yes")
    march.commit(merge(march.night, [], id=9, into=2))
    assert paid(march.night) == ["Pat"]
    march.do("undo_import", id=march.night.latest_import.id) if undone else march.do("clear_list")
    assert paid(march.night) == []


def test_a_member_who_is_merged_into_a_guest_keeps_her_place_at_the_waiting_club_night(march):
    march.do("new_night", id=march.night.id)
    march.do("change_player", id=2, paid=True)
    march.do("choose_preset", preset="charity")
    imported(march, "Name,Paid\nPatricia Moss,no")
    march.commit(merge(march.night, [], id=2, into=9))
    march.do("choose_preset", preset="club")
    assert (paid(march.night), len(march.night.places)) == (["Patricia Moss"], 8)


def test_a_substitute_whom_the_door_once_added_outlasts_a_fundraiser_and_its_list(room):
    room.seat(7, "club")
    room.at_check_in("walk_in", name="Sub Sue", namesakes=0)
    room.do("change_player", id=8, member=False)
    play_to_the_end(room)
    room.do("choose_preset", preset="charity")
    imported(room, "Sub Sue\nAda Park")
    room.do("clear_list")
    assert guests_of(being_prepared(room.night)) == {"Sub Sue": False}


def test_tapping_charity_and_back_changes_nothing(march):
    march.do("new_night", id=march.night.id)
    march.do("change_player", id=3, paid=True)
    before = march.night.stakes, dict(march.night.players), march.night.seating, None
    for preset in ("charity", "club"):
        march.do("choose_preset", preset=preset)
    assert (march.night.stakes, dict(march.night.players), march.night.seating, march.night.waiting) == before


def test_a_first_time_host_keeps_her_players_whichever_games_she_tries(room):
    room.seat(8, "club")
    room.do("all_have_paid")
    for preset in ("charity", "classic", "charity"):
        room.do("choose_preset", preset=preset)
        assert (len(room.night.places), len(paid(room.night)), room.night.waiting) == (8, 8, None)


@pytest.mark.parametrize("seed", range(4))
def test_no_setting_up_changes_a_closed_night_or_is_lost_when_the_next_one_opens(tmp_path, seed):
    chance, obeyed = random.Random(seed), 0
    with closing(LoneRoom(tmp_path / "nights")) as room:
        room.seat(8, "club")
        room.do("set_day", day="2027-03-11")
        play_to_the_end(room)
        as_it_was = books(room.night)
        for _ in range(300):
            command = any_host_command(being_prepared(room.night), chance)
            if command["do"] in catalogue.SETTING_UP:
                with suppress(TroubleError, ValidationError):
                    room.do(command.pop("do"), **command)
                    obeyed += 1
                assert books(room.night) == as_it_was
        prepared = being_prepared(room.night)
        room.restart()
        room.do("new_night", id=room.night.id)
        assert (books(room.night), room.night.seating, room.night.waiting) == (
            books(prepared),
            prepared.seating,
            prepared.waiting,
        )
        assert obeyed > 40
