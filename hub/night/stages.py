"""The stages of a night, and what may happen in each. This table is the only place that says so.

A night goes round one loop for each round, and then out through the prizes:

    GATHERING --start--> PLAYING --ring--> FINISHING --finish--> SCORED --seat the next round--> MOVING
                            ^                                      |                               |
                            +--------------------------------------|------------start--------------+
                                                                   v
                          (from any other stage) ENDED_EARLY   PLAYED_OUT
                                                          \\       /
                                                          CEREMONY --the last prize is given--> CLOSED

Each act has a row: the stages in which it may happen, and the stage that it leads to, if it leads anywhere. A command
asks `Night.may` before it makes a fact, and `Night.apply` follows `leads_to` when it meets one. Replaying never asks
whether a fact was allowed, because it has happened.

Two moves depend on more than the act:

- Playing on from the end of the night returns to the stage at which the night was ended.
- Once the ceremony has begun, the stage follows from how many prizes have been given; see `during_the_ceremony`.

Tables and pages are told only the phase, which is a stage's family: seating, playing, finishing or prizes.
"""

from enum import Enum
from typing import NamedTuple

from bunco.model import Phase


class Stage(Enum):
    GATHERING = "People arrive, and no round has started."
    PLAYING = "A round is on."
    FINISHING = "The bell has rung, and tables play their last turns and tie-breaks."
    SCORED = "The round is over. The hub goes on from here at once, by itself."
    MOVING = "People go to their seats for the next round."
    SEATED_AGAIN = "A round's start was taken back."
    PLAYED_OUT = "The last round is over, and the prizes come next."
    ENDED_EARLY = "The host ended the night. A round that was on counts only for its Buncos."
    CEREMONY = "Ties are rolled off, and the prizes are given one by one."
    CLOSED = "Every prize has been given. From here on, the set-up and the list are the next night's."


class Act(Enum):
    START = "start a round"
    RING = "ring the bell"
    FINISH = "finish the round"
    SEAT_THE_NEXT_ROUND = "seat the next round"
    TAKE_BACK_THE_RING = "take back the ring"
    TAKE_BACK_THE_START = "take back a later round's start"
    TAKE_BACK_THE_FIRST_START = "take back round 1's start"
    END_AS_PLANNED = "end the night after its last round"
    END_EARLY = "end the night early"
    PLAY_ON = "play on"
    REVEAL = "begin the ceremony, or give a prize"
    ROLL_OFF = "roll off a tie"
    BEGIN_A_NEW_NIGHT = "start a new night"
    SET_UP = "change the set-up, or who is here"
    ARRANGE_FREELY = "shuffle the seats, or seat friends together"
    RESEAT = "reseat the room as people come and go"
    FILL_CHAIRS = "give ghosts' and leavers' chairs to others"
    SWAP_SEATS = "swap two seats"
    MOVE_AGAIN = "move people by a corrected result"
    RUN_THE_CLOCK = "use up a timed night's minutes"
    HAND_IN_A_RESULT = "type a result on a table's page"
    TYPE_TOTALS = "type a paper card's totals"


class Row(NamedTuple):
    during: frozenset[Stage]
    leads_to: Stage | None = None


def _only(*stages: Stage) -> frozenset[Stage]:
    return frozenset(stages)


_SEATING = _only(Stage.GATHERING, Stage.MOVING, Stage.SEATED_AGAIN)
_IN_A_ROUND = _only(Stage.PLAYING, Stage.FINISHING, Stage.SCORED)
_BEFORE_THE_END = _SEATING | _IN_A_ROUND
_PRIZES_BEGUN = _only(Stage.CEREMONY, Stage.CLOSED)
_AT_THE_END = _only(Stage.PLAYED_OUT, Stage.ENDED_EARLY) | _PRIZES_BEGUN
_ALWAYS = frozenset(Stage)
AFTER_THE_BELL = _only(Stage.FINISHING, Stage.SCORED, Stage.MOVING)

TABLE: dict[Act, Row] = {
    Act.START: Row(_SEATING, leads_to=Stage.PLAYING),
    Act.RING: Row(_only(Stage.PLAYING), leads_to=Stage.FINISHING),
    Act.FINISH: Row(_only(Stage.FINISHING), leads_to=Stage.SCORED),
    Act.SEAT_THE_NEXT_ROUND: Row(_only(Stage.SCORED), leads_to=Stage.MOVING),
    Act.TAKE_BACK_THE_RING: Row(AFTER_THE_BELL | {Stage.PLAYED_OUT}, leads_to=Stage.PLAYING),
    Act.TAKE_BACK_THE_START: Row(_only(Stage.PLAYING), leads_to=Stage.SEATED_AGAIN),
    Act.TAKE_BACK_THE_FIRST_START: Row(_only(Stage.PLAYING), leads_to=Stage.GATHERING),
    Act.END_AS_PLANNED: Row(_only(Stage.SCORED), leads_to=Stage.PLAYED_OUT),
    Act.END_EARLY: Row(_BEFORE_THE_END - {Stage.SCORED}, leads_to=Stage.ENDED_EARLY),
    Act.PLAY_ON: Row(_AT_THE_END),
    Act.REVEAL: Row(_AT_THE_END),
    Act.ROLL_OFF: Row(_PRIZES_BEGUN),
    Act.BEGIN_A_NEW_NIGHT: Row(_AT_THE_END),
    Act.SET_UP: Row(_ALWAYS - {Stage.CLOSED}),
    Act.ARRANGE_FREELY: Row(_only(Stage.GATHERING)),
    Act.RESEAT: Row(_SEATING),
    Act.FILL_CHAIRS: Row(_IN_A_ROUND),
    Act.SWAP_SEATS: Row(_BEFORE_THE_END),
    Act.MOVE_AGAIN: Row(_SEATING - {Stage.GATHERING}),
    Act.RUN_THE_CLOCK: Row(_BEFORE_THE_END - {Stage.GATHERING}),
    Act.HAND_IN_A_RESULT: Row(_ALWAYS - _PRIZES_BEGUN),
    Act.TYPE_TOTALS: Row(_AT_THE_END),
}

PHASES: dict[Stage, Phase] = {
    **dict.fromkeys(_SEATING, "seating"),
    Stage.PLAYING: "playing",
    Stage.FINISHING: "finishing",
    Stage.SCORED: "finishing",
    **dict.fromkeys(_AT_THE_END, "prizes"),
}


def during_the_ceremony(given: int, prizes: int) -> Stage:
    return Stage.CLOSED if given >= prizes else Stage.CEREMONY
