"""What a scoring phone says. It holds no rules: it says what was thrown, and the hub works out what that does."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bunco.calls import Call, Count
from bunco.messages import AgeS
from bunco.model import Frozen, RoundNumber, Seat, Token

_LATEST_MS = 2**45  # a phone's clock may be anything up to the year 3000


class _Tap(Frozen):
    id: Token
    lease: Token  # the latest that the phone was given
    night: Token | None = None
    round: RoundNumber | None = None  # as the scorer believed, which may be beyond the lease's
    phone: Token | None = None
    at_ms: Annotated[int, Field(ge=0, le=_LATEST_MS)] | None = None  # by the phone's clock, and only to be shown
    age_s: AgeS = 0  # as it is sent
    made_at: int | None = None  # the hub's note on one that it holds; see `Entered`
    held_in: int | None = None  # its note too: the latest round that had begun, so the tap is from no later one
    waited: bool = False  # it could not be sent at once, so the scorer may not have seen how the sheet stood


class ThrowTap(_Tap):
    does: Literal["throw"] = "throw"
    call: Call
    before: Token | None = None  # a later tap, which has overtaken this one


class CountTap(_Tap):
    """On a team's counter. Three alike name their roller's seat unless `unnamed`. Others name either of the team's."""

    does: Literal["count"] = "count"
    call: Count
    seat: Seat
    unnamed: bool = False
    before: Token | None = None

    @model_validator(mode="after")
    def _only_three_alike_have_names(self) -> Self:
        if self.unnamed and self.call in ("one", "two"):
            raise ValueError("only three alike can wait for a name")
        return self


class AllThrownTap(_Tap):
    does: Literal["all_thrown"] = "all_thrown"


class RollerTap(_Tap):
    does: Literal["set_roller"] = "set_roller"
    seat: Seat


class BellTap(_Tap):
    does: Literal["mark_bell"] = "mark_bell"
    bell: Token | None = None  # the id of the hub's ring, as the phone last heard it


class UndoTap(_Tap):
    does: Literal["undo"] = "undo"
    entry: Token  # one on the sheet, or an earlier tap


Tap = Annotated[ThrowTap | CountTap | AllThrownTap | RollerTap | BellTap | UndoTap, Field(discriminator="does")]
