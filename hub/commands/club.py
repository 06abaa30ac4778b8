"""Changes to a club's roster and rota, which each night hands on to the next."""

from bunco.players import Player
from bunco.rota import Rota, month_of
from hub.commands import roster
from hub.night import facts
from hub.night.club import survivor
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError


def merge(night: Night, /, id: int, into: int) -> list[Fact]:
    """Two entries are one person, who is called as `into` is. Her nights under both count for her."""
    if not (id in night.players and into in night.players):
        raise TroubleError("That player is not on the list.")
    gone, kept = (night.players[survivor(night.players, each)] for each in (id, into))
    if gone.id == kept.id:
        return []
    gone_played, kept_played = night.card_of(gone.id).sat, night.card_of(kept.id).sat
    if gone_played and kept_played:
        raise TroubleError(f"{gone.name} and {kept.name} have both played tonight, so they are two people.")
    one = dict(kept) | {
        "birthday": kept.birthday or gone.birthday,
        **{name: getattr(kept, name) or getattr(gone, name) for name in ("present", "paid", "member")},
    }
    if gone_played or (gone.present and not (kept.present or kept_played)):  # she keeps tonight's seat
        gone, kept = kept, gone
    left = gone.model_copy(update={"same_as": kept.id, "present": False, "paid": False, "retired": True})
    return roster.set_players(night, [Player.model_validate(one | {"id": kept.id}), left])


def set_rota(night: Night, /, order: tuple[int, ...] | None) -> list[Fact]:
    """`order` starts with this month's host. A swap is a new order, and None ends the rota."""
    if night.day is None or not set(order or ()) <= set(night.players):
        raise TroubleError("The rota needs tonight's date, and hosts who are on the list.")
    return [facts.RotaSet(rota=None if order is None else Rota(first_month=month_of(night.day), hosts=order))]
