"""A night moves only as the table of stages says."""

import random
from contextlib import closing, suppress

import pytest
from pydantic import ValidationError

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
