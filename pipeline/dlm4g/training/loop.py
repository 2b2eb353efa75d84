"""One round of training."""

import math
import time
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from dlm4g import params
from dlm4g.console import note, progress
from dlm4g.diffusion.schedule import Schedule
from dlm4g.errors import Dlm4gError
from dlm4g.model.denoiser import Denoiser
from dlm4g.model.device import autocast, device
from dlm4g.training.checkpoint import Checkpoint, optimizer_state, restore_optimizer
from dlm4g.training.dataset import Dataset
from dlm4g.training.objective import loss

LOG_EVERY = 50


def learning_rate(step: int, settings: params.Train) -> float:
    """For step 0, 1, ...: a linear warm-up, and a linear decay to 0 over the last `decay_share` of the rest."""
    warm = (step + 1) / max(1, settings.warmup_steps)
    decay = (settings.steps - step) / max(1, settings.decay_share * (settings.steps - settings.warmup_steps))
    return settings.learning_rate * min(warm, 1, decay)


def train(
    p: params.Params,
    model: Denoiser,
    dataset: Dataset,
    schedule: Schedule,
    start: Checkpoint,
    round_: int,
    resume: Path | None = None,
    write_dev: Callable[[], list[str]] | None = None,
) -> Checkpoint:
    """Train `model` from `start` to the end of a round. The file `resume` keeps the work done, for after a kill."""
    settings, on = p.train, device(p.device)
    if resume and resume.exists():
        start = Checkpoint.load(resume)
        note(f"Resuming at step {start.history.step}.")
    model.load_state_dict(start.weights)
    model.to(on).train()
    schedule, precision = schedule.to(on), autocast(on, settings.precision)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True)
    restore_optimizer(optimizer, start.optimizer)
    history, began = deepcopy(start.history), time.monotonic()
    steps = range(history.step, settings.steps * round_ // settings.rounds)

    def checkpoint() -> Checkpoint:
        history.seconds = start.history.seconds + time.monotonic() - began
        return Checkpoint(model.state_dict(), optimizer_state(optimizer), history)

    name = f"round {round_} of {settings.rounds}"
    with progress(steps, name, initial=history.step, total=settings.steps) as bar:
        for step, units in zip(bar, dataset.order(settings.batch_size, settings.seed, steps.start), strict=False):
            torch.manual_seed(int(np.random.SeedSequence([settings.seed, step]).generate_state(1)[0]))
            optimizer.param_groups[0]["lr"] = learning_rate(step, settings)
            with precision:
                value = loss(model, schedule, dataset.batch(units, p.encode).to(on), p.diffusion.noise)
            optimizer.zero_grad()
            value.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            history.step = step + 1
            history.recent.append(value.item())
            if not math.isfinite(history.recent[-1]):
                raise Dlm4gError(f"the loss is not finite at step {history.step}; lower train.learning_rate")
            last = history.step == settings.steps
            if history.step % LOG_EVERY == 0 or last:
                history.losses.append((history.step, fmean(history.recent)))
                history.recent.clear()
                bar.set_postfix(loss=f"{history.losses[-1][1]:.3f}", refresh=False)
            if write_dev and (history.step % settings.dev_every == 0 or last):
                model.eval()
                history.dev.append({"step": history.step, "texts": write_dev()})
                model.train()
            if resume and history.step % settings.save_every == 0:
                checkpoint().save(resume)
    model.eval()
    return checkpoint()
