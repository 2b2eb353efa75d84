"""From the written parts of a graph to its text, with the place of every name and the facts of every sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dlm4g.align.link import link, link_relations
from dlm4g.decoding.writer import failed
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.request import Part
from dlm4g.encoding.source import SourceEncoder
from dlm4g.graph import Graph, Output, Said, Span, Triple
from dlm4g.labels import names
from dlm4g.labels.words import key
from dlm4g.planning.facts import Facts
from dlm4g.planning.phrased import PhrasedFacts
from dlm4g.realize import articles, clauses, render
from dlm4g.realize.mentions import Mentions
from dlm4g.realize.references import Referents
from dlm4g.realize.render import Piece


class Written(NamedTuple):
    """A sentence: its text, the places of its names, its facts, and the reason to doubt each relation."""

    text: str
    spans: list[Span]
    triples: list[Triple]
    doubts: dict[str, str]


def sentences(
    facts: Facts, parts: Sequence[Part], encoder: SourceEncoder, earlier: Sequence[list[Piece]] = ()
) -> list[list[Piece]]:
    """Fill each part's slots, and shorten its references. A sentence of an `earlier` text stays so if it can."""
    if isinstance(facts, PhrasedFacts) and isinstance(encoder, PointerEncoder):
        filled = [clauses.pieces(facts, p, encoder) if p.worded else _filled(facts, p, encoder) for p in parts]
        return list(Mentions(facts.people).refer(filled, earlier))
    return list(Referents(facts.people).refer([_filled(facts, part, encoder) for part in parts], earlier))


def output(
    facts: Facts,
    parts: Sequence[Part],
    said: Sequence[list[Piece]],
    encoder: SourceEncoder,
    alone: Sequence[Written] = (),
    repair: bool = True,
) -> Output:
    """Join the sentences, and report the entities and relations that they leave out.

    The sentences that stand `alone` are the user's, and come last. Without `repair`, a model that spells names gets
    its word pieces joined and nothing else.
    """
    written = [_written(facts, part, pieces, encoder, repair) for part, pieces in zip(parts, said, strict=True)]
    text, spans, cited = "", list[Span](), []
    for sentence in (*written, *alone):
        start = len(text := text + " " * bool(text and sentence.text))
        text += sentence.text
        spans += [span._replace(start=start + span.start, end=start + span.end) for span in sentence.spans]
        doubt = "; ".join(f"{label}: {reason}" for label, reason in sentence.doubts.items()) or None
        cited.append(Said(start, len(text), tuple(sentence.triples), doubt, tuple(sentence.doubts)))
    if facts.settings.target == "slots" and (learned := [t for p in parts if not p.worded for t in _cited(facts, p)]):
        spans += link_relations(
            facts.graph if len(learned) == len(facts.graph.triples) else Graph(tuple(learned)), text, spans
        )
    truths = facts.truths if isinstance(facts, PhrasedFacts) else set()
    unnamed = {triple.tail for triple in truths}.difference(
        e for t in facts.graph.triples for e in (t.head, *[t.tail] * (t not in truths))
    )
    result = Output.of(facts.graph, text, spans)
    lost = [filler.element for part in parts for filler in part.unsaid if filler.kind == "relation"]
    lost += [given.relation for triple, worded in facts.worded.items() if worded.lost for given in facts.cited(triple)]
    missing = (*(entity for entity in result.missing if entity not in unnamed), *dict.fromkeys(lost))
    return replace(result, missing=missing, sentences=tuple(cited))


def alone(triple: Triple, sentence: str, fillers: dict[str, str]) -> Written:
    """Fill a user's sentence that is not joined with others."""
    text, spans = "", []
    for part in re.split(r"(\{[so]\})", sentence):
        if entity := {"{s}": triple.head, "{o}": triple.tail}.get(part):
            part = fillers[part]
            spans.append(Span(len(text), len(text) + len(part), entity, "entity", "slot"))
        text += part
    opening = text[:1] if sentence.startswith("{") else text[:1].upper()
    return Written(opening + text[1:] + "." * (text[-1] not in render.STOPS), spans, [triple], {})


def _cited(facts: Facts, part: Part) -> list[Triple]:
    return [given for triple in part.group.graph.triples for given in facts.cited(triple)]


def _written(facts: Facts, part: Part, pieces: list[Piece], encoder: SourceEncoder, repair: bool) -> Written:
    (text, spans), triples = render.join(pieces), _cited(facts, part)
    if facts.settings.target == "words":
        graph = Graph(tuple(triples))
        text = _with_true_names(graph, text) if repair else encoder.vocabulary.decode(part.tokens)
        spans = link(graph, text).links
    if part.worded:
        said = zip(part.group.graph.triples, part.worded, strict=True)
        doubts = {facts.cited(triple)[0].relation: worded.doubt for triple, worded in said if worded.doubt}
        return Written(text, list(_whole_labels(spans)), triples, doubts)
    hidden = [facts.labels[relation] for relation in part.group.graph.relations if relation in facts.hidden]
    doubts = dict.fromkeys(hidden, "the model was not trained on this relation")
    if failed(part, encoder.vocabulary):
        doubts |= {triple.relation: "the model found no sound sentence for it" for triple in triples}
    return Written(text, spans, triples, doubts)


def _whole_labels(spans: Sequence[Span]) -> Iterator[Span]:
    """Merge the spans of a label's words, where no name stands between them."""
    for (_, kind), run in groupby(spans, lambda span: (span.element, span.kind)):
        found = list(run)
        yield from found if kind == "entity" else [found[0]._replace(end=found[-1].end)]


def _filled(facts: Facts, part: Part, encoder: SourceEncoder) -> list[Piece]:
    slots = {slot: Piece(*filler) for slot, filler in part.slots.items()}
    pieces: list[Piece] = []
    for piece in render.pieces(part.tokens, encoder.vocabulary, encoder.lexicon, slots):
        members = facts.stands_for.get(piece.element)
        pieces += render.listed([[Piece(facts.written[entity], entity)] for entity in members]) if members else [piece]
    return articles.fitted(without_echoes(pieces), encoder.lexicon)


def without_echoes(pieces: list[Piece]) -> list[Piece]:
    """Shorten `Abilene, Texas` before `, Texas`, so that the two read as its whole name."""
    result = list(pieces)
    for i, (place, comma, around) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False)):
        if place.element and around.element and comma == Piece(","):
            result[i] = place._replace(text=place.text.removesuffix(f", {around.text}"))
    return result


def _with_true_names(graph: Graph, text: str) -> str:
    """Word pieces lose accents, case and spacing. Where the model spelled a whole name, write the name itself."""
    for span in reversed(link(graph, text).links):
        name = names.name(span.element)
        if span.kind == "entity" and span.method == "alias" and key(text[span.start : span.end]) == key(name):
            text = text[: span.start] + name + text[span.end :]
    return text
