"""Looks after what a running hub has stored: checks it, backs it up, mends it, and tells the host of any damage."""

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from bunco.troubles import Trouble, TroubleKind
from hub.access import notices
from hub.access.notices import Notice
from hub.room.room import Room
from hub.store import mending
from hub.store.automatic import AutomaticBackups, Label
from hub.store.log import Log
from hub.store.scratch import sweep
from hub.tracking import Tracked
from plumbing import TroubleError
from plumbing.files import DamagedError, private_folder
from plumbing.systemd import Watchdog

log = logging.getLogger(__name__)

BACKUP_S = 60.0  # between backups, unless a round or a night has begun or ended meanwhile
REST = 50  # times as long as the last one took, so that a long history never keeps the hub busy
QUICK_S = 1.0  # if it took no longer, one more is made as the hub stops
NOTICES_S = 1.0
MENDING_S = 900  # for the longest history on a slow Pi; systemd would stop it after 90

_LOSS_OF: dict[str, TroubleKind] = {
    "code-seed": "codes_changed",
    "phones": "hosts_signed_out",
    "screen-key": "screen_key_changed",
    "wifi": "wifi_forgotten",
}


@contextmanager
def open_room(data: Path, clock: Callable[[], float]) -> Iterator[Room]:
    """A damaged log is mended first, so that the hub starts and can tell the host."""
    path = private_folder(data) / "nights.sqlite"
    mending.finish_mending(path)
    with ExitStack() as stack:
        try:
            room = _room_on(path, clock, stack)
        except DamagedError as damage:
            stack.close()
            sweep(data)
            Watchdog().ask_for_time_to_start(MENDING_S)
            mending.mend(damage)
            room = _room_on(path, clock, stack)
        sweep(data)
        yield room


def _room_on(path: Path, clock: Callable[[], float], stack: ExitStack) -> Room:
    record = stack.enter_context(closing(Log(path)))
    room = stack.enter_context(closing(Room(record, clock)))
    _ = room.night.cards  # which reads the sheets that every page will want
    return room


class Safekeeping(Tracked):
    backups: Final[AutomaticBackups]
    _data: Final[Path]
    _room: Final[Room]
    _worker: Final[ThreadPoolExecutor]
    _notices: tuple[Notice, ...] = ()
    _damage: str | None = None  # the log's, which is copied at each tick from the thread that may find it
    _looked_s: float = -math.inf
    _making: Future[None] | None = None
    _backed_up: tuple[int, object] | None = None  # how many changes the log had had, and how far the night had got
    _backed_up_s: float = -math.inf
    _took_s: float = 0.0
    _complaint: str | None = None

    def __init__(self, data: Path, room: Room) -> None:
        self.backups = AutomaticBackups(data)
        self._data = data
        self._room = room
        self._worker = ThreadPoolExecutor(1)

    @property
    def troubles(self) -> tuple[Trouble, ...]:
        unmended = [Trouble.of("history_damaged", self._damage)] if self._damage else []
        return tuple(dict.fromkeys([*unmended, *map(self._trouble_of, self._notices)]))

    def tick(self) -> None:
        damage = self._room.record.damage
        self._damage = damage.cause if damage else None
        if time.monotonic() - self._looked_s >= NOTICES_S:
            self.look_for_notices()

    def look_for_notices(self) -> None:
        self._looked_s = time.monotonic()
        self._notices = tuple(notices.waiting(self._data))

    def dismiss(self, heard: Callable[[Trouble], bool]) -> None:
        for notice in self._notices:
            if heard(self._trouble_of(notice)):
                notice.path.unlink(missing_ok=True)
        self.look_for_notices()

    def back_up_if_due(self) -> None:
        """Play never waits for it."""
        if (self._making is None or self._making.done()) and self._is_due():
            self.back_up()

    def back_up(self) -> Future[None]:
        record = self._room.record
        self._backed_up = record.changes, self._progress()
        self._making = making = self._worker.submit(self._make_backup, record, Label.of(self._room.night))
        return making

    async def mend(self) -> None:
        """What has been found damaged while the hub runs. Nothing is saved meanwhile."""
        record = self._room.record
        if not (damage := record.damage):
            return
        with record.at_rest():
            await asyncio.wrap_future(self._worker.submit(mending.make_mended, damage))
        with record.closed():
            mending.put_in_place(damage)
        self._room.take_up_latest_night()
        self.tick()
        self.look_for_notices()

    def close(self) -> None:
        """Call this before the log is closed."""
        record = self._room.record
        with suppress(TimeoutError):
            if self._making:
                self._making.result(QUICK_S)
                if self._took_s <= QUICK_S and self._has_changed() and not record.damage:
                    self.back_up().result(QUICK_S)
        self._worker.shutdown(wait=False)

    def _progress(self) -> object:
        night = self._room.night
        return id(night), night.round, night.started, night.ended

    def _has_changed(self) -> bool:
        return self._backed_up is None or self._backed_up[0] != self._room.record.changes

    def _is_due(self) -> bool:
        since_s = time.monotonic() - self._backed_up_s
        if self._room.record.damage or not self._has_changed() or since_s < REST * self._took_s:
            return False
        return since_s >= BACKUP_S or self._backed_up is None or self._backed_up[1] != self._progress()

    def _make_backup(self, record: Log, label: Label) -> None:
        """On the worker's thread, so it assigns nothing that a view reads."""
        began_s = time.monotonic()
        try:
            self.backups.make(record, label)
        except InterruptedError:
            pass
        except DamagedError as damage:
            log.error("%s", damage)
            record.damage = damage
        except (TroubleError, OSError, sqlite3.Error) as trouble:
            if str(trouble) != self._complaint:
                log.warning("Cannot make an automatic backup: %s.", trouble)
            self._complaint = str(trouble)
        finally:
            self._backed_up_s = time.monotonic()
            self._took_s = self._backed_up_s - began_s

    def _trouble_of(self, notice: Notice) -> Trouble:
        if notice.trouble:
            return notice.trouble
        if notice.file.startswith("table-"):
            number = self._room.night.numbers.get(notice.file)
            return Trouble.of("pairing_lost", f"table {number}" if number else "a spare table")
        if notice.file == self._room.record.path.name:
            return mending.outcome_unknown(notice.file)
        return Trouble.of(_LOSS_OF.get(notice.file, "file_replaced"), notice.file)
