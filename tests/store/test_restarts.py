"""Things get unplugged, and no score changes."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from bunco.messages import SILENCE_S
from bunco.sheet import Result
from hub.commands import corrections, scorers
from hub.store.backup import Backup
from hub.store.log import Log
from plumbing import TroubleError
from plumbing.gpio import POWER_OFF_S
from plumbing.pins import PINS
from tests.helpers.kit import TablePi
from tests.helpers.programs import until

BLANK, ONE, BUNCO = [2, 3, 4], [1, 3, 4], [1, 1, 1]


def test_the_hub_resumes_the_night_without_a_sound(kit):
    _, second = kit.seat(8, 2, "club")
    kit.ring()
    second.throw(BUNCO, ONE)
    kit.wait(65)
    second.throw([2, 2])
    before = kit.board
    kit.stop_hub()
    kit.clock.now_s -= 5000  # a monotonic clock starts anywhere after a reboot
    for table in kit.tables:
        table.switch_off()
    kit.start_hub()
    after = kit.board
    assert after["now"]["minutes_left"] == before["now"]["minutes_left"] == 119
    assert (after["standings"], after["table-2"]["points"]) == (before["standings"], (22, 0))
    assert (kit.blasts(), after["bunco"]) == (0, None)


def test_a_table_restarts_and_takes_the_dice_in_its_tray_as_counted(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(BLANK, ONE)
    head.switch_off()
    head.switch_on()
    head.film(head.thrower.wait(1.5))
    assert (kit.night.tables[0].points, head.lit) == ((0, 1), [2])
    head.throw(ONE)
    assert kit.night.tables[0].points == (0, 2)


def test_without_the_hub_a_table_finishes_alone_and_reports_later(kit):
    _, second = kit.seat(8, 2, "club")
    kit.ring()
    kit.stop_hub()
    second.throw(BLANK, ONE)
    second.press("bell")
    second.switch_off()
    second.switch_on()
    second.throw([1, 1])
    assert (second.score.them, second.score.winner) == (1, "them")
    kit.start_hub()
    assert (kit.night.tables[1].points, kit.night.tables[1].winner) == ((0, 1), "them")


def test_a_table_that_comes_back_after_the_move_still_hands_in_its_buncos(kit):
    _, second = kit.seat(8, 2)
    kit.ring()
    kit.stop_hub()
    second.throw(BUNCO)
    second.switch_off()
    kit.start_hub()
    kit.ring()
    assert kit.board["table-2"]["scorer"] == "away"
    for table in (1, 2):
        kit.commit(corrections.type_result(kit.night, 1, table, Result(winner="us")))
    second.switch_on()
    kit.settle(0.3)
    assert (kit.night.round, len(kit.night.cards[5].buncos), kit.hub.room.celebration) == (2, 1, None)
    assert second.station.table.report([]).late == ()


def test_a_replaced_table_comes_back_as_a_spare_and_its_old_entries_are_refused(kit):
    old, spare = kit.seat(4, 2)
    kit.ring()
    old.throw(ONE)
    kit.stop_hub()
    old.throw([1, 1, 5])
    old.switch_off()
    kit.start_hub()
    kit.commit(scorers.number_device(kit.night, "table-2", 1))
    spare.throw(ONE)
    old.switch_on()
    kit.settle(0.3)
    assert (kit.night.tables[0].points, old.station.table.briefing) == ((2, 0), None)


def test_a_hub_whose_card_lost_its_last_writes_is_put_right_by_the_table(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    kit.stop_hub()
    database = kit.settings.data / "nights.sqlite"
    shutil.copy(database, kit.folder / "older")
    kit.start_hub()
    head.throw(ONE, ONE, BLANK)
    kit.stop_hub()
    shutil.copy(kit.folder / "older", database)
    kit.start_hub()
    kit.ring()
    kit.wait(1)
    assert (kit.night.rounds[0][0].points, kit.night.round) == ((2, 0), 2)


def test_a_hub_that_cannot_save_says_so_and_catches_up_later(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    database = kit.hub.room.record.database
    database.execute("PRAGMA query_only = ON")
    kit.ring()
    assert kit.night.phase == "playing"
    assert "cannot save" in kit.console["troubles"][0]["words"]
    database.execute("PRAGMA query_only = OFF")
    head.throw(ONE)
    assert (kit.night.tables[0].points, kit.hub.room.trouble) == ((1, 0), None)


def test_a_table_that_cannot_save_shows_no_points_and_tells_the_host(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.station._journal._database.execute("PRAGMA query_only = ON")
    head.throw(ONE)
    kit.settle(0.1)
    assert head.score.us == 0
    assert "Cannot save" in kit.console["devices"][0]["troubles"][0]


def test_a_database_that_is_damaged_or_from_a_newer_release_is_refused_untouched(tmp_path):
    newer, damaged = tmp_path / "newer", tmp_path / "damaged"
    with closing(sqlite3.connect(newer)) as database:
        database.execute("PRAGMA user_version = 99")
    damaged.write_bytes(b"not a database" * 100)
    for path, cause in ((newer, "newer release"), (damaged, "not a database")):
        before = path.read_bytes()
        with pytest.raises(TroubleError, match=cause):
            Log(path)
        assert path.read_bytes() == before


def test_a_table_finds_the_hub_by_name_when_its_address_has_changed(kit):
    kit.seat(4, 0)
    kit.tables.append(TablePi(kit, replace(kit.hub.pair().login, host="127.0.0.9", name="localhost")))
    kit.settle()
    assert kit.tables[0].station.table.briefing.table == 1


def test_holding_buttons_switches_off_and_changes_no_score(kit):
    head, second = kit.seat(8, 2)
    kit.ring()
    head.throw([1, 2, 3])
    held = [head.pins.pin(PINS.table_undo), head.pins.pin(PINS.table_pass), second.pins.pin(PINS.table_bell)]
    for pin in held:
        pin.drive_low()
    time.sleep(POWER_OFF_S)
    until(lambda: kit.settle() or kit.switched_off)
    for pin in held:
        pin.drive_high()
    kit.settle(0.05)
    assert (kit.switched_off, len(kit.night.tables[0].entries)) == (["table-1"], 1)
    assert not second.station.wants_pairing, "the hub is there, so a leaning elbow must not unpair it"

    kit.pins.pin(PINS.hub_code).drive_low()
    until(lambda: kit.settle(0.01) or "hub" in kit.switched_off)
    kit.settle(0.1)
    assert sorted(kit.switched_off) == ["hub", "table-1", "table-2"]


def test_the_tables_go_on_hearing_a_hub_that_has_restored_an_older_backup(kit, tmp_path):
    (head,) = kit.seat(4, 1)
    asyncio.run(Backup.of(kit.room.record)).make_log(tmp_path / "older")
    kit.wait(30)
    kit.ring()
    kit.room.restore(tmp_path / "older")
    kit.wait(2 * SILENCE_S)
    assert (head.station.hub_is_there, head.station.table.briefing.phase) == (True, "seating")
