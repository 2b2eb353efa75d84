"""Each text is graded from 0 to 100, so that the worst can be shown first.

The overall grade multiplies two shares and counts no faults. A count would put a good text with one false alarm
before an empty or garbled one, and large graphs before small ones. The metrics that judge only a sample are orders of
their own, since a text that was never judged is not thereby better.
"""

from collections.abc import Mapping, Sequence

from dlm4g.evaluation.metrics.estimates import FORMULAS
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.graph import Graph, Span
from dlm4g.molecule import Molecule

Grades = dict[str, float]  # by order; one that was not measured for the text is left out

ORDERS = {
    "grade": "grade",
    "chrf_lc": "chrF++",
    "entities": "entities right",
    "truth": "truth",
    "entailment": "triples entailed",
}


def grades(graph: Graph, text: str, scores: Scores, number: int) -> Grades:
    """Grade the text that a system wrote for the graph with this number."""
    found = {"entities": 100 * _entities_right(graph, text, scores.marks[number])}
    for name, scale in (("chrf_lc", 1), ("truth", 100), ("entailment", 100)):
        if (measure := scores.measures.get(name)) and (row := measure.rows[number]):
            found[name] = scale * FORMULAS[measure.formula](row)
    found["grade"] = found.get("chrf_lc", 100) * found["entities"] / 100
    return {name: round(found[name], 1) for name in ORDERS if name in found}


def _entities_right(graph: Graph, text: str, spans: Sequence[Span]) -> float:
    """Return the share of the entities, of the graph or the text, that are in both. A caption may leave groups out."""
    right = {span.element for span in spans if span.element}
    invented = {text[span.start : span.end].lower() for span in spans if not span.element}
    due = len(right if isinstance(graph, Molecule) else graph.entities) + len(invented)
    return len(right) / due if due else float(bool(text.strip()))


def worst(graded: Mapping[str, Sequence[Grades]], limit: int) -> list[int]:
    """Choose at most `limit` graphs, taking in turn the worst of each system by each order. Return their numbers."""
    places: dict[int, int] = {}
    for texts in graded.values():
        for order in ORDERS:
            ranked = sorted((text[order], number) for number, text in enumerate(texts) if order in text)
            for place, (_, number) in enumerate(ranked):
                places[number] = min(place, places.get(number, place))
    return sorted(sorted(places, key=places.__getitem__)[:limit])
