"""A scoring phone goes from table to table with its owner."""

import random

import pytest

from hub.commands import following, scorers
from plumbing import TroubleError


def table_of(room, player):
    return room.night.places[player].table


def scores_and_follows(room, phone, player):
    number = table_of(room, player)
    room.at_table(number, "take_over", phone=phone)
    room.commit(following.follow(room.night, number, phone, player))


def go_along(room, phone):
    room.commit(following.go_along(room.night, room.night.followers.by_phone[phone].table, phone))


def scorers_now(room):
    return [table.device and table.device.removeprefix("phone-") for table in room.night.tables]


@pytest.fixture
def mover(room):
    """She loses round 1 at the head table, and goes to table 2."""
    room.seat(12, round_ends="host")
    player = room.night.tables[0].seats[1]
    scores_and_follows(room, "a", player)
    return player


def test_the_old_table_is_free_at_once_and_the_new_one_is_taken_only_when_the_phone_comes(room, mover):
    room.play_round("us", "us", "us")
    assert scorers_now(room) == [None, None, None]
    with pytest.raises(TroubleError, match="follows Pat"):
        room.at_table(1, "take_over", phone="a")
    room.restart()
    go_along(room, "a")
    assert (table_of(room, mover), scorers_now(room)) == (2, [None, "a", None])


def test_a_late_tap_still_counts_at_the_old_table(room, mover):
    room.ring("start")
    lease = room.night.tables[0].lease
    room.ring("end")
    room.do("go_on", round=1)
    go_along(room, "a")
    room.at_table(1, "throw", lease=lease, id="late", call="bunco", waited=True)
    assert room.buncos() == {"Linda": 1}


def test_of_two_phones_that_meet_one_scores_and_the_other_goes_on_at_its_next_table(room, mover):
    other = room.night.tables[2].seats[0]
    scores_and_follows(room, "b", other)
    room.play_round("us", "us", "us")
    for phone in "ab":
        go_along(room, phone)
    assert (table_of(room, mover), table_of(room, other), scorers_now(room)) == (2, 2, [None, "a", None])
    room.do("release_phone", table=2)
    for phone in "ab":
        go_along(room, phone)
    assert scorers_now(room) == [None, "b", None]


def test_a_camera_on_her_way_keeps_its_table(room, mover):
    room.commit(scorers.film_with_a_phone(room.night, 2))
    camera = room.night.tables[1].device
    room.play_round("us", "us", "us")
    go_along(room, "a")
    assert scorers_now(room) == [None, camera, None]
    room.play_round("us", *["them" if room.night.places[mover].seat % 2 else "us"] * 2)
    go_along(room, "a")
    assert scorers_now(room) == [None, camera, "a"]


def test_it_goes_with_her_through_corrections_and_when_she_leaves(room, mover):
    room.play_round("us", "us", "us")
    go_along(room, "a")
    room.type_result(1, 1, "them")
    room.do("move_again", round=2)
    go_along(room, "a")
    assert scorers_now(room) == ["a", None, None]
    room.ring("start")
    room.tick(mover, present=False)
    go_along(room, "a")
    assert scorers_now(room) == [None, None, None]
    room.tick(mover, present=True)
    go_along(room, "a")
    assert scorers_now(room) == ["a", None, None]


def test_it_comes_back_when_the_bell_is_taken_back(room, mover):
    room.ring("start")
    room.ring("end")
    room.do("go_on", round=1)
    go_along(room, "a")
    room.do("take_back", round=1, what="ring")
    go_along(room, "a")
    assert scorers_now(room) == ["a", None, None]


def test_a_phone_that_only_looks_on_takes_no_table_and_one_that_stops_stays(room, mover):
    room.commit(following.follow(room.night, 3, "b", room.night.tables[2].seats[0]))
    room.commit(following.stop(room.night, 1, "a"))
    room.play_round("us", "us", "us")
    for phone in "ab":
        go_along(room, phone)
    assert scorers_now(room) == ["a", None, None]


@pytest.mark.parametrize("seed", range(3))
def test_no_table_ever_waits_for_a_phone_whose_owner_is_elsewhere(room, seed):
    chance = random.Random(seed)
    room.seat(13, round_ends="host")
    owners = {f"p{player}": player for player in chance.sample(room.night.present, 5)}
    for phone, player in owners.items():
        scores_and_follows(room, phone, player)
    for _ in range(12):
        room.play_round(*chance.choices(["us", "them"], k=len(room.night.tables)))
        if chance.random() < 0.3:
            room.tick(chance.choice(list(owners.values())), present=chance.random() < 0.5)
        awake = chance.sample(list(owners), 4)
        for phone in awake:
            go_along(room, phone)
        for table, phone in zip(room.night.tables, scorers_now(room), strict=True):
            assert owners[phone] in table.seats if phone else not any(owners[each] in table.seats for each in awake)
