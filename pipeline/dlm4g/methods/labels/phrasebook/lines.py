"""Reading the phrasebook's files. phrasebook/README.md gives their format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.methods.labels.attested import in_number
from dlm4g.runtime.files import decode
from dlm4g.sources.labels import kinds
from dlm4g.sources.labels.phrase import ARTICLES, BE, TAIL, Article, Phrase, with_plain_tail
from dlm4g.sources.labels.tags import TOPICS

_POOLS = {
    "@date": "date",
    "@year": "year",
    "@count": "integer",
    "@number": "decimal",
    "@money": "money",
    "@percent": "percent",
}
_BEFORE_A_TIME = {"date": "on", "year": "in", "period": "in", "clock": "at"}


class Name(NamedTuple):
    """A name as it stands in data, with the article that it has in its sentence."""

    text: str
    article: str = ""

    @classmethod
    def of(cls, typed: str) -> "Name":
        found = re.fullmatch(r"(?:\((the|an?)\) )?(.*)", typed.strip())
        assert found
        return cls(found[2], (found[1] or "").removesuffix("n"))


class Line(NamedTuple):
    labels: tuple[str, ...]
    objects: tuple[Name, ...]  # none for a boolean
    predicate: str  # of a boolean: its true form, " / " and its false form
    person: bool = False
    rank: float | None = None  # its place in its block, from 0 to 1
    mass: frozenset[str] = frozenset()  # those of its objects that are known to take no "a" anywhere
    topic: str = ""  # only a table's column has one
    opaque: bool = False  # its writer could not tell what the label means

    @property
    def kinds(self) -> list[str]:
        """Return the kinds of its example objects."""
        return list(dict.fromkeys(self._kind(name.text) for name in self.objects)) or list(kinds.BOOLEANS)

    def _kind(self, example: str) -> str:
        """In a table, as in a user's, digits are a year only in a column of times."""
        kind = _POOLS.get(example) or kinds.kind(example, ("name",))
        is_number = self.topic and example.isdigit() and kind != "one" and (kind != "year" or self.topic != "time")
        return "integer" if is_number else kind

    @property
    def is_countable(self) -> bool:
        """Say whether it is "is {o}", with objects that all take "a"."""
        return self.predicate == f"is {TAIL}" and all(name.article == "a" for name in self.objects)

    def phrase(self, kind: str) -> Phrase:
        """Return the predicate as it is for one kind of tail."""
        if kind in kinds.BOOLEANS:
            return Phrase.of(self.predicate.split(" / ")[kind == kinds.FALSE])
        predicate = f"is a {TAIL}" if self.is_countable else in_number(self.predicate, kind)
        if kind in kinds.TIMES and set(self.kinds) <= set(kinds.TIMES):
            predicate = re.sub(r"\b(?:on|in|at) \{o\}$", f"{_BEFORE_A_TIME[kind]} {TAIL}", predicate)
        phrase = Phrase.of(predicate)
        return phrase._replace(article=self._article(phrase)) if kind == kinds.WORDS else phrase

    def _article(self, phrase: Phrase) -> Article:
        """The examples show whether the tail can take "a". One that stands next to its noun takes no article."""
        words, at = phrase.words, phrase.words.index(TAIL)
        if words[at - 1] in ARTICLES:
            return "none"
        if any(name.article == "a" for name in self.objects):
            return "any"
        if not (phrase.takes_article or any(name.article for name in self.objects)):
            return "none"
        bare = any(name.text[0].islower() and not name.article and name.text not in self.mass for name in self.objects)
        return "the" if bare and words[at - 1] in (*BE, "of") else "any"


class Block(NamedTuple):
    person: bool
    names: list[Name]
    lines: list[Line]
    file: str = ""  # a table's name, the label of its naming column, and the noun for a row
    subject: str = ""
    noun: str = ""


def rows(path: Path) -> Iterator[tuple[str, str]]:
    """Yield the place and the text of each line of a file, but for empty ones and comments."""
    for number, row in enumerate(decode(path.read_bytes(), path).splitlines(), 1):
        if row.strip() and not re.match(r"#(?!#)", row):
            yield f"{path}, line {number}", row.strip()


def blocks(folder: Path) -> Iterator[Block]:
    for path in sorted(folder.glob("*.txt")):
        found: list[Block] = []
        for place, row in rows(path):
            fields = [field.strip() for field in row.split("|")]
            if len(fields) != 3 or not all(fields) or not (found or row.startswith("##")):
                raise Dlm4gError(
                    f"{place}: expected `## kind | person or thing | names`, then `labels | objects | predicate`"
                )
            if row.startswith("##"):
                found.append(Block(fields[1] == "person", _names(fields[2]), []))
            else:
                found[-1].lines.append(_line(place, *fields)._replace(person=found[-1].person))
        for block in found:
            yield block._replace(lines=[line._replace(rank=n / len(block.lines)) for n, line in enumerate(block.lines)])


def tables(folder: Path) -> Iterator[Block]:
    for path in sorted(folder.glob("*.txt")):
        found: list[Block] = []
        for place, row in rows(path):
            fields = [field.strip() for field in row.split("|")]
            if len(fields) != 4 or not all(fields) or not (found or row.startswith("## ")):
                expected = (
                    "`## file | naming column | noun | person or thing`, then `label | values | topic | predicate`"
                )
                raise Dlm4gError(f"{place}: expected {expected}")
            if row.startswith("## "):
                file, subject, noun = (field.removeprefix("## ").strip("-") for field in fields[:3])
                found.append(Block(fields[3] == "person", [], [], file.partition(".")[0], subject, noun))
            else:
                found[-1].lines.append(_column(place, *fields)._replace(person=found[-1].person))
        yield from found


def _column(place: str, label: str, values: str, topic: str, said: str) -> Line:
    if topic not in TOPICS:
        raise Dlm4gError(f"{place}: the topic is {topic}; choose from {', '.join(TOPICS)}")
    predicate = said.removesuffix(" ?")
    line = _line(place, "", values if "{o" in predicate else "bool", predicate)
    return line._replace(labels=(label.removeprefix("\\"),), topic=topic, opaque=predicate != said)


def _names(field: str) -> list[Name]:
    return [Name.of(typed) for typed in field.split(";") if typed.strip()]


def _line(place: str, labels: str, objects: str, predicate: str) -> Line:
    boolean = objects == "bool"
    if with_plain_tail(predicate).count(TAIL) != (not boolean) or (boolean and predicate.count(" / ") != 1):
        raise Dlm4gError(f"{place}: a predicate holds {TAIL} once or, for `bool`, is `true form / false form`")
    return Line(tuple(name.text for name in _names(labels)), () if boolean else tuple(_names(objects)), predicate)


def spellings(path: Path) -> dict[str, str]:
    return dict(_halves(place, row, " = ") for place, row in rows(path))


def classed_names(folder: Path) -> Iterator[tuple[str, str]]:
    """Yield each name of the folder's files, with its class."""
    for place, row in (found for path in sorted(folder.glob("*.txt")) for found in rows(path)):
        name_class, names = _halves(place, row, ": ")
        yield from ((name.text, name_class) for name in _names(names))


def _halves(place: str, row: str, separator: str) -> tuple[str, str]:
    left, _, right = row.partition(separator)
    if not (left and right):
        raise Dlm4gError(f"{place}: expected two parts with `{separator.strip()}` between them")
    return left.strip(), right.strip()
