"""A sampler turns noise into tokens: B rows of L tokens, each a latent of size D, from a vocabulary of size V."""

import math
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from dlm4g import params
from dlm4g.diffusion.schedule import Schedule

UNSEEN_COST = 3.0  # in logits


class Prediction(NamedTuple):
    latents: Tensor  # [B, L, D], the estimate of z_0
    logits: Tensor  # [B, L, V]
    attention: Tensor | None = None  # [B, L], the w of the blend


class Process(NamedTuple):
    """A process is all that a sampler knows of the model."""

    denoise: Callable[[Tensor, Tensor, Tensor | None], Prediction]  # of z_t, times [B, L] and the last estimate
    embed: Callable[[Tensor], Tensor]
    noise: Callable[[], Tensor]  # fresh N(0, 1) draws [B, L, D]
    mask: Tensor  # [B, L], false past a row's length
    unseen: Tensor | None = None  # [V, V], true where training never had one token before the other; 0 goes with all


class Sample(NamedTuple):
    tokens: Tensor  # [B, L]
    log_probabilities: Tensor  # [B, L], of each token when it was chosen


def sample(process: Process, schedule: Schedule, settings: params.Sample) -> Sample:
    """Run the sampler that the settings name."""
    if settings.sampler == "settling":
        return settle(process, schedule.timesteps, settings.steps, settings.sure)
    return descend(process, schedule, settings)


def reverse_step(z: Tensor, z0: Tensor, level: Tensor, to: Tensor, eps: Tensor | None) -> Tensor:
    """Move from abar = `level` to abar' = `to` >= abar, both [B, L].

    With fresh noise `eps` this draws from the posterior q(z' | z, z_0), whose variance is
    sigma^2 = (1 - abar') / (1 - abar) (1 - abar / abar'). Without, it is DDIM's step, with sigma = 0:
    z' = sqrt(abar') z_0 + sqrt(1 - abar' - sigma^2) (z - sqrt(abar) z_0) / sqrt(1 - abar) + sigma eps
    """
    level, to = level[..., None], to[..., None]
    implied = (z - level.sqrt() * z0) / (1 - level).sqrt()
    if eps is None:
        return to.sqrt() * z0 + (1 - to).sqrt() * implied
    variance = (1 - to) / (1 - level) * (1 - level / to)
    return to.sqrt() * z0 + (1 - to - variance).clamp(min=0).sqrt() * implied + variance.sqrt() * eps


def descend(process: Process, schedule: Schedule, settings: params.Sample) -> Sample:
    """Sample ancestrally or by DDIM, over evenly spaced times from T down to 1."""
    times = torch.linspace(schedule.timesteps, 1, settings.steps).round().long().tolist()
    t = torch.full_like(process.mask, times[0], dtype=torch.long)
    z, level = process.noise(), schedule.level(t)
    prediction = process.denoise(z, t, None)
    for time in times[1:]:
        t = torch.full_like(t, time)
        if settings.blend:
            assert prediction.attention is not None
            to = torch.maximum(level, schedule.blend(time, prediction.attention))  # a token never grows noisier
        else:
            to = schedule.level(t)
        z0 = process.embed(prediction.logits.argmax(-1)) if settings.rounding else prediction.latents
        z = reverse_step(z, z0, level, to, process.noise() if settings.sampler == "ancestral" else None)
        level, prediction = to, process.denoise(z, t, prediction.latents)
    best = prediction.logits.log_softmax(-1).max(-1)
    return Sample(best.indices, best.values)


def settle(process: Process, timesteps: int, steps: int, sure: float = 1.0) -> Sample:
    """Decode by mask-predict: fix the most confident open tokens at each step.

    Fixed tokens go back into the model clean, and open ones as fresh noise.

    A token whose probability exceeds `sure` does not wait its turn, so an easy text takes fewer steps.
    """
    lengths = process.mask.sum(1, keepdim=True)
    tokens = torch.zeros_like(process.mask, dtype=torch.long)
    log_probabilities = torch.zeros_like(process.mask, dtype=torch.float)
    open_, previous = process.mask, None
    for step in range(1, steps + 1):
        prediction = _denoise_open(process, tokens, open_, timesteps, previous)
        logits, previous = prediction.logits, prediction.latents
        if process.unseen is not None:
            _steer(logits, tokens, open_, process.unseen)
        best = logits.log_softmax(-1).max(-1)
        confidence = best.values.masked_fill(~open_, -torch.inf)
        if process.unseen is not None:  # neighbours that are fixed at once cannot be steered, so the less sure waits
            confidence = confidence - 100 * (confidence < F.max_pool1d(confidence, 3, stride=1, padding=1))
        ranks = confidence.argsort(dim=-1, descending=True, stable=True).argsort(-1)
        due = (lengths * step + steps - 1) // steps - (lengths - open_.sum(1, keepdim=True))
        fixing = (ranks < due) | (confidence > math.log(sure))
        tokens = torch.where(fixing, best.indices, tokens)
        log_probabilities = torch.where(fixing, best.values, log_probabilities)
        open_ = open_ & ~fixing
        if not open_.any():
            break
    return Sample(tokens, log_probabilities)


def _steer(logits: Tensor, tokens: Tensor, open_: Tensor, unseen: Tensor) -> None:
    """Lower the logits of tokens that training never had beside their fixed neighbours. An open token is 0."""
    before, after = F.pad(tokens, (1, 0))[:, :-1], F.pad(tokens, (0, 1))[:, 1:]
    for neighbours, table in ((before, unseen), (after, unseen.T)):
        beside = open_ & (neighbours != 0)
        logits[beside] -= UNSEEN_COST * table[neighbours[beside]]


def recheck(process: Process, tokens: Tensor, timesteps: int, stride: int = 3) -> Tensor:
    """Return each token's log-probability [B, L] when every `stride`-th is noised again and the rest stay clean."""
    positions = torch.arange(tokens.size(1), device=tokens.device).expand_as(tokens)
    result = torch.zeros_like(tokens, dtype=torch.float)
    for offset in range(stride):
        open_ = positions % stride == offset
        logits = _denoise_open(process, tokens, open_, timesteps, None).logits
        result = torch.where(open_, logits.log_softmax(-1).gather(-1, tokens[..., None])[..., 0], result)
    return result


def _denoise_open(
    process: Process, tokens: Tensor, open_: Tensor, timesteps: int, previous: Tensor | None
) -> Prediction:
    z = torch.where(open_[..., None], process.noise(), process.embed(tokens))
    return process.denoise(z, open_ * timesteps, previous)
