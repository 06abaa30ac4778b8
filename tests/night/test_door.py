"""A guest who has been told her table stays there, unless the move has been named and agreed to."""

import itertools
import random
from contextlib import closing

import pytest

from bunco.arrivals import closed_up, table_changes, table_numbers
from bunco.players import Player
from hub.commands import roster, told
from hub.commands.preparing import being_prepared
from hub.commands.told import MovesError
from hub.web.views.event import signs_amiss
from plumbing import TroubleError
from tests.helpers.lone_room import LoneRoom


@pytest.fixture
def lone(tmp_path):
    with closing(LoneRoom(tmp_path / "nights.sqlite")) as made:
        yield made


def fundraiser(lone, listed, arrived=0):
    lone.do("choose_preset", preset="charity")
    names = {id_: f"Guest {id_}" for id_ in range(1, listed + 1)}
    guests = [Player(id=id_, name=name, listed_as=name, present=False, member=False) for id_, name in names.items()]
    lone.commit(roster.set_players(lone.night, guests))
    for id_ in range(1, arrived + 1):
        lone.at_check_in("check_in", id=id_, present=True)


def tables(lone):
    return table_numbers(being_prepared(lone.night).seating)


def refused(send, what, **details):
    with pytest.raises(MovesError) as refusal:
        send(what, **details)
    return [tuple(move.values()) for move in refusal.value.moves], refusal.value.yes


def test_a_move_that_a_latecomer_causes_between_rounds_is_named_first(lone):
    fundraiser(lone, 9, arrived=8)
    lone.play_round("us", "us")
    moves, yes = refused(lone.at_check_in, "check_in", id=9, present=True)
    before = lone.night.seating
    lone.at_check_in("check_in", id=9, present=True, agreed=yes)
    assert [(old, new) for _, old, new in moves] == [change[1:] for change in table_changes(before, lone.night.seating)]


def test_a_former_member_is_known_at_the_door_without_her_accents_also_on_a_double_tap(lone):
    lone.do("add_players", names="Zoë O’Neil\nPat")
    lone.do("change_player", id=1, retired=True)
    for _ in range(2):
        lone.at_check_in("walk_in", name="zoe O'Neil", namesakes=0)
    assert (len(lone.night.players), lone.night.players[1].present) == (2, True)


def test_the_first_guest_is_told_a_table_and_no_round_starts_with_her_alone(lone):
    fundraiser(lone, 8, arrived=1)
    lone.restart()
    assert tables(lone) == {1: 1}
    with pytest.raises(TroubleError, match="two people"):
        lone.ring("start")
    lone.do("even_out")
    assert tables(lone) == {1: 1}


def test_friends_open_a_table_and_those_who_come_later_fill_the_gaps(lone):
    fundraiser(lone, 12, arrived=6)
    before = tables(lone)
    lone.at_check_in("seat_together", ids=[7, 8, 9])
    lone.at_check_in("seat_together", ids=[10, 11])
    lone.at_check_in("check_in", id=12, present=True)
    assert tables(lone) == before | {7: 3, 8: 3, 9: 3, 10: 2, 11: 2, 12: 3}


def test_a_friend_who_has_a_full_table_moves_only_after_a_yes_to_that_move(lone):
    fundraiser(lone, 12, arrived=5)
    moves, yes = refused(lone.at_check_in, "seat_together", ids=[1, 11, 12])
    assert (moves, len(lone.night.present)) == ([("Guest 1", 1, 2)], 5)
    lone.at_check_in("check_in", id=6, present=True)
    moves, second_yes = refused(lone.at_check_in, "seat_together", ids=[1, 11, 12], agreed=yes)
    assert moves == [("Guest 1", 1, 3)], "another volunteer has changed what the move would be"
    lone.at_check_in("seat_together", ids=[1, 11, 12], agreed=second_yes)
    assert tables(lone) == {2: 1, 3: 1, 4: 1, 5: 2, 6: 2, 1: 3, 11: 3, 12: 3}


def test_friends_are_sent_to_no_table_that_the_hall_lacks(lone):
    fundraiser(lone, 40, arrived=7)
    lone.do("set_out_tables", tables=2)
    lone.at_check_in("check_in", id=1, present=False)
    moves, yes = refused(lone.at_check_in, "seat_together", ids=[8, 9])
    lone.at_check_in("seat_together", ids=[8, 9], agreed=yes)
    assert (len(moves), len(lone.night.tables)) == (1, 2)


@pytest.mark.parametrize("arrived", [0, 4])
def test_the_hosts_own_ticks_move_nobody_even_if_she_is_the_only_one_at_the_door(lone, arrived):
    fundraiser(lone, 9, arrived)
    for id_ in range(arrived + 1, 6):
        lone.restart()
        lone.tick(id_, True)
    assert tables(lone) == {1: 1, 2: 1, 3: 1, 4: 1, 5: 2}
    lone.tick(2, False)
    assert tables(lone) == {1: 1, 3: 1, 4: 1, 5: 2}


def test_a_door_that_only_takes_the_money_shows_the_tables_too(lone):
    lone.seat(8)
    lone.at_check_in("mark_paid", id=8, paid=True)
    before = tables(lone)
    lone.do("add_players", names="Ida")
    assert tables(lone) == before | {9: 3}


def test_a_guest_who_was_unticked_by_mistake_gets_her_own_table_back(lone):
    fundraiser(lone, 8, arrived=8)
    for id_, present in ((1, False), (7, False), (2, False), (7, True)):
        lone.at_check_in("check_in", id=id_, present=present)
    assert tables(lone)[7] == 2


@pytest.mark.parametrize("preset", ["club", "charity"])
def test_a_host_who_types_her_names_is_asked_nothing(lone, preset):
    lone.do("choose_preset", preset=preset)
    lone.seat(12, preset)
    for id_, present in ((1, False), (2, False), (3, False), (4, False), (1, True)):
        lone.tick(id_, present)
    lone.do("shuffle")
    lone.ring("start")
    assert (lone.night.phase, len(lone.night.tables), told.called_out(lone.night)) == ("playing", 3, [])


def test_the_console_asks_at_the_first_bell_and_the_hubs_own_bell_calls_the_move_out(lone):
    fundraiser(lone, 9, arrived=4)
    lone.at_check_in("seat_together", ids=[5, 6, 7, 8])
    lone.at_check_in("check_in", id=9, present=True)
    moves, _ = refused(lone.do, "ring", round=1, does="start")
    assert (moves, lone.night.phase) == ([("Guest 4", 1, 3)], "seating"), "the four friends are not parted"
    lone.room.press_bell()
    lone.restart()
    assert (lone.night.phase, told.called_out(lone.night)) == ("playing", [{"name": "Guest 4", "old": 1, "new": 3}])
    lone.ring("end")
    assert told.called_out(lone.night) == []


def test_taking_back_the_start_or_the_end_of_the_night_moves_nobody(lone):
    fundraiser(lone, 5, arrived=5)
    before = tables(lone)
    lone.do("end_night", id=lone.night.id)
    lone.do("play_on", round=1)
    assert tables(lone) == before
    lone.room.press_bell()
    lone.tick(1, False)
    before = tables(lone)
    lone.do("take_back", round=1, what="start")
    assert tables(lone) == before


def test_a_fundraiser_that_waits_keeps_its_door_and_the_clubs_night_has_none(lone):
    lone.seat(8, "club")
    fundraiser(lone, 0)
    for name in ("Ada", "Bea"):
        lone.at_check_in("walk_in", name=name, namesakes=0)
    lone.at_check_in("check_in", id=9, present=False)
    lone.do("set_out_tables", tables=25)
    told_tables, door = tables(lone), lone.night.door
    lone.do("choose_preset", preset="club")
    lone.do("shuffle")
    lone.restart()
    lone.do("choose_preset", preset="charity")
    assert (tables(lone), lone.night.door) == (told_tables, door)


def test_the_host_is_told_which_signs_to_correct_when_a_table_stays_empty(lone):
    fundraiser(lone, 20, arrived=16)
    lone.do("change_rules", group_size=2)
    lone.ring("start")
    assert signs_amiss(lone.night) == {"printed_for": 5, "right_ways": [{"number": 4, "winners": 3, "losers": 4}]}
    lone.ring("end")
    lone.type_results(*["us"] * 4)
    lone.ring("start")
    assert signs_amiss(lone.night) is None


def _any_command(lone, chance):
    ids = [player.id for player in lone.night.players.values() if not player.retired]
    one, name = chance.choice(ids), f"Walker {chance.randint(1, 6)}"
    harmless = [
        *[(lone.at_check_in, "check_in", {"id": one, "present": chance.random() < 0.75})] * 4,
        (lone.at_check_in, "walk_in", {"name": name, "namesakes": 0}),
        (lone.do, "change_player", {"id": one, "present": chance.random() < 0.6}),
        (lone.do, "change_player", {"id": one, "retired": True}),
        (lone.do, "add_players", {"names": f"Late {chance.getrandbits(16):x}a"}),
    ]
    may_ask = [
        *[(lone.at_check_in, "seat_together", {"ids": chance.sample(ids, chance.randint(2, 4))})] * 2,
        (lone.do, chance.choice(["even_out", "shuffle"]), {}),
    ]
    command = chance.choice(harmless + may_ask)
    return *command, command in may_ask


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_at_the_door_only_the_moves_that_were_agreed_to_are_made(lone, seed):
    chance, asked = random.Random(seed), 0
    fundraiser(lone, 24, arrived=1)
    for _ in range(70):
        send, what, details, may_ask = _any_command(lone, chance)
        before, agreed = lone.night.seating, []
        try:
            send(what, **details)
        except MovesError as refusal:
            assert may_ask
            assert lone.night.seating == before
            send(what, **details, agreed=refusal.yes)
            agreed, asked = refusal.moves, asked + 1
        assert told.named(lone.night, table_changes(before, lone.night.seating)) == agreed
        assert sorted(sitter for seats in lone.night.seating for sitter in seats if sitter) == lone.night.present
        assert len({tables(lone)[friend] for friend in details.get("ids", [])}) <= 1
    before = lone.night.seating
    lone.restart()
    lone.room.press_bell()
    assert told.called_out(lone.night) == told.named(lone.night, table_changes(before, lone.night.seating))
    assert asked


def test_the_first_bell_makes_the_fewest_moves_that_give_a_playable_room():
    for counts in itertools.product(range(5), repeat=4):
        if (people := sum(counts)) < 2:
            continue
        ids = itertools.count(1)
        before = tuple(tuple(next(ids) if seat < count else None for seat in range(4)) for count in counts)
        playable = [each for each in itertools.product((2, 3, 4), repeat=(people + 3) // 4) if sum(each) == people]
        fewest = min(people - sum(map(min, counts, each)) for each in playable)
        after = closed_up(before, frozenset())
        assert tuple(4 - seats.count(None) for seats in after) in playable
        assert len(table_changes(before, after)) == fewest, counts


def test_a_former_member_walks_in_as_herself_and_a_double_tap_adds_one(lone):
    lone.seat(5)
    lone.do("change_player", id=2, retired=True)
    for _ in range(2):
        lone.at_check_in("walk_in", name=lone.night.players[2].name.upper(), namesakes=0)
    lone.restart()
    assert (len(lone.night.players), lone.night.players[2].retired, tables(lone)[2]) == (5, False, 2)


def test_a_walk_in_may_have_the_old_name_of_a_renamed_guest_or_the_name_of_another(lone):
    fundraiser(lone, 2)
    lone.do("change_player", id=1, name="Bea Moss")
    for name, namesakes in (("Guest 1", 0), ("Guest 1", 0), ("Bea Moss", 1), ("Bea Moss", 1)):
        lone.at_check_in("walk_in", name=name, namesakes=namesakes)
    assert [lone.night.name(id_) for id_ in tables(lone)] == ["Guest 1", "Bea Moss (2)"]
