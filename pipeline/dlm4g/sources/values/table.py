"""The graphs of one file share their columns, which are decided once all of them have been seen."""

from collections import Counter
from dataclasses import replace
from itertools import chain, compress
from pathlib import PurePath

from dlm4g.graph import Column, Context, Graph
from dlm4g.molecule import Molecule
from dlm4g.sources.plain_rows import PlainRow, marked
from dlm4g.sources.values import inference, notes
from dlm4g.sources.values.context import Sampler
from dlm4g.sources.values.pins import Pins
from dlm4g.sources.values.survey import Survey

ROWS = 2_000  # plain rows that are counted together


class Table:
    """The columns of the input that notes call `name`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._survey, self._sampler = Survey(), Sampler()
        file = PurePath(name)
        self._context = Context(file.name.partition(".")[0] if file.suffix else "")
        self._columns: dict[str, Column] = {}
        self._rows: list[PlainRow] = []  # of one form, which are yet to be counted

    def added(self, graph: Graph) -> Graph:
        """Count a graph's cells, and return it with the shared columns, which are empty until `decide` is called."""
        self._count_rows()
        if not isinstance(graph, Molecule):
            self._survey.add(graph)
            self._sampler.add(graph)
        return replace(graph, columns=self._columns, context=self._context)

    def added_row(self, row: PlainRow) -> PlainRow:
        """Do as `added` does. All the rows of one form must be added before `decide` is called."""
        if len(self._rows) >= ROWS or not self._rows or self._rows[0].form is not row.form:
            self._count_rows()
            row.form.columns, row.form.context = self._columns, self._context
        self._rows.append(row)
        return row

    def _count_rows(self) -> None:
        """Count the rows that wait, a column at a time, so that a cell which recurs is looked at once."""
        if not self._rows:
            return
        form, cells, self._rows = self._rows[0].form, [row.cells for row in self._rows], []
        shapes = dict.fromkeys([tuple(compress(form.relations, row)) for row in cells])
        columns = dict(zip(form.relations, zip(*cells, strict=True), strict=False))
        for relation in dict.fromkeys(chain.from_iterable(shapes)):
            evidence = self._survey.column(relation)
            counts = [(marked(cell), times) for cell, times in Counter(columns[relation]).items() if cell]
            for tail, times in counts:
                evidence.add(tail, times)
            self._sampler.add_cells(relation, (tail for tail, _ in counts))
        self._sampler.add_subject(form.column)

    def decide(self) -> None:
        """Fill in the columns of the graphs that were added since the last call, from all the cells so far."""
        self._count_rows()
        self._columns.update(inference.decided(self._survey))
        self._sampler.fill(self._context)
        self._columns, self._context = {}, Context(self._context.file)

    def close(self, pins: Pins | None) -> None:
        """Decide the columns, and tell the user of missing values and unclear dates, given the user's pins."""
        columns = self._columns
        self.decide()
        notes.report(self.name, self._survey, columns, pins or {})
