"""Input that is too large or too fast."""

import socket

import psutil
import pytest

from hub.web import app as routes
from hub.web import site
from plumbing.link import Login
from tests.helpers.phone import bare_request
from tests.helpers.programs import BROKERS


def test_one_phone_cannot_flood_a_table(venue):
    statuses = [venue.host.request("/api/table/1/tap", {"do": "nothing"})[0] for _ in range(site.MOST_TAPS + 1)]
    assert statuses[-2:] == [409, 429]


def test_what_is_too_large_is_refused_before_it_is_read(venue):
    cookie = bare_request(venue.url, "POST", "/api/sign-in", {"code": venue.hub.sign_in.code})[2]
    for path in ("/api/guest-list", "/api/artwork", "/api/restore"):
        status, words, _ = bare_request(venue.url, "POST", path, Cookie=cookie, Content_Length=str(10**10))
        assert (status, b"too large" in words) == (409, True)
    assert venue.host.request("/api/command", {"do": "add_players", "names": "x" * routes.MAX_BODY_BYTES})[0] == 413
    crowd = "\n".join(f"Player {chr(65 + n % 26)}{n}" for n in range(1001))
    assert "1,000 players at most" in venue.host.request("/api/command", {"do": "add_players", "names": crowd})[1]


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_a_broker_hangs_up_on_a_huge_packet_without_taking_it_in(hub):
    login, processes = (
        Login.parse(hub.pair()),
        [hub_process := psutil.Process(hub.program.process.pid), *hub_process.children()],
    )
    before = sum(process.memory_info().rss for process in processes)
    name, word = login.user.encode(), login.password.encode()
    hello = b"\0\4MQTT\4\xc2\0\0\0\1a" + b"".join(len(part).to_bytes(2) + part for part in (name, word))
    with socket.create_connection((login.host, login.port), 10) as table, pytest.raises(ConnectionError):
        table.sendall(bytes([0x10, len(hello)]) + hello)
        assert table.recv(4) == b"\x20\2\0\0"
        table.sendall(b"\x30\xff\xff\xff\x7f\0\1a")
        for _ in range(100):
            table.sendall(bytes(1_000_000))
    assert sum(process.memory_info().rss for process in processes) - before < 30_000_000
    assert hub.host().view("board")["now"]["phase"] == "seating"
