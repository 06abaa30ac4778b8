"""The room's camera phones: which phone films which table, and a reader for each."""

import asyncio
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bunco import film
from bunco.messages import ALIVE_TOPIC, topic_to
from bunco.model import Frozen
from hub.cameras.reader import Reader
from hub.commands import scorers
from hub.night import camera_phones, facts
from hub.room.room import Room
from plumbing import TroubleError

MOST_CAMERAS = 12
# Outside a night's play, a camera is given up when its phone has sent nothing for so long: at all, or any more.
NEVER_CAME_S, LONG_GONE_S = 30.0, 2 * 3600.0


@dataclass
class _Camera:
    reader: Reader
    given_up_at_s: float = field(default_factory=lambda: time.monotonic() + NEVER_CAME_S)
    phone: str | None = None  # after a restart, the first that sends
    last_batch: tuple[int, int] | None = None  # which start of the reader was given it, and its number


class Cameras:
    def __init__(self, folder: Path, room: Room) -> None:
        self._folder, self._room = folder, room
        self._cameras: dict[str, _Camera] = {}
        self._stopping: dict[str, asyncio.Task[None]] = {}

    @property
    def known(self) -> set[str]:
        return set(filter(camera_phones.table_of, self._room.night.numbers))

    def is_known(self, device: str) -> bool:
        return device in self._cameras and device in self._room.night.numbers

    def start(self, table: int, phone: str) -> None:
        """This phone takes the place of any Pi or other camera at the table, which becomes a spare or is told so."""
        device, night = camera_phones.camera_of(table), self._room.night
        if night.numbers.get(device) != table:
            if len(self._cameras) >= MOST_CAMERAS:
                raise TroubleError(f"A hub can read {MOST_CAMERAS} phones' cameras at most.")
            self._room.commit(scorers.film_with_a_phone(night, table))
        self.tick()
        if not (camera := self._cameras.get(device)):
            raise TroubleError("This table's last camera is still stopping. Try again.")
        camera.phone, camera.last_batch = phone, None
        camera.given_up_at_s = time.monotonic() + LONG_GONE_S

    def take(self, table: int, phone: str, number: int, begins_a_take: bool, batch: bytes) -> bool:
        """Pass a batch of frames on. False says that the phone must begin a new take, with a whole picture."""
        if not (camera := self._cameras.get(camera_phones.camera_of(table))):
            raise TroubleError("This phone is not the table's camera any more.")
        if camera.phone not in (None, phone):
            raise TroubleError("Another phone is this table's camera now.")
        camera.phone, camera.given_up_at_s = phone, time.monotonic() + LONG_GONE_S
        if camera.last_batch == (camera.reader.starts, number):
            return True  # only the answer was lost
        follows_on = begins_a_take or camera.last_batch == (camera.reader.starts, number - 1)
        if not (follows_on and camera.reader.send(film.NEW_TAKE if begins_a_take else film.SAME_TAKE, batch)):
            return False
        camera.last_batch = camera.reader.starts, number
        return True

    def send(self, topic: str, message: Frozen) -> None:
        for device, camera in self._cameras.items():
            if topic in (ALIVE_TOPIC, topic_to(device)):
                camera.reader.send(topic, message.model_dump_json().encode())

    def tick(self) -> None:
        """Have a reader for each camera that the night knows, and no other."""
        with suppress(TroubleError):  # the hub cannot save, and says so in other ways
            if gone := [facts.Revoked(device=device) for device in self.known if self._has_gone(device)]:
                self._room.commit(gone)
        known = self.known
        for device in self._cameras.keys() - known:
            self._stopping[device] = asyncio.create_task(self._forget(device, self._cameras.pop(device).reader))
        for device in known - self._cameras.keys() - self._stopping.keys():
            self._cameras[device] = _Camera(Reader(self._folder / device, device, self._room.receive))

    async def close(self) -> None:
        await asyncio.gather(*self._stopping.values(), *(camera.reader.stop() for camera in self._cameras.values()))

    def _has_gone(self, device: str) -> bool:
        """A camera that has lost its table's number can have no other, since its phone is still at that table."""
        night, camera = self._room.night, self._cameras.get(device)
        if night.numbers[device] != camera_phones.table_of(device):
            return True
        in_play = night.started > 0 and not night.ended
        return camera is not None and not in_play and time.monotonic() > camera.given_up_at_s

    async def _forget(self, device: str, reader: Reader) -> None:
        """Its journal goes too. The next phone will stand in another place, and see the chairs on other sides."""
        await reader.stop()
        shutil.rmtree(self._folder / device, ignore_errors=True)
        del self._stopping[device]
