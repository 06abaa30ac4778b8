"""Mosquitto, as a child process of the hub."""

import asyncio
import logging
import shutil
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path

from bunco.messages import MAX_BYTES
from hub.mqtt.rights import RIGHTS
from plumbing import TroubleError
from plumbing.files import write_private
from plumbing.programs import output_of

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 600


def mosquitto_program() -> str | None:
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")


class Mosquitto:
    def __init__(self, program: str, bind: str, port: int, folder: Path) -> None:
        self._program, self._folder = program, folder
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
            "max_queued_bytes": 4 * MAX_BYTES,  # for a table that has stopped reading
            "connection_messages": "false",
        }
        write_private(folder / "mosquitto.conf", "".join(f"{name} {value}\n" for name, value in settings.items()))

    def admit(self, passwords: Mapping[str, str]) -> None:
        draft = self._folder / "draft"  # Mosquitto may still be reading the file for the signal before
        write_private(draft, "".join(f"{user}:{word}\n" for user, word in passwords.items()))
        output_of("mosquitto_passwd", "-U", str(draft))
        draft.replace(self._folder / "passwords")
        if self._process and self._process.returncode is None:
            self._process.send_signal(signal.SIGHUP)

    async def start(self) -> None:
        self._keeper = asyncio.create_task(self._keep_running(await self._launch()))

    async def stop(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        if self._process and self._process.returncode is None:
            self._process.terminate()
            await self._process.communicate()

    async def _launch(self) -> asyncio.StreamReader:
        command = ["setpriv", "--pdeathsig", "KILL", self._program, "-c", "mosquitto.conf"]
        self._process = await asyncio.create_subprocess_exec(
            *command, cwd=self._folder, stderr=subprocess.PIPE, start_new_session=True
        )
        assert self._process.stderr
        said = b""
        async for said in self._process.stderr:
            if said.rstrip().endswith(b" running"):
                return self._process.stderr
        raise TroubleError(f"Mosquitto would not start: {said.decode(errors='replace').strip()}")

    async def _keep_running(self, output: asyncio.StreamReader) -> None:
        while True:
            while await output.read(4096):
                pass
            log.warning("Mosquitto has stopped. Starting it again.")
            await asyncio.sleep(0.5)
            try:
                output = await self._launch()
            except TroubleError as trouble:
                log.error("%s", trouble)
                await asyncio.sleep(5)
