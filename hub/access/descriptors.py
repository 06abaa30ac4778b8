"""Every connection takes one of the process's file descriptors. This gets enough of them, and keeps some back."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import fcntl
    import resource

WANTED = 8192  # most systems start a process with 1,024 or 256, and let it ask for more
OWN = 64  # the lowest, which are for the hub's files, its link to the broker and its serial port
IN_PASSING = 96  # for connections that are accepted and not yet counted, or sent away and not yet closed
ACCEPTED_AT_ONCE = 8  # between two turns of the loop, so that a rush neither holds up a throw nor outruns the count
WAITING = 4096  # callers that the system holds meanwhile
UNANSWERED_MS = 30_000  # after which the system drops a connection whose other end has left or stopped reading


def raise_limit() -> int:
    """Ask for as many descriptors as a full room needs, and return how many connections they allow."""
    allowed = WANTED
    if sys.platform != "win32":  # which sets sockets no such limit
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            except (OSError, ValueError):
                allowed = soft
    return max(allowed - OWN - IN_PASSING, allowed // 4)


class _Listener(socket.socket):
    """Leaves the lowest descriptors free. paho and pyserial use `select`, which fails on any above 1,023."""

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if sys.platform != "win32" and connection.fileno() < OWN:
            with connection as low:
                try:
                    connection = socket.socket(fileno=fcntl.fcntl(low, fcntl.F_DUPFD_CLOEXEC, OWN))
                except OSError:
                    raise ConnectionAbortedError from None  # which asyncio takes for a caller who has gone
        return connection, address


async def accept_on(claimed: socket.socket, start: Callable[..., Awaitable[asyncio.Server]]) -> asyncio.Server:
    """Serve on a port that `listen` has claimed. `start` takes `sock` and `backlog`, as asyncio's own functions do."""
    listener = _Listener(claimed.family, claimed.type, socket.IPPROTO_TCP, claimed.dup().detach())
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_MS)
    server = await start(sock=listener, backlog=ACCEPTED_AT_ONCE)
    listener.listen(WAITING)  # asyncio has one number for both
    return server
