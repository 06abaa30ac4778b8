"""A club's night and a fundraiser's door, by taps and typing in WebKit."""

import pytest

from simulator.party import NAMES
from tests.helpers.programs import until
from tests.webkit.safari import LAPTOP

pytestmark = pytest.mark.long
BACKGROUND = "getComputedStyle(document.querySelector('dialog')).backgroundColor"
NOTE_THE_PITCHES = """void (window.pitches = [], OscillatorNode.prototype.start = new Proxy(
  OscillatorNode.prototype.start,
  { apply: (start, tone, given) => (pitches.push(tone.frequency.value), start.apply(tone, given)) }))"""
POINTS = "[...document.querySelectorAll('.points')].map((figure) => +figure.textContent)"
BELL_HZ = 1175
PLAY_THE_FILM = """void import("/static/silent-film.js").then(({ playSilentFilm }) => {
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () { window.film = this; return play.call(this); };
  playSilentFilm();
})"""


def saved(venue):
    return venue.host.view("host")["setup"]


def signs_in_and_sets_up(venue, host):
    host.shows("Are you the host?")
    host.type("Type the code", venue.hub.sign_in.code)
    host.tap("Sign in")
    host.type("Type or paste names", "\n".join(NAMES[:8]))
    host.tap("Add players")
    host.shows("8 players at 2 tables")

    host.tap("Set-up")
    fee = host.type("Each player pays", "7.50")
    until(lambda: saved(venue)["stakes"]["fee"] == 7.5)
    assert host.driver.switch_to.active_element == fee
    host.tap("Booby prize")
    host.type("Or a gift", "A candle")
    assert host.value_of(BACKGROUND) == "rgb(29, 11, 54)"
    host.tap("Close")
    host.shows("A candle")

    host.tap("Players")
    host.tap("Linda has paid")
    host.shows("8 players here, 1 paid")
    host.tap("Play")


def gives_the_prizes(venue, host, board):
    host.tap("End the night")
    host.tap("Go to the prizes")
    host.tap("Start the roll-offs")
    board.shows("one die")
    for pips in [3, 6, 1, 2, 4] * 8:
        if summons := venue.host.view("host")["prizes"]["summons"]:
            venue.do("roll_off", summons_id=summons["id"], pips=pips)
    host.tap("Reveal:")
    board.shows("Clothespin")
    venue.do("reveal", count=6)
    host.tap("Show all the winners")
    board.shows("Tonight's winners")
    host.tap("Print or share")
    host.shows("A candle")


def test_a_club_night_from_signing_in_to_the_summary(venue, safari):
    host, board, guest = safari(f"{venue.url}/host"), safari(venue.url, LAPTOP), safari(f"{venue.url}/me")
    signs_in_and_sets_up(venue, host)
    board.shows("Take your seats")
    guest.tap("Mei")
    guest.shows("Table 2")

    host.tap("Start round 1")
    venue.tap(1, "two", "blank", "bunco")
    board.shows("BUNCO!")
    venue.wind(8)
    host.tap("Ring the bell")
    host.tap("Table 2", "a.table")
    host.tap("Type the result")
    host.tap("Mei", ".winners")
    venue.do("type_result", round=1, table=1, result={"winner": "them"})
    board.shows("Time to move")
    guest.shows("For round 2, go to")
    assert guest.find("li.won").text.endswith("Win")

    host.tap("Back")
    gives_the_prizes(venue, host, board)
    guest.shows("Mei")


def test_a_tables_page_counts_points_and_taps_throws_through_a_reload(venue, safari):
    venue.seat(4, "club", round_ends="host")
    phone = safari(venue.link_for(1))
    phone.tap("Count points")
    venue.ring("start")
    for key in ("+2 for Linda", "+1 for Pat", "Bunco for Linda"):
        phone.tap(key)
    phone.shows("Whose Bunco?")
    phone.tap("Rosa", ".hers")
    until(lambda: venue.host.view("board")["table-1"]["points"] == [23, 1])
    phone.driver.refresh()
    until(lambda: phone.value_of(POINTS) == [23, 1])
    phone.tap("More")
    phone.tap("Tap each throw instead")
    phone.tap("Pat", ".plate")
    phone.tap("Two 1s")
    until(lambda: phone.value_of(POINTS) == [23, 3])
    phone.shows("Pat")

    phone.value_of(NOTE_THE_PITCHES)
    venue.ring("end")
    until(lambda: BELL_HZ in phone.value_of("pitches"))
    phone.tap("No throw was in the air")
    phone.shows("Where you go")

    phone.value_of(PLAY_THE_FILM)
    phone.tap("More")
    until(lambda: phone.value_of("window.film?.currentTime > 0 && film.videoWidth > 0"))


def test_the_door_finds_a_guest_and_adds_a_walk_in(venue, safari):
    venue.seat(8, "charity")
    venue.do("change_player", id=2, present=False)
    door = safari(venue.link_for("V"))
    door.type("Guest's name", "pat")
    door.tap("Pat is here")
    door.shows("8 of 8 guests here")
    door.type("Guest's name", "Late Lil")
    door.tap("as a walk-in")
    door.shows("Table 3")
    assert door.value_of("document.querySelector('input').spellcheck") is False


def test_an_error_in_a_page_is_noticed(venue, safari, script_errors):
    page = safari(f"{venue.url}/me")
    page.value_of("void import('/static/kit.js').then((kit) => setTimeout(kit.listed))")
    page.value_of("void import('/static/link.js').then((link) => { link.ask('/api/host'); })")
    until(lambda: len(script_errors) == 2)
    assert sorted("TypeError" in error for error in script_errors) == [False, True]
    script_errors.clear()
