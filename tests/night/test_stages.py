"""A night moves only as the table of stages says, and one whose prizes are given is closed."""

import random
from contextlib import closing, suppress

import pytest
from pydantic import ValidationError

from hub.commands.closed_night import ClosedError
from hub.night import applying, winnings
from hub.night.stages import TABLE, Stage
from hub.room.room import Room
from hub.store.log import Log
from plumbing import TroubleError
from simulator.party import Clock
from tests.helpers.anything import GUESTS, any_host_command
from tests.helpers.host import AtTheRoom


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def host(tmp_path, clock):
    with closing(Log(tmp_path / "nights")) as log, closing(Room(log, clock)) as room:
        log.database.execute("PRAGMA synchronous = OFF")
        host = AtTheRoom(room)
        host.do("add_players", names="\n".join(GUESTS[:8]))
        yield host


def test_any_commands_make_every_move_of_the_table_and_only_from_a_stage_that_allows_it(host, clock, monkeypatch):
    def note_move(night, act):
        if night is host.night and not night.ended:  # playing on goes back to where the night was
            assert night.may(act), (night.stage, act)
            made.add(act)
        move_on(night, act)

    chance, made, met, move_on = random.Random(1), set(), set(), applying._move_on
    monkeypatch.setattr(applying, "_move_on", note_move)
    for _ in range(4000):
        clock.now_s += 6
        summons = winnings.summons(host.night)
        command = any_host_command(host.night, chance, summons.id if summons else "none")
        with suppress(TroubleError, ValidationError):
            host.do(command.pop("do"), **command)
        met.add(host.night.stage)
    assert made == {act for act, row in TABLE.items() if row.leads_to}
    assert met == set(Stage) - {Stage.SCORED}


@pytest.fixture
def closed(host, clock):
    """Linda has the only prize, and everyone has paid 10."""
    host.do("change_stakes", prizes=[{"kind": "buncos", "name": "Most Buncos", "share": 1}])
    host.do("all_have_paid")
    host.do("ring", round=1, does="start")
    host.tap(1, "bunco")
    host.do("end_night", id=host.night.id)
    host.do("reveal", count=0)
    assert host.night.stage is Stage.CEREMONY
    host.do("reveal", count=1)
    assert host.night.stage is Stage.CLOSED
    return host


@pytest.mark.parametrize(
    ("what", "details"),
    [
        ("change_stakes", {"fee": 15}),
        ("choose_preset", {"preset": "charity"}),
        ("change_rules", {"goal": 25}),
        ("change_look", {"title": "April"}),
        ("add_players", {"names": "Newcomer"}),
        ("change_player", {"id": 2, "present": False}),
    ],
)
def test_a_closed_night_is_set_up_anew_only_when_the_host_means_it(closed, what, details):
    before = closed.night.revision
    with pytest.raises(ClosedError):
        closed.do(what, **details)
    assert closed.night.revision == before
    closed.do(what, **details, correcting=True)
    assert closed.night.revision > before


def test_a_volunteer_cannot_correct_a_closed_night(closed):
    with pytest.raises(ClosedError):
        closed.at_check_in("walk_in", name="Early Bird", namesakes=0, correcting=True)


def test_what_belongs_to_the_days_after_a_night_needs_no_second_thought(closed):
    closed.do("change_player", id=2, paid=False)
    closed.do("change_stakes", next_host=3, donations=5)
    closed.do("type_buncos", round=1, table=2, counts={"seats": [2, 0, 0, 0]})
    assert (winnings.accounts(closed.night).fees, [*winnings.disputed(closed.night).values()]) == (70, [5])
    closed.do("new_night", id=closed.night.id)
    closed.do("change_stakes", fee=15)
    assert (closed.night.stage, closed.night.stakes.carried_in) == (Stage.GATHERING, 70)
