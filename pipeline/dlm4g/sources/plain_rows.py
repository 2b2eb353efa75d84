"""Most rows of a wide table need no cleaning or checking beyond a glance. They stay tuples until a graph is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from typing import Any, NamedTuple
from unicodedata import is_normalized

from dlm4g.graph import MAX_LABEL, Cell, Column, Context, Graph, Triple
from dlm4g.sources.spare import keep_spare

Bare = str | tuple[str, str]  # a cell's text, with the type that its format states, if it states one

_NUMBERS = count()


@dataclass(eq=False)
class Form:
    """What the plain rows of one table share. `columns` and `context` are those of their graphs."""

    relations: tuple[str, ...]
    spare: tuple[str, ...]  # the labels of the cells after those, which `keep_spare` keeps
    column: str  # that names the rows
    columns: Mapping[str, Column] | None = None
    context: Context | None = None
    number: int = field(default_factory=lambda: next(_NUMBERS))  # which its copy in another process has too


class PlainRow(NamedTuple):
    """A subject with a cell, which may be empty, for each label of its form."""

    form: Form
    id: str
    head: str
    cells: tuple[Bare, ...]

    @property
    def labels(self) -> tuple[str, ...]:
        """Return the labels of the filled cells, the spare ones too."""
        return tuple(compress(self.form.relations + self.form.spare, self.cells))

    @property
    def facts(self) -> int:
        return sum(map(bool, self.cells[: len(self.form.relations)]))

    def graph(self) -> Graph:
        form, cells = self.form, list(map(marked, self.cells))
        said = zip(form.relations, cells, strict=False)
        triples = tuple(Triple(Cell(self.head), relation, cell) for relation, cell in said if cell)
        first: Any = triples[0].head
        if form.column:
            first.column = form.column
        keep_spare(first, zip(form.spare, cells[len(form.relations) :], strict=True))
        return Graph(triples, self.id, columns=form.columns, context=form.context)


def as_graph(item: Graph | PlainRow) -> Graph:
    return item.graph() if isinstance(item, PlainRow) else item


def marked(cell: Bare) -> Cell:
    return Cell(cell) if isinstance(cell, str) else Cell.of(*cell)


def plain_row(form: Form, id_: Any, head: str, cells: Sequence[Any]) -> PlainRow | None:
    """Return a row if it holds a fact, and nothing but texts that `are_plain`."""
    try:
        texts = tuple(map(str.strip, cells))
        if not (are_plain((id_, head, *texts)) and any(texts[: len(form.relations)])):
            return None
    except TypeError:  # a cell is a list, an object or an error
        return None
    if Cell not in map(type, cells):
        return PlainRow(form, id_, head, texts)
    marks = [getattr(cell, "__dict__", {}) for cell in cells]
    if any(found.keys() - {"stated"} for found in marks):
        return None
    typed = ((text, m["stated"]) if text and m.get("stated") else text for text, m in zip(texts, marks, strict=True))
    return PlainRow(form, id_, head, tuple(typed))


def are_plain(texts: Sequence[str]) -> bool:
    """Say whether some stripped texts are each empty, or else labels that no check would refuse, drop or respell."""
    joined = "|".join(texts)
    if not joined.isprintable() or "  " in joined or not is_normalized("NFC", joined):
        return False
    if len(joined) > MAX_LABEL and max(map(len, texts)) > MAX_LABEL:
        return False
    return not ("_" in joined or '"' in joined) or all(text.strip('_" ') for text in texts if text)
