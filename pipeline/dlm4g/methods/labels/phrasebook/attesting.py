"""The senses of each label are counted over the phrasebook's tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dlm4g.methods.labels import attested
from dlm4g.methods.labels.attested import Attested, Sense, sense_key
from dlm4g.methods.labels.glossary import Glossary
from dlm4g.methods.labels.phrasebook.lines import Block, Line
from dlm4g.methods.labels.surroundings import Surroundings
from dlm4g.sources.labels import kinds

COMMON = 0.03  # the share of tables that have a label, above which it tells nothing of a table's subject
CUES = 30  # that are kept for a sense


class Use(NamedTuple):
    table: int
    key: str
    predicate: str
    article: str
    topic: str
    cues: frozenset[str]


def predicate(line: Line, kind: str) -> str:
    """Return a line's predicate in the form in which two are compared, which holds for every kind of one sort."""
    is_general = kind in kinds.BOOLEANS or "(s)" in line.predicate
    return re.sub(r"\ban\b", "a", line.predicate if is_general else str(line.phrase(kind)))


def uses(tables: Sequence[Block], glossary: Glossary) -> list[Use]:
    """List each use that a table makes of a label. A column whose meaning its writer could not tell attests nothing."""
    cues = [
        Surroundings(table.noun, table.subject, (), tuple(line.labels[0] for line in table.lines)).cues(glossary)
        for table in tables
    ]
    counts = Counter(cue for found in cues for cue in found)
    common = {cue for cue, count in counts.items() if count > max(10, COMMON * len(tables))} | {""}
    return [
        Use(number, key, said, article, line.topic, frozenset(found - common))
        for number, (table, found) in enumerate(zip(tables, cues, strict=True))
        for line in table.lines
        if not line.opaque
        for key, (said, article) in dict(_said(line, glossary)).items()
    ]


def _said(line: Line, glossary: Glossary) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield a line's predicate for each sort of value. What is said of a date holds for a year, and the reverse."""
    dated = set(line.kinds) <= {"date", "year", "period"} and line.predicate.endswith((" on {o}", " in {o}", " is {o}"))
    for kind in ("date", "year") if dated else line.kinds:
        key = sense_key(glossary.label_words(line.labels[0]), line.person, kind)
        yield key, (predicate(line, kind), line.phrase(kind).article)


def counted(found: Iterable[Use]) -> Attested:
    """Keep the commonest senses of each label."""
    by_key: dict[str, dict[str, list[Use]]] = defaultdict(lambda: defaultdict(list))
    for use in found:
        by_key[use.key][use.predicate].append(use)
    return {key: attested.packed(_senses(list(by_key[key].values()))) for key in sorted(by_key)}


def _senses(groups: list[list[Use]]) -> list[Sense]:
    total, found = sum(map(len, groups)), []
    for group in sorted(groups, key=lambda group: (-len(group), len(group[0].predicate), group[0].predicate)):
        [article], [topic] = (_commonest((getattr(use, name) for use in group), 1) for name in ("article", "topic"))
        cues = " ".join(_commonest((cue for use in group for cue in sorted(use.cues)), CUES))
        found.append(Sense(group[0].predicate, article, topic, len(group), 100 * len(group) // total, cues))
    return found[: attested.MOST]


def _commonest(items: Iterable[str], count: int) -> list[str]:
    return [item for item, _ in Counter(items).most_common(count)]
