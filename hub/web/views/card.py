"""What a player's own card is told. Anyone on the Wi-Fi may see it."""

from typing import NotRequired

from typing_extensions import TypedDict

from bunco.cards import UNDATED
from bunco.model import Team
from hub.night import holders
from hub.night.look import Look
from hub.night.night import Night
from hub.room.service import Hub
from hub.web.views import common, prizes
from hub.web.views.tables import TableView, table_view


class Named(TypedDict):
    id: int
    name: str


class NamesView(TypedDict):
    look: Look
    names: list[Named]


class BuncoRolled(TypedDict):
    round: int
    number: int


class OwnCard(TypedDict):
    name: str
    present: bool
    place: int
    of: int
    wins: int
    losses: int
    rounds: dict[int, bool]
    buncos: list[BuncoRolled]  # those whose round is known
    all_buncos: int
    clothespin: bool


class OwnTable(TypedDict):
    names: list[str | None]
    points: tuple[int, int] | None
    winner: Team | None


class CardView(TypedDict):
    """Someone who is not playing gets only a `card` of None."""

    card: OwnCard | None
    look: NotRequired[Look]
    now: NotRequired[common.Progress]
    seat: NotRequired[common.Chair | None]
    table: NotRequired[OwnTable | None]
    prizes: NotRequired[list[prizes.PrizeView] | None]


def names(hub: Hub) -> NamesView:
    night = hub.room.night
    called = night.names
    return {"look": night.look, "names": [{"id": id_, "name": called[id_]} for id_ in night.cards]}


def _own_card(night: Night, player: int) -> OwnCard:
    mine = night.cards[player]
    return {
        "name": night.names[player],
        "present": night.players[player].present,
        "place": common.places_in_the_standings(night)[player],
        "of": len(night.cards),
        "wins": mine.wins,
        "losses": mine.losses,
        "rounds": mine.rounds,
        "buncos": [{"round": bunco.round, "number": bunco.number} for bunco in mine.buncos if bunco.round != UNDATED],
        "all_buncos": len(mine.buncos),
        "clothespin": holders.clothespin(night) == player,
    }


def _own_table(table: TableView | None) -> OwnTable | None:
    return {"names": table["names"], "points": table["points"], "winner": table["winner"]} if table else None


def card(hub: Hub, player: int) -> CardView:
    room, night = hub.room, hub.room.night
    if player not in night.cards:
        return {"card": None}
    place, ceremony = night.places.get(player), prizes.ceremony(night, secret=False)
    return {
        "card": _own_card(night, player),
        "look": night.look,
        "now": common.progress(room),
        "seat": common.chair(night, player) if place else None,
        "table": _own_table(table_view(room, place.table)) if place else None,
        "prizes": ceremony["prizes"] if ceremony else None,
    }
