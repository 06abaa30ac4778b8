"""What a phone that follows its owner is told, on a table's page."""

from typing_extensions import TypedDict

from hub.commands import following
from hub.night.moves import tables_being_left
from hub.night.night import Night
from hub.room.service import Hub


class Destination(TypedDict):
    table: int
    seat: int


class Owner(TypedDict):
    id: int
    name: str
    seated: bool
    goes_to: Destination | None  # if that is another table
    came_from: int | None  # the table of her last round, until the next one starts
    is_due_to_score: bool


class FollowerView(TypedDict):
    has_a_pass: bool
    owner: Owner | None


def _came_from(night: Night, phone: str, player: int) -> int | None:
    number = night.followers.by_phone[phone].came_from
    return next(
        (each.number for each in tables_being_left(night) if each.number == number and player in each.seats), None
    )


def _owner(night: Night, number: int, phone: str, player: int) -> Owner:
    place = night.places.get(player)
    moves_on = place and place.table != number and not night.ended
    return {
        "id": player,
        "name": night.short_names[player],
        "seated": place is not None,
        "goes_to": {"table": place.table, "seat": place.seat} if place and moves_on else None,
        "came_from": _came_from(night, phone, player),
        "is_due_to_score": following.is_due_to_score(night, phone),
    }


def follower(hub: Hub, number: int, phone: str | None) -> FollowerView:
    """`phone` is the one whose pass the page has shown."""
    night = hub.room.night
    if phone is None or phone not in night.followers.by_phone:
        return {"has_a_pass": False, "owner": None}
    player = night.followers.owner_of(phone)
    is_listed = player in night.players
    return {"has_a_pass": True, "owner": _owner(night, number, phone, player) if player and is_listed else None}
