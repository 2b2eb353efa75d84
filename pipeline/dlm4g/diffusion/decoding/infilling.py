"""Stretches of a text go back to noise, and the model denoises them while the rest stays clean."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import SETTLED, Candidate
from dlm4g.diffusion.decoding.drawing import batches
from dlm4g.diffusion.decoding.process import Draw, Read, process, usable
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.diffusion.samplers import Prediction, Query, settle
from dlm4g.diffusion.vocabulary import PAD, Tokens


class Gapped(NamedTuple):
    tokens: Tokens
    gaps: Sequence[range]  # in order, and apart from each other


def fillings(
    model: Runnable, given: Read, texts: Sequence[Gapped], settings: params.Sample
) -> list[list[list[Candidate]]]:
    """Return, for each request's text and each of its gaps, the candidates for that gap.

    A text is drawn `settings.candidates` times: with its gaps as long as they were, then a token longer, a token
    shorter and so on. A draw that is longer than the model can write is not made.
    """
    layouts: dict[Draw, Gapped] = {}
    for request, text in enumerate(texts):
        changes = ((number + 1) // 2 * (1 if number % 2 else -1) for number in range(settings.candidates))
        for layout in {(one := _stretched(text, change)).tokens: one for change in changes}.values():
            digest = hashlib.sha256(repr((settings.seed, layout.tokens, given.requests[request].source)).encode())
            if text.gaps and len(layout.tokens) <= model.params.encode.max_target:
                layouts[Draw(len(layout.tokens), request, int.from_bytes(digest.digest()[:8]))] = layout
    found: list[list[list[Candidate]]] = [[[] for _ in text.gaps] for text in texts]
    for batch in batches(model, list(layouts)):
        tokens, logs, steps = _settled(model, given, batch, [layouts[draw].tokens for draw in batch], settings)
        for row, draw in enumerate(batch):
            for candidates, gap in zip(found[draw.request], layouts[draw].gaps, strict=True):
                written, guesses = tuple(tokens[row, gap].tolist()), tuple(steps[:, row, gap].tolist())
                candidates.append(Candidate(written, logs[row, gap].mean().item(), guesses))
    return found


def _stretched(text: Gapped, change: int) -> Gapped:
    """Return the text with padding in its gaps, each longer by `change` tokens. None becomes empty."""
    tokens: list[int] = []
    gaps, done = [], 0
    for gap in text.gaps:
        tokens += text.tokens[done : gap.start]
        gaps.append(range(len(tokens), len(tokens) + max(1, len(gap) + change)))
        tokens += [PAD] * len(gaps[-1])
        done = gap.stop
    return Gapped((*tokens, *text.tokens[done:]), gaps)


def _settled(
    model: Runnable, given: Read, batch: Sequence[Draw], rows: Sequence[Tokens], settings: params.Sample
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the tokens and their log-probabilities, both [B, L], and the guesses of each step [steps, B, L]."""
    running = process(model, given, batch, usable(given, batch))
    kept = np.array([row + (PAD,) * (running.mask.shape[1] - len(row)) for row in rows])
    steps = np.full((settings.steps, *kept.shape), SETTLED)
    unwritten = iter(steps)

    def denoise(query: Query) -> Prediction:
        prediction = running.denoise(query)
        np.copyto(next(unwritten), prediction.tokens, where=query.t > 0)
        return prediction

    watched = running._replace(denoise=denoise)
    return *settle(watched, model.levels.timesteps, settings.steps, settings.sure, kept), steps
