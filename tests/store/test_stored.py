"""What earlier releases stored must open whole. `tests/data/stored/` has a dump of each format."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bunco.stakes import PRESET_STAKES, Stakes
from hub.night import winnings
from hub.room.room import Room
from hub.store.backup import Backup
from hub.store.log import Log
from hub.store.migrations import FORMAT
from pi_node.journal import Journal
from pi_node.table import Table
from plumbing import TroubleError
from simulator.party import Clock
from tests.helpers.lists import imported
from tests.helpers.lone_room import LoneRoom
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


@pytest.mark.parametrize("dump", sorted(STORED.glob("prepared-*.sql")), ids=lambda dump: dump.stem)
def test_a_stored_next_night_opens_with_the_fundraiser_that_waits_for_it(tmp_path, dump):
    with closing(LoneRoom(restored(dump, tmp_path / "nights.sqlite"))) as room:
        room.do("new_night", id=room.night.id)
        assert (room.night.stakes.fee, room.night.stakes.carried_in, len(room.night.present)) == (12.5, 80, 8)
        room.do("open_waiting", preset="charity")
        newer = "Order #,Name,Email,Paid\n1,Linda,l@example.org,yes\n2,Ada Park,a@example.org,yes"
        assert imported(room, newer) == [("renamed", "Ada Park"), ("gone", "Bea Ortiz")]
        assert [player.name for player in room.night.players.values() if player.paid] == ["Linda", "Ada Park"]


@pytest.mark.parametrize("dump", sorted(STORED.glob("journal-*.sql")), ids=lambda dump: dump.stem)
def test_a_stored_journal_opens_with_the_throw_that_the_hub_has_not_heard_of(tmp_path, dump):
    with closing(Journal(restored(dump, tmp_path / "journal.sqlite"))) as journal:
        table = Table(journal, print, print)
        assert (table.score.us, table.score.them) == (3, 3)
        assert journal.bearings.sides_seen == (40 if dump.stem >= "journal-4" else 0)
        assert [entry.dice for entry in table.report([]).current.entries] == [(3, 3)]


def money_of_each_night(log):
    nights = [log.replay(span, lambda: 0) for span in log.spans()]
    return [(night.stakes.fee, winnings.worths(night), winnings.accounts(night).handed_on) for night in nights]


def test_a_released_night_keeps_the_stakes_that_it_was_played_for_whatever_the_presets_are_now(tmp_path, monkeypatch):
    """Its host never opened Set-up, so release 0.1.0 stored no stakes for the first night."""
    monkeypatch.setitem(PRESET_STAKES, "club", Stakes(fee=99))
    with closing(Log(restored(STORED / "season-3.sql", tmp_path / "nights.sqlite"))) as log:
        assert money_of_each_night(log) == [(10, [27, 24, 13, 10, 3, 3], 80)] * 3


def test_a_new_night_holds_all_that_it_is_played_under(tmp_path, monkeypatch):
    with closing(Log(tmp_path / "nights.sqlite")) as log, closing(Room(log, Clock())) as room:
        stakes = room.night.stakes
        monkeypatch.setitem(PRESET_STAKES, "club", Stakes(fee=99))
        assert log.replay(log.spans()[0], Clock()).stakes == stakes


def test_a_released_backup_restores_whole_and_lacks_nothing_of_the_log_that_it_was_saved_from(tmp_path):
    backup = Backup.unpacked((STORED / "backup-3.zip").read_bytes())
    backup.make_log(tmp_path / "restored")
    assert [(night.played, bool(night.facts)) for night in backup.nights] == [(True, True)] * 2 + [(False, False)]
    with closing(Log(restored(STORED / "season-3.sql", tmp_path / "log"))) as log:
        assert backup.lacks(asyncio.run(Backup.of(log))) == []
        with closing(Log(tmp_path / "restored")) as from_the_backup:
            assert money_of_each_night(from_the_backup) == money_of_each_night(log)


@pytest.mark.parametrize(
    ("spoiling", "words"),
    [
        ("PRAGMA user_version = 2", "before the first release"),
        (f"PRAGMA user_version = {FORMAT + 1}", "a newer release"),
        ("UPDATE facts SET fact = '{' WHERE kind = 'dated'", "is damaged"),
    ],
)
def test_a_log_that_cannot_be_brought_up_to_date_is_refused_and_left_as_it_was(tmp_path, spoiling, words):
    def contents():
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump()), database.execute("PRAGMA user_version").fetchone()

    path = restored(STORED / "season-3.sql", tmp_path / "nights.sqlite")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(spoiling)
    before = contents()
    with pytest.raises(TroubleError, match=words):
        Log(path)
    assert contents() == before
