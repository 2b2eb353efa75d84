"""These measures say how much of the text and the graph the links cover, and how well they match gold mentions."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dlm4g.graph import Pair, Span
from dlm4g.sources.labels.words import words


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def tally(aligned: Iterable[Pair]) -> Counter[str]:
    """Count the links, words and elements of aligned pairs. `coverage` turns such counts into shares."""
    n: Counter[str] = Counter()
    for graph, text, links, _ in aligned:
        entities = {span.element for span in links if span.kind == "entity"}
        tokens = words(text)
        n.update(
            pairs=1,
            links=len(links),
            tokens=len(tokens),
            aligned=sum(any(span.start <= word.start < span.end for span in links) for word in tokens),
            elements=len(graph.entities) + len(graph.relations),
            linked=len({(span.kind, span.element) for span in links}),
            entities=len(graph.entities),
            named=len(entities),
            complete=len(entities) == len(graph.entities),
        )
    return n


def coverage(tallies: Iterable[Counter[str]]) -> dict[str, float]:
    n = sum(tallies, Counter())
    return {
        "pairs": n["pairs"],
        "links_per_pair": ratio(n["links"], n["pairs"]),
        "tokens_aligned": ratio(n["aligned"], n["tokens"]),
        "elements_aligned": ratio(n["linked"], n["elements"]),
        "entities_aligned": ratio(n["named"], n["entities"]),
        "pairs_with_every_entity": ratio(n["complete"], n["pairs"]),
    }


def agreement(pairs: Iterable[tuple[Sequence[Span], Sequence[Span]]]) -> dict[str, float]:
    """Return the precision, recall and F1 of entity links against gold mentions.

    A link is right when it overlaps a gold mention of the same entity.

    Pronouns are set aside. A gold mention that could not be located in its text counts as missed.
    """
    n: Counter[str] = Counter()
    for links, labelled in pairs:
        found = [span for span in links if span.kind == "entity"]
        gold = [span for span in labelled if span.method != "pronoun"]
        n.update(
            texts=1,
            found=len(found),
            gold=len(gold),
            right=sum(_among(span, gold) for span in found),
            recalled=sum(_among(span, found) for span in gold),
        )
    precision, recall = ratio(n["right"], n["found"]), ratio(n["recalled"], n["gold"])
    f1 = ratio(2 * precision * recall, precision + recall)
    return {"precision": precision, "recall": recall, "f1": f1, "texts": n["texts"], "gold_mentions": n["gold"]}


def detection(pairs: Iterable[tuple[Sequence[Span], Sequence[Span]]]) -> dict[str, float]:
    """Score a detector's mentions against gold ones, whatever they name.

    This bounds how well the FGT metric can see invented entities.
    """
    return agreement(([s._replace(element="") for s in a], [s._replace(element="") for s in b]) for a, b in pairs)


def _among(span: Span, others: Sequence[Span]) -> bool:
    return any(span.element == other.element and span.overlaps(other) for other in others)
