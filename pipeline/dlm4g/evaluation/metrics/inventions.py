"""A name, date or number that a text has and its graph lacks is found by rule, whatever a detector knows."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from rapidfuzz.distance import Indel

from dlm4g.align.aliases import demonym, expand
from dlm4g.align.matches import stem
from dlm4g.evaluation.metrics.english import CLOSED_CLASS, COMPASS, is_proper, is_word, names_a_role, relatives
from dlm4g.graph import Graph, Span
from dlm4g.sources.labels import names, values
from dlm4g.sources.labels.words import Word, key, keys, words

RULES = 1  # for the signature; raise it when a change here moves scores
ALL_ALIASES = 100
MISSPELT = 0.8  # a word at least this similar to one of the graph's is that word
SHORTEST_PART = 4  # letters that a word must have to count as part of a longer one
JOINING = re.compile(r"[ .'’-]{1,2}")  # what may stand between the words of one name
ORDINARY = COMPASS | {"km2", "m2", "cm3", "m3", "sqkm", "tv"}  # they look like names or numbers

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_NUMBERS = {word: number for number, word in enumerate([*values.NUMBER_WORDS, *_TEENS]) if number > 1}
_NUMBERS |= {word: 10 * number for number, word in enumerate(_TENS, 2)} | {"hundred": 100, "dozen": 12}
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def inventions(graph: Graph, text: str, links: Sequence[Span], detected: Sequence[Span] = ()) -> list[Span]:
    """Return the spans outside the `links` that give a name, date or number which the graph does not.

    A `detected` mention is among them too, unless it has only the graph's own words.
    """
    known = _Known(graph)
    found = list(_dates(text, known, links))
    taken = [*links, *found]
    free = [word for word in words(text) if not any(span.start < word.end and word.start < span.end for span in taken)]
    compounds = {word for pair in pairwise(free) if _is_compound(*pair, text, known) for word in pair}
    for word in free:
        if word in compounds or _is_invented(word, text, known, links):
            if found and JOINING.fullmatch(text, found[-1].end, max(word.start, found[-1].end)):
                found[-1] = found[-1]._replace(end=word.end)
            else:
                found.append(Span(word.start, word.end, "", "entity", "rule"))
    for mention in detected:
        content = set(keys(text[mention.start : mention.end])) - CLOSED_CLASS
        if not any(map(mention.overlaps, found)) and not all(map(known.has_word, content)):
            found.append(mention)
    return sorted(found)


class _Known:
    """These are the words, numbers and days that a graph's labels give a text the right to use."""

    def __init__(self, graph: Graph) -> None:
        labels = [*graph.entities, *map(names.relation_name, graph.relations)]
        labels += [alias for entity in graph.entities for alias in expand(entity, "entity", ALL_ALIASES)]
        parsed = [value for entity in graph.entities if (value := values.parse(entity))]
        labels += [value.written for value in parsed]
        parts = [part for label in labels for part in (label, *label.replace("_", " ").split(","))]
        self.words = {word for label in parts for word in (*keys(label), *keys(demonym(label)))}
        self.stems = set(map(stem, self.words))
        self.joined = " ".join(map(key, labels))
        self.initials = " ".join("".join(w[0] for w in keys(label) if w not in CLOSED_CLASS) for label in labels)
        self.days = {day for label in labels for day in _days(label)}
        self.words |= {key(values.MONTHS[month - 1]) for _, month, _ in self.days}
        self.numbers = {Decimal(digits) for word in self.words for digits in _NUMBER.findall(word)}
        self.numbers |= {
            Decimal(n) for label in graph.entities if not _is_amount(label) for n in re.findall(r"\d+", label)
        }
        self.numbers |= {Decimal(_NUMBERS[word]) for word in self.words if word in _NUMBERS}
        relations = [triple.relation for triple in graph.triples]
        self.counts = set(map(relations.count, relations))

    def has_word(self, word: str) -> bool:
        """Say whether a word is one of the graph's, or a form, part, abbreviation or misspelling of one."""
        if word in self.words or stem(word) in self.stems or (len(word) > 1 and word in self.initials):
            return True
        if len(word) >= SHORTEST_PART and word in self.joined and not is_proper(word):
            return True
        if len(word) == 1 or not is_proper(word):
            shortened = (own.startswith(word) for own in self.words)
            misspelt = (Indel.normalized_similarity(word, own) >= MISSPELT for own in self.words)
            return any(shortened) or any(misspelt)
        return self.has_relative(word)

    def has_relative(self, name: str) -> bool:
        """Say whether the graph has a name in another form, such as `Spain` for `Spaniard`."""
        return any(self.words.issuperset(keys(other)) for other in relatives(name))

    def has_number(self, written: str, after: str) -> bool:
        """Say whether digits give one of the graph's numbers, perhaps rounded, or in the millions that follow them."""
        number, scale = Decimal(written), values.SCALES.get(after, 1)
        step = Decimal(1).scaleb(-len(written.partition(".")[2]))
        return number in self.numbers or any(abs(own / scale - number) < step for own in self.numbers)


def _is_amount(label: str) -> bool:
    """Say whether a label is a number, whose digits mean nothing apart, as those of a date or a code do."""
    value = values.parse(label)
    return value is not None and value.kind in ("number", "quantity")


def _days(label: str) -> list[values.Day]:
    return [day for _, _, day in values.find_dates(label.replace("_", " "))]


def _dates(text: str, known: _Known, links: Sequence[Span]) -> Iterator[Span]:
    """Yield each date that is no day or month of the graph, although its parts may be those of others."""
    found = [(Span(start, end, "", "entity", "rule"), day) for start, end, day in values.find_dates(text)]
    months = {(year, month, 0) for year, month, _ in known.days}
    taken = [*links, *(span for span, day in found if day in known.days - months)]
    for span, day in found:
        if day not in months and known.days and not any(map(span.overlaps, taken)):
            taken.append(span)
            yield span


def _is_compound(first: Word, second: Word, text: str, known: _Known) -> bool:
    """Say whether two words are a name that the graph lacks, such as `new york`, which neither need be alone."""
    name, own = f"{first.key}_{second.key}", {first.key, second.key}
    if text[first.end : second.start] != " " or own & CLOSED_CLASS or own <= known.words | COMPASS:
        return False
    return is_proper(name) and not names_a_role(name) and not known.has_relative(name)


def _is_invented(word: Word, text: str, known: _Known, links: Sequence[Span]) -> bool:
    if word.key in known.words or word.key in ORDINARY:
        return False
    if digits := _NUMBER.findall(word.key):
        after = "".join(keys(text[word.end : word.end + 10])[:1])
        return not all(known.has_number(number, after) for number in digits)
    if word.key in _NUMBERS:
        return _NUMBERS[word.key] not in known.numbers | known.counts
    return _is_name(word, text, links) and not known.has_word(word.key)


def _is_name(word: Word, text: str, links: Sequence[Span]) -> bool:
    """Judge a word by the dictionary and, where its place in the text does not account for it, by its capital."""
    written, before = text[word.start : word.end], text[max(0, word.start - 4) : word.start].rstrip(" \"'“‘(")
    capital = written[0].isupper() and not text.isupper()
    if word.key in CLOSED_CLASS:
        return capital and written in ("US", "May") and bool(before) and before[-1] not in ".!?"
    if len(word.key) == 1:
        return False
    if is_proper(word.key):
        return True
    if not is_word(word.key):
        return capital or text.islower() or text.isupper()  # among capitals, a small letter makes it a mere typo
    if not capital or not before or before[-1] in ".!?:\n":
        return False
    beside = any(0 <= word.start - link.end <= 1 or 0 <= link.start - word.end <= 1 for link in links)
    return not (beside or names_a_role(word.key))
