"""The record that every reader of qualified facts yields, and the triple that it becomes."""

from typing import NamedTuple

from dlm4g.labels import names, qualifiers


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

    def triple(self) -> tuple[str, str, str]:
        start, end, time = (names.name(value) if value else "" for value in (self.start, self.end, self.time))
        span = f"from {start} to {end}" if start and end else f"from {start}" if start else end and f"until {end}"
        share = self.share and f"a share of {self.share}"
        relation = qualifiers.negated(self.relation) if self.negated else self.relation
        tail = f"{self.tail} {self.unit}" if self.unit else self.tail
        return self.head, qualifiers.noted(relation, share, span, time and f"as of {time}"), tail
