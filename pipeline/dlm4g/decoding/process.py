"""The model, bound to one batch of candidates, in the form that a sampler takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from dlm4g import params
from dlm4g.diffusion.samplers import Prediction, Process
from dlm4g.model.denoiser import Denoiser, Memory


class Given(NamedTuple):
    """The process knows only the tokens `among`, and numbers them in that order."""

    memory: Memory
    content: Tensor | None  # [B, S], the positions that the blend attends to
    among: Tensor | slice
    banned: Tensor  # [B, tokens among], added to the logits
    lengths: Sequence[int]
    seeds: Sequence[int]


def process(model: Denoiser, given: Given, settings: params.Sample) -> Process:
    """A row's noise depends on its own seed alone."""
    device = given.banned.device
    mask = torch.arange(max(given.lengths), device=device) < torch.tensor(given.lengths, device=device)[:, None]
    generators = [np.random.default_rng(seed) for seed in given.seeds]
    table = model.embed(torch.arange(model.tokens.num_embeddings, device=device)[given.among])

    def noise() -> Tensor:
        drawn = np.zeros((*mask.shape, model.settings.latent), np.float32)
        for into, length, generator in zip(drawn, given.lengths, generators, strict=True):
            generator.standard_normal(out=into[:length], dtype=np.float32)
        return torch.from_numpy(drawn).to(device)

    def denoise(z: Tensor, t: Tensor, previous: Tensor | None) -> Prediction:
        decoded = model.decode(given.memory, z, t, mask, previous)
        logits = model.logits(decoded, given.among).add_(given.banned[:, None])
        attention = None if given.content is None else model.attention_on(given.content, given.memory, decoded)
        return Prediction(model.latents(decoded, logits, given.among), logits, attention)

    def denoise_unsettled(z: Tensor, t: Tensor, previous: Tensor | None) -> Prediction:
        """For settling, which reads the logits of open tokens and nothing else."""
        rows = (t * mask).any(1).nonzero()[:, 0]
        memory = given.memory if len(rows) == len(t) else given.memory.rows(rows)
        logits = model.logits(model.decode(memory, z[rows], t[rows], mask[rows]), given.among)
        logits += given.banned[rows, None]
        return Prediction(
            z,
            logits if len(rows) == len(t) else logits.new_zeros(len(t), *logits.shape[1:]).index_put_((rows,), logits),
        )

    lean = settings.sampler == "settling" and not model.settings.self_conditioning
    return Process(denoise_unsettled if lean else denoise, table.__getitem__, noise, mask)
