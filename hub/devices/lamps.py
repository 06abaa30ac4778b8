"""The rotation lamps: what each should show, and the serial line to the Pico. `docs/serial.md` gives the form."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import serial
from serial.tools.list_ports import comports

from bunco.model import SEATS, team_of
from hub.night.moves import tables_being_left
from hub.night.night import Night
from hub.night.stages import Act
from hub.night.table_round import TableRound
from plumbing.output import Output

LAMP_TABLES = 12
PICO_USB_ID = (0x2E8A, 0x0005)
UNANSWERED_LINES = 3


def lamp_line(night: Night) -> str:
    if night.may(Act.START) or night.ended:
        groups = [_moves(night, table) for table in tables_being_left(night)[:LAMP_TABLES]]
    else:
        groups = [_play(table) for table in night.tables[:LAMP_TABLES]]
    return " ".join(["lamps", *groups])


def _moves(night: Night, table: TableRound) -> str:
    going_to = [None if sitter is None else night.places.get(sitter) for sitter in table.seats]
    return "".join(_move(table.number, place.table) if place else "." for place in going_to)


def _move(here: int, there: int) -> str:
    if here == there:
        return "s"
    return "<" if there < here else ">"


def _play(table: TableRound) -> str:
    if table.winner:
        return "".join("w" if team_of(seat) == table.winner else "." for seat in SEATS)
    return "".join("r" if table.device and seat == table.score.known_roller else "." for seat in SEATS)


def find_pico() -> str:
    for port in comports():
        if (port.vid, port.pid) == PICO_USB_ID:
            return port.device
    raise OSError("no Pico is plugged in")


def lamps(port: str | None) -> Output[str]:
    """`port` is a device or a pyserial URL. With None the Pico is found by its USB id."""

    @contextmanager
    def device() -> Iterator[Callable[[str], None]]:
        unanswered = 0

        def write(line: str) -> None:
            nonlocal unanswered
            connection.write(f"{line}\n".encode("ascii"))
            # Reading also keeps the Pico from stalling on output that nobody takes.
            unanswered = 0 if connection.readline(80).strip() == b"ok" else unanswered + 1
            connection.read(connection.in_waiting)
            if unanswered >= UNANSWERED_LINES:
                raise OSError("the Pico does not answer, so it may lack the firmware")

        try:
            connection = serial.serial_for_url(
                port or find_pico(), 115200, timeout=0.5, write_timeout=0.5, exclusive=True
            )
        except ValueError as error:
            raise OSError(error) from error
        with connection:
            yield write

    return Output("no_lamps", device)
