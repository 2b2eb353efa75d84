"""Giving each fact its phrase: the user's, the phrasebook's idiom, or the label's words as the model frames them."""

from collections.abc import Sequence

from dlm4g import params
from dlm4g.decoding.candidates import Candidate
from dlm4g.decoding.runnable import Runnable
from dlm4g.decoding.sampling import SOURCES_AT_ONCE, likeliest
from dlm4g.encoding import wording
from dlm4g.encoding.pointers import PointerEncoder
from dlm4g.encoding.wording import Label
from dlm4g.labels import kinds, qualifiers
from dlm4g.lexicon.phrase import TAIL, Phrase
from dlm4g.phrasing.doubt import doubt
from dlm4g.planning.facts import Worded
from dlm4g.planning.phrased import PhrasedFacts, Unworded
from dlm4g.sources.phrases import Phrases

REMEMBERED = 20_000  # labels whose phrases are kept for later graphs


class Phraser:
    """A label is worded once, so that every graph says it alike."""

    def __init__(self, model: Runnable, encoder: PointerEncoder) -> None:
        self.model, self.encoder = model, encoder
        self._worded: dict[tuple[Label, str], Worded] = {}

    def fill(self, told: Sequence[PhrasedFacts], settings: params.Sample, phrases: Phrases) -> None:
        """Complete each graph's `worded`."""
        wanted = list({fact: None for facts in told for fact in facts.unworded.values()})
        found = dict(zip(wanted, self.word(wanted, settings, phrases), strict=True))
        for facts in told:
            facts.worded = {triple: _noted(found[fact], fact.noted) for triple, fact in facts.unworded.items()}

    def word(self, facts: Sequence[Unworded], settings: params.Sample, phrases: Phrases) -> list[Worded]:
        idioms = [self._idiom(fact) for fact in facts]
        labels = [Label(fact.words, fact.kind, fact.person) for fact in facts]
        framed = self._framed({label for label, idiom in zip(labels, idioms, strict=True) if not idiom}, settings)
        worded = [
            Worded(idiom, label.kind) if idiom else framed[label] for label, idiom in zip(labels, idioms, strict=True)
        ]
        return [
            _overruled(said, phrases.predicate(fact.label, fact.kind)) for fact, said in zip(facts, worded, strict=True)
        ]

    def _idiom(self, fact: Unworded) -> Phrase | None:
        if not self.encoder.settings.idioms:
            return None
        return self.encoder.glossary.idiom(fact.words, fact.person, fact.kind, fact.tail)

    def _framed(self, labels: set[Label], settings: params.Sample) -> dict[Label, Worded]:
        """Have the model word the labels that it has not yet worded under these settings."""
        if len(self._worded) > REMEMBERED:
            self._worded = {}
        kept, under = self._worded, repr(settings)
        new = sorted(
            (label for label in labels if (label, under) not in kept), key=lambda label: (len(label.words), label)
        )
        for first in range(0, len(new), SOURCES_AT_ONCE):
            batch = new[first : first + SOURCES_AT_ONCE]
            ranked = likeliest(self.model, [wording.request(label, self.encoder) for label in batch], settings)
            for label, candidates in zip(batch, ranked, strict=True):
                kept[label, under] = self._chosen(label, candidates)
        return {label: kept[label, under] for label in labels}

    def _chosen(self, label: Label, candidates: Sequence[Candidate]) -> Worded:
        best, *others = candidates
        rivals = [best, *(other for other in others if not other.broken)]
        read = [(wording.phrase(rival.tokens, label, self.encoder), rival.likelihood) for rival in rivals]
        read.sort(key=lambda rival: _turns_passive(label, rival[0]))
        reason = doubt(label, read, not best.broken, self.encoder.glossary)
        return Worded(read[0][0], label.kind, doubt=reason, lost=best.broken)


def _turns_passive(label: Label, phrase: Phrase) -> bool:
    """Say whether `acquired`, before a name, has become "was acquired {o}", which changes who does what."""
    bare = label.kind == kinds.WORDS and phrase.words[-2:] == (label.words[-1], TAIL) and label.words[-1].endswith("ed")
    return bare and phrase.words[:1] == ("was",) and "was" not in label.words


def _overruled(worded: Worded, predicate: str | None) -> Worded:
    """A user's predicate that is the model's own only confirms it, so a reviewed file changes no text."""
    if predicate is None:
        return worded
    if predicate == str(worded.phrase):
        return Worded(worded.phrase, worded.kind)
    return Worded(Phrase.typed(predicate), worded.kind, verbatim=True)


def _noted(worded: Worded, label: str) -> Worded:
    """Put a label's note, such as a time span, in brackets after its phrase."""
    note, phrase = qualifiers.split(label)[1], worded.phrase
    return worded._replace(phrase=phrase._replace(words=(*phrase.words, f"({note})"))) if note else worded
