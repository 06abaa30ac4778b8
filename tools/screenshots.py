"""Takes the manual's pictures: `uv run python -m tools.screenshots`. Given a folder, it saves every state there."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.helpers import tour
from tests.helpers.browsing import CHROMIUM, Devices
from tests.helpers.programs import command
from tests.helpers.venue import Venue

DOCS = Path(__file__).parents[1] / "docs"

Stops = Iterator[tuple[str, Page]]


def demo(devices: Devices) -> Stops:
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command("bunco-demo"), stdout=subprocess.PIPE, text=True, env=environment) as running:
        try:
            assert running.stdout
            page = devices.open(re.findall(r"http://\S+", running.stdout.readline())[0], (1440, 810))
            page.set_default_timeout(300_000)
            page.get_by_role("button", name="Faster").click()
            page.frame_locator("iframe").get_by_text("Time to move").wait_for()
            page.get_by_role("button", name="Faster").click()
            page.wait_for_timeout(25_000)
            page.locator(".read").nth(4).wait_for()
            yield "demo", page
        finally:
            running.terminate()


def stops(browser: Browser, names: Sequence[str]) -> Stops:
    for walk in tour.TOURS:
        if not names or walk.__name__ in names:
            with (
                tempfile.TemporaryDirectory() as data,
                closing(Venue(Path(data))) as venue,
                closing(Devices(browser)) as devices,
            ):
                yield from walk(venue, devices)
                assert not devices.faults, devices.faults
    if not names or "demo" in names:
        with closing(Devices(browser)) as devices:
            yield from demo(devices)


def main(folder: str | None = None, *names: str) -> None:
    manual = "".join(path.read_text() for path in [*DOCS.glob("*.md"), DOCS.parent / "README.md"])
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=CHROMIUM)) as browser:
        for name, page in stops(browser, names):
            if folder or f"pictures/{name}.jpg" in manual:
                page.wait_for_timeout(150)
                whole = bool(folder) and not page.locator("dialog").count()
                if folder and name.startswith(("print-", "summary")):
                    page.pdf(path=Path(folder) / f"{name}.pdf")
                page.screenshot(path=Path(folder or DOCS / "pictures") / f"{name}.jpg", quality=82, full_page=whole)


if __name__ == "__main__":
    main(*sys.argv[1:])
