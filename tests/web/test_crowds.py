"""Nobody can crowd out the game."""

import random
from collections import Counter
from functools import partial

import pytest

from hub.access.places import SHARES, Places, Rank
from tests.helpers.phone import bare_request
from tests.helpers.programs import until
from tests.helpers.throng import ROUTER, Throng, hub_with_descriptors

GAME = [rank for rank in Rank if rank not in (Rank.CALLER, Rank.GUEST)]
VIEW, LATER = b"data: {", b"event: later"


@pytest.mark.parametrize("capacity", [100, 864, 8000])
def test_however_a_crowd_comes_and_goes_the_game_keeps_its_places_and_a_newcomer_gets_one(capacity):
    chance, places, inside, game = random.Random(capacity), Places(capacity), {}, set()
    for newcomer in range(6000):
        inside[newcomer] = Rank.CALLER
        places.enter(newcomer, partial(inside.pop, newcomer))
        rank = chance.choice(GAME)
        if chance.random() < 0.1 and len(game) < 0.7 * capacity and places.held(rank) < SHARES[rank].most:
            game.add(newcomer)
            inside[newcomer] = rank
            places.move(newcomer, rank, newcomer)
        elif chance.random() < 0.6:
            inside[newcomer] = Rank.GUEST
            places.move(newcomer, Rank.GUEST, chance.choice(["router", newcomer]))
        assert newcomer in inside and game <= inside.keys() and len(inside) <= capacity
        if chance.random() < 0.2 and inside.pop(leaver := chance.randint(0, newcomer), None):
            game.discard(leaver)
            places.leave(leaver)
    counted = Counter(inside.values())
    assert all(counted[rank] == places.held(rank) <= SHARES[rank].most for rank in Rank)


@pytest.mark.parametrize("rank", [Rank.GUEST, Rank.TABLE_PHONE, Rank.TABLE_PI, Rank.HOST])
def test_a_party_that_keeps_connecting_pushes_out_only_itself(rank):
    places, sent_away = Places(8000), []
    for connection, party in enumerate([*range(200), *["greedy"] * 2000]):
        places.enter(connection, partial(sent_away.append, party))
        places.move(connection, rank, party)
    assert set(sent_away) == {"greedy"}


def sign_in(hub, code):
    status, _, cookie = bare_request(hub.url, "POST", "/api/sign-in", {"code": code}, source=ROUTER)
    assert status == 200
    return cookie


def a_room_of(hub, players):
    host = hub.host()
    host.do("add_players", names="\n".join(f"Player {chr(65 + n % 26)}{n}" for n in range(players)))
    return host


def the_games_pages(hub, host, throng, tables):
    """Each signs in and opens its page through the router, whatever crowd is there already."""
    feeds = {"host": "/api/host", "V": "/api/guests"} | {n: f"/api/table/{n}?phone=a" for n in range(1, tables + 1)}
    pages = [throng.page(feed, sign_in(hub, host.get(f"/api/code/{role}")["code"])) for role, feed in feeds.items()]
    pages.append(throng.page("/api/board"))
    assert all(page.hears(VIEW) for page in pages)
    return pages


def all_follow_a_change(host, pages):
    host.do("change_look", title="Still here")
    return all(page.hears(b"Still here") for page in pages)


def test_a_thousand_cards_behind_one_router_are_all_live_and_so_is_the_game(start, tmp_path):
    hub = hub_with_descriptors(start, tmp_path, "1024:8192")
    host = a_room_of(hub, 1000)
    with Throng(hub.port) as throng:
        cards = [throng.page(f"/api/card/{player}") for player in range(1, 1001)]
        assert all(card.hears(b'"card":{') for card in cards)
        throng.dawdlers(600)
        assert all_follow_a_change(host, cards + the_games_pages(hub, host, throng, tables=250))


@pytest.mark.parametrize("guests_page", ["/api/card/1", pytest.param("/api/board", marks=pytest.mark.long)])
def test_where_the_limit_cannot_be_raised_guests_take_turns_and_the_game_stays(start, tmp_path, guests_page):
    hub = hub_with_descriptors(start, tmp_path, "400:400")
    host = a_room_of(hub, 40)
    with Throng(hub.port) as throng:
        early = the_games_pages(hub, host, throng, tables=10)
        guests = [throng.page(guests_page) for _ in range(600)]
        assert all(guest.hears(VIEW) for guest in guests)
        assert guests[100].hears(LATER)
        throng.dawdlers(600)
        assert all_follow_a_change(host, early + the_games_pages(hub, host, throng, tables=10))
        assert throng.page("/static/card.js").hears(b"follow(")
        assert "few_connections" not in host.request("/api/host")[1]


def test_one_guests_wrong_codes_do_not_stop_the_host_behind_the_same_router(venue):
    def answer_to(code, cookie):
        return bare_request(venue.url, "POST", "/api/sign-in", {"code": code}, source=ROUTER, Cookie=cookie)

    guests = bare_request(venue.url, "GET", "/join", source=ROUTER)[2]
    hosts = until(lambda: {bare_request(venue.url, "GET", "/host", source=ROUTER)[2]} - {guests}).pop()
    assert [b"Too many" in answer_to("1-AAAAAA", guests)[1] for _ in range(6)] == [False] * 5 + [True]
    assert answer_to(venue.hub.sign_in.code, hosts)[0] == 200
    made_up = [b"Too many" in answer_to("1-AAAAAA", f"bunco_queue=x{n}")[1] for n in range(6)]
    assert made_up == [False] * 5 + [True]


def test_a_browser_is_told_that_its_copy_of_a_script_is_good_and_gets_no_other_file(venue):
    with Throng(venue.settings.port) as throng:
        first = throng.page("/static/host/main.js")
        assert first.hears(b"follow(") and b"text/javascript" in first.heard
    tag = first.heard.lower().split(b"etag: ")[1].split()[0].decode()
    assert bare_request(venue.url, "GET", "/static/host/main.js", If_None_Match=tag)[0] == 304
    assert bare_request(venue.url, "GET", "/static/kit.js", If_None_Match=tag)[0] == 200
    assert bare_request(venue.url, "GET", "/static/..%2Fapp.py")[0] == 404
