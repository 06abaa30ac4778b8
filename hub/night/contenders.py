"""Who is in the running for each prize, and what the host must be asked before that can be known."""

import math
from typing import Literal, NamedTuple

from bunco.cards import UNDATED, Bunco
from bunco.prizes import Merits, in_this_order, merits
from bunco.stakes import Prize, PrizeKind
from hub.night.counted_ceremony import ceremony_of
from hub.night.holders import holder
from hub.night.night import Night
from hub.night.side_counts import SideCount, can_be_rolled
from hub.night.table_round import TableRound
from hub.tracking import derived

Question = Literal["order", "figures"]  # whose Bunco it was; or whether the other tables' figures will do

Figure = Literal["points"] | SideCount  # what a table may have failed to record

FIGURES: dict[PrizeKind, Figure] = {"points": "points", "triples": "triples", "wipeouts": "wipeouts"}


class Gap(NamedTuple):
    table: int
    round: int


@derived
def gaps(night: Night, kind: PrizeKind) -> list[Gap]:
    """The finished sheets that lack the figures for this kind of prize."""
    if kind not in FIGURES:
        return []
    tables = [table for number in range(1, night.started + 1) for table in night.tables_in(number) if table.finished]
    return sorted(
        Gap(table.number, table.round)
        for table in tables
        if _lacks(table, FIGURES[kind]) and not _is_made_good(night, table, FIGURES[kind])
    )


@derived
def cards_without(night: Night, kind: PrizeKind) -> list[int]:
    """The players whose typed totals lack the figure for this kind of prize, in rounds that the hub does not have."""
    if kind not in FIGURES or (kind == "wipeouts" and not night.rules.wipeout):
        return []
    untyped = (player for player, typed in night.totals.items() if getattr(typed.totals, FIGURES[kind]) is None)
    return [player for player in untyped if night.cards[player].finished > len(night.cards[player].rounds)]


def is_incomplete(night: Night, kind: PrizeKind) -> bool:
    return bool(gaps(night, kind) or cards_without(night, kind))


def _is_made_good(night: Night, table: TableRound, figure: Figure) -> bool:
    """Whether everyone who sat there has that figure in her typed totals."""
    return all(
        night.has_totals_for(sitter, table.round) and getattr(night.totals[sitter].totals, figure) is not None
        for sitter in table.seats
        if sitter is not None
    )


def _lacks(table: TableRound, figure: Figure) -> bool:
    outcome = table.outcome
    if figure == "points":
        return not outcome.winner or "points" in outcome.unrecorded
    if table.count_in_the_result(figure) or not can_be_rolled(figure, table.terms):
        return False
    return not outcome.winner or "throws" in outcome.unrecorded


def agreement(night: Night, prize: Prize) -> bool | None:
    """Whether the host lets it go by the other tables' figures. None until she has said."""
    return ceremony_of(night).agreements.get((prize.id, prize.kind))


def question_about(night: Night, prize: Prize) -> Question | None:
    if prize.kind in ("clothespin", "first_bunco"):
        return "order" if holder(night, prize.kind).in_doubt else None
    if is_incomplete(night, prize.kind) and merits_of_a_kind(night, prize.kind) and agreement(night, prize) is None:
        return "figures"
    return None


def merits_for(night: Night, prize: Prize) -> Merits:
    """Nobody is in the running while there is a question."""
    if question_about(night, prize) or (is_incomplete(night, prize.kind) and not agreement(night, prize)):
        return {}
    return merits_of_a_kind(night, prize.kind)


@derived
def merits_of_a_kind(night: Night, kind: PrizeKind) -> Merits:
    match kind:
        case "door":
            return in_this_order(_still_in_the_draw(night))
        case "clothespin":
            player = holder(night, kind).player
            return {} if player is None else {player: 0}
        case "first_bunco":
            return _by_first_bunco(night)
        case _:
            return merits(kind, night.cards)


def _still_in_the_draw(night: Night) -> list[int]:
    """Nobody is drawn twice, even if she was passed over."""
    ceremony = ceremony_of(night)
    doors = {prize.id for prize in night.stakes.prizes if prize.kind == "door"}
    drawn = {player for said, _ in ceremony.announcements if said.prize in doors for player in said.takers}
    return [player for player in ceremony.draw if player not in drawn]


def _time_of(bunco: Bunco) -> tuple[float, float]:
    return math.inf if bunco.round == UNDATED else bunco.round, bunco.arrival


def _by_first_bunco(night: Night) -> Merits:
    """Runners-up whose Buncos came in one typed result are tied, and so are those known only from totals."""
    times = {player: _time_of(card.buncos[0]) for player, card in night.cards.items() if card.buncos}
    places = {time: place for place, time in enumerate(sorted(set(times.values())), 1)}
    found = {player: -places[time] for player, time in times.items()}
    first = holder(night, "first_bunco").player
    return found if first is None else {**found, first: 0}
