"""The model's word pieces become a sentence, in which the aligner then finds the names."""

from collections.abc import Sequence
from dataclasses import dataclass

from dlm4g import params
from dlm4g.align.link import link
from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Graph
from dlm4g.methods.corpus.drafting import CorpusWriter, Part, finished, whole_words
from dlm4g.methods.corpus.plans import Group
from dlm4g.methods.corpus.told import Facts
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import brackets_pair, key
from dlm4g.writing import orthography
from dlm4g.writing.trees import Sentence, Spelled


@dataclass(frozen=True, order=True)
class WordRequest(Request):
    def is_faulty(self, tokens: Sequence[int], vocabulary: Vocabulary) -> bool:
        """Say whether a quotation mark or a bracket lacks its partner."""
        text = vocabulary.decode(tokens)
        return text.count('"') % 2 == 1 or not brackets_pair(text)


class WordWriter(CorpusWriter):
    def part(self, facts: Facts, group: Group) -> Part:
        return Part(group, WordRequest(self.encoder.encode(group, facts.written)), {})

    def sentence(self, facts: Facts, part: Part, settings: params.Sample) -> Sentence:
        """Without `sample.repair`, the word pieces are joined and nothing else."""
        graph, vocabulary = Graph(facts.cited(part.group.graph.triples)), self.encoder.vocabulary
        if settings.repair:
            text, _ = orthography.join(finished(whole_words(part, vocabulary), self.encoder.lexicon.cases))
            text = _with_true_names(graph, text)
        else:
            text = vocabulary.decode(part.tokens)
        return Sentence(Spelled(text, tuple(link(graph, text).links)), graph.triples, plan=part)


def _with_true_names(graph: Graph, text: str) -> str:
    """Word pieces lose accents, case and spacing. Where the model spelled a whole name, write the name itself."""
    for span in reversed(link(graph, text).links):
        name = names.name(span.element)
        if span.kind == "entity" and span.method == "alias" and key(text[span.start : span.end]) == key(name):
            text = text[: span.start] + name + text[span.end :]
    return text
