"""The options of the game, the three presets, and what one roll is worth."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bunco.model import Frozen

ROUNDS_IN_A_SET = 6
BUNCO_POINTS = 21
TRIPLE_POINTS = 5
MAX_GOAL = 999
MAX_LENGTH = 600  # sets, or minutes


class Length(Frozen):
    count: Annotated[int, Field(ge=1, le=MAX_LENGTH)]
    unit: Literal["sets", "minutes"]


class Rules(Frozen):
    """The defaults are the classic game. `docs/rules.md` explains each option."""

    keep_dice: bool = False
    pass_to: Literal["left", "right"] = "left"
    first_roller: Literal["scorekeeper", "birthday"] = "scorekeeper"
    round_ends: Literal["head_goal", "any_bunco", "host"] = "head_goal"
    goal: Annotated[int, Field(ge=1, le=MAX_GOAL)] = 21
    hub_rings: bool = False
    after_bell: Literal["stop", "finish_turn", "everyone_rolls"] = "finish_turn"
    tie_break: Literal["die", "circuit"] = "circuit"
    triple_ends_turn: bool = False
    wipeout: bool = False
    rotation: Literal["circle", "ladder", "climb"] = "ladder"
    group_size: Annotated[int, Field(ge=1)] | None = None
    length: Length = Length(count=4, unit="sets")

    @property
    def ending_roll(self) -> Literal["bunco"] | None:
        """The kind that ends the round at any table."""
        return "bunco" if self.round_ends == "any_bunco" else None

    def seat_after(self, seat: int) -> int:
        return seat % 4 + 1 if self.pass_to == "left" else (seat - 2) % 4 + 1

    def wipes_out(self, target: int) -> bool:
        """Whether three ones do, in a round with this target."""
        return self.wipeout and target != 1


Preset = Literal["club", "charity", "classic"]
PRESETS: dict[Preset, Rules] = {
    "club": Rules(
        keep_dice=True, after_bell="stop", tie_break="die", rotation="circle", length=Length(count=120, unit="minutes")
    ),
    "charity": Rules(
        pass_to="right",
        first_roller="birthday",
        round_ends="any_bunco",
        tie_break="die",
        length=Length(count=1, unit="sets"),
    ),
    "classic": Rules(),
}
_BESIDE_THE_GAME = {"length", "hub_rings", "group_size"}  # these change nothing in how a round is played

RollKind = Literal["bunco", "triple", "wipeout", "targets", "blank"]


class Worth(NamedTuple):
    kind: RollKind
    points: int
    again: int  # how many dice the roller throws next; 0 when the turn passes


def preset_of(rules: Rules) -> Preset | None:
    """None for a house's own game."""
    played = rules.model_dump(exclude=_BESIDE_THE_GAME)
    return next((name for name, each in PRESETS.items() if each.model_dump(exclude=_BESIDE_THE_GAME) == played), None)


def target_of(round_number: int) -> int:
    return (round_number - 1) % ROUNDS_IN_A_SET + 1


def worth(rules: Rules, target: int, dice: tuple[int, ...]) -> Worth:
    hits = dice.count(target)
    if hits == 3:
        return Worth("bunco", BUNCO_POINTS, 3)
    if hits:
        return Worth("targets", hits, (len(dice) - hits or 3) if rules.keep_dice else 3)
    if len(dice) < 3 or len(set(dice)) > 1:
        return Worth("blank", 0, 0)
    if rules.wipes_out(target) and dice[0] == 1:
        return Worth("wipeout", 0, 0)
    return Worth("triple", TRIPLE_POINTS, 0 if rules.triple_ends_turn else 3)
