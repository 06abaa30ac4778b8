"""A night's accounts as lines for a treasurer: on the console, in the summary, the ledger and the exports."""

from decimal import Decimal
from typing import Literal, NamedTuple, cast

from typing_extensions import TypedDict

from bunco.accounts import Accounts
from bunco.money import as_number
from bunco.stakes import Stakes

Part = Literal["in", "total", "out", "aside"]  # the lines in, and the lines out, each add up to the total


class Line(NamedTuple):
    part: Part
    words: str
    amount: Decimal


class LineView(TypedDict):
    part: Part
    words: str
    amount: float


class Figures(TypedDict):
    """The fields of `Accounts`."""

    carried_in: float
    saved_before: float
    fees: float
    donations: float
    host_added: float
    short: float
    prizes: float
    spent: float
    raised: float
    handed_on: float
    saved: float


def statement(stakes: Stakes, paid: int, books: Accounts, before: Accounts | None = None) -> list[Line]:
    """Given the accounts of the night `before`, it also shows what a host changed by typing another amount."""
    fees = Line("in", f"Fees from {paid} player{'' if paid == 1 else 's'}", books.fees)
    if stakes.for_a_cause:
        lines = [
            fees,
            Line("in", "Donations", books.donations),
            Line("total", "Total raised", books.raised),
            Line("aside", "Prizes, paid for separately", books.prizes),
        ]
    else:
        lines = [*_from_before(books, before), fees, *_of_a_club(books)]
        lines.append(Line("aside", "Of that, held back tonight", min(books.saved, stakes.held_back_a_head * paid)))
    shown = [line for line in lines if line.amount or line.part == "total"]
    return shown if len(shown) > 1 else []


def _from_before(books: Accounts, before: Accounts | None) -> list[Line]:
    kitty, saved = (before.handed_on, before.saved) if before else (books.carried_in, books.saved_before)
    return [
        Line("in", "Kitty from last month", kitty),
        Line("in", "Kitty changed by the host", books.carried_in - kitty),
        Line("in", "Savings from before", saved),
        Line("in", "Savings changed by the host", books.saved_before - saved),
    ]


def _of_a_club(books: Accounts) -> list[Line]:
    return [
        Line("in", "Put in by the host", books.host_added),
        Line("in", "Short, and made up from elsewhere", books.short),
        Line("total", "Total", books.came_in),
        Line("out", "Prizes", books.prizes),
        Line("out", "Spent from the savings", books.spent),
        Line("out", "Goes to the next host", books.handed_on),
        Line("out", "Kept in the club's savings", books.saved),
    ]


def for_a_page(lines: list[Line]) -> list[LineView]:
    return [{"part": part, "words": words, "amount": as_number(amount)} for part, words, amount in lines]


def figures(books: Accounts) -> Figures:
    return cast("Figures", {name: as_number(amount) for name, amount in books._asdict().items()})
