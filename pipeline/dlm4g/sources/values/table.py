"""The graphs of one file share their columns, which are decided once all of them have been seen."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import compress
from pathlib import PurePath

from dlm4g.graph import Column, Context, Graph
from dlm4g.molecule import Molecule
from dlm4g.sources.plain_rows import Bare, Form, PlainRow, marked
from dlm4g.sources.values import inference, notes
from dlm4g.sources.values.context import Sampler
from dlm4g.sources.values.pins import Pins
from dlm4g.sources.values.survey import Survey

ROWS, CELLS = 1_000, 150_000  # plain rows, and their different cells, that may wait to be counted


class Table:
    """The columns of the input that notes call `name`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._survey, self._sampler = Survey(), Sampler()
        file = PurePath(name)
        self._context = Context(file.name.partition(".")[0] if file.suffix else "")
        self._columns: dict[str, Column] = {}
        self._form: Form | None = None  # of the plain rows, and their cells, that are yet to be counted
        self._rows: list[tuple[Bare, ...]] = []
        self._cells: dict[str, Counter[Bare]] = defaultdict(Counter)

    def added(self, graph: Graph) -> Graph:
        """Count a graph's cells, and return it with the shared columns, which are empty until `decide` is called."""
        self._count_rows()
        if not isinstance(graph, Molecule):
            self._survey.add(graph)
            self._sampler.add(graph)
        return replace(graph, columns=self._columns, context=self._context)

    def added_row(self, row: PlainRow) -> PlainRow:
        """Do as `added` does. All the rows of one form must be added before `decide` is called."""
        if row.form is not self._form:
            self._count_rows()
            self._form, row.form.columns, row.form.context = row.form, self._columns, self._context
        self._rows.append(row.cells)
        if len(self._rows) == ROWS:
            self._count_rows(leaving=CELLS // len(row.cells))
        return row

    def _count_rows(self, leaving: int = 0) -> None:
        """Count the rows that wait. A column with up to `leaving` different cells waits on, since they may recur."""
        if self._form and self._rows:
            relations = self._form.relations
            self._sampler.add_subject(self._form.column)
            for shape in dict.fromkeys([tuple(compress(relations, cells)) for cells in self._rows]):
                for relation in shape:
                    self._survey.column(relation)  # in the order in which they are first filled
            for relation, cells in zip(relations, zip(*self._rows, strict=True), strict=False):
                self._cells[relation].update(filter(None, cells))
            self._rows = []
        for relation in [relation for relation, cells in self._cells.items() if len(cells) > leaving]:
            evidence, counts = self._survey.column(relation), self._cells.pop(relation)
            tails = list(map(marked, counts))
            for tail, times in zip(tails, counts.values(), strict=True):
                evidence.add(tail, times)
            self._sampler.add_cells(relation, tails)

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
