"""Measures what tells a throw from handling: how the dice came, how they lie, and what the hand did meanwhile."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import fmean, median_high

import numpy as np

from pi_node.vision.throws import Due
from pi_node.vision.watching.candidates import Candidates
from pi_node.vision.watching.case import Case
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.spotter import Sighting
from pi_node.vision.watching.tracks import Track, Tracks

GRASP_S = 0.15  # for fingers to close on a die
SWING_S = 0.35  # before dice show, in which the hand is on its way to let them go
REACH_S = 0.7  # and in which it may have been at their places
LEAST_HAND = 0.01  # of the picture

Clues = dict[str, float]  # lengths are in die widths, and a hand's size is a share of the picture


def clues_of(found: Candidates, tracks: Tracks, past: Past, case: Case, due: Due) -> Clues:
    """There must be at least one candidate."""
    shown_at = _shown_at(found)
    old = [track for track in tracks.missing if not (due.keeps(track.die) or track.die.faint)]
    return {
        **_of_the_trails(found),
        **_of_the_faces(found.dice, tracks, due),
        **_of_the_places(found.dice, old, past.between(shown_at - REACH_S, past.latest.now)),
        **_of_the_taking(old, shown_at, past, case),
        **_of_the_letting_go(shown_at, past),
        "flown_s": case.flown_s / due.dice,
        "rest_s": min(track.rest_s for track in found.dice),
        "frame_s": past.took_s,
    }


def _shown_at(found: Candidates) -> float:
    """The trail of a die that has struck another may run on into that one's, which lay in view long before."""
    trails = [track.trail for track in found.dice]
    return median_high(trail.began if found.struck and trail.moved_s else trail.shown_at for trail in trails)


def _of_the_trails(found: Candidates) -> Clues:
    trails = [track.trail for track in found.dice]
    return {
        "share_moved": fmean(trail.moved_s > 0 for trail in trails),
        "moved_s": fmean(trail.moved_s for trail in trails),
        "clear_s": fmean(trail.clear_s for trail in trails),
        "longest_clear_s": max(trail.clear_s for trail in trails),
        "glimpsed_s": fmean(trail.glimpsed_s for trail in trails),
        "rolled": fmean(trail.rolled for trail in trails),
        "furthest_rolled": max(trail.rolled for trail in trails),
        "lead": max(trail.lead for trail in trails),
        "turned": fmean(trail.turned for trail in trails),
        "pushed": fmean(trail.pushed for trail in trails),
        "dwelt_s": fmean(trail.dwelt_s for trail in trails),
        "shortest_dwelt_s": min(trail.dwelt_s for trail in trails),
        "shown_apart_s": max(trail.shown_at for trail in trails) - min(trail.shown_at for trail in trails),
        "struck_s": sum(track.trail.clear_s for track in found.struck),
    }


def _of_the_faces(dice: list[Track], tracks: Tracks, due: Due) -> Clues:
    shown = Counter(track.die.value for track in dice)
    old_faces = (shown & Counter(track.die.value for track in tracks.missing)).total()
    return {
        "old_faces": old_faces,
        "new_faces": len(dice) - old_faces,
        "share_sure": fmean(track.die.sure for track in dice),
        "all_targets": len(dice) <= due.kept and all(due.keeps(track.die) for track in dice),
        "several": len(dice) > 1,
        "too_few": len(dice) < due.dice,
        "too_many": len(dice) > due.dice,
        "left_lying": sum(track.lost_at == math.inf for track in tracks.to_throw(due)),
    }


def _of_the_places(dice: list[Track], old: list[Track], lately: list[Sighting]) -> Clues:
    """A die that lies where no hand has been must have gone there by itself."""
    gaps = [one.die.widths_from(other.die) for one, other in combinations(dice, 2)]
    from_old_places = [min((new.die.widths_from(each.die) for each in old), default=math.inf) for new in dice]
    swept = replace(lately[-1], hand=np.maximum.reduce([sighting.hand for sighting in lately]))
    beyond = [swept.px_to_a_hand(*track.die[:2]) / track.die.width for track in dice]
    return {
        "scatter": max(gaps, default=0),
        "least_gap": min(gaps, default=0),
        "from_old_places": fmean(from_old_places),
        "beyond_reach": fmean(beyond),
        "furthest_beyond": max(beyond),
    }


def _of_the_taking(old: list[Track], shown_at: float, past: Past, case: Case) -> Clues:
    """What happened from a hand's covering the old dice until the new ones showed."""
    taken_at = [track.lost_at for track in old if track.lost_at < shown_at]
    only_pushed = bool(old) and not (taken_at or case.held)  # they were on their way before any was covered
    first_taken_at = min(taken_at, default=shown_at if only_pushed else -math.inf)
    last_taken_at = max(taken_at, default=first_taken_at)
    carrying = past.between(last_taken_at + GRASP_S, shown_at)
    return {
        "carried_off": case.held,
        "nothing_taken": not (taken_at or case.held),
        "taken_later": len(old) - len(taken_at),
        "in_hand_s": shown_at - last_taken_at,
        "longest_in_hand_s": shown_at - first_taken_at,
        "bare_s": shown_at - min((track.gone_at for track in old), default=math.inf),
        "stayed_in": min((sighting.inner_cover for sighting in carrying), default=1),
        "wind_up": _greatest_rise([sighting.cover for sighting in carrying]),
    }


def _of_the_letting_go(shown_at: float, past: Past) -> Clues:
    swing = [sighting.cover for sighting in past.between(shown_at - SWING_S, shown_at)] or [0]
    since = [sighting.cover for sighting in past.between(shown_at, past.latest.now)]
    largest = max(*swing, LEAST_HAND)
    return {
        "thrust": _greatest_rise(swing),
        "hand_before": max(swing),
        "hand_then": swing[-1] / largest,
        "hand_since": min(since) / largest,
        "hand_now": since[-1] / largest,
        "shown_s": past.latest.now - shown_at,
    }


def _greatest_rise(covers: list[float]) -> float:
    """A hand that throws comes further into the picture. One that lets a die slip is on its way out."""
    return float((covers - np.minimum.accumulate(np.array(covers))).max(initial=0))
