"""The predicates that the phrasebook has for a label. The model chooses among them, and can write no other idiom."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dlm4g.sources.labels import inflection, kinds
from dlm4g.sources.labels.phrase import PREPOSITIONS, Phrase

MOST = 6  # predicates that are kept for a label

# British letters, and the American ones for them.
_AMERICAN = {"our": "or", "ence": "ense", "isa": "iza", "ise": "ize", "ll": "l", "ant": "ent", "lity": "lty"}
_STEM = re.compile(r"\b[a-z]{5,}?(?=s?\b)")  # a long word, less a final s
_COUNTED = re.compile(r"(\w+)\(s\)")

Attested = Mapping[str, str]  # by `sense_key`, the senses as `packed` writes them


class Sense(NamedTuple):
    """One way in which tables have said a label."""

    predicate: str  # as the phrasebook writes it
    article: str
    topic: str
    tables: int
    share: int  # of the tables that have the label, in percent
    cues: str  # the nouns and rarer labels of those tables, with spaces between them


def sort_of(kind: str) -> str:
    """Return the one kind that stands for all that a column may mix."""
    if kind in kinds.BOOLEANS:
        return kinds.TRUE
    return {"one": "integer", "decimal": "integer", "period": "year"}.get(kind, kind)


def sense_key(words: Sequence[str], person: bool, kind: str) -> str:
    """A sense is of a label's words in any order, for people or for things, and for one sort of value.

    `date of birth` is `birth date`. But the order counts beside another preposition, and `capital of` is no `capital`.
    """
    kept = [word.lower() for n, word in enumerate(words, 1) if word != "of" or n == len(words)]
    return f"{' '.join(sorted(kept) if PREPOSITIONS.isdisjoint(kept) else kept)}|{person:d}|{sort_of(kind)}"


def packed(found: Sequence[Sense]) -> str:
    """Write senses as one string, since a bundle then opens quickly."""
    return "\n".join("|".join(map(str, sense)) for sense in found)


def senses(attested: Attested, key: str) -> list[Sense]:
    rows = (row.split("|") for row in attested.get(key, "").splitlines())
    return [
        Sense(said, article, topic, int(tables), int(share), cues) for said, article, topic, tables, share, cues in rows
    ]


def said_as(predicate: str, article: str, words: Sequence[str], kind: str) -> Phrase:
    """Return a predicate of the phrasebook for one kind of value, and spelled as the label's `words` are."""
    if kind in kinds.BOOLEANS and " / " in predicate:
        predicate = predicate.split(" / ")[kind == kinds.FALSE]
    return Phrase.of(_spelled_as(words, in_number(predicate, kind)), article)  # type: ignore[arg-type]


def in_number(predicate: str, kind: str) -> str:
    """Write each word that has "(s)" in the singular if the value is 1, and otherwise in the plural."""
    return _COUNTED.sub(lambda found: found[1] if kind == "one" else inflection.with_s(found[1]), predicate)


def _spelled_as(label: Sequence[str], predicate: str) -> str:
    """Give an idiom's words the label's own spelling, so that `colour` does not become "color"."""
    own = {_american(stem): stem for stem in (word.lower().removesuffix("s") for word in label)}
    return _STEM.sub(lambda found: own.get(_american(found[0]), found[0]), predicate)


def _american(word: str) -> str:
    """Return what a word's British and American spellings have in common."""
    for british, american in _AMERICAN.items():
        word = word.replace(british, american)
    return word
