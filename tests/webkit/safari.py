"""WebKit, which is Safari's engine, as one phone. Selenium drives Debian's build of it."""

import os
import shutil
import time
from pathlib import Path

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
PATIENCE_S = 20
PHONE, LAPTOP = (450, 880), (1280, 800)  # the browser's own buttons allow no narrower window
STILL_BEING_DRAWN = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
TAP_APART_S = 0.6  # two taps in one place that are closer than this count as one

FIND = """const [selector, words] = arguments;
const named = (node) => node.getAttribute("aria-label") ?? (node.labels?.[0] ?? node).innerText.replace(/\\s+/g, " ");
const shown = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)]
  .filter((node) => node.offsetWidth && !node.disabled);
const found = shown.find((node) => named(node).trim() === words) ?? shown.find((node) => named(node).includes(words));
found?.scrollIntoView({ block: "center" });
return found;"""


class Safari:
    def __init__(self, display, home, left, size, films):
        """Only with its compositor does it tell of a video's frames, and with no graphics card that is slow."""
        options = WebKitGTKOptions()
        options.binary_location = str(BROWSER)
        options.add_argument("--automation")
        own = {"DISPLAY": display, "HOME": home, "GDK_BACKEND": "x11"}
        own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "0" if films else "1"
        self.driver = WebKitGTK(options=options, service=WebKitGTKService(DRIVER, env=os.environ | own))
        self.driver.set_window_rect(left, 0, *size)
        self._tapped_at = 0

    def close(self):
        self.driver.quit()

    def open(self, url):
        self.driver.get(url)
        return self

    def value_of(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, happens, what):
        waiting = WebDriverWait(self.driver, PATIENCE_S, 0.05, STILL_BEING_DRAWN)
        return waiting.until(lambda _driver: happens(), f"Waited in vain for {what}")

    def shows(self, words):
        self.until(lambda: words in self.value_of("document.body?.innerText ?? ''"), words)
        assert self.value_of("document.documentElement.scrollWidth <= innerWidth"), "It scrolls sideways"

    def find(self, selector, words=""):
        return self.until(lambda: self.driver.execute_script(FIND, selector, words), f"{selector} {words}")

    def tap(self, words, selector="button, a, summary"):
        time.sleep(max(0, self._tapped_at + TAP_APART_S - time.monotonic()))
        self.until(lambda: self.find(selector, words).click() or True, f"a tap on {words}")
        self._tapped_at = time.monotonic()

    def type(self, label, text):
        """Over what the box holds. The box keeps the focus."""
        box = self.find("input, textarea", label)
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", box)
        box.send_keys(text.replace("\n", Keys.RETURN))
        return box
