"""The hub's secrets, each a private file in its data folder. There is no default password."""

import re
import secrets
from pathlib import Path

from hub.access.notices import read_or_set_aside
from plumbing.files import LateWrites


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def a_secret(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{24}", text):
        raise ValueError("The hub makes no such secret.")
    return text


def lasting_secret(path: Path, writes: LateWrites | None = None) -> str:
    """A new one takes the place of one that is missing or damaged. On a full disk it lasts only as `writes` allows."""
    if not (secret := read_or_set_aside(path, a_secret)):
        secret = new_secret()
        (writes or LateWrites()).write(path, secret)
    return secret
