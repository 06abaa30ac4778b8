"""A person says which round each held tap is from, or that it is to be left out.

A round's taps go on its sheet at the point where their phone lost touch with it, each for whoever was due by then.
What another scorer has written since keeps its seats.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Annotated

from pydantic import Field

from bunco.calls import counted_dice, dice_for
from bunco.model import RoundNumber, TableNumber, Token
from bunco.score import Score, score
from bunco.sheet import AllThrown, Bell, Entry, Insert, Roll, Roller, Void, corrected
from hub.commands import corrections, taps
from hub.night import facts
from hub.night.facts import Author, Fact
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.night.tap import AllThrownTap, BellTap, CountTap, RollerTap, Tap, ThrowTap, UndoTap
from plumbing import TroubleError

Rounds = Annotated[dict[Token, RoundNumber | None], Field(min_length=1, max_length=taps.MAX_HELD)]  # None leaves it out
_Numbered = tuple[int, Tap]  # with its number in the list that the person sees


def place_taps(night: Night, /, table: TableNumber, id: Token, rounds: Rounds) -> list[Fact]:
    return placed(night, table, id, rounds, "host")


def unplace_taps(night: Night, /, table: TableNumber, id: Token) -> list[Fact]:
    return unplaced(night, table, id, "host")


def placed(night: Night, number: int, id_: str, rounds: Rounds, by: Author) -> list[Fact]:
    if night.held.has_met(id_):
        return []
    held = night.held.at(number)
    if not set(rounds) <= {tap.id for tap in held}:
        raise TroubleError("Somebody has placed those taps already.")
    by_round = defaultdict[int, list[_Numbered]](list)
    for place_in_the_list, tap in enumerate(held, 1):
        if round_number := rounds.get(tap.id):
            by_round[round_number].append((place_in_the_list, tap))
    new: list[Fact] = []
    made: list[tuple[int, str]] = []
    for round_number, its_taps in by_round.items():
        sheet = corrections.played(night, round_number, number)
        entries = _entries_for(sheet, its_taps)
        made_at = {entry.id: tap.made_at for entry, tap in entries.items()}
        new += corrections.all_written(sheet, list(entries), by, made_at)
        made += [(round_number, entry.id) for entry in entries]
    return [*new, facts.Placed(table=number, id=id_, taps=tuple(rounds), entries=tuple(made))]


def unplaced(night: Night, number: int, id_: str, by: Author) -> list[Fact]:
    """Take a placing back. Its taps are held again."""
    placing = night.held.placings.get(id_)
    if placing is None or placing.fact.table != number:
        return []
    voids = defaultdict[int, list[Entry]](list)
    for round_number, entry in placing.fact.entries:
        voids[round_number].append(Void(entry=entry))
    new: list[Fact] = []
    for round_number, entries in voids.items():
        if sheet := night.table_in(round_number, number):
            new += corrections.all_written(sheet, entries, by)
    return [*new, facts.Unplaced(table=number, id=id_)]


def known_rounds(night: Night, number: int) -> list[int | None]:
    """The round of each held tap, where the scorer has said so or no other is possible. A guess would be taken."""
    held = night.held.at(number)
    known: list[int | None] = []
    for at, tap in enumerate(held):
        assert tap.round
        said_so = any(_closes_the_round_of(tap, later) for later in held[at:])
        latest = _latest_round_for(night, tap)
        is_known = tap.round == latest or (tap.round < latest and said_so)
        known.append(tap.round if is_known else None)
    return known


def came_after_the_end(night: Night, number: int, tap: Tap) -> bool:
    """Whether its own scorer had played its round out already, and it can be from no other."""
    sheet = night.table_in(tap.round or 0, number)
    if sheet is None or sheet.round != _latest_round_for(night, tap) or isinstance(tap, UndoTap):
        return False
    return bool(sheet.score.winner) and tap.lease == sheet.lease and sheet.closed_for_its_scorer_by is None


def _latest_round_for(night: Night, tap: Tap) -> int:
    return night.started if tap.held_in is None else min(tap.held_in, night.started)


def _closes_the_round_of(tap: Tap, later: Tap) -> bool:
    """Whether the scorer, while still out of reach, marked its bell or went on to the next round."""
    return later.lease == tap.lease and (isinstance(later, BellTap) or later.round != tap.round)


def _entries_for(sheet: TableRound, its_taps: Sequence[_Numbered]) -> dict[Entry, Tap]:
    """The taps of each lease go where that lease left off."""
    entries: dict[Entry, Tap] = {}
    for _, run in groupby(its_taps, lambda numbered: numbered[1].lease):
        entries |= _entries_for_a_run(sheet, [*sheet.entries, *entries], list(run))
    return entries


def _entries_for_a_run(sheet: TableRound, written: Sequence[Entry], run: Sequence[_Numbered]) -> dict[Entry, Tap]:
    needs_the_turn = any(isinstance(tap, ThrowTap) and not isinstance(tap.call, int) for _, tap in run)
    before = _first_play_unknown_to(sheet, run[0][1], needs_the_turn)
    so_far: list[Entry] = list(takewhile(lambda play: play.id != before, corrected(sheet.terms.rules, written)))
    entries: dict[Entry, Tap] = {}
    for place_in_the_list, tap in run:
        entry = _entry_for(sheet, score(sheet.terms, so_far), tap, place_in_the_list)
        if entry is None:
            continue
        so_far.append(entry)
        if before is None or isinstance(entry, Void):
            entries[entry] = tap
        elif isinstance(entry, Roll):
            entries[
                Insert(before=before, **entry.model_dump(include={"seat", "dice", "breaks_tie", "counted", "unnamed"}))
            ] = tap
    return entries


def _first_play_unknown_to(sheet: TableRound, tap: Tap, needs_the_turn: bool) -> str | None:
    """That is another scorer's, her change to counters, or a bell that was marked for the phone. None is the end."""
    ended_at = sheet.lease_ended_at(tap.lease)
    never_held_it = ended_at == 0
    for play in corrected(sheet.terms.rules, sheet.entries):
        line = sheet.lines[play.id]
        another_scorers = line.by == "scorer" and line.revision > ended_at
        chose_who_starts = never_held_it and isinstance(play, Roller)
        loses_the_turn = needs_the_turn and play.kind == "counting" and line.revision > ended_at
        if (another_scorers and not chose_who_starts) or loses_the_turn or play.id == sheet.closed_for_its_scorer_by:
            return play.id
    return None


def _entry_for(sheet: TableRound, now: Score, tap: Tap, place_in_the_list: int) -> Entry | None:
    match tap:
        case ThrowTap() | CountTap():
            return _roll_for(sheet, now, tap, place_in_the_list)
        case AllThrownTap():
            return (
                AllThrown(breaks_tie=now.breaking_tie) if now.awaits_all_thrown and tap.round == sheet.round else None
            )
        case RollerTap():
            return Roller(seat=tap.seat, breaks_tie=now.breaking_tie) if now.roller and not now.by_die else None
        case BellTap():
            return Bell() if tap.round == sheet.round and not sheet.score.rung and not now.rung else None
        case UndoTap():
            return Void(entry=tap.entry) if tap.entry in sheet.lines else None


def _roll_for(sheet: TableRound, now: Score, tap: ThrowTap | CountTap, place_in_the_list: int) -> Roll | None:
    if not (now.roller and now.dice) or isinstance(tap.call, int) != now.by_die:
        raise TroubleError(
            f"Round {sheet.round} was over before tap {place_in_the_list}. "
            "Give it and those after it to another round, or leave them out."
        )
    if isinstance(tap, CountTap):
        return now.count(tap.seat, counted_dice(tap.call, sheet.terms.target), tap.unnamed)
    if not now.turn_is_known:
        raise TroubleError(
            f"Round {sheet.round} was scored with counters, so nobody knows whose throw tap {place_in_the_list} was. "
            "Leave it out, and have the host add its points."
        )
    if roll := now.roll(dice_for(tap.call, sheet.terms.target, now.dice)):
        return roll
    raise TroubleError(
        f"Tap {place_in_the_list} cannot be made with the dice that were due, so a tap before it is missing "
        "or wrong. Leave it out, and have the host add the throw."
    )
