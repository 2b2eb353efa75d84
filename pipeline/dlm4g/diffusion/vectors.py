"""Frozen word vectors: a row for each word piece of a pretrained encoder."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from dlm4g.diffusion import wordpiece

PIECES = 4  # of a word; a longer one keeps its first pieces and its last
SCALE = 24  # a stored row is its vector times this, rounded to 8 bits


class WordVectors:
    """Row 0 of `table` [pieces, size] is all zeros, and stands for no piece."""

    def __init__(self, pieces: Sequence[str], table: np.ndarray) -> None:
        self.pieces, self.table = list(pieces), table
        self._rows = dict(zip(self.pieces, count()))
        self.ids = lru_cache(maxsize=100_000)(self._ids)

    def __reduce__(self) -> tuple[type, tuple[list[str], np.ndarray]]:
        """For worker processes: the cache of `ids` cannot be sent to them."""
        return WordVectors, (self.pieces, self.table)

    def _ids(self, word: str) -> tuple[int, ...]:
        ids = wordpiece.encode(word, self._rows, 0)
        kept = ids if len(ids) <= PIECES else [*ids[: PIECES - 1], ids[-1]]
        return (*kept, *[0] * (PIECES - len(kept)))

    def vector(self, word: str) -> np.ndarray:
        """Return the sum of the word's n pieces over the root of n."""
        ids = self.ids(word)
        return self.table.take(ids, 0).sum(0, dtype=np.float32) / (SCALE * max(1, PIECES - ids.count(0)) ** 0.5)
