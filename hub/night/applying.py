"""What each fact does to a night. Applying one decides nothing and makes no sound, so a replay is safe."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from bunco.model import Phase
from bunco.players import Player, first_roller
from bunco.rotation import Seating, Seats
from bunco.rules import Rules, target_of
from bunco.score import Terms
from hub.night import facts, stages
from hub.night.door import Door
from hub.night.facts import Fact, Sitting
from hub.night.latest_import import latest_import
from hub.night.merges import merges_in, of_another_night
from hub.night.night import Night, Reseating, Tick
from hub.night.stages import Act, Stage
from hub.night.table_round import TableRound

TICKS_REMEMBERED = 12
RESEATINGS_REMEMBERED = 200


def apply(night: Night, fact: Fact, at_s: float, revision: int) -> None:
    night.revision = revision
    if isinstance(fact, facts.Entered):
        night.sheet(fact.round, fact.table).add(revision, fact)
    elif isinstance(fact, facts.Typed):
        night.sheet(fact.round, fact.table).type(revision, fact)
    elif isinstance(fact, facts.BuncosTyped):
        night.sheet(fact.round, fact.table).type_buncos(revision, fact)
    elif isinstance(fact, facts.Leased):
        _lease(night, fact)
    elif isinstance(fact, facts.AboutHeldTaps):
        night.held.take(fact)
    else:
        if isinstance(fact, facts.AboutThePrizes):
            night.ceremony = night.ceremony.after(fact, revision, at_s)
        else:
            _apply_to_the_room(night, fact, at_s)
        if night.ended and night.ceremony.begun:
            prizes = night.stakes.prizes
            night.stage = stages.during_the_ceremony(night.ceremony.given(prizes), len(prizes))
        _keep_time(night, at_s)


def night_of(opening: Sequence[Fact], clock: Callable[[], float]) -> Night:
    """A night that is in no log, and so has no throws."""
    assert isinstance(opening[0], facts.Opened)
    night = Night(opening[0], clock, lambda _round, _table: ())
    for revision, fact in enumerate(opening, 1):
        apply(night, fact, 0, revision)
    return night


def _apply_to_the_room(night: Night, fact: facts.AboutTheRoom, at_s: float) -> None:
    match fact:
        case facts.Opened():
            pass
        case facts.RulesChosen():
            _choose_rules(night, fact.rules)
        case facts.StakesChosen():
            night.stakes = fact.stakes
        case facts.PresetChosen():
            night.chosen = fact
        case facts.Dressed():
            night.look = fact.look
        case facts.RotaSet():
            night.rota = fact.rota
        case facts.Dated():
            night.day = fact.day
        case facts.LeftBehind():
            night.left_behind, night.left_behind_on = True, fact.on
        case facts.Prepared():
            _prepare(night, fact)
        case facts.PlayersSet():
            _set_players(night, fact.players)
        case facts.Imported():
            night.latest_import = latest_import(fact, night.players)
        case facts.PutAside():
            night.waiting = fact.night
        case facts.Relisted():
            _relist(night, fact.players)
            night.door = fact.door
            night.early_newcomers = fact.newcomers
        case facts.Unlisted():
            night.players = {id_: player for id_, player in night.players.items() if id_ not in fact.players}
            night.latest_import = None
        case facts.DoorUsed() | facts.TablesSetOut() | facts.SentOver():
            night.door = _door_after(night.door, fact)
        case facts.Numbered():
            night.numbers = {**night.numbers, **fact.devices}
        case facts.Revoked():
            night.numbers = {device: number for device, number in night.numbers.items() if device != fact.device}
            night.claims = {device: pi for device, pi in night.claims.items() if device != fact.device}
        case facts.Claimed():
            night.claims = {**night.claims, fact.device: fact.pi}
        case facts.Follows():
            night.followers.take(fact)
        case facts.PhoneScores():
            _tell_the_followers(night, fact)
            phones = {**night.phones, fact.table: fact.phone}
            night.phones = {table: phone for table, phone in phones.items() if phone}
            night.counters = night.counters | {fact.table} if fact.counters else night.counters - {fact.table}
        case facts.Ready():
            night.sheet(night.round, fact.table).ready = True
        case facts.Seated():
            _seat_round(night, fact)
            if night.may(Act.FILL_CHAIRS):
                night.reseatings = (*night.reseatings, Reseating(at_s, night.revision))[-RESEATINGS_REMEMBERED:]
        case facts.Sat():
            _correct_sittings(night, fact)
        case facts.Phased():
            _enter_phase(night, fact.phase, at_s)
            night.ended_by_0_1_0 = fact.by_0_1_0
        case facts.Finished():
            _finish(night, at_s)
        case facts.Tallied():
            for table, outcome in zip(night.tables, fact.outcomes, strict=True):
                table.take_stored_outcome(night.revision, outcome, table.number in fact.contradicted)
        case facts.TakenBack():
            _take_back(night, fact)
        case facts.BreakCalled():
            night.break_called = fact.on
        case facts.KeptOnPaper():
            night.on_paper = fact.on
        case facts.TotalsTyped():
            typed = {**night.totals, fact.player: fact}
            night.totals = {player: hers for player, hers in typed.items() if hers.totals}
        case facts.LastRound():
            night.last_round_called = fact.round
        case _:
            assert_never(fact)


def _prepare(night: Night, prepared: facts.Prepared) -> None:
    if night.next is None:
        night.next = night_of(prepared.facts, night.clock)
    else:
        for fact in prepared.facts:
            apply(night.next, fact, 0, night.next.revision + 1)
    night.prepared += prepared.facts
    night.as_handed_on = prepared.as_handed_on or night.as_handed_on
    night.roster_handed_on = {**night.roster_handed_on, **{player.id: player for player in prepared.roster_handed_on}}


def _move_on(night: Night, act: Act) -> None:
    stage = stages.TABLE[act].leads_to
    assert stage
    night.ended_at = night.stage if stages.PHASES[stage] == "prizes" else None
    night.stage = stage
    night.left_behind = night.left_behind and night.ended


def _keep_time(night: Night, at_s: float) -> None:
    night.played_s = night.seconds_played_by(at_s) if night.started else 0
    running = night.may(Act.RUN_THE_CLOCK) and not night.on_break
    night.running_since_s = at_s if running else math.inf


def _choose_rules(night: Night, rules: Rules) -> None:
    if rules.length != night.rules.length:
        night.last_round_called = None
    night.rules = rules
    _renew_terms(night, night.tables)


def _set_players(night: Night, changed: Sequence[Player]) -> None:
    before = night.players
    were_here = {player.id for player in changed if player.id in before and before[player.id].present}
    came_or_went = frozenset(were_here ^ {player.id for player in changed if player.present})
    if came_or_went:
        night.ticks = (*night.ticks, Tick(came_or_went, night.seating, night.revision))[-TICKS_REMEMBERED:]
    if left := came_or_went & were_here:
        night.left_at = {**night.left_at, **dict.fromkeys(left, night.revision)}
    if merges := merges_in(before, changed):
        night.merges = {**night.merges, **merges}
    night.players = {**before, **{player.id: player for player in changed}}
    ids = {player.id for player in changed}
    _renew_terms(night, [night.tables[at] for at, seats in enumerate(night.seating) if not ids.isdisjoint(seats)])


def _relist(night: Night, players: Sequence[Player]) -> None:
    _seat(night, ())
    night.players = {player.id: player for player in players}
    night.latest_import = None
    night.ticks = ()
    night.merges = of_another_night(night.merges)


def _door_after(door: Door, fact: facts.AboutTheDoor) -> Door:
    match fact:
        case facts.DoorUsed():
            return door.model_copy(update={"used": True, "with_friends": door.with_friends.union(fact.friends)})
        case facts.TablesSetOut():
            return door.model_copy(update={"tables_set_out": fact.tables})
        case facts.SentOver():
            return door.model_copy(update={"sent_over": fact.changes})


def _tell_the_followers(night: Night, fact: facts.PhoneScores) -> None:
    """Only the host frees a table while its phone's owner still sits there."""
    night.followers.note_a_scorer(fact)
    before, table = night.phones.get(fact.table), night.table(fact.table)
    owner = night.followers.owner_of(before) if before else None
    if before and fact.phone is None and table and owner is not None and owner in table.seats:
        night.followers.stand_down(before, night.round)


def _lease(night: Night, fact: facts.Leased) -> None:
    table = night.sheet(fact.round or night.round, fact.table)
    if table.lease:
        night.leases.pop(table.lease, None)
    table.give_to(night.revision, fact)
    night.leases[fact.lease] = table


def _enter_phase(night: Night, phase: Phase, at_s: float) -> None:
    """From the end of the night, any phase but "prizes" is the host playing on."""
    night.ticks = ()
    match phase:
        case "playing":
            _start(night, at_s)
        case "finishing":
            _move_on(night, Act.RING)
        case "prizes":
            _move_on(night, Act.END_AS_PLANNED if night.stage is Stage.SCORED else Act.END_EARLY)
        case "seating":
            night.stage = night.ended_at or night.stage
            night.ended_at = None
            night.left_behind = False
    for table in night.tables:
        table.abandoned = night.ended and not table.finished


def _start(night: Night, at_s: float) -> None:
    if night.started < night.round:
        for table in night.tables:
            table.start_afresh()
    _move_on(night, Act.START)
    night.started = night.round
    night.started_s = at_s
    night.break_called = False


def _finish(night: Night, at_s: float) -> None:
    _move_on(night, Act.FINISH)
    night.finished_s = at_s
    night.ceremony = night.ceremony.after_another_round()  # until now, playing on may have been a slip
    for table in night.tables:
        table.finished = True
    for table in night.tables_before:
        table.leave_entries_to_the_log()


def _take_back(night: Night, fact: facts.TakenBack) -> None:
    if night.started < night.round:  # the next round had been seated already
        _seat(night, ())
        night.rounds = night.rounds[:-1]
    if fact.what == "ring":
        _move_on(night, Act.TAKE_BACK_THE_RING)
    else:
        night.started -= 1
        _move_on(night, Act.TAKE_BACK_THE_START if night.started else Act.TAKE_BACK_THE_FIRST_START)
    night.bell = f"bell-{night.revision}"
    night.finished_s = None
    night.ticks = ()
    _renew_terms(night, night.tables)
    for table in night.tables:
        table.reopen()


def _seat_round(night: Night, fact: facts.Seated) -> None:
    follows_a_tick = bool(night.ticks) and night.ticks[-1].revision == night.revision - 1
    if fact.round > night.round:
        night.ticks = ()
        night.rounds += ((),)
        _move_on(night, Act.SEAT_THE_NEXT_ROUND)
    elif not follows_a_tick:
        night.ticks = ()
    _seat(night, fact.seating)
    for table, moved_as in zip(night.tables_before, fact.moved_as, strict=False):
        table.moved_as = moved_as


def _correct_sittings(night: Night, fact: facts.Sat) -> None:
    table = night.sheet(fact.round, fact.table)
    table.sittings = fact.sittings
    table.disregard_stored_outcome()
    night.ticks = ()
    if table.round == night.round:
        _renew_terms(night, [table])


def _seat(night: Night, seating: Seating) -> None:
    kept, closed = night.tables[: len(seating)], night.tables[len(seating) :]
    for table in closed:
        night.leases.pop(table.lease, None)
    changed = [table for table, seats in zip(kept, night.seating, strict=False) if seats != seating[table.number - 1]]
    for table in changed:
        table.sittings += (Sitting(night.revision, seating[table.number - 1]),)
        table.disregard_stored_outcome()
    _renew_terms(night, changed)
    opened = [_open_table(night, number, seats) for number, seats in enumerate(seating, 1) if number > len(kept)]
    night.rounds = (*night.rounds[:-1], (*kept, *opened))


def _open_table(night: Night, number: int, seats: Seats) -> TableRound:
    terms = _terms(night, number, seats)
    return TableRound(night.round, number, terms, Sitting(night.revision, seats), night.read_entries)


def _renew_terms(night: Night, tables: Iterable[TableRound]) -> None:
    """Until a round starts, its terms follow the rules and who sits where."""
    if night.started < night.round:
        for table in tables:
            table.terms = _terms(night, table.number, table.seats)


def _terms(night: Night, number: int, seats: Seats) -> Terms:
    rules, players = night.rules, night.players
    seated = [None if sitter is None else players[sitter] for sitter in seats]
    return Terms(rules=rules, target=target_of(night.round), head=number == 1, first=first_roller(rules, seated))
