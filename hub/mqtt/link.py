"""The hub's MQTT connection, driven by its own event loop.

On paho's thread, each message would wait for the interpreter's lock, and a bell would take four times as long to reach
250 tables.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from paho.mqtt.enums import MQTTErrorCode

from bunco.model import Frozen
from plumbing.link import Link, Login, News

RETRY_S = 0.3


class LoopLink(Link):
    def __init__(self, login: Login, topics: Sequence[str], tell: Callable[[News], object]) -> None:
        self._loop = asyncio.get_running_loop()
        self._descriptor: int | None = None
        super().__init__(login, topics, lambda news: self._loop.call_soon(tell, news))

    def send(self, topic: str, message: Frozen) -> None:
        super().send(topic, message)
        self._write_the_rest()

    def close(self) -> None:
        self._keeper.cancel()
        self._client.disconnect()
        self._let_go()

    def _start(self) -> None:
        self._client.on_socket_close = self._let_go
        self._keeper = self._loop.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        client = self._client
        while True:
            try:
                await asyncio.to_thread(client.reconnect)  # a broker elsewhere may be slow to find
            except OSError:
                self._on_connect_fail(client, None)
            if connection := client.socket():
                self._descriptor = connection.fileno()
                self._loop.add_reader(self._descriptor, self._read)
                while client.loop_misc() == MQTTErrorCode.MQTT_ERR_SUCCESS:
                    self._write_the_rest()
                    await asyncio.sleep(RETRY_S)
            await asyncio.sleep(RETRY_S)

    def _read(self) -> None:
        self._client.loop_read()
        self._write_the_rest()

    def _write_the_rest(self) -> None:
        """paho writes at once, except from its own callbacks or into a full socket."""
        if self._descriptor is not None and self._client.want_write():
            self._loop.add_writer(self._descriptor, self._write)

    def _write(self) -> None:
        self._client.loop_write()
        if self._descriptor is not None and not self._client.want_write():
            self._loop.remove_writer(self._descriptor)

    def _let_go(self, *_: Any) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            self._loop.remove_reader(descriptor)
            self._loop.remove_writer(descriptor)
