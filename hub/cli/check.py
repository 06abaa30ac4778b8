"""`bunco-hub check`: the hub's buttons, buzzer, Pico, screen, disk and network, one after another."""

import shutil
import time
from contextlib import closing
from pathlib import Path

from gpiozero import Factory

from hub.access.address import NOWHERE, listen, reachable_at
from hub.devices.lamps import LAMP_TABLES, UNANSWERED_LINES, lamps
from hub.mqtt.mosquitto import mosquitto_program
from hub.settings import Settings
from hub.store.throw_pictures import SPARE_BYTES
from plumbing import TroubleError
from plumbing.checks import Checks
from plumbing.files import private_folder, write_private


def _lamps(checks: Checks, settings: Settings) -> str | None:
    with closing(lamps(settings.lamp_port)) as strip:
        strip.show(" ".join(["lamps", *["s<>w"] * LAMP_TABLES]))
        for _ in range(UNANSWERED_LINES * 20):
            if not strip.trouble:
                time.sleep(checks.patience_s / 100)
        if strip.trouble:
            return f"{strip.trouble.sentence} Check that its USB cable carries data, and run `bunco-hub flash`."
        if checks.confirm("Do the lamps show green, blue, orange and gold at every table?"):
            return None
    shifter = "its pin 1 to ground, its pin 3 to the strip's DIN end, and 5 V to both"
    return f"Check GP{settings.pins.pico_data} to the 74AHCT125's pin 2, {shifter}."


def _disk(data: Path) -> str | None:
    try:
        write_private(private_folder(data) / "check", "")
        (data / "check").unlink()
    except OSError as error:
        return f"Cannot write in {data}: {error.strerror}. The SD card may be worn out."
    return f"{data} is nearly full." if shutil.disk_usage(data).free < SPARE_BYTES else None


def _network(checks: Checks, settings: Settings) -> str | None:
    try:
        for port, option in ((settings.port, "--port"), (settings.mqtt_port, "--mqtt-port")):
            listen(settings.bind, port, option).close()
    except TroubleError as trouble:
        return str(trouble)
    address = reachable_at(settings.bind)
    if address == NOWHERE:
        return "The hub is on no network. Check its Ethernet cable or Wi-Fi, or install it with --hotspot."
    checks.say(f"Phones will find the hub at http://{address}:{settings.port}/")
    return None


def check(checks: Checks, factory: Factory | None, settings: Settings) -> int:
    checks.wiring(factory, settings.pins, "hub")
    checks.note("rotation lamps", _lamps(checks, settings))
    lit = checks.confirm("Does the TV show anything, a text screen included?")
    checks.note(
        "screen", None if lit else "Use the HDMI port next to the power socket, and choose that input on the TV."
    )
    checks.note("disk", _disk(settings.data))
    checks.note("broker", None if mosquitto_program() else "Mosquitto is missing. Run the installer again.")
    checks.note("network", _network(checks, settings))
    return checks.verdict()
