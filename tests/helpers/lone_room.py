"""A real room and log with no broker, for tests of many commands."""

from hub.room.room import Room
from hub.store.log import Log
from simulator.party import Clock
from tests.helpers.host import AtTheRoom


class LoneRoom(AtTheRoom):
    def __init__(self, path):
        self.path, self.clock = path, Clock()
        self._open()

    def _open(self):
        self.log = Log(self.path)
        self.log.database.execute("PRAGMA synchronous = OFF")
        self.room = Room(self.log, self.clock)

    def close(self):
        self.room.close()
        self.log.close()

    def restart(self):
        self.close()
        self._open()

    def ring(self, does):
        self.clock.now_s += 6
        self.do("ring", round=self.night.round, does=does)

    def type_result(self, round_number, table, winner, **more):
        self.do("type_result", round=round_number, table=table, result={"winner": winner, **more})

    def play_round(self, *results):
        """Each table's is a winner, or a whole typed result."""
        self.ring("start")
        self.ring("end")
        number = self.night.round
        for table, result in enumerate(results, 1):
            self.type_result(number, table, **(result if isinstance(result, dict) else {"winner": result}))
