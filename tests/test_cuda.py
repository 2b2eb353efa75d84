"""`make gpu` runs these. They skip where there is no CUDA device."""

import pytest
import torch
from helpers import tiny, untrained

from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.training.difficulty import next_schedule
from dlm4g.training.loop import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


@pytest.mark.parametrize("compiled", [False, True])
def test_cuda_trains_and_then_samples_as_the_cpu_does(pairs, compiled):
    p = tiny("device=cuda", "train.steps=600", "train.precision=auto", f"hardware.compile={compiled}")
    bundle, dataset, start = untrained(p, pairs)
    losses = train(p, bundle.model, dataset, bundle.schedule, start, 2).history.losses
    assert losses[-1][1] < losses[0][1] / 2
    bundle.schedule, _ = next_schedule(p, bundle.model, dataset, bundle.schedule)
    graphs = [example.graph for example in pairs[:40:2]]
    on_gpu, on_cpu = (Verbalizer(bundle, device).generate(graphs) for device in ("cuda", "cpu"))
    assert sum(a == b for a, b in zip(on_gpu, on_cpu, strict=True)) >= 18


def test_the_paper_method_in_bf16_compiled_and_accumulated_follows_plain_fp32(pairs):
    losses = []
    for changes in ((), ("train.precision=bf16", "hardware.compile=true", "hardware.accumulation=2")):
        p = tiny("device=cuda", "train.steps=100", "model.dropout=0", *changes, preset="paper-small")
        bundle, dataset, start = untrained(p, pairs)
        losses.append([loss for _, loss in train(p, bundle.model, dataset, bundle.schedule, start, 2).history.losses])
    assert losses[1] == pytest.approx(losses[0], rel=0.05)
