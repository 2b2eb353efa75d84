"""A property graph may come whole: as a networkx graph, or as JSON with nodes and edges."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from dlm4g.runtime.console import note
from dlm4g.sources.cells import label
from dlm4g.sources.choice import Choice
from dlm4g.sources.columns import plain
from dlm4g.sources.found import Found
from dlm4g.sources.networks import finding, graphson, network, relations
from dlm4g.sources.networks.elements import Edge, Node, check_count, end_keys, split_types
from dlm4g.sources.qualifying import HOLDERS

SORTS = ("node", "relationship", "vertex", "edge")  # a `type` that holds one of these only says what the element is
# These are part of an edge's structure, or describe its ends again.
EDGE_KEYS = "id identity elementid index directed undirected invlabel outvlabel startnodeelementid endnodeelementid"
# As an edge's `type`, these say how its line is drawn.
LINE_STYLES = "default straight step smoothstep bezier simplebezier floating line arrow curve curvedarrow dashed dotted"


class Parts(NamedTuple):
    """The keys that a JSON element has at its top, and the properties that it keeps apart, if it does."""

    top: dict[str, Any]
    kept: dict[str, Any] | None = None
    is_cytoscape: bool = False

    def properties(self, owner: str) -> dict[str, Any]:
        """Return the properties, with what is left at the top. A key that is in both is named after its `owner`."""
        kept = self.kept or {}
        return {f"{owner} {key}" if key in kept else key: value for key, value in self.top.items()} | kept


def of_networkx(graph: Any, name: str, choice: Choice) -> Found:
    """Read a networkx graph. A file's defaults for attributes, which networkx keeps apart, are filled in."""
    defaults = [graph.graph.get(key, {}) for key in ("node_default", "edge_default")]
    nodes = [Node(str(node), str(label(node)), _texts(defaults[0] | data)) for node, data in graph.nodes(data=True)]
    keyed = graph.edges(keys=True, data=True) if graph.is_multigraph() else graph.edges(data=True)
    edges = []
    for start, end, *keys, data in keyed:
        own = {"key": keys[0]} if any(map(_is_word, keys)) else {}
        place, properties = f"the edge from {start} to {end}", _texts(own | defaults[1] | data)
        edges.append(Edge(place, str(start), str(end), properties, directed=graph.is_directed()))
    return network.graphs(nodes, edges, name, choice)


def _texts(attributes: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): text for key, value in attributes.items() if (text := label(value)) not in ("", [], {})}


def _is_word(key: Any) -> bool:
    """Say whether the key that tells parallel edges apart may be their relation."""
    return isinstance(key, str) and bool(re.fullmatch(r"[^\W\d][\D]+", key))


def of_document(value: Any, name: str, choice: Choice) -> Found | None:
    """Read the node-link graphs of a JSON document, or return None if it holds none.

    Each is a graph of its own, except that the rows of an answer of Neo4j's are parts of one.
    """
    found = finding.graphs(value)
    if not found:
        return None
    if unread := dict.fromkeys(key for one in found for key in one.unread):
        note(f"{name}: passed over {', '.join(unread)[:200]}")
    if isinstance(value, dict) and "results" in value:
        nodes = finding.once([node for one in found for node in one.nodes])
        edges = finding.once([edge for one in found for edge in one.edges])
        return of_lists(nodes, edges, True, name, choice)
    return chain.from_iterable(of_lists(one.nodes, one.edges, one.directed, name, choice) for one in found)


def is_element(value: Any) -> bool:
    """Say whether a JSON object is a node or an edge by itself, as Neo4j, Cytoscape and TinkerPop write them."""
    if not isinstance(value, dict):
        return False
    is_marked = _sort(value.get("type")) in ("node", "relationship") or {"labels", "properties"} <= value.keys()
    is_neo4j = "id" in value and (is_marked or _joins_nodes(value))
    is_cytoscape = value.get("group") in ("nodes", "edges") and isinstance(value.get("data"), dict)
    return is_neo4j or is_cytoscape or graphson.is_vertex(value)


def _sort(type_: Any) -> str:
    return plain(type_) if isinstance(type_, str) else ""


def _joins_nodes(value: dict[str, Any]) -> bool:
    return "label" in value and all(isinstance(end := value.get(key), dict) and "id" in end for key in ("start", "end"))


def of_elements(elements: Iterable[dict[str, Any]], name: str, choice: Choice) -> Found:
    """Read objects of which each `is_element`."""
    nodes, edges = list[Any](), list[Any]()
    for element in elements:
        if graphson.is_vertex(element):
            vertex = graphson.untyped(element)
            nodes.append({"id": vertex["id"], "label": vertex["label"], "properties": vertex.get("properties", {})})
            edges += graphson.edges(vertex)
        elif _sort(element.get("type")) == "relationship" or element.get("group") == "edges" or _joins_nodes(element):
            edges.append(element)
        else:
            nodes.append(element)
        check_count(len(nodes) + len(edges), name)
    return of_lists(nodes, edges, True, name, choice)


def of_lists(listed_nodes: list[Any], listed_edges: list[Any], directed: bool, name: str, choice: Choice) -> Found:
    """Read node-link JSON. Its edges name their ends by id or, if none does, by name, label or position."""
    check_count(len(listed_nodes) + len(listed_edges), name)
    nodes = [_node(_parts(element), number) for number, element in enumerate(listed_nodes)]
    keyings = [
        [node.key for node in nodes],
        *([str(node.properties.get(key, node.key)) for node in nodes] for key in ("name", "label")),
        list(map(str, range(len(nodes)))),
    ]
    known = {key for keys in keyings for key in keys}
    edges = [_edge(_parts(one), f"edge {n}", directed, known) for n, one in enumerate(listed_edges, 1)]
    used = {end for edge in edges for end in (edge.start, edge.end)}
    keys = next((keys for keys in keyings if not used.isdisjoint(keys)), keyings[0])
    return network.graphs([node._replace(key=key) for node, key in zip(nodes, keys, strict=True)], edges, name, choice)


def _parts(element: Any) -> Parts:
    if not isinstance(element, dict):
        return Parts({"id": label(element)})
    if isinstance(element.get("data"), dict) and "id" not in element and not end_keys(element):
        return _parts(element["data"])._replace(is_cytoscape=True)  # what stands beside `data` is about the drawing
    holders = [key for key in HOLDERS if isinstance(element.get(key), dict)]
    top = {key: value for key, value in element.items() if key not in holders}
    top = _texts({key: value for key, value in top.items() if not (plain(key) == "type" and _sort(value) in SORTS)})
    kept = {key: graphson.unwrapped(value) for holder in holders for key, value in element[holder].items()}
    return Parts(top, _texts(kept) if holders else None)


def _node(parts: Parts, number: int) -> Node:
    top = parts.top
    key = next((key for known in ("id", "key", "identity") for key in top if plain(key) == known), "")
    id_ = str(top.pop(key) if key else parts.properties("node").get("name", number)).strip()
    top.pop("elementId", None)
    types = split_types(top.pop("labels", []))
    if "label" in top and parts.kept and any(plain(key) in ("name", "title") for key in parts.kept):
        types += split_types(top.pop("label"))
    parent = str(top.pop("parent", "")) if parts.is_cytoscape else ""
    return Node(id_, id_, parts.properties("node"), types, str(top.get("caption", "")), parent)


def _edge(parts: Parts, place: str, directed: bool, nodes: set[str]) -> Edge:
    """Make an edge. Of several pairs of keys that may hold its ends, the first that names nodes does."""
    top = parts.top
    pairs = end_keys(top) or (("", ""),)
    pair = max(pairs, key=lambda pair: sum(_end(top.get(key, "")) in nodes for key in pair))
    start, end = (_end(top.pop(key, "")) for key in pair)
    directed = top.get("directed", label(directed)) != "false" and top.get("undirected") != "true"
    for key in [key for key in top if plain(key) in EDGE_KEYS.split() or (key == "key" and not _is_word(top[key]))]:
        del top[key]
    if _sort(top.get("type")) in LINE_STYLES.split():
        del top["type"]
    type_ = ""
    if parts.kept is not None and (key := relations.relation_key([top])):
        type_ = top.pop(key)
    if _arrowheads(top.get("arrows")) == ["from"]:  # vis.js draws the only arrowhead at the start
        start, end = end, start
    return Edge(place, start, end, parts.properties("edge"), type_, directed)


def _arrowheads(arrows: Any) -> list[Any]:
    if not isinstance(arrows, dict):
        return [arrows]
    return [end for end, on in arrows.items() if (on.get("enabled") if isinstance(on, dict) else on) != "false"]


def _end(given: Any) -> str:
    return str(given.get("id", given.get("name")) if isinstance(given, dict) else given).strip()
