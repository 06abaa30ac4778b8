"""From which side of the picture the thrower's arm came."""

from typing import NamedTuple

import cv2
import numpy as np

from bunco.model import Side
from pi_node.vision.watching.past import Past
from pi_node.vision.watching.spotter import Blob, Sighting
from pi_node.vision.watching.trails import Trail

SWING_S, FOLLOW_THROUGH_S = 0.4, 0.15  # before and after the dice come loose, in which the arm is watched
LETTING_GO = 0.15  # of the picture's width: how far from the hand a die may first show
ROLLING_IN = 0.16  # and how far from the edge, if it was let go outside
PLAINLY_MORE = 1.6  # times the case for one side must be that for any other

SIDES: tuple[Side, ...] = ("left", "right", "top", "bottom")


class Arm(NamedTuple):
    """For each of the `SIDES`, in cells."""

    crosses: list[int]  # how much of that edge it covers
    reaches: list[int]  # how far from that edge it extends


def throwers_side(past: Past, trails: list[Trail]) -> Side | None:
    starts = [trail.start for trail in trails if trail.start]
    if not starts:
        return None
    began = float(np.median([trail.began for trail in trails if trail.start]))
    sightings = past.between(began - SWING_S, began + FOLLOW_THROUGH_S)
    arms = _arm_through(sightings, began, starts)
    return _side_of(arms) if arms else _side_rolled_in_from(past.latest, starts)


def _arm_through(sightings: list[Sighting], began: float, starts: list[Blob]) -> list[Arm]:
    """The arm that the dice came from, in each sighting that shows it. Other arms have no say."""
    if not sightings:
        return []
    hands = np.array([sighting.hand for sighting in sightings])
    swept = cv2.connectedComponents(hands.max(axis=0))[1]
    letting_go = hands[[sighting.now <= began for sighting in sightings]].any(axis=0)
    rows, columns = np.nonzero(letting_go)
    if not rows.size:
        return []
    row, column = np.mean([sightings[0].cell_of(start.x, start.y) for start in starts], axis=0)
    distances = np.hypot(rows - row, columns - column)
    nearest = int(distances.argmin())
    if distances[nearest] > LETTING_GO * max(swept.shape):
        return []
    hers = hands & (swept == swept[rows[nearest], columns[nearest]])
    return [_measured(hand) for hand in hers if hand.any()]


def _measured(hand: np.ndarray) -> Arm:
    rows, columns = hand.shape
    left, top, width, height = cv2.boundingRect(hand)
    edges = hand[:, 0], hand[:, -1], hand[0], hand[-1]
    return Arm([int(edge.sum()) for edge in edges], [left + width, columns - left, top + height, rows - top])


def _side_of(arms: list[Arm]) -> Side | None:
    """An arm crosses its own edge all the time, and moves in and out from there. In a corner it crosses two."""
    crosses, reaches = (np.array(figures) for figures in zip(*arms, strict=True))
    always = (crosses > 0).mean(axis=0)
    stroke = np.ptp(reaches, axis=0)
    return _plainly_best((always**2 * (stroke + 2)).tolist())


def _side_rolled_in_from(sighting: Sighting, starts: list[Blob]) -> Side | None:
    """With no arm in view, the edge beside which the dice first showed."""
    rows, columns = sighting.hand.shape
    row, column = np.mean([sighting.cell_of(start.x, start.y) for start in starts], axis=0).tolist()
    away = [column + 0.5, columns - column - 0.5, row + 0.5, rows - row - 0.5]
    if min(away) > ROLLING_IN * max(rows, columns):
        return None
    return _plainly_best([1 / cells for cells in away])


def _plainly_best(cases: list[float]) -> Side | None:
    (best, side), (next_best, _) = sorted(zip(cases, SIDES, strict=True), reverse=True)[:2]
    return side if best > PLAINLY_MORE * next_best else None
