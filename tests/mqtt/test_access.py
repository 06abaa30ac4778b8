"""Guests share the Wi-Fi."""

import stat
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from bunco.messages import ALIVE_TOPIC, Report, topic_from, topic_to
from plumbing import VERSION
from plumbing.link import Login
from tests.helpers.caller import Caller
from tests.helpers.phone import Phone
from tests.helpers.programs import BROKERS, until


@pytest.fixture
def call():
    with ExitStack() as stack:
        yield lambda login: stack.enter_context(closing(Caller(login)))


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_the_broker_admits_only_paired_tables_each_to_its_own_topics(hub, call):
    host, first, second = hub.host(), Login.parse(hub.pair()), Login.parse(hub.pair())
    assert not call(replace(first, user="")).admitted
    assert not call(replace(first, password=second.password)).admitted
    assert not call(replace(first, user="hub")).admitted

    nosy, honest, report = call(first), call(second), Report(version=VERSION).model_dump_json()
    for topic in ("#", topic_to("table-2"), topic_from("table-2", "report"), ALIVE_TOPIC):
        nosy.client.subscribe(topic)
    honest.client.subscribe(topic_to("table-2"))
    time.sleep(0.2)
    nosy.client.publish(topic_from("table-2", "report"), report)
    nosy.client.publish(topic_to("table-2"), "forged")
    until(lambda: nosy.topics)
    time.sleep(0.2)
    assert host.view("host")["devices"] == []
    assert honest.topics == []

    honest.client.publish(topic_from("table-2", "report"), report)
    until(lambda: honest.topics)
    time.sleep(0.2)
    assert host.view("host")["devices"][0]["name"] == "table-2"
    assert set(nosy.topics) == {ALIVE_TOPIC}


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_a_malformed_message_gets_one_line_and_the_hub_plays_on(hub, call):
    table = call(Login.parse(hub.pair()))
    table.client.subscribe(topic_to("table-1"))
    seven = '{"version": "1", "current": {"lease": "a", "entries": [{"kind": "roll", "seat": 1, "dice": [7]}]}}'
    for payload in (b"\xff{", b"\xff{", seven, b"[" * 100_000, Report(version=VERSION).model_dump_json()):
        table.client.publish(topic_from("table-1", "report"), payload)
    until(lambda: table.topics)
    complaints = [line for line in hub.program.said.splitlines() if "malformed message from table-1" in line]
    assert len(complaints) == 3
    assert "less than or equal to 6" in complaints[1]


def test_a_guest_sees_the_board_and_can_change_nothing(hub):
    guest = Phone(hub.url)
    assert guest.request("/api/command", {"do": "add_players", "names": "Gate Crasher"})[0] == 401
    assert guest.request("/api/pair", {})[0] == 401
    for path in ("/api/host", "/api/screen", "/api/screen?key=%C3%A9"):
        assert guest.request(path)[0] == 401
    assert guest.view("board")["standings"] == []
    assert hub.code not in guest.request("/api/board")[1]


def test_the_hosts_code_works_once_and_her_phone_stays_signed_in(hub):
    host = hub.host()
    assert Phone(hub.url).request("/api/sign-in", {"code": hub.code})[0] == 409
    hub.program.wait_for(r"(?s)works once.*works once")
    hub.program.stop()
    hub.start()
    host.do("add_players", names="Linda")


def test_guessing_is_cut_off(hub):
    guest = Phone(hub.url)
    answers = [guest.request("/api/sign-in", {"code": code})[1] for code in [*"ABCDE", hub.code]]
    assert "wrong or has been used" in answers[4]
    assert "Too many" in answers[5]


def test_another_site_cannot_post_through_the_hosts_browser(hub):
    assert hub.host().request("/api/command", {"do": "add_players", "names": "Jo"}, "text/plain")[0] == 415


@pytest.mark.parametrize("hub", BROKERS, indirect=True)
def test_every_file_of_the_hub_is_private(hub):
    hub.host()
    hub.pair()
    assert [path for path in [hub.data, *hub.data.rglob("*")] if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
