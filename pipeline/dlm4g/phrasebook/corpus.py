"""Lines that people wrote: a corpus's sentences about one triple, where they have the shape of a line."""

import re
from collections.abc import Iterable, Iterator

from dlm4g.graph import Example
from dlm4g.labels import names
from dlm4g.lexicon.phrase import TAIL
from dlm4g.phrasebook.lines import Line, Name

_HEAD, _TAIL = r"(?:[Tt]he )?\{s\}", r"(?:(?P<article>[Tt]he|an?) )?\{o\}"
_SHAPES = {
    rf"{_HEAD}(?P<before>'s [\w ]+ (?:is|are) | [a-z][\w ]* ){_TAIL}(?P<after>[\w ]*)\.": "{before}{o}{after}",
    rf"The (?P<noun>[\w ]+) (?:of|for) {_HEAD} (?P<be>is|are) {_TAIL}\.": "'s {noun} {be} {o}",
    rf"{_TAIL} (?P<be>is|are) the (?P<noun>[\w ]+) (?:of|for) {_HEAD}\.": "'s {noun} {be} {o}",
}


def lines(examples: Iterable[Example]) -> Iterator[Line]:
    """Yield a line for each sentence that holds both names as they are. Whether it is exact is checked later."""
    for example in (example for example in examples if len(example.graph.triples) == 1):
        [(head, relation, tail)] = example.graph.triples
        for text in example.texts:
            slotted = text.replace(names.name(head), "{s}", 1).replace(names.name(tail), TAIL, 1)
            for shape, predicate in _SHAPES.items():
                if found := re.fullmatch(shape, slotted):
                    name = Name(tail, (found["article"] or "").lower().removesuffix("n"))
                    yield Line((relation,), (name,), predicate.format(o=TAIL, **found.groupdict()).strip())
