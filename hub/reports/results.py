"""Results as rows for a spreadsheet."""

from bunco.cards import standings
from hub.night import winnings
from hub.night.night import Night
from hub.reports.season import SeasonRow
from hub.reports.spreadsheets import Cell

Rows = list[list[Cell]]


def players(night: Night) -> Rows:
    cards, rounds = night.cards, range(1, night.started + 1)
    rows: Rows = [["Place", "Name", "Wins", "Losses", "Buncos", "Triples", "Points", *(f"Round {n}" for n in rounds)]]
    for place, id_ in standings(cards):
        card = cards[id_]
        results = ({True: "W", False: "L", None: None}[card.rounds.get(number)] for number in rounds)
        rows.append(
            [place, night.name(id_), card.wins, card.losses, len(card.buncos), card.triples, card.points, *results]
        )
    return rows


def prizes(night: Night) -> Rows:
    winners = winnings.winners(night)
    rows: Rows = [["Prize", "Winner", "Worth"]]
    for prize, worth in zip(night.stakes.prizes, winnings.worths(night), strict=True):
        if prize.id in winners:
            rows.append([prize.name, night.name(winners[prize.id]), prize.gift or worth or None])
    return rows


def season(table: list[SeasonRow]) -> Rows:
    rows: Rows = [["Place", "Name", "Nights", "Wins", "Losses", "Buncos"]]
    return rows + [
        [row["place"], row["name"], row["nights"], row["wins"], row["losses"], row["buncos"]] for row in table
    ]
