"""The host puts a sheet right. Each correction is a further entry, so voiding it undoes it.

The page chooses each entry's id, so a correction that is sent twice counts once.
"""

from collections.abc import Mapping, Sequence

from bunco.calls import Call, dice_for
from bunco.model import RoundNumber, Seat, TableNumber, Token
from bunco.score import Score, score
from bunco.sheet import (
    MAX_ENTRIES,
    Entry,
    Fix,
    Insert,
    Play,
    Result,
    Roll,
    RollCounts,
    Roller,
    Unsure,
    Void,
    corrected,
    is_counted,
)
from hub.night import facts
from hub.night.facts import Author, Fact
from hub.night.night import Night
from hub.night.side_counts import can_be_rolled
from hub.night.table_round import TableRound
from plumbing import TroubleError

GONE = "That throw is no longer on the sheet."
WHOSE = "Counters do not say whose turn it was. Say whose throw it was."


def written(table: TableRound, entry: Entry, by: Author) -> list[Fact]:
    return [] if entry.id in table.lines else all_written(table, [entry], by)


def all_written(
    table: TableRound, entries: Sequence[Entry], by: Author, made_at: Mapping[str, int | None] | None = None
) -> list[Fact]:
    if len(table.lines) + len(entries) > MAX_ENTRIES:
        raise TroubleError("This round's sheet is full. Type its result.")
    if not entries:
        return []
    earlier = {entry: revision for entry, revision in (made_at or {}).items() if revision is not None}
    return [facts.Entered(round=table.round, table=table.number, entries=tuple(entries), by=by, made_at=earlier)]


def not_with(dice_due: int) -> str:
    return f"That throw did not count: it cannot be made with {dice_due} {'dice' if dice_due > 1 else 'die'}."


def played(night: Night, round_number: int, table: int) -> TableRound:
    if round_number > night.started:
        raise TroubleError(f"Round {round_number} has not started.")
    return night.sheet(round_number, table)


def just_before(table: TableRound, entry: str | None) -> tuple[Score, Sequence[Play]]:
    """How play stood before an entry, or at the end, and the plays from there on."""
    plays = corrected(table.terms.rules, table.entries)
    ids = [*(play.id for play in plays), None]
    if entry not in ids:
        raise TroubleError(GONE)
    return score(table.terms, plays[: ids.index(entry)]), plays[ids.index(entry) :]


def fix(
    night: Night,
    /,
    round: RoundNumber,
    table: TableNumber,
    id: Token,
    entry: Token,
    call: Call,
    seat: Seat | None = None,
) -> list[Fact]:
    """A throw that was counted needs its seat as well."""
    sheet = played(night, round, table)
    before, (play, *_) = just_before(sheet, entry)
    if not isinstance(play, Roll | Unsure):
        raise TroubleError("Only a throw can be fixed.")
    if isinstance(call, int) != sheet.terms.by_die(play):
        raise TroubleError("A single die is for a tie-break, and only for that.")
    if is_counted(play) and seat is None:
        raise TroubleError(WHOSE)
    due = len(play.dice) if play.kind == "roll" and play.dice else before.dice or 3
    return written(sheet, Fix(id=id, entry=entry, dice=dice_for(call, sheet.terms.target, due), seat=seat), "host")


def insert(
    night: Night,
    /,
    round: RoundNumber,
    table: TableNumber,
    id: Token,
    before: Token | None,
    call: Call,
    shift: bool = False,
    seat: Seat | None = None,
) -> list[Fact]:
    """Add a missed throw, for whoever was due or else as counted for a seat. With `shift`, the later throws move on."""
    sheet = played(night, round, table)
    if id in sheet.lines:
        return []
    return written(sheet, missed_throw(sheet, id, before, call, shift, seat), "host")


def missed_throw(
    sheet: TableRound, id_: str, before: str | None, call: Call, shift: bool = False, seat: int | None = None
) -> Insert:
    then, _ = just_before(sheet, before)
    if not (then.roller and then.dice):
        raise TroubleError("Play had closed by then. Add the throw earlier on the sheet.")
    if isinstance(call, int) != then.by_die:
        raise TroubleError("A single die is for a tie-break, and only for that.")
    if seat and not then.by_die:
        counted = dice_for(call, sheet.terms.target, due=3)
        return Insert(id=id_, before=before, seat=seat, dice=counted, counted=True, breaks_tie=then.breaking_tie)
    if not then.turn_is_known:
        raise TroubleError(WHOSE)
    dice = dice_for(call, sheet.terms.target, then.dice)
    return Insert(id=id_, before=before, seat=then.roller, dice=dice, shift=shift, breaks_tie=then.breaking_tie)


def void(night: Night, /, round: RoundNumber, table: TableNumber, id: Token, entry: Token) -> list[Fact]:
    sheet = night.sheet(round, table)
    if entry not in sheet.lines:
        raise TroubleError(GONE)
    struck = sheet.lines[entry].entry
    if entry.startswith("bell-") or (isinstance(struck, Void) and struck.entry.startswith("bell-")):
        raise TroubleError("The hub's bell is for the whole room. Ring it or take it back there.")
    return written(sheet, Void(id=id, entry=entry), "host")


def set_roller(night: Night, /, round: RoundNumber, table: TableNumber, id: Token, seat: Seat) -> list[Fact]:
    return name_roller(night.sheet(round, table), id, seat, "host")


def name_roller(sheet: TableRound, id: str, seat: int, by: Author) -> list[Fact]:
    if id not in sheet.lines and (sheet.score.winner or sheet.score.by_die):
        raise TroubleError("Play has closed at this table, so there is no roller to choose.")
    return written(sheet, Roller(id=id, seat=seat, breaks_tie=sheet.score.breaking_tie), by)


def type_result(night: Night, /, round: RoundNumber, table: TableNumber, result: Result | None) -> list[Fact]:
    return typed(played(night, round, table), result, "host")


def typed(sheet: TableRound, result: Result | None, by: Author) -> list[Fact]:
    if sheet.result == result and not sheet.overturned:
        return []
    if result:
        _check(sheet, result)
    return [facts.Typed(round=sheet.round, table=sheet.number, result=result, by=by)]


def type_buncos(
    night: Night,
    /,
    round: RoundNumber,
    table: TableNumber,
    counts: RollCounts,
    triples: RollCounts | None = None,
    wipeouts: RollCounts | None = None,
) -> list[Fact]:
    """For a round in which the night was ended, where only such rolls count."""
    sheet = played(night, round, table)
    if not sheet.abandoned:
        raise TroubleError(f"Round {round} counts in full. Type its result.")
    _check_counts(sheet, counts, triples, wipeouts)
    if result := sheet.result:
        others = {"triples": triples or result.triples, "wipeouts": wipeouts or result.wipeouts}
        result = result.model_copy(update={"buncos": counts.seats, "leavers": counts.leavers, **others})
        return [facts.Typed(round=round, table=table, result=result)]
    return [facts.BuncosTyped(round=round, table=table, counts=counts, triples=triples, wipeouts=wipeouts)]


def _check(sheet: TableRound, result: Result) -> None:
    if sheet.abandoned:
        raise TroubleError(
            f"The night was ended in round {sheet.round}, so nobody wins it. To count it, go back to the game."
        )
    if result.points and result.points[result.winner == "us"] > result.points[result.winner == "them"]:
        raise TroubleError("The winners have fewer points than the losers. Check the figures.")
    if result.leavers and result.buncos is None:
        raise TroubleError("Give everyone's Buncos, or nobody's.")
    _check_counts(sheet, result.counts, result.triples, result.wipeouts)


def _check_counts(
    sheet: TableRound, buncos: RollCounts | None, triples: RollCounts | None, wipeouts: RollCounts | None
) -> None:
    leavers = [player for counts in (buncos, triples, wipeouts) if counts for player, _ in counts.leavers]
    if any(player not in (*sheet.leavers, *sheet.seats) for player in leavers):
        raise TroubleError("The people at this table have changed. Enter the Buncos again.")
    if wipeouts and wipeouts.total and not can_be_rolled("wipeouts", sheet.terms):
        raise TroubleError(f"Three ones are no wipeout in round {sheet.round}.")
