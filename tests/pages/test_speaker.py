"""The bell and the screen on an iPhone. Chromium is given the traits of one that the pages go by."""

from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from hub.web.routes.pages import STATIC
from tests.helpers.browsing import SET_HIDDEN, TABLET

WATCHED = """
  window.speakers = [], window.films = [], window.tones = 0;
  window.AudioContext = class extends AudioContext { constructor() { super(); speakers.push(this); } };
  const start = OscillatorNode.prototype.start, play = HTMLMediaElement.prototype.play;
  OscillatorNode.prototype.start = function (at) { tones += this.context === speakers.at(-1); start.call(this, at); };
  HTMLMediaElement.prototype.play = function () { films[0] = this; return play.call(this); };
"""
APPLE = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });"
AUDIO_SESSION = "Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } });"
NO_AUDIO_SESSION = "delete Navigator.prototype.audioSession;"
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock;"
FILM_PLAYS = "() => films[0]?.currentTime > 0 && !films[0].paused && !films[0].muted && !films[0].loop"
INTERRUPTIONS = {
    "it never resumes": "Object.defineProperty(speakers[0], 'state', { value: 'interrupted' })",
    "its clock stands still": "Object.defineProperty(speakers[0], 'currentTime', { value: 7 })",
}


def touched_board(venue, devices, traits):
    venue.seat(4, round_ends="host")
    venue.do("change_look", sound=True)
    board = devices.open(f"{venue.url}/me", TABLET, has_touch=True)
    board.add_init_script(WATCHED + traits)
    board.goto(venue.url)
    board.get_by_text("Take your seats").tap()
    expect(board.locator(".sound")).to_have_count(0)
    return board


@pytest.mark.long
def test_an_iphone_is_told_that_the_bell_is_not_to_be_muted(venue, devices):
    board = touched_board(venue, devices, APPLE + AUDIO_SESSION)
    venue.ring("start")
    board.wait_for_function("() => tones > 0")
    assert board.evaluate("[navigator.audioSession.type, films.length]") == ["playback", 0]


@pytest.mark.long
@pytest.mark.parametrize("traits", [APPLE + NO_AUDIO_SESSION, NO_WAKE_LOCK], ids=["old iPhone", "plain HTTP"])
def test_a_phone_that_cannot_be_asked_plays_the_silent_film_for_as_long_as_it_is_seen(venue, devices, traits):
    board = touched_board(venue, devices, traits)
    board.wait_for_function(FILM_PLAYS)
    board.evaluate(SET_HIDDEN, True)
    assert board.evaluate("films[0].paused")
    board.evaluate(SET_HIDDEN, False)
    board.evaluate("films[0].currentTime = 3.1")
    board.wait_for_function("() => films[0].currentTime < 3")
    board.wait_for_function(FILM_PLAYS)


@pytest.mark.long
@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_after_a_call_the_page_asks_for_a_touch_and_then_sounds_again(venue, devices, interruption):
    board = touched_board(venue, devices, APPLE + AUDIO_SESSION)
    board.evaluate(SET_HIDDEN, True)
    board.evaluate(INTERRUPTIONS[interruption])
    board.evaluate(SET_HIDDEN, False)
    board.locator(".sound").tap()
    expect(board.locator(".sound")).to_have_count(0)
    venue.ring("start")
    board.wait_for_function("() => tones > 0")
    assert board.evaluate("speakers.length") == 2


def test_the_film_is_sent_in_the_parts_that_an_iphone_asks_for(venue):
    film = (STATIC / "silence.mp4").read_bytes()

    def asked(part):
        with urlopen(Request(f"{venue.url}/static/silence.mp4", headers={"Range": f"bytes={part}"})) as answer:
            assert answer.headers["Content-Type"] == "video/mp4"
            return answer.status, answer.headers["Content-Range"], answer.read()

    size = len(film)
    assert asked("0-1") == (206, f"bytes 0-1/{size}", film[:2])
    assert asked("100-") == asked("100-999999") == (206, f"bytes 100-{size - 1}/{size}", film[100:])
    assert asked("nonsense") == (200, None, film)
    with pytest.raises(HTTPError, match="416"):
        asked(f"{size}-")
