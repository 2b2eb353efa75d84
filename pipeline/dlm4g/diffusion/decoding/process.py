"""The network, bound to one batch of candidates, in the form that a sampler takes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from dlm4g.diffusion.decoding.candidates import Request, banned_tokens
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.diffusion.samplers import Prediction, Process, Query
from dlm4g.diffusion.vocabulary import PAD, UNKNOWN


class Draw(NamedTuple):
    """A draw is one candidate to be sampled: its length, the number of its request, and the seed of its noise."""

    length: int
    request: int
    seed: int


class Read(NamedTuple):
    """The requests, and what the encoder made of them. It is made once, for all their candidates."""

    requests: Sequence[Request]
    tokens: np.ndarray  # [B, S], of the sources
    banned: np.ndarray  # [B, V], added to the logits
    table: np.ndarray  # [V, D]
    lengths: np.ndarray  # [B, longest + 1], log-probabilities
    memory: Sequence[Any]


def read(model: Runnable, requests: Sequence[Request]) -> Read:
    """Run the encoder."""
    source = np.zeros((len(requests), max(len(r.source) for r in requests), len(requests[0].source[0])), np.int64)
    for row, request in zip(source, requests, strict=True):
        row[: len(request.source)] = request.source
    banned = banned_tokens(requests, model.vocabulary)
    if model.params.encode.length == "padded":
        banned[:, PAD] = 0
    return Read(requests, source[..., 0], banned, *model.network.read(source))


def usable(given: Read, draws: Sequence[Draw]) -> np.ndarray:
    """Return the tokens that some draw may use, and the padding token, which stays the first."""
    if not given.requests[0].words:
        return np.arange(len(given.table))
    allowed = (given.banned[[draw.request for draw in draws]] == 0).any(0)
    allowed[PAD] = True
    return allowed.nonzero()[0]


def process(model: Runnable, given: Read, draws: Sequence[Draw], among: np.ndarray) -> Process:
    """Return a process that knows only the tokens `among`, and numbers them in that order.

    A row's noise depends on its own seed alone. A row whose tokens are all clean is not denoised again.
    """
    lengths, index = np.array([draw.length for draw in draws]), np.array([draw.request for draw in draws])
    mask, banned = np.arange(lengths.max()) < lengths[:, None], given.banned[index][:, None, among]
    generators = [np.random.default_rng(draw.seed) for draw in draws]
    width = int((given.tokens[index] != PAD).sum(1).max())
    source, memory = given.tokens[index, :width], [layer[index, :width] for layer in given.memory]

    def noise() -> np.ndarray:
        drawn = np.zeros((*mask.shape, given.table.shape[1]), np.float32)
        for into, draw, generator in zip(drawn, draws, generators, strict=True):
            generator.standard_normal(out=into[: draw.length], dtype=np.float32)
        return drawn

    def denoise(query: Query) -> Prediction:
        z, t, previous, bias, asked, guess = query
        scored = slice(None if guess or model.params.diffusion.loss == "cross_entropy" else 1)
        bias = banned if bias is None else banned + bias
        inputs = [z, t, np.zeros_like(z) if previous is None else previous, bias[..., scored]]
        inputs += [np.zeros_like(t) if asked is None else asked, mask, source != PAD, source >= UNKNOWN, *memory]
        noisy = (t * mask).any(1)
        if noisy.all() or not noisy.any():
            return Prediction(*model.network.denoise([among[scored], *inputs]))
        rows = noisy.nonzero()[0]
        found = model.network.denoise([among[scored], *(whole[rows] for whole in inputs)])
        return Prediction(*(_spread(part, rows, len(draws)) for part in found))

    return Process(denoise, given.table[among], noise, mask, model.unseen)


def _spread(part: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    whole = np.zeros((count, *part.shape[1:]), part.dtype)
    whole[rows] = part
    return whole
