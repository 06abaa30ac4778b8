"""A stand-in for `rpicam-vid`, after Raspberry Pi's camera software manual.

It lists cameras in the documented form, refuses options that the real program lacks, and writes YUV420 frames of the
size asked for. Like the real one's, they are full-range, and each row is padded to a multiple of 64 bytes.
"""

import argparse
import sys
import time
from pathlib import Path

import cv2
import numpy as np

LISTING = """Available cameras
-----------------
0 : {sensor} [3280x2464 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/{sensor}@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
"""


class Ribbon:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "rpicam-vid").write_text(f'#!/bin/sh\nexec {sys.executable} {__file__} {folder} "$@"\n')
        (folder / "rpicam-vid").chmod(0o755)

    def plug_in(self, sensor, picture):
        self.show(picture)
        (self.folder / "sensor").write_text(sensor)

    def show(self, picture):
        np.save(self.folder / "next.npy", picture)
        (self.folder / "next.npy").replace(self.folder / "view.npy")

    def unplug(self):
        (self.folder / "sensor").unlink()

    @property
    def arguments(self):
        return (self.folder / "arguments").read_text()


def _options():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    for flag in ("--list-cameras", "-n", "--flush"):
        parser.add_argument(flag, action="store_true")
    for number in ("-t", "--width", "--height", "--shutter"):
        parser.add_argument(number, type=int)
    for fraction in ("--framerate", "--lens-position", "--ev", "--gain"):
        parser.add_argument(fraction, type=float)
    for text in ("-o", "--mode", "--flicker-period"):
        parser.add_argument(text)
    parser.add_argument("--codec", choices=["yuv420"])
    parser.add_argument(
        "--awb", choices=["auto", "incandescent", "tungsten", "fluorescent", "indoor", "daylight", "cloudy"]
    )
    parser.add_argument("--exposure", choices=["normal", "sport", "long"])
    parser.add_argument("--denoise", choices=["auto", "off", "cdn_off", "cdn_fast", "cdn_hq"])
    return parser.parse_args()


def main():
    asked = _options()
    sensor, rng = asked.folder / "sensor", np.random.default_rng(0)
    if not sensor.exists():
        sys.exit("No cameras available!")
    if asked.list_cameras:
        print(LISTING.format(sensor=sensor.read_text()))
        return
    (asked.folder / "arguments").write_text(" ".join(sys.argv[2:]))
    while sensor.exists():
        picture = cv2.resize(
            np.load(asked.folder / "view.npy"), (asked.width, asked.height), interpolation=cv2.INTER_AREA
        )
        picture[0] = rng.integers(0, 9)  # a sensor never repeats itself
        padded = cv2.copyMakeBorder(picture, 0, 0, 0, -asked.width % 64, cv2.BORDER_CONSTANT)
        y, cr, cb = cv2.split(cv2.cvtColor(padded, cv2.COLOR_BGR2YCrCb))
        sys.stdout.buffer.write(y.tobytes() + cb[::2, ::2].tobytes() + cr[::2, ::2].tobytes())
        sys.stdout.flush()
        time.sleep(0.1)
    sys.exit("ERROR: Device timeout detected")


if __name__ == "__main__":
    main()
