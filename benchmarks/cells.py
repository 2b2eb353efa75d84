"""How the cost of typing and writing one cell grows with its length: ten times the length should cost ten times.

Each cell repeats a few pieces of numbers, dates, lists and markup, which is what makes a pattern backtrack. Times are
CPU seconds, the least of a few runs.
"""

import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import typer

from dlm4g.graph import Cell, Graph, Triple
from dlm4g.sources.labels import kinds, names
from dlm4g.sources.values import Pin, column_key, valued
from dlm4g.sources.values.pins import TYPES
from dlm4g.sources.values.table import Table

PIECES = (
    *"10,.-/: x×$%()[]{}'\"\\|;<>=&_aAP\n",
    *("111", ",111", " - ", " to ", "kg", "May", "1Y", "<p>", "<a ", "<!--", "&amp;", "u'", " of", "PerSec", "Jr."),
)
KNOWN = [("", "1 - "), ("", "1 x "), ("$", "1"), ("1", ",111"), ("[", "'a', "), ("", "<a b="), ("1 (metre", "PerSec")]
LABEL = "weights_kg"


class Hostile(NamedTuple):
    """A cell whose middle is repeated."""

    start: str
    middle: str
    end: str

    def cell(self, length: int) -> str:
        return f"{self.start}{self.middle * (length // len(self.middle))}{self.end}"


def hostile(count: int, seed: int = 0) -> Iterator[Hostile]:
    """Yield the cells that are known to be hard, and `count` random ones."""
    draw = random.Random(seed)
    yield from (Hostile(start, middle, end) for start, middle in KNOWN for end in ("1\n!", "x)"))
    for _ in range(count):
        start, middle, end = ("".join(draw.choices(PIECES, k=draw.randint(least, 3))) for least in (0, 1, 0))
        yield Hostile(start.strip() or "1", middle, end.strip() or "!")


def written(cell: str) -> list[Graph]:
    """Take a cell through every pattern: as a corpus's label, and as a table's cell in a column of each type."""
    kinds.kind(cell)
    names.name(cell)
    table = Table("the cell")
    graph = table.added(Graph((Triple("Orb", LABEL, Cell(cell)), Triple("Orb", "motto", cell))))
    table.decide()
    return [valued(graph, {column_key(LABEL): Pin(type_)}, "en-GB") for type_ in TYPES]


def seconds(shape: Hostile, length: int) -> float:
    """Time a cell. Each run has another length, so that no cache answers it."""
    times = []
    for run in range(3):
        cell, start = shape.cell(length + run * len(shape.middle)), time.process_time()
        written(cell)
        times.append(time.process_time() - start)
    return min(times)


def main(count: int = 300, length: int = 3_000) -> None:
    """Print the five cells whose cost grows most."""
    growth = [(seconds(shape, 10 * length) / seconds(shape, length), shape) for shape in hostile(count)]
    for ratio, shape in sorted(growth, reverse=True)[:5]:
        print(f"{ratio:5.1f} times the time for 10 times the length: {shape}")


if __name__ == "__main__":
    typer.run(main)
