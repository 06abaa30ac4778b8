"""Mosquitto, as a child process of the hub."""

import asyncio
import logging
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from bunco.messages import MAX_BYTES
from hub.access.address import on_this_computer
from hub.mqtt.rights import MAX_UNREAD_BYTES, RIGHTS
from plumbing import TroubleError
from plumbing.files import write_private
from plumbing.programs import output_of

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 4096  # far more than the tables need, because callers who never log in count too
LAUNCH_S = 8.0
KNOCK_S = 0.5  # between two looks at whether it still answers
PATIENCE_S = 1.0
KNOCKS = 3  # unanswered, one after another, which mean that it is frozen


def mosquitto_program() -> str | None:
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")


class Mosquitto:
    def __init__(self, program: str, bind: str, port: int, folder: Path) -> None:
        self._program, self._folder = program, folder
        self._address = on_this_computer(bind), port
        self._process: asyncio.subprocess.Process | None = None
        self._keeper: asyncio.Task[None] | None = None
        write_private(folder / "acl", RIGHTS)
        settings = {
            "listener": f"{port} {bind}",
            "user": "root",  # heeded only when started as root, which would otherwise lose sight of these files
            "allow_anonymous": "false",
            "password_file": "passwords",
            "acl_file": "acl",
            "use_username_as_clientid": "true",  # so that no table can push another off by taking its id
            "retain_available": "false",
            "set_tcp_nodelay": "true",  # or a round trip takes 42 ms
            "max_packet_size": MAX_BYTES + 1000,
            "max_connections": MAX_CONNECTIONS,
            "max_queued_bytes": MAX_UNREAD_BYTES,
            "connection_messages": "false",
        }
        write_private(folder / "mosquitto.conf", "".join(f"{name} {value}\n" for name, value in settings.items()))

    def admit(self, passwords: Mapping[str, str]) -> None:
        draft = self._folder / "draft"  # Mosquitto may still be reading the file for the signal before
        write_private(draft, "".join(f"{user}:{word}\n" for user, word in passwords.items()))
        output_of("mosquitto_passwd", "-U", str(draft))
        draft.replace(self._folder / "passwords")
        if sys.platform != "win32" and self._process and self._process.returncode is None:
            self._process.send_signal(signal.SIGHUP)

    async def start(self) -> None:
        try:
            await self._launch()
        except TroubleError:
            await self._launch()  # a second refusal is the command's last word
        self._keeper = asyncio.create_task(self._keep_running())

    async def stop(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        await self._kill()

    async def _kill(self) -> None:
        """It holds nothing that could be lost, and when frozen it heeds no gentler signal."""
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError, TimeoutError):
                self._process.kill()
                await asyncio.wait_for(self._process.wait(), PATIENCE_S)

    async def _launch(self) -> None:
        command = ["setpriv", "--pdeathsig", "KILL", self._program, "-c", "mosquitto.conf"]
        self._process = await asyncio.create_subprocess_exec(
            *command, cwd=self._folder, stderr=subprocess.PIPE, start_new_session=True
        )
        assert self._process.stderr
        said = b""
        try:
            async with asyncio.timeout(LAUNCH_S):
                async for said in self._process.stderr:
                    if said.rstrip().endswith(b" running"):
                        return
        except TimeoutError:
            said = b"it does not answer."
        await self._kill()
        raise TroubleError(f"Mosquitto would not start: {said.decode(errors='replace').strip()}")

    async def _keep_running(self) -> None:
        while True:
            await self._watch()
            await asyncio.sleep(0.5)
            while not await self._launch_again():
                await asyncio.sleep(5)

    async def _launch_again(self) -> bool:
        try:
            await self._launch()
        except (TroubleError, OSError) as trouble:
            log.error("%s", trouble)
            return False
        return True

    async def _watch(self) -> None:
        """Until it has stopped, by itself or because it froze."""
        assert self._process and self._process.stderr
        knocking = asyncio.create_task(self._kill_when_frozen())
        try:
            while await self._process.stderr.read(4096):
                pass
        finally:
            knocking.cancel()
        log.warning("Mosquitto has stopped. Starting it again.")

    async def _kill_when_frozen(self) -> None:
        """Knocks are counted, and not seconds, so that a hub which was itself held up blames nobody."""
        unanswered = 0
        while unanswered < KNOCKS:
            await asyncio.sleep(KNOCK_S)
            unanswered = 0 if await self._answers() else unanswered + 1
        log.warning("Mosquitto does not answer.")
        await self._kill()

    async def _answers(self) -> bool:
        """The system takes a connection even for a frozen broker. Only a live one hangs up when the caller is done."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                reader, writer = await asyncio.open_connection(*self._address)
                with closing(writer):
                    writer.write_eof()
                    await reader.read()
        except OSError as error:
            return not isinstance(error, TimeoutError)
        return True
