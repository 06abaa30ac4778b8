"""Notices that throws are coming from other seats than the sheet has them. No clock, pin or file.

The side from which an arm came is a second witness to whose turn it was, but one that errs. So the latest throws are
explained in every way that `stories.py` knows, and also as they stand, with any odd side put down to the camera or to
a tray that was turned. Each explanation is weighed by its own chance, and by the chance of the sides that were seen.
There is a slip when the stories weigh enough beside the sheet. So one odd side will do at a table with a clean record,
and will not where odd sides are common. A table whose sides have not proved reliable finds no slip at all.

Where dice are kept, their number is a third witness: a slip leaves the table expecting other dice than are thrown.

Older throws, and all before the players' latest ruling, are taken as they stand, and teach the table its bearings. That
is how a question lapses when it is ignored: its throws grow old, and the table learns the sides as they now are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bunco.model import SEATS, opposite
from bunco.rules import RollKind
from bunco.score import Terms, score
from bunco.sheet import Entry, Roll, Roller, Ruling, Unsure, corrected, counts_for_the_turn, struck_out
from pi_node import bearings
from pi_node.bearings import Bearings, Layout, Odds, Sighting
from pi_node.stories import MISCOUNT, TO_COME, Story, Turn, opens_play, stories

PATIENCE = 12  # a slip is asked about for this many throws
RECENT = PATIENCE + 4  # and looked for further back, so that an old one is not taken for a new one
LONGEST_WAIT = 4  # throws from the start of a slip, after which a question no longer waits for a clearer picture
PROOF = 10  # sides that a table must have seen before it asks anything
NOISE = 0.1  # it asks nothing if, even supposing a story true, there is more chance that its sides mean little
# How likely the stories must be beside the sheet. A needless question costs a press, and a missed slip a wrong score.
# So the more an odd throw was worth, the less it takes. At 0.5, a lone odd side on a throw that scored is asked about
# while the table's stray rate seems to be under about 1%.
SURE: dict[RollKind, float] = {"blank": 3.0, "targets": 0.5, "triple": 0.5, "wipeout": 0.5, "bunco": 0.25}

_ANYONE = frozenset(SEATS)


class Slip(NamedTuple):
    throw: Roll | Unsure  # the one to ask about
    thrower: int | None  # who seemed to make it
    extra: bool  # it was no throw of the game
    seats: dict[str, int]  # the true seat of each throw that has another on the sheet
    struck: tuple[str, ...]
    roller: int | None  # who throws next
    goes_on: bool  # it concerns the throw to come as well


@dataclass(frozen=True)
class _Weighed:
    story: Story
    odds: Odds  # of the sides, supposing that the story is true

    @property
    def weight(self) -> float:
        return float(bearings.trusted(self.odds).sum()) * self.story.chance

    @property
    def weight_with_lookalike(self) -> float:
        return float(bearings.trusted(self.odds).sum()) * (self.story.chance + self.story.lookalike)


class Witness:
    """What the sides say about one round so far. `ghosts` are the seats that have had a ghost at any time in it."""

    def __init__(self, known: Bearings, terms: Terms, sheet: Sequence[Entry], ghosts: frozenset[int]) -> None:
        self._known, self._terms, self._ghosts = known, terms, ghosts
        self._turns: list[Turn] = [play for play in corrected(terms.rules, sheet) if counts_for_the_turn(play)]
        self._thrown = len(self._turns)
        now = score(terms, sheet)
        self._roller = now.roller
        self._kinds = {roll.id: roll.kind for roll in now.rolls}
        if now.roller:  # the stories also say who makes the throw to come
            self._turns.append(Unsure(id=TO_COME, seat=now.roller, breaks_tie=now.breaking_tie))
        rulings = self._rulings(sheet)
        self._open_from = max([0, self._thrown - RECENT, *rulings])
        self._sightings = self._sighted([turn.seat for turn in self._turns])
        self._sides_seen = known.sides_seen + sum(sighting is not None for sighting in self._sightings)
        self._odds = self._odds_before_each(known.odds, rulings)

    def bearings_for_the_next_round(self) -> Bearings:
        if self._sides_seen == self._known.sides_seen:
            return self._known
        return self._known.next_round(self._odds[-1], self._sides_seen)

    def slip(self) -> Slip | None:
        if self._sides_seen < PROOF or self._all_as_expected():
            return None
        weighed = self._weighed_stories()
        if not weighed:
            return None
        best = max(reversed(weighed), key=lambda each: each.weight)  # of two equals, the later changes less
        if bearings.chance_of_noise(best.odds) > NOISE:
            return None  # at such a table, a run of luck can fit a story
        layout = bearings.likeliest_layout(bearings.trusted(best.odds))
        clues = sorted({*self._odd_sides(best.story, layout), *best.story.miscounts})
        if not clues or self._thrown - best.story.start > PATIENCE:
            return None
        against_the_sheet = sum(each.weight_with_lookalike for each in weighed) / self._odds[-1].sum()
        if against_the_sheet <= self._sure_enough(best.story, clues):
            return None
        if self._waits_for_another_side(best.story, clues):
            return None
        return self._as_slip(best.story, layout, clues[-1])

    def _rulings(self, sheet: Sequence[Entry]) -> dict[int, Ruling]:
        """Those that stand, each by the number of turns before it."""
        struck = struck_out(sheet)
        standing = {turn.id for turn in self._turns}
        rulings, turns = {}, 0
        for entry in sheet:
            if isinstance(entry, Ruling) and entry.id not in struck:
                rulings[turns] = entry
            turns += entry.id in standing
        return rulings

    def _odds_before_each(self, odds: Odds, rulings: dict[int, Ruling]) -> list[Odds]:
        """Those for the recent turns share one scale, so that they can be compared."""
        before_each = []
        for place in range(self._thrown + 1):
            if place in rulings and not rulings[place].changes_anything:
                odds = bearings.shaken(odds)
            if place <= self._open_from:
                odds = odds / odds.sum()
            before_each.append(odds)
            if place < self._thrown:
                odds = bearings.after(odds, self._sightings[place])
        return before_each

    def _chairs(self, turn: Turn, seat: int | None) -> frozenset[int]:
        """From where a throw for a seat may fairly come."""
        if seat is None or {seat, opposite(seat)} <= self._ghosts:
            return _ANYONE
        if seat in self._ghosts or self._terms.by_die(turn):
            return frozenset({seat, opposite(seat)})
        return frozenset({seat})

    def _sighted(self, seats: Sequence[int | None], start: int = 0) -> list[Sighting | None]:
        """The throws from `start` on, supposing that they were for these seats."""
        sightings: list[Sighting | None] = []
        seat_before, side_before = None, None
        for turn, seat in zip(self._turns[start:], seats, strict=True):
            if seat != seat_before:
                seat_before, side_before = seat, None
            if isinstance(turn, Roller) or turn.side is None:
                sightings.append(None)
            else:
                sightings.append(Sighting(turn.side, self._chairs(turn, seat), side_before))
                side_before = turn.side
        return sightings

    def _all_as_expected(self) -> bool:
        """They mostly are, which spares a small Pi the stories."""
        if any(isinstance(turn, Unsure) and turn.miscount for turn in self._turns[self._open_from :]):
            return False
        layout = bearings.likeliest_layout(self._odds[self._open_from])
        recent = (sighting for sighting in self._sightings[self._open_from :] if sighting)
        return all(bearings.seat_at(layout, sighting.side) in sighting.chairs for sighting in recent)

    def _weighed_stories(self) -> list[_Weighed]:
        starts = range(self._open_from, self._thrown)
        told = (story for start in starts for story in stories(self._terms, self._turns, start))
        return [self._weighed(story) for story in told if story.start < self._thrown]

    def _weighed(self, story: Story) -> _Weighed:
        unchanged = [turn.seat for turn in self._turns[story.start + len(story.seats) :]]
        odds = self._odds[story.start]
        for sighting in self._sighted([*story.seats, *unchanged], story.start):
            if sighting:
                odds = odds * bearings.chance_of(sighting)
        return _Weighed(story, odds / MISCOUNT ** len(story.miscounts))

    def _odd_sides(self, story: Story, layout: Layout) -> list[int]:
        """The places of the throws that did not come from where the sheet has them, and that the story explains."""
        odd = []
        for place, seat in enumerate(story.seats, story.start):
            turn, sighting = self._turns[place], self._sightings[place]
            same_hand = seat in self._ghosts and seat == opposite(turn.seat)  # she throws for the ghost as well
            if sighting is None or same_hand:
                continue
            chair = bearings.seat_at(layout, sighting.side)
            if chair not in sighting.chairs and chair in self._chairs(turn, seat):
                odd.append(place)
        return odd

    def _sure_enough(self, story: Story, clues: Sequence[int]) -> float:
        at_stake = [story.start, *clues] if story.strikes_a_throw else clues
        return min(SURE[self._kinds.get(self._turns[place].id, "blank")] for place in at_stake)

    def _waits_for_another_side(self, story: Story, clues: Sequence[int]) -> bool:
        """After a lone odd throw, the next side tells an extra throw from a missed one."""
        if self._roller is None or len(clues) > 1 or self._thrown - story.start >= LONGEST_WAIT:
            return False
        return not any(self._sightings[clues[0] + 1 :])

    def _as_slip(self, story: Story, layout: Layout, latest_clue: int) -> Slip:
        true_seats = dict(enumerate(story.seats, story.start))
        goes_on = self._thrown in true_seats
        roller = true_seats.pop(self._thrown, self._roller)
        extra = story.strikes_a_throw
        asked_about = story.start if extra else latest_clue
        throw = self._turns[asked_about]
        assert not isinstance(throw, Roller)
        thrower = true_seats[asked_about]
        if extra and throw.side:
            thrower = bearings.seat_at(layout, throw.side)
        if self._began_a_circuit_wrongly(story):
            true_seats, roller = dict.fromkeys(true_seats), 1
        turns = self._turns
        seats = {turns[place].id: seat for place, seat in true_seats.items() if seat and seat != turns[place].seat}
        struck = tuple(turns[place].id for place, seat in true_seats.items() if seat is None)
        return Slip(throw, thrower, extra, seats, struck, roller, goes_on)

    def _began_a_circuit_wrongly(self, story: Story) -> bool:
        """A circuit ends on coming back to seat 1, so one that began elsewhere is unfair, and is thrown again."""
        first = self._turns[story.start]
        in_a_circuit = first.breaks_tie and not self._terms.by_die(first)
        return in_a_circuit and opens_play(self._turns, story.start) and not story.strikes_a_throw
