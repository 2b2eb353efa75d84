"""The rows of a table become graphs here, whatever the table's format."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple
from unicodedata import normalize

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple, check_size, checked_triple, look
from dlm4g.runtime.console import note
from dlm4g.sources.columns import has_graph, has_triple, roles
from dlm4g.sources.found import Found

HEADER_WITHIN = 30  # rows


class TableRow(NamedTuple):
    """A row of a user's table keeps its place, such as "line 3", for messages."""

    place: str
    cells: Sequence[Any]


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def header_at(rows: Iterable[TableRow], name: str) -> int | None:
    """Return the index of the first row that names the columns of a graph, or None if no early row does."""
    for number, row in enumerate(islice(rows, HEADER_WITHIN)):
        try:
            found = roles(row.cells)
        except Dlm4gError as error:
            raise Dlm4gError(f"{name}, {row.place}: {error}") from None
        if has_graph(found):
            return number
    return None


def graphs(rows: Iterable[TableRow], name: str) -> Found:
    """Find the header, which may stand below a title, and yield the graphs of the rows under it.

    A row holds one triple or, in a column `triples` or `smiles`, a whole graph.
    """
    filled = (row for row in rows if not all(map(is_empty, row.cells)))
    top = list(islice(filled, HEADER_WITHIN))
    if not top:
        return
    if (number := header_at(top, name)) is None:
        top, number = [_assumed_header(top, name), *top], 0
    header, found = top[number].cells, roles(top[number].cells)
    if number:
        note(f"{name}: the header is in {top[number].place}; passed over what stands above it")
    if unused := [str(cell) for n, cell in enumerate(header) if n not in found.values() and not is_empty(cell)]:
        note(f"{name}: passed over the columns {', '.join(unused)}")
    body = (row for row in chain(top[number + 1 :], filled) if row.cells != header)
    records = ((row.place, _fields(row.cells, header, found)) for row in body)
    yield from grouped(records, name) if has_triple(found) else ((place, _whole(fields)) for place, fields in records)


def _assumed_header(top: Sequence[TableRow], name: str) -> TableRow:
    """Take a table of three columns without a header as head, relation and tail, and refuse any other.

    A row that names two of those roles is a header with a mistake, so that table is refused too.
    """
    widths = {max(n for n, cell in enumerate(row.cells, 1) if not is_empty(cell)) for row in top}
    if max(widths) == 3 and all(len(roles(row.cells).keys() & Triple._fields) < 2 for row in top[:3]):
        note(f"warning: {name} has no header that is known, so every row is read as head, relation, tail")
        return TableRow("", Triple._fields)
    widest = max(top[:5], key=lambda row: sum(not is_empty(cell) for cell in row.cells))
    lacking = [role for role in Triple._fields if role not in roles(widest.cells)]
    raise Dlm4gError(
        f"{name}, {widest.place}: no column for the {' or '.join(lacking)} among {str(list(widest.cells))[:200]}; "
        "name three of them head, relation and tail, or subject, predicate and object"
    )


def _fields(cells: Sequence[Any], header: Sequence[Any], found: dict[str, int]) -> dict[str, Any] | Dlm4gError:
    """Return a row's cells by role, or the error that makes the row unusable."""
    if stray := [cell for n, cell in enumerate(cells) if not is_empty(cell) and n >= len(header)]:
        return Dlm4gError(f"the row has more cells than the header; put a label with a separator in quotes: {stray[0]}")
    if error := next((cells[n] for n in found.values() if n < len(cells) and isinstance(cells[n], Dlm4gError)), None):
        return error
    filled = {role: cells[n] for role, n in found.items() if n < len(cells) and not is_empty(cells[n])}
    return dict.fromkeys(found, "") | {role: v.strip() if isinstance(v, str) else v for role, v in filled.items()}


def _whole(fields: dict[str, Any] | Dlm4gError) -> Any:
    """Unpack a `triples` cell that is text: it holds the triples as JSON, or one on each line."""
    if isinstance(fields, dict) and isinstance(cell := fields.get("triples"), str):
        fields["triples"] = [line for line in cell.splitlines() if line.strip()]
        with suppress(ValueError):
            fields["triples"] = json.loads(cell, parse_int=str, parse_float=str)
    return fields


@dataclass
class _Group:
    place: str
    fields: dict[str, Any]
    triples: dict[Triple, None] = field(default_factory=dict)
    texts: dict[str, None] = field(default_factory=dict)


def grouped(records: Iterable[tuple[str, Any]], name: str) -> Found:
    """Gather rows of one triple each into graphs.

    Rows with the same id make a graph. Without ids, a row with a text does, together with the rows below it that have
    none. Without texts either, rows with the same head do.
    """
    groups: dict[tuple[str, str], _Group] = {}
    text, rows = "", 0
    for place, fields in records:
        try:
            if isinstance(fields, Dlm4gError):
                raise fields
            triple, text = checked_triple([fields[role] for role in Triple._fields]), fields.get("text") or text
            if fields.get("id") == "":
                raise Dlm4gError("the row has no id; give every row its graph's id, or remove that column")
        except Dlm4gError as error:
            yield place, error
            continue
        id_, rows = str(fields.get("id", "" if text else triple.head)), rows + 1
        group = groups.setdefault((look(id_), "" if id_ else text), _Group(place, fields | {"id": id_, "text": None}))
        group.triples[triple] = group.texts[fields.get("text", "")] = None
        check_size(len(group.triples), f"{name}, {place}: the graph")
    if len({triple.head for group in groups.values() for triple in group.triples}) < len(groups) == rows and not text:
        note(f"{name}: no two rows share an id, so each is a graph; remove that column to have them grouped by head")
    _warn_of_twins([id_ for id_, _ in groups if id_], name)
    for group in groups.values():
        yield group.place, group.fields | {"triples": list(group.triples), "texts": list(group.texts)}


def _warn_of_twins(ids: Iterable[str], name: str) -> None:
    """Warn of ids that differ only in case, Unicode form or a final stop, since they may be one thing."""
    first: dict[str, str] = {}
    for id_ in ids:
        if (other := first.setdefault(normalize("NFKC", id_).casefold().rstrip("."), id_)) != id_:
            note(f"warning: {name}: {other} and {id_} are read as two graphs; spell them alike if they are one")
