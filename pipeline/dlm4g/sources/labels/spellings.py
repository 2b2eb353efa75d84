"""A relation's label as words, each as a reader writes it: `avg_price_usd` is average, price, USD."""

import re
from collections.abc import Iterator, Mapping

from dlm4g.sources.labels import qualifiers
from dlm4g.sources.labels.phrase import PREPOSITIONS

_CAMEL = re.compile(
    r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[a-z]ID)(?=[a-z]{2})|(?<=[A-Z\d])(?<![a-z]I(?=D))(?=[A-Z][a-z]{2})"
    r"|(?<=[a-z]{4})(?=\d{2})"
)
_MARKS = re.compile(r"([%?]|[<>]=?)")  # each is a word, since it carries meaning


def label_words(label: str, spellings: Mapping[str, str]) -> tuple[str, ...]:
    """Split a label into words, and write out those that `spellings` knows.

    A word keeps its capitals only where they tell something: `ISBN number`, but not `Birth Place` or `BIRTH_PLACE`.
    """
    label = qualifiers.split(label)[0]
    if (plain := label.removeprefix(qualifiers.negated(""))) != label and " " not in plain:
        return qualifiers.NOT, *label_words(plain, spellings)
    shouted = label.isupper()
    spaced = re.sub(r"[_()\[\]{}:\"]|\.(?=[A-Za-z]{2})|\.(?= |$)", " ", label)
    spaced = re.sub(r"(?<!\b[A-Z])#", " number ", spaced)
    if not re.search(r"[ _]", label.strip()):
        spaced = spaced.replace("-", " ")
    typed = [part for word in _MARKS.sub(r" \1 ", spaced).split() for part in _split(word, spellings)] or [label]
    sentence = " " in label and typed[0].islower()  # then a capital marks a name: `listed in Michelin guide`
    cased = [
        word.lower() if shouted or (word == word.capitalize() and word[1:].islower() and not sentence) else word
        for word in typed
    ]
    return tuple(_spelled(cased, spellings))


def _split(word: str, spellings: Mapping[str, str]) -> list[str]:
    return [word] if word.lower() in spellings else _CAMEL.split(word)


def _spelled(words: list[str], spellings: Mapping[str, str]) -> Iterator[str]:
    """A key is a word, two words, `word *` where another word follows, or `* word` for the last of several."""
    at = 0
    while at < len(words):
        word, last = words[at].lower(), at == len(words) - 1
        if not last and (pair := spellings.get(f"{word} {words[at + 1].lower()}")):
            yield from pair.split()
            at += 2
            continue
        bound = spellings.get(f"* {word}") if last and at else None if last else spellings.get(f"{word} *")
        if bound == qualifiers.NOT and (at or not _is_predicate(words[1:])):  # `neg` may also be "negative"
            bound = None
        yield from (bound or spellings.get(word) or words[at]).split()
        at += 1


def _is_predicate(words: list[str]) -> bool:
    """Say whether words look like something that can be denied: `treats`, `associated with` or `part of`."""
    return words[0].endswith(("s", "ed")) or words[0] == "isa" or words[-1] in PREPOSITIONS
