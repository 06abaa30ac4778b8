"""Whatever happens, no page and no table is left with a stale view."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from pydantic import ValidationError

from bunco.messages import topic_from, topic_to
from hub.devices.lamps import lamp_line
from hub.mqtt import table_pis
from hub.night import winnings
from hub.night.stages import Stage
from hub.night.table_round import TableRound
from hub.tracking import Derived
from hub.web.views import board, card, check_in, console, sheet, summary, table_page
from plumbing import TroubleError
from tests.helpers.anything import GUESTS, any_host_command, any_message, any_tap
from tests.helpers.host import AtTheRoom

VIEWS = {
    "board": board.board,
    "screen": board.screen,
    "console": console.console,
    "names": card.names,
    "check-in": check_in.check_in,
    "summary": lambda hub: summary.summary(hub.room.night, is_tonight=True),
    "lamps": lambda hub: lamp_line(hub.room.night),
    **{f"card {player}": partial(card.card, player=player) for player in (1, 6, 10)},
    **{f"table {number}": partial(table_page.table_page, number=number) for number in (1, 2, 3)},
    **{f"sheet {at}": partial(sheet.sheet, round_number=at, number=at) for at in (1, 2)},
}


def twin(tracked, **changes):
    """The same state, with nothing kept that was derived from it."""
    made = type(tracked).__new__(type(tracked))
    for name in tracked._declared:
        setattr(made, name, changes.get(name, getattr(tracked, name)))
    return made


def afresh_from_the_log(hub):
    room = hub.room
    return twin(hub, room=twin(room, night=room.record.replay(room.record.spans()[-1], room.night.clock)))


class Page:
    """As a feed does, it asks for its view again only after it was told that the view may have changed."""

    def __init__(self, make, hub):
        self.in_doubt = False
        self._kept = Derived(partial(make, hub), on_doubt=self._doubt)
        self._shown = self._kept.get()

    def _doubt(self):
        self.in_doubt = True

    def shows(self):
        if self.in_doubt:
            self.in_doubt, self._shown = False, self._kept.get()
        return self._shown


def anything_happens(kit, chance):
    room, night, luck = kit.room, kit.night, chance.random()
    with suppress(TroubleError, ValidationError):
        if luck < 0.45:
            summons = winnings.summons(night)
            command = any_host_command(night, chance, summons.id if summons else "none")
            AtTheRoom(room).do(command.pop("do"), **command, correcting=True)
        elif luck < 0.6 and night.tables:
            number = chance.randint(1, len(night.tables))
            tap = any_tap(night, chance, number)
            AtTheRoom(room).at_table(number, tap.pop("do"), **tap)
        elif luck < 0.85:
            device = f"table-{chance.randint(1, 3)}"
            subject, message = any_message(night, chance, device)
            room.receive(topic_from(device, subject), message.model_dump_json().encode())
        elif luck < 0.86:
            kit.hub.show_code()
        else:
            kit.clock.now_s += chance.choice([2, 6, 6, 70])
            kit.hub.tick()


def stale_after_any_commands(kit, seed, steps):
    """The names of what is stale, as soon as anything is, and the stages that were met on the way."""
    chance, told, stages = random.Random(seed), {}, Counter()
    kit.room.record.database.execute("PRAGMA synchronous = OFF")
    kit.do("add_players", names="\n".join(GUESTS[:10]))
    for _ in range(3):
        kit.hub.pair()
    kit.room.send = told.__setitem__
    pages = {name: Page(make, kit.hub) for name, make in VIEWS.items()}
    for _ in range(steps):
        anything_happens(kit, chance)
        stages[kit.night.stage] += 1
        fresh = afresh_from_the_log(kit.hub)
        # A page that is slow to ask must not fall behind for good.
        stale = [name for name, page in pages.items() if chance.random() < 0.6 and page.shows() != VIEWS[name](fresh)]
        for device in filter(kit.room.pis.condition, kit.hub.pairings.passwords):
            if told[topic_to(device)].briefing != table_pis._due(fresh.room.night, device).briefing:
                stale.append(device)
        if stale:
            return stale, stages
    return [], stages


@pytest.mark.parametrize("seed", range(3))
def test_after_any_commands_every_kept_view_equals_one_made_afresh_from_the_log(kit, seed):
    stale, stages = stale_after_any_commands(kit, seed, 500)
    assert stale == []
    assert {Stage.PLAYING, Stage.FINISHING, Stage.MOVING, Stage.CEREMONY} <= set(stages)


def test_that_fails_when_state_is_changed_behind_the_trackings_back(kit, monkeypatch):
    def type_unnoticed(table, revision, fact):
        readers = table._readers.pop("typed", None)
        honestly(table, revision, fact)
        table._readers["typed"] = readers or set()

    honestly = TableRound.type
    monkeypatch.setattr(TableRound, "type", type_unnoticed)
    assert stale_after_any_commands(kit, 0, 500)[0]
