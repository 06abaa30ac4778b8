"""Whether each table's scoring phone is there. One that is says so every two seconds, and when it goes to sleep."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bunco.messages import SILENCE_S
from hub.night.table_round import TableRound
from hub.tracking import TrackedDict

GRACE_S = 5.0  # after the bell, for the throw that was in the air and the hand that taps it
DOZE_S = 60.0  # a phone that has slept for longer before the bell has surely missed throws

# A phone that is asleep has handed in all of its taps. One that is away may hold any number.
Presence = Literal["awake", "asleep", "away"]


class _Heard(NamedTuple):
    device: str
    asleep: bool


class ScoringPhones:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._heard = TrackedDict[int, _Heard]()  # by table
        self._heard_s: dict[int, float] = {}

    def hear(self, table: int, device: str, asleep: bool = False) -> None:
        self._heard[table] = _Heard(device, asleep)
        self._heard_s[table] = self._clock()

    def give_up_on_the_silent(self) -> None:
        now_s = self._clock()
        for table, heard_s in list(self._heard_s.items()):
            if now_s - heard_s > SILENCE_S and not self._heard[table].asleep:
                del self._heard[table], self._heard_s[table]

    def presence(self, table: TableRound) -> Presence:
        heard = self._heard.get(table.number)
        if heard is None or heard.device != table.device:
            return "away"
        return "asleep" if heard.asleep else "awake"

    def has_dozed_off(self, table: TableRound, bell_s: float) -> bool:
        """Whether its sheet is as good as complete, and it has had the time to wake and mark the bell itself."""
        if self.presence(table) != "asleep":
            return False
        return bell_s - self._heard_s[table.number] <= DOZE_S and self._clock() - bell_s >= GRACE_S
