"""Past nights, read back from the log once each."""

import asyncio
from dataclasses import dataclass
from datetime import date
from weakref import WeakKeyDictionary

from bunco.accounts import Accounts
from bunco.cards import Card
from bunco.stakes import Stakes
from hub.night import club, fees, winnings
from hub.night.night import Night
from hub.room.room import Room
from hub.store.log import Span
from plumbing import TroubleError


@dataclass(frozen=True)
class Evening:
    """All that the club's pages need of one night."""

    id: str
    span: Span
    day: date | None
    title: str | None
    is_club: bool
    host: int | None
    names: dict[int, str]
    cards: dict[int, Card]
    paid: list[int]
    stakes: Stakes
    accounts: Accounts

    @classmethod
    def of(cls, night: Night, span: Span) -> "Evening":
        played = any(card.finished or card.buncos for card in night.cards.values())  # or it was a false start
        return cls(
            night.id,
            span,
            night.day,
            night.look.title,
            night.stakes.fees_go != "cause",
            next(iter(club.hosts(night)), None),
            {id_: player.name for id_, player in night.players.items()},
            {id_: card for id_, card in night.cards.items() if card.sat and played},
            fees.paid(night),
            night.stakes,
            winnings.accounts(night),
        )


class History:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._read = WeakKeyDictionary[Night, dict[Span, Evening]]()

    def _read_so_far(self) -> dict[Span, Evening]:
        """The past changes only when the room takes up another night, as it does after a restore."""
        return self._read.setdefault(self._room.night, {})

    async def evenings(self) -> list[Evening]:
        """Those in which anything was played, paid or spent, oldest first, tonight included."""
        room = self._room
        while True:
            *earlier, tonight = room.record.spans()
            known = self._read_so_far()
            unread = next((span for span in earlier if span not in known), None)
            if unread is None:
                every = [*(known[span] for span in earlier), Evening.of(room.night, tonight)]
                return [each for each in every if each.cards or each.paid or each.accounts.spent]
            known[unread] = Evening.of(room.record.replay(unread, room.clock), unread)
            await asyncio.sleep(0)  # a long history must not hold up a throw, and may be replaced meanwhile

    async def night(self, id_: str | None) -> Night:
        if id_ in (None, self._room.night.id):
            return self._room.night
        if not (evening := next((each for each in await self.evenings() if each.id == id_), None)):
            raise TroubleError("This hub has no such night.")
        return self._room.record.replay(evening.span, self._room.clock)
