"""A table joins by the code on the host's phone, finds the hub again, and can be replaced or revoked."""

import random

import pytest
from playwright.sync_api import expect

from pi_node.pairing import code_in, scan
from pi_node.vision.optics import CAMERAS
from plumbing.link import Login
from plumbing.pairing import Pairing, Wifi
from tests.helpers.browsing import PHONE, tab, tap
from tests.helpers.films import still
from tests.helpers.phone_in_tray import phone_in_tray
from tests.helpers.programs import BROKERS_IF_LONG

LONG = Pairing(
    Login("192.168.100.200", 1883, "table-12", "Zk3_x9QpL0aWm-7TgHs2VbNc", "bunco.local"),
    Wifi(name="Zoë's Home & 5G", key="correct horse #battery?"),
)


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_code_with_wifi_details_is_read_from_a_tilted_phone_under_glare(camera):
    for seed in range(3):
        assert code_in(phone_in_tray(LONG.code, CAMERAS[camera], random.Random(seed))) == LONG


def test_another_qr_code_is_ignored_and_play_waits_until_the_phone_has_gone():
    ours, other = (
        phone_in_tray(code, CAMERAS["imx219"], random.Random(0)) for code in (LONG.code, "https://example.org")
    )
    frames, beeps = iter(zip([other, ours, ours, ours, *[still([])] * 9], range(99), strict=False)), []
    assert scan(frames, lambda: beeps.append(1)) == LONG
    assert (beeps, next(frames)[1]) == ([1], 7)


@pytest.mark.parametrize("hub", BROKERS_IF_LONG, indirect=True)
@pytest.mark.installed
def test_a_new_table_joins_from_the_hosts_phone_and_a_revoked_one_waits_for_a_new_code(
    hub, start, ribbon, tmp_path, devices
):
    host = devices.open(f"{hub.url}/host#{hub.code}", PHONE)
    ribbon.plug_in("imx219", still([]))
    table = start("bunco-table", "--data", tmp_path / "table")
    table.wait_for("not paired")
    tab(host, "Tables")
    for _ in range(2):  # the code that nobody used is offered again
        tap(host, "Add a table")
        code = host.locator("code").text_content().split("'")[1]
        tap(host, "Close")
    assert Pairing.parse(code).login.user == "table-1"
    tap(host, "Add a table")
    ribbon.show(phone_in_tray(code, CAMERAS["imx219"], random.Random(0)))
    table.wait_for("Got the code")
    ribbon.show(still([]))
    expect(host.locator("dialog")).to_contain_text("joined as table 1")
    assert (tmp_path / "table" / "pairing").stat().st_mode & 0o077 == 0

    for words in ("Close", "Revoke", "Revoke it"):
        tap(host, words)
    expect(host.locator("main")).to_contain_text("No tables yet")
    table.wait_for("refused the password of table-1. Waiting for a new pairing code")
    assert table.stop() == 0
