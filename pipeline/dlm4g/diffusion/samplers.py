"""A sampler turns noise into tokens: B rows of L tokens, each a latent of size D, from a vocabulary of size V.

The samplers work on NumPy arrays, so one loop serves whatever runs the network.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy import ndarray as Array

from dlm4g import params

UNSEEN_COST = 3.0  # in logits


class Query(NamedTuple):
    """A query is what the denoiser is shown in one pass."""

    z: Array  # [B, L, D], the latents z_t
    t: Array  # [B, L], each token's time
    previous: Array | None = None  # [B, L, D], the estimate of the pass before, for self-conditioning
    bias: Array | None = None  # [B, L, V], added to the logits
    asked: Array | None = None  # [B, L], tokens whose log-probabilities are wanted
    guess: bool = True  # whether tokens are wanted at all, which can cost more than the estimate of z_0


class Prediction(NamedTuple):
    """A prediction holds no logits, which would be too many to fetch from a GPU at every step."""

    tokens: Array  # [B, L], the likeliest
    log_probabilities: Array  # [B, L], of those tokens
    of_asked: Array  # [B, L], the log-probabilities of the tokens that were asked about
    latents: Array  # [B, L, D], the estimate of z_0
    attention: Array  # [B, L], the w of the blend


class Process(NamedTuple):
    """A process is all that a sampler knows of the model."""

    denoise: Callable[[Query], Prediction]
    table: Array  # [V, D], the embedding g
    noise: Callable[[], Array]  # fresh N(0, 1) draws [B, L, D]
    mask: Array  # [B, L], false past a row's length
    unseen: Array | None = None  # [V, V], true where training never had one token before the other; 0 goes with all


class Levels(NamedTuple):
    """The levels abar that sampling follows. There is no alignment then, so no token counts as aligned."""

    usual: Array  # [positions, T + 1]
    anchor: Array  # [T + 1], the mean of the learned levels

    @classmethod
    def of(cls, kind: str, base: Array, learned: Array) -> "Levels":
        """Take the levels of a schedule, whose `kind` says which tokens follow the learned ones."""
        return cls(learned if kind == "all" else np.broadcast_to(base, learned.shape), learned.mean(0))

    @property
    def timesteps(self) -> int:
        return len(self.anchor) - 1

    def blend(self, t: int, w: Array) -> Array:
        """Mix the baseline and the anchor by each token's weight w [B, L]: (1 - w) abar_t^base + w abar_t^anchor."""
        return (1 - w) * self.usual[: w.shape[-1], t] + w * self.anchor[t]


class Sample(NamedTuple):
    tokens: Array  # [B, L]
    log_probabilities: Array  # [B, L], of each token when it was chosen


def sample(process: Process, levels: Levels, settings: params.Sample) -> Sample:
    """Run the sampler that the settings name."""
    if settings.sampler == "settling":
        return settle(process, levels.timesteps, settings.steps, settings.sure, quick=settings.pace == "quick")
    if settings.sampler == "euler":
        return flow(process, levels.timesteps, settings.steps)
    return descend(process, levels, settings)


def reverse_step(z: Array, z0: Array, level: Array, to: Array, eps: Array | None) -> Array:
    """Move from abar = `level` to abar' = `to` >= abar, both [B, L].

    With fresh noise `eps` this draws from the posterior q(z' | z, z_0), whose variance is
    sigma^2 = (1 - abar') / (1 - abar) (1 - abar / abar'). Without, it is DDIM's step, with sigma = 0:
    z' = sqrt(abar') z_0 + sqrt(1 - abar' - sigma^2) (z - sqrt(abar) z_0) / sqrt(1 - abar) + sigma eps
    """
    level, to = level[..., None], to[..., None]
    implied = (z - np.sqrt(level) * z0) / np.sqrt(1 - level)
    if eps is None:
        return np.sqrt(to) * z0 + np.sqrt(1 - to) * implied
    variance = (1 - to) / (1 - level) * (1 - level / to)
    return np.sqrt(to) * z0 + np.sqrt((1 - to - variance).clip(min=0)) * implied + np.sqrt(variance) * eps


def descend(process: Process, levels: Levels, settings: params.Sample) -> Sample:
    """Sample ancestrally or by DDIM, over evenly spaced times from T down to 1."""
    first, *times = np.linspace(levels.timesteps, 1, settings.steps).round().astype(int).tolist()
    shape = process.mask.shape
    z, level = process.noise(), levels.usual[: shape[1], first]
    prediction = process.denoise(Query(z, np.full(shape, first), guess=settings.rounding or not times))
    for time in times:
        to = levels.usual[: shape[1], time]
        if settings.blend:
            to = np.maximum(level, levels.blend(time, prediction.attention))  # a token never grows noisier
        z0 = process.table[prediction.tokens] if settings.rounding else prediction.latents
        z = reverse_step(z, z0, level, to, process.noise() if settings.sampler == "ancestral" else None)
        query = Query(z, np.full(shape, time), prediction.latents, guess=settings.rounding or time == times[-1])
        level, prediction = to, process.denoise(query)
    return Sample(prediction.tokens, prediction.log_probabilities)


def flow(process: Process, timesteps: int, steps: int) -> Sample:
    """Follow the straight path by Euler's method, in equal steps from T to 0. The last one ends on its estimate.

    The velocity at time t is (z_0 - z) / t, so a step to t' is z' = z_0 + (t' / t) (z - z_0).
    """
    times = np.linspace(timesteps, 0, steps + 1).round().astype(int).tolist()
    z, previous = process.noise(), None
    for time, to in pairwise(times):
        prediction = process.denoise(Query(z, np.full(process.mask.shape, time), previous, guess=to == 0))
        previous = prediction.latents
        z = previous + to / time * (z - previous)
    return Sample(prediction.tokens, prediction.log_probabilities)


def settle(
    process: Process, timesteps: int, steps: int, sure: float = 1.0, kept: Array | None = None, quick: bool = False
) -> Sample:
    """Decode by mask-predict: fix the most confident open tokens at each step.

    Fixed tokens go back into the model clean, and open ones as fresh noise. Those of `kept` [B, L] that are not 0
    are fixed from the start.

    A token whose probability exceeds `sure` does not wait its turn, so an easy text takes fewer steps. If
    `quick`, such tokens do not count toward a later step's share, so no step is spent waiting.
    """
    tokens = np.zeros(process.mask.shape, np.int64) if kept is None else kept
    log_probabilities = np.zeros(process.mask.shape, np.float32)
    open_, previous = process.mask & (tokens == 0), None
    at_first = open_.sum(1, keepdims=True)
    for step in range(1, steps + 1):
        if not open_.any():
            break
        bias = None if process.unseen is None else _steering(tokens, open_, process.unseen)
        best = process.denoise(_noised(process, tokens, open_, timesteps)._replace(previous=previous, bias=bias))
        confidence, previous = np.where(open_, best.log_probabilities, -np.inf), best.latents
        if process.unseen is not None:  # neighbours that are fixed at once cannot be steered, so the less sure waits
            confidence = confidence - 100 * (confidence < np.maximum(*_beside(confidence, -np.inf)))
        ranks = (-confidence).argsort(-1, kind="stable").argsort(-1)
        due = -(-at_first // steps) if quick else -(-at_first * step // steps) - at_first + open_.sum(1, keepdims=True)
        fixing = open_ & ((ranks < due) | (confidence > math.log(sure)))
        tokens = np.where(fixing, best.tokens, tokens)
        log_probabilities = np.where(fixing, best.log_probabilities, log_probabilities)
        open_ = open_ & ~fixing
    return Sample(tokens, log_probabilities)


def recheck(process: Process, tokens: Array, timesteps: int, stride: int = 3) -> Array:
    """Return each token's log-probability [B, L] when every `stride`-th is noised again and the rest stay clean."""
    positions = np.broadcast_to(np.arange(tokens.shape[1]), tokens.shape)
    result = np.zeros(tokens.shape, np.float32)
    for offset in range(stride):
        open_ = positions % stride == offset
        found = process.denoise(_noised(process, tokens, open_, timesteps)._replace(asked=tokens))
        result = np.where(open_, found.of_asked, result)
    return result


def _noised(process: Process, tokens: Array, open_: Array, timesteps: int) -> Query:
    return Query(np.where(open_[..., None], process.noise(), process.table[tokens]), open_ * timesteps)


def _steering(tokens: Array, open_: Array, unseen: Array) -> Array:
    """Return a bias against tokens that training never had beside their fixed neighbours. An open token is 0."""
    bias = np.zeros((*tokens.shape, len(unseen)), np.float32)
    for neighbours, table in zip(_beside(tokens, 0), (unseen, unseen.T), strict=True):
        beside = open_ & (neighbours != 0)
        bias[beside] -= np.float32(UNSEEN_COST) * table[neighbours[beside]]
    return bias


def _beside(values: Array, edge: float) -> tuple[Array, Array]:
    """Return what stands before each of `values` [B, L], and what stands after it."""
    padded = np.pad(values, ((0, 0), (1, 1)), constant_values=edge)
    return padded[:, :-2], padded[:, 2:]
