"""A page says when what it shows may be out of date."""

import signal

import pytest
from playwright.sync_api import expect

from hub.access.places import SHARES, Rank, Share
from tests.helpers.browsing import PHONE, SET_HIDDEN, tap


@pytest.mark.long
def test_every_live_page_announces_a_link_that_hangs_and_then_recovers(hub, devices):
    host = hub.host()
    host.do("add_players", names="Ann\nBea\nCat\nDee")
    signed_in = [f"/join#{host.get(f'/api/code/{role}')['code']}" for role in ("host", "V", 1)]
    pages = [devices.open(host.url + path, PHONE) for path in ("/", "/me", *signed_in)]
    for page in pages:
        expect(page.locator("#app header").first).to_be_visible()
        expect(page.locator("#lost")).to_be_hidden()
    hub.program.process.send_signal(signal.SIGSTOP)
    try:
        for page in pages:
            expect(page.locator("#lost")).to_be_visible()
    finally:
        hub.program.process.send_signal(signal.SIGCONT)
    for page in pages:
        expect(page.locator("#lost")).to_be_hidden()


def test_a_page_that_was_hidden_comes_back_with_its_banner_until_it_has_caught_up(venue, devices):
    venue.seat(["Ann", "Bea", "Cat", "Dee"])
    card = devices.open(f"{venue.url}/me", PHONE)
    expect(card.get_by_role("button", name="Ann")).to_be_visible()
    card.evaluate(SET_HIDDEN, True)
    venue.do("add_players", names="Eve")
    assert card.evaluate(SET_HIDDEN, False), "the banner shows at once"
    expect(card.locator("#lost")).to_be_hidden()
    assert card.get_by_role("button", name="Eve").is_visible()


@pytest.mark.long
def test_cards_that_must_take_turns_still_follow_the_game(venue, devices, monkeypatch):
    monkeypatch.setitem(SHARES, Rank.GUEST, Share(1))
    venue.seat(["Ann", "Bea", "Cat", "Dee"])
    cards = {name: devices.open(f"{venue.url}/me", PHONE) for name in ("Ann", "Bea")}
    for name, card in cards.items():
        tap(card, name)
        expect(card.locator(".where")).to_contain_text("For round 1, go to")
        assert card.locator("#lost").is_hidden()
    venue.ring("start")
    for card in cards.values():
        expect(card.locator(".where")).to_contain_text("rolling 1s")
        assert card.locator("#lost").is_hidden()


def test_a_board_with_an_old_screen_key_does_not_say_that_the_hub_is_lost(venue, devices):
    board = devices.open(f"{venue.url}/me")
    with board.expect_response(lambda answer: answer.status == 401 and answer.request.resource_type == "fetch"):
        board.goto(f"{venue.url}/#old-key")
    expect(board.locator("#app header")).to_be_visible()
    expect(board.locator("#lost")).to_be_hidden()
