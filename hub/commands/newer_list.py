"""Whether a list is a newer copy of one that was imported before, and who on it is known already."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bunco.players import Player
from hub.commands.roster import is_only_listed
from hub.guest_lists.asking import Asker, Guess, digest
from hub.guest_lists.lines import Guest
from hub.guest_lists.matching import Matching, are_alike, folded, is_unnamed, keys_of, listed_name
from hub.night.night import Night

UNTICKETED = "unticketed"  # the source of those whom release 0.1.0 imported


class Matched(NamedTuple):
    source: str
    players: dict[int, Player]  # by the guest's place on the list
    gone: list[Player]


def source_of(night: Night, player: Player) -> str:
    if player.ticket:
        return player.ticket.source
    return UNTICKETED if is_only_listed(night, player) else ""


def is_expected(player: Player) -> bool:
    """Her list has her as coming, whatever the host has done since."""
    return player.ticket.coming if player.ticket else not player.retired


def matched(night: Night, guests: list[Guest], asker: Asker) -> Matched:
    source = _source(night, guests, asker)

    def is_of_this_list(player: Player) -> bool:
        return source_of(night, player) == source and (is_expected(player) or not player.ticket)

    def is_renamable(player: Player) -> bool:
        return is_of_this_list(player) and (bool(player.ticket) or not player.retired)

    def may_be_a_namesake(player: Player) -> bool:
        """Those that were struck off before there were tickets count only for their own list."""
        if source_of(night, player) == source:
            return True
        struck_off = player.retired and not player.same_as and source_of(night, player) == UNTICKETED
        return not struck_off and not (is_unnamed(listed_name(player)) and is_expected(player))

    matching = Matching(guests, night.players.values())
    matching.by_name_and_ticket()
    matching.by_name(lambda player: source_of(night, player) == source)
    matching.by_name(may_be_a_namesake)
    _part_other_tickets(night, matching, source)
    surely = set(matching.found)
    matching.by_ticket(is_renamable)
    matching.by_spelling(is_renamable)
    matching.by_bringer(is_renamable)
    _part_strangers(night, matching, set(matching.found) - surely, asker)
    _ask_about_members(night, matching, asker)
    gone = [player for player in matching.unmatched.values() if is_of_this_list(player) and is_expected(player)]
    return Matched(source, matching.found, gone)


def _source(night: Night, guests: Sequence[Guest], asker: Asker) -> str:
    """That of the earlier list which is most like this one, if this takes its place. Otherwise a new one."""
    names = sorted(folded(guest.name) for guest in guests)
    its_own = digest(names)
    listed = [player for player in night.players.values() if source_of(night, player) and is_expected(player)]
    if not (listed and names):
        return its_own
    sizes, shared = _overlaps(night, listed, guests, set(names))
    likest = max(
        sizes, key=lambda source: (shared[source] / (sizes[source] + len(names) - shared[source]), sizes[source])
    )
    size, common = sizes[likest], shared[likest]
    if likest == its_own:
        return its_own
    words = f"This list has {common:,} of the {size:,} names that you imported before. What is it?"
    options = ("A newer copy of that list", "More guests, to add to those")
    guess = Guess(common > size / 2, sure=not 0 < common < 0.8 * size)
    return likest if asker.either(digest("newer", its_own), words, options, guess) else its_own


def _overlaps(
    night: Night, listed: list[Player], guests: Sequence[Guest], names: set[str]
) -> tuple[Counter[str], Counter[str]]:
    """For each earlier list, how many it named, and how many of those this one has."""
    orders = {(guest.keys.order, guest.keys.address) for guest in guests if guest.keys.address}
    sizes, shared = Counter[str](), Counter[str]()
    named = [player for player in listed if not is_unnamed(listed_name(player))]
    for player in named or listed:
        keys, source = keys_of(player), source_of(night, player)
        sizes[source] += 1
        shared[source] += (keys.order, keys.address) in orders or folded(listed_name(player)) in names
    return sizes, shared


def _part_other_tickets(night: Night, matching: Matching, source: str) -> None:
    """On two lists, one name with two addresses is two tickets."""
    for at, player in list(matching.found.items()):
        addresses = keys_of(player).address, matching.guests[at].keys.address
        is_listed_elsewhere = source_of(night, player) != source and is_expected(player)
        if is_listed_elsewhere and all(addresses) and len(set(addresses)) > 1:
            matching.part(at)


def _part_strangers(night: Night, matching: Matching, renamed: set[int], asker: Asker) -> None:
    """A ticket can pass to someone else. She must not take over a member, or a guest who has come."""
    for at in sorted(renamed):
        player, guest = matching.found[at], matching.guests[at]
        old = listed_name(player)
        if is_unnamed(old):
            continue
        is_somebody = player.present or player.retired or night.card_of(player.id).sat
        if (is_somebody or not is_only_listed(night, player)) and not are_alike(old, guest.name):
            matching.part(at)
        elif not any(value for _, value in guest.keys):
            words = f"Is {guest.name} the {old} whom you imported before?"
            if not _are_one(asker, guest, player, words, Guess(True, sure=False)):
                matching.part(at)


def _ask_about_members(night: Night, matching: Matching, asker: Asker) -> None:
    def is_known_to_the_club(player: Player) -> bool:
        return not (player.retired or is_only_listed(night, player) or player.ticket)

    for at, player in matching.by_first_name(is_known_to_the_club):
        guest = matching.guests[at]
        if _are_one(asker, guest, player, f"Is {guest.name} your {player.name}?", Guess(False, sure=False)):
            matching.pair(at, player)


def _are_one(asker: Asker, guest: Guest, player: Player, words: str, guess: Guess) -> bool:
    return asker.either(digest("same", guest.name, player.id), words, ("The same person", "Someone else"), guess)
