"""The training corpus of a model that words labels is composed from the phrasebook's tables and lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.methods.labels.phrasebook import glossing, harvest
from dlm4g.methods.labels.phrasebook import lines as files
from dlm4g.methods.labels.phrasebook.lessons import Lessons
from dlm4g.methods.labels.phrasebook.lines import Block, Line
from dlm4g.methods.labels.pointers import PointerEncoder, base_vocabulary
from dlm4g.methods.method import Learned
from dlm4g.runtime import tables
from dlm4g.runtime.console import note
from dlm4g.sources.labels.words import key
from dlm4g.training.dataset import Dataset
from dlm4g.training.shards import Encoded


def from_table(folder: Path, corpus: Path, settings: params.Encode, start: PointerEncoder | None) -> Learned:
    """Compose with the training split of a corpus table, and warn of its relations that will not be taught."""
    tested = tables.read_examples(corpus, "test") if settings.exclude_unseen else ()
    banned = {relation for example in tested if not example.seen for relation in example.graph.relations}
    examples = list(tables.read_examples(corpus, "train", tables.SAMPLE))
    composed = compose(folder, examples, settings, banned, start)
    report = composed.encoded.report
    note(f"{report['lines']} lines and {report['corpus_sentences']} corpus sentences gave {report['units']} units.")
    if settings.corpus_idioms:
        every, trained = (
            {r for e in tables.read_examples(corpus, s) for r in e.graph.relations} for s in (None, "train")
        )
        if held_out := sorted(every - trained):
            note(f"warning: these relations are not taught, as no example is in the split train: {', '.join(held_out)}")
    if untaught := report["untaught"]:
        note(f"warning: these relations are said as before, since no sentence says one alone: {', '.join(untaught)}")
    return composed


def compose(
    folder: Path,
    examples: Sequence[Example],
    settings: params.Encode,
    banned: Iterable[str] = (),
    start: PointerEncoder | None = None,
) -> Learned:
    """Compose from the phrasebook in `folder` and from the `examples` of a corpus.

    No line is used that has a `banned` label. A model that is trained further keeps the vocabulary and the glossary
    that it had at its `start`.
    """
    keys = set(map(key, banned))
    idioms, others = (list(_without(files.blocks(folder / name), keys)) for name in ("idioms", "lines"))
    whole = list(_without(files.tables(folder / "tables"), keys))
    lines = [line for block in (*whole, *idioms, *others) for line in block.lines]
    if not lines:
        raise Dlm4gError(f"{folder} holds no lines; `dlm4g init` writes a workspace with the phrasebook")
    idiomatic = [line for block in idioms for line in block.lines]
    glossary = start.glossary if start else glossing.glossary(folder, whole, [*idioms, *others], idiomatic, settings)
    of_corpus = list(harvest.lines(examples))
    if settings.corpus_idioms:
        glossary = replace(glossary, idioms=glossary.idioms | harvest.idioms(of_corpus, glossary))
    encoder = PointerEncoder(settings, start.vocabulary if start else base_vocabulary(), glossary)
    taken = keys.union(key(label) for line in lines for label in line.labels)
    by_people = [line for line in of_corpus if key(line.labels[0]) not in taken and harvest.is_plain(line)]
    blocks = [*idioms, *others, *(Block(False, [], [line]) for line in by_people)]
    dataset = Dataset.of(Lessons(whole, blocks, encoder).units())
    report = {
        "lines": len(lines),
        "tables": len(whole),
        "corpus_sentences": len(by_people),
        "idioms": len(glossary.idioms),
        "units": len(dataset),
        "untaught": _untaught(examples, of_corpus, settings.rare_relation) if settings.corpus_idioms else [],
    }
    return Learned(encoder, Encoded(dataset, report))


def _untaught(examples: Sequence[Example], found: Sequence[Line], enough: int) -> list[str]:
    """List the corpus's relations that have neither a sentence to themselves nor `enough` texts to learn from."""
    texts = Counter(relation for example in examples for _ in example.texts for relation in example.graph.relations)
    taught = {line.labels[0] for line in found}
    return sorted(relation for relation, count in texts.items() if count < enough and relation not in taught)


def _without(blocks: Iterable[Block], keys: set[str]) -> Iterator[Block]:
    for block in blocks:
        yield block._replace(lines=[line for line in block.lines if keys.isdisjoint(map(key, line.labels))])
