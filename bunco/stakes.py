"""The money of a night: the fee, the prizes and their amounts, and the kitty."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from bunco.model import Frozen, Token
from bunco.players import Name
from bunco.rules import Preset

MAX_PRIZES = 40
MAX_MONEY = 10_000_000
MAX_KITTY = 10**15  # it gathers fees night after night; a page still counts exactly up to here
MAX_CURRENCY_LETTERS = 4

Money = Annotated[int, Field(ge=0, le=MAX_MONEY)]  # in whole units
Funding = tuple[int, str, int]  # all that the host sets of what the shares are shares of
PrizeKind = Literal[
    "wins", "booby", "clothespin", "buncos", "losses", "points", "triples", "wipeouts", "first_bunco", "door"
]


class Prize(Frozen):
    """Of several prizes of one kind, the first in the list goes to the best player, the second to the next."""

    id: Token | Literal[""] = ""  # what is announced is stored under it; `Stakes` gives one to a prize that has none
    kind: PrizeKind
    name: Name
    share: Annotated[int, Field(ge=0, le=1000)] = 0  # its weight in the kitty, unless it has an amount or is a gift
    amount: Money | None = None
    gift: Name | None = None


class Stakes(Frozen):
    fee: Money = 0
    fees_go: Literal["kitty", "cause"] = "kitty"
    currency: Annotated[str, Field(max_length=MAX_CURRENCY_LETTERS)] = "$"
    prizes: Annotated[tuple[Prize, ...], Field(max_length=MAX_PRIZES)] = ()
    one_each: bool = False
    carried_in: Annotated[int, Field(ge=0, le=MAX_KITTY)] = 0  # the kitty that last month's host handed on
    next_host: int | None = None
    goal: Money = 0
    donations: Money = 0

    @field_validator("prizes")
    @classmethod
    def _each_has_its_own_id(cls, prizes: tuple[Prize, ...]) -> tuple[Prize, ...]:
        ids = [prize.id or f"prize-{place}" for place, prize in enumerate(prizes, 1)]
        if len(set(ids)) < len(ids):
            raise ValueError("The same prize is in the list twice.")
        return tuple([prize.model_copy(update={"id": id_}) for prize, id_ in zip(prizes, ids, strict=True)])

    @property
    def funding(self) -> Funding:
        return self.fee, self.fees_go, self.carried_in


PRESET_STAKES: dict[Preset, Stakes] = {
    "club": Stakes(
        fee=10,
        prizes=(
            Prize(kind="wins", name="First prize", share=40),
            Prize(kind="wins", name="Second prize", share=35),
            Prize(kind="wins", name="Third prize", share=20),
            Prize(kind="wins", name="Fourth prize", share=15),
            Prize(kind="booby", name="Booby prize", share=5),
            Prize(kind="clothespin", name="Clothespin", share=5),
        ),
    ),
    "charity": Stakes(
        fees_go="cause", prizes=(Prize(kind="wins", name="Most wins"), Prize(kind="buncos", name="Most Buncos"))
    ),
    "classic": Stakes(
        prizes=(
            Prize(kind="buncos", name="Most Buncos", share=40),
            Prize(kind="wins", name="Most wins", share=35),
            Prize(kind="losses", name="Most losses", share=15),
            Prize(kind="clothespin", name="Clothespin", share=10),
        )
    ),
}


def amounts(stakes: Stakes, players: int) -> list[int]:
    """What each prize is worth. Those with a share divide what the fixed ones leave, in whole units, exactly.

    With no kitty carried in, as on a club's first night, the purse is the fees of tonight's `players`.
    """
    purse = 0 if stakes.fees_go == "cause" else stakes.carried_in or stakes.fee * players
    fixed = [0 if prize.gift else prize.amount or 0 for prize in stakes.prizes]
    shares = [0 if prize.gift or prize.amount is not None else prize.share for prize in stakes.prizes]
    left, whole = max(0, purse - sum(fixed)), sum(shares)
    if not whole:
        return fixed
    parts = [divmod(left * share, whole) for share in shares]
    rounded_up = sorted(range(len(parts)), key=lambda at: -parts[at][1])[: left - sum(part for part, _ in parts)]
    return [fixed[at] + part + (at in rounded_up) for at, (part, _) in enumerate(parts)]


class Kitty(NamedTuple):
    """What came in equals what went out: carried_in + fees + host_added = prizes + handed_on."""

    carried_in: int
    fees: int
    host_added: int
    prizes: int
    handed_on: int


def kitty(stakes: Stakes, paid: int, prizes_cost: int) -> Kitty:
    """The host buys the prizes before any fee is paid, so the fees always go on whole."""
    spare, fees = stakes.carried_in - prizes_cost, stakes.fee * paid
    return Kitty(stakes.carried_in, fees, max(0, -spare), prizes_cost, fees + max(0, spare))
