"""Draws a screen on a table's small display, a 128 by 64 SSD1306."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from luma.core.error import Error as LumaError
from luma.oled.device import ssd1306
from PIL import Image, ImageDraw, ImageFont

from pi_node.screen import Screen
from plumbing.output import Output

WIDTH, HEIGHT = 128, 64
BOTTOM_ROW = 60  # which the dice share
DISPLAY_OFF = 0xAE
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a grid of nine


@cache
def _font(size: int, east_asian: bool = False) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    try:
        return (
            ImageFont.truetype("wqy-microhei.ttc", size + 2)
            if east_asian
            else ImageFont.truetype("DejaVuSans.ttf", size)
        )
    except OSError:
        return ImageFont.load_default(size + 1)  # Pillow's own, which has few accented letters


def draw(content: Screen) -> Image.Image:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)

    def row(y: int, left: str, right: str, end: int = WIDTH) -> None:
        room = end - 3 - pen.textlength(right, _font(10))
        font = _font(10, east_asian=any("\u2e80" <= letter <= "\ud7af" for letter in left))
        while left and pen.textlength(left, font) > room:
            left = left[:-1]
        pen.text((0, y), left, 1, font, "ls")
        pen.text((end, y), right, 1, _font(10), "rs")

    row(9, *content.title)
    pen.line((0, 12, WIDTH, 12), 1)
    for baseline, (names, points) in zip((29, 46), content.teams, strict=False):
        row(baseline - 2, names, "", WIDTH - int(pen.textlength(str(points), _font(18))))
        pen.text((WIDTH, baseline), str(points), 1, _font(18), "rs")
    for number, (left, right) in enumerate(content.rows):
        y = BOTTOM_ROW if content.teams else 24 + 12 * number
        row(y, left, right, WIDTH - 15 * len(content.dice) if y == BOTTOM_ROW else WIDTH)
    for number, value in enumerate(content.dice):
        x, y = WIDTH - 15 * (len(content.dice) - number) + 1, 50
        pen.rounded_rectangle((x, y, x + 13, y + 13), 2, 1)
        for down, across in (divmod(int(place), 3) for place in _PIPS[value]):
            pen.rectangle((x + 2 + 4 * across, y + 2 + 4 * down, x + 3 + 4 * across, y + 3 + 4 * down), 0)
    return image


def display(bus: Callable[[], Any]) -> Output[Screen]:
    """`bus` opens a luma serial interface."""

    @contextmanager
    def device() -> Iterator[Callable[[Screen], None]]:
        shown: Screen | None = None

        def write(content: Screen) -> None:
            nonlocal shown
            if content != shown:
                oled.display(draw(content))
                shown = content
            else:
                oled.show()  # one byte, which tells whether it is still plugged in

        try:
            with ExitStack() as stack:
                interface = bus()
                stack.callback(interface.cleanup)
                interface.command(DISPLAY_OFF)  # is it there? luma keeps every device until exit, even one that failed
                oled = ssd1306(interface)
                yield write
                oled.hide()
        except LumaError as error:
            raise OSError(error) from error

    return Output("no_display", device)
