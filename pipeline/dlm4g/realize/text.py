"""From the written parts of a graph to its text, with the place of every name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from dlm4g.align.link import link, link_relations
from dlm4g.encoding.request import Part
from dlm4g.encoding.vocabulary import Vocabulary
from dlm4g.graph import Graph, Output
from dlm4g.labels import names
from dlm4g.labels.words import key
from dlm4g.planning.facts import Facts
from dlm4g.realize import articles, render
from dlm4g.realize.references import Referents
from dlm4g.realize.render import Piece


def sentences(
    facts: Facts, parts: Sequence[Part], vocabulary: Vocabulary, earlier: Sequence[list[Piece]] = ()
) -> list[list[Piece]]:
    """Fill each part's slots, and shorten its references. A sentence of an `earlier` text stays so if it can."""
    filled = [_filled(facts, part, vocabulary) for part in parts]
    return list(Referents(facts.people).refer(filled, earlier))


def output(facts: Facts, parts: Sequence[Part], said: Sequence[list[Piece]]) -> Output:
    """Join the sentences, and report the entities and relations that they leave out."""
    graph, (text, spans) = facts.graph, render.join(list(chain.from_iterable(said)))
    if facts.settings.target == "words":
        return _with_true_names(graph, text)
    result = Output.of(graph, text, spans + link_relations(graph, text, spans))
    relations = dict.fromkeys(filler.element for part in parts for filler in part.unsaid if filler.kind == "relation")
    return replace(result, missing=(*result.missing, *relations))


def _filled(facts: Facts, part: Part, vocabulary: Vocabulary) -> list[Piece]:
    lexicon, slots = facts.encoder.lexicon, {slot: Piece(*filler) for slot, filler in part.slots.items()}
    pieces: list[Piece] = []
    for piece in render.pieces(part.tokens, vocabulary, lexicon, slots):
        pieces += _listed(facts, piece) if piece.element in facts.stands_for else [piece]
    return articles.fitted(without_echoes(pieces), lexicon)


def _listed(facts: Facts, stand_in: Piece) -> Iterator[Piece]:
    entities = facts.stands_for[stand_in.element]
    comma = ";" if any(", " in facts.written[entity] for entity in entities) else ","
    for number, entity in enumerate(entities, 1):
        if number > 1 and (number < len(entities) or comma == ";"):
            yield Piece(comma)
        if 1 < number == len(entities):
            yield Piece("and")
        yield Piece(facts.written[entity], entity)


def without_echoes(pieces: list[Piece]) -> list[Piece]:
    """Shorten `Abilene, Texas` before `, Texas`, so that the two read as its whole name."""
    result = list(pieces)
    for i, (place, comma, around) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False)):
        if place.element and around.element and comma == Piece(","):
            result[i] = place._replace(text=place.text.removesuffix(f", {around.text}"))
    return result


def _with_true_names(graph: Graph, text: str) -> Output:
    """Word pieces lose accents, case and spacing. Where the model spelled a whole name, write the name itself."""
    for span in reversed(link(graph, text).links):
        name = names.name(span.element)
        if span.kind == "entity" and span.method == "alias" and key(text[span.start : span.end]) == key(name):
            text = text[: span.start] + name + text[span.end :]
    return Output.of(graph, text, link(graph, text).links)
