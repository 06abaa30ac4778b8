"""`bunco-hub` on a laptop, started by a person and not by a service."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from plumbing.cli import data_home
from tests.helpers.desktop import Desktop, script
from tests.helpers.phone import Phone
from tests.helpers.programs import RunningHub, command, until


@pytest.fixture
def desktop(tmp_path):
    with closing(Desktop(tmp_path)) as made:
        yield made


def view_behind(start_page):
    url, _, key = start_page.partition("/start#")
    return Phone(url).view(f"start?key={key}")


def hub_line(tmp_path, *more):
    return command("bunco-hub", "--data", tmp_path / "hub", "--bind", "127.0.0.1", "--broker", "embedded", *more)


@pytest.mark.long
def test_a_night_of_double_clicks_with_the_usual_ports_in_use(desktop, tmp_path):
    awake = tmp_path / "awake"
    script(desktop.programs / "systemd-inhibit", f"touch {awake}; cat; rm {awake}")
    with ExitStack() as others:
        for port in (8080, 1883):
            with suppress(OSError):  # then it is in use already
                others.enter_context(socket.create_server(("127.0.0.1", port)))
        window = desktop.run(hub_line(tmp_path))
        (page,) = until(lambda: desktop.opened)
    assert urlsplit(page).port != 8080
    host = Phone(page.partition("/start")[0]).signed_in(view_behind(page)["code"])
    host.do("add_players", names="Linda\nPat")
    assert awake.exists()

    second = desktop.run(hub_line(tmp_path))
    second.wait_for("already running")
    assert second.process.wait(15) == 0
    assert desktop.opened == [page, page]

    assert window.close() == 0
    assert not awake.exists()
    assert not (tmp_path / "hub" / "nights.sqlite-wal").exists()  # which only a tidy end takes away
    desktop.run(hub_line(tmp_path))
    until(lambda: desktop.opened == [page, page, page])  # where the phones left it, though 8080 is free now
    assert [row["name"] for row in host.view("board")["standings"]] == ["Linda", "Pat"]


@pytest.mark.long
def test_no_page_opens_for_a_script_from_afar_or_when_turned_off(desktop, start, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", desktop.environment["BROWSER"])
    assert "Start page" not in RunningHub(start, tmp_path / "scripted", "embedded").program.said
    line = hub_line(tmp_path, "--port", 0, "--mqtt-port", 0)
    for each in ([*line, "--no-browser"], ["env", "SSH_CONNECTION=afar", *line]):
        window = desktop.run(each)
        window.wait_for("Host's page")
        assert window.close() == 0
    assert desktop.opened == []


@pytest.fixture
def two_computers():
    """A laptop and a phone, each a network namespace, with nothing but a link between them."""
    if os.geteuid() or not shutil.which("ip"):
        pytest.skip("network namespaces need root and iproute2")
    laptop, phone = (f"bunco-{name}-{os.getpid()}" for name in ("laptop", "phone"))

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True)

    with ExitStack() as stack:
        for name in (laptop, phone):
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {laptop} link add wlan0 type veth peer name wlan0 netns {phone}")
        for name, address in ((laptop, "192.168.1.23/24"), (phone, "192.168.1.50/24")):
            ip(f"-n {name} address add {address} dev wlan0")
            ip(f"-n {name} link set wlan0 up")
            ip(f"-n {name} link set lo up")
        yield (["ip", "netns", "exec", name] for name in (laptop, phone))


@pytest.mark.long
def test_only_another_device_counts_as_having_got_through(two_computers, desktop, tmp_path):
    laptop, phone = two_computers
    desktop.run([*laptop, *command("bunco-hub", "--data", tmp_path / "hub", "--broker", "embedded")])
    (page,) = until(lambda: desktop.opened)
    feed = f"/api/start?key={page.partition('#')[2]}"

    def fetch(device, host, path):
        asking = f"import json; from {Phone.__module__} import Phone; print(json.dumps(Phone('http://{host}:8080')"
        return json.loads(subprocess.check_output([*device, sys.executable, "-c", f"{asking}.request({path!r})))"]))

    def view(host):
        return json.loads(fetch(laptop, host, feed)[1].removeprefix("data: "))

    before = view("192.168.1.23")
    assert [way["url"] for way in before["ways_in"]] == ["http://192.168.1.23:8080"]
    assert (before["reached"], before["hindrances"]) == (False, [])
    assert fetch(phone, "192.168.1.23", feed)[0] == 401
    assert view("127.0.0.1")["reached"]


def test_each_system_keeps_data_in_its_own_place_unless_the_first_release_left_some(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    systems = ("win32", "darwin", "linux")
    places = [tmp_path / place / "bunco" for place in ("Local", "Library/Application Support", ".local/share")]
    assert list(map(data_home, systems)) == places
    places[-1].mkdir(parents=True)
    assert set(map(data_home, systems)) == {places[-1]}
