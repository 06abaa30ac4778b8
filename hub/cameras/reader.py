"""One camera phone's table. It is a process of its own, so that reading dice never holds up the hub's loop."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bunco import film
from plumbing import pipe

log = logging.getLogger(__name__)

SILENT_S = 20.0  # after which it is taken to have hung. It reports every two seconds.
AGAIN_S = 1.0
GOODBYE_S = 2.0
MOST_UNREAD_BYTES = 2_000_000
ENVIRONMENT = {"OPENCV_LOG_LEVEL": "OFF", "OPENCV_IO_MAX_IMAGE_PIXELS": str(film.MAX_PIXELS)}


class Reader:
    """It starts at once, and again whenever it ends or hangs."""

    def __init__(self, folder: Path, device: str, receive: Callable[[str, bytes], None]) -> None:
        self.starts = 0  # each one needs a whole picture to begin from
        self._folder, self._device, self._receive = folder, device, receive
        self._input: asyncio.StreamWriter | None = None  # from its first report on
        self._running = asyncio.create_task(self._keep_running())

    def send(self, topic: str, payload: bytes) -> bool:
        """False if it is not ready for that."""
        to = self._input
        if to is None or to.is_closing() or to.transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            return False
        to.write(pipe.packed(topic, payload))
        return True

    async def stop(self) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])

    async def _keep_running(self) -> None:
        while True:
            try:
                await self._run_once()
                log.warning("The reader of %s ended. Starting it again.", self._device)
            except TimeoutError:
                log.warning("The reader of %s hung. Starting it again.", self._device)
            except OSError as error:
                log.error("Cannot start the reader of %s: %s.", self._device, error.strerror)
            await asyncio.sleep(AGAIN_S)

    async def _run_once(self) -> None:
        command = sys.executable, "-P", "-m", "pi_node.hosted", str(self._folder), self._device
        piped = asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(*command, stdin=piped, stdout=piped, env=os.environ | ENVIRONMENT)
        assert child.stdin and child.stdout
        self.starts += 1
        try:
            async with asyncio.timeout(SILENT_S) as silence:
                async for message in pipe.messages_from(child.stdout):
                    silence.reschedule(asyncio.get_running_loop().time() + SILENT_S)
                    self._input = child.stdin
                    self._receive(message.topic, message.payload)
        finally:
            self._input = None
            child.stdin.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(child.wait(), GOODBYE_S)
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
