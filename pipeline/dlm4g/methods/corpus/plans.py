"""Plans: the order in which a text says its triples, and where its sentences end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dlm4g import params
from dlm4g.graph import Graph, Pair, Span, Triple

GENDERED = re.compile(r"\b(?:he|she|him|his|her)\b", re.IGNORECASE)
_STOP = re.compile(r"""[.!?]["”')]?\s+(?=\S)""")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|No|approx|e\.g|i\.e)$")


class Outline(NamedTuple):
    """The triples of one sentence, in order."""

    triples: tuple[Triple, ...]
    tail_first: bool = False  # it names its first triple's tail before the head

    @property
    def topic(self) -> str:
        return self.triples[0].tail if self.tail_first else self.triples[0].head


class Group(NamedTuple):
    """Sentences that the model writes in one go, with what it is told of the text before them."""

    sentences: tuple[Outline, ...]
    mentioned: frozenset[str] = frozenset()
    topic: str | None = None  # of the sentence before: the one entity that may go unnamed

    @property
    def graph(self) -> Graph:
        return _graph(self.sentences)


@lru_cache(maxsize=5000)  # each step asks for a group's graph, and a graph keeps its entities once they are found
def _graph(sentences: tuple[Outline, ...]) -> Graph:
    return Graph(tuple(triple for sentence in sentences for triple in sentence.triples))


def sentence_bounds(text: str, links: Sequence[Span]) -> list[tuple[int, int]]:
    """Find where each sentence starts and ends.

    A stop inside a name ends no sentence. One that closes a name does, if a capital follows.
    """
    starts = [0]
    for stop in _STOP.finditer(text):
        inside = next((span for span in links if span.start <= stop.start() < span.end), None)
        if inside:
            ends = inside.end <= stop.end() and text[stop.end()].isupper()
        else:
            abbreviated = _ABBREVIATION.search(text, max(0, stop.start() - 7), stop.start())
            ends = not abbreviated or any(span.end == stop.start() for span in links)
        if ends:
            starts.append(stop.end())
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def read_plan(graph: Graph, links: Sequence[Span], bounds: Sequence[tuple[int, int]]) -> list[Outline]:
    """Find what each sentence of a text says. A triple with an unlinked entity is in none, and one may be empty.

    A triple goes to the first sentence that names both of its entities, or else to where the later is first named.
    """
    places: list[dict[str, int]] = []
    for start, end in bounds:
        inside = [span for span in links if span.kind == "entity" and start <= span.start < end]
        places.append({span.element: span.start for span in sorted(inside, reverse=True)})
    first = {entity: number for number, place in reversed(list(enumerate(places))) for entity in place}
    said: list[list[Triple]] = [[] for _ in bounds]
    for triple in graph.triples:
        if triple.head in first and triple.tail in first:
            both = (n for n, place in enumerate(places) if triple.head in place and triple.tail in place)
            said[next(both, max(first[triple.head], first[triple.tail]))].append(triple)
    return [_ordered(triples, place) for triples, place in zip(said, places, strict=True)]


def whole_plan(pair: Pair) -> list[Outline]:
    """Return the plan that a text follows, or nothing if it leaves out a triple."""
    graph, text, links, _ = without_gender(pair)
    plan = [sentence for sentence in read_plan(graph, links, sentence_bounds(text, links)) if sentence.triples]
    return plan if sum(len(sentence.triples) for sentence in plan) == len(graph.triples) else []


def _ordered(triples: list[Triple], place: dict[str, int]) -> Outline:
    def named_at(triple: Triple) -> tuple[int, int]:
        return place.get(triple.head, -1), place.get(triple.tail, -1)

    triples.sort(key=lambda triple: (max(named_at(triple)), -min(named_at(triple)), triple.relation))
    return Outline(tuple(triples), bool(triples) and named_at(triples[0])[1] < named_at(triples[0])[0])


def fits(sentences: Sequence[Outline], settings: params.Encode) -> bool:
    """Say whether the model writes so many sentences and triples in one go."""
    triples = sum(len(sentence.triples) for sentence in sentences)
    return triples <= settings.max_triples and len(sentences) <= settings.max_sentences


def in_context(runs: Iterable[Sequence[Outline]]) -> Iterator[Group]:
    """Yield consecutive runs of sentences, each told what the earlier ones named."""
    mentioned: set[str] = set()
    topic = None
    for run in runs:
        entities = Group(tuple(run)).graph.entities
        yield Group(tuple(run), frozenset(mentioned.intersection(entities)), topic)
        mentioned.update(entities)
        topic = run[-1].topic if run[-1].triples else topic


def without_gender(pair: Pair) -> Pair:
    """Link each `he` or `she` to its likely antecedent. A model that sees no names must not learn to guess gender."""
    entities = sorted(span for span in pair.links if span.kind == "entity")
    heads = {triple.head for triple in pair.graph.triples}
    added = []
    for match in GENDERED.finditer(pair.text):
        earlier = [span.element for span in entities if span.end <= match.start() and span.element in heads]
        following = next((span.element for span in entities if span.start >= match.end()), None)
        subjects = {triple.head for triple in pair.graph.triples if triple.tail == following}
        method = "possessive" if match.group().lower() in ("his", "her") else "pronoun"
        span = Span(
            *match.span(), next((e for e in earlier if e in subjects), next(iter(earlier), "")), "entity", method
        )
        if span.element and not any(span.overlaps(link) for link in pair.links):
            added.append(span)
    return pair._replace(links=sorted([*pair.links, *added]))
