"""Each message gets its phrase: the user's, the phrasebook's idiom, or the label's words as the model frames them."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from dlm4g import params
from dlm4g.diffusion.decoding.candidates import Candidate, Trace
from dlm4g.diffusion.decoding.drawing import SOURCES_AT_ONCE, Rounds
from dlm4g.diffusion.runtimes.runnable import Runnable
from dlm4g.graph import Graph
from dlm4g.methods.labels import plain, wording
from dlm4g.methods.labels.doubt import doubt
from dlm4g.methods.labels.pointers import PointerEncoder
from dlm4g.methods.labels.wording import Label
from dlm4g.methods.writer import Described, SentenceWriter, Use
from dlm4g.phrases.file import Phrases
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import TAIL, Phrase
from dlm4g.writing import grammar
from dlm4g.writing.entities import TaggedEntities, written_names
from dlm4g.writing.messages import Message, Wording, in_words, messages
from dlm4g.writing.plain import after_subject, plain_phrase
from dlm4g.writing.selection import Content
from dlm4g.writing.trees import Sentence

UNLIKELY = math.log(0.02)  # a length that is less likely is not tried at first
MORE_LENGTHS = 8  # that are tried next
REMEMBERED = 20_000  # labels whose phrases are kept for later graphs

Asked = tuple[Label, str]  # a label, with the value that may choose among its idioms


class LabelWriter(SentenceWriter):
    """A label is worded once, so that every graph says it alike."""

    joins_phrases = True

    def __init__(self, model: Runnable, encoder: PointerEncoder) -> None:
        self.model, self.encoder, self.glossary = model, encoder, encoder.glossary
        self._framed: dict[tuple[Label, str], Wording] = {}

    def describe(self, graph: Graph) -> TaggedEntities:
        triples = [in_words(graph, triple, self.glossary) for triple in graph.triples]
        return TaggedEntities(triples, written_names(graph), {}, self.glossary)

    def draft(
        self, texts: Sequence[Described], settings: params.Sample, content: Content, before: Sequence[Sentence] = ()
    ) -> list[list[Sentence]]:
        asked = [list(self._asked(text)) for text in texts]
        worded = self.worded({label for found in asked for _, label in found}, settings)
        drafts = []
        for (graph, entities), found in zip(texts, asked, strict=True):
            assert isinstance(entities, TaggedEntities)
            said = [m._replace(wording=_overruled(worded[label], m, content.phrases)) for m, label in found]
            drafts.append(grammar.sentences(said, entities, graph, content, before))
        return drafts

    def trace(self, graph: Graph, settings: params.Sample) -> Trace:
        """Show how each label is worded. An idiom is final from the start."""
        [(graph, _)] = Content.of().select(graph)
        rows: Trace = [[] for _ in range(settings.steps)]
        for message, (label, value) in self._asked(self.described(graph, settings)):
            if idiom := self._idiom(label, value):
                steps = [[(word, True) for word in idiom.words]] * settings.steps
            else:
                [[best, *_]] = self._ranked([label], settings, trace=True)
                steps = best.trace(
                    dict(enumerate(self.encoder.vocabulary.tokens)) | wording.fillers(label, self.encoder)
                )
            for row, step in zip(rows, steps, strict=True):
                named = ((value if word == TAIL else word, final) for word, final in step)
                row += [(graph.names[message.head], True), *named, (".", True)]
        return rows

    def uses(self, graph: Graph) -> Iterator[Use]:
        for message, (label, _) in self._asked(Described(graph, self.describe(graph))):
            yield Use(replace(graph, triples=message.facts), label.kind, label.person)

    def phrases(self, uses: Sequence[Use], settings: params.Sample) -> list[tuple[str, str]]:
        said = [next(messages(use.example, self.glossary)) for use in uses]
        asked = [(Label(m.words, use.kind, use.person), m.items[0].written) for use, m in zip(uses, said, strict=True)]
        worded = self.worded(asked, settings)
        return [(after_subject(worded[label].phrase), worded[label].doubt) for label in asked]

    def _asked(self, text: Described) -> Iterator[tuple[Message, Asked]]:
        for message in messages(text.graph, self.glossary):
            label = Label(message.words, message.kind, bool(text.entities.is_person(message.head)))
            yield message, (label, message.items[0].written)

    def _idiom(self, label: Label, value: str) -> Phrase | None:
        if not self.encoder.settings.idioms:
            return None
        return self.glossary.idiom(label.words, label.person, label.kind, value)

    def worded(self, asked: Collection[Asked], settings: params.Sample) -> dict[Asked, Wording]:
        """Look up each idiom, and have the model word the other labels, unless it has under these settings."""
        if len(self._framed) > REMEMBERED:
            self._framed = {}
        idioms, framed, under = {one: self._idiom(*one) for one in asked}, self._framed, repr(settings)
        wanted = {label for (label, _), idiom in idioms.items() if not idiom and (label, under) not in framed}
        new = sorted(wanted, key=lambda label: (len(label.words), label))
        for first in range(0, len(new), SOURCES_AT_ONCE):
            batch = new[first : first + SOURCES_AT_ONCE]
            for label, candidates in zip(batch, self._ranked(batch, settings), strict=True):
                framed[label, under] = self._chosen(label, candidates)
        return {one: Wording(idiom) if idiom else framed[one[0], under] for one, idiom in idioms.items()}

    def _ranked(self, labels: Sequence[Label], settings: params.Sample, trace: bool = False) -> list[list[Candidate]]:
        """Rank each label's candidates: the exact ones first, and then by the probability of their length and tokens.

        Each has one of the likeliest lengths. Where none is exact, more lengths are tried.
        """
        rounds = Rounds(self.model, [wording.request(label, self.encoder) for label in labels], settings, trace)
        priors = rounds.given.lengths
        lengths = ((-priors[:, 1:]).argsort(-1, kind="stable") + 1).tolist()
        likely = {
            n: [best, *(other for other in others[: settings.candidates - 1] if priors[n, other] > UNLIKELY)]
            for n, (best, *others) in enumerate(lengths)
        }
        rounds.draw(likely)
        inexact = [n for n, found in enumerate(rounds.found) if all(candidate.broken for candidate in found)]
        rounds.draw({n: lengths[n][:MORE_LENGTHS] for n in inexact}, attempt=1)
        ranked = []
        for prior, found in zip(priors.tolist(), rounds.found, strict=True):
            whole = [c._replace(likelihood=c.likelihood * len(c.tokens) + prior[len(c.tokens)]) for c in found]
            ranked.append(sorted(whole, key=lambda c: (c.broken, -c.likelihood, c.tokens)))
        return ranked

    def _chosen(self, label: Label, candidates: Sequence[Candidate]) -> Wording:
        if not (rivals := [candidate for candidate in candidates if not candidate.broken]):
            return Wording(
                plain_phrase(label.words, label.kind), doubt="the model found no phrase with all the words of its label"
            )
        read = [(wording.phrase(rival.tokens, label, self.encoder), rival.likelihood) for rival in rivals]
        read.sort(key=lambda rival: _turns_passive(label, rival[0]))
        if risk := plain.risk(label, read[0][0], self.glossary.dictionary):
            return Wording(plain_phrase(label.words, label.kind), doubt=risk)
        if _turns_passive(label, read[0][0]):
            return Wording(read[0][0], doubt="its passive may change who does what")
        said = plain.without_false_article(label, read[0][0], self.glossary.dictionary)
        return Wording(said, doubt=doubt(label, read, self.glossary))


def _turns_passive(label: Label, phrase: Phrase) -> bool:
    """Say whether `acquired`, before a name, has become "was acquired {o}", which changes who does what."""
    bare = label.kind == kinds.WORDS and phrase.words[-2:] == (label.words[-1], TAIL) and label.words[-1].endswith("ed")
    return bare and phrase.words[:1] == ("was",) and "was" not in label.words


def _overruled(worded: Wording, message: Message, phrases: Phrases) -> Wording:
    """Prefer the user's phrase. One that is the model's own only confirms it, so a reviewed file changes no text.

    Beside a written text, a fact that has no phrase is said plainly.
    """
    if phrases.text and not phrases.sentence(message.label, message.kind):
        return Wording(plain_phrase(message.words, message.kind))
    if (predicate := phrases.predicate(message.label, message.kind)) is None:
        return worded
    return (
        Wording(worded.phrase) if predicate == str(worded.phrase) else Wording(Phrase.typed(predicate), verbatim=True)
    )
