"""Parts that several views share."""

import math
from collections.abc import Mapping

from typing_extensions import TypedDict

from bunco import cards
from bunco.accounts import raised
from bunco.model import Phase, opposite
from bunco.money import as_number
from bunco.rules import target_of
from hub.night import fees
from hub.night.moves import first_to_throw
from hub.night.night import Night
from hub.night.stages import Act
from hub.room.room import Room, Sounded
from hub.tracking import derived

SOUND_S = 3.0  # a page that hears of a bell later than this keeps quiet


class Progress(TypedDict):
    night: str
    phase: Phase
    round: int
    played: int  # the rounds that the hub has started
    rounds_played: int  # on paper too
    on_paper: bool  # the hub is only a bell, and does not know who sits where
    last_round: int | None
    target: int
    on_break: bool
    break_called: bool
    held: bool  # the hub cannot save


class Now(Progress):
    minutes_left: int | None
    sounded: Sounded | None


class Standing(TypedDict):
    id: int
    place: int
    name: str
    wins: int
    losses: int
    buncos: int


class Chair(TypedDict):
    table: int
    seat: int
    partner: str | None
    first: str | None  # who throws first there, until the round starts
    is_first: bool


class Cause(TypedDict):
    raised: float
    goal: float
    currency: str


@derived
def progress(room: Room) -> Progress:
    night = room.night
    return {
        "night": night.id,
        "phase": night.phase,
        "round": night.round,
        "played": night.started,
        "rounds_played": night.rounds_played,
        "on_paper": night.on_paper,
        "last_round": night.last_round,
        "target": target_of(night.round),
        "on_break": night.on_break,
        "break_called": night.break_called,
        "held": room.trouble is not None,
    }


@derived
def now(room: Room) -> Now:
    left_s, sounded = room.night.seconds_left, room.sounded
    return {
        **progress(room),
        "minutes_left": None if left_s is None else math.ceil(left_s / 60),
        "sounded": sounded if sounded and room.now_s - sounded.at_s < SOUND_S else None,
    }


@derived
def _ranking(night: Night) -> list[tuple[int, int]]:
    return cards.standings(night.cards)


@derived
def places_in_the_standings(night: Night) -> Mapping[int, int]:
    return {player: place for place, player in _ranking(night)}


@derived
def standings(night: Night, most: int | None, short: bool) -> list[Standing]:
    by_player, names = night.cards, night.short_names if short else night.names
    return [
        {
            "id": id_,
            "place": place,
            "name": names[id_],
            "wins": by_player[id_].wins,
            "losses": by_player[id_].losses,
            "buncos": len(by_player[id_].buncos),
        }
        for place, id_ in _ranking(night)[:most]
    ]


def chair(night: Night, player: int) -> Chair:
    """Where a seated player sits in the present round, and with whom."""
    table, seat = night.places[player]
    partner = night.seating[table - 1][opposite(seat) - 1]
    first = first_to_throw(night.tables[table - 1]) if night.may(Act.START) else None
    return {
        "table": table,
        "seat": seat,
        "partner": night.short_name(partner),
        "first": night.short_name(first),
        "is_first": first == player,
    }


def cause(night: Night) -> Cause | None:
    """The fees and donations of a charity night, against its goal."""
    stakes = night.stakes
    if stakes.fees_go != "cause":
        return None
    so_far, goal = as_number(raised(stakes, fees.number_paid(night))), as_number(stakes.goal)
    return {"raised": so_far, "goal": goal, "currency": stakes.currency} if so_far or goal else None
