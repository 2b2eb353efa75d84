"""The paper measures by FGT whether a text names just its graph's entities, and by ESR whether it follows an edit.

Beside ESR stands locality, which sees whether the rest of the text stayed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import LCSseq

from dlm4g.align.aliases import FIXED_BUDGET
from dlm4g.align.link import SIMILARITY, link
from dlm4g.evaluation.metrics.edits import KINDS, kind
from dlm4g.evaluation.metrics.garbled import garbled
from dlm4g.evaluation.metrics.inventions import RULES, inventions
from dlm4g.evaluation.metrics.scores import Measure, Scores, pooled_esr, pooled_fgt, summed
from dlm4g.graph import Example, Graph, Span
from dlm4g.molecule import Molecule, restored
from dlm4g.runtime.console import progress
from dlm4g.sources.labels.words import key, words
from dlm4g.sources.molecules.groups import group_named, groups

if TYPE_CHECKING:
    from dlm4g.align.detect import Detector

METRICS = ("recall", "fgt", "esr")
LAMBDAS = {"fgt_0": 0.0, "fgt_05": 0.5, "fgt_1": 1.0}

Mentions = Callable[[str], Sequence[Span]]


class Edit(NamedTuple):
    """An edit holds the changed graph of example number `case`, and the text that was written for it."""

    case: int
    graph: Graph
    text: str


class Reading(NamedTuple):
    """A reading holds the entities of a graph, the entities that its text names, and the text's length."""

    graph: Set[str]  # U_G
    text: Set[str]  # U_S
    words: int  # N


class Followed(NamedTuple):
    """This is what an edit of example number `case` changed in the graph and in the text."""

    case: int
    kind: str
    graph_change: Set[str]  # dG, as `changes` gives it
    text_change: Set[str]  # dT
    locality: float


def marks(text: str, graph: Graph, mentions: Sequence[Span] = ()) -> list[Span]:
    """Return the spans where a text names entities. One that is not in the graph has no element.

    Those are found by rule, and among a detector's `mentions`.
    """
    links, detected = link(graph, text, mentions)
    unlinked = detected if isinstance(graph, Molecule) else inventions(graph, text, links, detected)
    return sorted([span for span in links if span.kind == "entity"] + [span._replace(element="") for span in unlinked])


def named(text: str, spans: Sequence[Span]) -> set[str]:
    """Return U_S, the set of entities that the spans name.

    One that is not in the graph is identified by its spelling after a space, with which no label begins.
    """
    others = ((span.method, text[span.start : span.end]) for span in spans if not span.element)
    invented = {f" {group_named(written) if method == 'group' else key(written)}" for method, written in others}
    return invented.union(span.element for span in spans if span.element)


def fgt(reading: Reading, weight: float) -> float:
    """Score how well a text's entities U_S agree with its graph's U_G, with a penalty for invented ones.

    FGT = 2 |U_G & U_S| / (|U_G| + |U_S|) (1 - lambda |H| / N), where H = U_S - U_G, N counts the text's words, and
    lambda is `weight`. An empty text scores 0.

    A molecule may have no known group, and a caption that names none agrees with it fully.
    """
    return pooled_fgt(*_fgt_counts(reading, weight))


def _fgt_counts(reading: Reading, weight: float) -> list[float]:
    graph, text, length = reading
    return [len(graph & text), len(graph) + len(text), weight * len(text - graph), length]


def changes(before: Set[str], after: Set[str]) -> set[str]:
    """Return the entities that came and those that went, each with a sign that says which."""
    return {f"+{entity}" for entity in after - before} | {f"-{entity}" for entity in before - after}


def esr(graph_change: Set[str], text_change: Set[str]) -> float:
    """Return the share of all changes, in the graph or in the text, that both have: |dG & dT| / |dG | dT|.

    An unchanged text scores 1 only for an unchanged graph.
    """
    return pooled_esr(*_esr_counts(graph_change, text_change))


def _esr_counts(graph_change: Set[str], text_change: Set[str]) -> list[float]:
    return [len(graph_change & text_change), len(graph_change | text_change), len(graph_change)]


def published_esr(graph_change: Set[str], text_change: Set[str]) -> float:
    """Return the paper's |dG & dT| / |dT|, which is also 1 for a text that makes only part of an edit."""
    return pooled_esr(len(graph_change & text_change), len(text_change), len(graph_change))


def locality(before: Sequence[str], after: Sequence[str], edit_kind: str) -> float:
    """Return the share of words that stay, in order, through an edit. Added or deleted facts cost nothing."""
    due = {"add": len(before), "delete": len(after), "substitute": max(len(before), len(after))}[edit_kind]
    return LCSseq.similarity(before, after) / due if due else 0.0


def grounding(
    examples: Sequence[Example],
    texts: Sequence[str],
    detector: Detector | None,
    edits: Sequence[Edit] = (),
    wanted: Collection[str] = METRICS,
) -> Scores:
    """Measure entity recall, FGT, ESR and locality for one system's texts.

    Recall is the share of all entities that are named; the others are means over texts or over edits. A score whose
    name ends in `_micro` sums the counts first, and for ESR takes substitutions alone, as the paper does.
    """
    distinct = list(dict.fromkeys([*texts, *(edit.text for edit in edits)]))
    mentions = dict(zip(distinct, detector.detect(distinct) if detector else [[]] * len(distinct), strict=True))
    signature = f"aliases:{FIXED_BUDGET}|similarity:{SIMILARITY}|inventions:{RULES}"
    signature += f"|detector:{detector.name if detector else 'none'}"
    if molecules := any(isinstance(example.graph, Molecule) for example in examples):
        signature = f"aliases:{FIXED_BUDGET}|groups:{len(groups())}"
    scores, readings, size = Scores(), [], len(examples)
    for example, text in zip(progress(examples, "linking", leave=False), texts, strict=True):
        scores.marks.append(marks(text, example.graph, mentions[text]))
        readings.append(Reading(set(example.graph.entities), named(text, scores.marks[-1]), len(text.split())))
    if "recall" in wanted:
        rows: list[list[float] | None] = [[len(r.graph & r.text), len(r.graph)] if r.graph else None for r in readings]
        scores.measures["entity_recall"] = Measure("ratio", rows, signature)
    if "fgt" in wanted and molecules:
        rows = [[len(r.graph & r.text), len(r.text)] if r.text else None for r in readings]
        scores.measures["groups_present"] = Measure("ratio", rows, signature)
        scores.measures["garbled"] = garbled(texts)
    if "fgt" in wanted:
        columns = {name: [fgt(reading, weight) for reading in readings] for name, weight in LAMBDAS.items()}
        columns["invented_entities"] = [len(reading.text - reading.graph) for reading in readings]
        scores.measures |= {name: Measure.mean(enumerate(column), size, signature) for name, column in columns.items()}
        for name, weight in LAMBDAS.items():
            scores.measures[f"{name}_micro"] = Measure("fgt", [_fgt_counts(r, weight) for r in readings], signature)
    if "esr" in wanted and edits:
        followed = [_followed(examples[e.case].graph, texts[e.case], e, mentions.__getitem__) for e in edits]
        scores.measures |= _edit_measures(followed, size, signature)
    elif "esr" in wanted:
        scores.absent["esr"] = "there are no edited graphs with their texts"
    return scores


def _edit_measures(followed: Sequence[Followed], size: int, signature: str) -> dict[str, Measure]:
    """Return ESR and locality over all edits and over each kind, and two more forms of the substitutions' ESR."""
    subsets = {"": followed} | {f"_{name}": [edit for edit in followed if edit.kind == name] for name in KINDS}
    signed = {ending: f"{signature}|edits:{len(edits)}" for ending, edits in subsets.items() if edits}
    measures = {}
    for ending, text in signed.items():
        rates = ((edit.case, esr(edit.graph_change, edit.text_change)) for edit in subsets[ending])
        measures[f"esr{ending}"] = Measure.mean(rates, size, f"{text}|over:union")
    for ending, text in signed.items():
        measures[f"locality{ending}"] = Measure.mean(((e.case, e.locality) for e in subsets[ending]), size, text)
    if substitutions := subsets["_substitute"]:
        counts = ((edit.case, _esr_counts(edit.graph_change, edit.text_change)) for edit in substitutions)
        measures["esr_micro"] = Measure("esr", summed(counts, size), f"{signed['_substitute']}|over:union")
        rates = ((edit.case, published_esr(edit.graph_change, edit.text_change)) for edit in substitutions)
        measures["esr_published"] = Measure.mean(rates, size, f"{signed['_substitute']}|over:text")
    return measures


def _followed(graph: Graph, text: str, edit: Edit, mentions: Mentions) -> Followed:
    """Compare the texts that were written before and after one edit."""
    added = edit.graph.triples[1:] if isinstance(graph, Molecule) else edit.graph.triples  # a molecule has one SMILES
    both = restored(dict.fromkeys(graph.triples + added))  # so that a stale name is seen
    changed, edit_kind = set(graph.entities) ^ set(edit.graph.entities), kind(graph, edit.graph)
    entities, outside = [], []
    for written in (text, edit.text):
        spans = marks(written, both, mentions(written))
        entities.append(named(written, spans))
        edited = [span for span in spans if span.element in changed]
        outside.append([w.key for w in words(written) if not any(s.start <= w.start < s.end for s in edited)])
    stayed = locality(outside[0], outside[1], edit_kind)
    asked = changes(set(graph.entities), set(edit.graph.entities))
    return Followed(edit.case, edit_kind, asked, changes(*entities), stayed)
