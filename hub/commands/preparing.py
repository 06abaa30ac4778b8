"""Once a night is closed, setting up is for the next one, and only an explicit correction changes the closed one.

The next night is a `Night` of its own. Its facts are stored inside the closed night's, until it is opened with them.
"""

from bunco.model import new_token
from bunco.stakes import Stakes
from hub.commands import setup, waiting_night
from hub.night import facts
from hub.night.applying import night_of
from hub.night.facts import Fact
from hub.night.look import Look
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived, unobserved

NOT_YET_STORED = "next"  # the id of a next night that nobody has changed


def being_prepared(night: Night) -> Night:
    """The night that set-up, the list and check-in are about."""
    if not night.is_closed:
        return night
    return night.next or _untouched_next(night)


def stored_for(night: Night, new: list[Fact]) -> list[Fact]:
    """What to commit, for facts that were decided on the night being prepared."""
    if not (night.is_closed and new):
        return new
    if night.next:
        return [facts.Prepared(facts=tuple(new))]
    opening = _opening(night, new_token())
    return [facts.Prepared(facts=(*opening, *new), as_handed_on=setup.stakes_handed_on(night))]


def looks_in_use(night: Night) -> list[Look]:
    nights = [each for each in (night, night.next) if each]
    return [each.look for each in nights] + [each.waiting.look for each in nights if each.waiting]


def new_night(night: Night, /, id: str) -> list[Fact]:
    if id != night.id or not night.may(Act.BEGIN_A_NEW_NIGHT):
        return []
    if night.next is None:
        return waiting_night.next_night(night, new_token())
    pis = [facts.Revoked(device=device) for device in night.next.numbers if device not in night.numbers]
    return [*night.prepared, *_caught_up(night, night.next), *pis, facts.Numbered(devices=dict(night.numbers))]


def follow_corrections(night: Night) -> list[Fact]:
    """A correction to the closed night reaches whatever the next one has only inherited."""
    if night.next is None:
        return []
    as_handed_on, new = setup.stakes_handed_on(night), _caught_up(night, night.next)
    if not new and as_handed_on == night.as_handed_on:
        return []
    return [facts.Prepared(facts=tuple(new), as_handed_on=as_handed_on)]


def _caught_up(night: Night, prepared: Night) -> list[Fact]:
    new: list[Fact] = []
    if night.as_handed_on and (
        stakes := _corrected(prepared.stakes, night.as_handed_on, setup.stakes_handed_on(night))
    ):
        new.append(facts.StakesChosen(stakes=stakes))
    added_since = [player for id_, player in night.players.items() if id_ > prepared.ids_used_before]
    if unknown := [player for player in added_since if player.id not in prepared.players]:
        absent = {"present": False, "paid": False}
        new.append(facts.PlayersSet(players=tuple(player.model_copy(update=absent) for player in unknown)))
    return new


def _corrected(chosen: Stakes, then: Stakes, now: Stakes) -> Stakes | None:
    """What the host has typed for the next night stays."""
    inherited = {name: value for name, value in now if getattr(chosen, name) == getattr(then, name) != value}
    return Stakes.model_validate(dict(chosen) | inherited) if inherited else None


def _opening(night: Night, id_: str) -> list[Fact]:
    """It has the closed night's date until it is opened, so that the rota can be seen and changed."""
    dated = [facts.Dated(day=night.day)] if night.day else []
    return [*waiting_night.next_night(night, id_), *dated]


@derived
def _untouched_next(night: Night) -> Night:
    opening = _opening(night, NOT_YET_STORED)
    return unobserved(lambda: night_of(opening, night.clock))
