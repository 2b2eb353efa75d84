"""A graph's facts are divided between two writers, and their sentences make one text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Trace
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.graph import Graph, Triple
from dlm4g.methods.combined.halves import Halves
from dlm4g.methods.corpus.told import as_trained
from dlm4g.methods.labels.phraser import LabelWriter
from dlm4g.methods.method import Weights
from dlm4g.methods.slots.rendering import SlotWriter
from dlm4g.methods.writer import Described, SentenceWriter, Use
from dlm4g.phrases.file import OTHER, Phrases
from dlm4g.sources.labels import kinds
from dlm4g.writing.entities import TaggedEntities, written_names
from dlm4g.writing.messages import in_words
from dlm4g.writing.selection import Content
from dlm4g.writing.trees import Sentence


class CombinedWriter(SentenceWriter):
    joins_phrases = True

    def __init__(self, model: Runnable, encoder: Halves, planner: Weights) -> None:
        self.encoder, self.spellings = encoder, encoder.slots.lexicon.spellings
        self.slots, self.labels = SlotWriter(model, encoder.slots, planner), LabelWriter(model, encoder.labels)

    def describe(self, graph: Graph) -> TaggedEntities:
        (learned, others), lexicon = self._divided(graph, Phrases()), self.encoder.slots.lexicon
        triples = [*as_trained(learned, lexicon), *(in_words(graph, t, self.labels.glossary) for t in others.triples)]
        rows = self.labels.kinds_of_rows(graph)
        return TaggedEntities(triples, written_names(graph), lexicon.people, self.labels.glossary, *rows)

    def draft(
        self, texts: Sequence[Described], settings: params.Sample, content: Content, before: Sequence[Sentence] = ()
    ) -> list[list[Sentence]]:
        """The sentences of the learned relations come first, unless the input gives the order."""
        halves = [[text._replace(graph=half) for half in self._divided(text.graph, content.phrases)] for text in texts]
        first = self.slots.draft([learned for learned, _ in halves], settings, content, before)
        second = self.labels.draft([others for _, others in halves], settings, content, before)
        drafts = [[*learned, *others] for learned, others in zip(first, second, strict=True)]
        if content.order == "input":
            return [_in_order(sentences, text.graph) for text, sentences in zip(texts, drafts, strict=True)]
        return drafts

    def trace(self, graph: Graph, settings: params.Sample) -> Trace:
        [(graph, _)] = Content.of().select(graph)
        learned, others = self._divided(graph, Phrases())
        rows = self.labels.trace(others, settings)
        if not learned.triples:
            return rows
        return [[*first, *second] for first, second in zip(self.slots.trace(learned, settings), rows, strict=True)]

    def uses(self, graph: Graph) -> Iterator[Use]:
        learned, others = self._divided(graph, Phrases())
        yield from (*self.slots.uses(learned), *self.labels.uses(others))

    def phrases(self, uses: Sequence[Use], settings: params.Sample) -> list[tuple[str, str]]:
        learned = iter(self.slots.phrases([use for use in uses if use.kind == OTHER], settings))
        others = iter(self.labels.phrases([use for use in uses if use.kind != OTHER], settings))
        return [next(learned if use.kind == OTHER else others) for use in uses]

    def _divided(self, graph: Graph, phrases: Phrases) -> tuple[Graph, Graph]:
        """Return the facts that the corpus has taught, and the others. Booleans and the user's phrases are not."""
        unworded = () if phrases.text else [label for label in graph.relations if label not in phrases]
        known = set(filter(self.encoder.has_learned, unworded))
        halves: dict[bool, list[Triple]] = {True: [], False: []}
        for triple in graph.triples:
            halves[triple.relation in known and graph.values[triple].kind not in kinds.BOOLEANS].append(triple)
        return replace(graph, triples=tuple(halves[True])), replace(graph, triples=tuple(halves[False]))


def _in_order(sentences: list[Sentence], graph: Graph) -> list[Sentence]:
    place = {triple: number for number, triple in enumerate(graph.triples)}
    return sorted(sentences, key=lambda sentence: place[sentence.facts[0]])
