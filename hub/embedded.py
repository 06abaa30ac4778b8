"""amqtt inside the hub's process, with the same passwords and topic rights as Mosquitto gets."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.plugins.base import BaseAuthPlugin, BaseTopicPlugin
from amqtt.session import Session

from bunco.messages import HUB
from hub.broker import TABLE_READS, TABLE_WRITES
from hub.keys import same


class Passwords(BaseAuthPlugin):
    """amqtt's own plugin reads its file only once, and takes 0.3 s over each login."""

    @dataclass
    class Config:
        broker: Any = None

    async def authenticate(self, *, session: Session) -> bool:
        return bool(self.config.broker.knows(session))


class Rights(BaseTopicPlugin):
    @dataclass
    class Config:
        broker: Any = None

    async def topic_filtering(
        self, *, session: Session | None = None, topic: str | None = None, action: Action | None = None
    ) -> bool:
        if session is None or not self.config.broker.knows(session):  # it may have been revoked since it logged in
            return False
        patterns = TABLE_WRITES if action == Action.PUBLISH else TABLE_READS
        return session.username == HUB or topic in [pattern.replace("%u", session.username) for pattern in patterns]


class _Forgetful(Broker):
    async def retain_message(self, *_: object, **__: object) -> None:
        """Keep nothing: amqtt hands retained messages to every client, whatever its rights."""


class Embedded:
    def __init__(self, bind: str, port: int) -> None:
        self.passwords: Mapping[str, str] = {}
        for noisy in ("amqtt", "transitions"):  # they log a traceback for every dropped connection
            logging.getLogger(noisy).setLevel(logging.CRITICAL)
        listener = {"type": "tcp", "bind": f"[{bind}]:{port}" if ":" in bind else f"{bind}:{port}"}
        plugins = {f"{__name__}.Passwords": {"broker": self}, f"{__name__}.Rights": {"broker": self}}
        self._broker = _Forgetful({"listeners": {"default": listener}, "plugins": plugins})

    def admit(self, passwords: Mapping[str, str]) -> None:
        self.passwords = passwords

    def knows(self, session: Session) -> bool:
        password = self.passwords.get(session.username or "")
        return password is not None and same(session.password or "", password)

    async def start(self) -> None:
        await self._broker.start()

    async def stop(self) -> None:
        await self._broker.shutdown()
