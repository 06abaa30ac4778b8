"""What a Pi asks of NetworkManager, for which a script stands in."""

import os
import threading

import pytest

from plumbing import TroubleError, wifi

NMCLI = """#!/bin/sh
cd "$(dirname "$0")"
printf '%s\\n' "$@" >>asked
case "$*" in
  *"wifi list") cat in-range ;;
  *"connection show"*) cat saved ;;
  *"connection add"*) [ ! -f broken ] || { echo "bad $*" >&2; exit 2; } ;;
esac
"""


@pytest.fixture
def nmcli(tmp_path, monkeypatch):
    (tmp_path / "nmcli").write_text(NMCLI)
    (tmp_path / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


def test_the_wifi_in_a_code_is_handed_over_as_text_and_its_password_is_in_no_complaint(nmcli):
    wifi.join("$(Jo's); net", "a b c d e")
    assert "\nssid\n$(Jo's); net\n" in (nmcli / "asked").read_text()
    assert "\nwifi-sec.psk\na b c d e\n" in (nmcli / "asked").read_text()
    (nmcli / "broken").touch()
    with pytest.raises(TroubleError, match="Cannot set up the Wi-Fi") as trouble:
        wifi.join("Home", "a b c d e")
    assert "a b c d e" not in str(trouble.value)


@pytest.mark.parametrize(
    ("saved", "in_range", "last_asked"),
    [
        pytest.param("Kit", "*:House\n :Kit\n", "up id bunco", id="it booted before the hub and joined the house"),
        pytest.param("Kit", " :Kit\n", "up id bunco", id="a handshake failed"),
        pytest.param(None, " :House\n", "connect wlan0", id="a handshake failed on the card's own Wi-Fi"),
        pytest.param("Kit", "*:House\n", "wifi list", id="the kit's is out of range"),
        pytest.param("Kit", " :Kit\n*:Kit\n", "wifi list", id="it is on the kit's, and the hub is off"),
    ],
)
def test_a_pi_that_has_lost_the_kit_rejoins_only_where_that_can_help(nmcli, saved, in_range, last_asked):
    (nmcli / "in-range").write_text(in_range)
    if saved:
        (nmcli / "saved").write_text(f"{saved}\n")
    wifi.rejoin()
    assert " ".join((nmcli / "asked").read_text().split()).endswith(last_asked)


def test_it_rejoins_once_for_every_twenty_seconds_lost(monkeypatch):
    tries, rejoiner = threading.Semaphore(0), wifi.Rejoiner()
    monkeypatch.setattr(wifi, "rejoin", tries.release)
    for second in range(100):
        rejoiner.note(lost=not 15 <= second < 50, now_s=second)
    assert [tries.acquire(timeout=wait_s) for wait_s in (5, 5, 0.1)] == [True, True, False]
