"""The list of players: who is on it, who has come and who has paid."""

from collections import defaultdict
from collections.abc import Sequence

from bunco.players import MAX_PLAYERS, Player
from hub.commands import seats
from hub.guest_lists import guests
from hub.guest_lists.guests import MAX_LISTED, Guest
from hub.night import facts
from hub.night.facts import Fact
from hub.night.night import Night
from plumbing import TroubleError

_STRUCK_OFF = {"retired": True, "present": False, "paid": False}


def _only_listed(night: Night, player: Player) -> bool:
    """She came from a list tonight, so she has no history."""
    return bool(player.listed_as) and player.id > night.ids_used_before and not player.member


def matched(night: Night, listed: Sequence[Guest]) -> list[Player | None]:
    """Who each guest already is, if anyone. The second Linda on a list is the second Linda here."""
    by_listing, by_name = defaultdict[str, list[Player]](list), defaultdict[str, list[Player]](list)
    for player in reversed(list(night.players.values())):
        if player.same_as or (player.retired and _only_listed(night, player)):
            continue
        by_listing[(player.listed_as or player.name).casefold()].append(player)
        by_name[player.name.casefold()].append(player)
    found: list[Player | None] = [None] * len(listed)
    taken: set[int] = set()
    for index in (by_listing, by_name):
        for at, guest in enumerate(listed):
            namesakes = index[guest.name.casefold()]
            while namesakes and not found[at]:
                if (player := namesakes.pop()).id not in taken:
                    found[at] = player
                    taken.add(player.id)
    return found


def newcomers(night: Night, listed: Sequence[Guest], present: bool, from_a_list: bool) -> list[Player]:
    new = [guest for guest, known in zip(listed, matched(night, listed), strict=True) if not known]
    if len(night.players) + len(new) > MAX_LISTED:
        raise TroubleError(f"The list can hold {MAX_LISTED:,} people at most.")
    member = not (from_a_list or night.ids_used_before)  # whoever joins after the first night is a substitute
    return [
        Player(id=id_, **guest._asdict(), present=present, member=member, listed_as=guest.name if from_a_list else None)
        for id_, guest in enumerate(new, night.ids_used + 1)
    ]


def add(night: Night, /, names: str) -> list[Fact]:
    """Seat the people who were typed or pasted. One who is on the list but absent has now come."""
    listed = guests.typed(names)
    known = [player for player in matched(night, listed) if player]
    back = [player.model_copy(update={"present": True, "retired": False}) for player in known if not player.present]
    if changed := back + newcomers(night, listed, present=True, from_a_list=False):
        return set_players(night, changed)
    raise TroubleError(f"{known[0].name} is already here. If this is someone else, add an initial.")


def change(night: Night, /, id: int, was_away: bool = False, **changes: object) -> list[Fact]:
    """With `was_away`, someone who comes back really had left, and is not given what was played without her."""
    if id not in night.players:
        raise TroubleError("That player is not on the list.")
    if changes.pop("same_as", None) or (changes.get("retired") and night.card_of(id).sat):
        raise TroubleError("She has played tonight. Take her off the list on another night.")
    player = Player.model_validate(dict(night.players[id]) | changes)
    return set_players(night, [player.model_copy(update=_STRUCK_OFF) if player.retired else player], were_away=was_away)


def clear_list(night: Night, /) -> list[Fact]:
    """Take back tonight's imports, except for those who have come."""
    absent = (p for p in night.players.values() if not (p.present or night.card_of(p.id).sat))
    return set_players(night, [p.model_copy(update=_STRUCK_OFF) for p in absent if _only_listed(night, p)])


def all_have_paid(night: Night, /) -> list[Fact]:
    owing = [night.players[id_].model_copy(update={"paid": True}) for id_ in night.cards if not night.players[id_].paid]
    return set_players(night, owing) if owing else []


def set_players(
    night: Night, changed: list[Player], at_check_in: bool = False, together: bool = False, were_away: bool = False
) -> list[Fact]:
    players = {**night.players, **{player.id: player for player in changed}}
    present = [player.id for player in players.values() if player.present]
    if len(present) > MAX_PLAYERS:
        raise TroubleError(f"A night can have {MAX_PLAYERS:,} players at most.")
    friends = {player.id for player in changed} if together else set()
    moves = seats.for_those_present(night, present, at_check_in, friends, were_away)
    news = [player for player in changed if player != night.players.get(player.id)]
    return [facts.PlayersSet(players=tuple(news)), *moves] if news else moves
