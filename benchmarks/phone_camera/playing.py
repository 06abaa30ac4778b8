"""Plays one clip at a real hub, through the real page on HTTPS, and notes what the phone showed and when."""

import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.phone_camera.clips import FILM_CLOCK, TAIL_S, Clip
from bunco.messages import Assignment
from bunco.model import Frozen
from bunco.sheet import Entry, Fix, Roll, Unsure
from tests.helpers.camera_phone import phone_filming, secure_link
from tests.helpers.programs import until
from tests.helpers.venue import Venue
from tests.helpers.wifi import Wifi

LOOK_MS = 500
STILL_S = 2.5  # of the lead-in, in which the traffic at rest is measured
BUSIEST_S = 5

# Notes when each view came, and the film's time when it was painted.
NOTE_EACH_VIEW = """{
  window.shown = [];
  window.EventSource = class extends EventSource {
    constructor(...given) {
      super(...given);
      const note = (came) => requestAnimationFrame(() => shown.push([came, filmS()]));
      for (const kind of ["message", "patch"]) this.addEventListener(kind, () => note(Date.now() / 1000));
    }
  };
}"""


class Said(NamedTuple):
    t: float  # the clip's time when it appeared on the phone
    dice: list[int]
    sure: bool
    side: str | None


class Batch(NamedTuple):
    sent_at: float
    begins_a_take: bool
    body: bytes


class Played(NamedTuple):
    said: list[Said]
    batches: list[Batch]
    mean_mbit: float
    busiest_mbit: float
    still_mbit: float
    pace: float  # of the film against the clock. Under 1, this computer could not keep up.


def _start_the_round(venue: Venue, target: int | None) -> None:
    """Nothing ends it, and the phone's reader is ready before the film starts."""
    venue.seat(4, round_ends="host", keep_dice=bool(target))
    venue.ring("start")
    for _ in range(1, target or 1):
        venue.finish_round()
        venue.ring("start")
    venue.host.post("/api/table/1/camera", {"phone": "none-yet"})
    until(lambda: venue.host.view("table/1")["table"]["scorer"] == "camera")


def _note_each_entry(venue: Venue) -> dict[str, tuple[float, Entry]]:
    """With the time at which the hub had stored it."""
    stored: dict[str, tuple[float, Entry]] = {}
    send = venue.hub.room.send

    def note(topic: str, message: Frozen) -> None:
        if isinstance(message, Assignment) and message.briefing:
            for entry in message.briefing.sheet:
                stored.setdefault(entry.id, (time.time(), entry))
        send(topic, message)

    venue.hub.room.send = note
    return stored


def _note_each_batch(venue: Venue) -> list[Batch]:
    batches: list[Batch] = []
    take = venue.hub.cameras.take

    def note(table: int, phone: str, number: int, begins_a_take: bool, body: bytes) -> bool:
        batches.append(Batch(time.time(), begins_a_take, body))
        return bool(take(table, phone, number, begins_a_take, body))

    venue.hub.cameras.take = note
    return batches


def _watch_to_the_end(page: Page, clip: Clip) -> tuple[float, float]:
    """Return when the clip itself began and ended. A phone that starts in mid-round asks what it has missed."""
    page.get_by_role("button", name="Start the camera").click()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="No, nobody threw").click()
    length_s = clip.frames / clip.fps
    began = 0.0
    while (t := clip.time_at(page.evaluate("filmS()"))) < length_s + TAIL_S / 3:
        if t <= 0:
            began = time.time() - t
        page.wait_for_timeout(LOOK_MS)
    return began, time.time() - (t - length_s)


def _said(clip: Clip, stored: list[tuple[float, Entry]], shown: list[tuple[float, float]]) -> list[Said]:
    sides = {entry.id: entry.side for _, entry in stored if isinstance(entry, Roll | Unsure)}
    said = []
    for stored_at, entry in stored:
        painted_s = next((film_s for came, film_s in shown if came >= stored_at - 0.001), 0)
        if (t := clip.time_at(painted_s)) < 0:
            continue
        if isinstance(entry, Roll | Fix):
            side = sides[entry.entry if isinstance(entry, Fix) else entry.id]
            said.append(Said(round(t, 2), sorted(entry.dice), True, side))
        elif isinstance(entry, Unsure):
            said.append(Said(round(t, 2), sorted(entry.lying), False, entry.side))
    return said


def _mbit_per_s(carried: list[tuple[float, int]], start: float, end: float) -> float:
    return 8e-6 * sum(size for at, size in carried if start <= at < end) / (end - start)


def play(clip: Clip) -> Played:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        film = clip.write_as_a_film(folder / "film.y4m")
        venue = stack.enter_context(closing(Venue(folder)))
        _start_the_round(venue, clip.target)
        stored, batches = _note_each_entry(venue), _note_each_batch(venue)
        wifi = stack.enter_context(closing(Wifi(f":{venue.host.get('/api/table/1/camera')['port']}")))
        page = stack.enter_context(phone_filming(stack.enter_context(sync_playwright()), film))
        page.add_init_script(f"({FILM_CLOCK})({clip.fps}); {NOTE_EACH_VIEW}")
        page.goto(secure_link(venue.host, 1, wifi.port))
        began, ended = _watch_to_the_end(page, clip)
        said = _said(clip, list(stored.values()), page.evaluate("shown"))
        carried = list(wifi.carried)
    spells = (_mbit_per_s(carried, start, start + BUSIEST_S) for start in range(int(began), int(ended)))
    return Played(
        said,
        batches,
        mean_mbit=_mbit_per_s(carried, began, ended),
        busiest_mbit=max(spells),
        still_mbit=_mbit_per_s(carried, began - STILL_S, began),
        pace=clip.frames / clip.fps / (ended - began),
    )
