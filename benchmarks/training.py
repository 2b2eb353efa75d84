"""Training speed of a preset, beside the same model in plain eager fp32: tokens a second and share of the peak."""

import time
from collections.abc import Callable
from itertools import count
from statistics import fmean
from typing import Annotated

import torch
import typer
from torch.utils.flop_counter import FlopCounterMode

from dlm4g import methods, params
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.schedule import Schedule
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.methods.corpus.source import CorpusEncoder
from dlm4g.params import presets
from dlm4g.runtime.console import guarded
from dlm4g.runtime.device import autocast, device
from dlm4g.training.dataset import Dataset
from dlm4g.training.loop import LOADERS
from dlm4g.training.objective import Noise, loss
from dlm4g.training.step import Stepper

# Dense bf16 TFLOP/s from the makers' data sheets; the first name that matches counts.
PEAKS = {"H100 PCIe": 756, "H100 NVL": 835, "H100": 989, "H200 NVL": 835, "H200": 989, "A100": 312}
WARM_UP = 8  # steps, enough to meet both branches of self-conditioning


def units(p: params.Params, encoder: CorpusEncoder) -> Dataset:
    """Random units of full length. Real sources are shorter, and their padding costs as much."""
    rows, (long, wide) = 8 * p.train.batch_size, (p.encode.max_source, p.encode.max_target)
    source = torch.randint(1, encoder.shape.features, (rows * long, 1 + len(encoder.offsets)))
    source[:, 0], target = (torch.randint(1, len(encoder.vocabulary), (rows * length,)) for length in (long, wide))
    starts = torch.arange(rows + 1)
    return Dataset(source, starts * long, target, target % 2 == 0, starts * wide)


def flops(p: params.Params, model: Denoiser, schedule: Schedule, dataset: Dataset) -> float:
    """Of an average step's matrix products, counted on one row."""
    row, counts = dataset.batch(torch.arange(1), p.encode), []
    for twice in {False, p.model.self_conditioning}:
        with FlopCounterMode(display=False) as counter:
            loss(model, schedule, row, Noise.draw(p, row)._replace(twice=twice), row.mask).backward()
        counts.append(counter.get_total_flops())
    return fmean(counts) * p.train.batch_size


def seconds(work: Callable[[], torch.Tensor], warm_up: int, times: int) -> float:
    """Reading the last result waits for the device."""
    [work() for _ in range(warm_up)][-1].item()
    began = time.perf_counter()
    [work() for _ in range(times)][-1].item()
    return (time.perf_counter() - began) / times


def step_seconds(p: params.Params, model: Denoiser, schedule: Schedule, dataset: Dataset, steps: int) -> float:
    take, numbers = Stepper(p, model, schedule), count()
    batches = dataset.batches(p, range(WARM_UP + steps), LOADERS * (take.on.type == "cuda"))
    return seconds(lambda: take(next(numbers), next(batches)), WARM_UP, steps)


def peak(on: torch.device) -> tuple[float, str]:
    name = torch.cuda.get_device_name() if on.type == "cuda" else f"{torch.get_num_threads()} CPU threads"
    if known := next((value for model, value in PEAKS.items() if model in name), None):
        return known * 1e12, f"{name}: {known} TFLOP/s in bf16, by its data sheet"
    size = 8192 if on.type == "cuda" else 2048
    matrix = torch.randn(size, size, device=on)
    with autocast(on):
        best = 2 * size**3 / seconds(lambda: (matrix @ matrix)[0, 0], 2, 10)
    return best, f"{name}: {best / 1e12:.3g} TFLOP/s, measured on one large matrix product"


def main(
    preset: str = "paper-63m",
    device_: Annotated[str, typer.Option("--device")] = "auto",
    steps: int = 100,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE")] = None,
) -> None:
    chosen = [*(settings or []), f"device={device_}"]
    tuned = presets.resolve(presets.read(preset), chosen)
    plain = presets.resolve(presets.read(preset), [*chosen, "train.precision=fp32", "hardware.compile=false"])
    method = methods.of(tuned)
    vocabulary = Vocabulary(
        [str(n) for n in range(30_519)], True, tuned.encode.max_triples if method.copies_names else 0
    )
    encoder = method.encoder({"vocabulary": vocabulary.record()})
    assert isinstance(encoder, CorpusEncoder)
    model, dataset = Denoiser(tuned, encoder.shape), units(tuned, encoder)
    schedule = Schedule.baseline(tuned.diffusion.timesteps, tuned.encode.max_target)
    work, (best, described) = flops(tuned, model, schedule, dataset), peak(device(device_))
    tokens = tuned.train.batch_size * (tuned.encode.max_source + tuned.encode.max_target)
    print(f"{preset}, {sum(map(torch.numel, model.parameters())):,} parameters, on {described}")
    times = {}
    for name, p in (("eager fp32", plain), ("as configured", tuned)):
        times[name] = taken = step_seconds(p, model, schedule, dataset, steps)
        print(f"{name:14}{tokens / taken:12,.0f} source and target tokens a second{work / taken / best:8.1%} of peak")
    print(f"As configured it is {times['eager fp32'] / times['as configured']:.2f} times as fast.")


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
