"""Each row of a wide table is a graph: one cell names the subject, and each other cell is a fact about it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.graph import MAX_TRIPLES, Cell, Example, Graph
from dlm4g.runtime.console import note
from dlm4g.sources import qualifying
from dlm4g.sources.choice import QUALIFIERS
from dlm4g.sources.found import Found
from dlm4g.sources.labels import qualifiers
from dlm4g.sources.plain_rows import Form, PlainRow, are_plain, plain_row
from dlm4g.sources.properties import Properties
from dlm4g.sources.spare import keep_spare
from dlm4g.sources.tables import ordering, periods, variants
from dlm4g.sources.tables.aligning import AGAIN
from dlm4g.sources.tables.periods import Panel
from dlm4g.sources.tables.table import Layout, TableRow, cell_at, replayable
from dlm4g.sources.values.hints import column_key


def graphs(
    body: Iterable[TableRow], layout: Layout, name: str, period: str = "", scope: str = "", every_row: bool = False
) -> Found:
    """Yield a graph for each row, even one that holds no fact.

    `period` is that of the whole table, if it has one, and `scope` is a note for each of its facts.
    With `every_row`, each further row of a subject yields `AGAIN`.
    """
    if "head" not in layout.roles or not periods.time_columns(layout) or not layout.roles.keys().isdisjoint(QUALIFIERS):
        settled = ordering.dates_settled(body, layout.times)
        yield from _Subjects(layout, Panel(), period, scope).graphs(settled, name, every_row)
        return
    with replayable(body) as rows:
        panel = periods.panel(rows(), layout)
        settled = ordering.replayed(rows, panel.times) if panel.times else rows()
        yield from _Subjects(layout, panel, period, scope).graphs(settled, name, every_row)


class _Subjects:
    """This makes the graph of each subject. Its id is the row's id or, without one, its name."""

    def __init__(self, layout: Layout, panel: Panel, period: str, scope: str) -> None:
        self.layout, self.panel, self.period, self.scope = layout, panel, period, scope
        self.properties, self.options = Properties(), variants.options(layout)
        self.nameless, self.first_nameless = 0, ""

    def graphs(self, body: Iterable[TableRow], name: str, every_row: bool) -> Found:
        for number, rows in enumerate(variants.gathered(body, self.layout, name), 1):
            try:
                found = self._plain(rows, number) or self._graph(rows, number)
            except Dlm4gError as error:
                yield rows[0].place, error
                continue
            yield rows[0].place, found
            if every_row:
                yield from ((row.place, AGAIN) for row in rows[1:])
        self.properties.close(name)
        if self.nameless and "head" in self.layout.roles:
            such, stand_in = f"such as {self.first_nameless}", self.layout.stand_in
            instead = "id" if stand_in is None else self.layout.named([stand_in])
            note(f"{name}: {self.nameless:,} rows have no name, {such}; each goes by its {instead} or its number")

    @cached_property
    def _form(self) -> Form | None:
        """Return what the plain rows share, unless the table adds something to its facts or a label recurs."""
        layout, relations = self.layout, tuple(self.layout.relations.values())
        if self.panel.times or self.period or self.scope or self.options or {*layout.roles} - {"head", "surname", "id"}:
            return None
        spare = tuple(layout.header[number] for number in layout.spare)
        is_noted = any(not label or label != label.strip() or qualifiers.split(label)[1] for label in relations)
        are_distinct = len(set(map(column_key, relations))) == len(relations) <= MAX_TRIPLES
        if is_noted or not are_distinct or not are_plain(relations + spare):
            return None
        has_column = "head" in layout.roles and "surname" not in layout.roles
        return Form(relations, spare, layout.header[layout.roles["head"]] if has_column else "")

    def _plain(self, rows: Sequence[TableRow], number: int) -> PlainRow | None:
        """Return a subject's row as it is, if `_graph` would do no more than make a triple of each filled cell."""
        layout, cells = self.layout, rows[0].cells
        if not self._form or len(rows) > 1 or len(cells) < len(layout.header):
            return None
        name = self._name(fields := layout.fields(cells))
        if not name and (layout.roles or layout.stand_in is not None):
            return None
        head = self._with_noun("head", name) or f"Row {number}"
        said = [cells[n] for n in (*layout.relations, *layout.spare)]
        return plain_row(self._form, fields.get("id") or name or head, head, said)

    def _graph(self, rows: Sequence[TableRow], number: int) -> dict[str, Any] | Example:
        fields, *_ = (self.layout.fields(row.cells) for row in rows)
        cells = self._said(rows)
        name = self._name(fields)
        if not (head := self._with_noun("head", name)):
            self.nameless, self.first_nameless = self.nameless + 1, self.first_nameless or rows[0].place
            if (stand_in := self.layout.stand_in) is not None and isinstance(cell_at(rows[0].cells, stand_in), str):
                head, cells = cell_at(rows[0].cells, stand_in), [said for said in cells if said[0] != stand_in]
            head = head or self._with_noun("id", str(fields.get("id", ""))) or f"Row {number}"
        self.properties.named.clear()
        said = self._dated(cells, rows[0].cells)
        facts = [fact for relation, cell in said for fact in self.properties.facts(head, relation, cell)]
        if not fields.keys().isdisjoint(QUALIFIERS):
            given = (fact._asdict() | fields | {"head": fact.head} for fact in facts)
            facts = [qualifying.fact(qualified, self.layout.percentage) for qualified in given]
        kept = {role: fields[role] for role in ("text", "split", "category") if role in fields}
        plain = (fact.triple() for fact in facts)
        triples = [(Cell.of(s), qualifiers.noted(relation, self.scope), Cell.of(o)) for s, relation, o in plain]
        if triples and self._name(fields) and "surname" not in fields:
            triples[0][0].column = self.layout.header[self.layout.roles["head"]]
        if triples and self.layout.spare:
            keep_spare(triples[0][0], ((self.layout.header[n], cell_at(rows[0].cells, n)) for n in self.layout.spare))
        id_ = fields.get("id") or name or head
        return kept | {"id": id_, "triples": triples} if triples else Example(Graph((), str(id_)))

    def _with_noun(self, role: str, name: str) -> str:
        """Return "Order 17" for 17, which alone would pass for a count."""
        noun = self.layout.nouns.get(role)
        return f"{noun} {name}" if noun and name.isdecimal() else name

    def _name(self, fields: dict[str, Any]) -> str:
        given, surname = fields.get("head", ""), fields.get("surname", "")
        if not (isinstance(given, str) and isinstance(surname, str)):
            column = self.layout.named([self.layout.roles["head"]])
            raise Dlm4gError(f"the row has no name; its {column} is {str(given)[:80]!r}")
        return f"{'' if given == 'NaN' else given} {'' if surname == 'NaN' else surname}".strip()

    def _said(self, rows: Sequence[TableRow]) -> list[tuple[int, str, Any]]:
        if self.options or len(rows) > 1:
            return list(variants.said([row.cells for row in rows], self.layout, self.options))
        cells = rows[0].cells
        return [(n, relation, cells[n]) for n, relation in self.layout.relations.items() if n < len(cells)]

    def _dated(self, said: list[tuple[int, str, Any]], cells: Sequence[Any]) -> Iterator[tuple[str, Any]]:
        """Put the row's period, or else the table's, into each relation that depends on it."""
        own = self.panel.period(cells, self.layout.header)
        if own and not any(number in self.panel.dated and cell for number, _, cell in said):
            own = ""  # with nothing to date, the period is a fact by itself
        for number, relation, cell in said:
            if own and number in self.panel.times:
                continue
            if own and number in self.panel.dated:
                yield periods.dated(relation, own), cell
            elif self.period and periods.may_change(relation):
                yield periods.dated(relation, self.period), cell
            else:
                yield relation, cell
