"""The words in which every test tells the hub something, however it reaches the hub."""

import json

from bunco.model import new_token
from hub.commands import catalogue


class Commanding:
    """`do` is always a command from the host's console. A refusal raises."""

    def do(self, what, /, **details):
        self._command(None, {"do": what, **details})

    def at_table(self, number, what, /, **details):
        """A command from a table's page."""
        self._command(number, {"do": what, **details})

    def tap(self, number, *calls):
        """Throws, from a phone that takes the table over."""
        self.at_table(number, "take_over", phone="a")
        lease = self._lease_of(number)
        for call in calls:
            self.at_table(number, "throw", lease=lease, id=new_token(), call=call)


class AtTheRoom(Commanding):
    """Reaches a room on this thread, with no HTTP between. `Phone` is the way to any other."""

    def __init__(self, room):
        self.room = room

    @property
    def night(self):
        return self.room.night

    def commit(self, new_facts):
        self.room.commit(new_facts)

    def at_check_in(self, what, /, **details):
        self.commit(catalogue.VOLUNTEER.decide(json.dumps({"do": what, **details}).encode(), self.night))

    def _command(self, table, body):
        known, given = (catalogue.TABLE, [table]) if table else (catalogue.HOST, [])
        self.commit(known.decide(json.dumps(body).encode(), self.night, *given))

    def _lease_of(self, number):
        return self.night.table(number).lease
