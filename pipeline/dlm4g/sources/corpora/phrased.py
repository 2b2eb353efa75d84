"""A phrases file as a corpus: each of its sentences, said of invented names and values."""

from collections.abc import Iterator

from dlm4g.graph import Example, Graph, Triple
from dlm4g.phrases.file import HEAD, Phrases
from dlm4g.sources.labels import kinds, names
from dlm4g.sources.labels.phrase import TAIL

HEADS = {"train": "Orvane", "dev": "Tessaly", "test": "Kelmouth"}
VALUES = {kinds.TRUE: "true", kinds.FALSE: "false", kinds.WORDS: "Quillon", "integer": "12", "year": "1987"}
VALUES |= {"date": "2021-03-04", "clock": "14:30", "money": "$25", "percent": "40%", "quantity": "3 kg"}


def examples(phrases: Phrases) -> Iterator[Example]:
    """Yield an example in each split for each relation and each kind of value that it has a sentence for."""
    for label in phrases.spelled.values():
        for kind, value in VALUES.items():
            sentence = phrases.sentence(label, kind)
            if sentence and (TAIL in sentence) != (kind in kinds.BOOLEANS):
                for split, head in HEADS.items():
                    text = sentence.replace(HEAD, head).replace(TAIL, names.name(value)).removesuffix(".")
                    graph = Graph((Triple(head, label, value),), f"{label}/{kind}/{split}")
                    yield Example(graph, (f"{text[0].upper()}{text[1:]}.",), split)
