"""Parts that several views share. Each is made again only when something that it shows has changed."""

import math
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bunco.cards import Bunco, Card, standings
from bunco.model import opposite
from bunco.rules import target_of
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.room.service import Hub
from hub.web.feed import View
from hub.web.views.question import asked

Part = TypeVar("Part")
SOUND_S = 3.0  # a page that hears of a bell later than this keeps quiet


@dataclass
class _Seen:
    parts: View = field(default_factory=dict)
    revision: int = -1


class Parts:
    def __init__(self, hub: Hub, past: Night | None = None) -> None:
        self.hub, self.room, self._past = hub, hub.room, past
        self._night, self._made = hub.room.night, dict[Hashable, tuple[object, Any]]()

    @property
    def night(self) -> Night:
        return self._past or self.room.night

    @property
    def edition(self) -> object:
        """Changes with any card, seat, name or setting, but not with most throws."""
        return self.night, self.night.shape, self.night.tally.edition

    def kept(self, key: Hashable, stamp: object, make: Callable[[], Part]) -> Part:
        if self._night is not self.night:
            self._night, self._made = self.night, {}
        made: tuple[object, Part] | None = self._made.get(key)
        if not made or made[0] != stamp:
            made = self._made[key] = stamp, make()
        return made[1]

    def now(self) -> View:
        night, left_s, sounded = self.night, self.night.seconds_left, self.room.sounded
        return {
            "night": night.id,
            "phase": night.phase,
            "round": night.round,
            "played": night.started,
            "last_round": night.last_round,
            "target": target_of(night.round),
            "minutes_left": None if left_s is None else math.ceil(left_s / 60),
            "on_break": night.on_break,
            "break_called": night.break_called,
            "sounded": sounded if sounded and self.room.now_s - sounded[1] < SOUND_S else None,
            "held": self.room.trouble is not None,
        }

    def cards(self) -> dict[int, Card]:
        return self.kept("cards", self.edition, lambda: self.night.cards)

    def places(self) -> dict[int, int]:
        """Each player's place, best first."""
        return self.kept("places", self.edition, lambda: {player: place for place, player in standings(self.cards())})

    def buncos(self) -> list[Bunco]:
        """The latest last. Its roller holds the clothespin."""
        return self.kept(
            "buncos", self.edition, lambda: sorted(b for card in self.cards().values() for b in card.buncos)
        )

    def holder(self) -> int | None:
        return self.buncos()[-1].player if self.buncos() else None

    def standings(self, most: int | None = None, short: bool = True) -> list[View]:
        def make() -> list[View]:
            cards, name = self.cards(), self.night.name
            return [
                {
                    "id": id_,
                    "place": place,
                    "name": name(id_, short),
                    "wins": cards[id_].wins,
                    "losses": cards[id_].losses,
                    "buncos": len(cards[id_].buncos),
                }
                for id_, place in list(self.places().items())[:most]
            ]

        return self.kept(("standings", most, short), self.edition, make)

    def seat(self, player: int) -> View | None:
        """Where a player sits in the present round, and with whom."""
        if not (place := self.night.places.get(player)):
            return None
        partner = self.night.tables[place[0] - 1].seats[opposite(place[1]) - 1]
        return {"table": place[0], "seat": place[1], "partner": self.night.name(partner, short=True)}

    def tables(self) -> View:
        """One part for each table, so that a throw sends only its own."""
        night = self.night
        seen = self.kept("tables", (night.shape, self.room.devices.edition), _Seen)
        if seen.revision != night.revision:
            seen.parts |= {f"table-{t.number}": self.table(t) for t in night.tables if t.revision > seen.revision}
            seen.revision = night.revision
        return seen.parts

    def table(self, table: TableRound) -> View:
        condition = self.room.devices.condition(table.device)
        question = self.room.devices.question_at(table)

        def make() -> View:
            now, open_, pi = table.score, table.device and not table.winner, "camera" if condition else "away"
            return {
                "number": table.number,
                "seats": table.seats,
                "names": [self.night.name(sitter, short=True) for sitter in table.seats],
                "points": table.points if table.has_points else None,
                "roller": now.roller if open_ else None,
                "dice": now.rolls[-1].dice if now.rolls else (),
                "winner": None if question else table.winner,  # the room waits for the answer
                "result": table.result,
                "buncos": (table.result and table.result.buncos) or now.buncos,
                "unsure": bool(open_ and now.unsure),
                "question": question and asked(self.night, table, question),
                "ended": table.calls_for_bell,
                "tie_break": now.breaking_tie,
                "scorer": "phone" if table.by_phone else pi if table.device else "paper",
                "trouble": re.split("[.:]", condition.troubles[0])[0] if condition and condition.troubles else None,
                "ready": bool(condition and condition.ready),
                "practice": condition and condition.practice,
            }

        return self.kept(table.number, (table.revision, self.night.shape, condition, question), make)

    def cause(self) -> View | None:
        """The fees and donations of a charity night, against its goal."""
        stakes = self.night.stakes
        if stakes.fees_go != "cause":
            return None
        paid = self.kept("paid", self.night.shape, lambda: sum(player.paid for player in self.night.players.values()))
        raised = stakes.fee * paid + stakes.donations
        return {"raised": raised, "goal": stakes.goal, "currency": stakes.currency} if raised or stakes.goal else None
