"""What a table's display says."""

from dataclasses import dataclass

from bunco.messages import UNKNOWN_NAMES, Briefing, Move
from bunco.model import SEATS, Team
from bunco.questions import Question, turn_of, who_throws_for
from bunco.score import Score, score
from bunco.troubles import Trouble
from pi_node.table import Table

NAME_IN_A_QUESTION = 9  # letters, so that two fit in a row
NAME_IN_A_TITLE = 8  # or beside the points
WON = "★"


@dataclass(frozen=True)
class Screen:
    title: tuple[str, str]
    rows: tuple[tuple[str, str], ...] = ()  # each has a left and a right part; the left gives way
    teams: tuple[tuple[str, int], ...] = ()  # each pair's names, and its points
    dice: tuple[int, ...] = ()


def _asking(question: Question, briefing: Briefing, now: Score, then: Score, corner: str) -> Screen:
    if question.kind == "put_down":
        keys = ["UNDO: put down", "PASS: thrown"]
    elif question.kind == "lapse":
        keys = ["PASS: one, no points", "UNDO: no more"]
    elif (then.us, then.them) == (now.us, now.them):
        keys = ["PASS: yes", "UNDO: no"]
    else:
        keys = [f"PASS: yes, so {then.us}-{then.them}", "UNDO: no"]
    names = [name and name[:NAME_IN_A_QUESTION].rstrip() for name in briefing.names]
    rows = tuple((line, "") for line in (*question.lines(names), *keys))
    return Screen((corner, f"Score {now.us}-{now.them}"), rows, dice=tuple(pips for pips in question.dice if pips))


def _seating(table: Table, briefing: Briefing, now: Score, corner: str) -> Screen:
    if throw := table.last_throw:
        return Screen((corner, "Practice"), ((throw.doubt or "It reads:", ""),), dice=_dice_read(table))
    if briefing.moves and not table.ready and now.roller == briefing.terms.first:
        first = who_throws_for(briefing.terms.first, briefing.names)[:NAME_IN_A_TITLE].rstrip()
        return Screen((corner, f"{first} starts"), tuple(_way(move, briefing.table) for move in briefing.moves))
    rows = [
        (_numbered(seat, turn_of(seat, briefing.names)), "first")
        if seat == now.roller
        else (_numbered(seat, _name(briefing, seat)), "")
        for seat in SEATS
    ]
    return Screen((corner, f"Round {briefing.round}"), tuple(rows))


def _numbered(seat: int, name: str) -> str:
    return name if name == UNKNOWN_NAMES[seat - 1] else f"{seat} {name}"


def _way(move: Move, from_table: int) -> tuple[str, str]:
    way = "stay" if move.table == from_table else f"to {move.table}"
    return f"{WON if move.won else ''}{move.name}", f"{way}, seat {move.seat}"


def _team(briefing: Briefing, team: Team, points: int, winner: Team | None) -> tuple[str, int]:
    seats = (1, 3) if team == "us" else (2, 4)
    names = " & ".join(_name(briefing, seat)[:NAME_IN_A_TITLE].rstrip() for seat in seats)
    return f"{WON if team == winner else ''}{names}", points


def _status(table: Table, briefing: Briefing, now: Score) -> str:
    if table.must_ring:
        return "Ring the bell!"
    if table.winner or not now.roller:
        return f"{WON} The winners"
    if now.unsure:
        return _doubt(table) or "Throw again"
    return turn_of(now.roller, briefing.names)


def _name(briefing: Briefing, seat: int) -> str:
    return briefing.names[seat - 1] or "Ghost"


def _doubt(table: Table) -> str | None:
    return table.last_throw.doubt if table.last_throw else None


def _dice_read(table: Table) -> tuple[int, ...]:
    return table.last_throw.values[:3] if table.last_throw and not _doubt(table) else ()


def screen(table: Table, trouble: Trouble | None) -> Screen:
    briefing, now = table.briefing, table.score
    warning = trouble.headline if trouble else ""
    if not (briefing and now):
        return Screen(("Bunco", warning), (("A spare, for now" if table.assignment else "Looking for the hub", ""),))
    corner = warning or f"Table {briefing.table}"
    if briefing.summons:
        rows = (briefing.summons.name, ""), (_doubt(table) or "Throw one die", "")
        return Screen((corner, "Roll-off"), rows, dice=_dice_read(table))
    if briefing.phase == "prizes":
        return Screen((corner, ""), (("That's the night!", ""), ("See the big screen.", "")))
    if briefing.phase == "seating":
        return _seating(table, briefing, now, corner)
    if table.question:
        then = score(briefing.terms, [*table.sheet, table.question.yes])
        return _asking(table.question, briefing, now, then, corner)
    aim = "Tie-break" if now.breaking_tie else f"Roll {briefing.terms.target}s"
    teams = _team(briefing, "us", now.us, table.winner), _team(briefing, "them", now.them, table.winner)
    return Screen((corner, aim), ((_status(table, briefing, now), ""),), teams, _dice_read(table))
