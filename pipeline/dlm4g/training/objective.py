"""The loss: noising a batch, denoising it, and weighing the errors."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from dlm4g.diffusion.noising import add_noise, draw_times
from dlm4g.diffusion.schedule import Schedule
from dlm4g.model.denoiser import Decoded, Denoiser, Memory
from dlm4g.training.dataset import Batch

CLEAN_WEIGHT = 0.05  # a token at t = 0 need only be copied
LENGTH_WEIGHT = 0.1


class Denoised(NamedTuple):
    errors: Tensor  # [B, L], each token's cross-entropy or squared error: its difficulty
    decoded: Decoded


def denoise(model: Denoiser, schedule: Schedule, batch: Batch, memory: Memory, t: Tensor, twice: bool) -> Denoised:
    """Noise the targets to times `t` [B, L] and recover them; if `twice`, conditioned on a first estimate."""
    z0 = model.embed(batch.target)
    z = add_noise(z0, schedule.level(t, batch.aligned), torch.randn_like(z0))
    previous = None
    if twice:
        # Casts that autocast cached here would carry no gradient into the pass below.
        with torch.no_grad():
            previous = model.latents(model.decode(memory, z, t, batch.mask))
        torch.clear_autocast_cache()
    decoded = model.decode(memory, z, t, batch.mask, previous)
    if model.predicts_tokens:
        return Denoised(_cross_entropy(model.logits(decoded), batch.target), decoded)
    return Denoised((model.latents(decoded) - z0).square().mean(-1), decoded)


def loss(model: Denoiser, schedule: Schedule, batch: Batch, noise: str) -> Tensor:
    """With the squared error, the paper's three terms: z_0 is g(S), so consistency is denoising at t = 1."""
    memory = model.encode(batch.source)
    t = draw_times(noise, batch.target, schedule.timesteps)
    twice = model.settings.self_conditioning and bool(torch.rand(()) < 0.5)
    errors = denoise(model, schedule, batch, memory, t, twice).errors * torch.where(t == 0, CLEAN_WEIGHT, 1.0)
    if not model.predicts_tokens:
        errors = errors + _cross_entropy(model.rounding(model.embed(batch.target)), batch.target)
    total = (errors * batch.mask).sum() / batch.mask.sum()
    if (lengths := model.length_logits(memory)) is not None:
        total = total + LENGTH_WEIGHT * F.cross_entropy(lengths, batch.mask.sum(1))
    return total


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    return F.cross_entropy(logits.flatten(0, 1), target.flatten(), reduction="none").view_as(target)
