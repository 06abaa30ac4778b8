"""What the nights add up to: the season's table, the records and the kitty's ledger."""

from collections import defaultdict
from collections.abc import Callable

from bunco.cards import Card, standings
from hub.commands import club
from hub.night.night import Night
from hub.reports.history import Evening

Row = dict[str, object]
RECORDS: dict[str, Callable[[Card], int]] = {
    "wins": lambda card: card.wins,
    "buncos": lambda card: len(card.buncos),
    "turn": lambda card: max(card.turns, default=0),
}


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

    def years(self) -> list[int]:
        return sorted({each.day.year for each in self._all if each.day})

    def table(self) -> list[Row]:
        """`by_night` is each player's wins so far, after each night."""
        sums: dict[int, Card] = defaultdict(Card)
        wins: dict[int, list[int]] = defaultdict(lambda: [0] * len(self._club))
        nights: dict[int, set[int]] = defaultdict(set)
        for at, evening in enumerate(self._club):
            for id_, card in evening.cards.items():
                total = sums[player := club.survivor(self._players, id_)]
                total.rounds |= dict(enumerate(card.rounds.values(), len(total.rounds)))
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

    def records(self) -> dict[str, Row]:
        """The best of one night, with everyone who shares it."""
        found: dict[str, Row] = {}
        for name, figure in RECORDS.items():
            feats = [(figure(card), id_, each.day) for each in self._club for id_, card in each.cards.items()]
            if best := max((feat[0] for feat in feats), default=0):
                holders = [{"name": self._name(id_), "day": day} for feat, id_, day in feats if feat == best]
                found[name] = {"figure": best, "holders": holders}
        return found

    def nights(self) -> list[Row]:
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

    def ledger(self) -> list[Row]:
        """`adjusted` is what a host added to or took from the kitty by typing another amount."""
        rows, handed_on = list[Row](), 0
        for each in (each for each in self._all if each.is_club):
            if each in self._evenings and any(each.kitty):
                who = {
                    "paid": [self._name(id_) for id_ in each.paid],
                    "unpaid": [self._name(id_) for id_ in each.cards if id_ not in each.paid],
                    "host": self._name(each.host),
                }
                money = {**each.kitty._asdict(), "before": handed_on, "adjusted": each.kitty.carried_in - handed_on}
                rows.append({"day": each.day, "currency": each.currency, **who, **money})
            handed_on = each.kitty.handed_on
        return rows
