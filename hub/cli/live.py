"""Runs a hub on real time and real pins, until it is stopped."""

import asyncio
import os
import signal
from contextlib import suppress

from hub.room.service import open_hub
from hub.settings import Settings
from hub.web.apology import apologise
from hub.web.app import application
from hub.web.server import serve
from plumbing import TroubleError, cli
from plumbing.gpio import pi_pins
from plumbing.systemd import power_off
from plumbing.wifi import Rejoiner


async def _serve(settings: Settings) -> None:
    async with open_hub(settings, pi_pins()) as hub, serve(hub.listener, application(hub)):

        def print_code() -> None:
            if "JOURNAL_STREAM" not in os.environ:  # under systemd this output is a log, and no secret belongs there
                code = hub.sign_in.code
                print(f"Host's page: {hub.url}/host#{code}  (the code {code} works once)", flush=True)

        ticking = asyncio.create_task(hub.keep_ticking())
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ticking.cancel)
        hub.code_changed, hub.switch_off = print_code, power_off
        hub.wifi = Rejoiner() if hub.has_pins else None  # a laptop's Wi-Fi is its owner's business
        print(f"Board: {hub.url}/", flush=True)
        print_code()
        with suppress(asyncio.CancelledError):
            await ticking


def run(settings: Settings) -> int:
    try:
        asyncio.run(_serve(settings))
    except (TroubleError, OSError) as trouble:
        if "NOTIFY_SOCKET" in os.environ:
            asyncio.run(apologise(settings, cli.in_words(trouble)))
        raise
    return 0
