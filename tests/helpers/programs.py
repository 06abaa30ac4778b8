"""Runs the kit's real commands, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from hub.mqtt.broker import mosquitto_program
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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def command(name, *arguments):
    return [str(COMMANDS / name), *map(str, arguments)]


def run(name, *arguments, timeout=120):
    return subprocess.run(command(name, *arguments), capture_output=True, text=True, timeout=timeout)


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
        return self._output.read_text()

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


class Phone:
    def __init__(self, url):
        self.url, self._opener = url, build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def ask(self, path, body=None, content_type="application/json"):
        """The status, and the first line of the answer."""
        data = None if body is None else json.dumps(body).encode()
        try:
            with self._opener.open(
                Request(self.url + path, data, {"Content-Type": content_type}), timeout=10
            ) as answer:
                return answer.status, answer.readline().decode()
        except HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read().decode()

    def view(self, name):
        return json.loads(self.ask(f"/api/{name}")[1].removeprefix("data: "))

    def fetch(self, path, file=None):
        """All of an answer's bytes. A refusal raises."""
        request = Request(self.url + path, file, {"Content-Type": "application/x-bunco-file"})
        with self._opener.open(request, timeout=60) as answer:
            return answer.read()

    def get(self, path):
        return self.post(path, None)

    def post(self, path, body):
        status, answer = self.ask(path, body)
        assert status == 200, answer
        return json.loads(answer)

    def do(self, what, /, **details):
        self.post("/api/command", {"do": what, **details})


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
        phone = Phone(self.url)
        assert phone.ask("/api/sign-in", {"code": self.code})[0] == 200
        return phone

    def pair(self):
        code = run("bunco-hub", "pair", "--data", self.data).stdout.strip()
        time.sleep(0.6)  # the hub looks for new tables four times a second
        return code


def request(url, method, path, body=None, source="127.0.0.1", **headers):
    """The status, the first line of the answer, and any cookie."""
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=10, source_address=(source, 0))) as connection:
        headers = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        answer = connection.getresponse()
        return answer.status, answer.readline(), (answer.getheader("Set-Cookie") or "").split(";")[0]
