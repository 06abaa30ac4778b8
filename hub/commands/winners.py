"""The host's own acts on one prize. Nothing else changes an announced winner, and each can be taken back."""

from bunco import bunco_order
from bunco.bunco_order import End, Word
from bunco.model import Token
from bunco.prizes import barred_from, places_with
from bunco.stakes import Prize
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
    hers = next((each for each in doors if winnings.announced(night).get(each.id) == (player,)), None)
    if not (hers and night.may(Act.ROLL_OFF)):
        return []
    barred = barred_from(hers, night.stakes, winnings.awards(night).winners)
    in_the_draw = contenders.merits_for(night, hers)
    drawn = next((other for other in in_the_draw if other not in barred and night.players[other].present), None)
    if drawn is None:
        raise TroubleError("Nobody is left to draw.")
    return [announcing(night, hers, (drawn,))]


def give_prize(night: Night, /, prize: Token, player: int | None, split_with: tuple[int, ...] = ()) -> list[Fact]:
    """Give an announced prize to whoever the cards now say, who may be nobody, or several who are tied."""
    chosen, takers = prize_with(night, prize), () if player is None else (player, *split_with)
    if not night.may(Act.REVEAL) or winnings.announced(night).get(prize, takers) == takers:
        return []
    disputed = winnings.disputed(night)
    if disputed.get(prize) != takers:
        raise TroubleError(f'The cards have changed again. Look at "{chosen.name}" once more.')
    changed = [each for each in _bound_up_with(night, chosen) if each.id in disputed]
    together = tuple([each.id for each in changed])
    return [announcing(night, each, disputed[each.id], together) for each in changed]


def _bound_up_with(night: Night, prize: Prize) -> list[Prize]:
    """The places of a split tie change hands as one, whether that tie is being made or undone."""
    found = [prize]
    for each in found:  # which grows meanwhile
        for winners in (winnings.announced(night), winnings.by_the_cards(night).winners):
            found.extend([place for place in places_with(each, night.stakes, winners) if place not in found])
    return found


def take_back_winner(night: Night, /, prize: Token, changes: int) -> list[Fact]:
    """Undo the latest of a prize's changes of winner, with any that were made in the same act."""
    ceremony = ceremony_of(night)
    if not (night.may(Act.REVEAL) and 0 < changes == len(ceremony.history_of(prize)) - 1):
        return []
    together = ceremony.announced[prize].changed_with
    unchanged_since = [each for each in together if ceremony.announced[each].changed_with == together]
    return [facts.WinnerTakenBack(prize=each) for each in unchanged_since or [prize]]


def call_roll_off(night: Night, /, prize: Token, on: bool) -> list[Fact]:
    """Have a tie rolled off that has come about since its prize was announced. The winner stands meanwhile."""
    roll_off = winnings.by_the_cards(night).hanging.get(prize)
    if not (roll_off and night.may(Act.ROLL_OFF)) or on == (roll_off.tie.id in ceremony_of(night).called):
        return []
    return [facts.RollOffCalled(tie=roll_off.tie.id, on=on)]


def agree_to_figures(night: Night, /, prize: Token, answer: bool | None) -> list[Fact]:
    """Whether a prize may go by the figures of the tables that recorded them. None takes the answer back."""
    chosen = prize_with(night, prize)
    if answer == contenders.agreement(night, chosen):
        return []
    return [facts.FiguresAgreed(prize=prize, figure=chosen.kind, agreed=answer)]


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
