"""Takes the pictures in this folder: `uv run python docs/screenshots.py [FOLDER]`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PATIENCE_MS = 300_000


def main(folder: Path) -> None:
    command = ["bunco-demo", "--rounds", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": "true"}) as demo:
        assert demo.stdout
        demo_url, host_url = re.findall(r"http://\S+", demo.stdout.readline() + demo.stdout.readline())
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1440, "height": 810})
                page.set_default_timeout(PATIENCE_MS)
                page.goto(demo_url)
                page.get_by_role("button", name="Faster").click()
                board = page.frame_locator("iframe")
                board.get_by_text("Time to move").wait_for()
                page.get_by_role("button", name="Faster").click()
                page.wait_for_timeout(1000)
                page.screenshot(path=folder / "move.jpg", quality=85)
                page.wait_for_timeout(24_000)
                page.locator(".read").nth(4).wait_for()
                page.screenshot(path=folder / "demo.jpg", quality=85)
                host = browser.new_page(viewport={"width": 390, "height": 700})
                host.goto(host_url)
                host.get_by_role("button", name="End the night").wait_for()
                host.screenshot(path=folder / "host.jpg", quality=85)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
