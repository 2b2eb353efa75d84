"""An input's profile: what each column holds, and the rows that differ most. Its memory has a bound."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from dlm4g.graph import Graph, Triple, Value
from dlm4g.phrases.keys import relation_key
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.spare import spare_facts
from dlm4g.sources.values import naming
from dlm4g.sources.values.writing import column_of
from dlm4g.writing.selection import Content

MOST_VALUES = 200  # different cells of a column that are counted
CODED = 60  # a column with no more different cells may be one of codes, of which a drafter needs them all
FIRST_ROWS, MOST_ROWS = 100, 600  # rows that are kept: the first, and then those that show something new

_PLAIN_NUMBER = re.compile(r"-?\d[\d,]*+(?:\.\d++)?")


@dataclass
class ColumnProfile:
    """One column, or one relation of a graph. `values` counts its cells or items, and `written` has their forms."""

    name: str
    type: str
    filled: int = 0  # rows
    values: Counter[str] = field(default_factory=Counter)
    written: dict[str, str] = field(default_factory=dict)
    has_more: bool = False  # it has cells that `values` lacks
    lowest: Decimal | None = None
    highest: Decimal | None = None
    longest: int = 1  # items of a list
    notes: dict[str, None] = field(default_factory=dict)  # such as the years of its facts

    @property
    def is_coded(self) -> bool:
        """Say whether it has a few values, which recur."""
        recurs = len(self.values) <= CODED and len(self.values) < self.values.total()
        return self.type == "boolean" or (recurs and (self.type in ("text", "code", "list") or len(self.values) <= 5))

    def add(self, cell: str, value: Value) -> None:
        """Count a cell."""
        for typed, written in zip(value.items if self.type == "list" else [cell], value.items, strict=False):
            if typed in self.values or len(self.values) < MOST_VALUES:
                self.values[typed] += 1
                self.written[typed] = written
            else:
                self.has_more = True
        if self.type in ("number", "year") and _PLAIN_NUMBER.fullmatch(value.items[0]):
            number = Decimal(value.items[0].replace(",", ""))
            self.lowest = number if self.lowest is None else min(self.lowest, number)
            self.highest = number if self.highest is None else max(self.highest, number)
        if (note := qualifiers.split(value.label)[1]) and len(self.notes) < CODED:
            self.notes[note] = None


class Row(NamedTuple):
    """A row as it was read, with the `facts` of it that are to be said and their cells by column."""

    graph: Graph
    facts: Graph
    cells: dict[str, list[str]]

    @property
    def name(self) -> str:
        """Return its subject or, where all of its facts are left out, its id."""
        return self.facts.names[self.facts.triples[0].head] if self.facts.triples else self.graph.id


class Profile:
    """`columns` lacks those that are left out on request, and `kept` holds rows enough to show every kind of cell."""

    def __init__(self, graphs: Iterable[Graph], content: Content) -> None:
        self.count, self.subject = 0, ""
        self.columns: dict[str, ColumnProfile] = {}
        self.relations: dict[str, str] = {}  # every name of the input by its key, whether or not it is left out
        self.spare: dict[str, str] = {}  # the columns that a text may say but need not, each with its first cell
        self.kept: list[Row] = []
        seen: set[Hashable] = set()
        for graph in graphs:
            [(facts, _)] = content._replace(per="graph").select(graph)
            row = self._counted(graph, facts, content)
            if len(self.kept) < MOST_ROWS:
                looks: set[Hashable] = {frozenset(row.cells), *self._traits(row, is_final=False)}
                if self.count <= FIRST_ROWS or not looks <= seen:
                    self.kept.append(row)
                    seen |= looks

    def _counted(self, graph: Graph, facts: Graph, content: Content) -> Row:
        self.count += 1
        self.subject = self.subject or next((getattr(head, "column", "") for head in facts.names), "")
        for label in graph.relations:
            self.relations.setdefault(relation_key(label), qualifiers.split(label)[0])
        for fact in spare_facts(graph):
            self.relations.setdefault(relation_key(fact.relation), fact.relation)
            if content.allows(fact) and fact not in facts.triples:
                self.spare.setdefault(fact.relation, fact.tail)
        cells, items = dict[str, list[str]](), Counter[str]()
        for fact in facts.triples:
            key, cell = relation_key(fact.relation), naming.text_of(fact.tail)
            if key not in self.columns:
                type_ = column_of(facts.columns, fact.relation, content.phrases.pins).type
                self.columns[key] = ColumnProfile(self.relations[key], type_)
            self.columns[key].add(cell, facts.values[fact])
            cells.setdefault(key, []).append(cell)
            items[key] += len(facts.values[fact].items)
        for key, count in items.items():
            self.columns[key].filled += 1
            self.columns[key].longest = max(self.columns[key].longest, count)
        return Row(graph, facts, cells)

    def telling(self, most: int) -> list[Row]:
        """Return the rows that differ most. The first is a full one, and each other shows the most that is new."""
        left = [(row, set(self._traits(row, is_final=True))) for row in self.kept]
        chosen, shown = list[Row](), set[tuple[str, str]]()
        while left and len(chosen) < most:
            gains = [sum(_weight(trait) for _, trait in traits - shown) for _, traits in left]
            best = gains.index(max(gains)) if chosen else max(range(len(left)), key=lambda n: len(left[n][0].cells))
            row, traits = left.pop(best)
            chosen.append(row)
            shown |= traits
        return chosen

    def _traits(self, row: Row, is_final: bool) -> Iterator[tuple[str, str]]:
        """Yield what a row shows of each column. Until the profile `is_final`, any column may prove to be coded."""
        if is_final and len(self.columns) <= MOST_ROWS:
            yield from ((key, "empty") for key in self.columns.keys() - row.cells.keys())
        uses = Counter([*row.facts.names, *(fact.tail for fact in row.facts.triples)])
        repeated = {cell for cell, count in uses.items() if count > 1 and len(cell) > 3}
        for fact in row.facts.triples:
            key = relation_key(fact.relation)
            column = self.columns[key]
            yield from ((key, trait) for trait in _cell_traits(fact, row, column, repeated))
            if column.is_coded if is_final else len(column.values) <= CODED:
                yield from ((key, f"={item}") for item in row.facts.values[fact].items)


def _cell_traits(fact: Triple, row: Row, column: ColumnProfile, repeated: set[str]) -> Iterator[str]:
    value = row.facts.values[fact]
    first, count = value.items[0], max(len(value.items), len(row.cells[relation_key(fact.relation)]))
    yield value.kind
    if first in ("0", "1"):
        yield first
    elif first.startswith("-"):
        yield "negative"
    if column.longest > 1:
        yield "single" if count == 1 else f"longest, {count}" if count == column.longest else "several"
    if first.isupper():
        yield "capitals"
    if fact.tail in repeated:
        yield "repeated"


def _weight(trait: str) -> int:
    """An empty cell or an odd value tells more than one more code does."""
    return 1 if trait.startswith("=") else 3
