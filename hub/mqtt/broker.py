"""Chooses the hub's own MQTT broker: Mosquitto where it is installed, and otherwise amqtt."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from hub.access.places import Places
from hub.mqtt.mosquitto import Mosquitto, mosquitto_program
from plumbing import TroubleError
from plumbing.files import folder_with_room


class Broker(Protocol):
    def admit(self, passwords: Mapping[str, str]) -> None:
        """Set who may log in, before starting or at any time after."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...


def own_broker(kind: str | None, bind: str, port: int, data: Path, places: Places) -> Broker:
    # setpriv, which every Linux has, is what makes the child die with a hub that is killed.
    program, complete = mosquitto_program(), shutil.which("mosquitto_passwd") and shutil.which("setpriv")
    if kind != "embedded" and program and complete:
        return Mosquitto(program, bind, port, folder_with_room(data.absolute() / "mosquitto"))
    if kind == "mosquitto":
        raise TroubleError(
            "--broker mosquitto needs Linux, with mosquitto, mosquitto_passwd and setpriv. Or use embedded."
        )
    from hub.mqtt.embedded import Embedded  # slow to import, and a Pi never needs it

    return Embedded(bind, port, places)
