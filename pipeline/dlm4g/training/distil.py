"""Training the teacher, and mixing its texts into the training set."""

from collections.abc import Sequence
from pathlib import Path

import torch

from dlm4g import params
from dlm4g.diffusion.schedule import Schedule
from dlm4g.encoding.request import Request
from dlm4g.encoding.source import SourceEncoder
from dlm4g.errors import Dlm4gError
from dlm4g.model.teacher import Teacher
from dlm4g.runtime import cluster, resume
from dlm4g.runtime.device import autocast, device
from dlm4g.training import lessons
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset
from dlm4g.training.loop import train

AT_ONCE = 128


def trained_teacher(p: params.Params, encoder: SourceEncoder, human: Dataset, kept: Path) -> tuple[Teacher, float]:
    """Train the teacher, and return it with the seconds that training took.

    It has the denoiser's sizes and precision, but its own decoder layers and dropout.
    """
    chosen = p.distil.model_dump(include={"steps", "batch_size", "learning_rate", "seed"})
    settings = params.Train(rounds=1, precision=p.train.precision, **chosen)
    torch.manual_seed(settings.seed)
    sizes = p.model.model_copy(update={"decoder_layers": p.distil.layers, "dropout": p.distil.dropout})
    teacher = Teacher(sizes, p.encode.max_target, len(encoder.vocabulary), encoder.features)
    unused, start = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target), Checkpoint(teacher.state_dict())
    end = train(p.model_copy(update={"train": settings}), teacher, human, unused, start, 1, kept)
    return teacher, end.history.seconds


def taught(p: params.Params, teacher: Teacher, asked: Sequence[Request], encoder: SourceEncoder, kept: Path) -> Dataset:
    """A unit for each request that the teacher has a sound text for."""

    def work(chunk: list[Request]) -> list[Sequence[int]]:
        with autocast(device(p.device), p.train.precision):
            return lessons.answers(teacher, chunk, encoder.vocabulary)

    share, folder = cluster.share(asked), kept / f"{cluster.rank()}-of-{cluster.size()}"
    texts = cluster.whole(list(resume.in_chunks(share, len(share), AT_ONCE, work, folder, "the teacher writes")))
    if not any(texts):
        raise Dlm4gError("the teacher wrote no sound text; raise distil.steps, or set it to 0")
    return Dataset.of(lessons.row(request, text) for request, text in zip(asked, texts, strict=True) if text)


def mixed(human: Dataset, written: Dataset, human_share: float, kept: Path) -> Dataset:
    """Every human unit, and the teacher's as often as leaves the human ones about their share."""
    times = max(1, round(len(human) * (1 / human_share - 1) / len(written)))
    return Dataset.joined([human, *[written] * times], kept)


def with_composed(corpus: Dataset, composed: Dataset, corpus_share: float, kept: Path) -> Dataset:
    """Return the composed units, and the corpus's as often as gives them about their share."""
    if not len(corpus):
        return composed
    times = max(1, round(len(composed) * corpus_share / (1 - corpus_share) / len(corpus)))
    (folder := kept / "composed").mkdir(exist_ok=True)
    return Dataset.joined([composed, *[corpus] * times], folder)
