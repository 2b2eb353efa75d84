"""Neo4j and Gephi export a property graph as tables: nodes and edges apart, or both in one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources.choice import Choice
from dlm4g.sources.columns import SOURCES, TARGETS, plain
from dlm4g.sources.found import Found
from dlm4g.sources.networks import network
from dlm4g.sources.networks.network import Edge, Node
from dlm4g.sources.tables.headers import first_full
from dlm4g.sources.tables.table import TOP, Layout, TableRow, filled, is_empty, names

NODES, EDGES, BOTH = "nodes", "edges", "both"
SHARED_KEYS = ("_id", "_start", "_end")  # the columns of Neo4j's export of a whole database

# Neo4j's importer marks a column with a role or a type, and an id with the group that it is unique in.
_MARKED = re.compile(r"(?P<name>[^:]*):(?P<mark>\w+)(?P<list>\[\])?(?:\((?P<group>[^()]*)\))?(?:\{.*\})?")
_TYPES = re.compile(r"int|long|float|double|bool(?:ean)?|byte|short|char|string|point|\w*date|\w*time|duration", re.I)


def _marked(header: Sequence[str], mark: str) -> int | None:
    return next((n for n, name in enumerate(header) if (m := _MARKED.fullmatch(name)) and m["mark"] == mark), None)


def _column(header: Sequence[str], mark: str, known: str) -> int | None:
    keys = list(map(plain, header))
    found = _marked(header, mark)
    return next((keys.index(key) for key in known.split() if key in keys), None) if found is None else found


def _ends(header: Sequence[str]) -> list[int]:
    ends = [_column(header, "START_ID", SOURCES), _column(header, "END_ID", TARGETS)]
    return [end for end in ends if end is not None] if None not in ends else []


def _id(header: Sequence[str]) -> int:
    return _column(header, "ID", "id nodeid key") or 0


def held(top: Sequence[TableRow]) -> str | None:
    """Return what one of Neo4j's tables holds, if it can be read without another: nodes, or both nodes and edges."""
    header = names(top[first_full(top)])
    if set(SHARED_KEYS) <= set(map(str.lower, header)):
        return BOTH
    return NODES if _marked(header, "ID") is not None and not _ends(header) else None


def nodes_and_edges(tops: Mapping[str, Sequence[TableRow]]) -> dict[str, str]:
    """Tell which of some tables hold nodes and which edges, by their names and first rows. It takes one of each."""
    kinds = {}
    for title, top in tops.items():
        header = names(top[first_full(top)]) if top else []
        keys = list(map(plain, header))
        named = re.search("node|vert(?:ex|ices)", title.rpartition("/")[2], re.IGNORECASE)
        if _marked(header, "ID") is not None:
            kinds[title] = NODES
        elif _ends(header):
            kinds[title] = EDGES
        elif header and (named or keys[:2] in (["id", "label"], ["id", "name"])):
            kinds[title] = NODES
    return kinds if len(set(kinds.values())) == 2 else {}


def of_tables(tables: Iterable[tuple[str, Iterable[TableRow]]], name: str, choice: Choice) -> Found:
    """Read tables as one property graph. Each comes with what it holds: nodes, edges or both."""
    nodes: list[Node] = []
    edges: list[Edge] = []
    for kind, rows in tables:
        header, body = _cut(rows)
        layout, element = Layout(header, {str(n): n for n in range(len(header))}), _reader(kind, header)
        for place, cells in body:
            try:
                found = element(place, list(layout.fields(cells).values()))
            except Dlm4gError as error:
                yield place, error
                continue
            if isinstance(found, Node):
                nodes.append(found)
            else:
                edges.append(found)
            network.check_count(len(nodes) + len(edges), name)
    yield from network.graphs(nodes, edges, name, choice)


def _reader(kind: str, header: list[str]) -> Callable[[str, list[Any]], Node | Edge]:
    """Return the function that makes a node or an edge of a row. In a table of both, an edge has a `_start`."""
    keys = _ends(header) if kind == EDGES else [_id(header)]
    if kind == BOTH:
        keys = [[name.lower() for name in header].index(key) for key in SHARED_KEYS]
    groups = [f"{m['group']} " if (m := _MARKED.fullmatch(header[n])) and m["group"] else "" for n in keys]
    unsaid = [n for n in keys if plain(header[n].partition(":")[0]) not in ("name", "title")]  # `name:ID` is a name

    def element(place: str, values: list[Any]) -> Node | Edge:
        ids = [f"{group}{values[number]}" for group, number in zip(groups, keys, strict=True)]
        if kind == EDGES or any(ids[1:]):
            return Edge(place, ids[-2], ids[-1], _attributes(header, values, keys))
        return Node(ids[0], str(values[keys[0]]), _attributes(header, values, unsaid))

    return element


def _cut(rows: Iterable[TableRow]) -> tuple[list[str], Iterator[TableRow]]:
    """Return a table's header, and the rows below it."""
    rest = filled(rows)
    top = list(islice(rest, TOP))
    number = first_full(top)
    return names(top[number]), (row for row in chain(top[number + 1 :], rest) if row.cells != top[number].cells)


def _attributes(header: Sequence[str], values: Sequence[Any], keys: Sequence[int]) -> dict[str, Any]:
    """Return a row's filled cells by the names of their columns, without Neo4j's marks."""
    attributes = {}
    for number, (name, value) in enumerate(zip(header, values, strict=True)):
        if number in keys or is_empty(value) or not name or name.endswith(":IGNORE"):
            continue
        if (marked := _MARKED.fullmatch(name)) and marked["mark"] in ("LABEL", "TYPE"):
            name = f":{marked['mark']}"
        elif marked and (marked["mark"] == "ID" or _TYPES.fullmatch(marked["mark"])):
            name, value = marked["name"], value.split(";") if marked["list"] else value
        attributes[name] = value
    return attributes
