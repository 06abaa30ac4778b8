"""Damage that the host has yet to hear of.

A notice is a file beside the one that was set aside, so it outlasts a restart and needs no database.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bunco.troubles import Trouble
from plumbing.files import Content, DamagedError, read_checked, set_aside, write_private

_ENDING = ".notice"
_NAME = re.compile(rf"damaged-\d+-(.+){re.escape(_ENDING)}")


class Notice(NamedTuple):
    file: str  # the name that it had
    trouble: Trouble | None  # where there is more to say than that
    path: Path


def read_or_set_aside(path: Path, parse: Callable[[str], Content]) -> Content | None:
    """How the hub reads each of its small files. None if there is none, or if it was damaged and is now set aside."""
    try:
        return read_checked(path, parse)
    except DamagedError as damage:
        leave(set_aside(damage))
        return None


def leave(aside: Path, trouble: Trouble | None = None) -> None:
    with suppress(OSError):
        (notice := Path(f"{aside}{_ENDING}")).touch(mode=0o600)  # even a full disk has room for an empty file
        if trouble:
            write_private(notice, trouble.model_dump_json())


def waiting(data: Path) -> list[Notice]:
    found = []
    for path in sorted([*data.glob(f"*{_ENDING}"), *data.glob(f"tables/*{_ENDING}")]):
        if name := _NAME.fullmatch(path.name):
            trouble = None
            with suppress(DamagedError, OSError):
                trouble = read_checked(path, Trouble.model_validate_json)
            found.append(Notice(name[1], trouble, path))
    return found
