"""Turns a sheet into score, turn and winner. Table and hub both call `score`.

Whether a throw counts is judged once, when it is made: `Score.roll` gives no entry for a throw after play has closed
or with the wrong number of dice. Every roll on a sheet therefore counts, for the seat that it names, and the turn
follows from the latest. That is why correcting an earlier roll changes its own points and nobody else's.

Where a table uses counters no blank is recorded, so the turn is not known. Whatever hangs on it is then left to the
players: play stays open until they say that all is thrown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bunco.model import SEATS, Frozen, Pips, Seat, Side, Team, team_of
from bunco.rules import RollKind, Rules, worth
from bunco.sheet import (
    AllThrown,
    Bell,
    Counting,
    Entry,
    Fix,
    Play,
    Result,
    Roll,
    Roller,
    Ruling,
    Unsure,
    Void,
    corrected,
    counts_for_the_turn,
    struck_out,
)

STARTS_A_TIE_BREAK = 1  # the seat

_Step = Roll | Unsure | Roller | Counting | AllThrown


class Terms(Frozen):
    """What one table plays one round under."""

    rules: Rules
    target: Pips
    head: bool
    first: Seat = 1

    @property
    def goal(self) -> int | None:
        """The points that end the round, if this table's do."""
        return self.rules.goal if self.head and self.rules.round_ends == "head_goal" else None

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
    counted: bool = False
    unnamed: bool = False


@dataclass(frozen=True)
class Score:
    us: int
    them: int
    rolls: tuple[Scored, ...]
    winner: Team | None
    roller: int | None  # None once there is a winner, and only a guess unless `turn_is_known`
    turn_is_known: bool
    awaits_all_thrown: bool  # only the players can tell when the last turn is over
    dice: int | None  # how many she throws
    kept: int  # how many dice showing the target she has set aside
    unsure: str | None  # the entry that holds her turn
    ended: bool  # there has been an ending roll
    rung: bool
    breaking_tie: bool
    by_die: bool  # and each team throws one die for it
    to_undo: str | None  # the latest throw or change of roller, or an answer to a question that has come since

    @property
    def buncos(self) -> tuple[int, ...]:
        return tuple(sum(roll.kind == "bunco" and roll.seat == seat for roll in self.rolls) for seat in SEATS)

    @property
    def known_roller(self) -> int | None:
        return self.roller if self.turn_is_known else None

    @property
    def leader(self) -> Team | None:
        return self.winner or _ahead(self.us, self.them)

    def roll(self, dice: Sequence[int], side: Side | None = None) -> Roll | None:
        """The entry for a throw made now, or None if the throw counts for nothing. No dice are a pass."""
        if self.roller is None or not (len(dice) == self.dice or not (dice or self.by_die)):
            return None
        return Roll(seat=self.roller, dice=tuple(dice), breaks_tie=self.breaking_tie, side=side)

    def count(self, seat: int, dice: Sequence[int], unnamed: bool = False) -> Roll | None:
        """As `roll`, for a throw that is tapped on a counter."""
        if self.roller is None or self.by_die:
            return None
        return Roll(seat=seat, dice=tuple(dice), breaks_tie=self.breaking_tie, counted=True, unnamed=unnamed)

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
    had_a_turn: set[int] = field(default_factory=set)  # for certain; others may have, if turns were missed
    turn_is_known: bool = True
    turns_were_missed: bool = False
    all_thrown: bool = False
    lasting: set[str] = field(default_factory=set)  # entries that undo passes over, or it would lose the turn

    def take(self, play: _Step) -> None:
        self.unsure = play.id if play.kind == "unsure" else None
        if play.kind == "roll":
            self._take_roll(play)
        elif play.kind == "roller":
            self._take_roller(play)
        elif play.kind == "counting":
            self.lasting.add(play.id)
            self._lose_the_turn()
        elif play.kind == "all_thrown":
            self.all_thrown = True

    def _take_roll(self, roll: Roll) -> None:
        kind, points, self.again = worth(self.terms.rules, self.terms.target, roll.dice)
        team = team_of(roll.seat)
        self.points[team] = 0 if kind == "wipeout" else self.points[team] + points
        self.rolls.append(Scored(roll.id, roll.seat, roll.dice, kind, points, roll.counted, roll.unnamed))
        if not roll.counted:
            self.roller, self.turn_is_known = roll.seat, True
        elif team_of(self.roller) != team:
            self._pass_the_turn()  # at least once
        if not self.again:
            self._pass_the_turn()
        if roll.counted:
            self._lose_the_turn()

    def _take_roller(self, named: Roller) -> None:
        if not self.turn_is_known:
            self.lasting.add(named.id)
            while self.roller != named.seat:
                self._pass_the_turn()
        self.roller, self.again, self.turn_is_known = named.seat, 0, True

    def _pass_the_turn(self) -> None:
        self.had_a_turn.add(self.roller)
        self.roller = self.terms.rules.seat_after(self.roller)

    def _lose_the_turn(self) -> None:
        self.again, self.turn_is_known, self.turns_were_missed = 0, False, True

    def ahead(self) -> Team | None:
        return _ahead(self.points["us"], self.points["them"])

    def has_ending_roll(self) -> bool:
        if goal := self.terms.goal:
            return max(self.points.values()) >= goal
        ending = self.terms.rules.ending_roll
        return ending is not None and any(roll.kind == ending for roll in self.rolls)

    def goes_on_after_bell(self) -> bool:
        after_bell = self.terms.rules.after_bell
        if self.all_thrown:
            return False
        return (
            self.unsure is not None  # she threw in time, and is owed that throw
            or (after_bell != "stop" and (self.again > 0 or not self.turn_is_known))
            or (after_bell == "everyone_rolls" and len(self.had_a_turn) < 4)
        )

    def may_be_over_unseen(self) -> bool:
        """After the bell: whether play goes on only for the sake of turns that may have been had already."""
        return not self.turn_is_known or (self.turns_were_missed and not (self.again or self.unsure))

    def break_tie_by_die(self, plays: list[_Step]) -> Team | None:
        self.turn_is_known = True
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

    def break_tie_by_circuit(self, plays: list[_Step]) -> Team | None:
        for play in plays:
            self.take(play)
            is_back_at_seat_1 = play.kind == "roll" and self.turn_is_known and self.roller == 1 and not self.again
            if (is_back_at_seat_1 or play.kind == "all_thrown") and self.ahead():
                return self.ahead()
        return None


def _to_undo(sheet: Sequence[Entry], latest: str | None) -> str | None:
    for entry in reversed(sheet):
        if entry.id == latest:
            break
        if isinstance(entry, Ruling) and entry.changes_anything and entry.id not in struck_out(sheet):
            return entry.id
        if entry.kind == "void" and _first_closes_a_lapse(sheet, entry):
            return entry.id
    return latest


def _first_closes_a_lapse(sheet: Sequence[Entry], void: Void) -> bool:
    """Undo brings that question back once. After a second answer it goes on to the throws before."""
    is_of_a_lapse = any(entry.id == void.entry and entry.kind == "unsure" and entry.lapse for entry in sheet)
    answers = [entry.id for entry in sheet if entry.kind == "void" and entry.entry == void.entry]
    return is_of_a_lapse and answers == [void.id] and void.id not in struck_out(sheet)


def _steps(plays: Sequence[Play]) -> list[_Step]:
    """The word that all is thrown lapses with the bell that it answered."""
    steps: list[_Step] = []
    rung = False
    for play in plays:
        if counts_for_the_turn(play):
            steps.append(play)
        elif play.kind == "bell":
            rung = True
        elif play.kind == "counting" or (play.kind == "all_thrown" and (rung or play.breaks_tie)):
            steps.append(play)
    return steps


def score(terms: Terms, sheet: Sequence[Entry]) -> Score:
    running = _RunningScore(terms, terms.first)
    tie_plays: list[_Step] = []
    plays = corrected(terms.rules, sheet)
    rung = any(play.kind == "bell" for play in plays)
    turns = _steps(plays)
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
        running.roller, running.again, running.unsure = STARTS_A_TIE_BREAK, 0, None
        winner = running.break_tie_by_die(tie_plays) if by_die else running.break_tie_by_circuit(tie_plays)
    dice_due = 1 if by_die else running.again or 3
    in_doubt = not running.turn_is_known if breaking_tie else rung and running.may_be_over_unseen()
    standing = (play.id for play in reversed(turns) if breaking_tie or not play.breaks_tie)
    latest = next((id_ for id_ in standing if id_ not in running.lasting), None)
    return Score(
        us=running.points["us"],
        them=running.points["them"],
        rolls=tuple(running.rolls),
        winner=winner,
        roller=None if winner else running.roller,
        turn_is_known=bool(winner) or running.turn_is_known,
        awaits_all_thrown=in_doubt and not winner,
        dice=None if winner else dice_due,
        kept=0 if winner else 3 - (running.again or 3),
        unsure=None if winner else running.unsure,
        ended=ended,
        rung=rung,
        breaking_tie=breaking_tie,
        by_die=by_die,
        to_undo=_to_undo(sheet, latest),
    )
