"""When several elements claim the same span, the similarity of its context to each of them decides."""

from collections.abc import Sequence

from dlm4g.graph import Graph, Span
from dlm4g.sources.labels import names

WINDOW = 40  # characters on either side of a mention


def description(graph: Graph, span: Span) -> str:
    """Describe the span's element in plain words: its label, and then the triples that it stands in."""
    triples = [
        t for t in graph.triples if span.element in ((t.head, t.tail) if span.kind == "entity" else (t.relation,))
    ]
    facts = [f"{names.name(t.head)} {names.relation_name(t.relation)} {names.name(t.tail)}" for t in triples]
    return " ".join([names.full_name(span.element), *facts])


def context_similarity(graph: Graph, text: str, rivals: Sequence[Span]) -> dict[Span, float]:
    """Return the cosine between the text around a span and each rival's description, over character n-grams."""
    around = _grams(text[max(0, rivals[0].start - WINDOW) : rivals[0].end + WINDOW])
    described = {span: _grams(description(graph, span)) for span in rivals}
    return {span: len(grams & around) / max(1, len(grams) * len(around)) ** 0.5 for span, grams in described.items()}


def _grams(text: str) -> set[str]:
    padded = [f" {word} " for word in text.lower().split()]
    return {word[i : i + n] for word in padded for n in (3, 4) for i in range(len(word) - n + 1)}
