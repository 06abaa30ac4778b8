"""What the start page is told, and who may ask."""

import pytest

from hub.access.address import reachable_at
from tests.helpers.adapters import adapters, on_networks
from tests.helpers.phone import Phone, bare_request

HOME = "192.168.1.23/24"


@pytest.mark.parametrize(
    "others",
    [
        {"vEthernet (WSL (Hyper-V firewall))": "172.20.0.1/20", "Loopback Pseudo-Interface 1": "127.0.0.1/8"},
        {"Ethernet 2": "192.168.56.1/24", "VMware Network Adapter VMnet8": "192.168.0.1/24"},
        {"NordLynx": "10.5.0.2/16", "OpenVPN Wintun": "10.8.0.6/24", "Tailscale": "100.70.1.2/32"},
        {"utun4": "10.2.0.2/32", "bridge100": "192.168.0.1/24", "en5": "169.254.3.4/16"},
        {"docker0": "172.17.0.1/16", "wg0": "10.0.0.2/24"},
    ],
)
@pytest.mark.parametrize("adapter", ["Wi-Fi", "Ethernet", "en0", "wlp2s0", "Беспроводная сеть"])
def test_the_address_that_is_handed_out_is_on_the_phones_network(adapter, others):
    with adapters({**others, adapter: HOME}):
        assert reachable_at("0.0.0.0") == "192.168.1.23"


def test_a_hotspot_comes_before_wifi_and_wifi_before_a_cable():
    with adapters({"eth0": "10.0.0.5/24", "wlan1": HOME}):
        assert reachable_at("0.0.0.0") == "192.168.1.23"
    with adapters({"eth0": "10.0.0.5/24", "wlan1": HOME, "wlan0": "10.42.0.1/24"}):
        assert reachable_at("0.0.0.0") == "10.42.0.1"


def test_the_start_page_is_told_what_keeps_phones_out_and_only_on_this_computer(venue):
    feed = f"start?key={venue.hub.sign_in.screen_key}"

    def status(path, **how):
        return bare_request(venue.url, "GET", f"/api/{path}", **how)[0]

    assert status(feed) == 200
    assert status("start") == status("start?key=wrong") == 401
    assert status(feed, Origin="http://example.org") == status(feed, Sec_Fetch_Site="cross-site") == 403
    assert status(feed, Host="example.org") == 421
    assert not venue.hub.reached_at
    assert status(feed, source="127.0.0.2") == 401
    assert venue.hub.reached_at == {"127.0.0.1"}

    laptop = Phone(venue.url)
    assert laptop.view(feed)["hindrances"] == ["this_computer_only"]
    for addresses, hindrances, ways_in in [
        ({"Wi-Fi": "169.254.8.9/16", "vEthernet (WSL)": "172.20.0.1/20"}, ["no_network"], []),
        ({"en0": "10.20.3.4/16", "utun3": "10.8.0.2/32"}, ["vpn", "large_network"], ["en0"]),
        ({"eth0": HOME, "docker0": "172.17.0.1/16"}, ["wired"], ["eth0"]),
        ({"Ethernet": "10.0.0.5/24", "Wi-Fi": HOME}, [], ["Wi-Fi", "Ethernet"]),
    ]:
        with on_networks(venue, addresses):
            view = laptop.view(feed)
        assert view["hindrances"] == hindrances
        assert [way["adapter"] for way in view["ways_in"]] == ways_in
        assert not view["reached"]
