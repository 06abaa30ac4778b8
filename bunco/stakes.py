"""What a night is played for: the fee, where it goes, the prizes, and the money that the club has in hand."""

from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from bunco.model import Frozen, Token
from bunco.money import CENT, NOTHING, WHOLE, Money, Percent, Sum
from bunco.players import Name
from bunco.rules import Preset

MAX_PRIZES = 40
MAX_CURRENCY_LETTERS = 4

FeesGo = Literal["kitty", "pot", "cause"]  # to next month's prizes, to tonight's, or to a good cause
PaidAs = Literal["gift", "amount", "percent", "share"]
PrizeKind = Literal[
    "wins", "booby", "clothespin", "buncos", "losses", "points", "triples", "wipeouts", "first_bunco", "door"
]


class Prize(Frozen):
    """Of several prizes of one kind, the first in the list goes to the best player, the second to the next."""

    id: Token | Literal[""] = ""  # what is announced is stored under it; `Stakes` gives one to a prize that has none
    kind: PrizeKind
    name: Name
    share: Annotated[int, Field(ge=0, le=1000)] = 0  # its weight in what the other prizes leave of the purse
    percent: Percent | None = None  # of the purse
    amount: Money | None = None
    gift: Name | None = None

    @property
    def paid_as(self) -> PaidAs:
        if self.gift:
            return "gift"
        if self.amount is not None:
            return "amount"
        return "share" if self.percent is None else "percent"


class Funding(NamedTuple):
    """All that the host sets of one prize's worth. An announced amount stands for as long as this does."""

    fee: Money
    fees_go: FeesGo
    carried_in: Sum
    held_back: Money = NOTHING
    added: Sum = NOTHING
    round_to: Money = WHOLE
    amount: Money | None = None
    percent: Percent | None = None
    sharings: int = 0  # how many times she has shared the pot out again


class Stakes(Frozen):
    fee: Money = NOTHING
    fees_go: FeesGo = "kitty"
    held_back: Money = NOTHING  # of each fee, for the club's savings
    currency: Annotated[str, Field(max_length=MAX_CURRENCY_LETTERS)] = "$"
    prizes: Annotated[tuple[Prize, ...], Field(max_length=MAX_PRIZES)] = ()
    one_each: bool = False
    ties: Literal["roll_off", "split"] = "roll_off"
    round_to: Money = WHOLE
    carried_in: Sum = NOTHING  # the kitty that last month's host handed on
    saved: Sum = NOTHING  # the club's savings as the night begins
    spent: Sum = NOTHING  # from those, since the night before
    added: Sum = NOTHING  # from those, to tonight's pot
    next_host: int | None = None
    goal: Money = NOTHING
    donations: Money = NOTHING

    @field_validator("round_to")
    @classmethod
    def _is_a_cent_at_least(cls, unit: Decimal) -> Decimal:
        if unit < CENT:
            raise ValueError("Prizes must be rounded to 0.01 or more.")
        return unit

    @field_validator("prizes")
    @classmethod
    def _each_has_its_own_id(cls, prizes: tuple[Prize, ...]) -> tuple[Prize, ...]:
        ids = [prize.id or f"prize-{place}" for place, prize in enumerate(prizes, 1)]
        if len(set(ids)) < len(ids):
            raise ValueError("The same prize is in the list twice.")
        return tuple([prize.model_copy(update={"id": id_}) for prize, id_ in zip(prizes, ids, strict=True)])

    @property
    def held_back_a_head(self) -> Decimal:
        return min(self.held_back, self.fee)

    @property
    def for_a_cause(self) -> bool:
        return self.fees_go == "cause"

    @property
    def for_prizes_a_head(self) -> Decimal:
        return self.fee - self.held_back_a_head

    def has_a_prize_for(self, kind: PrizeKind) -> bool:
        return any(prize.kind == kind for prize in self.prizes)

    def pays_money(self, prize: Prize) -> bool:
        """Or it is a gift, or only an honour."""
        match prize.paid_as:
            case "gift":
                return False
            case "amount":
                return bool(prize.amount)
            case "percent" | "share":
                has_a_purse = self.fees_go != "cause" and bool(self.fee or self.carried_in or self.added)
                return has_a_purse and bool(prize.share if prize.percent is None else prize.percent)

    def funding(self, prize: Prize, sharings: int = 0) -> Funding:
        purse = self.fee, self.fees_go, self.carried_in, self.held_back, self.added
        return Funding(*purse, self.round_to, prize.amount, prize.percent, sharings)


PRESET_STAKES: dict[Preset, Stakes] = {
    "club": Stakes(
        fee=Decimal(10),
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
        fees_go="pot",
        prizes=(
            Prize(kind="buncos", name="Most Buncos", share=40),
            Prize(kind="wins", name="Most wins", share=35),
            Prize(kind="losses", name="Most losses", share=15),
            Prize(kind="clothespin", name="Clothespin", share=10),
        ),
    ),
}
