"""The start page, as the host uses it."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.helpers.adapters import on_networks, start_page
from tests.helpers.browsing import PHONE, tap
from tests.helpers.programs import until

pytestmark = pytest.mark.long


def scanned(page):
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return found.text


def test_she_hosts_here_with_one_click_and_then_from_her_phone_on_the_other_network(venue, devices):
    port = venue.settings.port
    with on_networks(venue, {"Wi-Fi": "192.168.1.23/24", "Ethernet": "10.0.0.5/24"}):
        page = devices.open(start_page(venue))
        first_code = venue.hub.sign_in.code
        with page.expect_popup() as console:
            tap(page, "Host on this computer", "link")
        expect(console.value.locator(".tabs")).to_be_visible()
        expect(page.locator(".phone")).not_to_contain_text(first_code)
        assert scanned(page) == f"http://192.168.1.23:{port}/host#{venue.hub.sign_in.code}"

        tap(page, "My phone cannot open it")
        expect(page.locator(".help")).to_contain_text(f"ufw allow {port},")
        tap(page, "Ethernet: 10.0.0.5")
        address, _, code = scanned(page).partition("/host#")
        assert address == f"http://10.0.0.5:{port}"
        expect(devices.open(f"{venue.url}/host#{code}", PHONE).locator(".tabs")).to_be_visible()

        venue.on_the_hubs_thread(venue.hub.note_reached, "10.0.0.5")
        expect(page.get_by_text("A phone has got through")).to_be_visible()
        expect(page.locator(".help")).to_have_count(0)
        until(lambda: venue.hub.url == address)  # so every other code leads there too
        expect(page.locator(".tv")).to_contain_text(address)


def test_help_comes_unasked_when_no_phone_has_got_through_for_a_while(venue, devices):
    with on_networks(venue, {"Wi-Fi": "192.168.1.23/24"}):
        page = devices.open(start_page(venue))
        page.clock.install()
        page.reload()
        expect(page.get_by_text("No phone has connected yet")).to_be_visible()
        expect(page.locator(".help")).to_have_count(0)
        page.clock.fast_forward(60_000)
        expect(page.locator(".help")).to_contain_text("guest network")
