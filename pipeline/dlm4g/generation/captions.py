"""A molecule's caption. It is written in one go, with no plan and no slots."""

from dataclasses import replace

from dlm4g.align.link import link
from dlm4g.generation.draft import Part
from dlm4g.generation.request import Request
from dlm4g.graph import Graph, Output
from dlm4g.text.pieces import Pieces
from dlm4g.text.plan import Group, Sentence
from dlm4g.text.source import SourceEncoder


def part(graph: Graph, encoder: SourceEncoder) -> Part:
    group = Group((Sentence(graph.triples),))
    return Part(group, Request(encoder.encode(group, {})), {})


def output(graph: Graph, written: Part, encoder: SourceEncoder) -> Output:
    assert isinstance(encoder.vocabulary, Pieces)
    text = encoder.vocabulary.decode(written.tokens)
    links, absent = link(graph, text)
    return replace(Output.of(graph, text, links), invented=tuple(dict.fromkeys(span.element for span in absent)))
