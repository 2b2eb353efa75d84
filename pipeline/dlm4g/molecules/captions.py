"""A molecule's caption is written in one go, with no plan and no slots."""

from dataclasses import replace

from dlm4g.encoding.request import Part, Request
from dlm4g.encoding.source import SourceEncoder
from dlm4g.graph import Graph, Output
from dlm4g.molecules import groups
from dlm4g.molecules.encoding.vocabulary import CaptionVocabulary
from dlm4g.planning.plan import Group, Sentence


def part(graph: Graph, encoder: SourceEncoder) -> Part:
    """Ask for the whole caption as one part."""
    group = Group((Sentence(graph.triples),))
    return Part(group, Request(encoder.encode(group, {})), {})


def output(graph: Graph, written: Part, encoder: SourceEncoder) -> Output:
    """Spell the caption, and find the groups that it names rightly and wrongly."""
    assert isinstance(encoder.vocabulary, CaptionVocabulary)
    text = encoder.vocabulary.decode(written.tokens)
    links, absent = groups.link(graph, text)
    return replace(Output.of(graph, text, links), invented=tuple(dict.fromkeys(span.element for span in absent)))
