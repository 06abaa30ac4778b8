"""A slow device that may be absent, kept up to date from a thread so that it never holds up the game."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from bunco.troubles import Trouble, TroubleKind

log = logging.getLogger(__name__)

State = TypeVar("State")
REPEAT_S = 1.0


class Output(Generic[State]):
    """Writes the newest state on each change and every second. After an `OSError` it opens the device again."""

    def __init__(
        self, absence: TroubleKind, device: Callable[[], AbstractContextManager[Callable[[State], None]]]
    ) -> None:
        self.trouble: Trouble | None = None
        self._absence, self._device = absence, device
        self._state: State | None = None
        self._changed, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=absence, daemon=True)
        self._thread.start()

    def show(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._thread.join()

    def _run(self) -> None:
        self._changed.wait()
        while not self._closed.is_set():
            try:
                with self._device() as write:
                    while not self._closed.is_set():
                        self._changed.clear()
                        if (state := self._state) is not None:
                            write(state)
                            self.trouble = None
                        if not self._closed.is_set():
                            self._changed.wait(REPEAT_S)
            except OSError as error:
                trouble = Trouble.of(self._absence, error)
                if self.trouble is None:
                    log.warning("%s The game goes on without.", trouble.sentence)
                self.trouble = trouble
                self._closed.wait(REPEAT_S)
