"""Encoded units, held as flat tensors, and the batches that are drawn from them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from dlm4g import params
from dlm4g.diffusion.vocabulary import Source
from dlm4g.runtime import tensors

SOURCE_MULTIPLE = 4  # few distinct shapes keep oneDNN's cache of kernels warm


class EncodedUnit(NamedTuple):
    source: Source
    target: list[int]
    aligned: Sequence[bool]


class Batch(NamedTuple):
    source: Tensor  # [B, S, F]
    target: Tensor  # [B, L]
    aligned: Tensor  # [B, L]
    mask: Tensor  # [B, L], true where there is something to predict

    def to(self, device: torch.device) -> Batch:
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))

    def rows(self, chosen: slice) -> Batch:
        return Batch(*(tensor[chosen] for tensor in self))


@dataclass
class Dataset:
    """Unit i holds the rows of `source` and of `target` from offset i to offset i + 1."""

    source: Tensor
    source_offsets: Tensor
    target: Tensor
    aligned: Tensor
    target_offsets: Tensor
    file: Path | None = field(default=None, init=False)  # which the tensors are mapped from

    @classmethod
    def of(cls, rows: Iterable[EncodedUnit]) -> Dataset:
        source, target, aligned = array("i"), array("i"), array("b")
        source_offsets, target_offsets = array("q", [0]), array("q", [0])
        for row in rows:
            source.extend(chain.from_iterable(row.source))
            target.extend(row.target)
            aligned.extend(row.aligned)
            source_offsets.append(source_offsets[-1] + len(row.source))
            target_offsets.append(len(target))
        flat = [torch.from_numpy(np.array(a)) for a in (source, source_offsets, target, aligned, target_offsets)]
        return cls(flat[0].view(source_offsets[-1], -1 if source else 0), flat[1], flat[2], flat[3].bool(), flat[4])

    @classmethod
    def joined(cls, parts: Sequence[Dataset], folder: Path) -> Dataset:
        """The parts end to end. The result lies in files under `folder`, so it need not fit in memory."""
        columns = {}
        for name in ("source", "target", "aligned"):
            pieces = [getattr(part, name) for part in parts]
            with (folder / name).open("wb") as file:
                file.writelines(piece.numpy().tobytes() for piece in pieces)
            flat = torch.from_file(str(folder / name), size=sum(map(torch.numel, pieces)), dtype=pieces[0].dtype)
            columns[name] = flat.view(-1, *pieces[0].shape[1:])
        for name in ("source_offsets", "target_offsets"):
            lengths = torch.cat([getattr(part, name).diff() for part in parts])
            columns[name] = torch.cat([lengths.new_zeros(1), lengths.cumsum(0)])
        return cls(**columns)

    def __len__(self) -> int:
        return len(self.target_offsets) - 1

    def save(self, path: Path) -> None:
        tensors.save(path, "units", {name: value for name, value in vars(self).items() if name != "file"})

    @classmethod
    def load(cls, path: Path) -> Dataset:
        dataset = cls(**tensors.load(path, "units")[0])
        dataset.file = path.absolute()
        return dataset

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A spawned process maps the file for itself. Sent as tensors, all of it would be copied to shared memory."""
        return (Dataset.load, (self.file,)) if self.file else super().__reduce__()

    def batch(self, units: Tensor, settings: params.Encode) -> Batch:
        longest = int((self.source_offsets[units + 1] - self.source_offsets[units]).max())
        index, inside = _windows(self.source_offsets, units, longest + -longest % SOURCE_MULTIPLE)
        source = (self.source[index] * inside[..., None]).long()
        padded = settings.length == "padded"
        longest = int((self.target_offsets[units + 1] - self.target_offsets[units]).max())
        index, inside = _windows(self.target_offsets, units, settings.max_target if padded else longest)
        return Batch(source, (self.target[index] * inside).long(), self.aligned[index] & inside, inside | padded)

    def by_length(self, units: Tensor, size: int, padded: bool = False) -> tuple[Tensor, ...]:
        """Batches of units of like length, which need little padding. `padded` targets are all alike."""
        sources = (self.source_offsets[units + 1] - self.source_offsets[units] - 1) // SOURCE_MULTIPLE
        units = units[sources.argsort(stable=True)]
        if padded:
            return units.split(size)
        lengths = self.target_offsets[units + 1] - self.target_offsets[units]
        return units[lengths.argsort(stable=True)].split(size)

    def order(self, size: int, seed: int, start: int = 0, padded: bool = False) -> Iterator[Tensor]:
        """The units of every batch from step `start` on, without end. The step and the seed alone decide them."""
        first, skipped = divmod(start, -(-len(self) // size))
        epochs = (self._epoch(size, np.random.default_rng([seed, epoch]), padded) for epoch in count(first))
        return islice(chain.from_iterable(epochs), skipped, None)

    def batches(self, p: params.Params, steps: range, loaders: int = 0) -> Iterator[Batch]:
        """The batch of each step. `loaders` are processes that make them ahead of time, for a GPU."""
        order = self.order(p.train.batch_size, p.train.seed, steps.start, p.encode.length == "padded")
        units = (batch.tolist() for batch in islice(order, len(steps)))  # a tensor would go through shared memory
        made: Any = _Batches(self, p.encode)
        pin = bool(loaders) and torch.cuda.is_available()
        return iter(DataLoader(made, batch_size=None, sampler=units, num_workers=loaders, pin_memory=pin))

    def _epoch(self, size: int, rng: np.random.Generator, padded: bool) -> Iterator[Tensor]:
        units = torch.from_numpy(rng.permutation(len(self)))
        batches = self.by_length(units, size, padded)
        return (batches[i] for i in rng.permutation(len(batches)))


@dataclass
class _Batches:
    """A loader process is given this once, and is then asked for each batch by its units."""

    dataset: Dataset
    settings: params.Encode

    def __getitem__(self, units: list[int]) -> Batch:
        return self.dataset.batch(torch.tensor(units), self.settings)


def _windows(offsets: Tensor, units: Tensor, width: int) -> tuple[Tensor, Tensor]:
    index = offsets[units, None] + torch.arange(width)
    inside = index < offsets[units + 1, None]
    return index * inside, inside
