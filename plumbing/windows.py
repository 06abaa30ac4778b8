"""What only Windows needs: its console window, its way to stay awake, and a mended event loop.

Import it only under `if sys.platform == "win32"`.
"""

import sys

assert sys.platform == "win32"  # which also tells mypy to skip the rest elsewhere

import asyncio
import ctypes
import msvcrt
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import wintypes
from typing import Any, TextIO

_BREAK, _WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 1, 2, 5, 6  # a console's events
_GRACE_S = 5  # that Windows gives a program whose window is closed
_QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80
_UNTIL_FURTHER_NOTICE, _SYSTEM_AWAKE, _DISPLAY_AWAKE = 0x8000_0000, 1, 2
_CALLER_GONE = (64, 121, 1236, 10053, 10054)  # the errors with which accepting one fails

_kernel = ctypes.WinDLL("kernel32")
_Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_handlers: list[object] = []  # Windows holds no reference of its own


def when_the_console_ends(stop: Callable[[], object]) -> None:
    """`stop` is called on another thread."""

    def handle(event: int) -> bool:
        if event not in (_BREAK, _WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
            return False
        stop()
        if event != _BREAK:
            time.sleep(_GRACE_S)  # Windows kills the program as soon as this returns
        return True

    _handlers.append(handler := _Handler(handle))
    _kernel.SetConsoleCtrlHandler(handler, True)


def _handle_of(stream: TextIO) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))


def console_mode(stream: TextIO) -> int | None:
    """None for what is no console. `isatty` would take NUL for one."""
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(_handle_of(stream), ctypes.byref(mode)) else None


@contextmanager
def clicks_ignored() -> Iterator[None]:
    """A click in a console begins a selection, during which a program that prints is frozen."""
    mode = console_mode(sys.stdin) or 0
    _kernel.SetConsoleMode(_handle_of(sys.stdin), mode & ~_QUICK_EDIT | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        _kernel.SetConsoleMode(_handle_of(sys.stdin), mode | _EXTENDED_FLAGS)


@contextmanager
def kept_awake() -> Iterator[None]:
    """The display too, because newer laptops go to sleep when that does."""
    _kernel.SetThreadExecutionState(wintypes.DWORD(_UNTIL_FURTHER_NOTICE | _SYSTEM_AWAKE | _DISPLAY_AWAKE))
    try:
        yield
    finally:
        _kernel.SetThreadExecutionState(wintypes.DWORD(_UNTIL_FURTHER_NOTICE))


def _is_a_caller_gone(error: object) -> bool:
    return isinstance(error, OSError) and error.winerror in _CALLER_GONE


class _Connection(socket.socket):
    def shutdown(self, how: int) -> None:
        """This fails once the other end has gone, and asyncio would then never close the connection."""
        with suppress(OSError):
            super().shutdown(how)


class _Proactor(asyncio.IocpProactor):
    """asyncio's own closes a port for good if one phone hangs up just as it is being accepted."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one_who_stays(listener))

    async def _accept_one_who_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if not _is_a_caller_gone(error):
                    raise

    def _get_accept_socket(self, family: int) -> socket.socket:
        connection = _Connection(family)
        connection.setblocking(False)
        return connection


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_a_caller_gone(context.get("exception")):
        loop.default_exception_handler(context)


def event_loop() -> asyncio.AbstractEventLoop:
    """Of the kind that can run child processes, and hold more than 512 connections."""
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report)
    return loop
