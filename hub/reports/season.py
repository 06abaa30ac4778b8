"""What the nights add up to: the season's table, the records and the ledger."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from typing_extensions import TypedDict

from bunco.accounts import Accounts
from bunco.cards import Card, standings
from bunco.money import as_number
from bunco.stakes import FeesGo
from hub.night import club
from hub.night.night import Night
from hub.reports.history import Evening
from hub.reports.statement import Figures, LineView, figures, for_a_page, statement

RECORDS: dict[str, Callable[[Card], int]] = {
    "wins": lambda card: card.wins,
    "buncos": lambda card: len(card.buncos),
    "turn": lambda card: max(card.turns, default=0),
}


class SeasonRow(TypedDict):
    place: int
    name: str | None
    nights: int
    wins: int
    losses: int
    buncos: int
    by_night: list[int]  # her wins so far, after each night


class RecordHolder(TypedDict):
    name: str | None
    day: date | None


class SeasonRecord(TypedDict):
    figure: int
    holders: list[RecordHolder]


class NightRow(TypedDict):
    id: str
    day: date | None
    title: str | None
    is_club: bool
    players: int
    buncos: int
    best: list[str | None]


class LedgerRow(Figures):
    fees_go: FeesGo
    lines: list[LineView]
    day: date | None
    currency: str
    paid: list[str | None]
    unpaid: list[str | None]
    host: str | None
    before: float  # what the night before handed on
    adjusted: float  # what a host added to that, or took from it, by typing another amount
    savings_adjusted: float


class SeasonView(TypedDict):
    years: list[int]
    table: list[SeasonRow]
    records: dict[str, SeasonRecord]
    nights: list[NightRow]
    ledger: list[LedgerRow]


class Season:
    """Everyone is called as she is on today's roster, so a renamed or merged player keeps her history."""

    def __init__(self, evenings: list[Evening], tonight: Night, year: int | None) -> None:
        self._all, self._players = evenings, tonight.players
        self._names = {id_: name for evening in evenings for id_, name in evening.names.items()}
        self._names |= {id_: tonight.name(id_) or "" for id_ in tonight.players}
        self._evenings = [each for each in evenings if year is None or (each.day and each.day.year == year)]
        self._club = [each for each in self._evenings if each.is_club and each.cards]

    def _name(self, id_: int | None) -> str | None:
        return None if id_ is None else self._names[club.survivor(self._players, id_)]

    def view(self) -> SeasonView:
        return {
            "years": self.years(),
            "table": self.table(),
            "records": self.records(),
            "nights": self.nights(),
            "ledger": self.ledger(),
        }

    def years(self) -> list[int]:
        return sorted({each.day.year for each in self._all if each.day})

    def table(self) -> list[SeasonRow]:
        sums: dict[int, Card] = defaultdict(Card)
        wins: dict[int, list[int]] = defaultdict(lambda: [0] * len(self._club))
        nights: dict[int, set[int]] = defaultdict(set)
        for at, evening in enumerate(self._club):
            for id_, card in evening.cards.items():
                total = sums[player := club.survivor(self._players, id_)]
                total.undated_wins += card.wins
                total.undated_losses += card.losses
                total.buncos += card.buncos
                wins[player][at:] = [total.wins] * (len(self._club) - at)
                nights[player].add(at)
        return [
            {
                "place": place,
                "name": self._name(id_),
                "nights": len(nights[id_]),
                "wins": sums[id_].wins,
                "losses": sums[id_].losses,
                "buncos": len(sums[id_].buncos),
                "by_night": wins[id_],
            }
            for place, id_ in standings(sums)
        ]

    def records(self) -> dict[str, SeasonRecord]:
        """The best of one night, with everyone who shares it."""
        found: dict[str, SeasonRecord] = {}
        for name, figure in RECORDS.items():
            feats = [(figure(card), id_, each.day) for each in self._club for id_, card in each.cards.items()]
            if best := max((feat[0] for feat in feats), default=0):
                holders = [RecordHolder(name=self._name(id_), day=day) for feat, id_, day in feats if feat == best]
                found[name] = {"figure": best, "holders": holders}
        return found

    def nights(self) -> list[NightRow]:
        return [
            {
                "id": each.id,
                "day": each.day,
                "title": each.title,
                "is_club": each.is_club,
                "players": len(each.cards),
                "buncos": sum(len(card.buncos) for card in each.cards.values()),
                "best": [self._name(id_) for place, id_ in standings(each.cards) if place == 1][:3],
            }
            for each in self._evenings
            if each.cards
        ]

    def ledger(self) -> list[LedgerRow]:
        rows, before = [], Accounts()
        for each in (each for each in self._all if each.is_club):
            if each in self._evenings and (any(each.accounts) or before.handed_on or before.saved):
                rows.append(self._ledger_row(each, before))
            before = each.accounts
        return rows

    def _ledger_row(self, evening: Evening, before: Accounts) -> LedgerRow:
        books = evening.accounts
        owing = [id_ for id_ in evening.cards if id_ not in evening.paid] if evening.stakes.fee else []
        return {
            **figures(books),
            "fees_go": evening.stakes.fees_go,
            "lines": for_a_page(statement(evening.stakes, len(evening.paid), books, before)),
            "day": evening.day,
            "currency": evening.stakes.currency,
            "paid": [self._name(id_) for id_ in evening.paid],
            "unpaid": [self._name(id_) for id_ in owing],
            "host": self._name(evening.host),
            "before": as_number(before.handed_on),
            "adjusted": as_number(books.carried_in - before.handed_on),
            "savings_adjusted": as_number(books.saved_before - before.saved),
        }
