"""Running a sampler over many sources, in batches."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from dlm4g import params
from dlm4g.bundle import Bundle
from dlm4g.decoding.candidates import SETTLED, Candidate, choose, missing
from dlm4g.decoding.faults import is_faulty
from dlm4g.decoding.process import Given, process
from dlm4g.diffusion.samplers import Prediction, Process, recheck, sample
from dlm4g.encoding.request import Request, banned_tokens
from dlm4g.encoding.vocabulary import PAD, UNKNOWN
from dlm4g.model.denoiser import ALL, Memory
from dlm4g.runtime.console import progress

LONGER = (0.7, 0.99)  # quantiles of the predicted length, for a source whose best text left out a slot
# With pointers, a length that is less likely is not tried at first. A join has fewer ways to go wrong than a wording.
UNLIKELY = {False: math.log(0.02), True: math.log(0.25)}
MORE_LENGTHS = 8  # that are tried next
SOURCES_AT_ONCE = 256
LOGITS_AT_ONCE = 2**22  # rows times tokens times the vocabulary, on a CPU; a GPU takes 64 times that


class _Draw(NamedTuple):
    length: int
    request: int
    seed: int


def write(bundle: Bundle, requests: Sequence[Request], settings: params.Sample) -> Iterator[tuple[int, ...]]:
    """The tokens for each request. Its noise depends on the seed and its own source, not on the other requests."""
    for first in progress(range(0, len(requests), SOURCES_AT_ONCE), "sampling", leave=False):
        yield from (best.tokens for best in winners(bundle, requests[first : first + SOURCES_AT_ONCE], settings))


@torch.no_grad()
def winners(
    bundle: Bundle, requests: Sequence[Request], settings: params.Sample, trace: bool = False
) -> list[Candidate]:
    """The best candidate for each request; with `trace`, holding the steps that led to it."""
    best: dict[int, Candidate] = {}
    if pointed := [i for i, request in enumerate(requests) if request.pointed]:
        ranked = likeliest(bundle, [requests[i] for i in pointed], settings, trace)
        best = {i: candidates[0] for i, candidates in zip(pointed, ranked, strict=True)}
    found: list[list[Candidate]] = [[] for _ in requests]
    for attempt in (0, 1):
        wanting = [
            i for i, r in enumerate(requests) if not r.pointed and (i not in best or missing(best[i], r.required))
        ]
        if wanting:
            drawn = _draw(bundle, [requests[i] for i in wanting], settings, attempt, trace)
            for i, candidates in zip(wanting, drawn, strict=True):
                found[i] += candidates
                best[i] = choose(found[i], requests[i].required, bundle.encoder.vocabulary.slots)
    return [best[i] for i in range(len(requests))]


@torch.no_grad()
def likeliest(
    bundle: Bundle, requests: Sequence[Request], settings: params.Sample, trace: bool = False
) -> list[list[Candidate]]:
    """Rank the candidates for requests with pointers: the exact ones first, and then by their probability.

    Each has one of the likeliest lengths. Where none is exact, more lengths are tried.
    """
    found: list[list[Candidate]] = [[] for _ in requests]
    for attempt in (0, 1):
        if wanting := [i for i, candidates in enumerate(found) if all(candidate.broken for candidate in candidates)]:
            for i, more in zip(
                wanting, _draw(bundle, [requests[i] for i in wanting], settings, attempt, trace), strict=True
            ):
                found[i] += more
    return [sorted(candidates, key=lambda c: (c.broken, -c.likelihood, c.tokens)) for candidates in found]


def _draw(
    bundle: Bundle, requests: Sequence[Request], settings: params.Sample, attempt: int, trace: bool
) -> list[list[Candidate]]:
    model, vocabulary, device = bundle.model, bundle.encoder.vocabulary, bundle.schedule.base.device
    source = pad_sequence([torch.tensor(request.source) for request in requests], batch_first=True).to(device)
    memory = model.encode(source)
    pointed, priors = bool(requests[0].pointed), model.length_logits(memory)
    if pointed and priors is not None:
        priors = priors.log_softmax(-1).cpu()
        least = [-math.inf if attempt else UNLIKELY[request.pointed[0].ordered] for request in requests]
        lengths = _likeliest_lengths(priors, MORE_LENGTHS if attempt else settings.candidates, torch.tensor(least))
    else:
        lengths = _lengths(bundle, memory, settings.candidates, LONGER if attempt else settings.lengths)
    banned = banned_tokens(requests, vocabulary)
    if bundle.params.encode.length == "padded":
        banned[:, PAD] = 0
    rows = []
    for number, request in enumerate(requests):
        for candidate, length in enumerate(lengths[number]):
            digest = hashlib.sha256(repr((settings.seed, attempt, candidate, request.source)).encode()).digest()
            rows.append(_Draw(length, number, int.from_bytes(digest[:8])))
    rows.sort(reverse=True)
    successors = bundle.encoder.lexicon.successors
    unseen = _unseen(successors).to(device) if successors and settings.sampler == "settling" else None
    found: list[list[Candidate]] = [[] for _ in requests]
    while rows:
        size = max(1, LOGITS_AT_ONCE * (64 if device.type == "cuda" else 1) // len(vocabulary) // rows[0].length)
        batch, rows = rows[:size], rows[size:]
        index = torch.tensor([row.request for row in batch])
        width = max(len(requests[row.request].source) for row in batch)
        content = source[index, :width, 0] >= UNKNOWN if settings.blend else None
        among = _usable(banned[index]).to(device) if requests[0].words else ALL
        row_lengths, _, seeds = zip(*batch, strict=True)
        given = Given(memory.rows(index, width), content, among, banned[index].to(device)[:, among], row_lengths, seeds)
        sampled = _sampled(bundle, given, unseen, settings, trace, rechecked=settings.candidates > 1 and not pointed)
        for row, (ids, mean, steps) in zip(batch, sampled, strict=True):
            text = tuple(token for token in ids if token != PAD)
            if pointed and priors is not None:
                mean = mean * row.length + priors[row.request, row.length].item()
            found[row.request].append(Candidate(text, mean, steps, is_faulty(text, requests[row.request], vocabulary)))
    return found


def _usable(banned: Tensor) -> Tensor:
    """The tokens that some row may use, and the padding token, which stays the first."""
    usable = (banned == 0).any(0)
    usable[PAD] = True
    return usable.nonzero()[:, 0]


def _sampled(
    bundle: Bundle, given: Given, unseen: Tensor | None, settings: params.Sample, trace: bool, rechecked: bool
) -> Iterator[tuple[list[int], float, tuple[list[int], ...]]]:
    """Each row's tokens, their mean log-probability and, with `trace`, the guesses of each step."""
    ids = torch.arange(len(bundle.encoder.vocabulary), device=given.banned.device)[given.among]
    running, passes = process(bundle.model, given, settings)._replace(unseen=unseen), list[Tensor]()
    tokens, likelihood = sample(_watched(running, ids, passes) if trace else running, bundle.schedule, settings)
    if rechecked and bundle.params.diffusion.noise == "per_token":
        likelihood += recheck(process(bundle.model, given, settings), tokens, bundle.schedule.timesteps)
    passes += [torch.full_like(tokens, SETTLED)] * (settings.steps - len(passes)) * trace
    written = running.mask & (tokens != PAD)
    means = likelihood.where(written, 0).sum(1) / written.sum(1).clamp(min=1)
    for i, (text, mean) in enumerate(zip((ids[tokens] * written).tolist(), means.tolist(), strict=True)):
        yield text, mean, tuple(guesses[i, written[i]].tolist() for guesses in passes)


def _unseen(successors: Sequence[Sequence[int]]) -> Tensor:
    unseen = torch.ones(len(successors), len(successors), dtype=torch.bool)
    for row, following in zip(unseen, successors, strict=True):
        row[following] = False
    unseen[PAD] = unseen[:, PAD] = False
    return unseen


def _watched(watched: Process, ids: Tensor, passes: list[Tensor]) -> Process:
    """The same process, adding the guesses of each pass to `passes`."""

    def denoise(z: Tensor, t: Tensor, previous: Tensor | None) -> Prediction:
        prediction = watched.denoise(z, t, previous)
        passes.append(ids[prediction.logits.argmax(-1)].masked_fill(t == 0, SETTLED))
        return prediction

    return watched._replace(denoise=denoise)


def _likeliest_lengths(log_probabilities: Tensor, count: int, least: Tensor) -> list[list[int]]:
    best = log_probabilities[:, 1:].topk(min(count, log_probabilities.size(1) - 1))
    kept = (best.values > least[:, None]).sum(1).clamp(min=1)
    return [row[:many] for row, many in zip((best.indices + 1).tolist(), kept.tolist(), strict=True)]


def _lengths(bundle: Bundle, memory: Memory, candidates: int, between: Sequence[float]) -> list[list[int]]:
    longest = bundle.params.encode.max_target
    logits = bundle.model.length_logits(memory)
    if logits is None:
        return [[longest] * candidates] * len(memory.mask)
    quantiles = (
        torch.linspace(between[0], between[1], candidates) if candidates > 1 else torch.tensor([sum(between) / 2])
    )
    below = logits.softmax(-1).cumsum(-1).cpu()[..., None] < quantiles
    return below.sum(1).clamp(1, longest).tolist()
