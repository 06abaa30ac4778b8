"""The lowest layer of the kit, in software: pins, the display's bus and the Pico's end of the serial line."""

import asyncio
import time

import numpy as np
from gpiozero.pins.mock import MockFactory
from numpy.typing import NDArray

from firmware import patterns


def press(pins: MockFactory, number: int) -> None:
    pins.pin(number).drive_low()
    pins.pin(number).drive_high()


def is_high(pins: MockFactory, number: int) -> bool:
    return bool(pins.pin(number).state)


class DisplayBus:
    """Takes the bytes that luma's real SSD1306 driver would put on the I2C bus."""

    def __init__(self) -> None:
        self._memory = bytes(1024)

    def command(self, *_bytes: int) -> None:
        """Addressing and contrast do not change the picture."""

    def data(self, values: list[int]) -> None:
        self._memory = bytes(values)

    def cleanup(self) -> None:
        self._memory = bytes(1024)

    def pixels(self) -> NDArray[np.uint8]:
        """Each byte of the display's memory is eight pixels, one above the other."""
        return np.unpackbits(np.frombuffer(self._memory, np.uint8).reshape(8, 128), axis=0, bitorder="little")


class Pico:
    """Answers the hub's serial lines on a loopback socket, and lights lamps with the firmware's own patterns."""

    def __init__(self) -> None:
        self.letters: str | None = None

    async def talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async for line in reader:
                self.letters = patterns.parse(line.decode())
                writer.write(b"ok\n" if self.letters else b"bad line\n")
        except ConnectionError:
            pass
        finally:
            self.letters = None
            writer.close()

    def colours(self, lamps: int) -> list[tuple[int, int, int]]:
        return [patterns.colour(self.letters, lamp, int(time.monotonic() * 1000)) for lamp in range(lamps)]
