"""The ways in which a table's turns can part from its sheet. No clock, pin or file.

A *story* says that one thing went wrong at one throw, and gives the true seat of each throw from there on. It also has
the chance of such a thing happening at a party. `slips.py` weighs the stories against the sides that the camera saw.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, takewhile
from typing import NamedTuple

from bunco.model import SEATS, opposite
from bunco.score import Terms
from bunco.sheet import Roll, Roller, Unsure

Turn = Roll | Unsure | Roller

TO_COME = "to-come"  # the id of a last turn that stands for the throw which is due

# These are judgements, checked with `benchmarks/slips.py`. Each is for one throw at which it could begin.
EXTRA_THROW = 0.008
TURN_MISSED = 0.003  # the camera missed a blank, or a player was skipped
OTHER_JUMP = 0.0003
TURNS_EXCHANGED = 0.0003
WRONG_FIRST_ROLLER = 0.025
WRONG_ORDER = 0.0025
WRONG_CHAIRS = 0.02

MISCOUNT = 0.05  # the chance of the wrong number of dice with no slip to explain it, as when she forgets to keep one


class Story(NamedTuple):
    start: int  # the place of the first throw that it changes
    seats: tuple[int | None, ...]  # from there on, for as many as it concerns; None for a throw that was none
    chance: float
    lookalike: float = 0  # the chance of something else that gives the same sides, and that only the players can tell
    miscounts: tuple[int, ...] = ()  # the places of throws with the wrong number of dice, which it makes the right one

    @property
    def strikes_a_throw(self) -> bool:
        return self.seats[0] is None


def stories(terms: Terms, turns: Sequence[Turn], start: int) -> Iterator[Story]:
    """All that begin at one of a round's turns."""
    turn = turns[start]
    if isinstance(turn, Roller):
        return
    for end in _ends(turns, start):
        seats = [each.seat for each in turns[start:end]]
        if terms.by_die(turn):
            yield from _teams_exchanged(start, seats)
            continue
        yield _extra_throw(turns, start, seats)
        yield from _jumps(terms, turns, start, seats)
        yield from _turns_exchanged(start, seats)
        if opens_play(turns, start) and not turn.breaks_tie:
            yield from _wrong_order(start, seats)


def opens_play(turns: Sequence[Turn], place: int) -> bool:
    """Whether a throw is the first of the round, or of its tie-break."""
    earlier = (turn for turn in turns[:place] if not isinstance(turn, Roller))
    return all(turn.breaks_tie != turns[place].breaks_tie for turn in earlier)


def _ends(turns: Sequence[Turn], start: int) -> Iterator[int]:
    """Where a slip may have ended. Naming the roller or starting a tie-break ends it, and a pass may have."""
    for place in range(start + 1, len(turns)):
        turn = turns[place]
        if isinstance(turn, Roller) or turn.breaks_tie != turns[start].breaks_tie:
            yield place
            return
        if isinstance(turn, Roll) and not turn.dice and not turn.side:
            yield place
    yield len(turns)


def _moved(seats: Sequence[int], places: int) -> tuple[int, ...]:
    """Each seat, so many places to its left."""
    return tuple((seat - 1 + places) % len(SEATS) + 1 for seat in seats)


def _swapped(seats: Sequence[int], one: int, other: int) -> tuple[int, ...]:
    return tuple({one: other, other: one}.get(seat, seat) for seat in seats)


def _dice_scored(turn: Turn) -> int:
    return len(turn.dice) if isinstance(turn, Roll) else 0


def _miscounts(turns: Sequence[Turn], start: int, dice: int) -> tuple[int, ...]:
    """The places of the throws from `start` on that were refused, one after another, for being of so many dice."""
    refused = takewhile(lambda turn: isinstance(turn, Unsure) and turn.miscount == dice, turns[start:])
    return tuple(place for place, _ in enumerate(refused, start))


def _extra_throw(turns: Sequence[Turn], start: int, seats: Sequence[int]) -> Story:
    """Somebody threw idly. Whoever was due made the throw after it, with as many dice as she had before."""
    due, *later = seats
    places = due - later[0] if later else 0
    story = Story(start, (None, *_moved(later, places)), EXTRA_THROW)
    dice = _dice_scored(turns[start])
    if not (dice and later):
        return story
    if _dice_scored(turns[start + 1]) not in (dice, 0):  # the next throw went on from it, so it was in the game
        return story._replace(chance=EXTRA_THROW * MISCOUNT)
    return story._replace(miscounts=_miscounts(turns, start + 1, dice))


def _jumps(terms: Terms, turns: Sequence[Turn], start: int, seats: Sequence[int]) -> Iterator[Story]:
    """The dice were with another player than the sheet has it, who took all three, and went on round from her."""
    due, first = seats[0], opens_play(turns, start)
    miscounts = _miscounts(turns, start, dice=3)
    following = terms.rules.seat_after(due)
    for thrower in (following, opposite(due), opposite(following)):
        in_play = TURN_MISSED if thrower == following else OTHER_JUMP
        yield Story(start, _moved(seats, thrower - due), WRONG_FIRST_ROLLER if first else in_play, miscounts=miscounts)


def _turns_exchanged(start: int, seats: Sequence[int]) -> Iterator[Story]:
    """One player threw too soon, and the one whom she had passed over went next."""
    turns = [list(throws) for _, throws in groupby(seats)]
    if len(turns) > 2:
        first, second, *_ = turns
        yield Story(start, _swapped(first + second, first[0], second[0]), TURNS_EXCHANGED)


def _wrong_order(start: int, seats: Sequence[int]) -> Iterator[Story]:
    """Two seats have had each other's turns all round, as when the dice go round the wrong way.

    It looks just the same when two players sit in each other's chairs and throw as their names come up. Then the sheet
    is right, and they will say so.
    """
    for one, other in combinations(SEATS, 2):
        concerned = [place for place, seat in enumerate(seats) if seat in (one, other)]
        if concerned:
            yield Story(start + concerned[0], _swapped(seats[concerned[0] :], one, other), WRONG_ORDER, WRONG_CHAIRS)


def _teams_exchanged(start: int, seats: Sequence[int]) -> Iterator[Story]:
    """In a tie-break by one die, Them threw before Us."""
    if seats[0] == 1:
        yield Story(start, _swapped(seats, 1, 2), WRONG_FIRST_ROLLER)
