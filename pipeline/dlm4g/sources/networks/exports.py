"""Neo4j, Neptune and Gephi export a property graph as tables: nodes and edges apart, or both in one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources.choice import Choice
from dlm4g.sources.columns import plain
from dlm4g.sources.found import Found
from dlm4g.sources.networks import gephi, network
from dlm4g.sources.networks.elements import Dated, Edge, Node, Span, check_count, end_keys, split_types
from dlm4g.sources.networks.neo4j import Column, is_marked
from dlm4g.sources.tables.headers import first_full
from dlm4g.sources.tables.table import TOP, Layout, TableRow, filled, is_empty, names

NODES, EDGES, BOTH = "nodes", "edges", "both"
# The columns of Neo4j's export of a whole database, and Neptune's, with the roles that Neo4j's importer has for them.
OWN_COLUMNS = {"_id": "ID", "_labels": "LABEL", "_start": "START_ID", "_end": "END_ID", "_type": "TYPE", "~id": "ID"}
WHOLE = ("id", "labels", "start", "end", "type")


def held(top: Sequence[TableRow]) -> str | None:
    """Return what one of Neo4j's tables holds, if it can be read without another: nodes, or both nodes and edges."""
    header = names(top[_header_at(top)])
    if {"_id", "_start", "_end"} <= set(map(str.lower, header)) or set(WHOLE) <= set(map(plain, header)):
        return BOTH
    return NODES if _has_marked_id(header) and not _has_marked_ends(header) else None


def nodes_and_edges(tops: Mapping[str, Sequence[TableRow]]) -> dict[str, str]:
    """Tell which of some tables hold nodes and which edges, by their names and first rows. It takes one of each."""
    kinds = {}
    for title, top in tops.items():
        header = names(top[_header_at(top)]) if top else []
        keys = list(map(plain, header))
        named = re.search("node|vert(?:ex|ices)", title.rpartition("/")[2], re.IGNORECASE)
        is_nodes = header and (named or keys[:2] in (["id", "label"], ["id", "name"]))
        ends = [plain(start) for start, _ in end_keys(header)]
        if _has_marked_ends(header):
            kinds[title] = EDGES
        elif _has_marked_id(header):
            kinds[title] = NODES
        elif ends and not (is_nodes and ends[0] in ("from", "start") and "~from" not in header):  # those may be dates
            kinds[title] = EDGES
        elif is_nodes:
            kinds[title] = NODES
    return kinds if len(set(kinds.values())) == 2 else {}


def _header_at(top: Sequence[TableRow]) -> int:
    return next((number for number, row in enumerate(top) if is_marked(row.cells)), first_full(top))


def _has_marked_id(header: Sequence[str]) -> bool:
    return any(Column.of(name).role == "ID" for name in header)


def _has_marked_ends(header: Sequence[str]) -> bool:
    return {"START_ID", "END_ID"} <= {Column.of(name).role for name in header}


def of_tables(tables: Iterable[tuple[str, Iterable[TableRow]]], name: str, choice: Choice) -> Found:
    """Read tables as one property graph. Each comes with what it holds: nodes, edges or both."""
    nodes: list[Node] = []
    edges: list[Edge] = []
    for kind, rows in sorted(tables, key=lambda table: table[0] == EDGES):
        header, top, body = _cut(rows)
        columns = _columns(kind, header, top, nodes)
        layout = Layout(header, {str(number): number for number in range(len(header))})
        for place, cells in body:
            try:
                found = _element(place, columns, list(layout.fields(cells).values()), kind)
            except Dlm4gError as error:
                yield place, error
                continue
            if isinstance(found, Node):
                nodes.append(found)
            else:
                edges.append(found)
            check_count(len(nodes) + len(edges), name)
    yield from network.graphs(nodes, edges, name, choice)


def _cut(rows: Iterable[TableRow]) -> tuple[list[str], list[TableRow], Iterator[TableRow]]:
    """Return a table's header, the first rows below it, and all the rows below it."""
    rest = filled(rows)
    top = list(islice(rest, TOP))
    number = _header_at(top)
    body = (row for row in chain(top[number + 1 :], rest) if row.cells != top[number].cells)
    return names(top[number]), top[number + 1 :], body


def _columns(kind: str, header: list[str], top: Sequence[TableRow], nodes: Sequence[Node]) -> list[Column]:
    """Give the columns their roles. Where none is marked as an id or an end, their names and cells decide."""
    own = OWN_COLUMNS | {"~label": "TYPE" if kind == EDGES else "LABEL"}
    columns = [Column("", own[name.lower()]) if name.lower() in own else Column.of(name) for name in header]
    roles, keys = {column.role for column in columns}, list(map(plain, header))
    if kind == BOTH and "START_ID" not in roles:  # the names have lost their underscores
        for key in WHOLE:
            columns[keys.index(key)] = Column("", own[f"_{key}"])
    if kind == EDGES and "START_ID" not in roles:
        known = {node.key for node in nodes}

        def naming_nodes(pair: tuple[str, str]) -> int:
            return sum(
                str(row.cells[n]).strip() in known for n in map(header.index, pair) for row in top if row.cells[n:]
            )

        start, end = map(header.index, max(end_keys(header), key=naming_nodes))
        columns[start], columns[end] = Column("", "START_ID"), Column("", "END_ID")
        if "id" in keys:
            columns[keys.index("id")] = Column("", "IGNORE")
    elif kind == NODES and "ID" not in roles:
        number = next((keys.index(key) for key in ("id", "nodeid", "key") if key in keys), 0)
        columns[number] = Column(header[number], "ID")
    return columns


def _element(place: str, columns: Sequence[Column], cells: Sequence[Any], kind: str) -> Node | Edge:
    """Make a node or an edge of a row. In a table of both, an edge has an end."""
    structure: dict[str, list[str]] = {"ID": [], "START_ID": [], "END_ID": [], "LABEL": [], "TYPE": [], "IGNORE": []}
    properties, spans, dated, id_ = dict[str, Any](), list[Span](), list[Dated](), ""
    for column, cell in zip(columns, cells, strict=True):
        if is_empty(cell):
            continue
        if column.role:
            structure[column.role].append(f"{column.group} {cell}".strip())
            id_ = str(cell) if column.role == "ID" else id_
            if plain(column.name) in ("name", "title"):  # `name:ID` is a name too
                properties[column.name] = cell
        elif gephi.is_timed(cell) and plain(column.name) in ("timeset", "interval", "timeinterval", "timestamp"):
            spans += gephi.spans(cell, are_moments=plain(column.name) == "timestamp")
        elif gephi.is_timed(cell):
            dated += gephi.values(column.name, cell)
        elif column.name:
            properties[column.name] = column.value(cell)
    key, start, end, type_ = (" ".join(structure[role]) for role in ("ID", "START_ID", "END_ID", "TYPE"))
    if kind == EDGES or start or end:
        return Edge(place, start, end, properties, type_, spans=spans, dated=dated)
    return Node(key, id_, properties, split_types(";".join(structure["LABEL"])), spans=spans, dated=dated)
