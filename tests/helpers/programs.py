"""Runs the kit's real commands, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest

from hub.mqtt.mosquitto import mosquitto_program
from tests.helpers.phone import Phone
from tests.helpers.places import SHARED

COMMANDS = Path(os.environ.get("BUNCO_COMMANDS") or Path(sys.executable).parent)  # .ci/wheel names an installed kit's
needs_mosquitto = pytest.mark.skipif(not mosquitto_program(), reason="Mosquitto is not installed")
BROKERS = ["embedded", pytest.param("mosquitto", marks=needs_mosquitto)]
# For what is slow, and has little to do with which broker carries it.
BROKERS_IF_LONG = ["embedded", pytest.param("mosquitto", marks=[needs_mosquitto, pytest.mark.long])]


def measuring_data(test):
    absent = pytest.mark.skipif(
        not (SHARED / "dice-clips").is_dir(), reason="the measuring photos and clips are absent"
    )
    return pytest.mark.long(pytest.mark.measuring_data(absent(test)))


# Below those that the system hands out, and in a range of this process's own, so none is taken before it is used.
_OWN_PORTS = cycle(range(10_000 + os.getpid() % 200 * 100, 32_000)[:100])


def free_port():
    for port in islice(_OWN_PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("all of this process's ports are in use")


def command(name, *arguments):
    return [str(COMMANDS / name), *map(str, arguments)]


def run(name, *arguments, timeout=120):
    return subprocess.run(command(name, *arguments), capture_output=True, encoding="utf-8", timeout=timeout)


def scored(job, folder):
    """What the scorer that comes with the measuring data makes of `bunco-table`."""
    reader = f"{sys.prefix}/bin/bunco-table"
    result = run("python", SHARED / "bench" / "score.py", job, SHARED / folder, "--command", reader)
    return json.loads(result.stdout.splitlines()[-1])


def until(condition, seconds=45):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Program:
    """A command left running, with all that it says in one file."""

    def __init__(self, output, name, *arguments, before=()):
        self._output = output
        with output.open("w") as file:
            line = [*before, *command(name, *arguments)]
            self.process = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=file, stderr=file)

    @property
    def said(self):
        return self._output.read_text("utf-8", "replace")

    def wait_for(self, pattern):
        try:
            return until(lambda: re.search(pattern, self.said))
        except AssertionError:
            pytest.fail(f"It never said {pattern!r}, only:\n{self.said}")

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(15)
        finally:
            self.process.kill()
            self.process.stdin.close()


class RunningHub:
    def __init__(self, start, data, broker):
        self.data, self.mqtt_port, self.port = data, free_port(), free_port()
        self.arguments = ["--data", data, "--bind", "127.0.0.1", "--port", self.port, "--mqtt-port", self.mqtt_port]
        self._start = lambda: start("bunco-hub", *self.arguments, "--broker", broker)
        self.start()

    def start(self):
        self.program = self._start()
        self.url, self.code = self.program.wait_for(r"Host's page: (\S+)/host#(\w+) ").groups()

    def host(self):
        return Phone(self.url).signed_in(self.code)

    def pair(self):
        code = run("bunco-hub", "pair", "--data", self.data).stdout.strip()
        time.sleep(0.6)  # the hub looks for new tables four times a second
        return code
