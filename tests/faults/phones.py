"""A scoring phone on a bad night. It follows its table's real view, and keeps an outbox as the page does."""

from dataclasses import dataclass

from bunco.model import new_token
from hub.web.views.table_page import table_page

PATIENCE_S = 3


@dataclass
class Made:
    """What is true of one tap."""

    made_in: int  # the round that the room was playing
    made_s: float
    lease: str
    is_a_throw: bool
    was_refused_at_once: bool = False


class ScoringPhone:
    def __init__(self, night, number):
        self.night, self.number, self.name = night, number, new_token()
        self.away_until_s, self.outbox, self.made = 0, [], {}
        self.attentive = night.chance.random() < 0.5  # out of reach, she says what the room is doing
        self.sheet, self.round, self.marked = None, 0, set()
        night.at_table(number, "take_over", phone=self.name)

    @property
    def away(self):
        return self.night.stormy and self.night.now_s < self.away_until_s

    def step(self):
        if not self.away:
            self.look()
        if self.sheet and self.night.night.phase in ("playing", "finishing"):
            self.watch_the_table()
        while self.outbox and not self.away and self.send(self.outbox[0]):
            self.outbox.pop(0)

    def look(self):
        sheet = table_page(self.night, self.number, self.name)["sheet"]
        self.sheet = sheet if sheet and sheet["lease"] else None
        self.round = sheet["round"] if sheet else 0
        if not self.outbox:
            self.marked.clear()

    def watch_the_table(self):
        room, chance, sheet = self.night.night, self.night.chance, self.sheet
        if self.away and self.attentive:
            self.round = room.started
        knows_of_the_bell = room.phase == "finishing" and self.attentive if self.away else sheet["bell_is_due"]
        if knows_of_the_bell and self.round not in self.marked:
            self.marked.add(self.round)
            self.tap("mark_bell", bell=sheet["bell"])
        elif self.away and room.phase == "playing" and chance.random() < 0.2:
            self.tap("throw", call=chance.choice(["blank", "blank", "one"]))
        elif not (self.away or self.outbox or sheet["closed"]):
            self.tap("throw", call=chance.randint(1, 6) if sheet["by_die"] else chance.choice(["blank", "one"]))

    def tap(self, what, **details):
        id_, lease = new_token(), self.sheet["lease"]
        self.made[id_] = Made(self.night.night.started, self.night.now_s, lease, is_a_throw=what == "throw")
        on = {"id": id_, "lease": lease, "round": self.round, "phone": self.name, "waited": self.away}
        self.outbox.append((what, on | details))

    def send(self, waiting):
        """Returns whether the answer came back."""
        what, tap = waiting
        made = self.made[tap["id"]]
        waited = tap["waited"] or self.night.now_s - made.made_s > PATIENCE_S
        self.night.at_table(self.number, what, **(tap | {"waited": waited}))
        made.was_refused_at_once = self.night.refused and not waited
        return not self.night.stormy or self.night.chance.random() < 0.7
