"""How all three commands start, complain and stop."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from plumbing import VERSION, TroubleError


def data_home(system: str = sys.platform) -> Path:
    """Where each system keeps a program's data. Release 0.1.0 used Linux's place on all, and what is there stays."""
    if chosen := os.environ.get("XDG_DATA_HOME"):
        return Path(chosen, "bunco")
    on_linux = Path.home() / ".local" / "share" / "bunco"
    elsewhere = {
        "win32": Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local", "bunco"),
        "darwin": Path.home() / "Library" / "Application Support" / "bunco",
    }
    return on_linux if system not in elsewhere or on_linux.is_dir() else elsewhere[system]


DATA_HOME = data_home()
INTERRUPTED = 130  # the exit status after Ctrl-C
SETTINGS = Path("/etc/bunco/settings.toml")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser(command: str, description: str | None) -> Parser:
    made = Parser(prog=command, description=description)
    made.add_argument("--version", action="version", version=f"{command} {VERSION}")
    return made


def add_settings(to: argparse.ArgumentParser) -> None:
    to.add_argument("--settings", metavar="FILE", type=Path, help=f"for other pins or lighting (default: {SETTINGS})")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def in_words(trouble: TroubleError | OSError) -> str:
    if isinstance(trouble, TroubleError):
        return str(trouble)
    return f"Cannot use {trouble.filename or 'a file or device'}: {trouble.strerror or trouble}."


def _print_any_name() -> None:
    """Into a file or a pipe, Windows would write in an alphabet that lacks most names' letters."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def run(command: str, job: Callable[[], int]) -> NoReturn:
    _print_any_name()
    logging.basicConfig(format=f"{command}: %(message)s", level=logging.WARNING)
    for ours in ("plumbing", "pi_node", "hub"):
        logging.getLogger(ours).setLevel(logging.INFO)
    try:
        sys.exit(job())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        sys.exit(1)
    except (TroubleError, OSError) as trouble:
        sys.exit(f"{command}: {in_words(trouble)}")
