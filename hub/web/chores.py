"""Work for a crowd, done a little at a time so that it never holds up a throw."""

import asyncio
from collections.abc import Callable
from itertools import islice

AT_A_TIME = 16  # between two turns of the loop


class Chores:
    """They are done in order. One that is added again while it waits is done once."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], object], None] = {}
        self._under_way = False

    def add(self, chore: Callable[[], object]) -> None:
        self._waiting[chore] = None
        self._go_on()

    def _go_on(self) -> None:
        if self._waiting and not self._under_way:
            self._under_way = True
            asyncio.get_running_loop().call_soon(self._do_some)

    def _do_some(self) -> None:
        try:
            for chore in list(islice(self._waiting, AT_A_TIME)):
                del self._waiting[chore]
                chore()
        finally:
            self._under_way = False
            self._go_on()
