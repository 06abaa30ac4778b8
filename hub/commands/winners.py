"""The host's own acts on one prize. Nothing else changes an announced winner, and each can be taken back."""

from bunco import bunco_order
from bunco.bunco_order import End, Word
from bunco.model import Token
from bunco.prizes import barred_from
from hub.commands.ceremony import announcing
from hub.commands.prize_list import prize_with
from hub.night import contenders, facts, winnings
from hub.night.counted_ceremony import ceremony_of
from hub.night.facts import Fact
from hub.night.holders import holder
from hub.night.night import Night
from hub.night.stages import Act
from plumbing import TroubleError


def draw_again(night: Night, /, player: int, prize: Token | None = None) -> list[Fact]:
    """Pass over a door prize's winner who has gone home."""
    doors = [each for each in night.stakes.prizes if each.kind == "door" and prize in (None, each.id)]
    hers = next((each for each in doors if winnings.announced(night).get(each.id) == player), None)
    if not (hers and night.may(Act.ROLL_OFF)):
        return []
    barred = barred_from(hers, night.stakes, winnings.awards(night).winners)
    in_the_draw = contenders.merits_for(night, hers)
    drawn = next((other for other in in_the_draw if other not in barred and night.players[other].present), None)
    if drawn is None:
        raise TroubleError("Nobody is left to draw.")
    return [announcing(night, hers, drawn)]


def give_prize(night: Night, /, prize: Token, player: int | None) -> list[Fact]:
    """Give an announced prize to whoever the cards now say, who may be nobody."""
    chosen = prize_with(night, prize)
    if not night.may(Act.REVEAL) or winnings.announced(night).get(prize, player) == player:
        return []
    if (prize, player) not in winnings.disputed(night).items():
        raise TroubleError(f'The cards have changed again. Look at "{chosen.name}" once more.')
    return [announcing(night, chosen, player)]


def take_back_winner(night: Night, /, prize: Token, changes: int) -> list[Fact]:
    """Undo the latest of a prize's changes of winner."""
    made = len(ceremony_of(night).history_of(prize)) - 1
    return [facts.WinnerTakenBack(prize=prize)] if night.may(Act.REVEAL) and 0 < changes == made else []


def call_roll_off(night: Night, /, prize: Token, on: bool) -> list[Fact]:
    """Have a tie rolled off that has come about since its prize was announced. The winner stands meanwhile."""
    roll_off = winnings.by_the_cards(night).hanging.get(prize)
    if not (roll_off and night.may(Act.ROLL_OFF)) or on == (roll_off.tie.id in ceremony_of(night).called):
        return []
    return [facts.RollOffCalled(tie=roll_off.tie.id, on=on)]


def agree_to_figures(night: Night, /, prize: Token, agreed: bool | None) -> list[Fact]:
    """Whether a prize may go by the figures of the tables that recorded them. None takes the answer back."""
    chosen = prize_with(night, prize)
    if agreed == contenders.agreement(night, chosen):
        return []
    return [facts.FiguresAgreed(prize=prize, figure=chosen.kind, agreed=agreed)]


def name_holder(night: Night, /, end: End, player: int) -> list[Fact]:
    """Say who holds the clothespin, or who rolled the first Bunco."""
    if player not in night.cards:
        raise TroubleError("She is not playing tonight.")
    if holder(night, end) == bunco_order.Holder(player):
        return []
    return [facts.HolderNamed(end=end, word=Word(player, among=bunco_order.round_at(end, night.buncos)))]


def take_back_holder(night: Night, /, end: End, said: int) -> list[Fact]:
    """`said` is how many times she has named one."""
    return [facts.HolderNamed(end=end, word=None)] if 0 < said == len(ceremony_of(night).words.get(end, ())) else []
