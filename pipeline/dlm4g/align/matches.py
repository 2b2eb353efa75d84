"""Every span of a text that could name a given element: by alias, by value, or by near spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from dlm4g.align.aliases import demonym
from dlm4g.graph import Span
from dlm4g.text import values
from dlm4g.text.words import FUNCTION_WORDS, key, keys, words

NEAR_MIN_LENGTH = 5  # in a shorter name, one wrong letter makes another word
_UNIT_SYNONYMS = {
    "metres": "meters|metre|meter|m",
    "kilometres": "kilometers|kilometre|kilometer|kms|km2|km²|km",
    "kilometre": "kilometers|kilometres|kilometer|km2|km²|km",
    "square": "squared|sq",
    "inhabitants": "people|persons",
    "minutes": "mins|min",
    "g": "grams|gram",
}


class Match(NamedTuple):
    span: Span
    weight: float  # roughly, the number of letters that speak for the match less those against it


class Text:
    """A text, indexed by the key of every run of at most `longest` words."""

    def __init__(self, text: str, longest: int) -> None:
        self.text = text
        self.words = words(text)
        self.runs: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for first in range(len(self.words)):
            run = ""
            for last in range(first, min(first + longest, len(self.words))):
                run += self.words[last].key
                self.runs[run].append((first, last))
        self.run_keys = list(self.runs)

    @cached_property
    def values(self) -> list[tuple[int, int, object]]:
        return list(values.find(self.text))

    @cached_property
    def stems(self) -> list[str]:
        return [stem(word.key) for word in self.words]

    def bounds(self, first: int, last: int, alias: str) -> tuple[int, int]:
        """The characters of a run, with the punctuation at either end that belongs to the alias."""
        start, end = self.words[first].start, self.words[last].end
        inner = words(alias)
        before, after = alias[: inner[0].start], alias[inner[-1].end :]
        if before and self.text.endswith(before, 0, start):
            start -= len(before)
        if after and self.text.startswith(after, end):
            return start, end + len(after)
        found = self.text[start:end]
        closes = ")" if found.count("(") > found.count(")") else "." if re.search(r"\b\w\.\w$", found) else None
        return start, end + bool(closes and self.text.startswith(closes, end))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Enough for `located` to meet `location`."""
    return re.sub(r"(?<=\w{3})(?:ions?|ing|ers?|ors?|ed|es|e|s)$", "", word)


def entity_matches(text: Text, entity: str, aliases: Sequence[str], similarity: float) -> Iterator[Match]:
    if value := values.parse(entity):
        yield from _by_value(text, entity, value)
    for rank, alias in enumerate(aliases):
        if not key(alias):  # a name of symbols alone
            for found in re.finditer(re.escape(alias), text.text):
                yield Match(Span(*found.span(), entity, "entity", "alias"), len(alias))
            continue
        adjective = rank > 0 and alias == demonym(entity)
        for first, last in text.runs.get(key(alias), ()):
            start, end = text.bounds(first, last, alias)
            if _case_fits(text.text[start:end], alias, rank) and (not value or text.text[start:end] == alias):
                span = Span(start, end, entity, "entity", "demonym" if adjective else "alias")
                respelled = text.text[start:end].casefold() != alias.casefold()
                yield Match(span, len(key(alias)) - 0.1 * bool(rank) - 0.1 * respelled)
        if not value and len(key(alias)) >= NEAR_MIN_LENGTH - (rank == 0) and (rank == 0 or " " in alias):
            yield from _near(text, entity, alias, similarity)


def _case_fits(found: str, alias: str, rank: int) -> bool:
    """`us` is not the U.S., and `an airport` is not a surname."""
    if alias.isupper() and len(key(alias)) <= 4:
        return found.isupper() or (rank == 0 and len(key(alias)) > 2)
    return rank == 0 or " " in alias or not (alias[0].isupper() and found[0].islower())


def _by_value(text: Text, entity: str, value: values.Value) -> Iterator[Match]:
    for start, end, found in text.values:
        if found == value.value:
            if value.unit and (unit := _unit_pattern(value.unit).match(text.text, end)):
                end = unit.end() + ("(" in unit.group() and text.text.startswith(")", unit.end()))
            length = len(key(text.text[start:end]))
            yield Match(
                Span(start, end, entity, "entity", "value"), length if text.text[end - 1].isdigit() else length - 0.2
            )


@lru_cache(maxsize=1000)
def _unit_pattern(unit: str) -> re.Pattern[str]:
    forms = [
        f"{re.escape(word)}|{_UNIT_SYNONYMS.get(word, re.escape(word.removesuffix('s')))}" for word in unit.split()
    ]
    return re.compile(rf'(?:[ "(./]{{0,3}}(?:{"|".join(forms)})\b)+', re.IGNORECASE)


def _near(text: Text, entity: str, alias: str, similarity: float) -> Iterator[Match]:
    wanted, parts = key(alias), keys(alias)
    scorer = Indel.normalized_similarity
    for run, _, _ in process.extract(wanted, text.run_keys, scorer=scorer, score_cutoff=similarity, limit=None):
        # Apollo 11 is not a misspelling of Apollo 12.
        if run == wanted or not _same_numbers(run, wanted):
            continue
        for first, last in text.runs[run]:
            ends = ((text.words[first].key, parts[0]), (text.words[last].key, parts[-1]))
            if all(found == own or found not in FUNCTION_WORDS for found, own in ends):
                span = Span(*text.bounds(first, last, alias), entity, "entity", "near")
                yield Match(span, len(wanted) - Indel.distance(run, wanted) - 0.25)


def _same_numbers(a: str, b: str) -> bool:
    """The same digits, but for a season written out: 2014-2015 for 2014-15."""
    first, second = (re.sub(r"^((\d\d)\d\d)\2(\d\d)$", r"\1\3", re.sub(r"\D", "", text)) for text in (a, b))
    return first == second


def relation_matches(text: Text, relation: str, aliases: Sequence[str]) -> Iterator[Match]:
    for rank, alias in enumerate(aliases):
        stems = [stem(word) for word in keys(alias)]
        runs = set(text.runs.get(key(alias), ()))
        if stems:
            starts = (i for i, found in enumerate(text.stems) if found == stems[0])
            runs |= {(i, i + len(stems) - 1) for i in starts if text.stems[i : i + len(stems)] == stems}
        for first, last in sorted(runs):
            span = Span(*text.bounds(first, last, alias), relation, "relation", "alias")
            yield Match(span, len(key(alias)) - 0.1 * bool(rank))
