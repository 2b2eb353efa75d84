"""Composing the training corpus of a model that reads labels."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from dlm4g import params
from dlm4g.decoding.exactness import is_exact
from dlm4g.encoding import joining as joining_source
from dlm4g.encoding import wording as wording_source
from dlm4g.encoding.joining import Clause, Subject
from dlm4g.encoding.pointers import POINTERS, PointerEncoder, base_vocabulary
from dlm4g.encoding.request import Request
from dlm4g.encoding.wording import Label
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.labels.words import key
from dlm4g.lexicon.glossary import Glossary
from dlm4g.lexicon.lexicon import Lexicon
from dlm4g.phrasebook import corpus, joining, learning, sentences, wording
from dlm4g.phrasebook import lines as files
from dlm4g.phrasebook.lines import Block, Line
from dlm4g.runtime.console import progress
from dlm4g.training.dataset import Dataset, EncodedUnit

WORDED = 1.5  # examples of wording, for each of joining
UNKNOWN_WORD = 0.3  # how often a label's word goes without its embedding, so that its vector has to do the work
WRITTEN = 0.05  # the share of the joining examples that come from sentences.txt


class Composed(NamedTuple):
    encoder: PointerEncoder
    dataset: Dataset
    report: dict[str, Any]


def compose(
    folder: Path,
    examples: Iterable[Example],
    settings: params.Encode,
    banned: Iterable[str] = (),
    glossary: Glossary | None = None,
) -> Composed:
    """Compose from the phrasebook in `folder` and from the `examples` of a corpus.

    No line is used that has a `banned` label. A model that is trained further brings its `glossary`.
    """
    keys = set(map(key, banned))
    idioms, others = (list(_without(files.blocks(folder / name), keys)) for name in ("idioms", "lines"))
    lines = [line for block in (*idioms, *others) for line in block.lines]
    if not lines:
        raise Dlm4gError(f"{folder} holds no lines; `dlm4g init` writes a workspace with the phrasebook")
    idiomatic = [line for block in idioms for line in block.lines]
    glossary = glossary or learning.glossary(folder, [*idioms, *others], idiomatic, settings)
    examples = list(examples)
    of_corpus = list(corpus.lines(examples))
    if settings.corpus_idioms:
        glossary = replace(glossary, idioms=glossary.idioms | corpus.idioms(of_corpus, glossary.spellings))
    encoder, rng = PointerEncoder(settings, base_vocabulary(), Lexicon(), glossary), random.Random(settings.seed)
    taken = keys.union(key(label) for line in lines for label in line.labels)
    by_people = [line for line in of_corpus if key(line.labels[0]) not in taken and corpus.is_plain(line)]
    exact, exact_by_people = (own_words(found, encoder) for found in (lines, by_people))
    counts = Counter(lines=len(lines), labels_in_own_words=len(exact), corpus_sentences=len(exact_by_people))
    counts["idioms"] = len(glossary.idioms)
    rows = [_worded([*exact, *exact_by_people], encoder, rng), _joined(lines, encoder, rng)]
    rows.append(_written(folder / "sentences.txt", encoder, rng, counts))
    dataset = Dataset.of(row for part in rows for row in part)
    untaught = _untaught(examples, of_corpus, settings.rare_relation) if settings.corpus_idioms else []
    return Composed(encoder, dataset, dict(counts) | {"units": len(dataset), "untaught": untaught})


def _untaught(examples: Sequence[Example], found: Sequence[Line], enough: int) -> list[str]:
    """List the corpus's relations that have neither a sentence to themselves nor `enough` texts to learn from."""
    texts = Counter(relation for example in examples for _ in example.texts for relation in example.graph.relations)
    taught = {line.labels[0] for line in found}
    return sorted(relation for relation, count in texts.items() if count < enough and relation not in taught)


def _without(blocks: Iterable[Block], keys: set[str]) -> Iterator[Block]:
    for block in blocks:
        yield block._replace(lines=[line for line in block.lines if keys.isdisjoint(map(key, line.labels))])


def own_words(lines: Iterable[Line], encoder: PointerEncoder) -> list[tuple[Line, tuple[str, ...]]]:
    """Return each label that its line says in its own words, with that line."""
    glossary = encoder.glossary
    judged = (
        line._replace(
            mass=frozenset(name.text for name in line.objects if glossary.name_tags(name.text).article != "a")
        )
        for line in lines
    )
    labelled = ((line, glossary.label_words(label)) for line in judged for label in line.labels)
    return [
        (line, words)
        for line, words in labelled
        if all(wording.target(Label(words, kind), line.phrase(kind), encoder) for kind in line.kinds)
    ]


def _row(request: Request, target: list[int], encoder: PointerEncoder) -> EncodedUnit:
    """Slots and pointers are the aligned tokens."""
    linked = range(encoder.vocabulary.slots.start, encoder.vocabulary.slots.stop + len(POINTERS))
    return EncodedUnit(request.source, target, [token in linked for token in target])


def _worded(
    labels: Sequence[tuple[Line, tuple[str, ...]]], encoder: PointerEncoder, rng: random.Random
) -> Iterator[EncodedUnit]:
    order = rng.sample(labels, len(labels))
    for number in progress(range(round(WORDED * encoder.settings.composed) if order else 0), "wording"):
        label, phrase = wording.drawn(*order[number % len(order)], encoder.glossary.dictionary, rng)
        if target := wording.target(label, phrase, encoder):
            known = [rng.random() >= UNKNOWN_WORD for _ in label.pointed]
            yield _row(wording_source.request(label, encoder, known), target, encoder)


def _joined(lines: Iterable[Line], encoder: PointerEncoder, rng: random.Random) -> Iterator[EncodedUnit]:
    draw = sentences.Drawer(
        (Clause(line.phrase(k)._replace(article="none"), k) for line in lines for k in line.kinds), rng
    )
    for _ in progress(range(round((1 - WRITTEN) * encoder.settings.composed)), "joining"):
        subject, clauses = draw()
        request, target = joining_source.request(subject, clauses, encoder), joining.target(subject, clauses, encoder)
        if len(target) <= encoder.settings.max_target and is_exact(target, request, encoder.vocabulary):
            yield _row(request, target, encoder)


def _written(path: Path, encoder: PointerEncoder, rng: random.Random, counts: Counter[str]) -> Iterator[EncodedUnit]:
    exact = [
        (clauses, target)
        for clauses, target in sentences.written(path, encoder)
        if target and is_exact(target, joining_source.request(Subject(), clauses, encoder), encoder.vocabulary)
    ]
    counts["written_sentences"] = len(exact)
    for clauses, target in rng.choices(exact, k=round(WRITTEN * encoder.settings.composed) if exact else 0):
        fronted = target[0] != encoder.vocabulary.entity_slots[0]
        subject = Subject(fronted or (rng.random() < 0.5 and not clauses[0].phrase.is_possessive), rng.random() < 0.2)
        yield _row(joining_source.request(subject, clauses, encoder), target, encoder)
