"""Changes to a club's roster and rota, which each night hands on to the next."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bunco.players import Player
from bunco.rota import Rota, month_of
from hub.commands import roster
from hub.night import facts
from hub.night.club import entries_of, survivor
from hub.night.facts import Fact
from hub.night.merges import Merge
from hub.night.night import Night
from plumbing import TroubleError

_OF_THE_ROSTER = ("name", "birthday", "member", "listed_as")


class Attendance(NamedTuple):
    """Who played in one night, by the ids that they had then."""

    day: date | None
    players: frozenset[int]


def merge(night: Night, history: Sequence[Attendance], /, id: int, into: int) -> list[Fact]:
    """Two entries are one person, who is called as `into` is. Her nights under both count for her."""
    if not (id in night.players and into in night.players):
        raise TroubleError("That player is not on the list.")
    gone, kept = (night.players[survivor(night.players, each)] for each in (id, into))
    if gone.id == kept.id:
        return []
    if when := _when_both_played(night, history, gone, kept):
        both = f"{night.names[gone.id]} and {night.names[kept.id]}"
        raise TroubleError(f"{both} both played {when}, so they are two people.")
    one = dict(kept) | {
        "birthday": kept.birthday or gone.birthday,
        **{name: getattr(kept, name) or getattr(gone, name) for name in ("present", "paid", "member")},
    }
    gone_played, kept_played = night.card_of(gone.id).sat, night.card_of(kept.id).sat
    if gone_played or (gone.present and not (kept.present or kept_played)):  # she keeps tonight's seat
        gone, kept = kept, gone
    left = gone.model_copy(update={"same_as": kept.id, "present": False, "paid": False, "retired": True})
    return roster.set_players(night, [Player.model_validate(one | {"id": kept.id}), left])


def _when_both_played(night: Night, history: Sequence[Attendance], *two: Player) -> str | None:
    """Under any of the entries that have been merged into each."""
    entries = [entries_of(night.players, player.id) for player in two]
    if all(any(night.card_of(id_).sat for id_ in ids) for ids in entries):
        return "tonight"
    for day, played in reversed(history):
        if all(ids & played for ids in entries):
            return f"on {day:%B} {day.day}, {day.year}" if day else "on an earlier night"
    return None


def separate(night: Night, earlier: Merge | None, /, id: int) -> list[Fact]:
    """Undo the merge by which this entry went. Whatever the host has changed since then stays."""
    if id not in night.players:
        raise TroubleError("That player is not on the list.")
    gone = night.players[id]
    if gone.same_as is None:
        return []
    back = gone.model_copy(update={"same_as": None, "retired": False})
    undone = night.merges.get(id, earlier)
    if undone is None or gone.same_as not in night.players:
        return roster.set_players(night, [back])
    kept, restored = night.players[gone.same_as], [*_OF_THE_ROSTER]
    if undone.tonight:
        restored.append("paid")
        back = back.model_copy(update={"paid": undone.gone.paid, "present": undone.gone.present and not night.ended})
    untouched = [name for name in restored if getattr(kept, name) == getattr(undone.kept_after, name)]
    as_before = kept.model_copy(update={name: getattr(undone.kept, name) for name in untouched})
    return roster.set_players(night, [as_before, back])


def set_rota(night: Night, /, order: tuple[int, ...] | None) -> list[Fact]:
    """`order` starts with this month's host. A swap is a new order, and None ends the rota."""
    if order is None:
        return _with_the_rota(night, ended=True)
    if night.day is None or not set(order) <= set(night.players):
        raise TroubleError("The rota needs tonight's date, and hosts who are on the list.")
    return [facts.RotaSet(rota=Rota(first_month=month_of(night.day), hosts=order))]


def resume_rota(night: Night, /) -> list[Fact]:
    """As if it had never been ended."""
    return _with_the_rota(night, ended=False)


def _with_the_rota(night: Night, ended: bool) -> list[Fact]:
    if night.rota is None or night.rota.ended == ended:
        return []
    return [facts.RotaSet(rota=night.rota.model_copy(update={"ended": ended}))]
