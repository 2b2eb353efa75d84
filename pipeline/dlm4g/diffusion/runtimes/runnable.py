"""A model as sampling needs it, whichever runtime runs its network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from dlm4g import params
from dlm4g.diffusion.samplers import Levels
from dlm4g.diffusion.vocabulary import PAD, Vocabulary


class Network(Protocol):
    """A network makes the two calls of `passes`. Its memory is indexed like an array, and passed back to it."""

    on_gpu: bool

    def read(self, source: np.ndarray) -> tuple[np.ndarray, np.ndarray, Sequence[Any]]: ...

    def denoise(self, inputs: Sequence[Any]) -> Sequence[np.ndarray]: ...


class Encoding(Protocol):
    """This is as much of a method's encoder as sampling needs."""

    vocabulary: Vocabulary
    successors: Sequence[Sequence[int]]  # the tokens that followed each token in training, if that is known


@dataclass
class Runnable:
    params: params.Params
    network: Network
    levels: Levels
    encoder: Encoding

    @property
    def vocabulary(self) -> Vocabulary:
        return self.encoder.vocabulary

    @cached_property
    def unseen(self) -> np.ndarray | None:
        """Return [V, V], true where training never had one token before the other."""
        if not (successors := self.encoder.successors):
            return None
        unseen = np.ones((len(successors), len(successors)), bool)
        for row, following in zip(unseen, successors, strict=True):
            row[following] = False
        unseen[PAD] = unseen[:, PAD] = False
        return unseen
