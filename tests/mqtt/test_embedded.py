"""Each test here fails without one of the patches to amqtt. Rights and sizes are tested on both brokers."""

import asyncio
import socket
import time
from contextlib import closing

from bunco.messages import topic_from
from hub.access.places import Places
from hub.mqtt import embedded
from plumbing.link import Login
from tests.helpers.caller import Caller
from tests.helpers.programs import free_port, until


def test_a_table_cannot_leave_a_message_for_whoever_joins_later(venue):
    first = Login.parse(venue.host.post("/api/pair", {})["code"])
    hubs_own = Login(first.host, first.port, "hub", (venue.settings.data / "hub-password").read_text())
    with closing(Caller(first)) as leaver:
        leaver.client.publish(topic_from(first.user, "report"), "left behind", qos=1, retain=True).wait_for_publish(9)
        until(lambda: venue.host.view("host")["devices"])
    with closing(Caller(hubs_own)) as late:
        late.client.subscribe("bunco/#")
        until(lambda: late.topics)
        time.sleep(0.2)
        assert topic_from(first.user, "report") not in late.topics


def test_a_caller_who_never_logs_in_is_hung_up_on(venue, monkeypatch):
    monkeypatch.setattr(embedded, "LOGIN_S", 0.1)
    with socket.create_connection(("127.0.0.1", venue.settings.mqtt_port), 4) as silent:
        assert silent.recv(1) == b""


def test_the_broker_stops_at_once_although_a_caller_is_still_logging_in(monkeypatch):
    async def stop_with_a_caller():
        broker = embedded.Embedded("127.0.0.1", port := free_port(), Places(100))
        await broker.start()
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.sleep(0.1)
        async with asyncio.timeout(4):
            await broker.stop()
            assert await reader.read() == b""
        writer.close()

    monkeypatch.setattr(embedded, "LOGIN_S", 60)
    asyncio.run(stop_with_a_caller())
