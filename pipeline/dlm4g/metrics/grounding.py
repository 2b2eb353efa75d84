"""The paper's own measures: FGT, for naming the graph's entities and no others, and ESR, for following an edit."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence, Set
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from dlm4g.align.aliases import FIXED_BUDGET
from dlm4g.align.link import SIMILARITY, link
from dlm4g.console import progress
from dlm4g.graph import Example, Graph, Span
from dlm4g.metrics.scores import Scores, by_part
from dlm4g.text.words import key

if TYPE_CHECKING:
    from dlm4g.align.detect import Detector

METRICS = ("recall", "fgt", "esr")
LAMBDAS = {"fgt_0": 0.0, "fgt_05": 0.5, "fgt_1": 1.0}

Mentions = Callable[[str], Sequence[Span]]


class Edit(NamedTuple):
    """The graph of example number `case` after an edit, and the text that was written for it."""

    case: int
    graph: Graph
    text: str


class Reading(NamedTuple):
    graph: Set[str]  # U_G
    text: Set[str]  # U_S
    words: int  # N


def entities_in(text: str, graph: Graph, mentions: Sequence[Span] = ()) -> set[str]:
    """U_S, always from the final text. Something detected that is not in the graph is known by its spelling."""
    links, unlinked = link(graph, text, mentions)
    named = {span.element for span in links if span.kind == "entity"}
    return named | {f" {key(text[span.start : span.end])}" for span in unlinked}  # no label begins with a space


def fgt(reading: Reading, weight: float) -> float:
    """2 |U_G & U_S| / (|U_G| + |U_S|) (1 - lambda |H| / N), with H = U_S - U_G; 0 for an empty text."""
    graph, text, words = reading
    if not words:
        return 0.0
    return 2 * len(graph & text) / (len(graph) + len(text)) * max(0, 1 - weight * len(text - graph) / words)


def esr(graph_change: Set[str], text_change: Set[str]) -> float:
    """|dG & dT| / |dT|. An unchanged text scores 1 only for an unchanged graph."""
    return len(graph_change & text_change) / len(text_change) if text_change else float(not graph_change)


def grounding(
    examples: Sequence[Example],
    texts: Sequence[str],
    detector: Detector | None,
    edits: Sequence[Edit] = (),
    wanted: Collection[str] = METRICS,
) -> Scores:
    """Recall is the share of all entities that are named; FGT and ESR are means over texts and over edits."""
    distinct = list(dict.fromkeys([*texts, *(edit.text for edit in edits)]))
    mentions = dict(zip(distinct, detector.detect(distinct) if detector else [[]] * len(distinct), strict=True))
    signature = f"aliases:{FIXED_BUDGET}|similarity:{SIMILARITY}|detector:{detector.name if detector else 'none'}"
    scores = Scores()
    readings = [
        Reading(set(example.graph.entities), entities_in(text, example.graph, mentions[text]), len(text.split()))
        for example, text in zip(progress(examples, "linking", leave=False), texts, strict=True)
    ]
    seen = [example.seen for example in examples]
    if "recall" in wanted:
        scores |= Scores(by_part(_recall, readings, seen), {"recall": signature})
    if "fgt" in wanted and detector:
        scores |= Scores(by_part(_fgt, readings, seen), {"fgt": signature})
    elif "fgt" in wanted:
        scores.absent["fgt"] = "without a detector, invented entities cannot be seen"
    if "esr" in wanted and edits:
        followed = [
            _followed(examples[edit.case].graph, texts[edit.case], edit, mentions.__getitem__) for edit in edits
        ]
        values = by_part(lambda part: {"esr": fmean(part)}, followed, [seen[edit.case] for edit in edits])
        scores |= Scores(values, {"esr": f"{signature}|edits:{len(edits)}"})
    elif "esr" in wanted:
        scores.absent["esr"] = "there are no edited graphs with their texts"
    return scores


def _recall(readings: Sequence[Reading]) -> dict[str, float]:
    return {"entity_recall": sum(len(r.graph & r.text) for r in readings) / sum(len(r.graph) for r in readings)}


def _fgt(readings: Sequence[Reading]) -> dict[str, float]:
    values = {name: fmean(fgt(reading, weight) for reading in readings) for name, weight in LAMBDAS.items()}
    return values | {"invented_entities": fmean(len(reading.text - reading.graph) for reading in readings)}


def _followed(graph: Graph, text: str, edit: Edit, mentions: Mentions) -> float:
    both = Graph(graph.triples + edit.graph.triples)  # so that a stale name is seen
    before, after = (entities_in(written, both, mentions(written)) for written in (text, edit.text))
    return esr(set(graph.entities) ^ set(edit.graph.entities), before ^ after)
