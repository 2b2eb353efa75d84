"""The cases are the graphs that every system is evaluated on, and edited copies of some of them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from dlm4g.graph import Example, Graph
from dlm4g.molecule import restored
from dlm4g.runtime import tables

IN_PIECES = "in-pieces"  # an empty file in the folder of cases that are scored so


class Cases(NamedTuple):
    examples: list[Example]
    edits: list[tuple[int, Graph]]  # the number of an example, and its graph after an edit
    in_pieces: bool = False  # our model writes bare word pieces, so every text is scored in that form

    @property
    def graphs(self) -> list[Graph]:
        return [example.graph for example in self.examples]

    @property
    def edited(self) -> list[Graph]:
        return [graph for _, graph in self.edits]

    @classmethod
    def load(cls, folder: Path) -> Cases:
        examples = list(tables.read_examples(folder / "graphs"))
        rows = tables.read(folder / "edits", "edits")
        edits = [(r["case"], restored(tables.graph(r).triples, examples[r["case"]].graph.id)) for r in rows]
        return cls(examples, edits, (folder / IN_PIECES).exists())
