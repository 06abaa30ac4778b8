"""One MQTT connection that keeps itself up.

Everything goes at QoS 0 in a clean session. Heartbeats repeat what is true, and a queue would replay old bell presses.
"""

import logging
import socket
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from bunco.model import Frozen, new_token
from plumbing import TroubleError

log = logging.getLogger(__name__)

MQTT_PORT = 1883
KEEP_ALIVE_S = 5
CLOSE_S = 1.5


def in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@dataclass(frozen=True)
class Login:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    name: str | None = None  # another way to the same broker, for when its address has changed

    @classmethod
    def parse(cls, text: str) -> "Login":
        try:
            url = urlsplit(text.strip())
            if url.scheme == "mqtt" and url.hostname and url.hostname.encode("idna") and url.username and url.password:
                return cls(url.hostname, url.port or MQTT_PORT, unquote(url.username), unquote(url.password))
        except ValueError:
            pass
        raise TroubleError("A broker's address must have the form mqtt://NAME:PASSWORD@HOST:PORT.")

    @property
    def place(self) -> str:
        return f"{in_a_url(self.host)}:{self.port}"

    @property
    def url(self) -> str:
        return f"mqtt://{quote(self.user, safe='')}:{quote(self.password, safe='')}@{self.place}"


@dataclass(frozen=True)
class Received:
    topic: str
    payload: bytes


@dataclass(frozen=True)
class Connected:
    pass


@dataclass(frozen=True)
class Refused:
    reason: str


News = Received | Connected | Refused


class Link:
    """`tell` is called on the network thread. It must only hand the news over: an exception would end that thread."""

    def __init__(self, login: Login, topics: Sequence[str], tell: Callable[[News], object]) -> None:
        self._login, self._topics, self._tell = login, topics, tell
        self._complained = False
        client = self._client = Client(CallbackAPIVersion.VERSION2, f"{login.user}-{new_token()}")
        client.username_pw_set(login.user, login.password)
        client.reconnect_delay_set(1, 1)
        client.on_connect, client.on_connect_fail = self._on_connect, self._on_connect_fail
        client.on_message, client.on_subscribe = self._on_message, self._on_subscribe
        client.connect_async(login.host, login.port, KEEP_ALIVE_S)
        client.loop_start()

    @property
    def connected(self) -> bool:
        return self._client.is_connected()

    def send(self, topic: str, message: Frozen) -> None:
        if self.connected:
            self._client.publish(topic, message.model_dump_json())

    def close(self) -> None:
        """paho would wait for a broker that has stopped reading, or for a name to be looked up. This does not."""
        self._client.disconnect()
        stopping = threading.Thread(target=self._client.loop_stop, daemon=True)
        stopping.start()
        stopping.join(CLOSE_S)

    def _on_connect(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _properties: Any) -> None:
        if not reason.is_failure:
            self._complained = False
            if isinstance(connection := client.socket(), socket.socket):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.subscribe([(topic, 0) for topic in self._topics])
        elif reason in ("Not authorized", "Bad user name or password"):
            self._tell(Refused(f"The broker at {self._login.place} refused the password of {self._login.user}."))

    def _on_connect_fail(self, client: Client, _data: Any) -> None:
        if name := self._login.name:
            client.connect_async(self._login.host if client.host == name else name, self._login.port, KEEP_ALIVE_S)
        if not self._complained:
            self._complained = True
            log.warning("Nothing answers at %s. Still trying.", self._login.place)

    def _on_subscribe(self, *_: Any) -> None:
        self._tell(Connected())

    def _on_message(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        self._tell(Received(message.topic, bytes(message.payload)))
