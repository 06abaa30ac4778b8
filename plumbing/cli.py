"""How all three commands start, complain and stop."""

import argparse
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from plumbing import VERSION, TroubleError

DATA_HOME = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "bunco"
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


def run(command: str, job: Callable[[], int]) -> NoReturn:
    logging.basicConfig(format=f"{command}: %(message)s", level=logging.WARNING)
    for ours in ("plumbing", "pi_node", "hub"):
        logging.getLogger(ours).setLevel(logging.INFO)
    try:
        sys.exit(job())
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        sys.exit(1)
    except (TroubleError, OSError) as trouble:
        sys.exit(f"{command}: {in_words(trouble)}")
