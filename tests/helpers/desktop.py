"""A person's desktop: a terminal in which a command runs, and a browser that only notes what it is to open."""

import os
import pty
import subprocess
from contextlib import suppress

from tests.helpers.programs import until


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


class Desktop:
    def __init__(self, folder):
        self._opened, self._windows = folder / "opened", []
        self._opened.touch()
        self.programs = folder / "programs"  # which come first on the PATH
        browser = script(self.programs / "browser", f'echo "$1" >>"{self._opened}"')
        self.environment = os.environ | {"BROWSER": str(browser), "PATH": f"{self.programs}:{os.environ['PATH']}"}
        self.environment.pop("SSH_CONNECTION", None)

    @property
    def opened(self):
        return self._opened.read_text().split()

    def run(self, line):
        self._windows.append(Window(line, self.environment))
        return self._windows[-1]

    def close(self):
        for window in self._windows:
            window.close()


class Window:
    def __init__(self, line, environment):
        self._terminal, inside = pty.openpty()
        self._said = b""
        os.set_blocking(self._terminal, False)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, line)], stdin=inside, stdout=inside, stderr=inside, env=environment
        )
        os.close(inside)

    @property
    def said(self):
        with suppress(OSError):
            while self._terminal and (more := os.read(self._terminal, 4096)):
                self._said += more
        return self._said.decode()

    def wait_for(self, words):
        until(lambda: self.process.poll() is not None or words in self.said)
        assert words in self.said

    def press_enter(self):
        os.write(self._terminal, b"\n")

    def close(self):
        """As its close button does. Returns the command's exit status."""
        if self._terminal:
            os.close(self._terminal)
            self._terminal = None
        try:
            return self.process.wait(15)
        finally:
            self.process.kill()
