"""What the host's console is told."""

from datetime import date

from typing_extensions import TypedDict

from bunco.model import Team
from bunco.rules import Preset, Rules, preset_of
from bunco.stakes import Stakes
from bunco.troubles import Trouble, TroubleKind
from hub.commands import absences, moving, seats, take_backs, told
from hub.commands.preparing import being_prepared
from hub.night import camera_phones, club
from hub.night.facts import Waiting
from hub.night.look import Look
from hub.night.night import Night
from hub.night.table_round import TableRound
from hub.room.room import Room
from hub.room.service import Hub
from hub.tracking import derived
from hub.web.views import common, money, prizes
from hub.web.views.board import LEADERS
from hub.web.views.card import Named
from hub.web.views.check_in import GuestView, listed
from hub.web.views.event import SignsAmiss, signs_amiss
from hub.web.views.held import HeldView, all_held
from hub.web.views.prize_notes import PrizeNotes, prize_notes
from hub.web.views.tables import TableView, all_tables
from hub.web.views.totals import TotalsView, totals


class PlayerView(GuestView):
    birthday: tuple[int, int] | None
    member: bool
    listed_as: str | None
    merged: list[Named]  # the entries that have become part of her


class WaitingView(TypedDict):
    preset: Preset
    title: str | None
    for_a_cause: bool
    guests: int
    paid: int


class SetupView(TypedDict):
    rules: Rules
    preset: Preset
    own_rules: bool
    stakes: Stakes
    worths: list[float]
    purse: money.PurseView
    look: Look
    day: date | None
    waiting: WaitingView | None
    latest_import: str | None  # its id, while it can be undone
    rota: list[int]
    rota_ended: bool
    tables_set_out: int | None
    tables_needed: int
    next_host: int | None


class Unsettled(TypedDict):
    """A round that people have moved on from, and that has no winner or has got another."""

    round: int
    number: int
    winner: Team | None


class NamesOwed(TypedDict):
    """A round that has ended with three alike on nobody's card."""

    round: int
    number: int


class DeviceView(TypedDict):
    name: str
    number: int | None
    is_a_phone: bool
    spare: bool
    connected: bool
    troubles: list[str]
    practice: tuple[int, ...] | None


class TroubleView(TypedDict):
    kind: TroubleKind
    words: str
    damage: bool  # to what the hub has stored; the host says when she has dealt with it


class Preparations(TypedDict):
    """All that the pages for setting up show of one night."""

    setup: SetupView
    players: list[PlayerView]
    cause: common.Cause | None


class ConsoleView(Preparations):
    now: common.Now
    take_back: take_backs.What | None
    cut_short: bool
    begun_today: bool
    finished: bool
    table_counts: list[int]
    next: Preparations | None  # while the night is closed
    devices: list[DeviceView]
    unsettled: list[Unsettled]
    names_owed: list[NamesOwed]
    held: list[HeldView]
    ask_if_away: list[int]  # players who, when they are ticked again, may or may not have left their chairs
    can_move_again: bool
    signs_amiss: SignsAmiss | None
    called_out: list[told.NamedMove]
    troubles: list[TroubleView]
    standings: list[common.Standing]
    prizes: prizes.CeremonyView | None
    prize_notes: PrizeNotes
    totals: TotalsView | None  # once the night has ended
    has_totals: bool
    kitty: money.AccountsView | None
    tables: list[TableView]


@derived
def _players(night: Night) -> list[PlayerView]:
    merged = club.merged_entries(night)
    return [
        {
            **guest,
            "birthday": player.birthday,
            "member": player.member,
            "listed_as": player.listed_as,
            "merged": [{"id": entry.id, "name": entry.name} for entry in merged.get(player.id, ())],
        }
        for player, guest in listed(night)
    ]


def _waiting(night: Waiting) -> WaitingView:
    listed = [player for player in night.players if not player.retired]
    return {
        "preset": night.preset,
        "title": night.look.title,
        "for_a_cause": night.stakes.for_a_cause,
        "guests": sum(player.paid or bool(player.listed_as) for player in listed),
        "paid": sum(player.paid for player in listed),
    }


@derived
def _setup(night: Night) -> SetupView:
    return {
        "rules": night.rules,
        "preset": night.preset,
        "own_rules": preset_of(night.rules) != night.preset,
        "stakes": night.stakes,
        "worths": money.planned_worths(night),
        "purse": money.purse(night),
        "look": night.look,
        "day": night.day,
        "waiting": _waiting(night.waiting) if night.waiting else None,
        "latest_import": night.latest_import.id if night.latest_import else None,
        "rota": club.hosts(night),
        "rota_ended": night.rota is not None and night.rota.ended,
        "tables_set_out": night.door.tables_set_out,
        "tables_needed": seats.tables_for_the_list(night),
        "next_host": club.next_host(night),
    }


@derived
def _preparations(night: Night) -> Preparations:
    return {"setup": _setup(night), "players": _players(night), "cause": common.cause(night)}


@derived
def _unsettled(night: Night, round_number: int) -> list[Unsettled]:
    return [
        {"round": table.round, "number": table.number, "winner": table.outcome.winner}
        for table in night.tables_in(round_number)
        if table.finished and (not table.outcome.winner or table.overturned) and not _goes_by_totals(night, table)
    ]


@derived
def _names_owed(night: Night, round_number: int) -> list[NamesOwed]:
    return [
        {"round": table.round, "number": table.number}
        for table in night.tables_in(round_number)
        if (table.finished or table.abandoned) and table.outcome.unnamed and not _goes_by_totals(night, table)
    ]


def _goes_by_totals(night: Night, table: TableRound) -> bool:
    sitters = (sitter for sitter in table.seats if sitter is not None)
    return night.on_paper or all(night.has_totals_for(sitter, table.round) for sitter in sitters)


def _device(room: Room, device: str, number: int | None) -> DeviceView:
    condition = room.pis.condition(device)
    troubles = list(condition.troubles) if condition else []
    if room.pis.has_a_copy(device):
        troubles.append(Trouble.of("copied"))
    return {
        "name": device,
        "number": number,
        "is_a_phone": camera_phones.table_of(device) is not None,
        "spare": room.night.table_of(device) is None,
        "connected": condition is not None,
        "troubles": [trouble.sentence for trouble in troubles],
        "practice": condition.practice if condition else None,
    }


@derived
def _devices(hub: Hub) -> list[DeviceView]:
    paired = (hub.pairings.passwords.keys() - hub.awaited) | hub.cameras.known
    return [_device(hub.room, device, number) for device, number in hub.room.night.numbers.items() if device in paired]


@derived
def _ask_if_away(night: Night) -> list[int]:
    return [player for player, absence in absences.absences(night).items() if absences.matters(absence)]


@derived
def _can_move_again(night: Night) -> bool:
    return bool(moving.move_again(night, night.round))


def _troubles(hub: Hub) -> list[TroubleView]:
    damage = hub.safekeeping.troubles
    return [{"kind": each.kind, "words": each.sentence, "damage": each in damage} for each in (*damage, *hub.troubles)]


def console(hub: Hub) -> ConsoleView:
    room, night = hub.room, hub.room.night
    return {
        **_preparations(night),
        "now": common.now(room),
        "take_back": take_backs.can_take_back(night),
        "cut_short": night.cut_short,
        "begun_today": room.begun_today,
        "finished": bool(night.tables) and night.tables[0].finished,
        "table_counts": [len(tables) for tables in night.rounds],
        "next": _preparations(being_prepared(night)) if night.is_closed else None,
        "devices": _devices(hub),
        "unsettled": [each for number in range(1, night.round + 1) for each in _unsettled(night, number)],
        "names_owed": [each for number in range(1, night.started + 1) for each in _names_owed(night, number)],
        "held": all_held(night),
        "ask_if_away": _ask_if_away(night),
        "called_out": told.called_out(night),
        "signs_amiss": signs_amiss(night),
        "can_move_again": _can_move_again(night),
        "troubles": _troubles(hub),
        "standings": common.standings(night, LEADERS, short=True),
        "prizes": prizes.ceremony(night, secret=True),
        "prize_notes": prize_notes(night),
        "totals": totals(night),
        "has_totals": bool(night.totals),
        "kitty": money.accounts(night),
        "tables": all_tables(room),
    }
