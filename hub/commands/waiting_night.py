"""A fundraiser can be prepared while club nights go on, because either kind of night can be put aside before it starts.

Choosing a game of the other kind does that. Each keeps its own guests, payments, seats and look. The roster is shared.
"""

from collections.abc import Iterable, Mapping

from bunco.arrivals import admitted
from bunco.players import OF_THE_ROSTER, Player, without_ticket
from bunco.rotation import Partnerships, Seating, fill
from bunco.rules import Preset
from bunco.stakes import Stakes
from hub.commands import roster, setup
from hub.night import facts
from hub.night.applying import night_of
from hub.night.club import survivor
from hub.night.door import Door
from hub.night.facts import Fact, Waiting
from hub.night.handing_on import NOT_PART_OF_A_GAME
from hub.night.look import Look
from hub.night.night import Night
from hub.night.stages import Act
from hub.tracking import unobserved
from plumbing import TroubleError

_OF_ONE_EVENT = ("goal", "donations")


def choose_preset(night: Night, /, preset: Preset) -> list[Fact]:
    """While there is nothing to keep apart, only the game changes."""
    chosen = setup.choose_preset(night, preset)
    stakes = next((fact.stakes for fact in chosen if isinstance(fact, facts.StakesChosen)), night.stakes)
    if stakes.for_a_cause == night.stakes.for_a_cause:
        return chosen
    if _is_under_way(night):
        return [*chosen, *_to_the_clubs_night_under_way(night, stakes)] if _was_started_by_mistake(night) else chosen
    if night.waiting is None:
        return [*chosen, *_to_a_fresh_night(night, stakes)] if _has_something_to_keep_apart(night) else chosen
    if night.waiting.stakes.for_a_cause != stakes.for_a_cause:
        return chosen  # the place is taken
    opened = _to_the_waiting_night(night, night.waiting, _worth_keeping(night))
    return opened if preset == night.waiting.preset else [*opened, *chosen, *_without_the_events_money(stakes)]


def open_waiting(night: Night, /, preset: Preset) -> list[Fact]:
    """`preset` is that of the night which the page showed as waiting, so that a second tap does not go back."""
    if night.waiting is None or night.waiting.preset != preset:
        return []
    if _is_under_way(night):
        raise TroubleError("Tonight has started. Finish it first.")
    return _to_the_waiting_night(night, night.waiting, _worth_keeping(night))


def next_night(before: Night, id_: str) -> list[Fact]:
    """When a fundraiser is over, the club's night that waited for it comes back by itself."""
    opening = setup.next_night(before, id_)
    waiting = before.waiting
    if waiting is None:
        return opening
    opening.append(facts.PutAside(night=waiting))
    if _has_guests(before) or before.stakes.for_a_cause == waiting.stakes.for_a_cause:
        opening += unobserved(lambda: _to_the_waiting_night(night_of(opening, before.clock), waiting, None))
    opened, *inherited = opening
    return [opened.model_copy(update={"inherited": len(inherited)}), *inherited]


def _is_under_way(night: Night) -> bool:
    return bool(night.totals) or not night.may(Act.ARRANGE_FREELY)


def _has_guests(night: Night) -> bool:
    guests = (
        player for player in night.players.values() if roster.is_only_listed(night, player) and not player.retired
    )
    return night.stakes.for_a_cause and any(guests)


def _has_something_to_keep_apart(night: Night) -> bool:
    """A first-time host who tries the games one after another has not."""
    return _has_guests(night) if night.stakes.for_a_cause else night.ids_used_before > 0


def _worth_keeping(night: Night) -> Waiting | None:
    """A fundraiser is not, if Charity was only tapped."""
    assert night.waiting
    has_money = bool(night.stakes.donations) or any(player.paid for player in night.players.values())
    is_prepared = _has_guests(night) or has_money or night.look != night.waiting.look
    return _as_it_stands(night, night.players) if is_prepared or not night.stakes.for_a_cause else None


def _as_it_stands(night: Night, players: Mapping[int, Player]) -> Waiting:
    return Waiting(
        preset=night.preset,
        rules=night.rules,
        stakes=night.stakes,
        look=night.look,
        players=tuple(players.values()),
        seating=night.seating,
        door=night.door,
    )


def _to_a_fresh_night(night: Night, stakes: Stakes) -> list[Fact]:
    guests = {id_: player for id_, player in night.players.items() if roster.is_only_listed(night, player)}
    others = {id_: player for id_, player in night.players.items() if id_ not in guests}
    players = {id_: without_ticket(player) for id_, player in others.items()}
    if not stakes.for_a_cause:
        put_aside, look = _as_it_stands(night, night.players), Look()
    elif any(not guest.retired for guest in guests.values()):
        # Its list was imported before Charity was chosen, and goes with it.
        as_before_the_list = {id_: roster.cleared(night, player) for id_, player in others.items()}
        put_aside, look = _as_it_stands(night, as_before_the_list), night.look
        players = {id_: _as_only_listed(player) for id_, player in others.items()} | guests
    else:
        put_aside, look = _as_it_stands(night, night.players), night.look
    return [
        *_relisted(players, night.seating, Door(), put_aside),
        facts.Dressed(look=look),
        *_without_the_events_money(stakes),
    ]


def _was_started_by_mistake(night: Night) -> bool:
    """The fundraiser was open when the club began to play, and none of its guests has come."""
    guests = [player for player in night.players.values() if player.ticket and roster.is_only_listed(night, player)]
    has_come = any(guest.present or night.card_of(guest.id).sat for guest in guests)
    is_free = night.waiting is None or not night.waiting.stakes.for_a_cause
    return _has_guests(night) and bool(guests) and not has_come and is_free


def _to_the_clubs_night_under_way(night: Night, stakes: Stakes) -> list[Fact]:
    """The fundraiser goes to wait. A payment that was ticked for someone who is playing is the club's."""
    playing = {*night.present, *night.cards}
    guests = {id_ for id_, player in night.players.items() if roster.is_only_listed(night, player)} - playing
    prepaid = {player.id for player in night.waiting.players if player.paid} if night.waiting else set()

    def at_the_club(player: Player) -> Player:
        ticked_tonight = player.id in playing and player.paid and not player.has_a_paid_ticket
        return without_ticket(player).model_copy(update={"paid": ticked_tonight or player.id in prepaid})

    at_the_event = {id_: _as_only_listed(each) if id_ in playing else each for id_, each in night.players.items()}
    return [
        facts.PutAside(night=_as_it_stands(night, at_the_event).model_copy(update={"seating": (), "door": Door()})),
        facts.Unlisted(players=frozenset(guests)),
        facts.PlayersSet(players=tuple(at_the_club(each) for each in night.players.values() if each.id not in guests)),
        facts.Dressed(look=night.waiting.look if night.waiting else Look()),
        *_without_the_events_money(stakes),
    ]


def _as_only_listed(member: Player) -> Player:
    """At a fundraiser she has paid if its list says so, and has no seat until she checks in."""
    return member.model_copy(update={"present": False, "paid": member.has_a_paid_ticket})


def _without_the_events_money(stakes: Stakes) -> list[Fact]:
    return [facts.StakesChosen(stakes=stakes.model_copy(update={"donations": 0}))]


def _to_the_waiting_night(night: Night, waiting: Waiting, in_its_place: Waiting | None) -> list[Fact]:
    of_the_house = {name: getattr(night.stakes, name) for name in NOT_PART_OF_A_GAME if name not in _OF_ONE_EVENT}
    other_games = setup.other_games(night) | {night.preset: (night.rules, night.stakes)}
    other_games.pop(waiting.preset, None)
    players = _players_for(night, waiting, newcomers_stay=in_its_place is None)
    newcomers = players.keys() - night.players.keys() if waiting.stakes.for_a_cause else set()
    return [
        *_relisted(players, waiting.seating, waiting.door, in_its_place, newcomers),
        facts.PresetChosen(preset=waiting.preset, others=other_games),
        facts.RulesChosen(rules=waiting.rules),
        facts.StakesChosen(stakes=waiting.stakes.model_copy(update=of_the_house)),
        facts.Dressed(look=waiting.look),
    ]


def _players_for(night: Night, waiting: Waiting, newcomers_stay: bool) -> dict[int, Player]:
    """Everyone has come and paid as she had there, and is called as she is now."""
    leaving_a_cause = night.stakes.for_a_cause
    players = {
        id_: without_ticket(player).model_copy(update={"present": player.present and newcomers_stay})
        for id_, player in night.players.items()
        if not (leaving_a_cause and roster.is_only_listed(night, player))
    }
    for then in waiting.players:
        now = night.players.get(then.id, then)
        as_listed_now = {name: getattr(now, name) for name in OF_THE_ROSTER}
        players[then.id] = then.model_copy(update=as_listed_now | {"present": then.present and not now.retired})
    for then in waiting.players:
        if not then.same_as and (kept := survivor(players, then.id)) != then.id:  # she has been merged meanwhile
            hers = {name: True for name in ("present", "paid") if getattr(then, name)}
            players[kept] = (players.get(kept) or without_ticket(night.players[kept])).model_copy(update=hers)
            players[then.id] = players[then.id].model_copy(update={"paid": False})
    return players


def _relisted(
    players: Mapping[int, Player],
    seating: Seating,
    door: Door,
    put_aside: Waiting | None,
    newcomers: Iterable[int] = (),
) -> list[Fact]:
    listed = tuple(players[id_] for id_ in sorted(players))
    present = [player.id for player in listed if player.present]
    return [
        facts.PutAside(night=put_aside),
        facts.Relisted(players=listed, door=door, newcomers=frozenset(newcomers)),
        facts.Seated(
            round=1, seating=admitted(seating, present, {}) if door.used else fill(seating, present, Partnerships())
        ),
    ]
