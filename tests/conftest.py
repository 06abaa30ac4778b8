import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.helpers.browsing import CHROMIUM, Devices
from tests.helpers.kit import Kit
from tests.helpers.programs import Program, RunningHub
from tests.helpers.ribbon import Ribbon
from tests.helpers.venue import Venue

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs every program, so there a skip is a failure. Only the measuring data may be absent."""
    report = yield
    if report.skipped and os.environ.get("BUNCO_NO_SKIPS") and not item.get_closest_marker("measuring_data"):
        report.outcome, report.longrepr = "failed", f"Skipped where nothing may be: {report.longrepr}"
    return report


@pytest.fixture
def kit(tmp_path):
    with closing(Kit(tmp_path)) as made:
        yield made


@pytest.fixture
def start(tmp_path):
    """Starts commands, and stops them when the test ends."""
    programs = []

    def start_one(name, *arguments, **how):
        programs.append(Program(tmp_path / f"output-{len(programs)}", name, *arguments, **how))
        return programs[-1]

    yield start_one
    for program in reversed(programs):
        program.stop()
        assert "Traceback" not in program.said, program.said


@pytest.fixture
def hub(request, start, tmp_path):
    return RunningHub(start, tmp_path / "hub", getattr(request, "param", "embedded"))


@pytest.fixture
def ribbon(tmp_path, monkeypatch):
    camera = Ribbon(tmp_path / "ribbon")
    monkeypatch.setenv("PATH", f"{camera.folder}{os.pathsep}{os.environ['PATH']}")
    return camera


@pytest.fixture
def venue(tmp_path):
    with closing(Venue(tmp_path)) as made:
        yield made


@pytest.fixture(scope="module")
def browser():
    """While it runs, this thread has an event loop, so a module cannot use both it and `kit`."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=CHROMIUM)) as launched:
        yield launched


@pytest.fixture
def devices(browser):
    with closing(Devices(browser)) as made:
        yield made
    assert not made.faults
