"""Once a night is closed, setting up is for the next one, and only an explicit correction changes the closed one.

The next night is a `Night` of its own. Its facts are stored inside the closed night's, until it is opened with them.
"""

from collections.abc import Iterable
from typing import TypeVar

from bunco.model import new_token
from bunco.players import OF_THE_ROSTER, Player
from bunco.stakes import Stakes
from hub.commands import roster, setup, waiting_night
from hub.night import facts
from hub.night.applying import night_of
from hub.night.facts import Fact
from hub.night.look import Look
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import derived, unobserved

NOT_YET_STORED = "next"  # the id of a next night that nobody has changed
Inherited = TypeVar("Inherited", Stakes, Player)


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
    return [_with_what_is_handed_on(night, [*opening, *new])]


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
    prepared = _with_what_is_handed_on(night, _caught_up(night, night.next))
    is_news = prepared.facts or prepared.roster_handed_on or prepared.as_handed_on != night.as_handed_on
    return [prepared] if is_news else []


def _with_what_is_handed_on(night: Night, new: list[Fact]) -> facts.Prepared:
    changed = (player for player in setup.players_handed_on(night) if player != night.roster_handed_on.get(player.id))
    return facts.Prepared(facts=tuple(new), as_handed_on=setup.stakes_handed_on(night), roster_handed_on=tuple(changed))


def _caught_up(night: Night, prepared: Night) -> list[Fact]:
    new: list[Fact] = []
    if night.as_handed_on:
        stakes = _corrected(prepared.stakes, night.as_handed_on, setup.stakes_handed_on(night), Stakes.model_fields)
        if stakes:
            new.append(facts.StakesChosen(stakes=stakes))
    if players := _corrected_players(night, prepared):
        new += roster.set_players(prepared, players)
    return new


def _corrected_players(night: Night, prepared: Night) -> list[Player]:
    players = []
    for now in setup.players_handed_on(night):
        then, chosen = night.roster_handed_on.get(now.id), prepared.players.get(now.id)
        if then is None and chosen is None:
            players.append(now.model_copy(update={"present": False}))
        elif then and chosen and (corrected := _corrected(chosen, then, now, OF_THE_ROSTER)):
            players.append(corrected.model_copy(update={"present": corrected.present and not corrected.retired}))
    return players


def _corrected(chosen: Inherited, then: Inherited, now: Inherited, fields: Iterable[str]) -> Inherited | None:
    """What the host has typed for the next night stays."""
    inherited = {
        name: getattr(now, name)
        for name in fields
        if getattr(chosen, name) == getattr(then, name) != getattr(now, name)
    }
    return chosen.model_validate(dict(chosen) | inherited) if inherited else None


def _opening(night: Night, id_: str) -> list[Fact]:
    """It has the closed night's date until it is opened, so that the rota can be seen and changed."""
    dated = [facts.Dated(day=night.day)] if night.day else []
    return [*waiting_night.next_night(night, id_), *dated]


@derived
def _untouched_next(night: Night) -> Night:
    opening = _opening(night, NOT_YET_STORED)
    return unobserved(lambda: night_of(opening, night.clock))
