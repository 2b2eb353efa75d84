"""Preparing graphs for the planner: choosing their facts, and finding the phrase of each relation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dlm4g import params
from dlm4g.decoding.runnable import Runnable
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.graph import Graph, Triple
from dlm4g.labels import names, qualifiers
from dlm4g.lexicon.spellings import label_words
from dlm4g.phrasing.content import Content, Selection
from dlm4g.phrasing.phraser import Phraser
from dlm4g.planning.facts import Facts, enumerated, value_of
from dlm4g.planning.phrased import PhrasedFacts


class Told(NamedTuple):
    facts: Facts  # that the model says
    alone: list[tuple[Triple, str, dict[str, str]]]  # a user's sentence that cannot be joined, and what fills it
    skipped: tuple[Triple, ...]


class Teller:
    def __init__(self, model: Runnable) -> None:
        self.encoder = model.encoder
        self.phraser = Phraser(model, self.encoder) if isinstance(self.encoder, PointerEncoder) else None

    def tell(self, graphs: Sequence[Graph], settings: params.Sample, content: Content) -> list[Told]:
        told = [self.unworded(selection, settings, content) for graph in graphs for selection in content.select(graph)]
        if self.phraser:
            self.phraser.fill(
                [one.facts for one in told if isinstance(one.facts, PhrasedFacts)], settings, content.phrases
            )
        return told

    def unworded(self, selection: Selection, settings: params.Sample, content: Content) -> Told:
        """Prepare a graph, but for the phrases that the model chooses."""
        graph, skipped = selection
        alone = [
            one for t in graph.triples if t.relation in content.phrases and (one := self._alone(graph, t, content))
        ]
        if apart := {triple for triple, *_ in alone}:
            graph = replace(graph, triples=tuple(triple for triple in graph.triples if triple not in apart))
        if self.phraser:
            glossary = self.phraser.encoder.glossary
            facts: Facts = PhrasedFacts(graph, self.encoder, glossary, settings.spellings, content.phrases.__contains__)
        else:
            facts = Facts(graph, self.encoder, settings.spellings)
        return Told(facts, alone if content.order == "input" else sorted(alone), skipped)

    def _alone(self, graph: Graph, triple: Triple, content: Content) -> tuple[Triple, str, dict[str, str]] | None:
        """Only a model that reads labels can join a phrase, and only one that opens with its subject."""
        value = value_of(graph, triple, label_words(triple.relation, {}))
        asked = triple.relation, value.kind
        if (self.phraser and content.phrases.predicate(*asked)) or not (sentence := content.phrases.sentence(*asked)):
            return None
        head = graph.names.get(triple.head) or names.name(triple.head)
        note = qualifiers.split(value.label)[1]
        fillers = {"{s}": head, "{o}": enumerated(value.items)}
        return triple, f"{sentence.removesuffix('.')} ({note})" if note else sentence, fillers
