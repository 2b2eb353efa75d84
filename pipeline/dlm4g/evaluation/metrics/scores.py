"""Statistics are kept graph by graph, so that any subset or resample of the graphs can be scored from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from dlm4g.graph import Example, Span
from dlm4g.molecule import Molecule
from dlm4g.runtime.files import read_stamped, write_stamped

VERSION = 1
LARGE = 8  # graphs of this many triples or more form one part


@dataclass
class Measure:
    """A measure has a row of additive statistics for each graph. `formula` turns a sum of rows into the score.

    A ratio's row is its numerator and denominator, and is None for a graph that was not in the sample. The rows of
    `fgt` and `esr` are the arguments of `pooled_fgt` and `pooled_esr`.
    """

    formula: Literal["ratio", "bleu", "chrf", "fgt", "esr"]
    rows: list[list[float] | None]
    signature: str

    @classmethod
    def mean(cls, values: Iterable[tuple[int, float]], graphs: int, signature: str) -> Measure:
        """Return the measure whose score is the mean of the values, each given with the index of its graph."""
        return cls("ratio", summed(((number, [value, 1]) for number, value in values), graphs), signature)


@dataclass
class Whole:
    """This is a score, such as MAUVE, that only a set of texts has. It holds a value for each scored subset."""

    values: dict[str, float]
    signature: str


@dataclass
class Scores:
    measures: dict[str, Measure] = field(default_factory=dict)
    wholes: dict[str, Whole] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)  # why a metric was not computed; it is never given as 0
    marks: list[list[Span]] = field(default_factory=list)  # each text's entities; an invented one has no element

    def __or__(self, other: Scores) -> Scores:
        merged = self.measures | other.measures, self.wholes | other.wholes, self.absent | other.absent
        return Scores(*merged, self.marks or other.marks)

    def sign(self, treatment: str) -> None:
        """Add to every signature what was done to the texts before they were scored."""
        for measure in self.measures.values():
            measure.signature += f"|{treatment}"
        for whole in self.wholes.values():
            whole.signature += f"|{treatment}"

    @property
    def signatures(self) -> dict[str, str]:
        return {name: measure.signature for name, measure in self.measures.items()} | {
            name: whole.signature for name, whole in self.wholes.items()
        }


def summed(counts: Iterable[tuple[int, list[float]]], graphs: int) -> list[list[float] | None]:
    """Return a row for each graph: the sum of the counts that are given with its index, or None if there are none."""
    rows: list[list[float] | None] = [None] * graphs
    for number, row in counts:
        rows[number] = [a + b for a, b in zip(rows[number] or [0] * len(row), row, strict=True)]
    return rows


def pooled_fgt(shared: float, entities: float, penalty: float, words: float) -> float:
    """Return FGT from the counts |U_G & U_S|, |U_G| + |U_S|, lambda |H| and N, of one text or summed over many."""
    if not words:
        return 0.0
    return 2 * shared / entities * max(0, 1 - penalty / words) if entities else 1.0


def pooled_esr(shared: float, changes: float, in_graph: float) -> float:
    """Return ESR from |dG & dT|, the number of changes that it is a share of, and |dG|, of one edit or of many."""
    return shared / changes if changes else float(not in_graph)


def parts(examples: Sequence[Example], sizes: bool = False) -> dict[str, list[int]]:
    """Return the indices of the examples in each subset that is scored.

    A subset's key is the ending that a score's name gets: none for all, `_seen`, `_unseen`, `_size_3` and so on.
    """
    seen = ["_seen" if example.seen else "_unseen" for example in examples]
    lengths = [len(example.graph.triples) for example in examples]
    by_size = [f"_size_{length}" if length < LARGE else f"_size_{LARGE}_up" for length in lengths]
    result = {"": list(range(len(examples)))}
    for endings in (seen, by_size) if sizes and not isinstance(examples[0].graph, Molecule) else (seen,):
        if len(set(endings)) > 1:
            result |= {part: [n for n, ending in enumerate(endings) if ending == part] for part in sorted(set(endings))}
    return result


def save(path: Path, systems: Mapping[str, Scores]) -> None:
    write_stamped(path, VERSION, {"systems": {name: asdict(scores) for name, scores in systems.items()}})


def load(paths: Iterable[Path]) -> dict[str, Scores]:
    """Return each system's scores, merged from all of the files."""
    systems: dict[str, Scores] = {}
    for path in paths:
        for name, stored in read_stamped(path, VERSION)["systems"].items():
            systems[name] = systems.get(name, Scores()) | Scores(
                {score: Measure(**measure) for score, measure in stored["measures"].items()},
                {score: Whole(**whole) for score, whole in stored["wholes"].items()},
                stored["absent"],
                [[Span(*span) for span in spans] for spans in stored["marks"]],
            )
    return systems
