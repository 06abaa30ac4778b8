"""What the hub makes of a scoring phone's taps.

A tap has an id of its own, so it can be sent late or twice and still counts once. It goes on a sheet only if it surely
belongs there: its phone holds that sheet's lease, and no later round has started. Any other is held, and `placing.py`
lets a person say where it goes. A tap is refused only if the scorer can see so at once.
"""

from collections.abc import Sequence
from itertools import dropwhile

from bunco.calls import counted_dice, dice_for
from bunco.rules import worth
from bunco.score import Score
from bunco.sheet import AllThrown, Bell, Entry, Insert, Roll, Roller, Void, corrected, struck_out
from hub.commands import corrections
from hub.night import facts
from hub.night.facts import Author, Fact
from hub.night.night import Night
from hub.night.table_round import PHONE, TableRound
from hub.night.tap import AllThrownTap, BellTap, CountTap, RollerTap, Tap, ThrowTap, UndoTap
from plumbing import TroubleError

MAX_HELD = 500  # at one table; a round has about 60 throws
NOT_THE_SCORER = "That did not count: this table has another scorer now, or the round was started afresh."
PLAY_HAD_CLOSED = "That throw did not count: play had closed."


def throw(night: Night, number: int, /, **tap: object) -> list[Fact]:
    return _take(night, number, ThrowTap.model_validate(tap))


def count(night: Night, number: int, /, **tap: object) -> list[Fact]:
    return _take(night, number, CountTap.model_validate(tap))


def all_thrown(night: Night, number: int, /, **tap: object) -> list[Fact]:
    return _take(night, number, AllThrownTap.model_validate(tap))


def set_roller(night: Night, number: int, /, **tap: object) -> list[Fact]:
    return _take(night, number, RollerTap.model_validate(tap))


def mark_bell(night: Night, number: int, /, **tap: object) -> list[Fact]:
    """The scorer says where among her taps the bell fell."""
    return _take(night, number, BellTap.model_validate(tap))


def undo(night: Night, number: int, /, **tap: object) -> list[Fact]:
    return _take(night, number, UndoTap.model_validate(tap))


def note_to_self(_night: Night, _number: int, /, **_tap: object) -> list[Fact]:
    """A scorer who is out of reach says that the bell has gone, or that a round has begun.

    Her page acts on that: it marks the bell after the throw that was in the air, and names the round in her later taps.
    """
    return []


def scored_by(night: Night, number: int, lease: str | None) -> TableRound | None:
    """The sheet that a phone at this table scores under this lease."""
    table = night.leases.get(lease) if lease else None
    return table if table and table.number == number and table.by_phone else None


def held_for_the_scorer(night: Night, table: TableRound) -> list[Tap]:
    """Her taps that may belong on this sheet. One that was held before its round started cannot."""
    hers = (tap for tap in night.held.at(table.number) if table.is_scored_by(tap.phone))
    return [tap for tap in hers if tap.held_in is None or tap.held_in >= table.round]


def to_undo(night: Night, table: TableRound) -> str | None:
    """The last thing that the scorer did."""
    if held := held_for_the_scorer(night, table):
        return held[-1].id if held[-1].lease == table.lease else None  # any other is for a person to place
    return latest_on(night, table, table.entries, table.score)


def latest_on(night: Night, table: TableRound, entries: Sequence[Entry], now: Score) -> str | None:
    """A bell that the hub has rung is not the scorer's to take back."""
    if now.rung and not night.has_rung(table):
        latest = corrected(table.terms.rules, entries)[-1]
        if isinstance(latest, Bell):
            return latest.id
    return now.to_undo


def bells_undone_with(entry: str, table: TableRound, entries: Sequence[Entry], now: Score) -> list[Void]:
    """The latest throw takes with it a bell that was marked since, so that the right throws can take its place."""
    if not now.rung or entry != now.to_undo:
        return []
    since = dropwhile(lambda play: play.id != entry, corrected(table.terms.rules, entries))
    return [Void(entry=play.id) for play in since if isinstance(play, Bell)]


def _take(night: Night, number: int, tap: Tap) -> list[Fact]:
    table = scored_by(night, number, tap.lease)
    if tap.night not in (None, night.id):
        raise TroubleError("That did not count: it was tapped on another night.")
    if table is None and tap.round is None:
        raise TroubleError(NOT_THE_SCORER)
    if _has_come_before(night, number, table, tap):
        return []
    if isinstance(tap, UndoTap) and any(held.id == tap.entry for held in night.held.at(number)):
        return [facts.Placed(table=number, id=tap.id, taps=(tap.entry,))]
    if table is None or _is_in_doubt(night, table, tap):
        return _held(night, number, table, tap)
    try:
        return _written(night, table, tap)
    except TroubleError:
        if tap.waited and isinstance(tap, ThrowTap | CountTap):
            return _held(night, number, table, tap)
        raise


def _has_come_before(night: Night, number: int, table: TableRound | None, tap: Tap) -> bool:
    sheet = table or night.table_in(tap.round or 0, number)
    return night.held.has_met(tap.id) or (sheet is not None and tap.id in sheet.lines)


def _is_in_doubt(night: Night, table: TableRound, tap: Tap) -> bool:
    if held_for_the_scorer(night, table) or tap.round not in (None, table.round):
        return True  # whose turn it was depends on the taps before it
    if isinstance(tap, BellTap | AllThrownTap | UndoTap):
        return False  # none of them adds a point
    return night.started > table.round or (tap.waited and table.closed_for_its_scorer_by is not None)


def _held(night: Night, number: int, table: TableRound | None, tap: Tap) -> list[Fact]:
    waiting = night.held.at(number)
    if isinstance(tap, BellTap | AllThrownTap) and not waiting:
        return []  # it has no throws to stand among
    if isinstance(tap, UndoTap) and not _is_on_its_sheet(night, number, tap):
        return []  # its tap never came
    if len(waiting) >= MAX_HELD:
        raise TroubleError(f"That did not count: {MAX_HELD} taps of this table are waiting to be placed.")
    if table and table.device:
        tap = tap.model_copy(update={"round": tap.round or table.round, "phone": table.device.removeprefix(PHONE)})
    notes = {"made_at": night.revision_before(tap.age_s), "held_in": max(night.started, tap.round or 0)}
    return [facts.Held(table=number, tap=tap.model_copy(update=notes))]


def _is_on_its_sheet(night: Night, number: int, tap: UndoTap) -> bool:
    sheet = night.table_in(tap.round or 0, number)
    return sheet is not None and tap.entry in sheet.lines


def _written(night: Night, table: TableRound, tap: Tap) -> list[Fact]:
    match tap:
        case ThrowTap() if tap.before in table.lines:
            return corrections.written(table, _overtaken_throw(table, tap), "scorer")
        case CountTap() if tap.before in table.lines:
            missed = corrections.missed_throw(table, tap.id, tap.before, tap.call, seat=tap.seat)
            return corrections.written(table, missed.model_copy(update={"unnamed": tap.unnamed}), "scorer")
        case ThrowTap() | CountTap():
            made_at = {tap.id: night.revision_before(tap.age_s)}
            return corrections.all_written(table, [_roll(night, table, tap)], "scorer", made_at)
        case AllThrownTap():
            return last_word(table, tap.id, "scorer")
        case RollerTap():
            return corrections.name_roller(table, tap.id, tap.seat, "scorer")
        case BellTap():
            was_taken_back = tap.bell != night.bell and tap.bell in struck_out(table.entries)
            return [] if table.score.rung or was_taken_back else corrections.written(table, Bell(id=tap.id), "scorer")
        case UndoTap():
            return _undone(table, tap)


def last_word(table: TableRound, id_: str, by: Author) -> list[Fact]:
    """The players say that all is thrown. Where the sheet knows that by itself, there is nothing to write."""
    now = table.score
    if not now.awaits_all_thrown:
        return []
    return corrections.written(table, AllThrown(id=id_, breaks_tie=now.breaking_tie), by)


def _roll(night: Night, table: TableRound, tap: ThrowTap | CountTap) -> Roll:
    now = table.score
    if table.round > night.started or not now.dice:
        raise TroubleError(PLAY_HAD_CLOSED)
    if isinstance(tap, CountTap):
        if counted := now.count(tap.seat, counted_dice(tap.call, table.terms.target), tap.unnamed):
            return counted.model_copy(update={"id": tap.id})
        raise TroubleError(PLAY_HAD_CLOSED)
    if not now.turn_is_known:
        raise TroubleError("That throw did not count: first say whose turn it is.")
    roll = now.roll(dice_for(tap.call, table.terms.target, now.dice))
    if roll is None or isinstance(tap.call, int) != now.by_die:
        raise TroubleError(corrections.not_with(now.dice))
    return roll.model_copy(update={"id": tap.id})


def _overtaken_throw(table: TableRound, tap: ThrowTap) -> Insert:
    """If it passed the turn, the later throws went to the wrong people, unless the scorer has seen to that."""
    missed = corrections.missed_throw(table, tap.id, tap.before, tap.call)
    _, later = corrections.just_before(table, tap.before)
    passed_the_turn = not worth(table.terms.rules, table.terms.target, missed.dice).again
    put_right = any(isinstance(play, Roller) for play in later)
    return missed.model_copy(update={"shift": passed_the_turn and not put_right})


def _undone(table: TableRound, tap: UndoTap) -> list[Fact]:
    """A tap that is still on its way is void in advance."""
    if tap.entry in struck_out(table.entries):
        return []
    bells = bells_undone_with(tap.entry, table, table.entries, table.score)
    return corrections.all_written(table, [Void(id=tap.id, entry=tap.entry), *bells], "scorer")
