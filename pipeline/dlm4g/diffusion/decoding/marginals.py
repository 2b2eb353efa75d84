"""One pass from pure noise gives each token's own distribution, which is all that a short fixed answer needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.diffusion.decoding.process import Draw, process, read, usable
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.diffusion.samplers import Query


class Marginals(NamedTuple):
    tokens: list[int]  # the likeliest at each position
    chances: list[float]  # of those
    first: list[float]  # the chance of each token that was asked about, at the first position


def marginals(
    model: Runnable, requests: Sequence[Request], length: int, asked: Sequence[Sequence[int]]
) -> list[Marginals]:
    """Answer each request with `length` tokens. Each is `asked` about at least one token that it may use."""
    given = read(model, requests)
    draws = [Draw(length, number, 0) for number, tokens in enumerate(asked) for _ in tokens]
    among = usable(given, draws)
    running = process(model, given, draws, among)
    wanted = np.searchsorted(among, np.concatenate(asked))[:, None].repeat(length, 1)
    found = running.denoise(Query(running.noise(), np.full(wanted.shape, model.levels.timesteps), asked=wanted))
    answers, row = [], 0
    for tokens in asked:
        first = np.exp(found.of_asked[row : row + len(tokens), 0]).tolist()
        answers.append(
            Marginals(among[found.tokens[row]].tolist(), np.exp(found.log_probabilities[row]).tolist(), first)
        )
        row += len(tokens)
    return answers
