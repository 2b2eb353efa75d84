"""The planner: a log-linear model that picks, step by step, the next triple and whether it opens a sentence."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product, repeat
from operator import add
from pathlib import Path
from typing import NamedTuple

from dlm4g import params
from dlm4g.graph import Triple
from dlm4g.methods.corpus.plans import Outline, whole_plan
from dlm4g.sources.labels import names
from dlm4g.sources.labels.order import components

BEAM = 2  # wider ones gain no BLEU
BLOCK = 10  # a larger graph is planned in blocks, since the search grows with the cube of the size
MAX_PLANS = 50_000  # the weights are fitted on a sample of this many
CONTINUE, OPEN, OPEN_WITH_TAIL = "continue", "open", "open-with-tail"

Features = tuple[str, ...]


class State(NamedTuple):
    sentences: tuple[Outline, ...]
    remaining: tuple[Triple, ...]

    def _moves(self, longest: int) -> tuple[str, ...]:
        room = self.sentences and len(self.sentences[-1].triples) < longest
        return (OPEN, OPEN_WITH_TAIL, CONTINUE)[: 3 if room else 2]

    def options(self, longest: int) -> list[tuple[Triple, str]]:
        return list(product(self.remaining, self._moves(longest)))

    def after(self, triple: Triple, move: str) -> State:
        remaining = tuple(other for other in self.remaining if other != triple)
        if move != CONTINUE:
            return State((*self.sentences, Outline((triple,), move == OPEN_WITH_TAIL)), remaining)
        last = self.sentences[-1]
        return State((*self.sentences[:-1], last._replace(triples=(*last.triples, triple))), remaining)

    def features(self, longest: int) -> Iterator[list[str]]:
        """Yield the names of the features of each of the `options`."""
        return ([*shared, *own] for shared, each in self._features(longest) for own in each)

    def scores(self, longest: int, weights: dict[str, float]) -> Iterator[float]:
        """Yield the score of each of the `options`, which is the sum of its features' weights."""
        weight, absent = weights.get, repeat(0.0)
        for shared, each in self._features(longest):
            start = sum(map(weight, shared, absent))
            for own in each:
                yield sum(map(weight, own, absent), start)

    def _features(self, longest: int) -> Iterator[tuple[list[str], Iterable[Features]]]:
        """Yield, for each remaining triple, the features that all of its moves share, and those of each move."""
        moves, left = self._moves(longest), min(len(self.remaining) - 1, 5)
        heads, labels, tails = zip(*self.remaining, strict=True)
        relations = list(map(names.relation_name, labels))
        mentioned = {entity for s in self.sentences for said in s.triples for entity in (said.head, said.tail)}
        for at, (head, _, tail) in enumerate(self.remaining):
            relation, kind, loop = relations[at], names.kind(tail), head == tail
            shape = f"{min(3, heads.count(head) - 1)}|{min(2, heads.count(tail) - loop)}|{tails.count(head) > loop}"
            shared = [f"before|{relation}|{other}" for other in relations[:at] + relations[at + 1 :]]
            if not self.sentences:
                values = (relation, kind, shape, left, f"{relation}|{bool(left)}")
                yield shared, [tuple(f"first|{move}|{value}" for value in values) for move in moves]
                continue
            sentence = self.sentences[-1]
            first, label, last = sentence.triples[-1]
            tie = f"{head == first:d}{head == last:d}{tail == first:d}{tail == last:d}"
            known = f"{head in mentioned}|{tail in mentioned}|{head == sentence.topic}|{sentence.tail_first}"
            shape += f"|{heads.count(last) > (head == last)}"
            by_words = _of_relations(moves, names.relation_name(label), relation)
            by_form = _of_form(moves, tie, known, len(sentence.triples), left, kind, names.kind(last), shape)
            yield shared, map(add, by_words, by_form)


@lru_cache(maxsize=5000)
def _of_relations(moves: tuple[str, ...], earlier: str, relation: str) -> list[Features]:
    return [
        (
            f"after|{earlier}|{relation}",
            f"after|{move}|{earlier}|{relation}",
            f"previous|{move}|{earlier}",
            f"relation|{move}|{relation}",
        )
        for move in moves
    ]


@lru_cache(maxsize=5000)
def _of_form(
    moves: tuple[str, ...], tie: str, known: str, length: int, left: int, kind: str, earlier_kind: str, shape: str
) -> list[Features]:
    return [
        (
            f"tie|{move}|{tie}|{known}",
            f"tie|{move}|{tie}|{length}",
            f"length|{move}|{length}|{left}",
            f"kind|{move}|{kind}|{earlier_kind}",
            f"shape|{move}|{tie}|{shape}",
        )
        for move in moves
    ]


def search(ordered: Sequence[Triple], weights: dict[str, float], longest: int) -> Iterator[Outline]:
    """Find the likeliest plan whose sentences hold at most `longest` triples. The order given breaks ties."""
    for tied in components(ordered):
        size = math.ceil(len(tied) / math.ceil(len(tied) / BLOCK))
        for first in range(0, len(tied), size):
            yield from _search(tuple(tied[first : first + size]), weights, longest)


def _search(triples: tuple[Triple, ...], weights: dict[str, float], longest: int) -> tuple[Outline, ...]:
    beam = [(0.0, State((), triples))]
    for _ in triples:
        extended: list[tuple[float, State, tuple[Triple, str]]] = []
        for score, state in beam:
            options = state.options(longest)
            scores = list(state.scores(longest, weights))
            total = math.log(math.fsum(map(math.exp, scores)))
            extended += [(score + gain - total, state, option) for gain, option in zip(scores, options, strict=True)]
        extended.sort(key=lambda item: -item[0])
        beam = [(score, state.after(*option)) for score, state, option in extended[:BEAM]]
    return beam[0][1].sentences


def _choices(sentences: Sequence[Outline], longest: int) -> Iterator[tuple[list[list[str]], int]]:
    """Yield, for each step of a plan, the features of every option and the number of the one that was taken."""
    state = State((), tuple(triple for sentence in sentences for triple in sentence.triples))
    for sentence in sentences:
        for index, triple in enumerate(sentence.triples):
            move = CONTINUE if index else OPEN_WITH_TAIL if sentence.tail_first else OPEN
            yield list(state.features(longest)), state.options(longest).index((triple, move))
            state = state.after(triple, move)


def learn(alignment: Path, p: params.Params, start: dict[str, float]) -> dict[str, float]:
    """Learn the order of triples and the sentence breaks from a sample of an alignment table's training texts."""
    from dlm4g.runtime import tables  # writing a text needs no Parquet

    pairs = map(tables.pair, tables.sample(alignment, "alignment", "train")) if p.encode.plan == "learned" else ()
    return fit([plan for pair in pairs if (plan := whole_plan(pair))], p.encode.max_triples, p.planner.penalty, start)


def fit(
    plans: Sequence[Sequence[Outline]], longest: int, penalty: float, start: dict[str, float] | None = None
) -> dict[str, float]:
    """Find the weights that make the plans likeliest, under an L2 `penalty` on their distance from `start`."""
    import numpy as np
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    usable = [p for p in plans if all(len(s.triples) <= longest for s in p) and sum(len(s.triples) for s in p) <= BLOCK]
    index: dict[str, int] = {}
    columns, ends, starts, taken = [], [0], [], []
    for sentences in random.Random(0).sample(usable, min(len(usable), MAX_PLANS)):
        for options, chosen in _choices(sentences, longest):
            starts.append(len(ends) - 1)
            taken.append(starts[-1] + chosen)
            for features in options:
                columns += [index.setdefault(name, len(index)) for name in features]
                ends.append(len(columns))
    start = start or {}
    if not index:
        return start
    prior = np.array([start.get(name, 0.0) for name in index])
    matrix = csr_array((np.ones(len(columns)), columns, ends))
    sizes = np.diff([*starts, len(ends) - 1])

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        errors = np.exp(logs)
        errors[taken] -= 1
        moved = weights - prior
        return penalty * moved @ moved / 2 - logs[taken].sum(), penalty * moved + matrix.T @ errors

    fitted = minimize(objective, prior, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    weights = start | dict(zip(index, fitted.round(2).tolist(), strict=True))
    return {name: weight for name, weight in weights.items() if weight}
