"""Whose fees a night has."""

from hub.night.night import Night
from hub.tracking import derived


@derived
def paid(night: Night) -> list[int]:
    """Whether or not they came, or stayed."""
    return [player.id for player in night.players.values() if player.paid]


@derived
def number_paid(night: Night) -> int:
    return len(paid(night))


@derived
def owing(night: Night) -> list[int]:
    """Those who are playing, or have played, and are not ticked as paid."""
    return [id_ for id_ in night.cards if not night.players[id_].paid]


@derived
def number_expected(night: Night) -> int:
    """How many fees there will be once everyone has paid."""
    return number_paid(night) + len(owing(night))
