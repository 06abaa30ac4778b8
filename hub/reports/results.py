"""Results as rows for a spreadsheet."""

from collections.abc import Sequence

from bunco.cards import standings
from bunco.money import as_number
from bunco.stakes import Prize
from hub.night import fees, roll_offs, winnings
from hub.night.night import Night
from hub.reports.season import LedgerRow, SeasonRow
from hub.reports.spreadsheets import Cell
from hub.reports.statement import statement

Rows = list[list[Cell]]


def in_a_row(names: Sequence[str]) -> str:
    """As in "Ann, Bea and Cat"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def name_of(places: Sequence[Prize]) -> str:
    """Of one prize, or of the places that a split tie takes."""
    names = [place.name for place in places]
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else in_a_row(names)


def of_a_night(night: Night) -> dict[str, Rows]:
    return {
        "Players": players(night),
        "Prizes": prizes(night),
        "Roll-offs": dice_thrown(night),
        "Money": money(night),
        "Paid": paid(night),
    }


def players(night: Night) -> Rows:
    cards, rounds = night.cards, range(1, night.started + 1)
    has_wipeouts = night.rules.wipeout or any(card.wipeouts for card in cards.values())
    figures = ["Triples", "Wipeouts", "Points"] if has_wipeouts else ["Triples", "Points"]
    rows: Rows = [["Place", "Name", "Wins", "Losses", "Buncos", *figures, *(f"Round {n}" for n in rounds)]]
    for place, id_ in standings(cards):
        card = cards[id_]
        hers = (getattr(card, figure.lower()) for figure in figures)
        results = ({True: "W", False: "L", None: None}[card.rounds.get(number)] for number in rounds)
        rows.append([place, night.name(id_), card.wins, card.losses, len(card.buncos), *hers, *results])
    return rows


def prizes(night: Night) -> Rows:
    """Each player in a split tie has a row of her own, with her part."""
    winners = winnings.winners(night)
    rows: Rows = [["Prize", "Winner", "Worth"]]
    for prize in (prize for prize in night.stakes.prizes if prize.id in winners):
        places, parts = winnings.payout(night, prize, winners)
        if not parts:
            rows.append([prize.name, None, None])
        elif prize == places[0]:
            name = name_of(places) + (" (split)" if len(parts) > 1 else "")
            rows += [[name, night.name(id_), prize.gift or as_number(part) or None] for id_, part in parts.items()]
    return rows


def dice_thrown(night: Night) -> Rows:
    thrown = roll_offs.thrown(night)
    most = max((len(dice) for each in thrown for dice in each.dice.values()), default=1)
    rows: Rows = [["Roll-off for", "Player", *(f"Die {number}" for number in range(1, most + 1))]]
    for each in thrown:
        name = f"{each.prize} (before the scores changed)" if each.outdated else each.prize
        rows += [[name, night.name(player), *dice] for player, dice in each.dice.items()]
    return rows


def money(night: Night) -> Rows:
    lines = statement(night.stakes, fees.number_paid(night), winnings.accounts(night))
    rows: Rows = [["Money", "Amount"]]
    return rows + [[line.words, as_number(line.amount)] for line in lines]


def paid(night: Night) -> Rows:
    fee = as_number(night.stakes.fee)
    rows: Rows = [["Paid by", "Amount", "Played"]]
    return rows + [[night.name(id_), fee, "Yes" if id_ in night.cards else "No"] for id_ in fees.paid(night) if fee]


def ledger(nights: list[LedgerRow]) -> Rows:
    """Each night's statement, and then who paid."""
    rows: Rows = [["Night", "Money", "Amount", "Paid by"]]
    for night in nights:
        day = night["day"].isoformat() if night["day"] else None
        rows += [[day, line["words"], line["amount"]] for line in night["lines"]]
        rows += [[day, None, None, name] for name in night["paid"]]
    return rows


def season(table: list[SeasonRow]) -> Rows:
    rows: Rows = [["Place", "Name", "Nights", "Wins", "Losses", "Buncos"]]
    return rows + [
        [row["place"], row["name"], row["nights"], row["wins"], row["losses"], row["buncos"]] for row in table
    ]
