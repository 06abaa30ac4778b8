"""People get their own results, whoever comes, goes or sits elsewhere."""

import random
from collections import Counter
from contextlib import closing, suppress

import pytest

from bunco.cards import credited
from bunco.model import new_token
from bunco.prizes import merits
from hub.commands import moving
from hub.night import holders
from hub.web.views.card import card
from hub.web.views.sheet import sheet
from hub.web.views.table_page import table_page
from pi_node.screen import screen
from plumbing import TroubleError
from tests.helpers.lone_room import LoneRoom

BLANK, ONE, BUNCO = [2, 3, 4], [1, 3, 4], [1, 1, 1]


def holder(room):
    return room.night.name(room.night.buncos[-1].player)


def rolls_at(room, table):
    return [roll.id for roll in room.night.sheet(1, table).score.rolls]


def test_everyone_who_is_told_to_move_is_told_her_seat_and_who_rolls_first(kit):
    (head,) = kit.seat(8, 1, first_roller="birthday")
    kit.do("change_player", id=5, birthday=[1, 2])
    kit.play_round("us", "us")
    table, seat = kit.night.places[5]
    (on_the_tv,) = [move for move in kit.board["moves"] if move["name"] == "Mei"]
    assert (table, on_the_tv["seat"], on_the_tv["is_first"]) == (1, seat, True)
    assert card(kit.hub, 1)["seat"]["first"] == "Mei"
    assert [(move.name, move.seat) for move in table_page(kit.hub, 2)["moves"] if move.first] == [
        ("Mei", seat),
        ("Deb", 1),
    ]
    shown = screen(head.station.table, None)
    assert (shown.title[1], [name for name, _ in shown.rows]) == ("Mei starts", ["★Linda", "Pat", "★Rosa", "Bev"])


def test_a_tables_display_names_the_pairs_and_who_throws_for_a_ghost(kit):
    (head,) = kit.seat(3, 1)
    kit.ring()
    head.throw(ONE, BLANK, BLANK, BLANK)
    shown = screen(head.station.table, None)
    assert (shown.teams, shown.rows[0][0]) == ((("Linda & Rosa", 1), ("Pat & Ghost", 0)), "Pat (for Ghost)")


def test_pairs_in_each_others_chairs_say_so_once_and_get_their_own_points(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(BUNCO)
    for _ in range(2):
        kit.at_table(1, "sat_differently", round=1, seen=[1, 2, 3, 4], order=[2, 1, 4, 3])
    assert head.station.table.briefing.names == ("Pat", "Linda", "Bev", "Rosa")
    kit.ring()
    kit.stop_hub()
    kit.start_hub()
    assert ([kit.night.cards[id_].wins for id_ in (1, 2, 3, 4)], holder(kit)) == ([0, 1, 0, 1], "Pat")


def test_a_leavers_bunco_at_a_paper_table_is_typed_as_hers(room):
    room.seat(4)
    room.ring()
    room.tick(2, False)
    room.do("add_players", names="Late Lil")
    room.at_table(1, "type_result", round=1, result={"winner": "us", "buncos": [0, 2, 0, 0], "leavers": [[2, 1]]})
    room.restart()
    assert room.buncos() == {"Pat": 1, "Late Lil": 2}
    with pytest.raises(TroubleError, match="people at this table have changed"):
        room.do("type_result", round=1, table=1, result={"winner": "us", "buncos": [0] * 4, "leavers": [[9, 1]]})


def test_a_leavers_throws_keep_her_name(kit):
    kit.seat(4, 0, round_ends="host")
    kit.ring()
    kit.tap(1, "bunco")
    kit.do("change_player", id=1, present=False)
    assert table_page(kit.hub, 1)["sheet"]["last"]["name"] == "Linda"
    kit.tap(1, "one")
    shown = sheet(kit.hub, 1, 1)["sheet"]
    assert [play["name"] for play in shown["plays"]] == ["Linda", "Rosa (for Ghost)"]
    assert (shown["buncos"], shown["leavers"]) == ((0, 0, 0, 0), [{"id": 1, "name": "Linda", "buncos": 1}])


@pytest.mark.parametrize("was_away", [False, True])
def test_someone_unticked_by_mistake_has_her_round_and_her_bunco_back(room, was_away):
    room.seat(8)
    room.ring()
    room.tick(5, False)
    room.tap(2, "bunco")
    room.ring()
    room.type_results("us", "us")
    room.tick(5, True, was_away=was_away)
    room.restart()
    assert (room.night.card_of(5).rounds, room.buncos()) == (({}, {"Zoë": 1}) if was_away else ({1: True}, {"Mei": 1}))
    assert (room.night.places[5].table, moving.move_again(room.night, 2)) == (1, [])


def test_a_slip_of_the_hosts_does_not_undo_an_absence_that_was_real(room):
    room.seat(4)
    room.ring()
    room.do("add_players", names="Wanda")
    room.tick(1, False)
    room.tap(1, "bunco")
    room.tick(1, True, was_away=True)
    room.tick(1, False)
    room.tick(1, True)
    assert (room.buncos(), room.night.seating) == ({"Wanda": 1}, ((5, 2, 3, 4),))


def test_throws_that_waited_go_to_whoever_sat_there_when_they_were_made(kit):
    (head,) = kit.seat(8, 1, round_ends="host")
    kit.ring()
    kit.tap(2)
    kit.room.is_paired = lambda _device: False
    kit.tables.remove(head)
    head.throw(BUNCO)
    head.station.step(kit.clock)
    kit.wait(10)
    kit.do("add_players", names="Wanda\nYvette")
    for leaver in (1, 5):
        kit.do("change_player", id=leaver, present=False)
    kit.wait(10)
    kit.room.is_paired = lambda _device: True
    kit.tables.append(head)
    kit.wait(2)
    for age_s in (20, 5):
        kit.at_table(2, "throw", lease=kit.night.tables[1].lease, id=f"age-{age_s}", call="bunco", age_s=age_s)
    kit.stop_hub()
    kit.start_hub()
    assert [kit.night.name(bunco.player) for bunco in kit.night.buncos] == ["Linda", "Mei", "Yvette"]


def test_whoever_was_chosen_to_roll_first_still_does_from_another_seat(room):
    room.seat(4)
    room.do("set_roller", round=1, table=1, id="bev", seat=4)
    room.do("sat_differently", round=1, table=1, seen=[1, 2, 3, 4], order=[1, 4, 3, 2])
    assert room.night.tables[0].score.roller == 2


def test_a_waiting_guest_takes_a_seat_that_comes_free_and_the_host_is_asked_before_she_loses_it(kit):
    kit.seat(4, 0)
    kit.ring()
    kit.do("add_players", names="Waiting Wanda")
    kit.do("change_player", id=2, present=False)
    assert (kit.night.seating, kit.console["ask_if_away"]) == (((1, 5, 3, 4),), [2])
    kit.do("change_player", id=2, present=True, was_away=True)
    assert kit.night.seating == ((1, 5, 3, 4),)


@pytest.mark.parametrize("at_the_end", [False, True])
def test_an_inserted_bunco_has_the_time_and_the_roller_of_its_place(room, at_the_end):
    room.seat(8, round_ends="host")
    room.ring()
    room.tap(1, "one", "one")
    room.tick(1, False)
    room.do("add_players", names="Late Lil")
    room.tap(2, "bunco")
    before = None if at_the_end else rolls_at(room, 1)[1]
    room.do("insert", round=1, table=1, id="missed", before=before, call="bunco", shift=False)
    room.restart()
    assert (room.buncos(), holder(room)) == ({"Linda": 1, "Mei": 1}, "Mei")


def test_the_hosts_word_on_the_clothespin_outlasts_a_correction_to_another_throw(room):
    room.seat(8, round_ends="host")
    room.ring()
    room.tap(1, "one", "bunco")
    room.tap(2, "bunco")
    room.do("name_holder", end="clothespin", player=1)
    room.do("void", round=1, table=1, id="v", entry=rolls_at(room, 1)[0])
    assert holders.clothespin(room.night) == 1


def test_a_typed_winner_that_contradicts_the_sheet_takes_its_points_away(room):
    room.seat(4)
    room.ring()
    room.tap(1, "triple", "triple")
    room.ring()
    room.type_results("them")
    room.restart()
    assert ([card.points for card in room.night.cards.values()], room.night.sheet(1, 1).points) == ([0] * 4, None)
    assert room.night.sheet(1, 1).outcome.unrecorded == ("points", "throws")


def test_a_round_in_which_the_night_is_ended_bars_nobody_from_the_booby_and_takes_only_buncos(room):
    room.seat(4)
    room.ring()
    room.ring()
    room.type_results("us")
    room.tick(2, False)
    room.ring()
    room.do("end_night", id=room.night.id)
    with pytest.raises(TroubleError, match="nobody wins it"):
        room.type_results("us")
    room.do("type_buncos", round=2, table=1, counts={"seats": [1, 0, 0, 0]})
    room.restart()
    assert (merits("booby", room.night.cards)[2], room.buncos()) == (0, {"Linda": 1})
    room.do("play_on", round=2)
    room.tap(1, "bunco")
    assert room.buncos() == {"Linda": 2}


class TwoRooms:
    """One evening, told to two hubs. The first is told the truth, and the second slips that are put right later."""

    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.true, self.told = LoneRoom(folder / f"true-{seed}"), LoneRoom(folder / f"told-{seed}")
        self.buncos, self.holder = Counter(), None
        self.to_put_right, self.seats_in_doubt = [], set()
        people = self.chance.randint(6, 14)
        self.both(lambda room: room.seat(people, round_ends="host", rotation=["ladder", "circle"][seed % 2]))

    def both(self, act):
        for room in (self.true, self.told):
            act(room)

    def close(self):
        self.both(LoneRoom.close)

    def any_table(self):
        return self.chance.choice(self.true.night.tables)

    def throw(self):
        table, call = self.any_table(), self.chance.choice(["blank", "blank", "one", "triple", "bunco"])
        thrower = credited(table.seats, table.score.roller)
        if call == "bunco" and thrower:
            self.buncos[thrower] += 1
            self.holder = thrower
        if call != "bunco" or self.chance.random() < 0.5:
            self.both(lambda room: room.tap(table.number, call))
            return
        self.true.tap(table.number, call)
        self.both(lambda room: room.tap(table.number, "one"))
        next_throw = self.told.night.table(table.number).score.rolls[-1].id
        missed = {"round": table.round, "table": table.number, "before": next_throw, "call": call, "shift": False}
        self.to_put_right.append(lambda: self.told.do("insert", id=new_token(), **missed))

    def come_or_go(self):
        if self.seats_in_doubt:
            return
        present, name = (
            self.true.night.present,
            f"Guest {'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[len(self.true.night.players) % 26]}",
        )
        if len(present) > 6 and self.chance.random() < 0.5:
            leaver = self.chance.choice(present)
            self.both(lambda room: room.tick(leaver, False))
        elif len(self.true.night.players) < 26:
            self.both(lambda room: room.do("add_players", names=name))

    def untick_by_mistake(self):
        if self.seats_in_doubt:
            return
        player = self.chance.choice(list(self.true.night.places))
        if player in self.true.night.present:
            self.told.tick(player, False)
            self.put_right_later(player, lambda: self.told.tick(player, True))

    def take_the_wrong_chairs(self):
        table = self.any_table()
        one, other = self.chance.sample([1, 2, 3, 4], 2)
        order = [{one: other, other: one}.get(seat, seat) for seat in (1, 2, 3, 4)]
        with suppress(TroubleError):  # two ghosts would be partners
            sitters = [table.seats[seat - 1] for seat in (one, other)]
            self.told.do(
                "swap", round=table.round, places=[(table.number, one), (table.number, other)], sitters=sitters
            )
            at = {"round": table.round, "table": table.number, "seen": self.told.night.table(table.number).seats}
            self.put_right_later("chairs", lambda: self.told.do("sat_differently", order=order, **at))

    def put_right_later(self, doubt, act):
        self.seats_in_doubt.add(doubt)
        self.to_put_right.append(lambda: (act(), self.seats_in_doubt.discard(doubt)))

    def put_one_right(self):
        if self.to_put_right:
            self.to_put_right.pop(self.chance.randrange(len(self.to_put_right)))()

    def play_round(self):
        if self.chance.random() < 0.4:
            self.take_the_wrong_chairs()
        self.both(LoneRoom.ring)
        steps = [self.throw] * 8 + [self.come_or_go, self.untick_by_mistake, self.put_one_right]
        for _ in range(30):
            self.chance.choice(steps)()
        self.both(LoneRoom.ring)
        self.both(lambda room: room.do("go_on", round=room.night.round))
        while self.to_put_right:
            self.put_one_right()
        self.told.do("move_again", round=self.told.night.round)
        if self.chance.random() < 0.3:
            self.told.restart()


def results(room):
    cards = {id_: (card.rounds, len(card.buncos), card.points, card.triples) for id_, card in room.night.cards.items()}
    return cards, room.night.seating


@pytest.mark.parametrize("seed", range(10))
def test_slips_that_are_put_right_leave_everyone_the_results_and_the_seat_that_she_earned(tmp_path, seed):
    with closing(TwoRooms(tmp_path, seed)) as evening:
        for _ in range(4):
            evening.play_round()
            assert results(evening.told) == results(evening.true)
            buncos = [bunco.player for bunco in evening.told.night.buncos]
            assert (Counter(buncos), buncos[-1] if buncos else None) == (evening.buncos, evening.holder)
