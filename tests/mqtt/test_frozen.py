"""A broker or a table that freezes holds nothing up."""

import asyncio
import socket
import threading
from contextlib import closing

import psutil
import pytest

from bunco.messages import topic_to
from bunco.model import Frozen
from hub.access.places import Rank
from hub.mqtt import mosquitto
from plumbing import TroubleError, link
from plumbing.link import Link, Login
from tests.helpers.programs import free_port, needs_mosquitto, until
from tests.helpers.throng import Throng, hub_with_descriptors


class Padding(Frozen):
    text: str = "x" * 500_000


def freeze_broker(hub):
    (broker,) = psutil.Process(hub.program.process.pid).children()
    broker.suspend()
    return broker


@needs_mosquitto
@pytest.mark.long
def test_a_frozen_mosquitto_is_replaced_and_play_resumes_in_a_full_hall(start, tmp_path):
    """With so many pages open, the hub's new link must still get a descriptor that paho can use."""
    hub = hub_with_descriptors(start, tmp_path, "1024:8192", "mosquitto")
    host, login = hub.host(), Login.parse(hub.pair())
    with Throng(hub.port) as throng:
        assert all(throng.page("/api/names").hears(b"data: {") for _ in range(1100))
        frozen = freeze_broker(hub)
        until(lambda: throng.page("/api/names") and "no_broker" in host.request("/api/host")[1])
        until(lambda: throng.page("/api/names") and "no_broker" not in host.request("/api/host")[1])
        assert not frozen.is_running()
        table = throng.table(login, login.user)
        until(lambda: table.report(login) or host.view("host")["devices"])
        assert table.hears(b'"revision"')


@needs_mosquitto
@pytest.mark.parametrize("hub", ["mosquitto"], indirect=True)
def test_a_hub_stops_although_its_mosquitto_is_frozen(hub):
    frozen = freeze_broker(hub)
    assert hub.program.stop() == 0
    assert not frozen.is_running()


@needs_mosquitto
def test_a_mosquitto_that_freezes_as_it_starts_is_killed_and_named(tmp_path, monkeypatch):
    async def start():
        await mosquitto.Mosquitto(str(program), "127.0.0.1", free_port(), tmp_path).start()

    program = tmp_path / "frozen"
    program.write_text("#!/bin/sh\nkill -STOP $$\n")
    program.chmod(0o700)
    monkeypatch.setattr(mosquitto, "LAUNCH_S", 0.1)
    with pytest.raises(TroubleError, match="Mosquitto would not start: it does not answer"):
        asyncio.run(start())
    assert not [child for child in psutil.Process().children() if child.status() == psutil.STATUS_STOPPED]


def test_a_link_closes_although_its_broker_has_stopped_reading(monkeypatch):
    monkeypatch.setattr(link, "KEEP_ALIVE_S", 600)
    monkeypatch.setattr(link, "CLOSE_S", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        ours = Link(Login("127.0.0.1", listener.getsockname()[1], "hub", "word"), ["topic"], lambda _news: None)
        with closing(listener.accept()[0]) as broker:
            broker.sendall(b"\x20\2\0\0")
            until(lambda: ours.connected)
            for _ in range(30):
                ours.send("topic", Padding())
            closer = threading.Thread(target=ours.close, daemon=True)
            closer.start()
            until(lambda: not closer.is_alive(), 10)


def test_the_embedded_broker_hangs_up_on_a_table_that_has_stopped_reading(venue):
    login = Login.parse(venue.host.post("/api/pair", {})["code"])
    with Throng(login.port) as throng:
        table = throng.table(login, login.user)
        table.connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        for _ in range(30):
            venue.hub.network.send(topic_to(login.user), Padding())
        until(lambda: not venue.hub.network.places.held_by(Rank.TABLE_PI, login.user), 20)
