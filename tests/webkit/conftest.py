import shutil
import subprocess
from contextlib import ExitStack, closing
from itertools import count
from tempfile import mkdtemp

import pytest

from hub.web.app import application
from tests.helpers.venue import Venue
from tests.webkit.safari import BROWSER, DRIVER, LAPTOP, PHONE, Safari
from tests.webkit.watching import watching


@pytest.fixture(scope="module")
def display():
    """A screen that nobody sees, since this WebKit cannot run without one."""
    if not (DRIVER and BROWSER and shutil.which("Xvfb")):
        pytest.skip("WebKit is not installed. On Debian it takes the packages webkit2gtk-driver and xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "5200x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def script_errors(monkeypatch):
    errors = []

    def watched_application(hub):
        app = application(hub)
        app.middlewares.insert(0, watching(errors))
        return app

    monkeypatch.setattr("tests.helpers.venue.application", watched_application)
    yield errors
    assert errors == []


@pytest.fixture
def venue(script_errors, tmp_path):
    """A test fails if a script on any of this hub's pages throws an error."""
    with closing(Venue(tmp_path)) as made:
        yield made


@pytest.fixture
def safari(display, venue, tmp_path):
    """Opens an address on a device of its own. The devices are closed before the hub is."""
    lefts = count(0, LAPTOP[0])  # side by side, because a window that is covered is not drawn
    with ExitStack() as devices:

        def open_one(url, size=PHONE, films=False):
            device = Safari(display, mkdtemp(dir=tmp_path), next(lefts), size, films)
            return devices.enter_context(closing(device)).open(url)

        yield open_one
