"""Whatever the hub accepts, a restart can read back."""

import math
import random
import sqlite3
from contextlib import closing, suppress

import pytest
from pydantic import ValidationError

from bunco.money import MAX_MONEY
from bunco.players import Player
from bunco.sheet import Roll
from hub.commands import setup
from hub.night import facts
from hub.room.room import Room
from hub.room.safekeeping import open_room
from hub.store.log import Log, UnfitError
from plumbing import TroubleError
from simulator.party import NAMES, Clock
from tests.helpers.anything import any_host_command
from tests.helpers.host import AtTheRoom
from tests.store.test_stored import STORED, restored


def test_twelve_fees_of_a_million_are_the_next_nights_kitty_also_after_a_restart(kit):
    kit.seat(12, 0, "club")
    for nights in (1, 2):
        kit.do("change_stakes", fee=1_000_000, prizes=[])
        for id_ in list(kit.night.players)[:12]:
            kit.do("change_player", id=id_, paid=True)
        kit.do("end_night", id=kit.night.id)
        kit.do("new_night", id=kit.night.id)
        kit.stop_hub()
        kit.start_hub()
        assert (kit.console["setup"]["stakes"].carried_in, kit.hub.safekeeping.troubles) == (nights * 12_000_000, ())


def test_a_released_hub_that_was_stuck_on_such_a_kitty_opens_with_it(tmp_path):
    path = restored(STORED / "season-3.sql", tmp_path / "nights.sqlite")
    with closing(sqlite3.connect(path)) as database, database:
        latest = "SELECT max(seq) FROM facts WHERE kind = 'stakes'"
        database.execute(f"UPDATE facts SET fact = json_set(fact, '$.stakes.carried_in', 12e6) WHERE seq = ({latest})")
    with open_room(tmp_path, Clock()) as room:
        assert (room.night.stakes.carried_in, len(room.record.spans())) == (12_000_000, 3)
    assert not list(tmp_path.glob("damaged-*"))


def unfit_facts(night):
    """What a careless command might make. Each comes after a good fact, which must be taken back with it."""
    roll, opened = Roll(seat=1, dice=(1, 1, 1)), setup.first_night()[0]
    return [
        [facts.StakesChosen(stakes=night.stakes.model_copy(update={"fee": -1}))],
        [facts.StakesChosen(stakes=night.stakes.model_copy(update={"goal": math.nan}))],
        [facts.PlayersSet(players=(Player(id=99, name="A").model_copy(update={"name": "\ud800"}),))],
        [facts.PlayersSet(players=(Player(id=99, name="A").model_copy(update={"name": "A" * 41}),))],
        [facts.Entered(round=night.round, table=200, entries=(roll,))],
        [facts.Entered.model_construct(round=0, table=1, entries=(roll,))],
        [facts.Entered(round=1, table=1, entries=(roll.model_copy(update={"id": "no spaces"}),))],
        [facts.Leased(table=200, device=None, lease="a")],
        [facts.Seated(round=night.round + 1, seating=((901, 902, 903, 904),))],
        [opened, facts.Seated(round=1, seating=((901, 902, 903, 904),))],
    ]


def all_of(night):
    return night.id, night.revision, night.stage, night.stakes, night.players, night.seating, night.cards


@pytest.mark.parametrize("seed", range(3))
def test_no_command_and_no_fact_however_made_is_stored_unless_it_replays(tmp_path, seed):
    chance, clock, refused = random.Random(seed), Clock(), 0
    with closing(Log(tmp_path / "nights")) as log, closing(Room(log, clock)) as room:
        log.database.execute("PRAGMA synchronous = OFF")
        host = AtTheRoom(room)
        host.do("add_players", names="\n".join(NAMES[:12]))
        for _ in range(120):
            clock.now_s += 6
            command = any_host_command(room.night, chance)
            if command["do"] == "change_stakes":
                command["fee"] = MAX_MONEY
                host.do("all_have_paid")
            with suppress(TroubleError, ValidationError):
                host.do(command.pop("do"), **command)
            if chance.random() < 0.3:
                before, good = all_of(room.night), facts.PlayersSet(players=(Player(id=98, name="Good"),))
                with pytest.raises(UnfitError, match="nothing was changed"):
                    room.commit([good, *chance.choice(unfit_facts(room.night))])
                assert all_of(room.night) == before
                refused += 1
            assert all_of(log.replay(log.spans()[-1], clock)) == all_of(room.night)
        assert (refused > 20, log.damage) == (True, None)
