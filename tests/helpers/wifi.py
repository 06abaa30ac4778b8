"""One phone's way to the hub, which a test can cut or leave hanging. It relays real connections, on loopback."""

import asyncio
import threading
import time
from contextlib import suppress


class Wifi:
    def __init__(self, hub_url):
        self.carried = []  # when, and how many bytes, in either direction
        self._hub_port = int(hub_url.rpartition(":")[2])
        self._loop, self._state, self._phones_ends = asyncio.new_event_loop(), "up", set()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def hang(self):
        """Nothing gets through, and nothing is refused."""
        self._state = "hanging"

    def cut(self):
        self._state = "cut"
        self._loop.call_soon_threadsafe(self._hang_up)

    def mend(self):
        self._loop.call_soon_threadsafe(self._hang_up)
        self._loop.call_soon_threadsafe(setattr, self, "_state", "up")

    def close(self):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self):
        self._server.close()
        self._hang_up()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    def _hang_up(self):
        for writer in self._phones_ends:
            writer.transport.abort()

    async def _relay(self, from_phone, to_phone):
        self._phones_ends.add(to_phone)
        with suppress(OSError):
            if self._state != "cut":
                from_hub, to_hub = await asyncio.open_connection("127.0.0.1", self._hub_port)
                await asyncio.gather(self._carry(from_phone, to_hub), self._carry(from_hub, to_phone))
        self._phones_ends.discard(to_phone)
        to_phone.close()

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self._state == "up":
                    writer.write(data)
                    self.carried.append((time.time(), len(data)))
        writer.close()
