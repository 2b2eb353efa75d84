"""The schedule is re-estimated so that measured difficulty rises evenly along it. G is the number of grid times."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.isotonic import isotonic_regression

from dlm4g.diffusion.schedule import MARGIN, Schedule

Array = NDArray[np.float64]

TOLERANCE = 0.002  # the standard error that a profile may have at any time, as a share of its whole rise
FEWEST_TOKENS = 100  # fewer would not show how much they vary
JITTER = 1e-9
UNIFORM_SHARE = 0.001  # of the chances, so that no time goes untrained

MAPPINGS: dict[str, Callable[[Array], Array]] = {
    "linear": lambda u: u,
    "polynomial": lambda u: u**2,
    "exponential": lambda u: np.expm1(3 * u) / np.expm1(3),
    "cosine": lambda u: (1 - np.cos(np.pi * u)) / 2,
}


def grid_times(timesteps: int, size: int) -> NDArray[np.int64]:
    """Return the `size` evenly spaced times, from 1 to T, at which difficulty is measured."""
    return np.linspace(1, timesteps, size).round().astype(np.int64)


def profiles(positions: NDArray[np.int64], losses: Array, length: int) -> Array:
    """Return the difficulty l_t^i of each position at each time, [L, G], from tokens' `positions` and `losses` [N, G].

    A position with too few tokens for a sure profile is pooled with the nearest ones, until together they have enough.
    """
    sums, counts = np.zeros((length, losses.shape[1])), np.bincount(positions, minlength=length)
    np.add.at(sums, positions, losses)
    own = sums / counts.clip(min=1)[:, None]
    needed = _tokens_needed(losses - own[positions], losses.mean(0))
    weights = np.stack([_pooled_with(position, counts, needed) for position in range(length)])
    return weights @ sums / (weights @ counts)[:, None]


def _pooled_with(position: int, counts: NDArray[np.int64], needed: float) -> Array:
    """Return how much each position's tokens count toward this one's profile: the nearest fully, the last in part."""
    distances = np.abs(np.arange(len(counts)) - position)
    at_distance = np.bincount(distances, counts)
    lacking = needed - (at_distance.cumsum() - at_distance)
    return (lacking / at_distance.clip(min=1)).clip(0, 1)[distances]


def _tokens_needed(deviations: Array, pooled: Array) -> float:
    """Return how many tokens it takes to know the shape of a profile within TOLERANCE.

    `deviations` [N, G] are the tokens' losses less their position's mean. Shifting or scaling a profile changes no
    schedule, so the part of a deviation that only does so is no error.
    """
    if not (rise := np.ptp(pooled)):
        return FEWEST_TOKENS
    shape = (pooled - pooled.min()) / rise
    errors = deviations - (1 - shape) * deviations[:, :1] - shape * deviations[:, -1:]
    return max(FEWEST_TOKENS, float(errors.var(0).max() / (TOLERANCE * rise) ** 2))


def even_levels(profile: Array, times: NDArray[np.int64], levels: Array, mapping: str) -> Array:
    """Return new levels [T + 1] for a position whose `profile` [G] was measured at `times` under `levels` [T + 1].

    Psi maps a difficulty to the time at which it was met, and so to the level that was in force there.
    Reading that level from the whole schedule, not from a chord between grid points, makes a linear profile
    an exact fixed point on a grid of any size.
    """
    rising = isotonic_regression(profile - profile.min())
    rising = rising + JITTER * (rising[-1] or 1) * times
    wanted = np.linspace(rising[0], rising[-1], len(levels) - 1)
    segment = (np.searchsorted(rising, wanted, side="right") - 1).clip(0, len(times) - 2)
    u = ((wanted - rising[segment]) / np.diff(rising)[segment]).clip(0, 1)
    met_at = times[segment] + MAPPINGS[mapping](u) * np.diff(times)[segment]
    mapped = np.interp(met_at, np.arange(len(levels)), levels).clip(MARGIN, 1 - MARGIN)
    return np.concatenate([[1.0], isotonic_regression(mapped, increasing=False)])


def chances(losses: Array, times: NDArray[np.int64], timesteps: int) -> torch.Tensor:
    """Return how often to train at each time [T + 1]: as the root mean square of the texts' `losses` [N, G] there."""
    sizes = np.interp(np.arange(1, timesteps + 1), times, np.sqrt(np.square(losses).mean(0)))
    return torch.tensor([0, *(1 - UNIFORM_SHARE) * sizes / sizes.sum() + UNIFORM_SHARE / timesteps]).float()


def reestimate(current: Schedule, difficulty: Array, times: NDArray[np.int64], kind: str, mapping: str) -> Schedule:
    """Return the next schedule, from the `difficulty` [L, G] that was measured under the current one."""
    if kind == "sqrt":
        return Schedule.baseline(current.timesteps, len(current.learned))
    rows = zip(difficulty, current.learned.double().cpu().numpy(), strict=True)
    learned = np.stack([even_levels(profile, times, levels, mapping) for profile, levels in rows])
    return Schedule(kind, current.base.cpu(), torch.from_numpy(learned).float())
