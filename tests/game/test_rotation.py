import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco.rotation import Partnerships, destinations, fill, rotate
from tests.helpers.pencil import rules

ROTATIONS = ["circle", "ladder", "climb"]


def pairs(*tables):
    return [frozenset(table[side::2]) for table in tables for side in (0, 1)]


def where(seating):
    return {player: number for number, table in enumerate(seating, 1) for player in table if player is not None}


def night(people, rounds, chance, **options):
    seatings = [fill((), range(people), Partnerships())]
    for _ in range(rounds - 1):
        past, winners = Partnerships(seatings), [chance.choice(["us", "them"]) for _ in seatings[-1]]
        seatings.append(fill(rotate(rules(**options), seatings[-1], winners, past), range(people), past))
    return seatings


def assert_everyone_has_one_seat(seating, present):
    seats = [sitter for table in seating for sitter in table]
    assert sorted(sitter for sitter in seats if sitter is not None) == sorted(present)
    assert all(len(table) == 4 for table in seating)
    assert seats.count(None) <= 3
    assert frozenset([None]) not in pairs(*seating)


@pytest.mark.parametrize(
    ("rotation", "group_size", "winners_to", "losers_to"),
    [
        ("circle", None, [1, 3, 4, 1], [2, 2, 3, 4]),
        ("ladder", None, [1, 1, 2, 3], [2, 3, 4, 4]),
        ("climb", None, [1, 1, 2, 3], [4, 2, 3, 4]),
        ("ladder", 2, [1, 1, 3, 3], [2, 2, 4, 4]),
        ("circle", 3, [1, 3, 4, 1], [2, 2, 3, 4]),
        ("ladder", 1, [1, 1, 3, 3], [2, 2, 4, 4]),
    ],
)
def test_winners_and_losers_go_where_the_rules_send_them(rotation, group_size, winners_to, losers_to):
    before = fill((), range(16), Partnerships())
    moved = rotate(rules(rotation=rotation, group_size=group_size), before, ["them"] * 4, Partnerships([before]))
    after = where(moved)
    assert [{after[table[1]], after[table[3]]} for table in before] == [{number} for number in winners_to]
    assert [{after[table[0]], after[table[2]]} for table in before] == [{number} for number in losers_to]


def test_among_25_tables_in_groups_of_six_the_last_joins_the_group_before():
    ladder = rules(rotation="ladder", group_size=6)
    ways = {number: [to + 1 for to in destinations(ladder, number - 1, 25)] for number in (18, 19, 24, 25)}
    assert ways == {18: [17, 18], 19: [19, 20], 24: [23, 25], 25: [24, 25]}


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_no_size_of_group_leaves_a_table_to_itself(rotation):
    for size in range(1, 15):
        played = rules(rotation=rotation, group_size=size)
        for tables in range(2, 32):
            ways = [destinations(played, index, tables) for index in range(tables)]
            assert all(way != (index, index) for index, way in enumerate(ways))
            assert Counter(to for way in ways for to in way) == dict.fromkeys(range(tables), 2)


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_every_size_of_room_keeps_everyone_seated(rotation):
    for tables in range(1, 251):
        people = max(2, 4 * tables - tables % 4)
        assert_everyone_has_one_seat(night(people, 2, random.Random(tables), rotation=rotation)[-1], range(people))


@given(st.sampled_from(ROTATIONS), st.none() | st.integers(1, 4), st.lists(st.sets(st.integers(0, 21), max_size=5)))
def test_everyone_has_exactly_one_seat_as_people_come_and_go(rotation, group_size, changes):
    present, chance = set(range(12)), random.Random(0)
    seatings = [fill((), sorted(present), Partnerships())]
    for change in changes:
        present = (present ^ change) | {100, 101}
        past, winners = Partnerships(seatings), [chance.choice(["us", "them"]) for _ in seatings[-1]]
        moved = rotate(rules(rotation=rotation, group_size=group_size), seatings[-1], winners, past)
        seatings.append(fill(moved, sorted(present), past))
        assert_everyone_has_one_seat(seatings[-1], present)


@given(st.sampled_from(ROTATIONS), st.integers(2, 26), st.randoms(use_true_random=True))
def test_the_aims_of_seating_hold_in_their_order(rotation, people, chance):
    seatings, met = night(people, 10, chance, rotation=rotation), Counter()
    for before, after in pairwise(seatings):
        last = set(pairs(*before))
        met.update(pairs(*before))

        def faults(table, last=last):
            both = pairs(table)
            return both.count(frozenset([None])), sum(pair in last for pair in both), sum(met[pair] for pair in both)

        for a, b, c, d in after:
            assert faults((a, b, c, d)) <= min(faults((a, c, b, d)), faults((a, b, d, c)))
        assert all(None in pair for pair in last & set(pairs(*after))), "two people were partners twice running"


@given(st.sampled_from(ROTATIONS), st.integers(1, 6), st.randoms(use_true_random=True))
def test_of_a_pair_that_stays_one_keeps_her_chair_and_one_moves_over(rotation, tables, chance):
    for before, after in pairwise(night(4 * tables, 6, chance, rotation=rotation)):
        for old, new in zip(before, after, strict=True):
            for pair in (pair for pair in pairs(old) if pair <= set(new)):
                assert {(new.index(player) - old.index(player)) % 4 for player in pair} in ({0, 1}, {0, 3})


@pytest.mark.parametrize("people", [3, 4])
def test_at_a_single_table_the_three_pairings_come_round_in_turn(people):
    pairings = [frozenset(pairs(*seating)) for seating in night(people, 12, random.Random(0))]
    assert len(set(pairings)) == 3
    assert pairings == pairings[:3] * 4


def test_three_ghosts_at_one_table_cost_one_swap():
    before = ((0, 1, 2, 3), (4, 5, 6, 7), (8, None, None, None))
    after = fill(before, range(9), Partnerships())
    assert_everyone_has_one_seat(after, range(9))
    assert sum(where(after)[player] != table for player, table in where(before).items()) == 1


def test_a_fourth_ghost_closes_the_last_table_and_its_players_take_the_ghosts_seats():
    before = ((0, None, 2, 3), (4, 5, None, 7), (8, 9, 10, None))
    assert fill(before, [0, 2, 3, 4, 5, 7, 8, 10], Partnerships()) == ((0, 8, 2, 3), (4, 5, 10, 7))


def test_newcomers_take_ghosts_seats_before_a_table_opens():
    before = ((0, None, 2, 3),)
    assert fill(before, [0, 2, 3, 9], Partnerships()) == ((0, 9, 2, 3),)
    assert fill(before, [0, 2, 3, 9, 10, 11], Partnerships()) == ((0, 9, 2, 3), (10, 11, None, None))


def test_a_game_needs_two_people():
    assert fill((), [7], Partnerships()) == ()
