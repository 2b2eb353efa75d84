"""Context similarity, which decides between elements that claim the same span."""

from collections.abc import Sequence

from dlm4g.graph import Graph, Span
from dlm4g.text import names

WINDOW = 40  # characters on either side of a mention


def description(graph: Graph, span: Span) -> str:
    """An element's label and the triples that it stands in."""
    triples = [
        t for t in graph.triples if span.element in ((t.head, t.tail) if span.kind == "entity" else (t.relation,))
    ]
    facts = [f"{names.name(t.head)} {names.relation_name(t.relation)} {names.name(t.tail)}" for t in triples]
    return " ".join([names.full_name(span.element), *facts])


def context_similarity(graph: Graph, text: str, rivals: Sequence[Span]) -> dict[Span, float]:
    """The cosine between the text around the span and each rival's description, over character n-grams."""
    from sklearn.feature_extraction.text import HashingVectorizer

    context = text[max(0, rivals[0].start - WINDOW) : rivals[0].end + WINDOW]
    vectorizer = HashingVectorizer(
        analyzer="char_wb", ngram_range=(3, 4), n_features=2**16, alternate_sign=False, binary=True
    )
    vectors = vectorizer.transform([context, *(description(graph, span) for span in rivals)])
    return dict(zip(rivals, (vectors[1:] @ vectors[0].T).toarray()[:, 0].tolist(), strict=True))
