"""Small files that only their owner can read, that survive a power cut, and that are checked whenever they are read."""

import atexit
import errno
import logging
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from bunco.model import first_fault
from plumbing import TroubleError

log = logging.getLogger(__name__)

Content = TypeVar("Content")

MAX_BYTES = 1_000_000
ROOM_BYTES = 300_000  # for a few small files
_HELD_PAUSES_S = (0.01, 0.03, 0.1, 0.3, 0.5) if sys.platform == "win32" else ()
_IN_MEMORY = "/dev/shm"
_UNREADABLE = (errno.EIO, errno.EISDIR, errno.ELOOP, errno.EBADMSG)  # any other error is not the file's own fault


class DamagedError(TroubleError):
    def __init__(self, path: Path, cause: object) -> None:
        self.path = path
        self.cause = (first_fault(cause) if isinstance(cause, ValidationError) else str(cause)).rstrip(".")
        super().__init__(f"{path} is damaged: {self.cause}. It has been left as it was.")


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def folder_with_room(path: Path) -> Path:
    """For files that are made afresh at each start. If that folder cannot take them, one in memory stands in."""
    with suppress(OSError):
        if shutil.disk_usage(private_folder(path)).free >= ROOM_BYTES:
            return path
    stand_in = tempfile.mkdtemp(prefix="bunco-", dir=_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None)
    atexit.register(shutil.rmtree, stand_in, ignore_errors=True)
    return Path(stand_in)


def move(source: Path, target: Path) -> None:
    """In place of any that is there. Windows refuses while either is open, as a virus scanner has each new file."""
    for pause_s in _HELD_PAUSES_S:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause_s)
    source.replace(target)


def write_private(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all."""
    draft = path.with_name(f".{path.name}.new")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def read_checked(path: Path, parse: Callable[[str], Content]) -> Content | None:
    """None if there is no such file. One that is empty, or that `parse` refuses, raises `DamagedError`."""
    try:
        with path.open("rb") as file:
            stored = file.read(MAX_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        if error.errno in _UNREADABLE or os.path.isdir(path):  # noqa: PTH112 - it never raises
            raise DamagedError(path, error.strerror) from None
        raise
    if not stored.strip():
        raise DamagedError(path, "it is empty")
    try:
        return parse(stored.decode().strip())
    except (ValueError, TroubleError):  # their words might quote a secret
        raise DamagedError(path, "it does not hold what was written there") from None


def place_aside(path: Path) -> Path:
    """A name beside a damaged file that nothing has yet, nor anything that goes with it."""
    places = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
    return next(place for place in places if not (os.path.lexists(place) or any(path.parent.glob(f"{place.name}-*"))))


def set_aside(damage: DamagedError, companions: tuple[str, ...] = ()) -> Path:
    """Keep a damaged file under another name, which takes no room. So too any that has its name and such an ending."""
    aside = place_aside(damage.path)
    for ending in ("", *companions):
        with suppress(FileNotFoundError):
            move(Path(f"{damage.path}{ending}"), Path(f"{aside}{ending}"))
    log.error("%s is damaged: %s. What there was of it is kept as %s.", damage.path, damage.cause, aside.name)
    return aside


def own_folder(path: Path) -> Path:
    """Within a data folder, where a file that has taken its place can only be damage."""
    if path.is_file():
        set_aside(DamagedError(path, "it is not a folder"))
    return private_folder(path)


class LateWrites:
    """For files that a program can do without while it runs. On a full disk they wait here until there is room."""

    def __init__(self) -> None:
        self._waiting: dict[Path, str] = {}

    def write(self, path: Path, text: str) -> None:
        self._waiting[path] = text
        self.catch_up()
        if path in self._waiting:
            log.warning("Cannot save %s yet.", path)

    def catch_up(self) -> None:
        for path, text in list(self._waiting.items()):
            with suppress(OSError):
                if not _holds(path, text):
                    write_private(path, text)
                del self._waiting[path]

    def forget(self, path: Path) -> None:
        """For a file that has since been written in another way."""
        self._waiting.pop(path, None)


def _holds(path: Path, text: str) -> bool:
    try:
        return read_checked(path, str) == text.strip()
    except DamagedError as damage:
        set_aside(damage)
        return False
