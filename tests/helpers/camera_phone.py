"""Chromium as a phone whose camera plays a film."""

import struct
from base64 import b64encode
from contextlib import closing, contextmanager

import cv2
import numpy as np

from bunco.film import CELL_PX
from tests.helpers.browsing import CHROMIUM, PHONE

ACROSS_THE_ROOM = "bunco.lan"  # a name for the loopback, which a browser does not take for its own computer


def write_film(path, frames, fps):
    """In the raw form that Chromium takes for a camera. It plays the film from its start, again and again."""
    with path.open("wb") as film:
        for number, frame in enumerate(frames):
            if number == 0:
                height, width = frame.shape[:2]
                film.write(f"YUV4MPEG2 W{width} H{height} F{round(1000 * fps)}:1000 Ip A1:1 C420jpeg\n".encode())
            film.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def camera_options(film):
    return [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
        "--use-fake-ui-for-media-stream",  # she taps Allow
        f"--host-resolver-rules=MAP {ACROSS_THE_ROOM} 127.0.0.1",
    ]


@contextmanager
def phone_filming(playwright, film):
    """A blank page on a phone whose owner passes any warning about a certificate."""
    with closing(playwright.chromium.launch(executable_path=CHROMIUM, args=camera_options(film))) as browser:
        size = {"width": PHONE[0], "height": PHONE[1]}
        yield browser.new_context(viewport=size, ignore_https_errors=True).new_page()


def secure_link(host, table, port=None):
    """Where the plain page's button leads."""
    way = host.get(f"/api/table/{table}/camera")
    return f"https://127.0.0.1:{port or way['port']}/join#{way['code']}"


def packed(taken_s, picture=None, cells=None):
    """One frame, as the page would send it. Without `cells` the picture is whole."""
    rest = b""
    if picture is not None:
        rows, columns = (side // CELL_PX for side in picture.shape[:2])
        bits = np.packbits(np.ones((rows, columns), bool) if cells is None else cells, bitorder="little")
        rest = (
            bytes([columns, rows])
            + bits.tobytes()
            + cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
        )
    return struct.pack("<II", round(1000 * taken_s), len(rest)) + rest


# A camera that shows what the test gives it. The page has to watch it as Safari does, through a video element.
DRAWN_CAMERA = """{
  delete window.MediaStreamTrackProcessor;
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  window.lens = { pictures: [], covered: false };
  setInterval(() => {
    const picture = lens.pictures.length > 1 ? lens.pictures.shift() : lens.pictures[0];
    if (picture && !lens.covered) canvas.getContext("2d").drawImage(picture, 0, 0);
  }, 1000 / 15);
  MediaDevices.prototype.getUserMedia = async () => (lens.stream = canvas.captureStream());
}"""
SHOW = """async (jpegs) => {
  const load = (jpeg) => createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
  const pictures = [];
  for (const jpeg of jpegs) pictures.push(await load(jpeg)); // one by one, or the page would stall
  lens.pictures.push(...pictures);
}"""


def with_a_drawn_camera(page):
    page.add_init_script(DRAWN_CAMERA)
    page.reload()
    return page


def show(page, frames):
    """At 15 a second. The last stays in view."""
    page.evaluate(SHOW, [b64encode(cv2.imencode(".jpg", frame)[1]).decode() for frame in frames])
    while page.evaluate("lens.pictures.length > 1"):
        page.wait_for_timeout(100)
