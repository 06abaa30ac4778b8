"""The hub's secrets, each a private file in its data folder. There is no default password."""

import secrets
from pathlib import Path

from plumbing.files import write_private


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def lasting_secret(path: Path) -> str:
    if not path.exists():
        write_private(path, secrets.token_urlsafe(18))
    return path.read_text(encoding="utf-8").strip()
