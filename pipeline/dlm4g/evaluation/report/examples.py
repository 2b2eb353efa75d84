"""The page shows single texts with their entities and faults marked, and shows edits as differences."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics.edits import KINDS, kind
from dlm4g.evaluation.metrics.scores import Scores
from dlm4g.evaluation.report import ranking
from dlm4g.evaluation.systems import System
from dlm4g.graph import Graph, Span
from dlm4g.molecule import Molecule

LISTED = 2000  # keeps the page small enough to open
EDITS_OF_A_KIND = 5


def listing(cases: Cases, systems: Mapping[str, System], scores: Mapping[str, Scores]) -> list[dict[str, Any]]:
    """List the graphs, each with every system's text and its grades. Of too many, those with the worst texts stay."""
    graphs = cases.graphs
    graded = {
        name: [ranking.grades(graph, system.texts[n], scores[name], n) for n, graph in enumerate(graphs)]
        for name, system in systems.items()
    }

    def entry(name: str, number: int) -> dict[str, Any]:
        marked = _marked(graphs[number], systems[name].texts[number], scores[name].marks[number])
        return marked | {"grades": graded[name][number]}

    return [
        {
            "id": graphs[number].id,
            "seen": cases.examples[number].seen,
            **shown(graphs[number]),
            "texts": {name: entry(name, number) for name in systems},
        }
        for number in ranking.worst(graded, LISTED)
    ]


def shown(graph: Graph) -> dict[str, Any]:
    if isinstance(graph, Molecule):
        from dlm4g.evaluation.report.depiction import layout  # only molecules need RDKit

        return {"triples": [], "molecule": layout(graph.smiles)}
    return {"triples": graph.triples}


def lines(graph: Graph) -> list[str]:
    return [graph.smiles] if isinstance(graph, Molecule) else [" | ".join(triple) for triple in graph.triples]


def _marked(graph: Graph, text: str, spans: Sequence[Span]) -> dict[str, Any]:
    missing = [entity for entity in graph.entities if all(span.element != entity for span in spans)]
    if isinstance(graph, Molecule):  # a caption need not name every group
        missing = []
    return {"pieces": list(_pieces(text, spans)), "missing": missing, "invented": sum(not s.element for s in spans)}


def _pieces(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str | None]]:
    """Cut a text into runs, each with its entity: the empty string if invented, and None for plain text."""
    done = 0
    for span in spans:
        if span.start >= done:
            yield from ((text[done : span.start], None), (text[span.start : span.end], span.element))
            done = span.end
    yield text[done:], None


def edit_diffs(cases: Cases, system: System) -> Iterator[dict[str, Any]]:
    """Yield, for the first few edits of each kind, how the triples and the system's text changed."""
    for wanted in KINDS:
        numbers = [
            i for i, (case, graph) in enumerate(cases.edits) if kind(cases.examples[case].graph, graph) == wanted
        ]
        for number in numbers[:EDITS_OF_A_KIND]:
            case, after = cases.edits[number]
            triples = map(lines, (cases.examples[case].graph, after))
            words = diff(system.texts[case].split(), system.edited[number].split())
            yield {"kind": wanted, "id": after.id, "triples": diff(*triples), "words": words}


def diff(before: list[str], after: list[str]) -> list[tuple[str, list[str]]]:
    """Return runs of items, each with the HTML tag that shows it: `del`, `ins`, or `span` for what stayed."""
    runs = []
    for change, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        runs += [("span", before[i:j])] if change == "equal" else [("del", before[i:j]), ("ins", after[k:m])]
    return [run for run in runs if run[1]]
