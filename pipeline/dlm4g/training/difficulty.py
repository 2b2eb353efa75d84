"""Measuring how hard each position is to denoise at each time, and deriving the next schedule from it."""

from typing import Any

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from dlm4g import params
from dlm4g.diffusion import reestimate
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.noising import draw_times
from dlm4g.diffusion.schedule import Schedule
from dlm4g.diffusion.vocabulary import UNKNOWN
from dlm4g.runtime import cluster
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.device import autocast, device
from dlm4g.training.dataset import Dataset
from dlm4g.training.objective import Noise, denoise

BATCH_SIZE = 64


@torch.no_grad()
def next_schedule(
    p: params.Params, model: Denoiser, dataset: Dataset, current: Schedule
) -> tuple[Schedule, dict[str, Any]]:
    """The new schedule, and what was measured: one pass over a fixed sample of units for each time of the grid.

    With noise per token the passes draw their times as training does, and a loss counts toward the grid time
    nearest to its token's own. Every process draws all of the noise and takes its share of the passes, so their
    number does not change the result.
    """
    settings, on = p.schedule, device(p.device)
    model.to(on).eval()
    schedule, times = current.to(on), reestimate.grid_times(current.timesteps, settings.grid)
    borders = torch.from_numpy((times[1:] + times[:-1]) / 2).to(on)
    sums, counts = np.zeros((2, p.encode.max_target, len(times)))
    attended = []
    measured_here = set(cluster.share(times.tolist()))
    torch.manual_seed(settings.seed)
    for units in progress(dataset.by_length(torch.randperm(len(dataset))[: settings.pairs], BATCH_SIZE), "difficulty"):
        batch = dataset.batch(units, p.encode).to(on)
        counted = batch.mask if settings.kind == "all" else batch.aligned
        with autocast(on, p.train.precision):
            memory = model.encode(batch.source)
            for time in times.tolist():
                t = torch.full_like(batch.target, time)
                if p.diffusion.noise != "shared":
                    t = draw_times(p.diffusion.noise, batch.target, schedule.timesteps)
                noise = Noise.at(t, p.model.latent, p.model.self_conditioning)
                if time not in measured_here:
                    continue
                errors, decoded = denoise(model, schedule, batch, memory, noise)
                noised = counted & (t > 0)
                cells = noised.nonzero()[:, 1].cpu().numpy(), torch.bucketize(t[noised], borders).cpu().numpy()
                np.add.at(sums, cells, errors[noised].cpu().numpy())
                np.add.at(counts, cells, 1)
                w = model.attention_on(batch.source[..., 0] >= UNKNOWN, memory, decoded)
                attended.append(torch.stack([batch.aligned, w])[:, batch.mask].cpu().numpy())
    sums, counts = np.sum(cluster.gather((sums, counts)), 0)
    if not counts.any():
        note("The sample holds no aligned token, so the schedule stays as it was.")
        return current, {}
    difficulty = reestimate.profiles(sums, counts)
    pooled = reestimate.pooled_profile(sums, counts)
    measured: dict[str, Any] = {"difficulty": list(zip(times.tolist(), pooled.tolist(), strict=True))}
    labels, attention = np.concatenate([part for parts in cluster.gather(attended) for part in parts], 1)
    if 0 < labels.sum() < len(labels):  # how well the blend's w tells aligned tokens from the others
        measured["attention_auc"] = roc_auc_score(labels, attention)
    return reestimate.reestimate(current, difficulty, times, settings.kind, settings.mapping), measured
