"""Drives the rotation lamps from the hub's lines on USB serial. The hub decides; the Pico only animates."""

import select
import sys
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

import patterns  # type: ignore[import-not-found]
from machine import WDT, Pin
from neopixel import NeoPixel

DATA_PIN = 16
FRAME_MS = 25
SILENCE_MS = 3500  # the hub repeats itself every second
WATCHDOG_MS = 8000
LONGEST_LINE = 80


def run() -> None:
    strip = NeoPixel(Pin(DATA_PIN), patterns.LAMPS)
    port = select.poll()
    port.register(sys.stdin, select.POLLIN)
    watchdog, letters, line = None, None, b""
    heard = drawn = ticks_ms()
    while True:
        if port.poll(FRAME_MS):
            byte = sys.stdin.buffer.read(1)
            if byte != b"\n":
                line = (line + (byte if byte < b"\x80" else b"?"))[-LONGEST_LINE:]
            else:
                parsed, line = patterns.parse(line.decode()), b""
                print("ok" if parsed else "bad line")
                if parsed:
                    letters, heard = parsed, ticks_ms()
                    # It cannot be stopped once armed, so it waits for a hub and leaves uploads in peace.
                    watchdog = watchdog or WDT(timeout=WATCHDOG_MS)
        now = ticks_ms()
        if ticks_diff(now, heard) > SILENCE_MS:
            letters = None
        if ticks_diff(now, drawn) >= FRAME_MS:
            drawn = now
            for lamp in range(patterns.LAMPS):
                strip[lamp] = patterns.colour(letters, lamp, now)
            strip.write()
            if watchdog:
                watchdog.feed()


if __name__ == "__main__":
    run()
