"""What `bunco-hub` does for a person who has started it: finds it free ports, and opens the start page."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hub.access.address import first_free
from hub.settings import Settings
from plumbing import TroubleError
from plumbing.files import read_checked

PORTS_TRIED = 20


def _stored(path: Path) -> str:
    with suppress(TroubleError, OSError):
        return read_checked(path, str) or ""
    return ""


def start_page(data: Path) -> str:
    """Of the hub that uses this folder, with the key of its own screen."""
    return _stored(data / "screen.url").replace("/#", "/start#")


def _free_port(bind: str, usual: int, last_address: str) -> int:
    """The last run's is tried first, because phones and tables will come back to it."""
    nearby = range(usual, usual + PORTS_TRIED)
    last = [port for port in map(int, re.findall(r":([0-9]{1,5})(?:[/?]|$)", last_address)) if port in nearby]
    return first_free(bind, [*last, *nearby])


def with_free_ports(settings: Settings, for_pages: bool, for_tables: bool) -> Settings:
    """Somebody who has double-clicked a file cannot choose another port when some program has the usual one."""
    if for_pages:
        last_address = _stored(settings.data / "screen.url")
        settings = replace(settings, port=_free_port(settings.bind, settings.port, last_address))
    if for_tables:
        last_address = _stored(settings.data / "broker-address")
        settings = replace(settings, mqtt_port=_free_port(settings.bind, settings.mqtt_port, last_address))
    return settings
