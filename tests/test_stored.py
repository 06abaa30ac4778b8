"""What earlier releases stored must open whole. `stored/` has a dump of each format."""

import sqlite3
from contextlib import closing

import pytest

from hub.room.room import Room
from hub.store.log import Log
from pi_node.journal import Journal
from pi_node.table import Table
from simulator.party import Clock
from tests.helpers.places import DATA

STORED = DATA / "stored"


def restored(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    return path


@pytest.mark.parametrize("dump", sorted(STORED.glob("nights-*.sql")), ids=lambda dump: dump.stem)
def test_a_stored_night_opens_and_goes_on(tmp_path, dump):
    with closing(Log(restored(dump, tmp_path / "nights.sqlite"))) as log, closing(Room(log, clock := Clock())) as room:
        night = room.night
        assert {night.name(id_): (card.wins, card.losses, len(card.buncos)) for id_, card in night.cards.items()} == {
            "Linda": (1, 1, 1),
            "Pat": (2, 0, 2),
            "Rosa": (0, 2, 0),
            "Bev": (1, 1, 0),
            "Zoë": (1, 1, 0),
            "李娜": (1, 1, 0),
            "O'Neil": (0, 2, 0),
        }
        assert (night.round, night.last_round, [table.points for table in night.tables]) == (3, 4, [(3, 0), (3, 1)])
        clock.now_s += 60
        room.press_bell()
        assert night.phase == "finishing"


@pytest.mark.parametrize("dump", sorted(STORED.glob("journal-*.sql")), ids=lambda dump: dump.stem)
def test_a_stored_journal_opens_with_the_throw_that_the_hub_has_not_heard_of(tmp_path, dump):
    with closing(Journal(restored(dump, tmp_path / "journal.sqlite"))) as journal:
        table = Table(journal, print, print)
        assert (table.score.us, table.score.them) == (3, 3)
        assert [entry.dice for entry in table.report([]).current.entries] == [(3, 3)]
