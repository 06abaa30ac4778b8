"""Which of the dice that lie in new places may have been thrown, and which are old ones that have been moved."""

import math
from typing import NamedTuple

from pi_node.vision.throws import Due
from pi_node.vision.watching.tracks import SAME_PLACE, Track, Tracks

NUDGE = 2.0  # die widths that one die may be pushed
BRUSH_S = 0.45  # a hand that is gone from a die as soon has not picked it up and thrown it
ROLLED_S = 0.085  # a die that moved clear of all hands for less may have been put there
SWING_S = 0.3  # a hand that comes over a die so soon before a throw is only on its way to make it
SHADOW_S = 0.7  # and its shadow can make a die seem gone as long before
JUST_BEFORE_S = 0.15


class Candidates(NamedTuple):
    dice: list[Track]
    struck: list[Track]  # old dice that the throw has moved
    buried: list[Track]  # kept dice that lay until the throw, and are nowhere to be seen


def candidates(tracks: Tracks, due: Due) -> Candidates:
    dice = sorted(tracks.new, key=lambda track: track.trail.moved_s)  # the likeliest to be old come first
    if sum(not track.die.faint for track in dice) >= due.dice:
        dice = [track for track in dice if not track.die.faint]
    thrown_at = min(track.trail.began for track in dice)

    if len(dice) > due.dice and thrown_at < math.inf:
        dice = [track for track in dice if not _is_clutter(track, tracks.missing, thrown_at)]

    struck, not_found = [], []
    for old in tracks.missing:
        found = _found_again(old, dice, thrown_at, due)
        if found:
            dice.remove(found)
            struck.append(found)
        else:
            not_found.append(old)

    kept_elsewhere = [old for old in not_found if due.keeps(old.die)]
    in_their_places = sum(due.keeps(track.die) for track in tracks.seen if track.counted)
    surplus = min(due.kept - in_their_places, len(dice) - due.dice)
    moved_kept = _may_be_kept(dice, kept_elsewhere, thrown_at, due)[: max(0, surplus)]
    buried = [old for old in kept_elsewhere if _was_hit(old, thrown_at, due)][len(moved_kept) :]
    return Candidates([track for track in dice if track not in moved_kept], struck + moved_kept, buried)


def _is_clutter(new: Track, missing: list[Track], thrown_at: float) -> bool:
    """A sweet can pass for an unreadable die, but it lay there before the throw."""
    known_there = any(not old.die.sure and old.die.widths_from(new.die) < SAME_PLACE for old in missing)
    return not new.die.sure and (known_there or new.since <= thrown_at)


def _is_nudged(old: Track, new: Track) -> bool:
    """Whether a die may be a counted one that has not left the floor."""
    at_once = new.since - old.gone_at < BRUSH_S
    return at_once and old.die.value == new.die.value and old.die.widths_from(new.die) < NUDGE


def _was_hit(old: Track, thrown_at: float, due: Due) -> bool:
    """Whether it left its place during the throw, with no hand on it.

    A kept die cannot have been lifted out unless a hand was over it in good time.
    """
    never_lifted = old.hidden_at > thrown_at - SWING_S and thrown_at - SHADOW_S < old.gone_at < math.inf
    return (due.keeps(old.die) and never_lifted) or thrown_at <= old.gone_at < old.hidden_at


def _found_again(old: Track, dice: list[Track], thrown_at: float, due: Due) -> Track | None:
    """Among thrown dice, the one that is an old die which was hit or brushed aside."""
    if thrown_at == math.inf or old.die.faint:
        return None
    alike = [track for track in dice if track.die.sure and track.die.value == old.die.value]
    if _was_hit(old, thrown_at, due):
        return next(iter(alike), None)
    if due.keeps(old.die) or old.gone_at - old.lost_at < BRUSH_S:
        return next((track for track in alike if _is_nudged(old, track) and not track.trail.clear_s), None)
    return None


def _may_be_kept(dice: list[Track], kept_elsewhere: list[Track], thrown_at: float, due: Due) -> list[Track]:
    """Targets that were tidied or put back. One that rolled can be a kept die only if one lay there to be hit."""
    targets = [track for track in dice if due.keeps(track.die)]
    put_there = sum(track.trail.clear_s < ROLLED_S for track in targets)
    lay_there = sum(old.gone_at > thrown_at - JUST_BEFORE_S for old in kept_elsewhere)
    return targets[: put_there + lay_there]
