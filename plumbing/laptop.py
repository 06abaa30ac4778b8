"""What a command needs on somebody's own computer, and not as a service."""

import os
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

from plumbing import TroubleError
from plumbing.programs import output_of

if sys.platform == "win32":
    from plumbing import windows

# Each runs `cat`, and so lasts until its input is closed, even by a program that is killed.
_KEEPING_AWAKE = {
    "darwin": ["caffeinate", "-d", "-i", "cat"],
    "linux": ["systemd-inhibit", "--what=idle:sleep", "--who=Bunco", "--why=A game is on", "cat"],
}


def started_by_a_person() -> bool:
    """In a terminal on this computer's own desktop. A service, a pipe and a login from afar are not."""
    streams = (sys.stdin, sys.stdout)
    if not all(stream and stream.isatty() for stream in streams) or "SSH_CONNECTION" in os.environ:
        return False
    if sys.platform == "win32":
        return all(windows.console_mode(stream) is not None for stream in streams)
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


@contextmanager
def undisturbed() -> Iterator[None]:
    """Meanwhile a person's computer does not go to sleep by itself, and a stray click freezes nothing."""
    with ExitStack() as stack:
        if started_by_a_person():
            if sys.platform == "win32":
                stack.enter_context(windows.kept_awake())
                stack.enter_context(windows.clicks_ignored())
            elif command := _KEEPING_AWAKE.get(sys.platform):
                with suppress(OSError):  # not every Linux has it
                    stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL))
        yield


def open_in_browser(url: str) -> threading.Thread:
    """On a thread, because some ways of opening one wait until it is closed."""
    opening = threading.Thread(target=webbrowser.open, args=[url], name="browser", daemon=True)
    opening.start()
    return opening


@cache
def computer_name() -> str:
    """A Mac's host name changes with the network that it is on, so it is asked for its own."""
    if sys.platform == "darwin":
        with suppress(TroubleError):
            return output_of("scutil", "--get", "LocalHostName").strip()
    return socket.gethostname()
