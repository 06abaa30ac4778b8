"""Pictures from the tables: each throw's, kept until the night is over, and the live view, which is never stored."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from hub.night.table_round import TableRound
from hub.tracking import TrackedDict
from plumbing.files import private_folder

MAX_KEPT = 20_000  # about 150 MB, and five nights' worth at three tables
SPARE_BYTES = 200_000_000  # pictures never take the last of the disk from the scores
MAX_WAITING = 200
WATCH_S = 4.0
JPEG = b"\xff\xd8\xff"


class ThrowPictures:
    def __init__(self, folder: Path) -> None:
        self.live: dict[str, bytes] = {}
        self._watched_until: dict[str, float] = {}
        self._folder, self._night = folder, ""
        self._kept = TrackedDict[str, None]()  # the files' names, oldest first
        self._kept.update(dict.fromkeys(path.name for path in folder.glob("*.jpg")))
        self._waiting: dict[str, bytes] = {}
        self._writer = ThreadPoolExecutor(1)  # an SD card can stall for seconds

    def watch(self, device: str, now_s: float) -> None:
        self._watched_until[device] = now_s + WATCH_S

    def watched(self, now_s: float) -> tuple[str, ...]:
        for device in [device for device, until_s in self._watched_until.items() if until_s < now_s]:
            del self._watched_until[device]
            self.live.pop(device, None)
        return tuple(self._watched_until)

    def take_live(self, device: str, jpeg: bytes) -> None:
        if device in self._watched_until and jpeg.startswith(JPEG):
            self.live[device] = jpeg

    def keep(self, table: TableRound, entry: str, jpeg: bytes) -> None:
        if jpeg.startswith(JPEG) and len(self._waiting) < MAX_WAITING:
            name = self._name(table, entry)
            self._kept[name], self._waiting[name] = None, jpeg
            self._writer.submit(self._write, name, jpeg)
            if len(self._kept) > MAX_KEPT:
                self._drop([next(iter(self._kept))])

    def has(self, table: TableRound, entry: str) -> bool:
        return self._name(table, entry) in self._kept

    def get(self, table: TableRound, entry: str) -> bytes | None:
        name = self._name(table, entry)
        if name not in self._kept:
            return None
        try:
            return self._waiting.get(name) or (self._folder / name).read_bytes()
        except OSError:
            return None

    def keep_only(self, night: str, over: bool = False) -> None:
        """Delete the pictures of other nights, and this one's too if it is `over`."""
        if over or night != self._night:
            self._night = night
            self._drop([name for name in self._kept if over or not name.startswith(f"{night}.")])

    def close(self) -> None:
        self._writer.shutdown()

    def _name(self, table: TableRound, entry: str) -> str:
        return f"{self._night}.{table.round}.{table.number}.{entry}.jpg"

    def _drop(self, names: list[str]) -> None:
        for name in names:
            del self._kept[name]
            self._writer.submit((self._folder / name).unlink)

    def _write(self, name: str, jpeg: bytes) -> None:
        with suppress(OSError):
            if shutil.disk_usage(private_folder(self._folder)).free > SPARE_BYTES:
                (self._folder / name).touch(mode=0o600)
                (self._folder / name).write_bytes(jpeg)
        self._waiting.pop(name, None)
