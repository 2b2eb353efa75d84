"""Truth is the probability that a text says all of its graph and nothing else, by a natural-language inference model.

The text must entail each triple's statement, and the statements together must entail each sentence of the text.
"""

import math
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import torch

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.metrics.references import prepared
from dlm4g.evaluation.metrics.scores import Measure, Scores
from dlm4g.evaluation.metrics.statements import BOOLEANS, statement
from dlm4g.evaluation.metrics.units import added_units
from dlm4g.graph import Example, Graph, Triple
from dlm4g.runtime import pretrained, resume
from dlm4g.sources.labels.names import distinct_names, kind

RULES = 1  # in the signature; it rises when a change to the statements or the checks moves the scores
KEYS = ("truth", "truth_stated", "truth_supported")
CHUNK = 5
RIVALS = 3
SUREST = 1 - 1e-6  # keeps odds finite

_END = re.compile(r"(?<!\b(?:Dr|Mr|Ms|St|No|Jr|Co))(?<!\bMrs)(?<!\.[A-Za-z])[.!?;]\s+")

Pair = tuple[str, str]  # a premise and a hypothesis


class Judge:
    """A judge gives the probability that a premise entails a hypothesis."""

    def __init__(self, name: str, device: str) -> None:
        config = pretrained.load("AutoConfig", name)
        self.entails = [number for number, label in config.id2label.items() if label.lower().startswith("entail")]
        if not self.entails:
            raise Dlm4gError(f"{name} is no NLI model: it has no label `entailment`")
        self.name, self.tokenizer = name, pretrained.load_tokenizer(name)
        # Some tokenizers name no limit, although their model has one.
        positions = getattr(config, "max_position_embeddings", math.inf)
        self.tokenizer.model_max_length = min(self.tokenizer.model_max_length, positions)
        self.model = pretrained.load_model("AutoModelForSequenceClassification", name, device)

    @torch.no_grad()
    def ask(self, pairs: Iterable[Pair]) -> dict[Pair, float]:
        """Judge each distinct pair once. It runs in fp32, because bf16 is too coarse for probabilities near 1."""
        distinct = list(dict.fromkeys(pairs))
        found: dict[Pair, float] = {}
        encoded = [self.tokenizer(*pair) for pair in distinct]
        rows = [pair["input_ids"] for pair in encoded]
        pretrained.check_length(rows, self.tokenizer, self.name)
        for batch in pretrained.by_length(rows, self.model.device):
            inputs = self.tokenizer.pad([encoded[i] for i in batch], return_tensors="pt").to(self.model.device)
            entailed = self.model(**inputs).logits.softmax(-1)[:, self.entails].sum(-1)
            found |= dict(zip((distinct[i] for i in batch), entailed.tolist(), strict=True))
        return found


class Checks(NamedTuple):
    """The checks hold all that is asked about one text."""

    facts: list[list[Pair]]  # for each triple, its statement and then its rivals
    claims: list[Pair]  # one for each sentence
    units: list[str]

    @property
    def pairs(self) -> list[Pair]:
        return [*(pair for fact in self.facts for pair in fact), *self.claims]

    def values(self, entailed: Mapping[Pair, float]) -> list[float]:
        """Return the text's value for each of KEYS. A text without a sentence scores 0."""
        if not self.claims:
            return [0.0] * len(KEYS)
        stated = math.prod(_stated(*(entailed[pair] for pair in fact)) for fact in self.facts)
        supported = 0.0 if self.units else math.prod(entailed[pair] for pair in self.claims)
        return [stated * supported, stated, supported]


def _stated(stated: float, *others: float) -> float:
    """Lower a statement's probability by the odds with which the text rather says it of another subject."""
    own_odds, *odds = (p / (1 - min(p, SUREST)) for p in (stated, *others))
    return stated * own_odds / max(odds) if odds and max(odds) > own_odds else stated


def rivals(graph: Graph, triple: Triple) -> list[Triple]:
    """Return the triple as it would be on a few other subjects of its graph, the head's neighbours first.

    An NLI model tends to accept a fact for any entity that is named near it, but is surest of the right one.
    """
    heads = {head for head, _, _ in graph.triples}
    near = {entity for head, _, tail in graph.triples if triple.head in (head, tail) for entity in (head, tail)}
    named = [e for e in graph.entities if e in heads or _is_proper(e)]
    moved = (triple._replace(head=e) for e in sorted(named, key=lambda e: (e not in near, e not in heads)))
    return [other for other in moved if other.head != other.tail and other not in graph.triples][:RIVALS]


def _is_proper(label: str) -> bool:
    return kind(label) == "name" and not label.islower() and label.lower() not in BOOLEANS


def sentences(graph: Graph, text: str) -> list[str]:
    """Cut a text at its full stops and semicolons, but not inside a name of the graph."""
    names = (re.escape(name) for name in distinct_names(graph.entities).values())
    inside = {i for name in names for found in re.finditer(name, text, re.IGNORECASE) for i in range(*found.span())}
    cuts = [0, *(end.end() for end in _END.finditer(text) if end.start() not in inside), len(text)]
    return [piece for start, end in pairwise(cuts) if re.search(r"\w", piece := text[start:end].strip())]


def checks(graph: Graph, text: str) -> Checks:
    """List what must hold if the text is true to the graph."""
    text, names = prepared(text), distinct_names(graph.entities)
    premise = prepared(" ".join(statement(triple, names) for triple in graph.triples))
    claims = [(premise, sentence) for sentence in sentences(graph, text)]
    facts = [[(text, prepared(statement(t, names))) for t in (fact, *rivals(graph, fact))] for fact in graph.triples]
    return Checks(facts if claims else [], claims, added_units(graph, text))


def truth(
    examples: Sequence[Example],
    systems: Sequence[Sequence[str]],
    settings: params.Entailment,
    device: str = "cpu",
    kept: Path | None = None,
) -> list[Scores]:
    """Score each system's texts, for a seeded sample of graphs that is the same for all systems."""
    judge = Judge(settings.truth_model, device)

    def work(chunk: list[int]) -> list[list[list[float]]]:
        asked = [[checks(examples[number].graph, system[number]) for system in systems] for number in chunk]
        entailed = judge.ask(pair for row in asked for questions in row for pair in questions.pairs)
        return [[questions.values(entailed) for questions in row] for row in asked]

    size = len(examples)
    numbers = sorted(random.Random(settings.seed).sample(range(size), min(settings.graphs, size)))
    verdicts = list(resume.in_chunks(numbers, len(numbers), CHUNK, work, kept, "truth"))
    signature = f"model:{settings.truth_model}|rules:{RULES}|graphs:{len(numbers)}|seed:{settings.seed}"
    signature += "|case:mixed|precision:fp32"

    def measure(column: Sequence[float]) -> Measure:
        return Measure.mean(zip(numbers, column, strict=True), size, signature)

    return [
        Scores(dict(zip(KEYS, map(measure, zip(*rows, strict=True)), strict=True)))
        for rows in zip(*verdicts, strict=True)
    ]
