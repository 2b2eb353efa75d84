"""A pretrained peer is fine-tuned for a given time, so that on any hardware it gets as much training as our model."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Any

import torch
from torch import Tensor

from dlm4g import params
from dlm4g.evaluation.baselines.peer import EncodedPair, Peer
from dlm4g.evaluation.baselines.self_critical import SelfCritical
from dlm4g.graph import Example, Graph
from dlm4g.molecule import Molecule
from dlm4g.runtime import resume
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import atomic
from dlm4g.sources.labels.names import name, relation_name

WARMUP = 0.05  # of the time; then the rate falls linearly to 0
DEV_PAIRS = 96
POOL = 50  # batches that are drawn together and sorted by length
SAVE_SECONDS = 120


def prompt(peer: Peer, graph: Graph) -> list[int]:
    """Encode a graph in few tokens, with names and dates written as our model's texts write them."""
    triples = " ; ".join(f"{name(h)} | {relation_name(r)} | {name(t)}" for h, r, t in graph.triples)
    if isinstance(graph, Molecule):
        triples = graph.smiles
    return peer.encode(triples if peer.seq2seq else f"{triples} =", special=True)


def finetune(
    model: str, train: Sequence[Example], dev: Sequence[Example], settings: params.Finetune, device: str, kept: Path
) -> tuple[Peer, dict[str, Any]]:
    """Try each learning rate briefly, then train from the start with the one that gave the lowest dev loss."""
    peer = Peer(model, device)
    rows, held = _rows(peer, train), _rows(peer, dev)
    held = random.Random(settings.seed).sample(held, min(DEV_PAIRS, len(held)))

    def trial(rates: list[float]) -> list[float]:
        tried = Peer(model, device)
        _train(tried, _loss, rows, rates[0], settings.trial_seconds, settings)
        return [_dev_loss(tried, held, settings.batch_size)]

    rates = settings.learning_rates
    losses = list(resume.in_chunks(rates, len(rates), 1, trial, kept, "rates")) if len(rates) > 1 else []
    rate = rates[losses.index(min(losses))] if losses else rates[0]
    steps, seconds = _train(peer, _loss, rows, rate, settings.seconds, settings, kept / "state.pt")
    facts = {
        "model": model,
        "train_seconds": round(seconds),
        "steps": steps,
        "learning_rate": rate,
        "trial_losses": {str(tried): round(loss, 4) for tried, loss in zip(rates, losses, strict=False)},
        "dev_loss": round(_dev_loss(peer, held, settings.batch_size), 4),
    }
    if settings.self_critical_seconds:
        steps, more = self_critical(peer, train, settings, kept / "self-critical.pt")
        facts |= {"self_critical_steps": steps, "train_seconds": round(seconds + more)}
    return peer, facts


def self_critical(peer: Peer, train: Sequence[Example], settings: params.Finetune, file: Path) -> tuple[int, float]:
    """Train further on the BLEU of the peer's own texts, and return the steps taken and the seconds spent."""
    loss = SelfCritical({tuple(prompt(peer, example.graph)): example.texts for example in train})
    rate, seconds = settings.self_critical_rate, settings.self_critical_seconds
    return _train(peer, loss, _rows(peer, train), rate, seconds, settings, file)


def _rows(peer: Peer, examples: Sequence[Example]) -> list[EncodedPair]:
    rows = [
        EncodedPair(prompt(peer, example.graph), [*peer.encode(text if peer.seq2seq else f" {text}"), peer.end])
        for example in progress(examples, "encoding", leave=False)
        for text in example.texts
    ]
    peer.check_length(max((_length(row) for row in rows), default=0))
    return rows


def _length(row: EncodedPair) -> int:
    return len(row.prompt) + len(row.target)


def _batches(rows: Sequence[EncodedPair], size: int, seed: int) -> Iterator[list[EncodedPair]]:
    rng = random.Random(seed)
    for _ in count():
        order = rng.sample(rows, len(rows))
        for first in range(0, len(order), POOL * size):
            pool = sorted(order[first : first + POOL * size], key=_length)
            batches = [pool[start : start + size] for start in range(0, len(pool), size)]
            yield from rng.sample(batches, len(batches))


def _loss(peer: Peer, batch: Sequence[EncodedPair]) -> Tensor:
    """Return the mean cross-entropy of the texts' tokens."""
    return peer.losses(batch).sum() / sum(len(row.target) for row in batch)


@torch.no_grad()
def _dev_loss(peer: Peer, rows: Sequence[EncodedPair], size: int) -> float:
    ordered = sorted(rows, key=_length)
    loss = fmean(_loss(peer, ordered[first : first + size]).item() for first in range(0, len(ordered), size))
    return loss if loss == loss else float("inf")  # a rate that diverged gives NaN


def _train(
    peer: Peer,
    loss: Callable[[Peer, Sequence[EncodedPair]], Tensor],
    rows: Sequence[EncodedPair],
    rate: float,
    seconds: float,
    settings: params.Finetune,
    file: Path | None = None,
) -> tuple[int, float]:
    """Train for `seconds`, and return the steps taken and the seconds spent. A killed run resumes from `file`."""
    model, step, spent = peer.model.train(settings.dropout), 0, 0.0
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0, fused=True)
    if file and file.exists():
        weights, moments, step, spent = torch.load(file, weights_only=True)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
        note(f"Resuming at step {step}.")
    torch.manual_seed(settings.seed + step)
    batches, saved = islice(_batches(rows, settings.batch_size, settings.seed), step, None), spent
    with progress(range(0), f"{peer.name} at {rate}", total=round(seconds), initial=round(spent), unit="s") as bar:
        while spent < seconds:
            began, share = monotonic(), spent / seconds
            optimizer.param_groups[0]["lr"] = rate * min(0.1 + share / WARMUP, 1, (1 - share) / (1 - WARMUP))
            optimizer.zero_grad()
            loss(peer, next(batches)).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            step, spent = step + 1, spent + monotonic() - began
            bar.update(round(min(spent, seconds)) - bar.n)
            if file and spent - saved >= SAVE_SECONDS:
                with atomic(file) as partial:
                    torch.save((model.state_dict(), optimizer.state_dict(), step, spent), partial)
                saved = spent
    model.eval()
    return step, spent
