"""How a command that goes on and on is run and stopped, on every system."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    from plumbing import windows


def when_told_to_stop(stop: Callable[[], object]) -> None:
    """By the system, or by closing the window. `stop` may be called on any thread. Ctrl-C is left to Python."""
    signal.signal(signal.SIGTERM, lambda *_: stop())
    if sys.platform == "win32":
        windows.when_the_console_ends(stop)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, lambda *_: stop())


def run_until_stopped(job: Coroutine[Any, Any, int | None], if_stopped: int = 0) -> int:
    """Return the job's exit status. If it is told to stop, it is cancelled once, and so can tidy up."""

    async def stoppable() -> int:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(job)

        def stop() -> None:
            with suppress(RuntimeError):  # the loop has ended already
                loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel())

        when_told_to_stop(stop)
        return await task or 0

    new_loop = None
    if sys.platform == "win32":
        new_loop = windows.event_loop
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(stoppable())
    except asyncio.CancelledError:
        return if_stopped
