"""Who each guest on a list already is. Every step uses an index, so a long list costs no more for each."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from bunco.players import GUEST_OF, Keys, Player, guest_of
from hub.guest_lists.lines import Guest

SHORTEST_MISSPELLED = 6  # letters: Jan and Jen are two people
_MARKS = re.compile(r"[\u0300-\u036f.'’]")
_NO_KEYS = Keys()

Signs = Callable[[str, Keys], Hashable]  # of a name and its keys; anything false if they have no such sign


def folded(name: str) -> str:
    """Without capitals, accents or punctuation."""
    letters = _MARKS.sub("", unicodedata.normalize("NFKD", name))
    return " ".join(letters.replace("-", " ").casefold().split()) or name


def listed_name(player: Player) -> str:
    return player.ticket.name if player.ticket else player.listed_as or player.name


def keys_of(player: Player) -> Keys:
    return player.ticket.keys if player.ticket else _NO_KEYS


def is_unnamed(name: str) -> bool:
    return name.startswith(GUEST_OF)


def _near_spellings(name: str) -> set[str]:
    """Two names that differ by one slip of the finger have one of these in common."""
    name = folded(name)
    if len(name) < SHORTEST_MISSPELLED or name.startswith(folded(GUEST_OF) + " ") or re.search(r"\d| \w$", name):
        return set()
    return {name, *(name[:at] + name[at + 1 :] for at in range(len(name)))}


def are_alike(one: str, other: str) -> bool:
    """Whether one may be a correction of the other, given that both are on the same ticket."""
    first_names = {folded(name).split()[0] for name in (one, other)}
    return len(first_names) == 1 or not _near_spellings(one).isdisjoint(_near_spellings(other))


class Matching:
    """Pairs guests with players. Of namesakes, the second on the list is the second here."""

    def __init__(self, guests: Sequence[Guest], players: Iterable[Player]) -> None:
        self.guests = guests
        self.found: dict[int, Player] = {}  # by the guest's place
        self.unmatched = {player.id: player for player in sorted(players, key=lambda player: player.retired)}
        self._waiting = dict(sorted(enumerate(guests), key=lambda each: bool(each[1].why_not)))

    def pair(self, at: int, player: Player) -> None:
        self.found[at] = self.unmatched.pop(player.id)
        del self._waiting[at]

    def part(self, at: int) -> None:
        """They are two people after all."""
        player = self.found.pop(at)
        self.unmatched[player.id], self._waiting[at] = player, self.guests[at]

    def _by(self, of_player: Callable[[Player], Hashable], of_guest: Callable[[Guest], Hashable] | None = None) -> None:
        index = defaultdict[Hashable, list[Player]](list)
        for player in reversed(self.unmatched.values()) if self._waiting else ():
            if sign := of_player(player):
                index[sign].append(player)
        for at, guest in list(self._waiting.items()) if index else ():
            if namesakes := index.get(of_guest(guest) if of_guest else folded(guest.name)):
                self.pair(at, namesakes.pop())

    def _by_signs(self, signs: Signs, among: Callable[[Player], bool] = bool) -> None:
        self._by(
            lambda player: among(player) and signs(listed_name(player), keys_of(player)),
            lambda guest: signs(guest.name, guest.keys),
        )

    def by_name_and_ticket(self) -> None:
        self._by_signs(lambda name, keys: keys.number and (keys.number, name))
        self._by_signs(lambda name, keys: keys.order and (keys.order, folded(name)))
        self._by_signs(lambda name, keys: keys.address and (keys.address, folded(name)))

    def by_name(self, among: Callable[[Player], bool] = bool) -> None:
        self._by(lambda player: among(player) and folded(listed_name(player)))
        self._by(lambda player: among(player) and folded(player.name))
        self._by(lambda player: among(player) and player.listed_as and folded(player.listed_as))

    def by_ticket(self, among: Callable[[Player], bool]) -> None:
        """Whatever name is on it now."""
        self._by_signs(lambda _, keys: keys.number, among)
        self._by_signs(lambda name, keys: keys.order and (keys.order, is_unnamed(name)), among)
        self._by_signs(lambda _, keys: keys.order, among)
        self._by_signs(lambda name, keys: not keys.order and keys.address and (keys.address, is_unnamed(name)), among)
        self._by_signs(lambda _, keys: not keys.order and keys.address, among)

    def by_spelling(self, among: Callable[[Player], bool]) -> None:
        """Only where neither could be anyone else."""
        index = defaultdict[str, list[Player]](list)
        for player in filter(among, self.unmatched.values()):
            for spelling in _near_spellings(listed_name(player)):
                index[spelling].append(player)
        for at, player in self._unrivalled(index, lambda guest: _near_spellings(guest.name)):
            if not _are_other_orders(keys_of(player), self.guests[at].keys):
                self.pair(at, player)

    def by_bringer(self, among: Callable[[Player], bool]) -> None:
        """A plus-one has been given her name, or whoever brings her has another."""
        before = {self.guests[at].name: listed_name(player) for at, player in self.found.items()}
        self._by(
            lambda player: among(player) and folded(listed_name(player)),
            lambda guest: guest.brought_by and folded(guest_of(before.get(guest.brought_by, guest.brought_by))),
        )

    def by_first_name(self, among: Callable[[Player], bool]) -> list[tuple[int, Player]]:
        """Those who may be the same, as a club's "Pat M" and a ticket's "Pat Moss". They are not paired."""
        index = defaultdict[str, list[Player]](list)
        for player in filter(among, self.unmatched.values()):
            index[folded(player.name)].append(player)

        def short_forms(guest: Guest) -> set[str]:
            first, *rest = folded(guest.name).split()
            return {first, f"{first} {rest[-1][0]}"} if rest and not guest.why_not else set()

        return self._unrivalled(index, short_forms)

    def _unrivalled(
        self, index: dict[str, list[Player]], forms: Callable[[Guest], set[str]]
    ) -> list[tuple[int, Player]]:
        candidates = {
            at: {player.id for form in forms(guest) for player in index.get(form, [])[:2]}
            for at, guest in (self._waiting.items() if index else ())
        }
        wanted = Counter(id_ for ids in candidates.values() for id_ in ids)
        only = {at: min(ids) for at, ids in candidates.items() if len(ids) == 1}
        return [(at, self.unmatched[id_]) for at, id_ in only.items() if wanted[id_] == 1]


def _are_other_orders(one: Keys, other: Keys) -> bool:
    return bool(one.order and other.order) and one.order != other.order


def share_a_key(one: Keys, other: Keys) -> bool:
    return any(value and value == getattr(other, name) for name, value in one)
