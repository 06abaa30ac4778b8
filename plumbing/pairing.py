"""A pairing code: all that a new table needs to join, as one line of text or a QR code."""

from dataclasses import dataclass, replace
from typing import Annotated
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import AfterValidator, Field, ValidationError

from bunco.model import Frozen, first_fault
from plumbing import TroubleError
from plumbing.link import Login

MAX_LETTERS = 600


def _a_wifi_name(name: str) -> str:
    if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise ValueError("A Wi-Fi's name has 1 to 32 letters.")
    return name


def _a_wifi_key(key: str) -> str:
    if key and not (key.isprintable() and 8 <= len(key) <= 64):
        raise ValueError("A Wi-Fi's password has 8 to 63 letters.")
    return key


class Wifi(Frozen):
    name: Annotated[str, AfterValidator(_a_wifi_name)]
    key: Annotated[str, AfterValidator(_a_wifi_key), Field(repr=False)] = ""


@dataclass(frozen=True)
class Pairing:
    login: Login
    wifi: Wifi | None = None

    @classmethod
    def parse(cls, text: str) -> "Pairing":
        if len(text) > MAX_LETTERS:
            raise TroubleError("That is too long to be a pairing code.")
        login, more = Login.parse(text), dict(parse_qsl(urlsplit(text.strip()).query))
        if name := more.get("n"):
            login = replace(login, name=Login.parse(f"mqtt://a:b@{name}").host)
        try:
            return cls(login, Wifi(name=more["w"], key=more.get("k", "")) if "w" in more else None)
        except ValidationError as error:
            raise TroubleError(first_fault(error)) from None

    @property
    def code(self) -> str:
        """The keys are single letters, because each letter makes the QR code finer."""
        more = {"n": self.login.name, "w": self.wifi and self.wifi.name, "k": self.wifi and self.wifi.key}
        query = urlencode({key: value for key, value in more.items() if value})
        return f"{self.login.url}?{query}" if query else self.login.url
