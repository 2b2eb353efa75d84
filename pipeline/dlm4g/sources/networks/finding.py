"""The nodes and edges of a JSON document are found by their keys or, failing that, by how they refer to each other."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from dlm4g.sources.cells import label
from dlm4g.sources.columns import plain
from dlm4g.sources.networks import graphson
from dlm4g.sources.networks.elements import end_keys
from dlm4g.sources.tables.naming import has_names
from dlm4g.sources.tables.table import TOP

NODE_LISTS, EDGE_LISTS = ("nodes", "vertices", "entities"), ("links", "edges", "relationships", "relations", "rels")
KNOWN_BY = ("id", "key", "identity", "name", "label")  # what an edge may call a node by
SETTINGS = ("directed", "multigraph", "options")  # these say how to read a graph


class Lists(NamedTuple):
    """These are a graph's elements. `unread` holds the keys beside them, whose values are not said."""

    nodes: list[Any]
    edges: list[Any]
    directed: bool = True
    unread: Sequence[str] = ()


def graphs(value: Any) -> list[Lists]:
    """Return the graphs that a document is, or that it only wraps. A record with a name wraps nothing."""
    if isinstance(value, list):
        found = _mixed(value) or _of_neo4j(value)
        return [found] if found else _of_each(value)
    if not isinstance(value, dict):
        return []
    if value.get("@type") == "tinker:graph":
        return graphs(graphson.untyped(value.get("@value")))
    if found := _by_keys(value) or _by_references(value) or _adjacency(value):
        return [found._replace(directed=found.directed and _is_directed(value))]
    wrapping = [key for key in value if plain(key) in ("graph", "elements")] if has_names(list(value)) else value
    inner = {key: held for key in wrapping if (held := graphs(value[key]))}
    if not inner:
        return []
    directed = _is_directed(value)
    first, *others = (one._replace(directed=one.directed and directed) for held in inner.values() for one in held)
    return [first._replace(unread=[*_unread(value, inner), *first.unread]), *others]


def _of_each(items: list[Any]) -> list[Lists]:
    """Return the graphs of an array if every item holds some. An array with anything else is a table."""
    found: list[Lists] = []
    for item in items:
        if not (inner := graphs(item)):
            return []
        found += inner
    return found


def _is_directed(document: dict[str, Any]) -> bool:
    fields = {plain(key): item for key, item in document.items()}
    options = fields["options"] if isinstance(fields.get("options"), dict) else {}
    return label(fields.get("directed")) != "false" and options.get("type") != "undirected"


def _unread(document: dict[str, Any], read: Collection[str]) -> list[str]:
    return [key for key, item in document.items() if item and key not in read and plain(key) not in SETTINGS]


def _by_keys(document: dict[str, Any]) -> Lists | None:
    """Take the elements under keys such as `nodes` and `links`."""
    listed = {key: found for key, item in document.items() if (found := _elements(item)) is not None}
    of_nodes = [key for known in NODE_LISTS for key in listed if plain(key) == known][:1]
    of_edges = [key for key in listed if plain(key) in EDGE_LISTS]
    if not of_nodes or not of_edges:
        return None
    nodes = listed[of_nodes[0]]
    edges = [edge for key in of_edges for edge in listed[key]]
    if any(isinstance(edge, list) for edge in edges[:1]):
        known = _names(nodes)
        edges = [_pair(edge, known) for edge in edges]
    if not all(map(_ends, edges[:1])):
        return None
    return Lists(nodes, edges, unread=_unread(document, of_nodes + of_edges))


def _elements(value: Any) -> list[Any] | None:
    """Return the elements in a list, or in an object by their ids."""
    if isinstance(value, dict) and all(isinstance(element, dict) for element in value.values()):
        return [{"id": id_} | element for id_, element in value.items()]
    return value if isinstance(value, list) else None


def _pair(edge: Any, known: set[str]) -> Any:
    """Give keys to an edge that is an array of two nodes, which its value or its properties may follow."""
    if not (isinstance(edge, list) and len(edge) in (2, 3) and all(str(end) in known for end in edge[:2])):
        return edge
    more = {"properties" if isinstance(last, dict) else "value": last for last in edge[2:]}
    return {"source": edge[0], "target": edge[1]} | more


def _by_references(document: dict[str, Any]) -> Lists | None:
    """Take arrays of objects under any keys, if the ends of some name the others."""
    arrays = {key: item for key, item in document.items() if item and isinstance(item, list)}
    arrays = {key: item for key, item in arrays.items() if isinstance(item[0], dict)}
    found = _mixed([element for item in arrays.values() for element in item]) if len(arrays) > 1 else None
    return found and found._replace(unread=_unread(document, arrays))


def _mixed(elements: list[Any]) -> Lists | None:
    """Part the objects that have ends from those that have none, if the first edges all lead between the latter."""
    if not all(isinstance(element, dict) for element in elements):
        return None
    edges = [element for element in elements if _ends(element)]
    nodes = [element for element in elements if not _ends(element)] if edges else []
    known = _names(nodes)
    if edges and all(any(known.issuperset(pair) for pair in _ends(edge)) for edge in edges[:TOP]):
        return Lists(nodes, edges)
    return None


def _fields(element: Any) -> dict[str, Any]:
    """Return an element's keys. Cytoscape keeps them all under `data`."""
    if not isinstance(element, dict):
        return {"id": element}
    is_nested = isinstance(element.get("data"), dict) and "id" not in element and not end_keys(element)
    return element["data"] if is_nested else element


def _ends(element: Any) -> list[tuple[str, str]]:
    fields = _fields(element)
    return [(str(fields[start]), str(fields[end])) for start, end in end_keys(fields)]


def _names(nodes: Sequence[Any]) -> set[str]:
    return {str(value) for node in nodes for key, value in _fields(node).items() if plain(key) in KNOWN_BY}


def _adjacency(document: dict[str, Any]) -> Lists | None:
    """Take an object that lists each node's neighbours. Most of those are its keys too, as a table's cells are not."""
    if not all(isinstance(item, list) and all(isinstance(end, str) for end in item) for item in document.values()):
        return None
    ends = [end for item in document.values() for end in item]
    if 2 * sum(end in document for end in ends) <= len(ends):
        return None
    edges = [{"source": start, "target": end} for start, item in document.items() for end in item]
    return Lists(list(dict.fromkeys([*document, *ends])), edges)


def _of_neo4j(rows: list[Any]) -> Lists | None:
    """Take the rows that Neo4j's browser saves, if their cells are all nodes, relationships and paths."""
    nodes, edges = list[Any](), list[Any]()
    for row in rows:
        if not isinstance(row, dict) or "identity" in row:
            return None
        for element in _in_cell(list(row.values())):
            if not (isinstance(element, dict) and {"identity", "properties"} <= element.keys()):
                return None
            (nodes if "labels" in element else edges).append(element)
    return Lists(once(nodes), once(edges)) if nodes else None


def _in_cell(cell: Any) -> Iterator[Any]:
    """Yield the elements of a cell, which may be a list or a path."""
    if isinstance(cell, list):
        for item in cell:
            yield from _in_cell(item)
    elif isinstance(cell, dict) and isinstance(cell.get("segments"), list):
        yield from _in_cell([cell.get("start"), *(list(_fields(step).values()) for step in cell["segments"])])
    elif cell is not None:
        yield cell


def once(elements: Sequence[Any]) -> list[Any]:
    """Leave out the repeats of an element."""
    return list({repr(element): element for element in elements}.values())
