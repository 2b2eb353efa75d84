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


@dataclass
class Runnable:
    params: params.Params
    network: Network
    levels: Levels
    vocabulary: Vocabulary
    successors: Sequence[Sequence[int]] = ()  # the tokens that followed each token in training, if that is known

    @cached_property
    def unseen(self) -> np.ndarray | None:
        """Return [V, V], true where training never had one token before the other."""
        if not self.successors:
            return None
        unseen = np.ones((len(self.successors), len(self.successors)), bool)
        for row, following in zip(unseen, self.successors, strict=True):
            row[following] = False
        unseen[PAD] = unseen[:, PAD] = False
        return unseen
