"""A secret or a setting that is damaged is never used, stops nothing for good, is kept, and is named to the host."""

import io
import random
import shutil
import time
import zipfile
from contextlib import closing

import pytest

from hub.access.keys import a_secret
from hub.guest_lists import guests
from hub.store.backup import Backup
from plumbing import TroubleError
from plumbing.pairing import Wifi
from tests.helpers.kit import Kit, TablePi
from tests.helpers.phone import Phone
from tests.helpers.places import DATA
from tests.helpers.programs import run, until
from tests.helpers.spoiling import empty, halve, junk, make_a_folder, zeros

NAMED = {
    "screen-key": "screen-key was damaged, and has been replaced",
    "code-seed": "Print new signs",
    "hub-password": "hub-password was damaged, and has been replaced",
    "phones": "Any second host must be added again",
    "wifi": "which Wi-Fi to join",
    "tables/table-1": "password for table 1 was damaged. Pair that table again",
}
MADE_AFRESH = ["broker-address", "screen.url"]


def words_on(console):
    return [trouble["words"] for trouble in console["troubles"] if trouble["damage"]]


def test_whichever_small_files_are_damaged_the_hub_starts_and_names_just_those(tmp_path):
    chance = random.Random(0)
    with closing(Kit(tmp_path / "whole")) as kit:
        kit.seat(4, 1)
        kit.hub.pairings.set_wifi(Wifi(name="Hall", key="a long password"))
        kit.hub.sign_in.trade(kit.hub.sign_in.code, "", 0)
    for spoil in (empty, junk, zeros, halve, make_a_folder):
        for files in (chosen := chance.sample([*NAMED, *MADE_AFRESH], 8))[:4], chosen[4:]:
            folder = shutil.copytree(tmp_path / "whole", tmp_path / f"{spoil.__name__}-{chosen.index(files[0])}")
            for file in files:
                spoil(folder / "hub" / file, chance)
            spoiled = {file: path.is_dir() or path.read_bytes() for file in files if (path := folder / "hub" / file)}
            with closing(Kit(folder)) as kit:
                said = words_on(kit.console)
                assert {file for file, words in NAMED.items() if words in str(said)} == NAMED.keys() & files
                assert len(said) == len(NAMED.keys() & files)
                for file in NAMED.keys() & files:
                    path = folder / "hub" / file
                    kept = path.with_name(f"damaged-1-{path.name}")
                    assert (kept.is_dir() or kept.read_bytes()) == spoiled[file]
                for secret in ("screen-key", "code-seed", "hub-password"):
                    a_secret((folder / "hub" / secret).read_text())
                assert kit.hub.sign_in.screen_key in (folder / "hub" / "screen.url").read_text()
                assert kit.hub.pair().login.port == kit.settings.mqtt_port


def test_an_empty_screen_key_opens_nothing_and_the_notice_lasts_until_the_host_has_read_it(hub):
    host = hub.host()
    hub.program.stop()
    empty(hub.data / "screen-key")
    hub.start()
    assert [Phone(hub.url).request(f"/api/screen{key}")[0] for key in ("", "?key=")] == [401, 401]
    (words,) = words_on(host.view("host"))
    assert Phone(hub.url).request("/api/damage-heard", {"words": words})[0] == 401
    host.post("/api/damage-heard", {"words": words})
    assert words_on(host.view("host")) == []
    junk(hub.data / "broker-address", random.Random(0))
    refused = run("bunco-hub", "pair", "--data", hub.data)
    assert (refused.returncode, refused.stderr.count("\n"), "broker-address is damaged" in refused.stderr) == (
        1,
        1,
        True,
    )


def test_a_table_whose_password_the_hub_lost_is_paired_again_with_its_number_and_its_unsent_throws(kit):
    first, _ = kit.seat(8, 2)
    kit.ring()
    kit.stop_hub()
    first.throw([1, 1, 3])
    first.switch_off()
    empty(kit.settings.data / "tables" / "table-1")
    kit.start_hub()
    pairing = kit.hub.pair()
    assert [device["name"] for device in kit.console["devices"]] == ["table-2"], "or the dialog would show no code"
    assert kit.hub.pair(pairing.login.user) == pairing
    kit.tables[0] = TablePi(kit, pairing.login)
    until(lambda: kit.settle(0.05) or len(kit.console["devices"]) == 2)
    assert (kit.console["devices"][0]["number"], kit.night.tables[0].points) == (1, (2, 0))


@pytest.mark.parametrize("spoil", [empty, pytest.param(junk, marks=pytest.mark.long)])
def test_a_table_with_a_damaged_pairing_asks_to_be_paired(start, tmp_path, ribbon, spoil):
    (tmp_path / "pairing").write_text("mqtt://table-1:password@127.0.0.1:1")
    spoil(tmp_path / "pairing", random.Random(0))
    table = start("bunco-table", "--data", tmp_path, "--camera", "pi")
    table.wait_for("(?s)pairing is damaged.*kept as damaged-1-pairing.*This table is not paired")
    assert table.process.poll() is None


def test_with_the_clock_before_1980_backups_and_workbooks_are_still_made(venue, monkeypatch):
    venue.seat(4)
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() % 86_400)
    assert "Linda" in str(Backup.unpacked(venue.host.fetch("/api/backup")).rows)
    for name in ("results", "season"):
        assert zipfile.ZipFile(io.BytesIO(venue.host.fetch(f"/api/{name}.xlsx"))).testzip() is None


@pytest.mark.parametrize(
    ("file", "read"), [("guest-lists/form.xlsx", guests.read), ("stored/backup-3.zip", Backup.unpacked)]
)
def test_a_workbook_or_backup_with_any_damage_is_read_or_refused_in_words(file, read):
    chance, whole, refused = random.Random(0), (DATA / file).read_bytes(), 0
    for _ in range(60):
        data, at = bytearray(whole), chance.randrange(4, len(whole))
        data[at : at + 8] = chance.randbytes(8)
        try:
            read(bytes(data))
        except TroubleError:
            refused += 1
    assert refused > 20
