"""Our model and the baselines store what they wrote for the cases in one form, which scoring reads."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dlm4g.graph import Graph
from dlm4g.runtime import resume
from dlm4g.runtime.files import atomic_folder, read_stamped, write_lines, write_stamped

VERSION = 1
CHUNK = 500


@dataclass
class System:
    texts: list[str]
    edited: list[str] = field(default_factory=list)  # for the edited graphs; none from a system that cannot be run
    facts: dict[str, Any] = field(default_factory=dict)  # what it is, and what it cost

    def write(self, folder: Path) -> None:
        write_stamped(folder / "system.json", VERSION, vars(self))
        write_lines(folder / "outputs.txt", (" ".join(text.split()) for text in self.texts))

    def save(self, folder: Path) -> None:
        with atomic_folder(folder) as partial:
            self.write(partial)

    @classmethod
    def load(cls, folder: Path) -> System:
        return cls(**read_stamped(folder / "system.json", VERSION))


def timed(graphs: Sequence[Graph], work: Callable[[list[Graph]], list[Any]], kept: Path) -> tuple[list[Any], float]:
    """Return the result of `work` for each graph, and the speed in graphs a second.

    Chunks that were finished before a kill count with the time that they took then.
    """

    def with_time(chunk: list[Graph]) -> list[Any]:
        began = time.perf_counter()
        return [[work(chunk), time.perf_counter() - began]]

    chunks = list(resume.in_chunks(graphs, len(graphs), CHUNK, with_time, kept))
    speed = len(graphs) / sum(seconds for _, seconds in chunks) if graphs else 0.0
    return [result for results, _ in chunks for result in results], round(speed, 2)


def run(
    write: Callable[[list[Graph]], list[str]], graphs: Sequence[Graph], edited: Sequence[Graph], kept: Path
) -> System:
    """Have `write` say the graphs and the edited graphs, and record its speed on the former."""
    texts, speed = timed(graphs, write, kept / "graphs")
    return System(texts, timed(edited, write, kept / "edited")[0], {"graphs_per_second": speed})
