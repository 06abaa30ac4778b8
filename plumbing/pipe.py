"""Messages between the hub and a table that runs as its child. They have MQTT's topics, and need no broker."""

import asyncio
import struct
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import BinaryIO

from plumbing.link import Received

_LENGTHS = struct.Struct("<HI")  # of the topic and of the payload


def packed(topic: str, payload: bytes) -> bytes:
    name = topic.encode()
    return _LENGTHS.pack(len(name), len(payload)) + name + payload


def messages_in(pipe: BinaryIO) -> Iterator[Received]:
    """Until the other end has gone."""
    while len(head := pipe.read(_LENGTHS.size)) == _LENGTHS.size:
        topic_bytes, payload_bytes = _LENGTHS.unpack(head)
        topic, payload = pipe.read(topic_bytes), pipe.read(payload_bytes)
        if len(payload) == payload_bytes:
            yield Received(topic.decode(), payload)


async def messages_from(pipe: asyncio.StreamReader) -> AsyncIterator[Received]:
    """The same, on an event loop."""
    with suppress(asyncio.IncompleteReadError):
        while True:
            topic_bytes, payload_bytes = _LENGTHS.unpack(await pipe.readexactly(_LENGTHS.size))
            topic, payload = await pipe.readexactly(topic_bytes), await pipe.readexactly(payload_bytes)
            yield Received(topic.decode(), payload)
