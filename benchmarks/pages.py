"""Each page in Chromium: from asking for it, or from a tap or a key, until it has been drawn."""

import shutil
import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Page, sync_playwright

PHONE, TV = (390, 844), (1920, 1080)
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
PAGES = {  # each with something that shows only once it is whole
    "/": ".table",
    "/me": ".names button",
    "/table/1": ".felt",
    "/check-in": "input",
    "/summary": "tbody",
    "/print?what=signs&tables={tables}": ".sign",
    "/host": ".tabs",
}
TABS = {
    "players": ".player",
    "tables": "section",
    "setup": "details",
    "sheet/2/1": ".play",
    "paper": ".paper-row",
    "season": "table.season",
    "club": ".actions",
    "event": ".actions",
    "play": ".actions",
}


def _ms(page: Page, act: Callable[[], object], whole: str) -> float:
    began = time.perf_counter()
    act()
    page.wait_for_function("(whole) => document.querySelector(whole)", arg=whole, polling="raf")
    page.evaluate(PAINTED)
    return 1000 * (time.perf_counter() - began)


def time_pages(url: str, code: str, tables: int) -> tuple[dict[str, float], dict[str, str]]:
    """Also gives the cookies of the host, whom it has signed in."""
    taken = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.request.post(f"{url}/api/sign-in", data={"code": code})
        page.goto(f"{url}/join")  # the browser's own start is not the page's
        for path, whole in PAGES.items():
            width, height = TV if path == "/" else PHONE
            page.set_viewport_size({"width": width, "height": height})
            taken[path.split("?")[0]] = _ms(page, partial(page.goto, url + path.format(tables=tables)), whole)
            if path in ("/me", "/check-in") and page.locator("input").count():
                page.locator("input").focus()
                taken[f"{path}: a key"] = _ms(page, partial(page.keyboard.press, "a"), "main")
        for tab, whole in TABS.items():
            page.evaluate("location.hash = 'more'")
            page.locator(".way").first.wait_for()
            taken[f"/host#{tab.split('/')[0]}"] = _ms(page, partial(page.evaluate, f"location.hash = '{tab}'"), whole)
        return taken, {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
