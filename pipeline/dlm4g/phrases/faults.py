"""What is wrong with a phrases file, and where."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from dlm4g.errors import Dlm4gError


class Fault(NamedTuple):
    """An error must be mended, a warning needs a look, and a note is advice. `line` counts from 1, or is 0."""

    line: int
    message: str
    level: Literal["error", "warning", "note"] = "error"

    def __str__(self) -> str:
        place = f"line {self.line}: " if self.line else ""
        return f"{place}{self.level}: {self.message}"


@contextmanager
def collected(faults: list[Fault], line: int, label: str = "") -> Iterator[None]:
    """Add an error in the block to `faults`, and go on. Where no line is known, the `label` says where it is."""
    try:
        yield
    except Dlm4gError as error:
        faults.append(Fault(line, f"{label}: {error}" if label and not line else str(error)))


def line_of(container: Mapping[Any, Any] | Sequence[Any], key: Any) -> int:
    """Return the line of a YAML mapping's key or a list's item. Python's own have none, nor has a merged key."""
    lines = getattr(getattr(container, "lc", None), "data", None) or {}
    return lines[key][0] + 1 if key in lines else 0
