"""Whatever happens to the log's files, a loss is told, nothing is overwritten, and all that can be saved is."""

import random
import shutil
import socket
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from hub.room.safekeeping import Safekeeping, open_room
from hub.store import automatic, mending
from hub.store.automatic import AutomaticBackups, Label
from hub.store.log import Log, artwork_name
from plumbing.files import DamagedError
from simulator.party import NAMES, Clock
from tests.helpers.host import AtTheRoom
from tests.helpers.spoiling import PAGE, bad_page, delete, empty, halve, junk, page_with, zeros
from tests.store.test_stored import STORED, money_of_each_night, restored

LOG, WAL = "nights.sqlite", "nights.sqlite-wal"
LOGO = b"\x89PNG" + random.Random(0).randbytes(9000)


def facts_in(room):
    return [row for rows in room.record.rows() for row in rows]


def play(room, throws):
    host = AtTheRoom(room)
    host.do("change_rules", round_ends="host")
    host.do("ring", round=1, does="start")
    host.tap(1, *["one", "blank"] * (throws // 2))


@contextmanager
def started(data):
    with open_room(data, Clock()) as room, closing(Safekeeping(data, room)) as safekeeping:
        safekeeping.look_for_notices()
        yield room, safekeeping


def told(safekeeping):
    return [trouble.kind for trouble in safekeeping.troubles]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Two nights, with a backup in the midst of the second. Its folder as a kill leaves it, and as a stop does."""
    folder = tmp_path_factory.mktemp("club")
    with open_room(data := folder / "stopped", Clock()) as room:
        AtTheRoom(room).do("add_players", names="\n".join(NAMES[:8]))
        room.record.keep_artwork(artwork_name(LOGO), LOGO, [])
        play(room, 40)
    older = (data / LOG).read_bytes()
    with open_room(data, Clock()) as room:
        AtTheRoom(room).tap(1, *["blank"] * 60)
        AtTheRoom(room).do("end_night", id=room.night.id)
        AtTheRoom(room).do("new_night", id=room.night.id)
    with open_room(data, Clock()) as room:
        play(room, 10)
        AutomaticBackups(data).make(room.record, Label.of(room.night))
        backed_up = len(facts_in(room))
        AtTheRoom(room).tap(1, *["blank"] * 30)
        shutil.copytree(data, folder / "killed")
        return SimpleNamespace(folder=folder, facts=facts_in(room), backed_up=backed_up, older=older)


def copy_of(club, state, tmp_path):
    return shutil.copytree(club.folder / state, tmp_path / "hub")


def assert_nothing_is_lost_unseen(club, data):
    """Returns what the host is told."""
    spoiled = [path.read_bytes() for path in (data / LOG, data / WAL) if path.exists()]
    had_a_backup = (data / "backups").exists()
    with started(data) as (room, safekeeping):
        kinds, facts = told(safekeeping), facts_in(room)
        whole = facts == club.facts
        assert kinds in (([], ["history_mended"]) if whole else (["history_short"], ["history_gone"]))
        if had_a_backup:
            assert (facts == club.facts[: len(facts)], len(facts) >= club.backed_up) == (True, True)
            assert room.record.artwork(artwork_name(LOGO)) == LOGO
        if kinds:
            assert [
                path.read_bytes() for path in sorted(data.glob("damaged-1-*")) if path.suffix != ".notice"
            ] == spoiled
        AtTheRoom(room).do("change_look", title="It goes on")
    with started(data) as (room, safekeeping):
        assert (told(safekeeping), room.night.look.title) == (kinds, "It goes on")
        safekeeping.back_up().result()
        assert room.record.damage is None
    return kinds


@pytest.mark.parametrize("state", ["killed", "stopped"])
def test_a_kill_or_a_copy_raises_no_alarm(club, tmp_path, state):
    assert assert_nothing_is_lost_unseen(club, copy_of(club, state, tmp_path)) == []


@pytest.mark.parametrize("spoil", [empty, delete, junk, zeros])
def test_a_mark_that_a_power_cut_spoiled_raises_no_alarm(club, tmp_path, spoil):
    data = copy_of(club, "killed", tmp_path)
    spoil(data / f"{LOG}-mark", random.Random(0))
    with (data / WAL).open("ab") as wal:
        wal.write(b"half of a commit that nobody was told of")
    assert assert_nothing_is_lost_unseen(club, data) == []


@pytest.mark.parametrize("spoil", [empty, delete, halve, junk])
@pytest.mark.parametrize(("file", "outcome"), [(LOG, "history_mended"), (WAL, "history_short")])
def test_the_loss_of_either_file_is_told_and_the_other_is_used(club, tmp_path, file, outcome, spoil):
    data = copy_of(club, "killed", tmp_path)
    spoil(data / file, random.Random(0))
    assert assert_nothing_is_lost_unseen(club, data) == [outcome]


def test_an_older_log_beside_the_wal_is_mended(club, tmp_path):
    data = copy_of(club, "killed", tmp_path)
    (data / LOG).write_bytes(club.older)
    assert assert_nothing_is_lost_unseen(club, data) == ["history_mended"]


def test_a_night_that_only_the_wal_held_is_read_out_of_it(tmp_path):
    with open_room(tmp_path / "running", Clock()) as room:
        AtTheRoom(room).do("add_players", names="\n".join(NAMES[:8]))
        play(room, 40)
        data, facts = shutil.copytree(tmp_path / "running", tmp_path / "hub"), facts_in(room)
    empty(data / LOG)
    with started(data) as (room, safekeeping):
        assert (facts_in(room), room.night.tables[0].points, told(safekeeping)) == (facts, (10, 10), ["history_mended"])


def test_one_bad_page_is_noticed_wherever_it_is(club, tmp_path):
    chance, pages = random.Random(0), (club.folder / "stopped" / LOG).stat().st_size // PAGE
    for page in range(pages):
        data = copy_of(club, "stopped", tmp_path / str(page))
        bad_page(data / LOG, chance, page)
        assert assert_nothing_is_lost_unseen(club, data), page


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 30), marks=pytest.mark.long)], ids=str)
def test_no_run_of_damage_loses_anything_unseen(club, tmp_path, seeds):
    for seed in seeds:
        chance = random.Random(seed)
        data = copy_of(club, chance.choice(["killed", "stopped"]), tmp_path / str(seed))
        if chance.random() < 0.5:
            shutil.rmtree(data / "backups")
        for path in chance.choices([path for path in (data / LOG, data / WAL) if path.exists()], k=2):
            if path.exists() and path.stat().st_size >= PAGE:
                chance.choice([empty, delete, halve, zeros, *[bad_page] * 6])(path, chance)
        assert_nothing_is_lost_unseen(club, data)


def test_losing_the_wal_never_undoes_a_restore_unseen(club, tmp_path):
    with started(copy_of(club, "stopped", tmp_path)) as (room, safekeeping):
        safekeeping.backups.read(1).make_log(tmp_path / "trial")
        room.restore(tmp_path / "trial")
        data = shutil.copytree(tmp_path / "hub", tmp_path / "killed")
    shutil.rmtree(data / "backups")
    empty(data / WAL)
    with started(data) as (room, safekeeping):
        assert (facts_in(room), told(safekeeping)) == (club.facts[: club.backed_up], ["history_short"])


def test_a_damaged_backup_gives_way_to_an_earlier_one(club, tmp_path):
    data = copy_of(club, "stopped", tmp_path)
    newest = shutil.copy(data / "backups" / "automatic-1.zip", data / "backups" / "automatic-2.zip")
    bad_page(newest, random.Random(0), 0)
    delete(data / LOG)
    assert assert_nothing_is_lost_unseen(club, data) == ["history_short"]


def test_a_service_asks_for_time_before_it_mends(club, tmp_path, monkeypatch):
    data = copy_of(club, "stopped", tmp_path)
    empty(data / LOG)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        monkeypatch.chdir(tmp_path)  # a socket's path must be short
        monkeypatch.setenv("NOTIFY_SOCKET", "systemd")
        systemd.bind("systemd")
        with started(data):
            assert systemd.recv(100, socket.MSG_DONTWAIT) == b"EXTEND_TIMEOUT_USEC=900000000"


def test_a_hub_that_is_killed_while_it_mends_finishes_at_its_next_start(club, tmp_path):
    data = copy_of(club, "killed", tmp_path)
    empty(data / LOG)
    mending.make_mended(DamagedError(data / LOG, "it is empty"))
    (data / WAL).rename(data / "damaged-1-nights.sqlite-wal")
    with started(data) as (room, safekeeping):
        assert (facts_in(room), told(safekeeping)) == (club.facts, ["history_mended"])


def test_a_released_log_with_a_bad_first_page_gives_the_results_that_it_did(tmp_path):
    with closing(Log(restored(STORED / "season-3.sql", tmp_path / "whole"))) as log:
        money = money_of_each_night(log)
    (data := tmp_path / "hub").mkdir()
    bad_page(restored(STORED / "season-3.sql", data / LOG), random.Random(0), 0)
    with started(data) as (room, safekeeping):
        assert money_of_each_night(room.record) == money
        assert "may be missing" in safekeeping.troubles[0].sentence, "that release kept no mark to count by"


def test_a_stored_fact_that_does_not_replay_costs_only_the_rest_of_its_night(club, tmp_path):
    data = copy_of(club, "stopped", tmp_path)
    with closing(sqlite3.connect(data / LOG)) as database, database:
        bad = '{"kind":"leased","table":99,"device":null,"lease":"a"}'
        database.execute("INSERT INTO facts (at_s, kind, fact) VALUES (0, 'leased', ?)", (bad,))
    with started(data) as (room, safekeeping):
        assert facts_in(room) == club.facts
        assert "1 throw or change is missing" in safekeeping.troubles[0].sentence


def test_a_log_too_long_to_check_at_once_is_checked_while_the_hub_runs(club, tmp_path, monkeypatch):
    monkeypatch.setattr("plumbing.database.CHECKED_AT_ONCE_BYTES", 0)
    data = copy_of(club, "stopped", tmp_path)
    bad_page(data / LOG, random.Random(0), page_with(data / LOG, club.facts[30][2]))
    with started(data) as (room, safekeeping):
        safekeeping.back_up().result()
        safekeeping.tick()
        assert (told(safekeeping), len(safekeeping.backups.kept())) == (["history_damaged"], 1)
        AtTheRoom(room).tap(1, "bunco")
        assert len(room.night.buncos) == 1


def test_a_few_backups_are_kept_within_their_size(tmp_path, monkeypatch):
    with started(tmp_path) as (room, safekeeping):
        host = AtTheRoom(room)
        for night in range(5):
            if night:
                host.do("end_night", id=room.night.id)
                host.do("new_night", id=room.night.id)
            for name in NAMES[3 * night : 3 * night + 3]:
                host.do("add_players", names=name)
                safekeeping.back_up().result()
        safekeeping.back_up().result()
        kept = safekeeping.backups.kept()
        assert [each.number for each in kept] == [15, 14, 13, 12, 9]
        assert safekeeping.backups.read(15).rows == facts_in(room)
        monkeypatch.setattr(automatic, "MAX_BYTES", int(2.5 * kept[0].size))
        host.do("change_look", title="One more")
        safekeeping.back_up().result()
        assert sorted(path.name for path in (tmp_path / "backups").iterdir()) == [
            "automatic-15.zip",
            "automatic-16.zip",
        ]


def test_throws_that_come_while_a_backup_is_made_leave_it_whole(club, tmp_path, monkeypatch):
    monkeypatch.setattr("hub.store.log.PAGES_AT_ONCE", 1)
    with started(copy_of(club, "stopped", tmp_path)) as (room, safekeeping):
        making = safekeeping.back_up()
        for _ in range(300):
            if not making.done():
                AtTheRoom(room).tap(2, "blank")
        making.result()
        rows = safekeeping.backups.read(2).rows
        assert (rows == facts_in(room)[: len(rows)], len(rows) >= len(club.facts)) == (True, True)


def test_what_a_killed_restore_left_is_swept_away_and_nothing_else(tmp_path):
    for folder in ("scratch-abcd1234", "tmpabcd1234", "tmp-my-notes"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "trial").write_bytes(b"half")
    with started(tmp_path):
        assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["tmp-my-notes"]
