"""Chromium, as the phones and TVs of a party."""

import shutil

from playwright.sync_api import expect

PHONE, TABLET, TV = (390, 844), (1024, 768), (1280, 720)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Tests tap faster than any finger, so each tap is dated a second after the last. A double click stays one.
UNHURRIED = """{
  let later = 0;
  const put_off = (tap) => ({ value: tap.timeStamp + (later += 1000 * (tap.detail === 1)) });
  addEventListener("click", (tap) => Object.defineProperty(tap, "timeStamp", put_off(tap)), true);
}"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return !document.getElementById("lost").hidden;
}"""

expect.set_options(timeout=20_000)


class Devices:
    """Opens each page on a device of its own, and notes any script that throws or any request that leaves the hub."""

    def __init__(self, browser):
        self.faults, self._browser, self._contexts = [], browser, []

    def open(self, url, size=TV, **options):
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self._contexts.append(context)
        page, home = context.new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.on(
            "request",
            lambda asked: asked.url.startswith((home + "/", "data:", "blob:")) or self.faults.append(asked.url),
        )
        page.set_default_timeout(20_000)
        page.add_init_script(UNHURRIED)
        page.taps = 0
        page.goto(url)
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, target, role="button", exact=False):
    """Tap something once, by its name or locator, and count the tap."""
    if isinstance(target, str):
        # One locator, looked up afresh until the tap lands: a dialog may still be opening or closing.
        target = page.locator("dialog, body:not(:has(dialog))").get_by_role(role, name=target, exact=exact)
    target.first.click()
    page.taps += 1


def tab(page, name):
    tap(page, page.locator(".tabs").get_by_text(name))
