"""Runs a hub on real time and real pins, until it is stopped."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from hub.cli.opening import start_page
from hub.room.service import open_hub
from hub.settings import Settings
from hub.web.apology import apologise
from hub.web.app import application
from hub.web.server import serve
from plumbing import TroubleError, cli, laptop
from plumbing.database import is_in_use
from plumbing.gpio import pi_pins
from plumbing.lifetime import run_until_stopped
from plumbing.systemd import power_off
from plumbing.wifi import Rejoiner

BROWSER_S = 5.0  # for one to be opened, before a command that has nothing else to do ends
KEEP_OPEN = "Bunco is running. Keep this window open while you play, and close it to stop."


def _prints_to_a_log() -> bool:
    """As under systemd, where no secret belongs. A desktop's terminal may inherit that variable too."""
    return "JOURNAL_STREAM" in os.environ and not sys.stdout.isatty()


async def _serve(settings: Settings, show: Callable[[str], object] | None) -> int:
    async with open_hub(settings, pi_pins()) as hub, serve(hub.listener, application(hub)):

        def print_code() -> None:
            if not _prints_to_a_log():
                code = hub.sign_in.code
                print(f"Host's page: {hub.url}/host#{code}  (the code {code} works once)", flush=True)

        hub.code_changed = print_code
        hub.switch_off = power_off
        hub.wifi = Rejoiner() if hub.has_pins else None  # a laptop's Wi-Fi is its owner's business
        print(f"Board: {hub.url}/", flush=True)
        print_code()
        if show:
            page = hub.own_page("start")
            print(f"Start page: {page}\n\n{KEEP_OPEN}", flush=True)
            show(page)
        await hub.keep_ticking()
    return 0


def show_if_running(data: Path) -> bool:
    """A second double-click brings the start page back."""
    if not (is_in_use(data / "nights.sqlite") and (page := start_page(data))):
        return False
    print(f"Bunco is already running in another window.\nStart page: {page}", flush=True)
    laptop.open_in_browser(page).join(BROWSER_S)
    return True


def run(settings: Settings, with_start_page: bool = False) -> int:
    try:
        with laptop.undisturbed():
            return run_until_stopped(_serve(settings, laptop.open_in_browser if with_start_page else None))
    except (TroubleError, OSError) as trouble:
        if "NOTIFY_SOCKET" in os.environ and not sys.stdout.isatty():
            run_until_stopped(apologise(settings, cli.in_words(trouble)))
        raise
