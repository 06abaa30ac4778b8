"""The phones that go from table to table with their owners."""

from collections.abc import Mapping

from hub.night import facts
from hub.night.table_round import PHONE
from hub.tracking import Tracked


class Followers(Tracked):
    """All are kept under the phone's own id."""

    by_phone: Mapping[str, facts.Follows]
    last_scored: Mapping[str, facts.PhoneScores]  # how each phone that has scored tonight last did
    stood_down_in: Mapping[str, int]  # the round in which the host took a table from it

    def __init__(self) -> None:
        self.by_phone = {}
        self.last_scored = {}
        self.stood_down_in = {}

    def owner_of(self, phone: str) -> int | None:
        follows = self.by_phone.get(phone.removeprefix(PHONE))
        return follows.player if follows else None

    def lets_in(self, phone: str, table: int) -> bool:
        follows = self.by_phone.get(phone)
        return follows is not None and table in (follows.table, follows.came_from)

    def take(self, fact: facts.Follows) -> None:
        self.by_phone = {**self.by_phone, fact.phone: fact}

    def note_a_scorer(self, fact: facts.PhoneScores) -> None:
        if fact.phone:
            self.last_scored = {**self.last_scored, fact.phone.removeprefix(PHONE): fact}

    def stand_down(self, phone: str, round_number: int) -> None:
        self.stood_down_in = {**self.stood_down_in, phone.removeprefix(PHONE): round_number}
