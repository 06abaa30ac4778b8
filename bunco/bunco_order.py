"""Whose Bunco was the latest of the night, or the first. A typed result does not say when its Buncos were rolled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from bunco.cards import UNDATED, Bunco

End = Literal["clothespin", "first_bunco"]  # of the night's Buncos, by the prize that goes with it


class Word(NamedTuple):
    """The host has said whose it is."""

    player: int
    among: tuple[Bunco, ...]  # the Buncos that she was choosing between


class Holder(NamedTuple):
    player: int | None = None  # as far as is known
    in_doubt: tuple[int, ...] = ()  # those between whom only the host can decide


def round_at(end: End, buncos: Iterable[Bunco]) -> tuple[Bunco, ...]:
    """The Buncos of the latest round that has any, or of the first. The one at the very end comes last.

    Those that are known only from a card's totals may be of any round, so they are always among them.
    """
    ordered = sorted(buncos, reverse=end == "first_bunco")
    undated = [bunco for bunco in ordered if bunco.round == UNDATED]
    dated = [bunco for bunco in ordered if bunco.round != UNDATED]
    return (*undated, *(bunco for bunco in dated if bunco.round == dated[-1].round))


def holder(end: End, buncos: Sequence[Bunco], word: Word | None = None) -> Holder:
    """A doubt between tables is settled for now by arrival at the hub. Within one typed result there is no order."""
    if word and not _is_corrected_away(word, buncos):
        if not (buncos or word.among):
            return Holder(word.player)
        others = (Counter(buncos) - Counter(word.among)).elements()
        in_her_name = [bunco._replace(player=word.player, typed=False) for bunco in word.among[-1:]]
        buncos = [*others, *in_her_name]
    contenders = round_at(end, buncos)
    if not contenders:
        return Holder()
    last = contenders[-1]
    watched = [bunco for bunco in contenders if not bunco.typed]
    typed = [bunco for bunco in contenders if bunco.typed]
    players = {bunco.player for bunco in [*typed, *watched[-1:]]}
    if len(players) == 1:
        return Holder(last.player)
    rivals = [bunco for bunco in contenders if bunco.player != last.player]
    has_no_order = any(bunco.arrival == last.arrival or bunco.round == UNDATED for bunco in rivals)
    return Holder(None if has_no_order else last.player, tuple(sorted(players)))


def _is_corrected_away(word: Word, buncos: Sequence[Bunco]) -> bool:
    hers = {bunco for bunco in word.among if bunco.player == word.player}
    return bool(hers) and hers.isdisjoint(buncos)
