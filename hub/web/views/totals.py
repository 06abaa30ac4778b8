"""The paper cards' totals as the host types them, with a note on any that cannot be right together."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from bunco.totals import Totals, most_rounds_of_ghosts, rounds_on, shared_length
from hub.night import side_counts
from hub.night.contenders import Figure
from hub.night.night import Night
from hub.night.stages import Act
from hub.reports.results import in_a_row
from hub.tracking import derived

MOST_NAMED = 6


class CardTotals(TypedDict):
    id: int
    name: str
    expected: bool  # she is here, or has played
    typed: Totals | None  # with any rounds that have been played since
    entered: tuple[int, int]  # her wins and losses in the rounds that the hub has
    note: str | None


class TotalsView(TypedDict):
    figures: list[Figure]  # those that the night has a use for, beside wins, losses and Buncos
    cards: list[CardTotals]
    notes: list[str]


def _so_many(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def _named(night: Night, players: Sequence[int]) -> str:
    return f"{len(players)} players" if len(players) > MOST_NAMED else in_a_row([night.names[id_] for id_ in players])


@derived
def _untyped(night: Night) -> list[int]:
    return [id_ for id_ in night.cards if id_ not in night.totals]


@derived
def _rounds(night: Night) -> int:
    """The most that a card can have, or 0 if nothing tells. Until all are in, the night's plan is a guide too."""
    shared = shared_length(night.cards.values()) or 0
    if shared and not _untyped(night):
        return shared
    return max(shared, night.started, night.last_round or 0) if shared or night.last_round else 0


def _note_on(night: Night, player: int) -> str | None:
    card, entered, rounds = night.cards[player], night.card_by_the_rounds(player), _rounds(night)
    name, wins, losses = night.names[player], _so_many(card.wins, "win"), _so_many(card.losses, "loss", "losses")
    if card.finished > rounds > 0:
        return f"{name} has {wins} and {losses}, but the night had {_so_many(rounds, 'round')}."
    if entered.wins > card.wins or entered.losses > card.losses or len(entered.buncos) > len(card.buncos):
        return f"{name} has less than the rounds that were entered give her. Type her totals for the whole night."
    if card.finished < rounds and not _untyped(night):
        booby = ", and then she cannot win the booby prize" if night.stakes.has_a_prize_for("booby") else ""
        return f"{name} has {card.finished} of the {rounds} rounds. That is right if she missed some{booby}."
    return None


def _note_on_the_room(night: Night) -> str | None:
    if untyped := _untyped(night):
        return f"No totals yet for {_named(night, untyped)}."
    cards = night.cards.values()
    wins, losses = sum(card.wins for card in cards), sum(card.losses for card in cards)
    if abs(wins - losses) <= most_rounds_of_ghosts(cards, rounds_on(cards)):
        return None
    sums = f"{_so_many(wins, 'win')} and {_so_many(losses, 'loss', 'losses')}"
    return f"The cards add up to {sums}, but each round has as many winners as losers. A card may be miscounted."


def _as_typed(night: Night, player: int, typed: Totals) -> Totals:
    card = night.cards[player]
    figures = {figure: getattr(card, figure) for figure in typed.model_dump(exclude_none=True)}
    return typed.model_copy(update={**figures, "buncos": len(card.buncos)})


def _card(night: Night, player: int) -> CardTotals:
    entered = night.card_by_the_rounds(player)
    typed = night.totals[player].totals if player in night.totals else None
    return {
        "id": player,
        "name": night.names[player],
        "expected": player in night.cards,
        "typed": _as_typed(night, player, typed) if typed else None,
        "entered": (entered.wins, entered.losses),
        "note": _note_on(night, player) if typed else None,
    }


@derived
def totals(night: Night) -> TotalsView | None:
    if not night.may(Act.TYPE_TOTALS):
        return None
    figures: list[Figure] = [*side_counts.for_the_night(night.rules, night.stakes)]
    if night.stakes.has_a_prize_for("points"):
        figures.append("points")
    cards = [_card(night, id_) for id_, player in night.players.items() if id_ in night.cards or not player.retired]
    notes = [_note_on_the_room(night), *(card["note"] for card in cards)] if night.totals else []
    return {"figures": figures, "cards": cards, "notes": [note for note in notes if note]}
