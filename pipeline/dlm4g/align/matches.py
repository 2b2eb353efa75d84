"""A match is a span of a text that could name a given element: by alias, by value, or by near spelling."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from dlm4g.align.aliases import demonym
from dlm4g.graph import Span
from dlm4g.sources.labels import values
from dlm4g.sources.labels.words import FUNCTION_WORDS, key, keys, split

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
    """This indexes a text for matching.

    The keys of its words, which ignore case and punctuation, stand end to end in `joined`, so a run of words is a
    substring. A run is given as the indices (first, last) of its words.
    """

    def __init__(self, text: str, longest: int) -> None:
        self.text, self.longest = text, longest
        self.places, self.keys = split(text)
        self.joined = "".join(self.keys)
        self.offsets = list(accumulate(map(len, self.keys), initial=0))
        self.word_at = dict(zip(self.offsets, range(len(self.offsets)), strict=True))

    def runs(self, wanted: str, longest: int) -> list[tuple[int, int]]:
        """Return the runs of at most `longest` words whose joined keys equal `wanted`."""
        found, at = [], self.joined.find(wanted) if wanted else -1
        while at >= 0:
            first, after = self.word_at.get(at), self.word_at.get(at + len(wanted))
            if first is not None and after is not None and after - first <= longest:
                found.append((first, after - 1))
            at = self.joined.find(wanted, at + 1)
        return found

    @cached_property
    def run_keys(self) -> list[str]:
        """List the distinct joined keys of all runs of at most `longest` words, the shorter first."""
        joined, offsets, reach = self.joined, self.offsets, self.longest + 1
        every = [joined[start:end] for i, start in enumerate(offsets) for end in offsets[i + 1 : i + reach]]
        return sorted(dict.fromkeys(every), key=len)

    @cached_property
    def dates(self) -> list[tuple[int, int, values.Day]]:
        return list(values.find_dates(self.text))

    @cached_property
    def numbers(self) -> list[tuple[int, int, Decimal]]:
        return list(values.find_numbers(self.text))

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(stem, self.keys))

    def bounds(self, first: int, last: int, alias: str) -> tuple[int, int]:
        """Return a run's start and end in characters, with any punctuation at its ends that belongs to the alias."""
        start, end = self.places[first][0], self.places[last][1]
        before, after = _margins(alias)
        if before and self.text.endswith(before, 0, start):
            start -= len(before)
        if after and self.text.startswith(after, end):
            return start, end + len(after)
        if self.text.startswith(")", end):
            return start, end + (self.text.count("(", start, end) > self.text.count(")", start, end))
        found = self.text[start:end]
        dotted = found[-2:-1] == "." and found.count("(") <= found.count(")") and re.search(r"\b\w\.\w$", found)
        return start, end + bool(dotted and self.text.startswith(".", end))


@lru_cache(maxsize=100_000)
def _margins(alias: str) -> tuple[str, str]:
    if alias[0].isalnum() and alias[-1].isalnum():
        return "", ""
    places = split(alias)[0]
    return alias[: places[0][0]], alias[places[-1][1] :]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Strip a common ending from a word, which is enough for `located` to match `location`."""
    return re.sub(r"(?<=\w{3})(?:ions?|ing|ers?|ors?|ed|es|e|s)$", "", word)


def entity_matches(text: Text, entity: str, aliases: Sequence[str], similarity: float) -> Iterator[Match]:
    """Yield every span that could name the entity. `similarity` is the least that a misspelling must reach."""
    if value := values.parse(entity):
        yield from _by_value(text, entity, value)
    for rank, alias in enumerate(aliases):
        if not (wanted := key(alias)):  # a name of symbols alone
            for found in re.finditer(re.escape(alias), text.text):
                yield Match(Span(*found.span(), entity, "entity", "alias"), len(alias))
            continue
        for first, last in text.runs(wanted, text.longest) if wanted in text.joined else ():
            start, end = text.bounds(first, last, alias)
            written = text.text[start:end]
            if written == alias or (not value and _case_fits(written, alias, rank)):
                span = Span(start, end, entity, "entity", "demonym" if rank and alias == demonym(entity) else "alias")
                yield Match(span, len(wanted) - 0.1 * bool(rank) - 0.1 * (written.casefold() != alias.casefold()))
        if not value and len(wanted) >= NEAR_MIN_LENGTH - (rank == 0) and (rank == 0 or " " in alias):
            yield from _near(text, entity, alias, similarity)


def _case_fits(found: str, alias: str, rank: int) -> bool:
    """Say whether a match's case suits its alias: `us` is not the U.S., and `an airport` is not a surname."""
    if alias.isupper() and len(key(alias)) <= 4:
        return found.isupper() or (rank == 0 and len(key(alias)) > 2)
    return rank == 0 or " " in alias or not (alias[0].isupper() and found[0].islower())


def _by_value(text: Text, entity: str, value: values.Value) -> Iterator[Match]:
    for start, end, found in text.numbers if isinstance(value.value, Decimal) else text.dates:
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
    """Yield the runs of words that are spelled nearly as the alias is, and that have the same digits."""
    from rapidfuzz import process  # dlm4g-slim lacks it, and links relations alone
    from rapidfuzz.distance import Indel

    wanted, parts = key(alias), keys(alias)
    scorer, runs, ratio = Indel.normalized_similarity, text.run_keys, similarity / (2 - similarity)
    # No run that is shorter or longer than this can be similar enough.
    close = runs[bisect(runs, len(wanted) * ratio - 0.01, key=len) : bisect(runs, len(wanted) / ratio + 0.01, key=len)]
    for run, _, _ in process.extract(wanted, close, scorer=scorer, score_cutoff=similarity, limit=None):
        for first, last in text.runs(run, text.longest) if run != wanted else ():
            opening, closing = text.keys[first], text.keys[last]
            if (opening in FUNCTION_WORDS and opening != parts[0]) or (
                closing in FUNCTION_WORDS and closing != parts[-1]
            ):
                continue
            if _digits(run) == _digits(wanted):  # Apollo 11 is not a misspelling of Apollo 12
                span = Span(*text.bounds(first, last, alias), entity, "entity", "near")
                yield Match(span, len(wanted) - Indel.distance(run, wanted) - 0.25)


def _digits(text: str) -> str:
    """Return the digits of a text. A season that is written out, 2014-2015, gives those of 2014-15."""
    return "" if text.isalpha() else re.sub(r"^((\d\d)\d\d)\2(\d\d)$", r"\1\3", re.sub(r"\D", "", text))


def relation_matches(text: Text, relation: str, aliases: Sequence[str]) -> Iterator[Match]:
    """Yield every span that has the letters or the stems of one of the relation's aliases."""
    for rank, alias in enumerate(aliases):
        # Runs of two find `birthplace` in `birth place` and the reverse; stems find the rest.
        wanted, stems = key(alias), _stems(alias)
        if not stems or stems[0] not in text.joined:  # a stem is the start of its word
            continue
        runs = text.runs(wanted, 2)
        if stems[0] in text.stems:
            starts = [i for i, found in enumerate(text.stems) if found == stems[0]]
            runs = sorted(
                {*runs, *[(i, i + len(stems) - 1) for i in starts if text.stems[i : i + len(stems)] == stems]}
            )
        for first, last in runs:
            span = Span(*text.bounds(first, last, alias), relation, "relation", "alias")
            yield Match(span, len(wanted) - 0.1 * bool(rank))


@lru_cache(maxsize=100_000)
def _stems(alias: str) -> tuple[str, ...]:
    return tuple(map(stem, keys(alias)))
