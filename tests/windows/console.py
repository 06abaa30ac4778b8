"""Runs a command in this process's console, and presses Ctrl-C there once a file appears: `console.py FILE COMMAND`."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # a parent's deafness to Ctrl-C is inherited
    keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
    program = subprocess.Popen(sys.argv[2:], stdin=keys, stdout=screen, stderr=screen)
    while program.poll() is None and not Path(sys.argv[1]).exists():
        time.sleep(0.05)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    sys.exit(program.wait())
