"""Fits the odds to lessons. Most clues may pull only one way, so play beyond what was simulated gets a sane answer."""

import random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from pi_node.vision.watching.clues import Clues
from pi_node.vision.watching.odds import Odds, scaled
from training.odds.drill import Lesson

NETWORKS, UNITS = 4, 8  # several are fitted and averaged, which evens out their quirks
STEPS, BATCH, RATE = 3000, 1024, 0.02
DECAY = 2e-5  # the cost of large weights
JITTER = 0.06  # added to the scaled clues, so that no verdict hangs on the simulator's exact timing
STAYING = 0.2  # the share of throws that are taught with a hand that has not left, as the simulator's always does

FOR, AGAINST, EITHER = 1, -1, 0  # what more of a clue may say of a throw


class Role(NamedTuple):
    pull: int
    limit: float = 1


ROLES = {
    "share_moved": Role(FOR),
    "moved_s": Role(FOR, 0.6),
    "clear_s": Role(FOR, 0.6),
    "longest_clear_s": Role(FOR, 0.6),
    "glimpsed_s": Role(FOR, 0.6),
    "rolled": Role(FOR, 8),
    "furthest_rolled": Role(FOR, 8),
    "lead": Role(FOR, 6),
    "turned": Role(FOR),
    "pushed": Role(AGAINST, 5),
    "dwelt_s": Role(AGAINST, 1.2),
    "shortest_dwelt_s": Role(AGAINST, 1.2),
    "shown_apart_s": Role(AGAINST),
    "struck_s": Role(FOR, 0.4),
    "old_faces": Role(AGAINST, 3),
    "new_faces": Role(FOR, 3),
    "share_sure": Role(FOR),
    "all_targets": Role(AGAINST),
    "several": Role(EITHER),
    "too_few": Role(EITHER),
    "too_many": Role(EITHER),
    "left_lying": Role(AGAINST, 2),
    "scatter": Role(FOR, 7),
    "least_gap": Role(FOR, 4),
    "from_old_places": Role(FOR, 4),
    "beyond_reach": Role(FOR, 4),
    "furthest_beyond": Role(FOR, 4),
    "nothing_taken": Role(AGAINST),
    "taken_later": Role(AGAINST, 2),
    "in_hand_s": Role(FOR),
    "longest_in_hand_s": Role(FOR, 1.5),
    "bare_s": Role(FOR),
    "stayed_in": Role(AGAINST, 0.4),
    "wind_up": Role(FOR, 0.15),
    "thrust": Role(FOR, 0.15),
    "hand_before": Role(EITHER, 0.35),
    "hand_then": Role(EITHER),
    "hand_since": Role(AGAINST),
    "hand_now": Role(AGAINST),
    "shown_s": Role(EITHER),
    "carried_off": Role(FOR),
    "flown_s": Role(FOR, 0.5),
    "rest_s": Role(EITHER, 0.3),
    "frame_s": Role(EITHER, 0.14),
}


def fitted(lessons: list[Lesson], seed: int) -> Odds:
    torch.manual_seed(seed)
    limits = {name: role.limit for name, role in ROLES.items()}
    chance = random.Random(seed)
    varied = [_with_any_leaving(lesson, chance) for lesson in lessons]
    figures = np.array([[each[name] for name in ROLES] for each in varied])
    clues = torch.tensor(scaled(figures, np.array([*limits.values()])), dtype=torch.float32)
    thrown = torch.tensor([lesson.thrown for lesson in lessons], dtype=torch.float32)
    weights, biases, votes, priors = _networks(clues, thrown)
    return Odds(
        limits=limits,
        weights=_rounded(weights.flatten(0, 1)),
        biases=_rounded(biases.flatten()),
        votes=_rounded(votes.flatten() / NETWORKS),
        prior=round(priors.mean().item(), 3),
    )


def _with_any_leaving(lesson: Lesson, chance: random.Random) -> Clues:
    if not (lesson.thrown and chance.random() < STAYING):
        return lesson.clues
    still_there = chance.uniform(0.4, 1)
    return lesson.clues | {name: max(lesson.clues[name], still_there) for name in ("hand_since", "hand_now")}


def _networks(clues: Tensor, thrown: Tensor) -> list[Tensor]:
    """The weights, biases, votes and priors, each with the networks along its first axis."""
    pulls = torch.tensor([role.pull for role in ROLES.values()])
    weights, biases = 0.2 * torch.randn(NETWORKS, UNITS, len(ROLES)), 0.5 * torch.randn(NETWORKS, UNITS)
    votes, priors = torch.ones(NETWORKS, UNITS), torch.zeros(NETWORKS)
    parts = [part.requires_grad_() for part in (weights, biases, votes, priors)]
    optimiser = torch.optim.Adam(parts)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = RATE * (1 - step / STEPS)
        chosen = torch.randint(len(clues), (BATCH,))
        batch = clues[chosen] + JITTER * torch.randn(BATCH, len(ROLES))
        units = torch.tanh(torch.einsum("bc,nuc->bnu", batch, weights) + biases)
        log_odds = (units * votes).sum(2) + priors
        missed = functional.binary_cross_entropy_with_logits(log_odds, thrown[chosen, None].expand_as(log_odds))
        optimiser.zero_grad()
        (missed + DECAY * (weights.square().sum() + votes.square().sum()) / NETWORKS).backward()
        optimiser.step()
        with torch.no_grad():
            weights[weights * pulls < 0] = 0
            votes.clamp_(min=0)
    return [part.detach() for part in parts]


def _rounded(figures: Tensor) -> list[Any]:
    return list(figures.double().round(decimals=3).tolist())
