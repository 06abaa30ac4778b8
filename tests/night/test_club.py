"""Merging two entries of a club's roster, separating them again, and ending a rota."""

import asyncio
import json
import random
from contextlib import closing

import pytest

from hub.commands import catalogue, club
from hub.commands.preparing import being_prepared
from hub.night.club import hosts
from hub.reports import roster_past
from hub.reports.history import History
from hub.reports.season import Season
from plumbing import TroubleError
from tests.helpers.lone_room import LoneRoom
from tests.helpers.places import DATA
from tests.store.test_stored import restored

LINDA, PAT, ROSA, BEV, LIL, LILIAN = range(1, 7)


class Club(LoneRoom):
    def merge(self, id_, into):
        history = asyncio.run(roster_past.attendances(History(self.room)))
        body = json.dumps({"do": "merge", "id": id_, "into": into})
        self.commit(catalogue.MERGE.decide(body, self.night, history))

    def separate(self, id_):
        earlier = asyncio.run(roster_past.earlier_merge(self.room, id_))
        self.commit(catalogue.SEPARATE.decide(json.dumps({"do": "separate", "id": id_}), self.night, earlier))

    def merge_as_release_0_1_0_did(self, id_, into):
        self.commit(club.merge(self.night, [], id=id_, into=into))

    def play_a_night(self, day, *present):
        self.do("set_day", day=day)
        for id_, player in self.night.players.items():
            if not player.retired:
                self.tick(id_, id_ in present)
        self.play_round(*["us"] * len(self.night.tables))
        self.next_night()

    def next_night(self):
        self.do("end_night", id=self.night.id)
        self.do("new_night", id=self.night.id)

    def season(self):
        table = Season(asyncio.run(History(self.room).evenings()), being_prepared(self.night), None).table()
        return {row["name"]: (row["nights"], row["wins"] + row["losses"]) for row in table}


@pytest.fixture
def lone(tmp_path):
    with closing(Club(tmp_path / "nights.sqlite")) as made:
        made.seat(4)
        for name in ("Lil", "Lilian"):
            made.do("add_players", names=name)
        yield made


def test_two_who_played_in_one_night_are_two_people_even_through_another_entry(lone):
    lone.play_a_night("2027-01-14", LINDA, PAT, LIL)
    lone.play_a_night("2027-02-11", ROSA, BEV, LILIAN)
    lone.restart()
    with pytest.raises(TroubleError, match="Linda and Pat both played on January 14, 2027, so they are two people"):
        lone.merge(LINDA, PAT)
    lone.merge(LIL, LILIAN)
    with pytest.raises(TroubleError, match="Lilian and Pat both played on January 14"):
        lone.merge(LILIAN, PAT)
    assert lone.season()["Lilian"] == (2, 2)


def test_so_are_two_who_have_played_tonight(lone):
    lone.ring("start")
    with pytest.raises(TroubleError, match="both played tonight"):
        lone.merge(LINDA, PAT)


def test_so_are_two_who_played_under_release_0_1_0(tmp_path):
    with closing(Club(restored(DATA / "stored/season-3.sql", tmp_path / "nights.sqlite"))) as old:
        old.next_night()
        with pytest.raises(TroubleError, match="two people"):
            old.merge(1, 2)


@pytest.mark.parametrize(("gone", "into"), [(LIL, LILIAN), (LILIAN, LIL)])
@pytest.mark.parametrize("lilian_is_here", [False, True])
def test_separating_on_the_same_night_leaves_the_roster_as_it_was(lone, gone, into, lilian_is_here):
    lone.do("change_player", id=LIL, paid=True, birthday=[3, 9], member=False)
    lone.tick(LILIAN, lilian_is_here)
    before = lone.night.players
    lone.merge(gone, into)
    lone.restart()
    (went,) = (id_ for id_, player in lone.night.players.items() if player.same_as)
    for _ in range(2):
        lone.separate(went)
    assert (lone.night.players, sorted(lone.night.places)) == (before, lone.night.present)


@pytest.mark.parametrize("pat_is_expected", [True, False])
def test_a_wrong_merge_of_release_0_1_0_is_mended_two_nights_later(lone, pat_is_expected):
    lone.play_a_night("2027-01-14", LINDA, PAT, ROSA, BEV)
    lone.tick(PAT, pat_is_expected)
    lone.merge_as_release_0_1_0_did(LINDA, PAT)
    for day in ("2027-02-11", "2027-03-11"):
        lone.play_a_night(day, ROSA, BEV)
    assert lone.season()["Pat"] == (1, 2), "two results from one round"
    lone.restart()
    lone.separate(LINDA if pat_is_expected else PAT)
    assert lone.season() == {"Linda": (1, 1), "Pat": (1, 1), "Rosa": (3, 3), "Bev": (3, 3)}
    assert [lone.night.name(id_) for id_ in (LINDA, PAT)] == ["Linda", "Pat"]


def test_a_name_that_the_host_gave_after_the_merge_stays(lone):
    lone.merge(LIL, LILIAN)
    lone.do("change_player", id=LILIAN, name="Lilian Moss")
    lone.separate(LIL)
    assert [lone.night.name(id_) for id_ in (LIL, LILIAN)] == ["Lil", "Lilian Moss"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_merged_and_separated_nobody_has_two_results_in_one_round(lone, seed):
    chance, merges = random.Random(seed), 0
    for month in range(1, 5):
        listed = [id_ for id_, player in lone.night.players.items() if not player.retired]
        lone.play_a_night(f"2027-0{month}-11", *chance.sample(listed, 2))
        for _ in range(8):
            one, other = chance.sample(range(1, 7), 2)
            try:
                lone.merge(one, other)
                merges += 1
            except TroubleError:
                lone.separate(one)
        season = lone.season().values()
        assert all(nights == results for nights, results in season)
        assert sum(results for _, results in season) == 2 * month
    assert merges


def test_an_ended_rota_comes_back_on_a_later_night_as_if_it_had_gone_on(lone):
    lone.do("set_day", day="2027-01-14")
    lone.do("set_rota", order=[ROSA, LINDA, BEV, PAT])
    for _ in range(2):
        lone.do("set_rota", order=None)
    lone.play_a_night("2027-01-14", LINDA, PAT)
    lone.do("set_day", day="2027-02-11")
    lone.restart()
    assert hosts(lone.night) == []
    lone.do("resume_rota")
    assert hosts(lone.night)[:3] == [LINDA, BEV, PAT]
