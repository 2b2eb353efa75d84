"""The schedule is re-estimated so that measured difficulty rises evenly along it. G is the number of grid times."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.isotonic import isotonic_regression

from dlm4g.diffusion.schedule import MARGIN, Schedule

Array = NDArray[np.float64]

PRIOR_TOKENS = 20  # a position's mean at one time counts as much as the pooled mean once it rests on this many tokens
JITTER = 1e-9

MAPPINGS: dict[str, Callable[[Array], Array]] = {
    "linear": lambda u: u,
    "polynomial": lambda u: u**2,
    "exponential": lambda u: np.expm1(3 * u) / np.expm1(3),
    "cosine": lambda u: (1 - np.cos(np.pi * u)) / 2,
}


def grid_times(timesteps: int, size: int) -> NDArray[np.int64]:
    """Return the `size` evenly spaced times, from 1 to T, at which difficulty is measured."""
    return np.linspace(1, timesteps, size).round().astype(np.int64)


def pooled_profile(sums: Array, counts: Array) -> Array:
    """Return the mean loss at each time over all positions, [G]. A time that no token met is interpolated."""
    total, met = counts.sum(0), np.flatnonzero(counts.sum(0))
    return np.interp(np.arange(len(total)), met, sums.sum(0)[met] / total[met])


def profiles(sums: Array, counts: Array) -> Array:
    """Return the difficulty l_t^i of each position at each time, [L, G], from summed losses and token counts.

    A position with few measured tokens shrinks toward the pooled profile.
    """
    return (sums + PRIOR_TOKENS * pooled_profile(sums, counts)) / (counts + PRIOR_TOKENS)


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


def reestimate(current: Schedule, difficulty: Array, times: NDArray[np.int64], kind: str, mapping: str) -> Schedule:
    """Return the next schedule, from the `difficulty` [L, G] that was measured under the current one."""
    if kind == "sqrt":
        return Schedule.baseline(current.timesteps, len(current.learned))
    rows = zip(difficulty, current.learned.double().cpu().numpy(), strict=True)
    learned = np.stack([even_levels(profile, times, levels, mapping) for profile, levels in rows])
    return Schedule(kind, current.base.cpu(), torch.from_numpy(learned).float())
