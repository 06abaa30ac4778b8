"""A computer's network adapters, as psutil would list them."""

import socket
from contextlib import contextmanager
from ipaddress import IPv4Interface
from types import SimpleNamespace
from unittest.mock import patch

import psutil

from tests.helpers.programs import until


@contextmanager
def adapters(addresses):
    """`addresses` has one such as "192.168.1.5/24" under each adapter's name."""
    listed = {
        name: [SimpleNamespace(family=socket.AF_INET, address=str(own.ip), netmask=str(own.netmask))]
        for name, own in zip(addresses, map(IPv4Interface, addresses.values()), strict=True)
    }
    states = dict.fromkeys(addresses, SimpleNamespace(isup=True))
    with patch.object(psutil, "net_if_addrs", lambda: listed), patch.object(psutil, "net_if_stats", lambda: states):
        yield


@contextmanager
def on_networks(venue, addresses):
    """The venue's hub believes that it listens on these. In truth it stays on the loopback."""
    with adapters(addresses), patch.dict(vars(venue.settings), bind="0.0.0.0"), patch("hub.room.service.ADDRESS_S", 0):
        until(lambda: {address.adapter for address in venue.hub.addresses} == set(addresses))
        yield


def start_page(venue):
    return f"{venue.url}/start#{venue.hub.sign_in.screen_key}"
