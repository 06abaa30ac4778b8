"""The list of players: who is on it, who has come and who has paid."""

from collections.abc import Sequence
from itertools import count

from bunco.players import MAX_PLAYERS, PersonsName, Player, Ticket
from hub.commands import seats
from hub.guest_lists import guests
from hub.guest_lists.guests import MAX_LISTED, TOO_MANY
from hub.guest_lists.lines import Guest
from hub.guest_lists.matching import Matching
from hub.night import facts
from hub.night.club import survivor
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError

STRUCK_OFF = {"retired": True, "present": False, "paid": False}


def is_only_listed(night: Night, player: Player) -> bool:
    """She is on the list only for this event, and has no history."""
    return bool(player.listed_as) and not player.member and night.is_newcomer(player.id)


def arriving(night: Night, listed: Sequence[Guest]) -> list[Player]:
    """Each of these as she is once she has come. One who is on the list but absent is not added again."""
    matching = Matching(listed, night.players.values())
    matching.by_name(lambda player: not (player.same_as or (player.retired and is_only_listed(night, player))))
    new_ids = count(night.ids_used + 1)
    member = not night.ids_used_before  # whoever joins after the first night is a substitute
    players = []
    for at, guest in enumerate(listed):
        player = matching.found.get(at) or Player(id=next(new_ids), name=guest.name, member=member)
        told = {"birthday": player.birthday or guest.birthday, "paid": player.paid or bool(guest.paid)}
        players.append(player.model_copy(update={"present": True, "retired": False, **told}))
    return players


def add(night: Night, /, names: str) -> list[Fact]:
    """Seat the people who were typed or pasted."""
    players = arriving(night, guests.typed(names))
    if all(player == night.players.get(player.id) for player in players):
        raise TroubleError(f"{players[0].name} is already here. If this is someone else, add an initial.")
    return set_players(night, players)


def change(
    night: Night, /, id: int, was_away: bool = False, name: PersonsName | None = None, **changes: object
) -> list[Fact]:
    """With `was_away`, someone who comes back really had left, and is not given what was played without her."""
    if id not in night.players:
        raise TroubleError("That player is not on the list.")
    if changes.pop("same_as", None) or (changes.get("retired") and night.card_of(id).sat):
        raise TroubleError("She has played tonight. Take her off the list on another night.")
    player = Player.model_validate(dict(night.players[id]) | changes | ({"name": name} if name else {}))
    return set_players(night, [player.model_copy(update=STRUCK_OFF) if player.retired else player], were_away=was_away)


def clear_list(night: Night, /) -> list[Fact]:
    """Take back tonight's imports, except for those who have come."""
    absent = (p for p in night.players.values() if not (p.present or night.card_of(p.id).sat))
    listed = [cleared(night, player) for player in absent if player.ticket or is_only_listed(night, player)]
    return [
        *set_players(night, with_survivors_unpaid(night, listed)),
        *([facts.Imported(id=None)] if night.latest_import else []),
    ]


def cleared(night: Night, player: Player) -> Player:
    """As if no list had named her. A guest's blank ticket says that it was not the host who took her off."""
    if is_only_listed(night, player):
        return player.model_copy(update=STRUCK_OFF | {"ticket": Ticket(name=player.name, coming=False)})
    return player.model_copy(
        update={"ticket": None, "paid": player.paid and not _is_paid_by_her_ticket(night, player, player)}
    )


def with_survivors_unpaid(night: Night, changed: list[Player]) -> list[Player]:
    """A ticket that is taken back no longer pays for the entry into which its holder was merged."""
    players = {player.id: player for player in changed}
    for holder in changed:
        if holder.same_as and not holder.has_a_paid_ticket:
            kept_id = survivor(night.players, holder.id)
            kept = players.get(kept_id, night.players[kept_id])
            has_her_own = kept.has_a_paid_ticket
            if _is_paid_by_her_ticket(night, kept, night.players[holder.id]) and not has_her_own:
                players[kept_id] = kept.model_copy(update={"paid": False})
    return list(players.values())


def _is_paid_by_her_ticket(night: Night, player: Player, holder: Player) -> bool:
    before = night.latest_import and night.latest_import.before.get(player.id)
    had_paid_anyway = before and before.paid and not before.ticket
    return bool(holder.has_a_paid_ticket and not had_paid_anyway)


def all_have_paid(night: Night, /) -> list[Fact]:
    owing = [night.players[id_].model_copy(update={"paid": True}) for id_ in night.cards if not night.players[id_].paid]
    return set_players(night, owing) if owing else []


def set_players(
    night: Night, changed: list[Player], at_check_in: bool = False, together: bool = False, were_away: bool = False
) -> list[Fact]:
    players = {**night.players, **{player.id: player for player in changed}}
    if len(players) > max(MAX_LISTED, len(night.players)):
        raise TroubleError(TOO_MANY)
    present = [player.id for player in players.values() if player.present]
    if len(present) > MAX_PLAYERS:
        raise TroubleError(f"A night can have {MAX_PLAYERS:,} players at most.")
    friends = {player.id for player in changed} if together else set()
    moves = seats.for_those_present(night, present, at_check_in, friends, were_away)
    news = [player for player in changed if player != night.players.get(player.id)]
    return [facts.PlayersSet(players=tuple(news)), *moves] if news else moves
