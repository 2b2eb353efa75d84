"""A table is rows of cells, whatever its format, and its layout says what each column holds."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.sources import qualifying
from dlm4g.sources.choice import option
from dlm4g.sources.labels import qualifiers

KEYS = "its columns"  # the place of a first row that is surely the header, as a data frame's is
TOP = 100  # rows that are looked at to tell how a table is laid out

Sample = Sequence[Sequence[Any]]  # the first filled cells of each column

_VALUE = re.compile(r"[-+(]?[$€£]?\d[\d.,:/ TZ+-]*[%)]?|[-+]?\.\d+|[-+]?\d(?:[.,]\d++)?[eE][-+]?\d{1,3}")


class TableRow(NamedTuple):
    """A row of a user's table keeps its place, such as "line 3", for messages."""

    place: str
    cells: Sequence[Any]


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_value(cell: object) -> bool:
    """Say whether a cell is a number, a date or a boolean, and so no name."""
    text = str(cell)
    return bool(_VALUE.fullmatch(text)) or text.lower() in ("true", "false")


def is_repeat(cell: object, other: object) -> bool:
    """Say whether a cell adds nothing to another: it is empty, the same, or a code such as TN for Tennessee."""
    if is_empty(cell) or cell == other:
        return True
    code, name = str(cell), str(other)
    if not (re.fullmatch("[A-Z]{2,3}", code) and name.startswith(code[0]) and not name.isupper()):
        return False
    letters = iter(name.upper())
    return all(letter in letters for letter in code)


def cell_at(cells: Sequence[Any], number: int) -> Any:
    """Return a row's cell without the spaces around it, or the empty string if there is none."""
    cell = cells[number] if number < len(cells) else None
    return cell.strip() if isinstance(cell, str) else "" if cell is None else cell


@contextmanager
def replayable(rows: Iterable[TableRow]) -> Iterator[Callable[[], Iterator[TableRow]]]:
    """Keep rows in a temporary file, and yield a function that reads them from the start."""
    with TemporaryFile() as file:
        left, count = iter(rows), 0
        while batch := list(islice(left, TOP)):
            pickle.dump(batch, file)
            count += 1

        def replay() -> Iterator[TableRow]:
            file.seek(0)
            for _ in range(count):
                yield from pickle.load(file)

        yield replay


def filled(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    """Leave out the empty rows."""
    return (row for row in rows if not all(map(is_empty, row.cells)))


def width(row: TableRow) -> int:
    """Count a row's cells up to the last one that is filled."""
    return next((n for n in range(len(row.cells), 0, -1) if not is_empty(row.cells[n - 1])), 0)


def names(row: TableRow) -> list[str]:
    """Return a row's cells as the names of columns."""
    return ["" if is_empty(cell) else str(cell).strip() for cell in row.cells[: width(row)]]


def by_column(rows: Sequence[TableRow], count: int) -> list[list[Any]]:
    """Return the filled cells of each of the first `count` columns."""
    columns = ([row.cells[n] for row in rows if n < len(row.cells)] for n in range(count))
    return [[c.strip() if isinstance(c, str) else c for c in cells if not is_empty(c)] for cells in columns]


@dataclass
class Layout:
    """This says how the rows of a table are read. The columns of a table without a header have empty names."""

    header: list[str]
    roles: dict[str, int]
    skipped: set[int] = field(default_factory=set)  # columns that the user chose to pass over
    link: str = ""  # the relation of a row that has none
    relations: dict[int, str] = field(default_factory=dict)  # in a wide table, the relation that each column says
    spare: tuple[int, ...] = ()  # in a wide table, the id and the index, which only a phrases file's text can say
    twins: dict[int, int] = field(default_factory=dict)  # columns that repeat another of their name, each with that one
    stand_in: int | None = None  # in a wide table, the column that names a row whose own name is empty
    nouns: dict[str, str] = field(default_factory=dict)  # what stands before a head or an id that is a bare number
    above: int = 0  # rows before the first that holds data
    tiers: int = 1  # rows of the header

    @cached_property
    def unused(self) -> list[int]:
        """These are the columns that are not said, although the user did not ask for that."""
        used = {*self.roles.values(), *self.skipped, *self.relations}
        return [number for number in range(len(self.header)) if number not in used]

    @property
    def times(self) -> list[int]:
        """These are the columns that date a fact."""
        return [self.roles[role] for role in qualifying.TIMES if role in self.roles]

    @cached_property
    def percentage(self) -> bool:
        return "share" in self.roles and qualifying.is_percentage(self.header[self.roles["share"]])

    def named(self, numbers: Iterable[int]) -> str:
        """List columns for a message."""
        return ", ".join(self.header[number] or f"number {number + 1}" for number in numbers)

    def fields(self, cells: Sequence[Any]) -> dict[str, Any]:
        """Return a row's cells by role, and raise what makes the row unusable."""
        if stray := [cell for cell in cells[len(self.header) :] if not is_empty(cell)]:
            advice = "put a label with a separator in quotes, or name the column"
            raise Dlm4gError(f"the row has more cells than the header; {advice}: {str(stray[0])[:80].strip()}")
        for twin, kept in self.twins.items():
            if not is_repeat(cell_at(cells, twin), cell_at(cells, kept)):
                advice = f"give each its own name, or give --columns skip={twin + 1}"
                raise Dlm4gError(f"the two columns named {self.header[twin]} differ; {advice}")
        fields = {}
        for role, number in self.roles.items():
            if isinstance(cell := cell_at(cells, number), Dlm4gError):
                raise cell
            fields[role] = cell
        return fields

    def triple_fields(self, cells: Sequence[Any], scope: str = "") -> dict[str, Any]:
        """Return the cells of a row that holds one fact, with its qualifiers and the note `scope` in its triple."""
        fields = self.fields(cells)
        for number in self.unused:
            if number < len(cells) and qualifying.may_reverse(self.header[number], cells[number]):
                raise self._reversing(number, cells[number])
        fields["relation"] = fields.get("relation") or self.link
        fields["head"], fields["relation"], fields["tail"] = qualifying.fact(fields, self.percentage).triple()
        fields["relation"] = qualifiers.noted(fields["relation"], scope)
        return fields

    def _reversing(self, number: int, cell: object) -> Dlm4gError:
        role = "affirmed" if str(cell).strip().lower() in qualifying.NO else "negated"
        said, skipped = (option({key: number}, self.header).split(" ", 1)[1] for key in (role, "skip"))
        return Dlm4gError(
            f"a column may reverse the fact; {self.named([number])} is {cell}. "
            f"Give --columns {said} if that denies it, or --columns {skipped} if it does not"
        )
