"""The graphs of one file share their columns, which are decided once all of them have been seen."""

from dataclasses import replace
from pathlib import PurePath

from dlm4g.graph import Column, Context, Graph
from dlm4g.molecule import Molecule
from dlm4g.sources.values import inference, notes
from dlm4g.sources.values.context import Sampler
from dlm4g.sources.values.pins import Pins
from dlm4g.sources.values.survey import Survey


class Table:
    """The columns of the input that notes call `name`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._survey, self._sampler = Survey(), Sampler()
        file = PurePath(name)
        self._context = Context(file.name.partition(".")[0] if file.suffix else "")
        self._columns: dict[str, Column] = {}

    def added(self, graph: Graph) -> Graph:
        """Count a graph's cells, and return it with the shared columns, which are empty until `decide` is called."""
        if not isinstance(graph, Molecule):
            self._survey.add(graph)
            self._sampler.add(graph)
        return replace(graph, columns=self._columns, context=self._context)

    def decide(self) -> None:
        """Fill in the columns of the graphs that were added since the last call, from all the cells so far."""
        self._columns.update(inference.decided(self._survey))
        self._sampler.fill(self._context)
        self._columns, self._context = {}, Context(self._context.file)

    def close(self, pins: Pins | None) -> None:
        """Decide the columns, and tell the user of missing values and unclear dates, given the user's pins."""
        columns = self._columns
        self.decide()
        notes.report(self.name, self._survey, columns, pins or {})
