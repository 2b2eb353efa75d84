"""Training the teacher, and mixing its texts into the training set."""

from collections.abc import Sequence
from pathlib import Path

import torch

from dlm4g import cluster, params, resume
from dlm4g.diffusion.schedule import Schedule
from dlm4g.errors import Dlm4gError
from dlm4g.generation.request import Request
from dlm4g.model.device import autocast, device
from dlm4g.model.teacher import Teacher
from dlm4g.text.source import SourceEncoder
from dlm4g.training import lessons
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset
from dlm4g.training.loop import train

AT_ONCE = 128


def trained_teacher(p: params.Params, encoder: SourceEncoder, human: Dataset, kept: Path) -> tuple[Teacher, float]:
    """And the seconds that it took. It has the denoiser's sizes, but for its decoder layers and dropout."""
    settings = params.Train(rounds=1, **p.distil.model_dump(include={"steps", "batch_size", "learning_rate", "seed"}))
    torch.manual_seed(settings.seed)
    sizes = p.model.model_copy(update={"decoder_layers": p.distil.layers, "dropout": p.distil.dropout})
    teacher = Teacher(sizes, p.encode.max_target, len(encoder.vocabulary), encoder.features)
    unused, start = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target), Checkpoint(teacher.state_dict())
    end = train(p.model_copy(update={"train": settings}), teacher, human, unused, start, 1, kept)
    return teacher, end.history.seconds


def taught(p: params.Params, teacher: Teacher, asked: Sequence[Request], encoder: SourceEncoder, kept: Path) -> Dataset:
    """A unit for each request that the teacher has a sound text for."""

    def work(chunk: list[Request]) -> list[Sequence[int]]:
        with autocast(device(p.device)):
            return lessons.answers(teacher, chunk, encoder.vocabulary)

    own, folder = cluster.share(asked), kept / f"{cluster.rank()}-of-{cluster.size()}"
    texts = cluster.whole(list(resume.in_chunks(own, len(own), AT_ONCE, work, folder, "the teacher writes")))
    if not any(texts):
        raise Dlm4gError("the teacher wrote no sound text; raise distil.steps, or set it to 0")
    return Dataset.of(lessons.row(request, text) for request, text in zip(asked, texts, strict=True) if text)


def mixed(human: Dataset, written: Dataset, human_share: float, kept: Path) -> Dataset:
    """Every human unit, and the teacher's as often as leaves the human ones about their share."""
    times = max(1, round(len(human) * (1 / human_share - 1) / len(written)))
    return Dataset.joined([human, *[written] * times], kept)
