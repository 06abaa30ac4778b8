"""`bunco-hub flash`: puts the firmware's files on the Pico, with MicroPython's own mpremote."""

import re
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from hub.devices.lamps import find_pico
from plumbing import TroubleError

REBOOT_S = 2.5


def _mpremote(port: str | None, *command: str) -> None:
    try:
        line = [sys.executable, "-m", "mpremote", "connect", port or find_pico(), *command]
        result = subprocess.run(line, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=40)
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = error if isinstance(error, OSError) else "it does not answer"
        raise TroubleError(
            f"Cannot reach the Pico: {cause}. It needs MicroPython, and a USB cable that carries data."
        ) from None
    if result.returncode:
        said = (result.stderr or result.stdout).strip().rpartition("\n")[2].rstrip(".")
        raise TroubleError(f"Cannot write to the Pico: {said}. Stop the hub first if it is running.")


def flash(port: str | None, data_pin: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        for name in (names := ("patterns.py", "main.py")):
            source = (files("firmware") / name).read_text(encoding="utf-8")
            Path(folder, name).write_text(
                re.sub(r"(?m)^DATA_PIN = \d+", f"DATA_PIN = {data_pin}", source), encoding="utf-8"
            )
        _mpremote(port, "reset")  # a watchdog that the old firmware armed would cut the copy short
        time.sleep(REBOOT_S)
        copies = (word for name in names for word in ("fs", "cp", "-f", str(Path(folder, name)), f":{name}", "+"))
        _mpremote(port, *copies, "reset")
    print("The Pico has the firmware. Its lamps blink red until the hub talks to it.")
    return 0
