"""A broker serves every table, whatever one of them does."""

import pytest

from hub.access.pairings import Pairings
from tests.helpers.programs import BROKERS_IF_LONG, until
from tests.helpers.throng import Throng, hub_with_descriptors

ASSIGNMENT = b'"revision"'


def pair(hub, count):
    logins = [Pairings(hub.data).add().login for _ in range(count)]
    hub.pair()  # which waits until the hub has taken them up
    return logins


@pytest.mark.parametrize("broker", BROKERS_IF_LONG)
def test_250_tables_are_served_although_one_keeps_reconnecting_and_strangers_wait(start, tmp_path, broker):
    hub = hub_with_descriptors(start, tmp_path, "1024:8192", broker)
    logins = pair(hub, 250)
    with Throng(hub.mqtt_port) as throng:
        for _ in range(700):
            throng.says(b"")
        left_behind = [throng.table(logins[0], "restless") for _ in range(20)]
        tables = [throng.table(login, login.user) for login in logins]
        for table, login in zip(tables, logins, strict=True):
            table.report(login)
        assert all(table.hears(ASSIGNMENT) for table in tables)
        assert not any(line.hears(ASSIGNMENT) for line in left_behind[:-1]), "it has hung up on them"
        assert len(hub.host().view("host")["devices"]) == 250


def test_the_host_is_told_when_the_computer_allows_too_few_connections_for_her_tables(start, tmp_path):
    hub = hub_with_descriptors(start, tmp_path, "200:200")
    host = hub.host()
    with Throng(hub.mqtt_port) as throng:
        for login in pair(hub, 60):
            throng.table(login, login.user)
        until(lambda: "allows the hub only 50 connections" in host.request("/api/host")[1])
