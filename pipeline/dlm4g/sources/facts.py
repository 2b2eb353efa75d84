"""The record that every reader of qualified facts yields, and the triple that it becomes."""

from typing import NamedTuple

from dlm4g.graph import Cell
from dlm4g.sources.labels import names, qualifiers

LONGEST_REMARK = 200  # characters in a remark's value


class Fact(NamedTuple):
    """A triple with what qualifies it. `start`, `end` and `time` are dates or years, as the file spells them."""

    head: str
    relation: str
    tail: str
    negated: bool = False
    unit: str = ""
    start: str = ""
    end: str = ""
    time: str = ""
    share: str = ""  # with its percent sign, if the file shows that it is a percentage
    remarks: tuple[str, ...] = ()  # whatever else qualifies it, each made by `remark`

    def triple(self) -> tuple[str, str, str]:
        share = self.share and f"a share of {self.share}"
        relation = qualifiers.negated(self.relation) if self.negated else self.relation
        tail = self.tail
        if self.unit:
            tail = Cell.of(tail).holding(f"{tail} {self.unit}")
            tail.stated = ""
        return self.head, qualifiers.noted(relation, share, when(self.start, self.end, self.time), *self.remarks), tail


def when(start: str, end: str, time: str) -> str:
    """Say when a fact held: "from 2009 to 2015", "until 2015" or "as of 2024"."""
    parts = (("from", start), ("to" if start else "until", end))
    span = " ".join(f"{word} {names.name(date)}" for word, date in parts if date)
    return ", ".join(filter(None, [span, time and f"as of {names.name(time)}"]))


def remark(name: str, value: str) -> str:
    """Write a qualifier that has no role of its own, such as "job title: engineer"."""
    words = name.lower().replace("_", " ") if name.isupper() or name.istitle() else names.relation_name(name)
    text = " ".join(value.split())
    if ", " in text:  # what follows the comma must not look like another remark
        text = text.replace(": ", ":\N{NO-BREAK SPACE}")
    return f"{' '.join(words.replace(',', ' ').replace(':', ' ').split())}: {text}"
