"""Bad networks, killed processes and failing disks change no score."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from bunco.sheet import MAX_ENTRIES
from hub.commands import scorers, taps
from hub.night import facts
from hub.store.backup import Backup
from pi_node.journal import Journal
from plumbing import VERSION
from tests.faults.kills import kill_often
from tests.faults.nights import bad_night
from tests.helpers.phone import Phone
from tests.helpers.programs import BROKERS_IF_LONG, RunningHub, command, free_port, until

ONE, BLANK = [1, 3, 4], [2, 3, 4]


@pytest.mark.parametrize("first_seed", [0, 10])
def test_every_confirmed_throw_of_a_bad_night_is_in_the_record_once(first_seed):
    assert sum(bad_night(seed)["throws"] for seed in range(first_seed, first_seed + 10)) > 300


def test_bad_nights_fail_without_the_lease(monkeypatch):
    def enter_whatever_the_lease(night, device, written, _ages_s):
        table = night.leases.get(written.lease) or night.table_of(device)
        new = tuple(entry for entry in written.entries if table and entry.id not in table.lines)
        return [facts.Entered(round=table.round, table=table.number, entries=new)] if new else []

    monkeypatch.setattr(scorers, "enter", enter_whatever_the_lease)
    with pytest.raises(AssertionError, match="a replaced scorer's throw was taken"):
        for seed in range(60):
            bad_night(seed)


@pytest.mark.parametrize(
    ("module", "guard", "broken", "fault"),
    [
        pytest.param(taps, "_is_in_doubt", lambda *_: False, "a tap landed in another round", marks=pytest.mark.long),
        (taps, "_held", lambda *_: [], "a tap was lost"),
        (scorers, "is_a_copy", lambda *_, **__: False, "a copy's throw was taken"),
        (scorers, "_leases_that_differ", lambda *_: [], "a throw was lost|a replaced scorer's"),
    ],
)
def test_bad_nights_fail_without_each_guard(monkeypatch, module, guard, broken, fault):
    monkeypatch.setattr(module, guard, broken)
    with pytest.raises(AssertionError, match=fault):
        for seed in range(2000):  # the first guard matters in only about one night in a hundred
            bad_night(seed)


def test_bad_nights_fail_without_the_journal(monkeypatch):
    monkeypatch.setattr(
        Journal, "add", lambda journal, lease, entry: journal.entries.setdefault(lease, []).append(entry)
    )
    with pytest.raises(AssertionError, match="a throw was lost"):
        for seed in range(60):
            bad_night(seed)


@pytest.mark.parametrize("broker", BROKERS_IF_LONG)
def test_killing_hub_table_or_broker_loses_nothing_and_play_resumes(tmp_path, broker):
    result = kill_often(tmp_path, 3, broker)
    assert (result["lost"], result["doubled"]) == (0, 0)
    assert result["throws"] > 10


def test_a_journal_torn_by_a_power_cut_keeps_every_whole_entry(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    kit.stop_hub()
    head.throw(ONE, ONE, ONE)
    folder = kit.folder / "table-1"
    shutil.copytree(folder, kit.folder / "at-the-cut")
    head.switch_off()
    shutil.copytree(kit.folder / "at-the-cut", folder, dirs_exist_ok=True)
    os.truncate(folder / "journal.sqlite-wal", (folder / "journal.sqlite-wal").stat().st_size - 1000)
    head.switch_on()
    kit.start_hub()
    assert kit.night.tables[0].points == (2, 0)


def test_a_damaged_journal_is_kept_aside_and_the_table_plays_on_and_says_so(kit):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(ONE)
    head.switch_off()
    journal = kit.folder / "table-1" / "journal.sqlite"
    journal.write_bytes(damaged := journal.read_bytes()[:4096] + b"\xff" * 8192)
    head.switch_on()
    kit.settle(0.1)
    assert "journal was damaged" in kit.console["devices"][0]["troubles"][0]
    assert journal.with_name("damaged-1-journal.sqlite").read_bytes() == damaged
    head.throw(ONE)
    assert (kit.night.tables[0].points, kit.console["devices"][0]["troubles"]) == ((2, 0), [])


@pytest.mark.parametrize(
    ("file", "points"), [("journal.sqlite", 4), pytest.param("journal.sqlite-wal", 1, marks=pytest.mark.long)]
)
def test_a_journal_that_lost_a_file_says_so_and_hands_in_what_is_left(kit, file, points):
    (head,) = kit.seat(4, 1)
    kit.ring()
    head.throw(ONE)
    kit.stop_hub()
    head.throw(ONE, ONE, ONE)
    folder = kit.folder / "table-1"
    shutil.copytree(folder, kit.folder / "at-the-cut")
    head.switch_off()
    shutil.copytree(kit.folder / "at-the-cut", folder, dirs_exist_ok=True)
    os.truncate(folder / file, 0)
    wal = (folder / "journal.sqlite-wal").read_bytes()
    head.switch_on()
    kit.start_hub()
    kit.settle(0.1)
    assert "journal was damaged" in kit.console["devices"][0]["troubles"][0]
    assert (kit.night.tables[0].points, (folder / "damaged-1-journal.sqlite-wal").read_bytes()) == ((points, 0), wal)


def test_a_clock_that_jumps_by_hours_changes_neither_time_left_nor_order(kit, monkeypatch):
    kit.seat(8, 0, "club")
    kit.ring()
    kit.tap(1, "bunco")
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 9 * 3600)
    kit.stop_hub()
    kit.clock.now_s -= 7 * 3600
    kit.start_hub()
    kit.tap(2, "bunco")
    assert (kit.board["clothespin"]["name"], kit.board["now"]["minutes_left"]) == ("Mei", 120)


@pytest.fixture
def small_disk(tmp_path):
    """A disk of 1 MB in a mount namespace that ends with the test. Gives its folder, and its keeper's id."""
    script = f"mount -t tmpfs -o size=1m none {tmp_path}/disk && echo mounted && read stop"
    (tmp_path / "disk").mkdir()
    if not shutil.which("unshare"):
        pytest.skip("there is no unshare")
    line = ["unshare", "--mount", "sh", "-c", script]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as keeper:
        if not keeper.stdout.readline():
            pytest.skip("mounting a small disk needs root")
        yield tmp_path / "disk", keeper.pid


def test_a_full_disk_and_then_a_read_only_one_are_named_and_what_was_stored_is_kept(start, small_disk):
    disk, keeper = small_disk
    inside, ballast = ["nsenter", "--mount", "--target", str(keeper)], Path(f"/proc/{keeper}/root{disk}/ballast")
    hub = RunningHub(lambda *line: start(*line, before=inside), disk / "hub", "embedded")
    host = hub.host()
    host.do("add_players", names="Linda\nPat")
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(2_000_000))
    status, words = host.request("/api/command", {"do": "add_players", "names": "Rosa"})
    assert (status, "cannot save" in words, "disk is full" in words) == (507, True, True)
    assert (host.view("board")["now"]["held"], len(host.view("host")["players"])) == (True, 2)
    ballast.unlink()
    host.do("add_players", names="Bev")
    hub.program.stop()

    subprocess.run([*inside, "mount", "-o", "remount,ro", disk], check=True)
    refused = subprocess.run(
        [*inside, *command("bunco-hub", *hub.arguments)], capture_output=True, text=True, timeout=60
    )
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "Read-only file system" in refused.stderr
    subprocess.run([*inside, "mount", "-o", "remount,rw", disk], check=True)
    hub.start()
    assert [player["name"] for player in host.view("host")["players"]] == ["Linda", "Pat", "Bev"]


@pytest.mark.parametrize("broker", BROKERS_IF_LONG)
def test_on_a_full_disk_a_hub_restarts_and_lets_a_host_in_to_save_a_backup_and_plays_on_later(
    start, small_disk, broker
):
    disk, keeper = small_disk
    inside, seen_from_outside = ["nsenter", "--mount", "--target", str(keeper)], Path(f"/proc/{keeper}/root{disk}")
    hub = RunningHub(lambda *line: start(*line, before=inside), disk / "hub", broker)
    hub.host().do("add_players", names="Linda\nPat")
    hub.program.stop()
    (seen_from_outside / "hub" / "hub-password").write_bytes(b"")
    with pytest.raises(OSError, match="No space"):
        (seen_from_outside / "ballast").write_bytes(bytes(2_000_000))

    hub.arguments[-1] = free_port()  # so that what it wrote down last time will not do
    hub.start()
    host = hub.host()
    assert "Linda" in str(Backup.unpacked(host.fetch("/api/backup")).rows)
    assert host.request("/api/command", {"do": "add_players", "names": "Rosa"})[0] == 507
    assert [player["name"] for player in host.view("host")["players"]] == ["Linda", "Pat"]

    (seen_from_outside / "ballast").unlink()
    host.do("add_players", names="Bev")
    until(lambda: len((seen_from_outside / "hub" / "phones").read_text().split()) == 2)
    hub.program.stop()
    hub.start()
    assert [player["name"] for player in host.view("host")["players"]] == ["Linda", "Pat", "Bev"]


def test_a_service_that_cannot_open_its_database_says_why_on_the_tv(start, tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "nights.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    port = free_port()
    start("bunco-hub", "--data", tmp_path, "--bind", "127.0.0.1", "--port", port, "--mqtt-port", 0)

    def page():
        try:
            return Phone(f"http://127.0.0.1:{port}").request("/")[1]
        except OSError:
            return None

    assert "was written by a newer release. Upgrade the kit" in until(page)


def test_a_sheet_takes_no_more_than_its_limit(kit):
    kit.seat(4, 1)
    kit.ring()
    table = kit.night.tables[0]
    for batch in range(3):
        entries = [{"kind": "roll", "id": f"{batch}-{n}", "seat": 1, "dice": []} for n in range(900)]
        report = {"version": VERSION, "current": {"lease": table.lease, "entries": entries}}
        kit.hub.room.receive("bunco/from/table-1/report", json.dumps(report).encode())
    assert len(table.entries) == MAX_ENTRIES
