"""A room with a real log and nothing around it: no broker, pins or pages. It is quick enough for thousands of steps."""

import asyncio

from hub.room.room import Room
from hub.store.backup import Backup
from hub.store.log import Log
from simulator.party import NAMES, Clock
from tests.helpers.host import AtTheRoom
from tests.helpers.pencil import rules


def restore_own_backup(room):
    """As the host does when she saves a backup and restores it at once."""
    saved = Backup.unpacked(asyncio.run(Backup.of(room.record)).packed())
    trial = room.record.path.with_name(f"trial-{room.night.revision}")
    saved.make_log(trial)
    room.restore(trial)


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

    def seat(self, people, preset="classic", **options):
        self.do("change_rules", **rules(preset, **options).model_dump())
        self.do("add_players", names="\n".join(NAMES[:people]))

    def ring(self, does=None):
        self.clock.now_s += 6
        self.do("ring", round=self.night.round, does=does or ("start" if self.night.phase == "seating" else "end"))

    def wait(self, seconds):
        self.clock.now_s += seconds
        self.room.tick()

    def tick(self, player, present, **more):
        self.do("change_player", id=player, present=present, **more)

    def type_results(self, *winners):
        number = self.night.round
        for table, winner in enumerate(winners, 1):
            self.do("type_result", round=number, table=table, result={"winner": winner})

    def buncos(self):
        return {self.night.name(id_): len(card.buncos) for id_, card in self.night.cards.items() if card.buncos}

    def type_result(self, round_number, table, winner, **more):
        self.do("type_result", round=round_number, table=table, result={"winner": winner, **more})

    def play_round(self, *results):
        """Each table's is a winner, or a whole typed result."""
        self.ring("start")
        self.ring("end")
        number = self.night.round
        for table, result in enumerate(results, 1):
            self.type_result(number, table, **(result if isinstance(result, dict) else {"winner": result}))
