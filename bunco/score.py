"""Turns a sheet into score, turn and winner. Table and hub both call `score`.

Whether a throw counts is judged once, when it is made: `Score.roll` gives no entry for a throw after play has closed
or with the wrong number of dice. Every roll on a sheet therefore counts, for the seat that it names, and the turn
follows from the latest. That is why correcting an earlier roll changes its own points and nobody else's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bunco.model import SEATS, Frozen, Pips, Seat, Side, Team, team_of
from bunco.rules import RollKind, Rules, worth
from bunco.sheet import (
    Bell,
    Entry,
    Fix,
    Play,
    Result,
    Roll,
    Roller,
    Ruling,
    Unsure,
    corrected,
    counts_for_the_turn,
    struck_out,
)


class Terms(Frozen):
    """What one table plays one round under."""

    rules: Rules
    target: Pips
    head: bool
    first: Seat = 1

    def by_die(self, play: Play) -> bool:
        """Whether a play is one die thrown to break a tie."""
        return not isinstance(play, Bell) and play.breaks_tie and self.rules.tie_break == "die"

    def tells_of_an_ending_roll(self, result: Result) -> bool:
        ends = self.rules.round_ends
        return self.head if ends == "head_goal" else ends == "any_bunco" and result.has_a_bunco


class Scored(NamedTuple):
    id: str
    seat: int
    dice: tuple[int, ...]
    kind: RollKind
    points: int


@dataclass(frozen=True)
class Score:
    us: int
    them: int
    rolls: tuple[Scored, ...]
    winner: Team | None
    roller: int | None  # None once there is a winner
    dice: int | None  # how many she throws
    kept: int  # how many dice showing the target she has set aside
    unsure: str | None  # the entry that holds her turn
    ended: bool  # there has been an ending roll
    rung: bool
    breaking_tie: bool
    by_die: bool  # and each team throws one die for it
    to_undo: str | None  # the latest throw or change of roller, or a ruling that has changed some since

    @property
    def buncos(self) -> tuple[int, ...]:
        return tuple(sum(roll.kind == "bunco" and roll.seat == seat for roll in self.rolls) for seat in SEATS)

    @property
    def leader(self) -> Team | None:
        return self.winner or _ahead(self.us, self.them)

    def roll(self, dice: Sequence[int], side: Side | None = None) -> Roll | None:
        """The entry for a throw made now, or None if the throw counts for nothing. No dice are a pass."""
        if self.roller is None or not (len(dice) == self.dice or not (dice or self.by_die)):
            return None
        return Roll(seat=self.roller, dice=tuple(dice), breaks_tie=self.breaking_tie, side=side)

    def settle(self, dice: Sequence[int]) -> Roll | Fix | None:
        """As `roll`, but while an unsure throw holds the turn, the dice are that throw's."""
        roll = self.roll(dice)
        return Fix(entry=self.unsure, dice=roll.dice) if roll and self.unsure else roll


def _ahead(us: int, them: int) -> Team | None:
    if us == them:
        return None
    return "us" if us > them else "them"


@dataclass
class _RunningScore:
    terms: Terms
    roller: int
    again: int = 0  # dice due in a turn that has scored; 0 at the start of a turn
    unsure: str | None = None
    points: dict[Team, int] = field(default_factory=lambda: {"us": 0, "them": 0})
    rolls: list[Scored] = field(default_factory=list)
    had_a_turn: set[int] = field(default_factory=set)

    def take(self, play: Roll | Unsure | Roller) -> None:
        self.unsure = play.id if play.kind == "unsure" else None
        if play.kind == "roller":
            self.roller, self.again = play.seat, 0
        elif play.kind == "roll":
            kind, points, self.again = worth(self.terms.rules, self.terms.target, play.dice)
            team = team_of(play.seat)
            self.points[team] = 0 if kind == "wipeout" else self.points[team] + points
            self.rolls.append(Scored(play.id, play.seat, play.dice, kind, points))
            self.roller = play.seat if self.again else self.terms.rules.seat_after(play.seat)
            if not self.again:
                self.had_a_turn.add(play.seat)

    def ahead(self) -> Team | None:
        return _ahead(self.points["us"], self.points["them"])

    def has_ending_roll(self) -> bool:
        rules = self.terms.rules
        if rules.round_ends == "head_goal":
            return self.terms.head and max(self.points.values()) >= rules.goal
        return rules.round_ends == "any_bunco" and any(roll.kind == "bunco" for roll in self.rolls)

    def goes_on_after_bell(self) -> bool:
        after_bell = self.terms.rules.after_bell
        return (
            self.unsure is not None  # she threw in time, and is owed that throw
            or (after_bell != "stop" and self.again > 0)
            or (after_bell == "everyone_rolls" and len(self.had_a_turn) < 4)
        )

    def break_tie_by_die(self, plays: list[Roll | Unsure | Roller]) -> Team | None:
        thrown: dict[Team, int] = {}
        for play in plays:
            self.unsure = play.id if isinstance(play, Unsure) else None
            if isinstance(play, Roll) and len(play.dice) == 1:
                self.rolls.append(Scored(play.id, play.seat, play.dice, "blank", 0))
                thrown[team_of(play.seat)] = play.dice[0]
                if len(thrown) == 2 and (winner := _ahead(thrown.pop("us"), thrown.pop("them"))):
                    return winner
        self.roller = 2 if "us" in thrown else 1
        return None

    def break_tie_by_circuit(self, plays: list[Roll | Unsure | Roller]) -> Team | None:
        for play in plays:
            self.take(play)
            if isinstance(play, Roll) and self.roller == 1 and not self.again and self.ahead():
                return self.ahead()
        return None


def _to_undo(sheet: Sequence[Entry], turns: Sequence[Play]) -> str | None:
    latest = turns[-1].id if turns else None
    for entry in reversed(sheet):
        if entry.id == latest:
            break
        if isinstance(entry, Ruling) and entry.changes_anything and entry.id not in struck_out(sheet):
            return entry.id
    return latest


def score(terms: Terms, sheet: Sequence[Entry]) -> Score:
    running = _RunningScore(terms, terms.first)
    tie_plays: list[Roll | Unsure | Roller] = []
    plays = corrected(terms.rules, sheet)
    rung = any(play.kind == "bell" for play in plays)
    turns = [play for play in plays if counts_for_the_turn(play)]
    for play in turns:
        if play.breaks_tie:
            tie_plays.append(play)
        else:
            running.take(play)
            tie_plays.clear()  # play had reopened, so that tie is gone

    ended = running.has_ending_roll()
    closed = ended or (rung and not running.goes_on_after_bell())
    winner = running.ahead() if closed else None
    breaking_tie = closed and winner is None
    by_die = breaking_tie and terms.rules.tie_break == "die"
    if breaking_tie:
        running.roller, running.again, running.unsure = 1, 0, None
        winner = running.break_tie_by_die(tie_plays) if by_die else running.break_tie_by_circuit(tie_plays)
    dice_due = 1 if by_die else running.again or 3
    return Score(
        us=running.points["us"],
        them=running.points["them"],
        rolls=tuple(running.rolls),
        winner=winner,
        roller=None if winner else running.roller,
        dice=None if winner else dice_due,
        kept=0 if winner else 3 - (running.again or 3),
        unsure=None if winner else running.unsure,
        ended=ended,
        rung=rung,
        breaking_tie=breaking_tie,
        by_die=by_die,
        to_undo=_to_undo(sheet, turns if breaking_tie else [play for play in turns if not play.breaks_tie]),
    )
