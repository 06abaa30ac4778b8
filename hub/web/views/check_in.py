"""What a volunteer at check-in is told, which leaves out birthdays."""

from typing_extensions import TypedDict

from bunco.players import Player
from hub.commands.preparing import being_prepared
from hub.night.look import Look
from hub.night.night import Night
from hub.room.service import Hub


class GuestView(TypedDict):
    id: int
    name: str
    label: str  # her name, with a number if she shares it
    formerly: str | None  # her name on the list that she came from, if she has been renamed
    present: bool
    paid: bool
    table: int | None


class CheckInView(TypedDict):
    look: Look
    fee: bool
    started: bool
    is_next: bool  # the night before it is closed, but is still on the board
    guests: list[GuestView]


def listed(night: Night) -> list[tuple[Player, GuestView]]:
    names, places = night.names, night.places
    return [
        (
            player,
            {
                "id": id_,
                "name": player.name,
                "label": names[id_],
                "formerly": player.listed_as if player.listed_as != player.name else None,
                "present": player.present,
                "paid": player.paid,
                "table": places[id_].table if id_ in places else None,
            },
        )
        for id_, player in night.players.items()
        if not player.retired
    ]


def check_in(hub: Hub) -> CheckInView:
    night = being_prepared(hub.room.night)
    guests = [guest for _, guest in listed(night)]
    return {
        "look": night.look,
        "fee": night.stakes.fee > 0,
        "started": night.started > 0,
        "is_next": night is not hub.room.night,
        "guests": guests,
    }
