"""Training the teacher, and mixing its texts into the training set."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Request, banned_tokens
from dlm4g.diffusion.decoding.reranking import repeats
from dlm4g.diffusion.schedule import Schedule
from dlm4g.diffusion.shape import Shape
from dlm4g.diffusion.vocabulary import PAD, Vocabulary
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import cluster, resume
from dlm4g.runtime.device import autocast, device
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset, EncodedUnit
from dlm4g.training.loop import train
from dlm4g.training.teacher import Teacher, search

AT_ONCE = 128
BEAM = 4


def trained_teacher(p: params.Params, shape: Shape, human: Dataset, kept: Path) -> tuple[Teacher, float]:
    """Train the teacher, and return it with the seconds that training took.

    It has the denoiser's sizes and precision, but its own decoder layers and dropout.
    """
    chosen = p.distil.model_dump(include={"steps", "batch_size", "learning_rate", "seed"})
    settings = params.Train(rounds=1, precision=p.train.precision, **chosen)
    torch.manual_seed(settings.seed)
    sizes = p.model.model_copy(update={"decoder_layers": p.distil.layers, "dropout": p.distil.dropout})
    teacher = Teacher(sizes, p.encode.max_target, shape.tokens, shape.features)
    unused, start = Schedule.baseline(p.diffusion.timesteps, p.encode.max_target), Checkpoint(teacher.state_dict())
    end = train(p.model_copy(update={"train": settings}), teacher, human, unused, start, 1, kept)
    return teacher, end.history.seconds


def taught(p: params.Params, teacher: Teacher, asked: Sequence[Request], vocabulary: Vocabulary, kept: Path) -> Dataset:
    """Return a unit for each request that the teacher has a sound text for."""

    def work(chunk: list[Request]) -> list[Sequence[int]]:
        with autocast(device(p.device), p.train.precision):
            return answers(teacher, chunk, vocabulary)

    share, folder = cluster.share(asked), kept / f"{cluster.rank()}-of-{cluster.size()}"
    texts = cluster.whole(list(resume.in_chunks(share, len(share), AT_ONCE, work, folder, "the teacher writes")))
    if not any(texts):
        raise Dlm4gError("the teacher wrote no sound text; raise distil.steps, or set it to 0")
    return Dataset.of(_unit(request, text) for request, text in zip(asked, texts, strict=True) if text)


def answers(teacher: Teacher, asked: Sequence[Request], vocabulary: Vocabulary) -> list[Sequence[int]]:
    """Return the likeliest sound text for each request, or an empty one."""
    on, banned = teacher.head.weight.device, torch.from_numpy(banned_tokens(asked, vocabulary))
    banned[:, PAD] = 0  # it ends a text
    source = pad_sequence([torch.tensor(request.source) for request in asked], batch_first=True)
    chosen: list[Sequence[int]] = []
    for request, ended in zip(asked, search(teacher, source.to(on), banned.to(on), BEAM), strict=True):
        whole = (text.tokens for text in ended if set(request.required).issubset(text.tokens))
        sound = (tokens for tokens in whole if not request.is_faulty(tokens, vocabulary))
        chosen.append(min(sound, key=lambda tokens: repeats(tokens, vocabulary.slots), default=()))
    return chosen


def _unit(request: Request, tokens: Sequence[int]) -> EncodedUnit:
    """A token is aligned if it is a slot or a word of a relation's label."""
    linked = {*request.slots, *(position[0] for position in request.source)}
    return EncodedUnit(request.source, list(tokens), [token in linked for token in tokens])


def mixed(human: Dataset, written: Dataset, human_share: float, kept: Path) -> Dataset:
    """Return every human unit, and the teacher's as often as leaves the human ones about their share."""
    times = max(1, round(len(human) * (1 / human_share - 1) / len(written)))
    return Dataset.joined([human, *[written] * times], kept)


def with_composed(corpus: Dataset, composed: Dataset, corpus_share: float, kept: Path) -> Dataset:
    """Return the composed units, and the corpus's as often as gives them about their share."""
    if not len(corpus):
        return composed
    times = max(1, round(len(composed) * corpus_share / (1 - corpus_share) / len(corpus)))
    (folder := kept / "composed").mkdir(exist_ok=True)
    return Dataset.joined([composed, *[corpus] * times], folder)
