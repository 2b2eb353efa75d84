"""The model's word pieces become a sentence, in which the aligner then finds the names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dlm4g import params
from dlm4g.align.link import link
from dlm4g.diffusion.decoding.candidates import Request
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.graph import Graph, Triple
from dlm4g.methods.corpus.drafting import CorpusWriter, Part, finished, whole_words
from dlm4g.methods.corpus.plans import Group
from dlm4g.methods.corpus.told import Facts
from dlm4g.sources.labels import names
from dlm4g.sources.labels.words import brackets_pair, key, words
from dlm4g.writing import orthography
from dlm4g.writing.trees import Sentence, Spelled

_SPLIT_NUMBER = re.compile(r"(?<=\d[.,]) (?=\d)")  # as in "1, 777"
_BARE = {"the", "it", "is", "was", "has"}  # all that too short a candidate has beside its names


@dataclass(frozen=True, order=True)
class WordRequest(Request):
    triples: tuple[Triple, ...] = ()
    new: tuple[str, ...] = ()  # their entities that the text has not named yet

    def is_faulty(self, tokens: Sequence[int], vocabulary: Vocabulary) -> bool:
        """Say whether a mark lacks its partner, a new entity is not named, or the other words cannot be right."""
        text = _SPLIT_NUMBER.sub("", vocabulary.decode(tokens))
        if text.count('"') % 2 == 1 or not brackets_pair(text):
            return True
        if not self.triples:
            return False
        links = link(Graph(self.triples), text).links
        if not {span.element for span in links if span.method != "near"}.issuperset(self.new):
            return True
        named = [span for span in links if span.kind == "entity"]
        others = {word.key for word in words(text) if not any(span.start <= word.start < span.end for span in named)}
        says_no_relation, adds_a_number = others <= _BARE, any(map(str.isdecimal, others))
        return says_no_relation or adds_a_number


class WordWriter(CorpusWriter):
    def part(self, facts: Facts, group: Group) -> Part:
        source, graph = self.encoder.encode(group, facts.written), group.graph
        if self.encoder.settings.plan == "none":  # the paper's way, in which nothing looks for the names
            return Part(group, WordRequest(source), {})
        new = tuple(entity for entity in graph.entities if entity not in group.mentioned)
        return Part(group, WordRequest(source, triples=graph.triples, new=new), {})

    def failed(self, part: Part) -> bool:
        several = len(part.group.graph.triples) > 1 and self.encoder.settings.plan != "none"
        return several and part.request.is_faulty(part.tokens, self.encoder.vocabulary)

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
