"""Counts the tables' messages on their way to the hub, so that simulated time can wait for them."""

import time
from collections.abc import Callable

from bunco.model import Frozen
from hub.room.room import Room
from plumbing.link import Link, Login, News

LOST_AFTER_S = 2.0  # MQTT may drop a message, and the tables repeat all that matters


class Post:
    """Otherwise a bell would ring a frame later on a busy computer, and one seed would give several nights."""

    def __init__(self, room: Room) -> None:
        self._on_the_way, self._sent_s = 0, 0.0
        is_paired = room.is_paired

        def note_an_arrival(device: str) -> bool:  # the room asks this once of each message
            self._on_the_way = max(self._on_the_way - 1, 0)
            return is_paired(device)

        room.is_paired = note_an_arrival

    def note_a_departure(self) -> None:
        self._on_the_way += 1
        self._sent_s = time.monotonic()

    def has_all_arrived(self) -> bool:
        if time.monotonic() - self._sent_s > LOST_AFTER_S:
            self._on_the_way = 0
        return self._on_the_way == 0


class CountedLink(Link):
    def __init__(self, post: Post, login: Login, topics: list[str], tell: Callable[[News], None]) -> None:
        self._post = post
        super().__init__(login, topics, tell)

    def send(self, topic: str, message: Frozen) -> None:
        if self.connected:
            self._post.note_a_departure()
        super().send(topic, message)
